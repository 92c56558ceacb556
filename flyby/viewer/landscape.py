"""What the scenes that show a flight share: the look's keys, the pause, the title, the cockpit."""

from abc import abstractmethod

from flyby.base.constants import SPACING
from flyby.hud.cockpit import draw_cockpit
from flyby.hud.sheet import WHITE, Sheet
from flyby.model.frame import View
from flyby.model.moment import Moment
from flyby.terrain.route import leg_at
from flyby.viewer.scene import Scene, restyled


class LandscapeScene(Scene):
    @property
    @abstractmethod
    def moment(self) -> Moment: ...

    @property
    def title(self) -> str:
        shot = self.moment.shot
        world, distance = shot.world, shot.camera.distance
        terrain = world.terrain_at(distance).name
        if len(leg_at(world.route, int(distance // SPACING)).terrains) > 1:
            terrain = f"tour: {terrain}"
        return f"{terrain} - seed {world.seed} - {shot.look.mode}"

    def act(self, action: str) -> None:
        shared, before = self.shared, self.shared.look
        shared.look = restyled(before, action)
        if shared.look.mode != before.mode:
            shared.notice = shared.look.mode
        elif action == "time":
            shared.notice = str(shared.look.time_of_day)
        elif action == "retro":
            shared.notice = "1988" if shared.look.retro else "today"
        elif action == "pause":
            self.paused = not self.paused

    def describe(self, sheet: Sheet) -> View:
        moment = self.moment
        draw_cockpit(sheet, moment)
        if self.paused:
            sheet.text("PAUSED", (sheet.centre[0], sheet.centre[1] + 50), 18, WHITE, 0.5)
        return moment.shot
