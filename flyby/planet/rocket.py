"""The lander that flies on the disc. Lengths are planet units, and points are complex numbers."""

import cmath
import math
from dataclasses import dataclass

from flyby.planet.planet import Planet, Site
from flyby.planet.surface import SKIN, Surface
from flyby.planet.view import Lander, point_of

GRAVITY, THRUST = 0.05, 0.13  # units a second, each second
HOVER = GRAVITY / THRUST  # the share of full thrust that holds it still
DRAG = 0.08  # the share of its speed that the air takes in a second
TURN_RATE = 2.0  # radians a second
TANK = 60.0  # seconds of full thrust
SAFE_SPEED, FATAL_SPEED = 0.055, 0.1  # of a touchdown; of a blow, measured into the rock
SAFE_LEAN = math.radians(20)

WAITING, FLYING, RESTING, WRECKED = "waiting", "flying", "resting", "wrecked"

_STEP = 1 / 60  # seconds, whatever the frame rate
_STEEPEST_REST = math.radians(30)
_BOUNCE, _FRICTION = 0.35, 0.2
_START_HEIGHT, _CEILING = 0.2, 0.5  # above the rock below, and above the highest
_SHORTEST_REACH = 0.035  # of a site, to each side
_LOOK_AHEAD, _LOOK_STEP = 3.6, 0.09  # seconds
_FLAME = 2.6  # rocket radii, at full thrust
_FORGIVEN = 3.0  # seconds clear of the rock, after which a blow no longer costs points


@dataclass(frozen=True)
class Touchdown:
    site: int
    score: int


