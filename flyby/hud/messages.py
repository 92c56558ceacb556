"""Notices, the main controls, and the page of all controls."""

from collections.abc import Sequence

from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.model.frame import Point

_ROW = 21.0
_MOST_LINES = 5


def draw_notice(sheet: Sheet, text: str, opacity: float) -> None:
    lines, x, top = sheet.lines(text, 16)[:_MOST_LINES], sheet.centre[0], MARGIN + 26
    size = (max(sheet.length(line, 16) for line in lines) + 28, _ROW * len(lines) + 12)
    sheet.panel((x, top + _ROW * (len(lines) - 1) / 2), size, 0.7 * opacity)
    for i, line in enumerate(lines):
        sheet.text(line, (x, top + _ROW * i), 16, faded(WHITE, opacity), 0.5)


def draw_hints(sheet: Sheet, rows: Sequence[tuple[str, str]], opacity: float) -> None:
    """The main controls, at the right edge where they hide least."""
    centre = (sheet.width - MARGIN - 108, sheet.centre[1] - 90)
    _draw_table(sheet, rows, centre, (108, 108), 0.8 * opacity, opacity)


def draw_help(sheet: Sheet, rows: Sequence[tuple[str, str]]) -> None:
    _draw_table(sheet, rows, sheet.centre, (140, 420), 1.0, 1.0)


def _draw_table(
    sheet: Sheet,
    rows: Sequence[tuple[str, str]],
    centre: Point,
    widths: tuple[float, float],
    shade: float,
    opacity: float,
) -> None:
    sheet.panel(centre, (sum(widths), _ROW * len(rows) + 26), shade)
    gutter = centre[0] + (widths[0] - widths[1]) / 2
    for i, (keys, meaning) in enumerate(rows):
        y = centre[1] + _ROW * (i - (len(rows) - 1) / 2)
        sheet.text(keys, (gutter - 8, y), 15, faded(ACCENT, opacity), 1.0)
        sheet.text(meaning, (gutter + 8, y), 15, faded(WHITE, opacity))


def draw_recording_light(sheet: Sheet) -> None:
    at = (sheet.width - MARGIN - 40, MARGIN)
    sheet.line(at, at, ALARM, 10)
    sheet.text("REC", (sheet.width - MARGIN, MARGIN), 14, WHITE, 1.0)


def draw_progress(sheet: Sheet, text: str, share: float) -> None:
    x, y = sheet.centre
    sheet.text(text, (x, y - 24), 18, WHITE, 0.5)
    sheet.line((x - 160, y + 8), (x + 160, y + 8), faded(QUIET, 0.3), 4)
    sheet.line((x - 160, y + 8), (x - 160 + 320 * share, y + 8), ACCENT, 4)
