"""What the cockpit adds during a landing: the way to the canyon, detection, and the outcome."""

import math

from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet
from flyby.model.moment import APPROACH, CANYON, CAUGHT, CRASHED, LANDED, Progress

_LOSSES = {
    CAUGHT: "The planet's defences found it. Fly lower or slower.",
    CRASHED: "It hit the rock too hard.",
}
_FULL_TURN = 70.0  # this far aside, the arrow leans 45 degrees


def draw_guidance(sheet: Sheet, progress: Progress) -> None:
    x, y = sheet.centre
    if progress.detection > 0 and progress.phase in (APPROACH, CANYON, CAUGHT):
        reach = x * progress.detection
        sheet.line((0, y), (reach, y), ALARM, 3)
        sheet.line((sheet.width, y), (sheet.width - reach, y), ALARM, 3)
    if progress.phase == APPROACH:
        sheet.panel((x, MARGIN + 94), (170, 76), 0.45)
        full_turn = _FULL_TURN + 0.06 * progress.remaining  # from afar there is no hurry
        _draw_arrow(sheet, (x, MARGIN + 82), math.atan(progress.aside / full_turn))
        goal = "NEXT FUNNEL" if progress.misses else "CANYON"
        sheet.text(f"{goal}  {progress.remaining:.0f}", (x, MARGIN + 116), 15, WHITE, 0.5)
    elif progress.phase == CANYON:
        sheet.panel((x, MARGIN + 78), (190, 30), 0.45)
        sheet.text(f"CANYON'S END  {progress.remaining:.0f}", (x, MARGIN + 78), 15, WHITE, 0.5)
    elif progress.phase in _LOSSES:
        sheet.panel((x, y - 90), (520, 100))
        sheet.text("OORXX LOST", (x, y - 108), 30, ALARM, 0.5)
        sheet.text(_LOSSES[progress.phase], (x, y - 68), 16, WHITE, 0.5)
    elif progress.phase == LANDED and progress.greeting:
        _draw_arrival(sheet, progress)


def _draw_arrow(sheet: Sheet, centre: tuple[float, float], angle: float) -> None:
    def turned(right: float, up: float) -> tuple[float, float]:
        cos, sin = math.cos(angle), math.sin(angle)
        return centre[0] + right * cos + up * sin, centre[1] + right * sin - up * cos

    for tail in ((0, -18), (-11, 5), (11, 5)):
        sheet.line(turned(*tail), turned(0, 18), ACCENT, 3.5)


def _draw_arrival(sheet: Sheet, progress: Progress) -> None:
    x, y = sheet.width / 2, sheet.height - 150
    minutes, seconds = divmod(round(progress.seconds, 1), 60)
    scrapes = f"{progress.scrapes} scrape{'' if progress.scrapes == 1 else 's'}"
    sheet.panel((x, y), (760, 124))
    sheet.text(f"THE {progress.race.upper()} SAYS", (x, y - 38), 13, QUIET, 0.5)
    sheet.text("  ".join(progress.greeting).upper(), (x, y - 4), 21, ACCENT, 0.5)
    sheet.text(
        f"Landed in {minutes:.0f}:{seconds:04.1f} with {scrapes}", (x, y + 36), 16, WHITE, 0.5
    )
