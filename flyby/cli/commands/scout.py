"""`flyby scout`: a sheet of a landscape's finest views, and the command for each."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from flyby.base import console
from flyby.base.errors import InputError
from flyby.base.files import check_not_input, check_writable
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import ground, kinds, options
from flyby.cli.help import Grouped
from flyby.director.changes import Weathers
from flyby.model.camera import Camera
from flyby.model.hours import TimeOfDay, hour_of
from flyby.model.look import FINE, Look

if TYPE_CHECKING:
    from flyby.ground.world import World

_SUFFIXES = (".jpg", ".jpeg", ".png")
_SIZE, _LONGEST_SIDE = (640, 360), 2560


@click.command(cls=Grouped)
@click.argument("files", nargs=-1, metavar="[FILE]...", type=options.PATH)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="SHEET",
    type=options.PATH,
    help="A .jpg or .png file.",
)
@options.terrain_option
@options.seed_option
@click.option("--view", type=options.VIEW, help="Look round this place.  [default: the start]")
@click.option(
    "--time",
    "time_of_day",
    type=options.TIME,
    help="One hour for all, such as 18:30.  [default: the best for each]",
)
@click.option(
    "--weather", "weathers", type=options.WEATHER, metavar="NAME", help="[default: the terrain's]"
)
@click.option(
    "--size",
    type=options.SIZE,
    default=_SIZE,
    help="Of each view.  [default: {}x{}]".format(*_SIZE),
)
@ground.ground_options
def scout(
    *,
    files: tuple[Path, ...],
    output: Path,
    terrain: str | None,
    seed: Seed | None,
    view: Camera | None,
    time_of_day: TimeOfDay | None,
    weathers: Weathers | None,
    size: Size,
) -> None:
    """Find twelve fine views, and print the command for each.

    FILE is a terrain or a heightmap, which may be several files.
    """
    if output.suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot write a sheet to {output}. End its name in .jpg or .png.")
    if max(size) > _LONGEST_SIDE:
        raise InputError(
            f"--size is that of each view, and is at most {_LONGEST_SIDE} a side. For a larger"
            " picture, give a view's flags to `flyby render`."
        )
    if weathers and weathers[0] != weathers[1]:
        raise InputError("one picture shows one weather. Give --weather one.")
    check_not_input(output, *files)
    check_writable(output)
    world, terrain = _world(files, terrain, seed, output)

    from flyby.director.scout import TRIED, finest, scouted, weather_for
    from flyby.hud.landmap import label_of
    from flyby.hud.viewfinder import clock_face
    from flyby.model.frame import Frame
    from flyby.model.shot import Shot
    from flyby.recording.command import view_command, view_flags
    from flyby.render.offscreen import Offscreen, foresee
    from flyby.video.contact_sheet import write_contact_sheet

    foresee(world, Look(), FINE)
    near = (view.x, view.distance) if view else world.source.focus(0.0)
    hour = None if time_of_day is None else hour_of(time_of_day)
    tried = scouted(world, *near, size[0] / size[1], hour)
    views = finest(list(console.progress(tried, total=TRIED, desc="Scouting", unit="place")), world)
    weather = weathers[0] if weathers else None
    shots = [
        Shot(world, v.camera, Look(time_of_day=v.hour, weather=weather or weather_for(world, v)))
        for v in views
    ]
    captions = [f"{label_of(world, v.place)}, at {clock_face(v.hour)}" for v in views]
    with Offscreen(size, FINE) as offscreen:
        drawing = console.progress(shots, desc="Drawing", unit="view")
        write_contact_sheet(output, [offscreen.picture(Frame(shot)) for shot in drawing], captions)

    commands = [view_command(shot, size, terrain) for shot in shots]
    for number, (caption, command, shot) in enumerate(
        zip(captions, commands, shots, strict=True), 1
    ):
        click.echo(f"{number:2}  {caption}\n    {command or view_flags(shot)}")
    if not all(commands):
        console.notice("no command names this ground alike in every shell. Add its flags to these.")
    console.report(f"Wrote {click.format_filename(output)}")


def _world(
    files: tuple[Path, ...], terrain: str | None, seed: Seed | None, output: Path
) -> tuple["World", str | None]:
    """And what `--terrain` would be for it."""
    from flyby.ground.terrains.builtin import TOUR
    from flyby.ground.terrains.lookup import find_route, terrain_path
    from flyby.ground.world import World

    kinds.check_several(files)
    kind = kinds.kind_of(files[0]) if files else None
    if kind is kinds.TERRAIN:
        terrain = kinds.as_terrain(files[0], terrain)
    elif kind and kind is not kinds.HEIGHTMAP:
        raise InputError(f"{files[0]} is {kind.name}. Scout a terrain or a heightmap.")
    check_not_input(output, terrain_path(terrain))
    if kind is kinds.HEIGHTMAP:
        world = ground.open_ground(files, terrain, seed)
        check_not_input(output, *world.description.files)
        return world, terrain
    ground.refuse_ground_flags()
    route = find_route(TOUR if terrain is None else terrain)
    return World(route, options.chosen_seed(seed)), terrain
