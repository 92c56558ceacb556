"""A view as a command, which means the same to sh, PowerShell and cmd."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from flyby.base.errors import InputError
from flyby.base.size import DEFAULT_SIZE, Size
from flyby.ground.description import Description
from flyby.ground.terrains.lookup import find_route, route_text, terrain_path
from flyby.model.camera import VIEW_FIGURES, Camera
from flyby.model.handling import short_way
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.model.weather import WEATHERS, Weather

_BARE = r"[A-Za-z][A-Za-z0-9_/-]*|--[a-z-]+|[0-9]{1,9}"
# What one of the three shells acts on even between double quotes. PowerShell takes curly ones too.
_UNQUOTABLE = '"$`\\!%\u201c\u201d\u201e'
_MOST_FILES = 8


class _UnsaidError(Exception):
    """No flag says it."""


def command_of(*words: str) -> str | None:
    """None if no quoting suits all three shells."""
    if any(not word.isprintable() or set(word) & set(_UNQUOTABLE) for word in words):
        return None
    return " ".join(["flyby", *(w if re.fullmatch(_BARE, w) else f'"{w}"' for w in words)])


def view_command(shot: Shot, size: Size = DEFAULT_SIZE, terrain: str | None = None) -> str | None:
    """It opens the window at a shot. None if only a screenshot can hold all that it would take.

    `terrain` is the file from which the shot's terrain may have come.
    """
    if shot.face or shot.defended or not shot.look.shadows:
        return None
    try:
        words = [*_ground(shot.world.description, shot.look.retro, terrain)]
    except _UnsaidError:
        return None
    words += ["--view", _view(shot.camera), *_look(shot.look)]
    if shot.clock >= 0.005:
        words += ["--at", _number(shot.clock, 2)]
    if not math.isclose(size[0] / size[1], DEFAULT_SIZE[0] / DEFAULT_SIZE[1], rel_tol=0.002):
        words += ["--size", "{}x{}".format(*size)]
    return command_of(*words)


def view_flags(shot: Shot) -> str:
    """Its camera and its look, without its ground."""
    return (command_of("--view", _view(shot.camera), *_look(shot.look)) or "").partition(" ")[2]


def path_word(path: Path) -> str:
    """It holds in any folder, and has no backslashes on Windows."""
    return path.absolute().as_posix()


def _number(value: float, places: int) -> str:
    return f"{value:z.{places}f}".rstrip("0").removesuffix(".")


def _view(camera: Camera) -> str:
    places = [_number(getattr(camera, name), 2) for name in VIEW_FIGURES[:3]]
    angles = [_number(short_way(getattr(camera, name)), 3) for name in VIEW_FIGURES[3:]]
    return ",".join(places + angles)


def _ground(ground: Description, retro: bool, terrain: str | None) -> Iterator[str]:
    if heightmap := ground.heightmap:
        if not 0 < len(heightmap.files) <= _MOST_FILES or heightmap.options.unit:
            raise _UnsaidError
        yield from (path_word(file.path) for file in heightmap.files)
        usual = vars(type(heightmap.options)())
        for name, value in vars(heightmap.options).items():
            if value != usual[name]:
                yield f"--{name}"
                if value is not True:
                    yield ",".join(map(repr, value)) if isinstance(value, tuple) else repr(value)
        if heightmap.image_file:
            yield from ("--image", path_word(heightmap.image_file.path))
    elif retro and not ground.wraps:  # which --retro would make it
        raise _UnsaidError
    yield from ("--terrain", route_text(ground.route) or _file_of(ground, terrain))
    yield from ("--seed", str(ground.seed), *["--wrap"] * ground.wraps)


def _file_of(ground: Description, terrain: str | None) -> str:
    path, (leg, *others) = terrain_path(terrain), ground.route.legs
    try:
        alone = not (others or ground.route.period)
        if path and alone and find_route(path).legs[0].terrains == leg.terrains:
            return path_word(path)
    except InputError:  # it has been spoilt since
        pass
    raise _UnsaidError


def _look(look: Look) -> Iterator[str]:
    yield from ("--time", _time(look))
    if look.weather:
        yield from ("--weather", _weather(look.weather))
    if look.sun:
        yield from ("--sun", ",".join(_number(angle, 3) for angle in look.sun))
    if look.exposure:
        yield from ("--exposure", _number(look.exposure, 3))
    if look.mode != Look().mode:
        yield from ("--mode", look.mode)
    if look.retro:
        yield "--retro"


def _time(look: Look) -> str:
    if isinstance(look.time_of_day, str):
        return look.time_of_day
    minutes = round(look.hour * 60, 3)
    return _number(look.hour, 4) if minutes % 1 else "{}:{:02}".format(*divmod(int(minutes), 60))


def _weather(weather: Weather) -> str:
    names = {kind: name for name, kind in WEATHERS.items()}
    usual = vars(Weather())
    changed = (f"{k}={_number(v, 4)}" for k, v in vars(weather).items() if v != usual[k])
    return names.get(weather) or ",".join(changed)
