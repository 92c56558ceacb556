"""The scene in which a person flies."""

from typing import TYPE_CHECKING, Self

from flyby.base.errors import InputError
from flyby.flight.flight import Flight
from flyby.flight.wake import Wake
from flyby.ground.terrains.builtin import TERRAINS, TOUR
from flyby.ground.terrains.lookup import find_terrains
from flyby.ground.terrains.watch import TerrainWatcher
from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.model.moment import Moment
from flyby.viewer.input.bindings import FLIGHT, ORBIT
from flyby.viewer.input.events import LEFT, Drag, Motion, Wheel
from flyby.viewer.input.stick import FULL_DRAG, Stick
from flyby.viewer.scenes.landscape import LandscapeScene
from flyby.viewer.scenes.scene import Journey, SessionState

if TYPE_CHECKING:
    from flyby.viewer.scenes.map_tiles import MapTiles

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
        self.wake = Wake()
        self._map_tiles: MapTiles | None = None

    def paused_at(self, camera: Camera) -> Self:
        self.paused = True
        self.studio.show(camera)
        self.shared.notice = f"Paused. {self.shared.letter('P')} flies on from here."
        return self

    def go_to(self, camera: Camera) -> None:
        """It goes on from there in free flight, or stays paused there."""
        flight = self.flight
        self._stick.centre()
        flight.set_free(True)
        flight.craft.free = not flight.look.retro
        flight.craft.place(camera)
        if self.paused:
            self.studio.show(camera)

    @property
    def flown(self) -> Moment:
        return self.flight.moment

    def restyle(self, look: Look) -> None:
        self.flight.look = self.shared.look = look

    def act(self, action: str) -> None:
        flight, shared = self.flight, self.shared
        if action in ("left", "right", "up", "down"):
            self._steer()  # so that a tap within one frame counts
        elif action == "level":
            self._stick.centre()
        elif action in ("faster", "slower"):
            flight.throttle(_NOTCH**2 if action == "faster" else _NOTCH**-2)
        elif action == "autopilot":
            self._stick.centre()
            flight.autopilot, flight.returning = not flight.autopilot, False
            shared.notice = f"Autopilot {'on' if flight.autopilot else 'off'}"
        elif action == "free" and flight.look.retro:
            shared.notice = f"No free flight in 1988. {shared.letter('X')} comes back to today."
        elif action == "free":
            self._stick.centre()
            flight.set_free(not flight.free)
            shared.notice = "Free flight" if flight.free else "Back to the course"
        elif action.startswith("terrain"):
            name = _NUMBERED[int(action.split()[1])]
            flight.change_terrain(find_terrains(name))
            shared.notice = f"Ahead: {name}"
        elif action == "orbit":
            if self.name == FLIGHT:  # a landing's ground follows from its planet already
                shared.left[flight.craft.world.seed] = self.flown.shot
            shared.journey = Journey(ORBIT, flight.craft.world.seed)
        elif action == "map":
            from flyby.viewer.scenes.landmap import LandMapScene

            scene = LandMapScene(self, self._map_tiles)
            self._map_tiles = scene.tiles
            shared.journey = Journey(scene.name, flight.craft.world.seed, scene=scene, detour=True)
        else:
            super().act(action)

    def move(self, motion: Motion) -> None:
        match motion:
            case _ if self.paused:
                super().move(motion)
            case Drag(button, by=by) if button == LEFT:
                self._stick.drag(by, self.shared.size)
            case Drag(by=(_, down)):
                self.flight.throttle(2.0 ** (-down / (FULL_DRAG * self.shared.size[1])))
            case Wheel(steps):
                self.flight.throttle(_NOTCH**steps)

    def advance(self, seconds: float) -> None:
        self._follow_file()
        if self.paused:
            # A terrain can be edited in a still picture.
            self.flight.advance_veil(seconds, self.shared.is_ready)
        super().advance(seconds)
        self.wake.add(self.flight.craft.x, self.flight.craft.distance)

    def fly(self, seconds: float) -> None:
        self.take_input(seconds)
        self.shared.calls += self.flight.advance(seconds, self.shared.is_ready)

    def take_input(self, seconds: float) -> None:
        if self.flight.free and self.flight.look.retro:
            self._stick.centre()  # or a turn would go on as a slide
        self._steer()
        self.flight.throttle(2.0 ** (self.shared.pad.faster * seconds))

    def _steer(self) -> None:
        axis, pad = self.shared.axis, self.shared.pad
        right, up = self._stick.with_push(
            axis("left", "right") + pad.right, axis("down", "up") + pad.up
        )
        self.flight.steer(right, -up if self.shared.invert else up)

    def _follow_file(self) -> None:
        try:
            if self._watcher and (terrain := self._watcher.poll()):
                self.flight.replace_terrain((terrain,))
                self.shared.notice = f"Reloaded {terrain.name}"
        except InputError as error:
            self.shared.notice = str(error)
