"""The scene of a landing: a flight with a goal, which can be lost and tried again."""

from flyby.flight.landing import Landing
from flyby.frame import View
from flyby.hud.sheet import MARGIN, WHITE, Sheet
from flyby.moment import CAUGHT, CRASHED, LANDED
from flyby.viewer.bindings import LANDING
from flyby.viewer.flying import FlightScene
from flyby.viewer.scene import Cabin


class LandingScene(FlightScene):
    name = LANDING
    flight: Landing

    def __init__(self, cabin: Cabin, landing: Landing) -> None:
        super().__init__(cabin, landing)
        warning = " It is defended: fly low or slowly." if landing.planet.defended else ""
        cabin.notice = f"Landing on {landing.planet.name}.{warning}"

    @property
    def _ended(self) -> bool:
        return self.flight.phase in (CAUGHT, CRASHED, LANDED)

    def act(self, action: str) -> None:
        if action != "again":
            super().act(action)
        elif self._ended:
            old = self.flight
            self.flight = Landing(old.planet, old.site, self.cabin.look, autopilot=old.autopilot)
            self._stick.centre()
            self.paused = False

    def describe(self, sheet: Sheet) -> View:
        if self._ended:
            at = (sheet.centre[0], sheet.height - 2 * MARGIN)
            sheet.text("Enter: try again      O: back to orbit", at, 16, WHITE, 0.5)
        return super().describe(sheet)
