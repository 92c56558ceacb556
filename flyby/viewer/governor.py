"""`--quality auto`: picks the best picture that holds 60 frames a second."""

from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Setting:
    fine: bool
    scale: float = 1.0  # of the window's size, at which the view is drawn


# Best first, each with the frame time in seconds above which it is given up. A smaller picture is
# the last resort, so the full size is kept down to 50 frames a second.
_LADDER = (
    (Setting(True), 0.0155),
    (Setting(False), 0.020),
    (Setting(False, 0.75), 0.020),
    (Setting(False, 0.6), 0.020),
    (Setting(False, 0.5), 0.025),
    (Setting(False, 0.35), float("inf")),
)
_FIRST = 1
_ROOM = 0.007  # frames this quick leave room to try the next rung up
_JUDGED_AFTER, _FEWEST_FRAMES = 0.6, 7  # seconds of drawing or a second's frames, and at least
_ENOUGH_FRAMES = 60
_FIRST_PARDON = 30  # verdicts before a rung that was too slow is tried again; it then quadruples


class Governor:
    """It goes by the median, so a hitch changes nothing, and it shuns a rung that has failed."""

    def __init__(self) -> None:
        self._rung = _FIRST
        self._times: list[float] = []
        self._verdicts = 0
        self._failures = [0] * len(_LADDER)
        self._shunned_until = [0] * len(_LADDER)

    @property
    def setting(self) -> Setting:
        return _LADDER[self._rung][0]

    def measure(self, seconds: float) -> None:
        """Takes the time that one frame cost, without any wait for the display."""
        times = self._times
        times.append(seconds)
        if len(times) < _FEWEST_FRAMES or (
            sum(times) < _JUDGED_AFTER and len(times) < _ENOUGH_FRAMES
        ):
            return
        typical, rung = median(times), self._rung
        times.clear()
        self._verdicts += 1
        if typical > _LADDER[rung][1]:
            self._shunned_until[rung] = self._verdicts + _FIRST_PARDON * 4 ** self._failures[rung]
            self._failures[rung] += 1
            self._rung += 1
        elif rung and typical < _ROOM * (1.0 if rung == _FIRST else 1.5):
            self._rung -= self._verdicts >= self._shunned_until[rung - 1]
