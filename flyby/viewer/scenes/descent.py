"""The scene of a landing: a flight with a goal, which can be lost and tried again."""

from flyby.flight.landing import Landing
from flyby.hud.sheet import MARGIN, WHITE, Sheet
from flyby.model.frame import View
from flyby.model.moment import LANDED
from flyby.viewer.input.bindings import LANDING, MEETING
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.meeting import MeetingScene
from flyby.viewer.scenes.scene import Journey, SessionState

_HARD = 0.5


class LandingScene(FlightScene):
    name = LANDING
    flight: Landing

    def __init__(self, shared: SessionState, landing: Landing) -> None:
        super().__init__(shared, landing)
        warning = " It is defended: fly low or slowly." if landing.planet.defended else ""
        shared.notice = f"Landing on {landing.planet.name}. Beacons mend the hull.{warning}"

    def act(self, action: str) -> None:
        if action != "again":
            super().act(action)
        elif self.flight.lost:
            self.flight = self.flight.again()
            self._stick.centre()

    def fly(self, seconds: float) -> None:
        landing, shared = self.flight, self.shared
        before = landing.mended
        super().fly(seconds)
        if landing.mended > before:
            shared.notice = "Beacon passed: the hull is mended"
        if landing.phase == LANDED:
            meeting = MeetingScene(shared, landing)
            shared.journey = Journey(MEETING, landing.planet.seed, scene=meeting, detour=True)

    def describe(self, sheet: Sheet) -> View:
        if self.flight.lost and not self.paused:
            at = (sheet.centre[0], sheet.height - 2 * MARGIN)
            easier = ", for an easier site" * (self.flight.site.difficulty > _HARD)
            ways = f"Enter: again from the funnel      {self.shared.letter('O')}: orbit{easier}"
            sheet.text(ways, at, 16, WHITE, 0.5)
        return super().describe(sheet)
