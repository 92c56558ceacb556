"""The cockpit: a steering sight, speed, altitude and ground clearance."""

from flyby.base.size import Size
from flyby.hud.guidance import draw_guidance
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.model.frame import Frame
from flyby.model.handling import FASTEST
from flyby.model.look import COMPARE, MODES
from flyby.model.moment import APPROACH, CANYON, Moment

_LOW = 6.0  # clearance that turns its figure orange
_SIGHT_TRAVEL = 70.0  # points at full deflection


def draw_cockpit(sheet: Sheet, moment: Moment) -> None:
    shot, landing = moment.shot, moment.landing
    if shot.look.mode == COMPARE:
        for i, mode in enumerate(MODES):
            sheet.text(mode, (sheet.width * (i + 0.5) / len(MODES), MARGIN), 16, WHITE, 0.5)
    if landing is not None:
        draw_guidance(sheet, landing)
        if landing.phase not in (APPROACH, CANYON):
            return
    _draw_sight(sheet, moment)

    camera, base = shot.camera, sheet.height - MARGIN
    clearance = camera.altitude - shot.world.height(camera.x, camera.distance)
    right = sheet.width - MARGIN
    for name, value, x, align in (
        ("SPEED", moment.speed, MARGIN, 0.0),
        ("ALTITUDE", camera.altitude, right - 96, 1.0),
        ("CLEARANCE", clearance, right, 1.0),
    ):
        alarm = name == "CLEARANCE" and (clearance < _LOW or moment.scrape > 0)
        sheet.text(name, (x, base - 32), 11, QUIET, align)
        sheet.text(f"{value:.0f}", (x, base - 11), 24, ALARM if alarm else WHITE, align)
    filled = 90 * min(moment.speed / FASTEST, 1.0)
    sheet.line((MARGIN, base + 8), (MARGIN + 90, base + 8), faded(QUIET, 0.4), 2)
    sheet.line((MARGIN, base + 8), (MARGIN + filled, base + 8), ACCENT, 2)
    if moment.autopilot:
        sheet.text("AUTOPILOT", (MARGIN + 60, base - 32), 11, ACCENT)


def _draw_sight(sheet: Sheet, moment: Moment) -> None:
    x, y = sheet.centre
    colour = ALARM if moment.scrape > 0 else faded(QUIET, 0.8)
    for side in (-1, 1):
        sheet.line((x + 13 * side, y), (x + 24 * side, y), colour)
    right, up = moment.stick
    sheet.ring((x + _SIGHT_TRAVEL * right, y - _SIGHT_TRAVEL * up), 5.5, colour)


def frame_of(moment: Moment, size: Size, *, hud: bool) -> Frame:
    """A moment as a file shows it, with the cockpit or without."""
    sheet = Sheet(size)
    if hud:
        draw_cockpit(sheet, moment)
    return Frame(moment.shot, sheet.marks)
