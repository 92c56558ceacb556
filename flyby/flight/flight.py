"""A flight: a craft, and whoever is at its controls."""

import math
from dataclasses import replace

from flyby.base.constants import CURVES, SPACING
from flyby.flight.craft import Controls, Craft
from flyby.flight.lookout import Lookout
from flyby.flight.pilot import Pilot, turn_towards
from flyby.flight.veil import ALL, FAR, Veil
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.route import Leg, Route
from flyby.ground.world import World, world_of
from flyby.model.handling import CRUISE, FASTEST, SLOWEST, STEEP, clamp
from flyby.model.look import Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot
from flyby.sound.words import Sentence

_LOUDEST_IMPACT = 50.0
_ASKEW = 4.0  # degrees of heading at which the craft has left the way that the course runs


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
        self._pilot, self._lookout = Pilot(self.craft), Lookout(self.craft)
        self._stick, self._throttle = (0.0, 0.0), CRUISE
        self._shown = (0.0, 0.0)  # the stick, as whoever flies holds it
        self._calls = [announcement(Sentence.VISION_OORXX)]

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
        craft = self.craft
        scrape = min(0.4 + craft.impact / _LOUDEST_IMPACT, 1.0) if craft.scraping else 0.0
        shot = Shot(craft.world, craft.camera, self.look, self.clock, veil=self.veil.level)
        return Moment(shot, craft.speed, scrape, self._shown, self._piloted, free=self.free)

    def set_free(self, free: bool) -> None:
        """Begins free flight, or ends it and swings back to the course."""
        self.craft.free, self.returning = free, not free
        self.autopilot = self.autopilot and not free

    def steer(self, right: float, up: float) -> None:
        """Sets the stick, from -1 to 1. Any new deflection takes over from the autopilot."""
        if (right and right != self._stick[0]) or (up and up != self._stick[1]):
            self.autopilot = self.returning = False
        self._stick = (right, up)

    def throttle(self, factor: float) -> None:
        self._throttle = min(max(self._throttle * factor, SLOWEST), FASTEST)

    def advance(self, seconds: float) -> tuple[Call, ...]:
        """Flies on, and returns what began to sound."""
        if seconds > 0:
            self.craft.set_retro(self.look.retro)
            steps = math.ceil(seconds * 30 - 1e-9)  # a pilot needs to look this often
            for _ in range(steps):
                self._step(seconds / steps)
            self.veil.advance(seconds)
            self.clock += seconds
        calls, self._calls = self._calls, []
        return tuple(calls)

    def change_terrain(self, terrains: tuple[Terrain, ...]) -> None:
        """From the tenth curve on; or everywhere, if the craft may not be going that way."""
        if self.free or self._off_course:
            self.replace_terrain(terrains)
        else:
            self.veil.hide(FAR, lambda: self._extend(Leg(self._curve + CURVES, terrains)))

    def replace_terrain(self, terrains: tuple[Terrain, ...]) -> None:
        """Changes all the ground."""
        self.veil.hide(ALL, lambda: self._reroute(Route((Leg(self._curve, terrains),))))

    @property
    def _piloted(self) -> bool:
        return self.autopilot or self.returning

    @property
    def _off_course(self) -> bool:
        return abs(self.craft.heading) > _ASKEW or self.craft.outside > 0

    @property
    def _curve(self) -> int:
        return math.floor(self.craft.distance / SPACING)

    def _extend(self, *legs: Leg) -> None:
        route = self.craft.world.route
        for leg in legs:
            route = route.then(leg)
        self._reroute(route)

    def _reroute(self, route: Route) -> None:
        self.craft.enter(world_of(replace(self.craft.world.description, route=route)))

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
            controls = self._lookout.guarded(controls, seconds, wary=self._piloted)
        else:
            self._lookout.rest()
        self.craft.advance(controls, seconds)
        self.returning = self.returning and not self._pilot.on_course
