"""UPCOM's console: the player's sentence, two buttons, and every symbol to pick from."""

import math
from collections.abc import Set
from itertools import groupby

from flyby.alien.draft import Draft
from flyby.hud.game.upcom import EDGE, INK
from flyby.hud.sheet import ACCENT, ALARM, QUIET, WHITE, Sheet, faded
from flyby.model.frame import Point
from flyby.sound.words import SENTENCE_LENGTH, SYMBOLS

COLUMNS = 30
SAY, LEAVE = "SAY", "ORBIT"
Target = str | int  # a symbol, a button, or a place in the sentence

_BUTTONS = {SAY: "Enter", LEAVE: "Esc"}
_SLOTS: tuple[Target, ...] = (*range(SENTENCE_LENGTH), *_BUTTONS)
_STRIP, _STATUS, _WIDEST = 58.0, 24.0, 1200.0  # points
_RUN = 10  # symbols drawn as one mark, at most
_OFFERED = 8
_INDEX = {symbol: index for index, symbol in enumerate(SYMBOLS)}
_DIMMED = (0.36, 0.42, 0.72, 0.4)
_HOW = "Click symbols, or type their names and Space. It does not know the dim ones. F1 for help."


class Console:
    """It lies along the foot of a sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        pixels = min(sheet.width - 2 * EDGE, _WIDEST) / COLUMNS * sheet.scale
        self._cell = max(math.floor(pixels), 1) / sheet.scale
        self._width = COLUMNS * self._cell
        self._slot = self._width / len(_SLOTS)
        self._left = (sheet.width - self._width) / 2
        self._grid = sheet.height - EDGE - len(SYMBOLS) // COLUMNS * self._cell
        self.top = self._grid - _STATUS - _STRIP - 6

    def place(self, target: Target) -> Point:
        """Its middle."""
        if target in _SLOTS:
            x = self._left + (_SLOTS.index(target) + 0.5) * self._slot
            return x, self.top + 6 + _STRIP / 2
        row, column = divmod(_INDEX[str(target)], COLUMNS)
        return self._left + (column + 0.5) * self._cell, self._grid + (row + 0.5) * self._cell

    def target_at(self, pixel: Point) -> Target | None:
        x, y = pixel[0] / self._sheet.scale - self._left, pixel[1] / self._sheet.scale
        if not 0 <= x < self._width:
            return None
        if 0 <= y - self.top - 6 < _STRIP:
            return _SLOTS[int(x / self._slot)]
        index = math.floor((y - self._grid) / self._cell) * COLUMNS + int(x / self._cell)
        return SYMBOLS[index] if 0 <= index < len(SYMBOLS) else None

    def draw(
        self, draft: Draft, marked: Target | None, said: tuple[str, ...], known: Set[str]
    ) -> None:
        """`said` is the player's last sentence, and the alien understands the `known` symbols."""
        sheet, matches = self._sheet, draft.matches
        height = sheet.height - EDGE + 6 - self.top
        sheet.panel((sheet.width / 2, self.top + height / 2), (self._width + 12, height), 1.15)
        self._draw_sentence(draft, marked, known)
        self._draw_status(draft, said)
        lit = set(matches) & known if draft.typed else known
        for (_, bright), run in groupby(SYMBOLS, lambda s: (_INDEX[s] // _RUN, s in lit)):
            symbols = list(run)
            (left, y), (right, _) = self.place(symbols[0]), self.place(symbols[-1])
            sheet.symbols(symbols, ((left + right) / 2, y), self._cell, INK if bright else _DIMMED)
        if isinstance(marked, str) and marked in _INDEX:
            x, y = self.place(marked)
            sheet.ring((x, y), 0.6 * self._cell, WHITE)
            marked += "" if marked in known else ": it does not know this"
            half = sheet.length(marked, 15) / 2 + 10
            at = (min(max(x, half), sheet.width - half), y - 0.6 * self._cell - 16)
            sheet.panel(at, (2 * half, 26), 1.35)
            sheet.text(marked, at, 15, WHITE, 0.5)

    def _draw_sentence(self, draft: Draft, marked: Target | None, known: Set[str]) -> None:
        sheet, size = self._sheet, (self._slot - 5, _STRIP)
        for slot in _SLOTS:
            x, y = self.place(slot)
            sheet.panel((x, y), size, 0.75)
            if isinstance(slot, str):
                ready = slot == LEAVE or draft.symbols or draft.matches
                ink = (WHITE if slot == marked else ACCENT) if ready else faded(QUIET, 0.4)
                sheet.text(slot, (x, y - 8), 18, ink, 0.5)
                sheet.text(_BUTTONS[slot], (x, y + 15), 12, faded(QUIET, 0.7), 0.5)
            elif slot < len(draft.symbols):
                symbol = draft.symbols[slot]
                ink = INK if symbol in known else _DIMMED
                sheet.symbols([symbol], (x, y - 8), 38, ALARM if slot == marked else ink)
                sheet.text(symbol, (x, y + 18), 12, WHITE, 0.5)
            elif slot == len(draft.symbols):
                self._draw_typing(draft, (x, y))

    def _draw_typing(self, draft: Draft, at: Point) -> None:
        sheet, (x, y), typed = self._sheet, at, draft.typed
        best = next(iter(draft.matches), "")
        whole = best if best.startswith(typed) else typed
        left = x - sheet.length(whole, 12) / 2
        if best:
            sheet.symbols([best], (x, y - 8), 38, faded(INK, 0.6))
            sheet.text(whole, (left, y + 18), 12, faded(QUIET, 0.5))
        if typed:
            sheet.text(typed, (left, y + 18), 12, WHITE if best else ALARM)
        caret = left + sheet.length(typed, 12) + 0.5
        sheet.line((caret, y + 11), (caret, y + 25), ACCENT, 1)

    def _draw_status(self, draft: Draft, said: tuple[str, ...]) -> None:
        if draft.trouble:
            words, ink = draft.trouble, ALARM
        elif draft.typed:
            words, ink = "    ".join(draft.matches[:_OFFERED]) or "No symbol begins so.", ACCENT
        else:
            words, ink = f"You said: {' '.join(said)}" if said else _HOW, QUIET
        self._sheet.text(words, (self._left + 6, self._grid - _STATUS / 2), 13, ink)
