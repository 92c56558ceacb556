"""A GPX track on the command line: its flags, its ground and its film."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flyby.base import console
from flyby.base.errors import InputError
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import ground, kinds, options
from flyby.model.hours import REAL
from flyby.model.look import Look
from flyby.model.units import METRIC, UNITS

if TYPE_CHECKING:
    from flyby.director.tracks.track import Track
    from flyby.ground.world import World
    from flyby.model.moment import Take

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OWN_TILES = "terrarium"
# The track settles all of these. A command need not have each.
_SETTLED = (
    "move", "speed", "clearance", "fov", "start", "loop", "smooth", "view", "wrap", "land", "free",
    "autopilot", "ambient", "record",
)  # fmt: skip
_HORIZON = 12_000.0  # units: as far as ground is drawn


def track_options(command: _Command) -> _Command:
    """The command is not handed them: `sort_files` and `open_track` know them."""
    kept: dict[str, Any] = {"expose_value": False, "callback": options.keep}
    for option in (
        click.option(
            "--units",
            type=options.name_of("units", UNITS),
            help="Of a track's overlay.  [default: metric]",
            **kept,
        ),
        click.option(
            "--download",
            is_flag=False,
            flag_value=_OWN_TILES,
            metavar="[URL]",
            help="Fetch a track's ground, from the open Terrarium tiles or another {z}/{x}/{y}"
            " source. This tells that server where the track lies.",
            **kept,
        ),
        click.option(
            "--ground",
            multiple=True,
            metavar="FILE...",
            type=options.PATH,
            help="The elevation files that a track lies on.",
            **kept,
        ),
    ):
        command = option(command)
    return command


def sort_files(files: Sequence[Path]) -> tuple[Path | None, tuple[Path, ...]]:
    """The track, if there is one, and the other files, with those of `--ground`."""
    grounds = options.kept("ground") or ()
    files = (*files, *grounds)
    tracks = [file for file in files if kinds.kind_of(file) is kinds.TRACK]
    others = tuple(file for file in files if file not in tracks)
    if len(tracks) > 1:
        raise InputError(f"{tracks[0]} and {tracks[1]} are both tracks. Film one at a time.")
    for file in others if tracks else grounds:
        if (kind := kinds.kind_of(file)) is not kinds.HEIGHTMAP:
            raise InputError(f"{file} is {kind.name}, not ground. Give an elevation file.")
    if not tracks:
        options.refuse(("download", "units"), "without a track", "Name a .gpx file first.")
        if options.kept(REAL):
            raise InputError("--time real takes its times from a track. Name a .gpx file.")
    return tracks[0] if tracks else None, others


def open_track(
    path: Path,
    grounds: Sequence[Path],
    terrain: str | None,
    seed: Seed | None,
    seconds: float | None,
    size: Size,
    *,
    retro: bool | None,
    prepare: Callable[["World"], None] = lambda world: None,
) -> "Take":
    """All that can be refused is, before anything is fetched."""
    options.refuse(_SETTLED, f"with the track {path}, which fixes the flight")
    if retro:
        raise InputError("the retro picture only faces ahead, so it cannot follow a track.")
    source, real = options.kept("download"), options.kept(REAL)
    if real:
        options.refuse(["sun"], "with --time real, which places the sun")
    if source is not None:
        options.refuse(("spacing", "heights", "feet"), "with --download, whose tiles say it")
        if grounds:
            raise InputError("give the ground with either --ground or --download, not both.")

    from flyby.director.tracks.follow import Flyover, unit_for
    from flyby.director.tracks.sun import RealSun, check_timed
    from flyby.director.tracks.take import Filmed, Traced
    from flyby.director.tracks.track import Track
    from flyby.ground.heightmap.heightmap import UNIT
    from flyby.ground.terrains.lookup import find_terrains
    from flyby.model.trail import Caption

    track = Track.read(path)
    if real:
        check_timed(track)
    if terrain is not None:
        find_terrains(terrain)
    unit, credit = unit_for(track), ""
    if source is not None:
        grounds, credit = _downloaded(source, track, _HORIZON * max(unit, UNIT))
    elif not grounds:
        raise InputError(
            f"{path} needs ground to lie on, at {track.extent}. Give elevation files with --ground"
            " FILE, or fetch them with --download, which tells a server where the track lies."
        )
    world = ground.open_ground(grounds, terrain, seed, unit)
    prepare(world)
    flyover = Flyover(world, track, seconds, size[0] / size[1])
    caption = Caption(options.kept("units") or METRIC, credit=credit)
    filmed = Filmed(flyover, Look(time_of_day=15.0, sun=flyover.sun))
    sun = RealSun(track, flyover.pace) if real else None
    return Traced(filmed, flyover.pace, caption, sun, flyover.weather)


def _downloaded(source: str, track: "Track", horizon: float) -> tuple[list[Path], str]:
    """The tiles' files, and the credit that a film carries."""
    from flyby.ground import download

    source = download.TERRARIUM if source == _OWN_TILES else source
    files = download.download(
        source, download.tiles_for(track.latitudes, track.longitudes, horizon)
    )
    if source != download.TERRARIUM:
        console.notice("credit this source's data as its licence asks, if you share the film.")
        return files, ""
    console.notice(f"if you share the film, give this credit with it. {download.CREDIT}")
    return files, download.SHORT_CREDIT
