"""Options that several commands share. Nothing here imports a heavy library."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from flyby.base import console
from flyby.base.errors import InputError, choose
from flyby.base.seeds import Seed, parse_seed, random_seed
from flyby.base.size import DEFAULT_SIZE, Size, check_size
from flyby.director.changes import parse_weathers
from flyby.model.camera import VIEW_FIGURES, Camera, check_number
from flyby.model.handling import START_RANGE
from flyby.model.hours import REAL, TIME_WORDS, Sun, check_sun, parse_time
from flyby.model.look import COMPARE, MODES, QUALITIES, STOPS
from flyby.model.weather import WEATHERS

_Command = TypeVar("_Command", bound=Callable[..., Any])


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """A value read by one of flyby's own parsers, whose errors name the cause and the cure."""

    def __init__(self, metavar: str, parse: Callable[[str, str], object]) -> None:
        self.name, self._parse = metavar, parse

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: Any) -> object:
        flag = max(param.opts, key=len) if param else self.name
        return self._parse(flag, value) if isinstance(value, str) else value


def name_of(what: str, options: Sequence[str]) -> Parsed:
    return Parsed(f"[{'|'.join(options)}]", lambda flag, text: choose(text, options, what))


def parse_number(flag: str, text: str, low: float, high: float) -> float:
    try:
        value = float(text)
    except ValueError:
        hint = " Write a decimal point, not a comma." if "," in text else ""
        raise InputError(f"{flag} must be a number, not {text[:40]!r}.{hint}") from None
    return check_number(flag, value, low, high)


def number(low: float, high: float, metavar: str = "NUMBER") -> Parsed:
    return Parsed(metavar, lambda flag, text: parse_number(flag, text, low, high))


def _parse_size(flag: str, text: str) -> Size:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX*\u00d7]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise InputError(f"bad size {text[:40]!r}: write width and height, such as 1280x720.")
    return check_size((int(match[1]), int(match[2])))


def _parse_seed(flag: str, text: str) -> Seed:
    """In the C locale, Python leaves a word's accented letters as undecoded bytes."""
    return parse_seed(text.encode(errors="surrogateescape").decode(errors="surrogateescape"))


def _parse_sun(flag: str, text: str) -> Sun:
    try:
        azimuth, elevation = map(float, text.split(","))
    except ValueError:
        raise InputError(
            f"bad sun {text[:40]!r}: write its azimuth and elevation in degrees, such as -90,12.5."
        ) from None
    return check_sun((azimuth, elevation))


def _parse_view(flag: str, text: str) -> Camera:
    try:
        numbers = [float(word) for word in re.split("[,;]", text.replace("\u2212", "-"))]
    except ValueError:
        numbers = []
    if not 3 <= len(numbers) <= len(VIEW_FIGURES):
        raise InputError(
            f"bad {flag} {text[:80]!r}: write x, altitude and distance, and then if you like yaw,"
            " pitch, bank and field of view, such as 256,90,1000 or 256,90,1000,45,-8."
        )
    figures = dict(zip(VIEW_FIGURES, numbers, strict=False))
    try:
        for name in ("x", "distance"):
            check_number(name, figures[name], *START_RANGE)
        return Camera(**figures)
    except InputError as error:
        raise InputError(f"in {flag}, {error}") from None


def chosen_seed(seed: Seed | None) -> Seed:
    """The seed given, or a new one that is shown, so that any flight can be had again."""
    if seed is None:
        seed = random_seed()
        console.remark(f"Seed {seed} (--seed {seed} brings it back)")
    return seed


def flags_given(names: Iterable[str]) -> list[str]:
    """Those that were typed. A command that hands its work on is asked too."""
    context = click.get_current_context()
    contexts = [context, context.parent or context]
    sources = {name: [each.get_parameter_source(name) for each in contexts] for name in names}
    return [f"--{name}" for name in sources if ParameterSource.COMMANDLINE in sources[name]]


