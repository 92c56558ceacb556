"""Notices, the main controls, and the page of all controls."""

from collections.abc import Sequence
from itertools import accumulate

from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, ROW, WHITE, Sheet, faded
from flyby.model.frame import Point

Rows = Sequence[tuple[str, str]]  # keys, and what they do; or a heading, and nothing

_HEADING = (1.0, 0.8, 0.45, 0.95)
_MOST_LINES = 5
_LETTERS, _GUTTER, _PADDING = 15.0, 16.0, 14.0  # points, in a table


def draw_messages(
    sheet: Sheet, hints: Rows, hinted: float, recording: bool, notice: str, noticed: float
) -> None:
    """All that lies over a scene's own marks. The hints and the notice each have an opacity."""
    if hints:
        sheet.again(draw_hints, hints, hinted)
    if recording:
        draw_recording_light(sheet)
    if noticed:
        draw_notice(sheet, notice, noticed)


def draw_notice(sheet: Sheet, text: str, opacity: float) -> None:
    lines, x, top = sheet.lines(text, 16)[:_MOST_LINES], sheet.centre[0], sheet.notice_top
    size = (max(sheet.length(line, 16) for line in lines) + 28, ROW * len(lines) + 12)
    sheet.panel((x, top + ROW * (len(lines) - 1) / 2), size, 0.7 * opacity)
    for i, line in enumerate(lines):
        sheet.text(line, (x, top + ROW * i), 16, faded(WHITE, opacity), 0.5)


def draw_hints(sheet: Sheet, rows: Rows, opacity: float) -> None:
    """The main controls, at the right edge where they hide least."""
    width, height = _table_size(sheet, rows)
    top = max(sheet.centre[1] - 90 - height / 2, sheet.notice_top + ROW)
    corner = (sheet.width - MARGIN - width, top)
    sheet.panel((corner[0] + width / 2, top + height / 2), (width, height), 0.8 * opacity)
    _draw_table(sheet, rows, corner, opacity)


def draw_help(sheet: Sheet, controls: Sequence[tuple[str, str, str]]) -> None:
    """Each is a heading, keys and a meaning. In two columns if there is room."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for heading, keys, meaning in controls:
        groups.setdefault(heading, [("", ""), (heading.upper(), "")]).append((keys, meaning))
    blocks = list(groups.values())
    rows = [row for block in blocks for row in block]
    columns = [rows[1:]]
    if sheet.width > 1.2 * sheet.height and len(blocks) > 1:
        cut = min(accumulate(map(len, blocks[:-1])), key=lambda at: abs(2 * at - len(rows)))
        columns = [rows[1:cut], rows[cut + 1 :]]
    for _ in range(2):  # letters come in whole pixels, so a smaller table is measured again
        sizes = [_table_size(sheet, column) for column in columns]
        width, height = sum(size[0] for size in sizes), max(size[1] for size in sizes)
        sheet.make_room(width, height)
    sheet.panel(sheet.centre, (width, height), 1.15)
    left = sheet.centre[0] - width / 2
    for column in columns:
        _draw_table(sheet, column, (left, sheet.centre[1] - height / 2), 1.0)
        left += _table_size(sheet, column)[0]


def _widest(sheet: Sheet, rows: Rows, part: int) -> float:
    return max(sheet.length(row[part], _LETTERS) for row in rows)


def _table_size(sheet: Sheet, rows: Rows) -> Point:
    width = _widest(sheet, rows, 0) + _GUTTER + _widest(sheet, rows, 1)
    return width + 2 * _PADDING, ROW * len(rows) + 2 * _PADDING


def _draw_table(sheet: Sheet, rows: Rows, corner: Point, opacity: float) -> None:
    x = corner[0] + _PADDING + _widest(sheet, rows, 0)
    for i, (keys, meaning) in enumerate(rows):
        y = corner[1] + _PADDING + ROW * (i + 0.5)
        if meaning:
            sheet.text(keys, (x, y), _LETTERS, faded(ACCENT, opacity), 1.0)
            sheet.text(meaning, (x + _GUTTER, y), _LETTERS, faded(WHITE, opacity))
        elif keys:
            sheet.text(keys, (x + _GUTTER, y), 12, faded(_HEADING, opacity))


def draw_recording_light(sheet: Sheet) -> None:
    at = (MARGIN + 4, MARGIN - 6)
    sheet.line(at, at, ALARM, 10)
    sheet.text("REC", (at[0] + 12, at[1]), 14, WHITE)


def draw_progress(sheet: Sheet, text: str, share: float) -> None:
    x, y = sheet.centre
    sheet.text(text, (x, y - 24), 18, WHITE, 0.5)
    sheet.gauge((x - 160, y + 8), 320, share, 4)


def draw_status(sheet: Sheet, text: str) -> None:
    """A quiet line at the foot of the picture."""
    sheet.text(text, (sheet.centre[0], sheet.height - MARGIN / 2), 13, QUIET, 0.5)
