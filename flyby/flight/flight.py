"""A free flight: a craft, and whoever is at its controls."""

import math

from flyby.base.constants import CURVES, SPACING
from flyby.flight.craft import Controls, Craft
from flyby.flight.pilot import Pilot
from flyby.model.handling import CRUISE, FASTEST, SLOWEST
from flyby.model.look import Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot
from flyby.sound.words import Sentence
from flyby.terrain.kind import Terrain
from flyby.terrain.route import BLEND, Leg
from flyby.terrain.world import World

_LOUDEST_IMPACT = 50.0


def announcement(sentence: Sentence) -> Call:
    return Call("ship", tuple(sentence.lower().split()))


class Flight:
    def __init__(self, world: World, look: Look, *, autopilot: bool = False) -> None:
        self.craft = Craft(world)
        self.look = look
        self.autopilot = autopilot
        self.clock = 0.0
        self._pilot = Pilot(self.craft)
        self._stick, self._throttle = (0.0, 0.0), CRUISE
        self._applied = Controls()
        self._calls = [announcement(Sentence.VISION_OORXX)]

    @property
    def moment(self) -> Moment:
        craft = self.craft
        scrape = min(0.4 + craft.impact / _LOUDEST_IMPACT, 1.0) if craft.scraping else 0.0
        shot = Shot(craft.world, craft.camera, self.look, self.clock)
        stick = (self._applied.sideways, self._applied.upward)
        return Moment(shot, craft.speed, scrape, stick, self.autopilot)

    def steer(self, right: float, up: float) -> None:
        """Sets the stick, from -1 to 1. Any deflection takes over from the autopilot."""
        self._stick = (right, up)
        if right or up:
            self.autopilot = False

    def throttle(self, factor: float) -> None:
        self._throttle = min(max(self._throttle * factor, SLOWEST), FASTEST)

    def advance(self, seconds: float) -> tuple[Call, ...]:
        """Flies on, and returns what began to sound."""
        if seconds > 0:
            steps = math.ceil(seconds * 30 - 1e-9)  # a pilot needs to look this often
            for _ in range(steps):
                self._step(seconds / steps)
            self.clock += seconds
        calls, self._calls = self._calls, []
        return tuple(calls)

    def change_ahead(self, terrains: tuple[Terrain, ...]) -> None:
        """Changes the terrain from the horizon on."""
        self._reroute(Leg(self._curve + CURVES, terrains))

    def change_here(self, terrain: Terrain) -> None:
        """Changes all the ground in view at once."""
        self._reroute(Leg(self._curve - BLEND - 3, (terrain,)))

    @property
    def _curve(self) -> int:
        return math.floor(self.craft.distance / SPACING)

    def _reroute(self, *legs: Leg) -> None:
        route = self.craft.world.route
        for leg in legs:
            route = route.then(leg)
        self.craft.enter(World(route, self.craft.world.seed))

    def _controls(self) -> Controls:
        if self.autopilot:
            return self._pilot.controls(self._throttle)
        return Controls(*self._stick, self._throttle)

    def _step(self, seconds: float) -> None:
        self._applied = self._controls()
        self.craft.advance(self._applied, seconds)
