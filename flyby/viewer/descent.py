"""The scene of a landing: a flight with a goal, which can be lost and tried again."""

from flyby.flight.landing import Landing
from flyby.hud.sheet import MARGIN, WHITE, Sheet
from flyby.model.frame import View
from flyby.model.moment import CAUGHT, CRASHED, LANDED
from flyby.viewer.bindings import LANDING
from flyby.viewer.flying import FlightScene
from flyby.viewer.scene import SessionState


class LandingScene(FlightScene):
    name = LANDING
    flight: Landing

    def __init__(self, shared: SessionState, landing: Landing) -> None:
        super().__init__(shared, landing)
        warning = " It is defended: fly low or slowly." if landing.planet.defended else ""
        shared.notice = f"Landing on {landing.planet.name}.{warning}"

    @property
    def _ended(self) -> bool:
        return self.flight.phase in (CAUGHT, CRASHED, LANDED)

    def act(self, action: str) -> None:
        if action != "again":
            super().act(action)
        elif self._ended:
            old, wraps = self.flight, self.shared.wraps
            self.flight = Landing(
                old.planet, old.site, old.look, autopilot=old.autopilot, wraps=wraps
            )
            self._stick.centre()

    def describe(self, sheet: Sheet) -> View:
        if self._ended and not self.paused:
            at = (sheet.centre[0], sheet.height - 2 * MARGIN)
            ways = f"Enter: try again      {self.shared.letter('O')}: back to orbit"
            sheet.text(ways, at, 16, WHITE, 0.5)
        return super().describe(sheet)
