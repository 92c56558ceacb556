"""What the cockpit adds during a landing: the way to the canyon, detection, and the outcome."""

import math

from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, ROW, WHITE, Sheet
from flyby.model.moment import APPROACH, CANYON, CAUGHT, CRASHED, LANDED, Progress

_LOSSES = {
    CAUGHT: "The planet's defences found it. Fly lower or slower.",
    CRASHED: "It hit the rock too hard.",
}
_FULL_TURN = 70.0  # this far aside, the arrow leans 45 degrees


def draw_guidance(sheet: Sheet, progress: Progress, *, figures: bool) -> None:
    """Without `figures`, the distance to go is left to other readouts."""
    x, y = sheet.centre
    if progress.detection > 0 and progress.phase in (APPROACH, CANYON, CAUGHT):
        reach = x * progress.detection
        sheet.line((0, y), (reach, y), ALARM, 3)
        sheet.line((sheet.width - 1, y), (sheet.width - 1 - reach, y), ALARM, 3)
    top = sheet.notice_top + 56
    if progress.phase == APPROACH:
        if figures:
            goal = "NEXT FUNNEL" if progress.misses else "CANYON"
            sheet.panel((x, top + 12), (190, 76), 0.45)
            sheet.text(f"{goal}  {progress.remaining:.0f}", (x, top + 34), 15, WHITE, 0.5)
        full_turn = _FULL_TURN + 0.06 * progress.remaining  # from afar there is no hurry
        sheet.arrow((x, top), math.atan(progress.aside / full_turn), 18, 3.5)
    elif progress.phase == CANYON and figures:
        sheet.panel((x, top - 4), (200, 30), 0.45)
        sheet.text(f"CANYON'S END  {progress.remaining:.0f}", (x, top - 4), 15, WHITE, 0.5)
    elif cause := _LOSSES.get(progress.phase):
        sheet.panel((x, y - 90), (max(sheet.length(cause, 16) + 60, 360), 100))
        sheet.text("OORXX LOST", (x, y - 108), 30, ALARM, 0.5)
        sheet.text(cause, (x, y - 68), 16, WHITE, 0.5)
    elif progress.phase == LANDED and progress.greeting:
        _draw_arrival(sheet, progress)


def _draw_arrival(sheet: Sheet, progress: Progress) -> None:
    lines = sheet.lines(" ".join(progress.greeting).upper(), 21)
    more = 1.3 * ROW * (len(lines) - 1)
    x, y = sheet.width / 2, sheet.height - 150
    minutes, seconds = divmod(round(progress.seconds, 1), 60)
    scrapes = f"{progress.scrapes} scrape{'' if progress.scrapes == 1 else 's'}"
    sheet.panel((x, y - more / 2), (min(sheet.width - MARGIN, 900), 124 + more))
    sheet.text(f"THE {progress.race.upper()} SAYS", (x, y - 38 - more), 13, QUIET, 0.5)
    for i, line in enumerate(lines):
        sheet.text(line, (x, y - 4 - more + 1.3 * ROW * i), 21, ACCENT, 0.5)
    sheet.text(
        f"Landed in {minutes:.0f}:{seconds:04.1f} with {scrapes}", (x, y + 36), 16, WHITE, 0.5
    )
