"""Changes the weather in the window, always by a blend."""

from flyby.director.changes import Changes, Weathers
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.model.weather import WEATHERS, Weather

_STEPS: dict[str, Weather | None] = {**WEATHERS, "the terrain's own": None}
# Seconds, for a step and for a change that was asked for at the start.
_STEP, _SLOWLY = 3.0, 60.0


class WeatherControl:
    def __init__(self, weathers: Weathers | None = None) -> None:
        self._weathers, self._seconds, self._share = weathers, _SLOWLY, 0.0

    def step(self, look: Look) -> str:
        """Sets out for the next weather, or the one after that if under way, and names it."""
        goal = self._weathers[1] if self._weathers else look.weather
        kinds = list(_STEPS.values())
        name = list(_STEPS)[(kinds.index(goal) + 1) % len(kinds) if goal in kinds else 0]
        self._weathers, self._seconds, self._share = (look.weather, _STEPS[name]), _STEP, 0.0
        return name

    def advance(self, shot: Shot, seconds: float) -> Look:
        """The shot's look a moment later."""
        if self._weathers is None:
            return shot.look
        share = self._share = min(self._share + seconds / self._seconds, 1.0)
        look = Changes(weather=self._weathers).look(shot, share * share * (3.0 - 2.0 * share))
        if share == 1.0:
            self._weathers = None
        return look
