"""`--ambient`: a flight whose autopilot is the director."""

from concurrent.futures import Future
from dataclasses import astuple, replace
from functools import partial

from flyby.base.constants import SPACING
from flyby.director import drift
from flyby.director.ambient import Director, unhurried
from flyby.flight.craft import approach
from flyby.flight.flight import Flight
from flyby.ground.terrains.builtin import TOUR
from flyby.ground.terrains.lookup import find_terrains
from flyby.ground.terrains.route import Leg, Route
from flyby.ground.terrains.watch import TerrainWatcher
from flyby.ground.world import world_of
from flyby.model.camera import Camera
from flyby.model.handling import short_way
from flyby.model.look import Look
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import SessionState

_AHEAD = range(0, 3001, 500)  # units: what is kept planned
_TICK = 0.002  # hours: under a pixel of the sun's way, and most frames keep their light
_PACE_LAG = 1.2  # seconds in which it gathers speed, or stops for want of a plan
_RISING, _SETTLING = 30.0, 2.0  # units a second and the least seconds, on to the director's line


class AmbientScene(FlightScene):
    """Steering takes over, and the autopilot's key hands back.

    The hour and the weather each drift until they are set to something else.
    """

    def __init__(
        self,
        shared: SessionState,
        flight: Flight,
        watcher: TerrainWatcher | None = None,
        *,
        hour: bool = True,
        weather: bool = True,
    ) -> None:
        super().__init__(shared, flight, watcher)
        flight.advance(0.0)  # which leaves the ship's greeting unsaid
        flight.autopilot = flight.craft.free = True
        self._director: Director | None = Director(flight.craft.world, flight.craft.camera)
        self._planning: Future[object] | None = None
        self._flown = self._drifted = 0.0  # units: on the director's line, and in all
        self._from: Camera | None = None  # where the craft was, until it has reached that line
        self._settled = 0.0
        flight.craft.place(self._director.camera(0.0, flight.cruise))
        self._drifts = {"time_of_day": hour, "weather": weather}
        self._last: Look | None = None
        self._drift()

    @property
    def bare(self) -> bool:
        return self._directed and not self.paused

    @property
    def _directed(self) -> bool:
        return self.flight.autopilot and self.flight.free and not self.flight.look.retro

    def act(self, action: str) -> None:
        super().act(action)
        if action == "terrain 0":  # the tour, but for minutes in each terrain
            ground = self.flight.craft.world.description
            route = Route((Leg(int(self.flight.craft.distance // SPACING), find_terrains(TOUR)),))
            self.flight.change_world(
                unhurried(world_of(replace(ground, route=route)), self.flight.cruise)
            )
        if action == "autopilot" and self.flight.autopilot:
            self.flight.craft.free = not self.flight.look.retro

    def go_to(self, camera: Camera) -> None:
        directed = self._directed
        super().go_to(camera)
        self.flight.autopilot, self._director = directed, None

    def fly(self, seconds: float) -> None:
        flight, before = self.flight, self._directed
        self.take_input(seconds)
        if self._directed:
            self._direct(seconds)
            flight.clock += seconds
            flight.advance_veil(seconds, self.shared.is_ready)
        else:
            if self._director or before:
                self.shared.notice = f"Yours. {self.shared.letter('F')} hands back to the director."
            self._director = None
            self.shared.calls += flight.advance(seconds, self.shared.is_ready)
        self._drifted += flight.craft.speed * seconds
        self._drift()

    def _drift(self) -> None:
        look, craft = self.flight.look, self.flight.craft
        drifted = drift.look_after(self._drifted, craft.world, craft.distance)
        drifted = replace(drifted, time_of_day=round(drifted.hour / _TICK) * _TICK)
        for name in self._drifts:
            if self._last and getattr(look, name) != getattr(self._last, name):
                self._drifts[name] = False
        changes = {name: getattr(drifted, name) for name, on in self._drifts.items() if on}
        self._last = replace(look, **changes)
        self.restyle(self._last)

    def _direct(self, seconds: float) -> None:
        craft = self.flight.craft
        if not (director := self._director) or director.world is not craft.world:
            director = self._director = Director(craft.world, craft.camera, drifted=self._drifted)
            self._from, self._settled, self._flown, craft.speed = craft.camera, 0.0, 0.0, 0.0
        self._plan_ahead(director)
        if seconds <= 0 or not director.planned(self._flown):
            return
        clear = not self._from and director.planned(self._flown + 4 * _PACE_LAG * craft.speed)
        craft.speed, speed = approach(craft.speed, self.flight.cruise * clear, _PACE_LAG, seconds)
        if director.planned(self._flown + speed * seconds):
            self._flown += speed * seconds
        camera = director.camera(self._flown, craft.speed)
        craft.place(self._settling(self._from, camera, seconds) if self._from else camera)
        craft.sideways = craft.upward = 0.0

    def _settling(self, start: Camera, end: Camera, seconds: float) -> Camera:
        """The line begins straight above where the craft was."""
        self._settled += seconds / max(abs(end.altitude - start.altitude) / _RISING, _SETTLING)
        if self._settled >= 1.0:
            self._from = None
        end = replace(end, yaw=start.yaw + short_way(end.yaw - start.yaw))
        pairs, share = zip(astuple(start), astuple(end), strict=True), drift.eased(self._settled)
        return Camera(*(a + share * (b - a) for a, b in pairs))

    def _plan_ahead(self, director: Director) -> None:
        if self._planning and self._planning.done():
            self._planning.result()
            self._planning = None
        wanted = (self._flown + ahead for ahead in _AHEAD)
        if not self._planning:
            flown = next((flown for flown in wanted if not director.planned(flown)), None)
            if flown is not None:
                self._planning = self.shared.begin(partial(director.plan, flown))
