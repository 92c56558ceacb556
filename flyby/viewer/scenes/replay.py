"""The scene that plays a recording."""

from dataclasses import replace
from typing import Any

from flyby.hud.sheet import MARGIN, QUIET, Sheet
from flyby.model.frame import View
from flyby.model.hours import Sun
from flyby.model.look import Look
from flyby.model.moment import Moment, Take
from flyby.viewer.input.bindings import REPLAY
from flyby.viewer.input.events import Click, Drag, Motion
from flyby.viewer.scenes.landscape import LandscapeScene
from flyby.viewer.scenes.scene import SessionState

_JUMPS = {"back": -5.0, "on": 5.0, "far back": -60.0, "far on": 60.0, "restart": -1e12}
_BAR = (0.3, 0.7)  # where the bar starts and ends, as shares of the width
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
        self._take = take
        self._chosen: dict[str, Any] = {}
        self._choose(chosen, chosen.get("sun"))
        self.seconds = 0.0

    @property
    def flown(self) -> Moment:
        moment = self._take.at(self.seconds)
        look = replace(moment.shot.look, **self._chosen)
        return replace(moment, shot=replace(moment.shot, look=look))

    def restyle(self, look: Look) -> None:
        self._choose(dict(vars(look).items() - vars(self.flown.shot.look).items()), look.sun)

    def act(self, action: str) -> None:
        if action in _JUMPS:
            self._seek(self.seconds + _JUMPS[action])
        elif action == "pause" and self.seconds >= self._take.duration:
            self._seek(0.0)
        else:
            super().act(action)

    def move(self, motion: Motion) -> None:
        width, height = self.shared.size
        began = (motion.began if isinstance(motion, Drag) else None) or motion.at
        if isinstance(motion, Click | Drag) and began[1] > _BAR_REACH * height:
            share = (motion.at[0] / width - _BAR[0]) / (_BAR[1] - _BAR[0])
            self._seek(share * self._take.duration)
        else:
            super().move(motion)

    def fly(self, seconds: float) -> None:
        start, self.seconds = self.seconds, min(self.seconds + seconds, self._take.duration)
        self.shared.calls += self._take.calls(start, self.seconds)
        if self.seconds >= self._take.duration:
            self.paused = True
            self.shared.notice = f"The end. {self.shared.letter('P')} plays it again."

    def describe(self, sheet: Sheet) -> View:
        left, right = (share * sheet.width for share in _BAR)
        y, duration = sheet.height - MARGIN + 8, self._take.duration
        sheet.gauge((left, y), right - left, self.seconds / max(duration, 1e-9), 3)
        sheet.text(f"{_clock(self.seconds)} / {_clock(duration)}", (left, y - 16), 13, QUIET)
        sheet.foot = MARGIN + 8
        return super().describe(sheet)

    def _choose(self, changes: dict[str, Any], sun: Sun | None) -> None:
        """Whoever chooses the time has the sun too, wherever the recording places it."""
        self._chosen |= changes | ({"sun": sun} if "time_of_day" in changes else {})

    def _seek(self, seconds: float) -> None:
        self.studio.leave()
        if self.seconds >= self._take.duration:
            self.paused = False  # it had only stopped because it ran out
        self.seconds = min(max(seconds, 0.0), self._take.duration)
