"""The 1988 cockpit: the original's readouts, in a panel below the view."""

import math
from itertools import accumulate, pairwise

from flyby.hud.retro import RetroSheet
from flyby.hud.sheet import ACCENT, ALARM, QUIET, WHITE
from flyby.model.handling import FASTEST
from flyby.model.moment import APPROACH, CANYON, Moment

WEAK_HULL = 0.3  # which turns its gauge orange
_WIDTHS = (0.31, 0.22, 0.14, 0.16, 0.17)  # shares of the panel
_PITCH, _INSET = 21.0, 21.0  # points: from a name to its value, and round a gauge


def draw_instruments(sheet: RetroSheet, moment: Moment) -> None:
    """The distance, the stick, the speed, the altitude or the hull, and who flies."""
    borders = tuple(share * sheet.width for share in accumulate(_WIDTHS, initial=0.0))
    sheet.frame(borders)
    landing, camera, (right, up) = moment.landing, moment.shot.camera, moment.stick
    distance = "Distance", f"{camera.distance:z.0f}"
    height: tuple[str, str | float] = "Altitude", f"{camera.altitude:z.0f}"
    pilot = "Pilot", "Autopilot" if moment.autopilot else "You"
    if landing is not None:
        goal = "start" if landing.phase == APPROACH else "end"
        distance = f"To {goal} of canyon", f"{landing.remaining:.0f}"
        if landing.hull is not None:
            height = f"Hull {math.ceil(round(100 * landing.hull, 3))}%", landing.hull
        if landing.phase in (APPROACH, CANYON):
            pilot = f"Time {landing.seconds // 60:.0f}:{int(landing.seconds % 60):02}", pilot[1]
    stick, speed = ("Heading", f"{right:+z.3f} {up:+z.3f}"), ("Speed", moment.speed / FASTEST)

    y = (sheet.height + sheet.foot - _PITCH) / 2
    readouts: list[tuple[str, str | float]] = [distance, stick, speed, height, pilot]
    for (left, end), readout in zip(pairwise(borders), readouts, strict=True):
        (name, value), x = readout, (left + end) / 2
        sheet.text(name, (x, y), 15, QUIET, 0.5)
        if isinstance(value, str):
            sheet.text(value, (x, y + _PITCH), 15, WHITE, 0.5)
        else:
            alarm = value < WEAK_HULL if readout is height else moment.scrape > 0
            start, length = (left + _INSET, y + _PITCH), max(end - left - 2 * _INSET, 0.0)
            sheet.gauge(start, length, value, 9, ALARM if alarm else ACCENT)
