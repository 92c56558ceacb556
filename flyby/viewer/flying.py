"""The scene in which a person flies."""

from flyby.base.errors import InputError
from flyby.flight.flight import Flight
from flyby.model.moment import Moment
from flyby.terrain.builtin import TERRAINS, TOUR
from flyby.terrain.lookup import find_terrains
from flyby.terrain.watch import TerrainWatcher
from flyby.viewer.bindings import FLIGHT, ORBIT
from flyby.viewer.events import LEFT, Drag, Motion, Sticks, Wheel
from flyby.viewer.landscape import LandscapeScene
from flyby.viewer.scene import Journey, SessionState
from flyby.viewer.stick import DIRECTIONS, FULL_DRAG, Stick

_NOTCH = 1.15  # the change of speed for one step of the wheel
_NUMBERED = (TOUR, *TERRAINS)


class FlightScene(LandscapeScene):
    name = FLIGHT

    def __init__(
        self, shared: SessionState, flight: Flight, watcher: TerrainWatcher | None = None
    ) -> None:
        super().__init__(shared)
        self.flight = flight
        self._stick = Stick()
        self._watcher = watcher

    @property
    def moment(self) -> Moment:
        self.flight.look = self.shared.look
        return self.flight.moment

    def act(self, action: str) -> None:
        flight = self.flight
        if action in DIRECTIONS:
            self._stick.press(action)
            self._steer()
        elif action == "level":
            self._stick.centre()
        elif action in ("faster", "slower"):
            flight.throttle(_NOTCH**2 if action == "faster" else _NOTCH**-2)
        elif action == "autopilot":
            self._stick.centre()
            flight.autopilot = not flight.autopilot
            self.shared.notice = f"Autopilot {'on' if flight.autopilot else 'off'}"
        elif action.startswith("terrain"):
            name = _NUMBERED[int(action.split()[1])]
            flight.change_ahead(find_terrains(name))
            self.shared.notice = f"Ahead: {name}"
        elif action == "orbit":
            self.shared.journey = Journey(ORBIT, flight.craft.world.seed)
        else:
            super().act(action)

    def release(self, action: str) -> None:
        self._stick.release(action)

    def move(self, motion: Motion) -> None:
        match motion:
            case Drag(button, by=by) if button == LEFT:
                self._stick.drag(by, self.shared.size)
            case Drag(by=(_, down)):
                self.flight.throttle(2.0 ** (-down / (FULL_DRAG * self.shared.size[1])))
            case Wheel(steps):
                self.flight.throttle(_NOTCH**steps)
            case Sticks():
                self._stick.tilt(motion)

    def advance(self, seconds: float) -> None:
        self._follow_file()
        if not self.paused:
            self._steer()
            self.flight.throttle(2.0 ** (self._stick.pad.faster * seconds))
            self.shared.calls += self.flight.advance(seconds)

    def _steer(self) -> None:
        right, up = self._stick.deflection
        self.flight.steer(right, -up if self.shared.invert else up)

    def _follow_file(self) -> None:
        try:
            if self._watcher and (terrain := self._watcher.poll()):
                self.flight.change_here(terrain)
                self.shared.notice = f"Reloaded {terrain.name}"
        except InputError as error:
            self.shared.notice = str(error)
