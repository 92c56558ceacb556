"""The scene that plays a recording."""

from dataclasses import replace
from typing import Any

from flyby.hud.sheet import ACCENT, MARGIN, QUIET, Sheet, faded
from flyby.model.frame import View
from flyby.model.look import Look
from flyby.model.moment import Moment, Take
from flyby.viewer.bindings import REPLAY
from flyby.viewer.events import Click, Drag, Motion
from flyby.viewer.landscape import LandscapeScene
from flyby.viewer.scene import SessionState

_JUMPS = {"back": -5.0, "on": 5.0, "far back": -60.0, "far on": 60.0, "restart": -1e12}
_BAR = (0.25, 0.75)  # where the bar starts and ends, as shares of the width
_BAR_REACH = 0.85  # the mouse seeks below this share of the height


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes > 59 else f"{minutes}:{rest:02}"
    )


class ReplayScene(LandscapeScene):
    """The look follows the recording's, except for what the viewer has chosen instead."""

    name = REPLAY

    def __init__(self, shared: SessionState, take: Take, chosen: dict[str, Any]) -> None:
        super().__init__(shared)
        self._take, self._chosen = take, dict(chosen)
        self.seconds = 0.0

    @property
    def moment(self) -> Moment:
        moment = self._take.at(self.seconds)
        look = Look(**vars(moment.shot.look) | self._chosen)
        return replace(moment, shot=replace(moment.shot, look=look))

    def act(self, action: str) -> None:
        if action in _JUMPS:
            self._seek(self.seconds + _JUMPS[action])
            return
        if action == "pause" and self.seconds >= self._take.duration:
            self._seek(0.0)
            return
        before = self.shared.look = self.moment.shot.look
        super().act(action)
        self._chosen |= vars(self.shared.look).items() - vars(before).items()

    def move(self, motion: Motion) -> None:
        width, height = self.shared.size
        if isinstance(motion, Click | Drag) and motion.at[1] > _BAR_REACH * height:
            share = (motion.at[0] / width - _BAR[0]) / (_BAR[1] - _BAR[0])
            self._seek(share * self._take.duration)

    def advance(self, seconds: float) -> None:
        if not self.paused:
            start, self.seconds = self.seconds, min(self.seconds + seconds, self._take.duration)
            self.shared.calls += self._take.calls(start, self.seconds)
            if self.seconds >= self._take.duration:
                self.paused, self.shared.notice = True, "The end. P plays it again."

    def describe(self, sheet: Sheet) -> View:
        left, right = (share * sheet.width for share in _BAR)
        y, duration = sheet.height - MARGIN + 8, self._take.duration
        now = left + (right - left) * self.seconds / max(duration, 1e-9)
        sheet.line((left, y), (right, y), faded(QUIET, 0.5), 3)
        sheet.line((left, y), (now, y), ACCENT, 3)
        sheet.text(f"{_clock(self.seconds)} / {_clock(duration)}", (left, y - 16), 13, QUIET)
        return super().describe(sheet)

    def _seek(self, seconds: float) -> None:
        if self.seconds >= self._take.duration:
            self.paused = False  # it had only stopped because it ran out
        self.seconds = min(max(seconds, 0.0), self._take.duration)
