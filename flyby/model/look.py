"""The choices that decide how a landscape is drawn."""

from dataclasses import dataclass, replace

from flyby.base.errors import choose
from flyby.model.camera import check_number
from flyby.model.hours import Sun, TimeOfDay, check_sun, hour_of, parse_time, sun_at
from flyby.model.weather import Weather, parse_weather

WIREFRAME, INTERPOLATED, RAYTRACED = MODES = ("wireframe", "interpolated", "raytraced")
COMPARE = "compare"  # all three, side by side
FAST, FINE, AUTO = QUALITIES = ("fast", "fine", "auto")
STOPS = (-10.0, 10.0)  # the range of exposure


@dataclass(frozen=True)
class Look:
    """Names may be given in any letter case."""

    mode: str = RAYTRACED
    time_of_day: TimeOfDay = "noon"
    retro: bool = False
    sun: Sun | None = None  # overrides the hour's
    shadows: bool = True
    weather: Weather | None = None  # None leaves the terrain's own
    exposure: float = 0.0  # stops, over what suits the hour

    def __post_init__(self) -> None:
        object.__setattr__(self, "mode", choose(self.mode, (*MODES, COMPARE), "mode"))
        object.__setattr__(self, "time_of_day", parse_time(self.time_of_day))
        if self.sun is not None:
            object.__setattr__(self, "sun", check_sun(self.sun))
        if self.weather is not None:
            object.__setattr__(self, "weather", parse_weather(self.weather))
        object.__setattr__(self, "exposure", check_number("exposure", self.exposure, *STOPS))

    @property
    def hour(self) -> float:
        return hour_of(self.time_of_day)

    @property
    def sun_angles(self) -> Sun:
        return self.sun or sun_at(self.hour)

    def overridden(
        self,
        mode: str | None,
        time_of_day: TimeOfDay | None,
        retro: bool | None,
        sun: Sun | None = None,
        weather: Weather | None = None,
        exposure: float | None = None,
    ) -> "Look":
        """This look, but for whatever is given. A new time also lets go of a placed sun."""
        look = self if time_of_day is None else replace(self, time_of_day=time_of_day, sun=None)
        retro = self.retro if retro is None else retro
        exposure = self.exposure if exposure is None else exposure
        look = replace(look, weather=weather or self.weather, exposure=exposure)
        return replace(look, mode=mode or self.mode, retro=retro, sun=sun or look.sun)
