"""Composed camera moves about a subject: round it, up before it, or over a ridge towards it.

Each is planned as a track over the ground, and then given the lowest altitudes that keep the
camera clear and its subject in sight. Tracks are tried on a survey, and the best is settled on the
true ground.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from flyby.director.places import GORGE, SUMMIT, Finder
from flyby.director.spline import Floats
from flyby.director.survey import Survey
from flyby.ground.world import World
from flyby.model.camera import FOV, Camera
from flyby.model.look import Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot

_Ground = Callable[[Floats, Floats], Floats]

_BEARINGS = np.linspace(0.0, math.tau, 48, endpoint=False)
_NEAR = 1300.0  # a subject is no further than this from where it is looked for
_RADII = (240.0, 900.0)  # from the subject, at the usual field of view
_FARTHEST = 1600.0  # at any
_BERTH = 3.0  # ground this far to any side counts as being below the camera
_MARGIN = 3.0  # over the clearance, and under a line of sight
_CRAG = 1.5  # that may stand between two samples of that line
_SHOWN = 0.2  # the least share of its relief that a subject shows
_HEADING = math.radians(-20.0)  # the best: it has noon's sun at its side, and dusk's ahead
_ROUGHLY, _EXACTLY = 12.0, 2.0  # units between the samples of a track that is tried, or settled


@dataclass(frozen=True)
class Subject:
    x: float
    altitude: float  # of the point that must stay in sight
    distance: float
    relief: float  # how far that stands above its foot
    width: float  # from its middle to its foot


def find_subject(world: World, x: float, distance: float) -> Subject:
    """The finest summit, island or gorge near a place. On featureless ground, the place itself."""
    near = Finder(world.source).near(x, distance, _NEAR)
    if not (places := [place for place in near if place.stands_out or place.kind == GORGE]):
        return Subject(x, world.height(x, distance), distance, 0.0, _RADII[0] / 3)
    # A gorge can be filmed only from above, so it must be much the finer.
    weights = {GORGE: 0.6, SUMMIT: 1.0}
    best = max(
        places,
        key=lambda p: (
            p.merit * weights.get(p.kind, 1.2) / (1 + (2 * p.away(x, distance) / _NEAR) ** 2)
        ),
    )
    if best.stands_out:
        return Subject(best.x, best.altitude, best.distance, best.relief, best.width)
    floor, rise = world.height(best.x, best.distance), 0.65 * best.relief
    return Subject(best.x, floor + rise, best.distance, rise, 1.5 * best.width)


@dataclass(frozen=True)
class _Track:
    """A bearing from the subject in radians, a radius and an altitude, each from start to end."""

    subject: Subject
    bearings: tuple[float, float]
    radii: tuple[float, float]
    altitudes: tuple[float, float] = (0.0, 0.0)

    @property
    def length(self) -> float:
        turn, (near, far) = self.bearings[1] - self.bearings[0], sorted(self.radii)
        return math.hypot(turn * far, far - near)

    def shares(self, spacing: float) -> Floats:
        return np.linspace(0.0, 1.0, math.ceil(self.length / spacing) + 2)

    def at(self, share: Floats) -> tuple[Floats, Floats, Floats]:
        """`x`, altitude and distance."""
        bearing, radius, altitude = (
            start + share * (end - start)
            for start, end in (self.bearings, self.radii, self.altitudes)
        )
        x, distance = radius * np.sin(bearing), radius * np.cos(bearing)
        return self.subject.x + x, altitude, self.subject.distance + distance


@dataclass(frozen=True)
class _Site:
    """Says how low a camera may be along a track."""

    ground: _Ground
    spacing: float
    clearance: float

    def clear(self, track: _Track, shares: Floats) -> Floats:
        x, _, distance = track.at(shares)
        across, along = _BERTH * np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])[..., None]
        ground: Floats = self.ground(x + across, distance + along).max(axis=0)
        return ground + self.clearance + _MARGIN

    def seeing(self, track: _Track, shares: Floats, *, barely: bool = False) -> Floats:
        """The altitudes from which the subject shows well, or `barely`, with only its tip."""
        subject, (x, _, distance) = track.subject, track.at(shares)
        across, along = x - subject.x, distance - subject.distance
        way = np.linspace(0.0, 1.0, math.ceil(max(track.radii) / self.spacing))[1:, None]
        ground = self.ground(subject.x + way * across, subject.distance + way * along)
        if not barely:  # what stands beyond its foot must pass well below it
            beyond = np.clip(way * np.hypot(across, along) / subject.width - 1.0, 0.0, 1.0)
            ground = ground + _SHOWN * subject.relief * beyond + _MARGIN * way + _CRAG
        tip = subject.altitude + _MARGIN
        lowest: Floats = (tip + (ground - tip) / way).max(axis=0)
        return lowest

    def floor(self, track: _Track, shares: Floats) -> Floats:
        return np.maximum(self.clear(track, shares), self.seeing(track, shares))


# Gives a track its altitudes, and says how poor a shot that makes.
_Plan = Callable[[_Track, _Site], tuple[_Track, float]]


def _circle(track: _Track, site: _Site) -> tuple[_Track, float]:
    """Level, and as near as it may be to the height at which the subject breaks the skyline."""
    subject, radius = track.subject, track.radii[0]
    wanted = subject.altitude - subject.relief + 0.22 * radius
    altitude = max(wanted, float(site.floor(track, track.shares(site.spacing)).max()))
    return replace(track, altitudes=(altitude, altitude)), 3.0 * (altitude - wanted) / radius


def _rise(track: _Track, site: _Site) -> tuple[_Track, float]:
    """From as low as the subject can be seen, to well above it."""
    subject, shares = track.subject, track.shares(site.spacing)
    floor, far = site.floor(track, shares), track.radii[1]
    high = max(subject.altitude + 0.22 * far, float(floor.max()) + 0.2 * far)
    low = float(((floor[:-1] - high * shares[:-1]) / (1.0 - shares[:-1])).max())
    # Ground close below the first frame shows that the camera is rising.
    fault = low - subject.altitude + (low - float(site.clear(track, shares[:1])[0]))
    return replace(track, altitudes=(low, high)), 4.0 * fault / far


def _reveal(track: _Track, site: _Site) -> tuple[_Track, float]:
    """From low behind a ridge, over it. Once the subject has shown, it stays in sight."""
    subject, shares, near = track.subject, track.shares(site.spacing), track.radii[1]
    clear, glimpsing = site.clear(track, shares), site.seeing(track, shares, barely=True)
    low = float((clear - 0.4 * track.length * shares).max())
    # Whatever the ridge, the last part of the move shows the subject.
    needed = np.where(shares >= 0.65, np.maximum(clear, site.seeing(track, shares)), clear)
    climb = float(((needed[1:] - low) / shares[1:]).max())
    climb = max(climb, subject.altitude + 0.08 * near - low, 0.15 * track.length)
    while True:  # each round lifts one more point into sight
        short = glimpsing - (low + climb * shares)
        lost = short[np.maximum.accumulate(short <= 0.0)].max(initial=0.0)
        if lost <= 0.0:
            break
        low += lost + 1.0
    hidden = float((short > _MARGIN).mean())
    fault = 6.0 * abs(hidden - 0.35) + 2.0 * max(low + climb - subject.altitude, 0.0) / near
    return replace(track, altitudes=(low, low + climb)), fault + 0.5 * climb / track.length


def _tracks(move: str, subject: Subject, radius: float) -> list[tuple[_Track, float]]:
    """The tracks to try, each with what counts against it from the outset."""
    if move == "circle":
        return [
            (_Track(subject, (np.pi, 3 * np.pi), (scale * radius,) * 2), abs(math.log(scale)))
            for scale in (0.7, 0.85, 1.0, 1.2, 1.4)
        ]
    turn, ends = (0.25, (0.85, 1.15)) if move == "rise" else (0.0, (1.7, 1.05))
    return [
        (
            _Track(subject, (bearing, bearing + turn), (ends[0] * r, ends[1] * r)),
            abs(math.log(r / radius)) + 0.2 * math.cos(bearing - _HEADING),
        )
        for bearing in _BEARINGS
        for r in radius * np.array([0.7, 0.85, 1.0, 1.2])
    ]


_PLANS: dict[str, _Plan] = {"circle": _circle, "rise": _rise, "reveal": _reveal}


@dataclass(frozen=True)
class Move:
    """A Take. It sets out from rest and comes to rest, unless it is `steady`."""

    world: World
    track: _Track
    duration: float
    fov: float
    steady: bool
    closed: bool  # it ends where it began

    def at(self, seconds: float) -> Moment:
        share, pace = seconds / self.duration, 1.0
        if not self.steady:
            u = min(max(share, 0.0), 1.0)
            share, pace = u * u * (3.0 - 2.0 * u), 6.0 * u * (1.0 - u)
        subject, (x, altitude, distance) = self.track.subject, self.track.at(np.array(share))
        camera = Camera(float(x), float(altitude), float(distance), fov=self.fov)
        below = min(0.3 * subject.relief, 0.22 * min(self.track.radii))  # a needle keeps its tip
        camera = camera.looking_at(subject.x, subject.altitude - below, subject.distance)
        # From above, the subject sinks towards the lower third, to keep the horizon in the picture.
        half = math.degrees(math.atan(math.tan(math.radians(self.fov / 2)) * 9 / 16))
        lift = 0.55 * half * math.tanh(min(camera.pitch, 0.0) / half) ** 2
        camera = replace(camera, pitch=camera.pitch + lift)
        # Water and clouds do not repeat in time, so in a circle they go there and back.
        turn = self.duration / math.tau
        clock = turn * math.sin(seconds / turn) if self.closed else seconds
        speed = pace * self.track.length / self.duration
        return Moment(Shot(self.world, camera, Look(), clock), speed, autopilot=True, free=True)

    def calls(self, start: float, end: float) -> list[Call]:
        return []


def directed(
    move: str,
    world: World,
    seconds: float,
    clearance: float,
    fov: float,
    start: float,
    *,
    steady: bool = False,
    near: tuple[float, float] | None = None,
) -> Move:
    """The best "circle", "rise" or "reveal" of a subject `near` a place, or else `start`."""
    subject, plan = find_subject(world, *(near or world.source.focus(start))), _PLANS[move]
    radius = float(np.clip(max(2.9 * subject.relief, 2.6 * subject.width), *_RADII))
    zoom = math.tan(math.radians(FOV / 2)) / math.tan(math.radians(fov / 2))
    radius = min(radius * zoom, _FARTHEST)
    survey = Survey(world.source, subject.x, subject.distance, 2.1 * radius, 8, exact=True)
    rough = _Site(survey.height, _ROUGHLY, clearance)
    track, _ = min(
        _tracks(move, subject, radius),
        key=lambda tried: tried[1] + plan(tried[0], rough)[1],
    )
    track, _ = plan(track, _Site(world.height, _EXACTLY, clearance))
    return Move(world, track, seconds, fov, steady, closed=move == "circle")
