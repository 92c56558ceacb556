"""The flags for real ground, which the commands that take an elevation file share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flyby.base.errors import InputError, shown
from flyby.base.seeds import Seed
from flyby.cli.options import Parsed, keep, kept, number, refuse
from flyby.ground.heightmap.options import RANGES, Options

if TYPE_CHECKING:
    from flyby.ground.world import World

_Command = TypeVar("_Command", bound=Callable[..., Any])

FLAGS = ("spacing", "heights", "feet", "exaggerate", "detail", "sea", "image")


def _parse_heights(flag: str, text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.replace("\u2212", "-").replace(";", ",").split(","))
        Options(heights=(low, high))
    except ValueError:
        raise InputError(
            f"bad {flag} {shown(text)}: write the metres of black and then of white, such as"
            " -20.5,800."
        ) from None
    return low, high


def ground_options(command: _Command) -> _Command:
    """The command is not handed them: `given` and `open_ground` know them."""
    for flag, kind, text in (
        ("spacing", number(*RANGES["spacing"], "METRES"), "From one sample to the next."),
        ("heights", Parsed("LOW,HIGH", _parse_heights), "The metres of black and of white."),
        ("feet", None, "The heights are in feet."),
        ("exaggerate", number(*RANGES["exaggerate"], "N"), "Stretch the heights.  [default: 1]"),
        ("detail", number(*RANGES["detail"], "N"), "0 is the bare data.  [default: 1]"),
        ("sea", number(*RANGES["sea"], "METRES"), "The sea's level.  [default: from the data]"),
        ("image", Parsed("FILE", lambda flag, text: Path(text)), "A photograph or a map to drape."),
    ):  # fmt: skip
        shape: dict[str, Any] = {"type": kind} if kind else {"is_flag": True}
        option = click.option(f"--{flag}", expose_value=False, callback=keep, help=text, **shape)
        command = option(command)
    return command


def given() -> dict[str, Any]:
    """As keywords for `World.from_heightmap`."""
    return {flag: kept(flag) for flag in FLAGS if kept(flag) is not None}


def refuse_ground_flags() -> None:
    refuse(FLAGS, "without an elevation file", "Name one, or leave it out.")


def open_ground(
    files: Sequence[Path], terrain: str | None, seed: Seed | None, unit: float = 0.0
) -> "World":
    """The seed shapes only the detail, so it is the same each time unless it is given."""
    refuse(("wrap", "land"), f"with the heightmap {files[0]}")

    from flyby.ground.heightmap.source import describe
    from flyby.ground.world import world_of

    chosen = given()
    image, seed = chosen.pop("image", None), 0 if seed is None else seed
    return world_of(describe(files, terrain, seed, Options(**chosen, unit=unit), image))
