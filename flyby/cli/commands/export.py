"""`flyby export`: writes a swath or a tile of the landscape for other programs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from flyby.base import console
from flyby.base.constants import CURVES
from flyby.base.errors import InputError, shown
from flyby.base.files import check_not_input, check_writable
from flyby.base.seeds import Seed
from flyby.cli import ground, options
from flyby.cli.options import (
    Parsed,
    chosen_seed,
    flags_given,
    name_of,
    notice,
    refuse,
    seed_option,
    terrain_option,
)
from flyby.export.formats import DENSITIES, FORMATS, PAPERS, SMALLEST_TILE, Choices, format_for
from flyby.ground.terrains.builtin import TOUR
from flyby.ground.terrains.lookup import find_route, terrain_path

_LONGEST_STEP = 64
_FARTHEST_CORNER = 10**9
_HIGHEST = 100_000  # of a range, either side of the water
_FORMATS_HELP = "\b\n" + "\n".join(
    f"{suffix}  {form.about}, {form.fewest} to {form.most:,} curves"
    + (f", or a tile of {SMALLEST_TILE} to {form.largest_tile}" if form.largest_tile else "")
    for suffix, form in FORMATS.items()
)


def _pair(text: str) -> tuple[float, float] | None:
    try:
        first, second = map(float, re.split("[,;]", text.replace("\u2212", "-")))
    except ValueError:
        return None
    return first, second


def parse_corner(flag: str, text: str) -> tuple[int, int]:
    pair = _pair(text)
    if pair is None or not all(n.is_integer() and abs(n) <= _FARTHEST_CORNER for n in pair):
        raise InputError(
            f"bad {flag} {shown(text)}: write x and distance as whole numbers up to"
            f" {_FARTHEST_CORNER:,} either side of 0, such as -1024,2048."
        )
    return int(pair[0]), int(pair[1])


def _parse_range(flag: str, text: str) -> tuple[float, float]:
    pair = _pair(text)
    if pair is None or not -_HIGHEST <= pair[0] <= pair[1] - 0.001 <= _HIGHEST:
        raise InputError(
            f"bad {flag} {shown(text)}: write a low height and then a higher one, up to"
            f" {_HIGHEST:,} either side of 0, such as -20.5,400."
        )
    return pair


@click.command(epilog=_FORMATS_HELP)
@click.argument("files", nargs=-1, metavar="[HEIGHTMAP]...", type=options.PATH)
@terrain_option
@seed_option
@click.option(
    "--curves", type=int, default=CURVES, show_default=True, metavar="N", help="How many curves."
)
@click.option(
    "--first", type=int, default=0, show_default=True, metavar="K", help="The curve to start from."
)
@click.option("--tile", type=int, metavar="N", help="A square of open land, N samples a side.")
@click.option(
    "--corner",
    type=Parsed("X,DISTANCE", parse_corner),
    default="0,0",
    show_default=True,
    help="The tile's near left corner.",
)
@click.option(
    "--step",
    type=click.IntRange(1, _LONGEST_STEP),
    default=1,
    show_default=True,
    metavar="N",
    help="Units between the tile's samples.",
)
@click.option("--maps", is_flag=True, help="Add pictures of colour, normals, cover and water.")
@click.option("--relief", is_flag=True, help="Draw the tile as a map, with its notable places.")
@click.option(
    "--range",
    type=Parsed("LOW,HIGH", _parse_range),
    help="The heights of black and white.  [default: the lowest and the highest]",
)
@click.option("--paper", type=name_of("paper", list(PAPERS)), help="Fit the drawing to a sheet.")
@click.option(
    "--density",
    type=name_of("density", list(DENSITIES)),
    default=Choices.density,
    show_default=True,
    help="How close the drawing's lines lie.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=options.PATH,
    metavar="FILE",
    help="Its suffix chooses the format.",
)
@ground.ground_options
def export(
    *,
    files: tuple[Path, ...],
    terrain: str | None,
    seed: Seed | None,
    curves: int,
    first: int,
    tile: int | None,
    corner: tuple[int, int],
    step: int,
    maps: bool,
    relief: bool,
    output: Path,
    **choices: Any,
) -> None:
    """Export the ground as an array, a heightmap, a mesh, a drawing or a map."""
    if relief:
        refuse(("maps", "range"), "with --relief, which writes one picture")
        if output.suffix.lower() != ".png":
            raise InputError(f"cannot write a map to {output}. End its name in .png.")
    form = format_for(output, curves, tile)
    _check_flags(tile is not None, form.flags)

    from flyby.export.engines import ENGINES
    from flyby.export.files import companions, write_export
    from flyby.export.leftovers import clear_leftovers
    from flyby.export.maps import maps_of
    from flyby.export.swath import Swath, check_first
    from flyby.export.tile import Tile
    from flyby.ground.world import World
    from flyby.render.warmup import ground_uses, warm_up

    check_first(first)
    route = find_route(TOUR if terrain is None else terrain)
    check_writable(output)
    if files:
        world = ground.open_ground(files, terrain, seed)
        if tile and not flags_given(["corner"]):
            x, distance = (round(at - (tile - 1) * step / 2) for at in world.source.focus(0.0))
            corner = x, distance
        if world.metres != 1:
            notice(f"a unit is {world.metres:g} m here: scale by that for the true size.")
    else:
        ground.refuse_ground_flags()
        world = World(route, chosen_seed(seed))
    others = companions(output, form, tile is not None, maps_of(world) if maps else [])
    for path in (output, *others.values()):
        check_not_input(path, terrain_path(terrain), *world.description.files)
        check_writable(path)
    area = (
        Swath(world, first, curves, progress=_progress)
        if tile is None
        else Tile(world, *corner, tile, step, progress=_progress)
    )
    warm_up(ground_uses(world, painted=maps or relief or output.suffix.lower() == ".glb"))
    if relief and isinstance(area, Tile):
        from flyby.export.relief import write_relief

        named = len(write_relief(area, output))
        console.report(
            f"Wrote {click.format_filename(output)}: a map {area.width:,} units across, with"
            f" {named} notable place{'s' * (named != 1)}"
        )
        return
    replaced = output.exists()
    written = write_export(area, form, Choices(**choices), output, others)
    news = clear_leftovers(area, output, set(others.values()), replaced)

    size = "{:,} x {:,} samples".format(*area.shape)
    console.report(f"Wrote {click.format_filename(output)}: {size}, {written.remark}")
    for path in others.values():
        console.report(f"Wrote {click.format_filename(path)}")
    for engine in ENGINES if tile else ():
        console.report(f"{engine + ':':9}{written.facts[engine]}")
    for message in filter(None, (written.notice, *news)):
        notice(message)


def _check_flags(tile: bool, taken: Sequence[str]) -> None:
    """Refuses a flag that would have no effect."""
    context = click.get_current_context()
    given = [
        f"--{name}"
        for name in context.params
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    ]
    for flag in given:
        if tile and flag in ("--curves", "--first"):
            raise InputError(f"{flag} does not go with --tile, which starts at --corner.")
        if not tile and flag in ("--corner", "--step", "--maps", "--relief"):
            raise InputError(f"{flag} is for a tile. Add one, such as --tile 1025.")
        takers = [suffix for suffix, form in FORMATS.items() if flag in form.flags]
        if takers and flag not in taken:
            raise InputError(f"{flag} is only for {', '.join(takers)}. Leave it out.")


def _progress(steps: Sequence[Any], stage: str) -> Iterable[Any]:
    bar: Iterable[Any] = console.progress(steps, desc=stage, unit="part")
    return bar
