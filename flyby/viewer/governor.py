"""`--quality auto`: picks the best picture that holds 60 frames a second."""

from dataclasses import dataclass
from statistics import median

from flyby.model.look import FAST, FINE


@dataclass(frozen=True)
class Setting:
    quality: str
    scale: float = 1.0  # of the window's size, at which the view is drawn


# Best first, each with the frame time in seconds above which it is given up. A smaller picture is
# the last resort, so the full size is kept down to 50 frames a second.
_LADDER = (
    (Setting(FINE), 0.0155),
    (Setting(FAST), 0.020),
    (Setting(FAST, 0.75), 0.020),
    (Setting(FAST, 0.6), 0.020),
    (Setting(FAST, 0.5), 0.025),
    (Setting(FAST, 0.35), float("inf")),
)
_FULL_SIZE = 1
_ROOM_FOR_FINE, _ROOM_TO_GROW = 0.007, 0.0105  # frames this quick leave room for the next rung up
_WORTH_IT = 0.9  # a smaller picture must cut the frame time to this share
# A verdict needs the fewest frames, and either enough of them or enough seconds of drawing.
_FEWEST_FRAMES, _ENOUGH_FRAMES, _ENOUGH_SECONDS = 7, 60, 0.6
_FIRST_PARDON = 30  # verdicts before a rung that failed is tried again; it then quadruples


class Governor:
    """It goes by the median, so a hitch changes nothing, and it shuns a rung that has failed."""

    def __init__(self, *, gpu: bool) -> None:
        """A GPU starts at the top, since most can stay there."""
        self._rung = 0 if gpu else _FULL_SIZE
        self._times: list[float] = []
        self._verdicts = 0
        self._failures = [0] * len(_LADDER)
        self._shunned_until = [0] * len(_LADDER)
        self._before_shrinking: float | None = None

    @property
    def setting(self) -> Setting:
        return _LADDER[self._rung][0]

    def measure(self, setting: Setting, seconds: float) -> None:
        """Takes the time that an earlier frame cost, without any wait for the display."""
        if setting != self.setting:
            return
        times = self._times
        times.append(seconds)
        enough = sum(times) >= _ENOUGH_SECONDS or len(times) >= _ENOUGH_FRAMES
        if enough and len(times) >= _FEWEST_FRAMES:
            self._judge(median(times))
            times.clear()

    def _judge(self, typical: float) -> None:
        rung, before = self._rung, self._before_shrinking
        self._verdicts += 1
        self._before_shrinking = None
        if before is not None and typical > _WORTH_IT * before:
            self._give_up(-1)
        elif typical > _LADDER[rung][1]:
            if rung < _FULL_SIZE or self._welcome(rung + 1):
                self._before_shrinking = typical if rung >= _FULL_SIZE else None
                self._give_up(+1)
        elif rung and self._welcome(rung - 1):
            self._rung -= typical < (_ROOM_FOR_FINE if rung == _FULL_SIZE else _ROOM_TO_GROW)

    def _welcome(self, rung: int) -> bool:
        return self._verdicts >= self._shunned_until[rung]

    def _give_up(self, step: int) -> None:
        rung = self._rung
        self._shunned_until[rung] = self._verdicts + _FIRST_PARDON * 4 ** self._failures[rung]
        self._failures[rung] += 1
        self._rung += step