def refuse(names: Iterable[str], beside: str, cure: str = "Leave it out.") -> None:
    if flags := flags_given(names):
        raise InputError(f"{flags[0]} makes no sense {beside}. {cure}")


def keep(context: click.Context, option: click.Parameter, value: object) -> None:
    """The callback of an option that the command is not handed."""
    context.meta[f"{__name__}.{option.name}"] = value


def kept(name: str) -> Any:
    return click.get_current_context().meta.get(f"{__name__}.{name}")


def time_or_real(metavar: str, parse: Callable[[str], object]) -> Parsed:
    """`real` is no time but a choice of sun, so it is `kept`."""

    def parsed(flag: str, text: str) -> object:
        real = text.strip().lower() == REAL
        click.get_current_context().meta[f"{__name__}.{REAL}"] = real
        return None if real else parse(text)

    return Parsed(metavar, parsed)


notice = console.notice

QUIET = click.Option(
    ["-q", "--quiet"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=lambda context, option, given: console.set_quiet(True) if given else None,
    help="Print only errors.",
)
SEED = Parsed("SEED", _parse_seed)
SIZE = Parsed("WxH", _parse_size)
TIME = Parsed("TIME", lambda flag, text: parse_time(text))
VIEW = Parsed("X,ALTITUDE,DISTANCE[,YAW,PITCH,BANK,FOV]", _parse_view)
WEATHER = Parsed("NAME[-NAME]", lambda flag, text: parse_weathers(text))

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it says what is wrong with it

terrain_option = click.option(
    "--terrain",
    metavar="NAME|FILE",
    help="A name from `flyby terrains`, or a TOML file.  [default: tour]",
)
seed_option = click.option(
    "--seed",
    type=SEED,
    help="A number or a word.  [default: a new one, which is shown]",
)
view_option = click.option(
    "--view",
    type=VIEW,
    help="Begin at this place. In the window, Ctrl+C copies the command for any view.",
)
size_option = click.option(
    "--size",
    type=SIZE,
    default=DEFAULT_SIZE,
    help="Width and height in pixels.  [default: {}x{}]".format(*DEFAULT_SIZE),
)
mute_option = click.option("--mute", is_flag=True, help="No sound.")
invert_option = click.option("--invert", is_flag=True, help="Dragging or pushing up dives.")
wrap_option = click.option(
    "--wrap", is_flag=True, help="A world that repeats every 512 units sideways, not open land."
)
fullscreen_option = click.option("--fullscreen", is_flag=True, help="Start on the whole screen.")
time_option = click.option(
    "--time",
    "time_of_day",
    type=time_or_real("TIME", parse_time),
    help=f"An hour such as 18:30, or {', '.join(TIME_WORDS)}, or real for a track's own sun."
    "  [default: noon]",
)


def picture_options(command: _Command, time: Callable[[Any], Any] = time_option) -> _Command:
    """Adds size, and these, each None unless given: quality, mode, time_of_day, sun, retro,
    exposure, and weathers (from and to).
    """
    for option in (
        click.option(
            "--quality",
            type=name_of("quality", QUALITIES),
            help="[default: auto in the window, fine in files]",
        ),
        size_option,
        click.option(
            "--exposure",
            type=number(*STOPS, "STOPS"),
            help="Brighter or, below 0, darker than suits the hour.  [default: 0]",
        ),
        click.option(
            "--weather",
            "weathers",
            type=WEATHER,
            help=f"{', '.join(WEATHERS)}. Two, as in mist-clear, blend from one to the other."
            "  [default: the terrain's]",
        ),
        click.option("--retro/--no-retro", default=None, help="The Atari ST picture."),
        click.option(
            "--sun",
            type=Parsed("AZIMUTH,ELEVATION", _parse_sun),
            help="Degrees right of the flight, and above the horizon.  [default: by the time]",
        ),
        time,
        click.option(
            "--mode", type=name_of("mode", (*MODES, COMPARE)), help="[default: raytraced]"
        ),
    ):
        command = option(command)
    return command
