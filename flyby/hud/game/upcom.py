"""What an alien says, as symbols above their meanings."""

from collections.abc import Sequence

from flyby.hud.sheet import ACCENT, MARGIN, QUIET, ROW, WHITE, Sheet
from flyby.model.frame import Ink
from flyby.sound.words import SENTENCE_LENGTH

EDGE = 14.0  # points round a panel, and within it

INK: Ink = (0.56, 0.76, 0.9, 0.95)  # of every symbol: the palest of the 1988 picture's blues
_SYMBOL, _MEANING, _GAP, _ADVICE = 54.0, 13.0, 10.0, 14.0  # points
_LEFT = 0.55  # of the sheet, which is clear of the face


def draw_speech(
    sheet: Sheet,
    race: str,
    sentences: Sequence[Sequence[str]],
    bottom: float | None = None,
    advice: str = "",
) -> None:
    """The last sentence is the one being spoken. The earliest rows give way if room is short."""
    left, top = _LEFT * sheet.width, 2 * MARGIN - 4
    width = min(max(sheet.width - EDGE - left, 300.0), 620.0)
    footer = sheet.lines(advice, _ADVICE, width - 2 * EDGE)
    around = EDGE + ROW + (ROW * len(footer) + 8 if footer else 0) + 6
    room = (bottom or sheet.height - EDGE) - top - around
    size = min(max(room / 3 - _MEANING - _GAP, 32.0), _SYMBOL, width / SENTENCE_LENGTH - 12)
    pitch = size + _MEANING + _GAP
    rows = [row for words in sentences for row in _rows(sheet, words, size, width - EDGE)]
    rows = rows[-max(int(room / pitch + 0.2), 1) :]

    height = around + pitch * len(rows)
    sheet.panel((left + width / 2, top + height / 2), (width, height))
    sheet.text(f"THE {race.upper()} SAYS", (left + EDGE, top + EDGE + 4), 12, QUIET)
    y = top + EDGE + ROW - 4
    for row in rows:
        for x, symbol in row:
            x += left + EDGE / 2
            sheet.symbols([symbol], (x, y + size / 2), size, INK)
            sheet.text(symbol, (x, y + size + _MEANING / 2 + 2), _MEANING, WHITE, 0.5)
        y += pitch
    for index, line in enumerate(footer):
        sheet.text(line, (left + EDGE, y + ROW * index + 16), _ADVICE, ACCENT)


def _rows(
    sheet: Sheet, words: Sequence[str], size: float, width: float
) -> list[list[tuple[float, str]]]:
    """Each symbol with its middle. None moves when another is added."""
    rows: list[list[tuple[float, str]]] = []
    x = width
    for symbol in words:
        step = max(size, sheet.length(symbol, _MEANING)) + _GAP
        if x + step > width:
            rows.append([])
            x = 0.0
        rows[-1].append((x + step / 2, symbol))
        x += step
    return rows
