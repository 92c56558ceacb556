"""Plans the camera that follows a marker.

The camera is a crane. It looks at a pivot, which is the marker's way with the bends blurred out,
from a steady range. Its heading is chosen for the whole film at once: behind the marker, seldom
turning, and from the side on which the ground hides least. Its elevation is then a slow curve that
clears all that is still in the way. Angles are in radians, and arrays have a row for each beat.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from flyby.director.tracks.drape import surveyed
from flyby.director.tracks.filters import envelope, lengths, resample, smooth
from flyby.director.tracks.pace import RATE, Pace
from flyby.ground.grid import Floats
from flyby.ground.world import World

FOV = 66.0  # degrees across the picture's longer side
# Units. From farther off, the picture would reach beyond the ground that is drawn.
NEAREST, FARTHEST = 90.0, 5000.0
_RANGE = 4.5  # seconds of the marker's travel
_PIVOT_BLUR, _TURN_BLUR, _RISE_BLUR = 1.1, 2.0, 1.3  # seconds
_BRIDGE = 6.0  # seconds: the camera does not sink, only to rise again this soon
_HEADINGS, _TURN_BEATS = 72, 8  # it turns by at most one heading in so many beats
_STEEPEST, _OVERHEAD, _CLEARANCE = np.radians([84.0, 40.0, 3.5])
_DROP = 0.2  # of half the picture's height: the pivot lies so far below its middle
# From the picture's middle to its edge: the marker stays within this while it is followed,
_SAFE = 0.62
# and a whole route within these, which leave the overlay clear: left and bottom, right and top.
_ROUTE_FROM, _ROUTE_TO = np.array([(-0.8, -0.56), (0.8, 0.72)])
_STRIDE = 1.0  # units from the marker, at which the ground is first tried


@dataclass(frozen=True)
class Crane:
    pivot: Floats
    range: Floats
    yaw: Floats
    elevation: Floats  # of the camera, seen from the pivot
    tilt: Floats  # of the view, above the pivot

    @property
    def eye(self) -> Floats:
        eye: Floats = self.pivot - self.range[..., None] * _axes(self.yaw, -self.elevation)[2]
        return eye

    @property
    def pitch(self) -> Floats:
        return self.tilt - self.elevation

    def reach(self, places: Floats, halves: Floats) -> Floats:
        """How far out in the picture places lie: 0 in its middle, and 1 on its edge."""
        right, up, ahead = ((places - self.eye) * a for a in _axes(self.yaw, self.pitch))
        aside = np.maximum(abs(right.sum(-1)) / halves[0], abs(up.sum(-1)) / halves[1])
        reach: Floats = aside / np.maximum(ahead.sum(-1), 1e-9)
        return reach


def _axes(yaw: Floats, pitch: Floats) -> tuple[Floats, Floats, Floats]:
    """Right, up and ahead."""
    yaw, pitch = np.broadcast_arrays(yaw, pitch)
    east, north, up, level = np.sin(yaw), np.cos(yaw), np.sin(pitch), np.cos(pitch)
    return (
        np.stack([north, np.zeros_like(up), -east], -1),
        np.stack([-up * east, level, -up * north], -1),
        np.stack([level * east, up, level * north], -1),
    )


class _Chase:
    def __init__(self, world: World, pace: Pace, aspect: float) -> None:
        self._pace, self._ground, trail = pace, surveyed(world), pace.trail
        # The tangents of half the picture's width and height.
        self._halves = math.tan(math.radians(FOV / 2)) * np.minimum([aspect, 1 / aspect], 1.0)
        self._markers = resample(pace.along, trail.along, trail.places)
        self._route = trail.places[:: max(len(trail.places) // 400, 1)]
        self._route = np.vstack([self._route, trail.places[-1:]])
        # The horizon shows near the top of the picture, whatever its shape.
        self._tilt = math.atan(_DROP * self._halves[1])
        self._lowest = self._tilt + math.atan(0.72 * self._halves[1])

    def plan(self) -> Crane:
        follower = self._follower()
        crane = self._framed(follower)
        needed = follower.elevation
        for _ in range(12):
            lack = self._lack(crane)
            if lack.max() < _CLEARANCE / 3:
                break
            needed = np.maximum(needed, np.where(lack > 0, crane.elevation + lack, 0.0))
            elevation = envelope(needed.clip(None, _STEEPEST), _RISE_BLUR * RATE, _BRIDGE * RATE)
            crane = self._framed(replace(follower, elevation=elevation))
        return crane

    def _follower(self) -> Crane:
        pace, markers = self._pace, self._markers
        pivot = smooth(markers, _PIVOT_BLUR * RATE)
        speeds = lengths(np.gradient(pivot, axis=0)) * RATE
        leaping = np.gradient(pace.along) * RATE > 1.2 * pace.speed
        calm = envelope(leaping.astype(float), _PIVOT_BLUR * RATE) < 1e-6
        calm = calm if calm.any() else ~calm
        # Laps of a small circuit are fast, but get nowhere.
        steady = _RANGE * min(pace.speed, 1.15 * speeds[calm].max())
        swerve = np.quantile(lengths(markers - pivot)[calm], 0.99)
        steady = max(steady, swerve / (0.5 * self._halves.min()), NEAREST)
        wanted = np.where(leaping, np.maximum(0.6 * _RANGE * speeds, steady), steady)
        ranges = np.exp(envelope(np.log(wanted.clip(None, FARTHEST)), 0.7 * RATE, _BRIDGE * RATE))
        level = np.ones(len(markers))
        crane = Crane(pivot, ranges, 0.0 * level, self._lowest * level, self._tilt * level)
        return replace(crane, yaw=self._headings(crane))

    def _horizon(self, markers: Floats, ways: Floats, tries: int) -> Floats:
        """The angle from each marker up to the highest ground along a way, which is on the map."""
        far = lengths(ways).clip(_STRIDE)[..., None]
        runs = _STRIDE * (far / _STRIDE) ** np.linspace(0.0, 1.0, tries) ** 0.7
        places = markers[..., None, ::2] + (runs / far)[..., None] * ways[..., None, :]
        rises = self._ground.surface(places[..., 0].copy(), places[..., 1].copy())
        angles: Floats = np.arctan(((rises - markers[..., None, 1]) / runs).max(axis=-1))
        return angles

    def _lack(self, crane: Crane) -> Floats:
        """By how much the line from the marker to the camera is too low."""
        sight = crane.eye - self._markers
        angle = np.arctan2(sight[:, 1], lengths(sight[:, ::2]))
        # On past the camera, so that it does not back into a slope either.
        lack: Floats = self._horizon(self._markers, 1.1 * sight[:, ::2], 56) + _CLEARANCE - angle
        return lack

    def _headings(self, crane: Crane) -> Floats:
        """The cheapest sequence of headings, by dynamic programming, and then blurred."""
        beats = np.arange(0, len(crane.pivot) + _TURN_BEATS - 1, _TURN_BEATS)
        some = beats.clip(None, len(crane.pivot) - 1)
        headings = np.linspace(0.0, math.tau, _HEADINGS, endpoint=False)
        # Half of them are tried against the ground.
        back = -np.stack([np.sin(headings[::2]), np.cos(headings[::2])], axis=1)
        ways = math.cos(self._lowest) * crane.range[some, None, None] * back
        horizon = self._horizon(self._markers[some, None], ways, 20)
        horizon = np.repeat(horizon, 2, axis=1)
        horizon = (horizon + np.roll(horizon, -1, axis=1)) / 2
        # The blur will stray from the heading that is chosen, so its neighbours count too.
        horizon = np.max([np.roll(horizon, by, axis=1) for by in (-2, 0, 2)], axis=0)
        costs = (np.maximum(horizon + _CLEARANCE - self._lowest, 0.0) / 0.25) ** 2

        travel = np.gradient(smooth(crane.pivot[:, ::2], 1.5 * RATE), axis=0)[some] * RATE
        travel /= np.maximum(lengths(travel), self._pace.speed / 2)[:, None]
        # A little to one side shows more of the trail than straight behind.
        onward = travel @ np.stack([np.sin(headings), np.cos(headings)])
        costs -= np.minimum(onward, 0.9 * lengths(travel)[:, None])

        totals, came = costs[0], np.zeros(costs.shape, int)
        for step in range(1, len(costs)):
            choices = np.stack([totals, np.roll(totals, 1) + 0.7, np.roll(totals, -1) + 0.7])
            came[step], totals = choices.argmin(axis=0), choices.min(axis=0) + costs[step]
        path = [int(totals.argmin())]
        for turns in came[:0:-1]:
            path.append(path[-1] + (0, -1, 1)[turns[path[-1] % _HEADINGS]])
        yaw = np.interp(np.arange(len(crane.pivot)), beats, path[::-1]) * math.tau / _HEADINGS
        return smooth(yaw, _TURN_BLUR * RATE)

    def _overview(self, follower: Crane, beat: int) -> Crane:
        """The whole route, from near the heading that the follower has at a beat."""
        turns = np.radians(np.arange(-40.0, 41.0, 10.0))
        yaw = follower.yaw[beat] + turns
        elevation = np.full(len(yaw), max(_OVERHEAD, follower.elevation[beat]))
        axes = np.stack(_axes(yaw, -elevation), axis=1)  # heading, axis, coordinate
        seen = self._route @ axes.transpose(0, 2, 1)
        # Each side of the picture is a plane, which is pushed in until it touches the route.
        depth = (seen[..., 2].min(axis=1) + seen[..., 2].max(axis=1)) / 2
        beyond = seen[..., 2:] - depth[:, None, None]
        lower, upper = self._halves * _ROUTE_FROM, self._halves * _ROUTE_TO
        low = (seen[..., :2] - beyond * lower).min(axis=1)
        high = (seen[..., :2] - beyond * upper).max(axis=1)
        ranges = ((high - low) / (upper - lower)).max(axis=1)
        best = np.argmin(ranges * (1.0 + 0.15 * abs(turns)) + abs(turns))
        middle = ((high + low)[best] - ranges[best] * (upper + lower)) / 2
        pivot = np.append(middle, depth[best]) @ axes[best]
        far = np.clip(ranges[best], 1.4 * follower.range[beat], None).clip(None, 1.4 * FARTHEST)
        if ranges[best] > far:  # as much of the route as there is room for
            pivot = follower.pivot[beat] + (pivot - follower.pivot[beat]) * far / ranges[best]
        return Crane(pivot, far, yaw[best], elevation[best], np.array(0.0))

    def _framed(self, follower: Crane) -> Crane:
        """With the opening and the close, and with the marker always well within the picture."""
        crane, pace = follower, self._pace
        for beat, share, way in ((0, pace.opening, 1), (-1, pace.closing, -1)):
            whole = self._overview(follower, beat)
            ranges = crane.range * (whole.range / crane.range) ** share
            # The pivot moves in step with the range, which keeps the marker where it is seen.
            moved = (ranges - crane.range) / np.maximum(whole.range - crane.range, 1e-9)
            moved = np.where(whole.range > 1.01 * crane.range, moved, share)
            # It never stands quite still.
            drift = math.radians(1.2) * way * (pace.clock - pace.clock[beat])
            drift *= np.sign(follower.yaw[beat] - whole.yaw) or 1.0
            crane = Crane(
                crane.pivot + moved[:, None] * (whole.pivot - crane.pivot),
                ranges,
                crane.yaw + share * (whole.yaw + drift - crane.yaw),
                crane.elevation + share * np.maximum(whole.elevation - crane.elevation, 0.0),
                crane.tilt * (1.0 - share),
            )
        safe = _SAFE + (0.86 - _SAFE) * np.sqrt(pace.opening + pace.closing)
        for _ in range(12):
            beyond = 1.0 - safe / np.maximum(crane.reach(self._markers, self._halves), safe)
            if beyond.max() < 0.03:
                break
            pull = envelope(beyond.clip(None, 0.9), 0.4 * RATE)[:, None]
            crane = replace(crane, pivot=crane.pivot + pull * (self._markers - crane.pivot))
        return crane


def chase(world: World, pace: Pace, aspect: float) -> Floats:
    """For each beat: the camera's x, altitude and distance, and its pitch and yaw in degrees."""
    crane = _Chase(world, pace, aspect).plan()
    return np.column_stack([crane.eye, np.degrees(crane.pitch), np.degrees(crane.yaw)])