class Rocket:
    """It waits above a site, by default the easiest, until the controls are first touched."""

    def __init__(self, planet: Planet, above: int | None = None) -> None:
        self.planet, self.surface = planet, Surface(planet.accessible)
        self.scores: dict[int, int] = {}  # by site; each scores once in a flight
        self.wrecks = 0
        easiest = min(planet.sites, key=lambda site: site.difficulty)
        site = complex(*(easiest if above is None else planet.sites[above]).position)
        sky = _up(site) * (self.surface.top + _START_HEIGHT)
        share, _ = self.surface.hit(sky, 0j) or (0.0, 0j)
        # Where a new rocket starts: the place, the way up from the ground, and the site.
        self._base: tuple[complex, complex, int | None]
        self._base = sky * (1 - share) + _START_HEIGHT * _up(site), _up(site), None
        self._start()

    @property
    def lost(self) -> bool:
        return self.state == WRECKED or not self.fuel

    @property
    def toppled(self) -> bool:
        """It lies on the rock, and leans too far to stand."""
        lying = self.state == FLYING and self._clear_for < 0.5 and abs(self.velocity) < 0.01
        return lying and abs(self.lean) > SAFE_LEAN

    def replace(self) -> None:
        """A new rocket, on the last site that this one reached."""
        self.wrecks += 1
        self._start()

    def _start(self) -> None:
        self.position, self._ground, self.site = self._base
        self.state = WAITING if self.site is None else RESTING
        self._before, self.velocity = self.position, 0j
        self.lean = self._lean_before = 0.0  # radians clockwise from the local up
        self.fuel, self.burn = TANK, 0.0
        self._flame = self._splay = 0.0  # the burn, and the legs' turn to a slope, both eased
        self._owed = self._wrecked_for = 0.0  # seconds; the first are not yet flown
        self._hardest, self._clear_for = 0.0, _FORGIVEN  # of the latest blows; seconds since

    @property
    def pose(self) -> tuple[complex, complex]:
        """Its place and the way that its nose points, smooth between steps."""
        share = self._owed / _STEP
        place = self._before + (self.position - self._before) * share
        lean = self._lean_before + math.remainder(self.lean - self._lean_before, math.tau) * share
        return place, _up(place) * cmath.rect(1, -lean)

    def turn_towards(self, lean: float) -> float:
        """The setting of the turn control that brings it to this lean."""
        return min(max(math.remainder(lean - self.lean, math.tau) * 5, -1.0), 1.0)

    def advance(self, seconds: float, turn: float, thrust: float) -> Touchdown | None:
        """`turn` is from -1 to 1, clockwise, and `thrust` from 0 to 1."""
        turn, thrust = min(max(turn, -1.0), 1.0), min(max(thrust, 0.0), 1.0)
        if self.state == WAITING and (turn or thrust):
            self.state = FLYING
        self._owed += seconds
        touchdown = None
        while self._owed >= _STEP - 1e-9:
            self._owed -= _STEP
            touchdown = self._step(turn, thrust) or touchdown
        return touchdown

    def lander(self) -> Lander:
        """How it looks now."""
        place, nose = self.pose
        radius, flame = self.planet.rocket_radius, _FLAME * self._flame
        if hit := self.surface.hit(place, place - nose * min(flame * radius, 0.1)):
            flame = min(flame * hit[0] + 0.5, flame)  # the rock cuts it short
        path, danger = self._coast(place) if self.state == FLYING else ([], None)
        return Lander(
            point_of(place),
            point_of(nose),
            point_of(nose * cmath.rect(1, self._splay)),
            flame,
            tuple(point_of(point) for point in path if abs(point - place) > 1.3 * radius),
            danger,
            self._wrecked_for if self.state == WRECKED else None,
        )

    def _coast(self, place: complex) -> tuple[list[complex], float | None]:
        velocity, path = self.velocity, [place]
        for _ in range(round(_LOOK_AHEAD / _LOOK_STEP)):
            change = self._pull(place, velocity) * _LOOK_STEP
            move, velocity = (velocity + change / 2) * _LOOK_STEP, velocity + change
            if hit := self.surface.hit(place, place + move):
                fatal = -(velocity / hit[1]).real > FATAL_SPEED
                danger = 1.0 if fatal else 0.0 if self._lands(place, velocity, hit[1]) else 0.5
                return [*path, place + move * hit[0]], danger
            path.append(place := place + move)
        return path, None

    def _lands(self, place: complex, velocity: complex, normal: complex) -> bool:
        level = abs(cmath.phase(normal / place)) < _STEEPEST_REST
        return level and abs(velocity) <= SAFE_SPEED and abs(self.lean) <= SAFE_LEAN

    def _step(self, turn: float, thrust: float) -> Touchdown | None:
        self._before, self._lean_before = self.position, self.lean
        self.burn = min(thrust, self.fuel / _STEP) if self.state in (FLYING, RESTING) else 0.0
        if self.site is None:  # a site keeps the tank full
            self.fuel = max(self.fuel - self.burn * _STEP, 0.0)
        self._flame += 0.25 * (self.burn - self._flame)
        slope = cmath.phase(self._ground / self.position) if self.state == RESTING else 0.0
        self._splay += 0.2 * (slope - self._splay)
        self._wrecked_for += _STEP * (self.state == WRECKED)
        if self.state == RESTING:
            self.lean *= 0.85  # it settles on its legs
            if self.burn * THRUST * math.cos(self.lean) > GRAVITY:
                self.state, self.site = FLYING, None
        if self.state != FLYING:
            return None
        self._clear_for += _STEP
        self.lean = math.remainder(self.lean + turn * TURN_RATE * _STEP, math.tau)
        push = _up(self.position) * cmath.rect(self.burn * THRUST, -self.lean)
        self.velocity += (push + self._pull(self.position, self.velocity)) * _STEP
        return self._move()

    def _pull(self, place: complex, velocity: complex) -> complex:
        """Gravity and drag. Far out it grows, so that the rocket cannot be lost in space."""
        beyond = max(abs(place) - self.surface.top - _CEILING, 0.0)
        return -_up(place) * (GRAVITY + 0.5 * beyond) - (DRAG + 2 * beyond) * velocity

    def _move(self) -> Touchdown | None:
        left = _STEP
        for _ in range(3):  # a corner takes more than one blow
            move = self.velocity * left
            if not (hit := self.surface.hit(self.position, self.position + move)):
                self.position += move
                break
            share, normal = hit
            self.position += move * share
            left *= 1 - share
            along = self.velocity / normal
            if -along.real > FATAL_SPEED:
                self.state = WRECKED
                break
            # A bounce must not score better than the touchdown that it failed to be.
            lands, speed = self._lands(self.position, self.velocity, normal), abs(self.velocity)
            earlier = self._hardest if self._clear_for < _FORGIVEN else 0.0
            self._hardest = max(earlier, min(speed, FATAL_SPEED), 0.0 if lands else SAFE_SPEED)
            self._clear_for = 0.0
            if lands:
                return self._rest(normal)
            grip = min(abs(along.imag), -along.real * _FRICTION)
            slide = along.imag - math.copysign(grip, along.imag)
            self.velocity = complex(max(-along.real * _BOUNCE, SKIN / _STEP), slide) * normal
        return None

    def _rest(self, normal: complex) -> Touchdown | None:
        self.state, self.velocity, self._ground = RESTING, 0j, normal
        self._clear_for = _FORGIVEN
        gaps = [abs(complex(*site.position) - self.position) for site in self.planet.sites]
        if min(gaps) > max(1.75 * self.planet.rocket_radius, _SHORTEST_REACH):
            return None
        self.site = site = gaps.index(min(gaps))
        self.fuel, self._base = TANK, (self.position, normal, site)
        if site in self.scores:
            return None
        softness = 1 - 0.25 * self._hardest / SAFE_SPEED
        self.scores[site] = round(worth(self.planet.sites[site]) * softness)
        return Touchdown(site, self.scores[site])


def worth(site: Site) -> int:
    """The points for the softest touchdown."""
    return 10 * round(10 + 90 * site.difficulty)


def _up(place: complex) -> complex:
    return place / abs(place)
