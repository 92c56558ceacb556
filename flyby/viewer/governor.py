"""`--quality auto`: picks the best picture that holds 60 frames a second."""

from collections import Counter
from dataclasses import dataclass

from flyby.model.look import FAST, FINE


@dataclass(frozen=True)
class Setting:
    quality: str
    scale: float = 1.0  # of the window's size, at which the view is drawn


# Best first. Each smaller picture has about five sixths of the pixels of the last.
_SCALES = (1.0, 0.85, 0.78, 0.71, 0.65, 0.59, 0.54, 0.49, 0.44, 0.4, 0.35)
_LADDER = (Setting(FINE), *(Setting(FAST, scale) for scale in _SCALES))
_FULL_SIZE, _SMALLEST = 1, len(_LADDER) - 1
_SHRINKING = -1  # is shunned like a rung, where it does not help
# Seconds: a frame that leaves time to show it; those that leave room for `fine` or more pixels;
# and one that leaves so much that the view must have changed.
_BUDGET, _ROOM_FOR_FINE, _ROOM_TO_GROW, _AMPLE = 0.0155, 0.007, 0.015, 0.012
_TOLERABLE = 0.02  # seconds, for a moment
# Without a GPU, enlarging takes back much of what fewer pixels save, so a larger picture may cost
# only this share of what they suggest. It is tried in that hope, once until it fits.
_SOFTWARE_SHARE = 0.2
_WORTH_IT = 0.9  # half the pixels must cut the frame time to this share
# A verdict needs the fewest frames, and either enough of them or enough seconds of drawing.
_FEWEST_FRAMES, _ENOUGH_FRAMES, _ENOUGH_SECONDS = 7, 60, 0.6
_FIRST_PARDON = 30  # verdicts before a rung that failed is tried again; it then quadruples


class Governor:
    """Three frames in four must fit, so a hitch changes nothing. A rung that fails is shunned."""

    def __init__(self, *, gpu: bool) -> None:
        """A GPU starts at the top, since most can stay there."""
        self._rung = 0 if gpu else _FULL_SIZE
        self._share = 1.0 if gpu else _SOFTWARE_SHARE
        self._hoped: set[int] = set()
        self._times: list[float] = []
        self._verdicts, self._passing, self._warned = 0, False, False
        self._failures: Counter[int] = Counter()
        self._shunned_until: Counter[int] = Counter()
        self._shrunk_from: tuple[int, float] | None = None  # a rung, and its frame time

    @property
    def setting(self) -> Setting:
        return _LADDER[self._rung]

    def measure(self, setting: Setting, seconds: float, passing: bool = False) -> None:
        """Takes the time that an earlier frame cost, without any wait for the display.

        A `passing` frame is unlike those to come, so it is not held against its setting for long.
        """
        if setting != self.setting:
            return
        times = self._times
        times.append(seconds)
        self._passing |= passing
        enough = sum(times) >= _ENOUGH_SECONDS or len(times) >= _ENOUGH_FRAMES
        if enough and len(times) >= _FEWEST_FRAMES:
            typical = sorted(times)[3 * len(times) // 4]
            # One spell that is a little too slow does not cost half a minute's sharpness.
            self._warned = _BUDGET < typical < _TOLERABLE and not (self._warned or self._passing)
            if not self._warned and (typical > _BUDGET or not self._passing):
                self._judge(typical)
            self._passing = False
            times.clear()

    def _judge(self, seconds: float) -> None:
        self._verdicts += 1
        rung = self._rung

        def foreseen(other: int) -> float:
            """If all the time went into pixels: too hopeful down the ladder, and too wary up it."""
            return seconds * (_LADDER[other].scale / _LADDER[rung].scale) ** 2

        if seconds <= _BUDGET:
            self._shrunk_from = None
            self._hoped.discard(rung)
            if rung == _FULL_SIZE:
                self._rung -= seconds < _ROOM_FOR_FINE and self._welcome(0)
            elif rung:
                wary, welcome = foreseen(rung - 1), self._welcome(rung - 1)
                hopeful = seconds + self._share * (wary - seconds)
                if wary < (_ROOM_TO_GROW if welcome else _AMPLE):
                    self._rung -= 1
                elif welcome and hopeful < _BUDGET and rung - 1 not in self._hoped:
                    self._rung -= 1
                    self._hoped.add(self._rung)
        elif not rung:
            self._shun(rung)
            self._rung = _FULL_SIZE
        elif self._welcome(_SHRINKING):
            first, before = self._shrunk_from or (rung, seconds)
            halved = foreseen(first) >= 2 * seconds
            self._shrunk_from = (rung, seconds) if halved else (first, before)
            if halved and seconds > _WORTH_IT * before:
                self._shun(_SHRINKING)
                self._rung, self._shrunk_from = first, None
            elif rung < _SMALLEST:
                if not self._passing:
                    self._shun(rung)
                # By half the pixels at most, since a slow second may be another program's doing.
                enough = max(_BUDGET, 0.6 * seconds)
                fits = (lower for lower in range(rung + 1, _SMALLEST) if foreseen(lower) <= enough)
                self._rung = next(fits, _SMALLEST)

    def _welcome(self, rung: int) -> bool:
        return self._verdicts >= self._shunned_until[rung]

    def _shun(self, rung: int) -> None:
        """Shrinking is soon tried again: a flight's first seconds are slow at any size."""
        self._shunned_until[rung] = (
            self._verdicts + (_FIRST_PARDON if rung >= 0 else 2) * 4 ** self._failures[rung]
        )
        self._failures[rung] += 1
