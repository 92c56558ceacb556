"""A flight: a craft, and whoever is at its controls."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from flyby.base.constants import CURVES, SPACING
from flyby.flight.course import Course
from flyby.flight.craft import Controls, Craft
from flyby.flight.ground_avoidance import GroundAvoidance
from flyby.flight.pilot import Pilot, turn_towards
from flyby.flight.veil import ALL, FAR, RISE, Veil
from flyby.ground.description import Description
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.route import Leg, Route
from flyby.ground.world import World, world_of
from flyby.model.handling import CRUISE, FASTEST, SLOWEST, STEEP, clamp
from flyby.model.look import Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot
from flyby.sound.words import Sentence

Ready = Callable[[Shot], bool]  # whether a shot's world can be entered and drawn without a wait

_LOUDEST_IMPACT = 50.0
_ASKEW = 4.0  # degrees of heading at which the craft has left the way that the course runs


def _always(shot: Shot) -> bool:
    return True


def announcement(sentence: Sentence) -> Call:
    return Call("ship", tuple(sentence.lower().split()))


class Flight:
    """On the course the stick moves the craft sideways. In free flight it turns it."""

    def __init__(
        self,
        world: World,
        look: Look,
        *,
        autopilot: bool = False,
        free: bool = False,
        distance: float = 0.0,
    ) -> None:
        self.craft = Craft(world, distance)
        self.craft.free, self.craft.retro = free and not look.retro, look.retro
        self.autopilot = autopilot
        self.returning = False  # the autopilot flies, but only until the course is reached
        self.look = look
        self.clock = 0.0
        self.veil = Veil()
        self._coming: World | None = None
        self._pilot, self._avoidance = Pilot(self.craft), GroundAvoidance(self.craft)
        self._stick, self._throttle = (0.0, 0.0), CRUISE
        self._shown = (0.0, 0.0)  # the stick, as whoever flies holds it
        self._calls = [announcement(Sentence.VISION_OORXX)]
        self._moment: tuple[object, Moment] | None = None

    @classmethod
    def from_shot(cls, shot: Shot, *, autopilot: bool = False) -> "Flight":
        """Free flight from where a shot was taken."""
        flight = cls(
            shot.world, shot.look, autopilot=autopilot, free=True, distance=shot.camera.distance
        )
        flight.craft.place(shot.camera)
        flight.clock = shot.clock
        return flight

    @property
    def free(self) -> bool:
        return self.craft.free

    @property
    def moment(self) -> Moment:
        """A frame asks for it several times, so the last is kept while nothing changes."""
        craft = self.craft
        scrape = min(0.4 + craft.impact / _LOUDEST_IMPACT, 1.0) if craft.scraping else 0.0
        seen = craft.world, craft.figures, self.look, self.clock, self.veil.level
        felt = craft.speed, scrape, self._shown, self._piloted
        if not self._moment or self._moment[0] != (seen, felt, craft.free):
            shot = Shot(craft.world, craft.camera, self.look, self.clock, veil=self.veil.level)
            self._moment = (seen, felt, craft.free), Moment(shot, *felt, free=craft.free)
        return self._moment[1]

    def set_free(self, free: bool) -> None:
        """Begins free flight, or ends it and swings back to the course."""
        self.craft.free, self.returning = free, not free
        self.autopilot = self.autopilot and not free

    def steer(self, right: float, up: float) -> None:
        """Sets the stick, from -1 to 1. Any new deflection takes over from the autopilot."""
        if (right and right != self._stick[0]) or (up and up != self._stick[1]):
            self.autopilot = self.returning = False
        self._stick = (right, up)

    @property
    def cruise(self) -> float:
        """The speed that the throttle is set to."""
        return self._throttle

    def set_speed(self, speed: float) -> None:
        """At once, for the start of a flight."""
        self.craft.speed = self._throttle = speed

    def throttle(self, factor: float) -> None:
        self._throttle = min(max(self._throttle * factor, SLOWEST), FASTEST)

    def advance(self, seconds: float, ready: Ready = _always) -> tuple[Call, ...]:
        """Flies on, and returns what began to sound."""
        if seconds > 0:
            self.craft.set_retro(self.look.retro)
            steps = math.ceil(seconds * 30 - 1e-9)  # a pilot needs to look this often
            for _ in range(steps):
                self._step(seconds / steps)
            self.advance_veil(seconds, ready)
            self.clock += seconds
        calls, self._calls = self._calls, []
        return tuple(calls)

    def advance_veil(self, seconds: float, ready: Ready = _always) -> None:
        """Enters the coming world once the mist hides the change, and that world is `ready`."""
        craft, world = self.craft, self._coming
        is_ready = world is not None and ready(Shot(world, craft.camera, self.look, veil=FAR))
        if self.veil.advance(seconds, is_ready) and world:
            if world.wraps != craft.world.wraps:  # from a sketch, whose course runs elsewhere
                craft.x, craft.altitude = Course(world).point(craft.distance)
            craft.enter(world)
            self._coming = None

    def change_terrain(self, terrains: tuple[Terrain, ...]) -> None:
        """Beyond the tenth curve; or everywhere, if the craft may not be going that way."""
        if self.craft.world.description.heightmap:  # which one terrain paints all over
            self.replace_terrain(terrains[:1])
        elif self.free or self._off_course:
            self.replace_terrain(terrains)
        else:
            self._extend(FAR, Leg(self._first_hidden_curve, terrains))

    def replace_terrain(self, terrains: tuple[Terrain, ...]) -> None:
        """Changes all the ground."""
        self._reroute(ALL, Route((Leg(self._curve, terrains),)))

    def change_world(self, world: World, depth: float = ALL) -> None:
        self._coming = world
        self.veil.hide(depth)

    @property
    def _piloted(self) -> bool:
        return self.autopilot or self.returning

    @property
    def _off_course(self) -> bool:
        return abs(self.craft.heading) > _ASKEW or self.craft.outside > 0

    @property
    def _curve(self) -> int:
        return math.floor(self.craft.distance / SPACING)

    @property
    def _first_hidden_curve(self) -> int:
        """By the time that the mist has risen."""
        return self._curve + math.ceil(RISE * self.craft.speed / SPACING) + CURVES

    @property
    def _latest(self) -> Description:
        return (self._coming or self.craft.world).description

    def _extend(self, depth: float, *legs: Leg) -> None:
        self._reroute(depth, reduce(Route.then, legs, self._latest.route))

    def _reroute(self, depth: float, route: Route) -> None:
        self.change_world(world_of(replace(self._latest, route=route)), depth)

    def _controls(self) -> Controls:
        right, up = self._stick
        if self._piloted:
            return self._pilot.controls(self._throttle)
        if self.free:
            return Controls(0.0, STEEP * up, self._throttle, turn=right)
        return Controls(right, up, self._throttle, turn=turn_towards(self.craft, 0.0))

    def _step(self, seconds: float) -> None:
        controls = self._controls()
        right, up = controls.sideways + controls.turn, controls.upward
        self._shown = (clamp(right), clamp(up)) if self._piloted else self._stick
        if self._off_course or (self.free and not self._piloted):
            controls = self._avoidance.guarded(controls, seconds, wary=self._piloted)
        else:
            self._avoidance.rest()
        self.craft.advance(controls, seconds)
        self.returning = self.returning and not self._pilot.on_course
