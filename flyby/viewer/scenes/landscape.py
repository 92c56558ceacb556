"""What the scenes that show a flight share: the look's keys, the hour, the pause, the cockpit."""

from abc import abstractmethod
from dataclasses import replace

from flyby.base.constants import SPACING
from flyby.ground.terrains.route import leg_at
from flyby.hud.cockpit import draw_cockpit
from flyby.hud.instruments import draw_instruments
from flyby.hud.retro import RetroSheet
from flyby.hud.sheet import Sheet
from flyby.hud.viewfinder import clock_face, draw_viewfinder
from flyby.model.frame import View
from flyby.model.look import COMPARE, INTERPOLATED, RAYTRACED, WIREFRAME, Look
from flyby.model.moment import Moment
from flyby.viewer.input.events import Motion
from flyby.viewer.scenes.hour_control import HourControl
from flyby.viewer.scenes.scene import Scene, SessionState
from flyby.viewer.scenes.studio import Studio

# Each of these keys leads to its mode and from there to the raytracer, so none is ever dead.
_MODES = {"classic": WIREFRAME, "wires": INTERPOLATED, "compare": COMPARE}


class LandscapeScene(Scene):
    def __init__(self, shared: SessionState) -> None:
        super().__init__(shared)
        self.studio = Studio(shared)
        self._hour_control = HourControl()

    @property
    @abstractmethod
    def flown(self) -> Moment:
        """Where the flight stands, whatever a paused window's camera is looking at."""

    @abstractmethod
    def restyle(self, look: Look) -> None: ...

    @abstractmethod
    def fly(self, seconds: float) -> None:
        """Goes on, when not paused."""

    @property
    def moment(self) -> Moment:
        return self.studio.moment(self.flown) if self.paused else self.flown

    @property
    def retro(self) -> bool:
        return self.moment.shot.look.retro

    @property
    def title(self) -> str:
        shot = self.moment.shot
        world, distance = shot.world, shot.camera.distance
        terrain = world.terrain_at(distance).name
        if len(leg_at(world.route, int(distance // SPACING)).terrains) > 1:
            terrain = f"tour: {terrain}"
        if heightmap := world.description.heightmap:
            terrain = f"{heightmap.name} - {terrain}"
        return f"{terrain} - seed {world.seed} - {shot.look.mode}"

    def act(self, action: str) -> None:
        shared, look = self.shared, self.flown.shot.look
        if mode := _MODES.get(action):
            shared.notice = mode = RAYTRACED if look.mode == mode else mode
            self.restyle(replace(look, mode=mode))
        elif action == "time":
            shared.notice = self._hour_control.glide(look)
        elif action == "weather":
            shared.notice = f"Weather: {shared.weather_control.step(look)}"
        elif action == "retro":
            shared.notice = "today" if look.retro else "1988"
            self.restyle(replace(look, retro=not look.retro))
        elif action == "pause":
            self.paused = not self.paused
            self.studio.leave()
        elif self.paused:
            self.studio.act(action, self.flown)

    def move(self, motion: Motion) -> None:
        if self.paused:
            self.studio.move(motion, self.flown)

    def advance(self, seconds: float) -> None:
        run, shot = self.shared.axis("earlier", "later"), self.flown.shot
        look = self._hour_control.advance(
            self.shared.weather_control.advance(shot, seconds), run, seconds
        )
        if look != shot.look:
            self.restyle(look)
        if run:
            self.shared.notice = clock_face(look.hour)
        if self.paused:
            self.studio.advance(seconds, self.flown)
        else:
            self.fly(seconds)

    def describe(self, sheet: Sheet) -> View:
        moment, keyframes = self.moment, self.studio.keyframes
        if self.paused:
            draw_viewfinder(
                sheet, moment.shot, len(keyframes), keyframes.duration, self.studio.previewed
            )
            if isinstance(sheet, RetroSheet):
                draw_instruments(sheet, moment)
        else:
            draw_cockpit(sheet, moment)
        return moment.shot
