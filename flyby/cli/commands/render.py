"""`flyby render`: a picture or a video of a flight, with no window."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flyby.base import console
from flyby.base.errors import InputError, choose
from flyby.base.files import check_not_input, check_writable
from flyby.base.size import Size
from flyby.cli import ground, kinds, options, track
from flyby.cli.commands.export import parse_corner
from flyby.cli.help import Grouped
from flyby.cli.options import flags_given, notice, number
from flyby.cli.render_request import (
    CIRCLE,
    JOURNEY,
    MOVES,
    SECONDS,
    VALLEY,
    Request,
    refuse_contradictions,
)
from flyby.cli.render_takes import directed_take, excerpt_of, recorded_take, track_take
from flyby.director.changes import parse_span
from flyby.model import handling
from flyby.model.camera import FOV, FOV_RANGE
from flyby.model.hours import TIME_WORDS
from flyby.model.look import FINE
from flyby.video.destination import Destination
from flyby.video.outputs import FPS_RANGE, SHUTTER_RANGE, output_for

if TYPE_CHECKING:
    from flyby.model.moment import Take


def _parse_fps(flag: str, text: str) -> float:
    with suppress(ValueError, ZeroDivisionError):
        frames, seconds = map(float, text.split("/"))
        text = str(frames / seconds)
    return options.parse_number(flag, text, *FPS_RANGE)


def _parse_start(flag: str, text: str) -> float:
    if "," in text:
        raise InputError(
            f"{flag} takes one number, the distance along the valley, such as 1000 or 1000.5, and"
            f" not {text[:40]!r}: the autopilot chooses its own x. To film from another place, give"
            " --view, or fly there, pause with P and drop keyframes with K."
        )
    return options.parse_number(flag, text, *handling.START_RANGE)


_time_option = click.option(
    "--time",
    "time_of_day",
    type=options.time_or_real("TIME[-TIME]", parse_span),
    help=f"An hour such as 18:30, or {', '.join(TIME_WORDS)}. Two, as in 17:00-19:30, run the clock"
    " over the clip, and real is a track's own sun.  [default: noon]",
)


@click.command(cls=Grouped)
@click.argument("files", nargs=-1, metavar="[FILE]...", type=options.PATH)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    type=options.PATH,
    help="A .mp4, .webm, .mov, .gif, .png, .jpg or .exr file, or numbered frames such as"
    " frame-%04d.png.",
)
@options.terrain_option
@options.seed_option
@options.wrap_option
@click.option(
    "--move",
    type=options.name_of("move", MOVES),
    default=VALLEY,
    help="Fly along the valley, wander from sight to sight, or film a subject near the start."
    "  [default: valley]",
)
@options.view_option
@partial(options.picture_options, time=_time_option)
@click.option(
    "--at",
    type=number(0, handling.LONGEST_FLIGHT, "SECONDS"),
    default=0.0,
    help="The second that a picture shows, or at which a video begins.  [default: 0]",
)
@click.option(
    "--seconds",
    type=number(0.001, handling.LONGEST_FLIGHT),
    help=f"The length of a video or a move.  [default: {SECONDS[VALLEY]:g}; circle"
    f" {SECONDS[CIRCLE]:g}; journey {SECONDS[JOURNEY]:g}; a recording's; what suits a track]",
)
@click.option(
    "--fps",
    type=options.Parsed("NUMBER", _parse_fps),
    help="Frames a second, such as 24, 29.97 or 30000/1001.  [default: 60; GIF 25]",
)
@click.option(
    "--shutter",
    type=number(*SHUTTER_RANGE, "DEGREES"),
    default=0.0,
    help="Motion blur: 180 exposes each frame for half its time.  [default: 0]",
)
@click.option(
    "--speed",
    type=number(*handling.SPEED_RANGE),
    help=f"In world units a second.  [default: {handling.CRUISE:g}; journey {handling.CALM:g}]",
)
@click.option(
    "--clearance",
    type=number(*handling.CLEARANCE_RANGE),
    default=handling.CLEARANCE,
    help=f"The autopilot's least height above the ground.  [default: {handling.CLEARANCE:g}]",
)
@click.option(
    "--fov",
    type=number(*FOV_RANGE, "DEGREES"),
    default=FOV,
    help=f"The autopilot's field of view.  [default: {FOV:g}]",
)
@click.option(
    "--start",
    type=options.Parsed("DISTANCE", _parse_start),
    default=0.0,
    help="The distance at which the autopilot sets out.  [default: 0]",
)
@click.option("--smooth", is_flag=True, help="Steady the camera of a recording.")
@click.option(
    "--hud/--no-hud", default=None, help="Draw the cockpit in.  [default: with --land or a track]"
)
@click.option("--loop", is_flag=True, help="Make the autopilot's clip end where it begins.")
@click.option("--land", is_flag=True, help="Show the autopilot's landing on the seed's planet.")
@click.option(
    "--camera",
    metavar="FILE.gltf",
    type=options.PATH,
    help="Also write the shot's animated camera, in the frame of an exported .glb tile.",
)
@click.option(
    "--corner",
    type=options.Parsed("X,DISTANCE", parse_corner),
    default="0,0",
    help="That tile's corner, which is the camera's origin.  [default: 0,0]",
)
@ground.ground_options
@track.track_options
@options.mute_option
def render(files: tuple[Path, ...], **given: Any) -> None:
    """Render a picture or a video, with no window.

    FILE is a recording, keyframes, a screenshot, a GPX track, a terrain or a heightmap, which may
    be several files. Over the last two, or with no FILE, the autopilot flies.
    """
    check_not_input(given["output"], *files, *options.kept("ground"))
    output = output_for(given["output"])
    gpx, files = track.sort_files(files)
    request = Request(files[0] if files else None, track=gpx, **given)
    kinds.check_several(files)
    kind = kinds.kind_of(request.file) if request.file else None
    if request.file and kind is kinds.TERRAIN:
        terrain = kinds.as_terrain(request.file, request.terrain)
        request = replace(request, file=None, terrain=terrain)
    if kind is kinds.HEIGHTMAP or gpx:
        request = replace(request, file=None, heightmaps=files)
    else:
        ground.refuse_ground_flags()
    of_screenshot = kind is kinds.SCREENSHOT
    refuse_contradictions(request, output, of_screenshot)

    from flyby.recording.screenshot import open_screenshot
    from flyby.video.clips import Still
    from flyby.video.filming import CutShort, film_take

    size, quality, hud, fps = request.size, FINE, request.land, output.rate(request.fps)
    take: Take
    if gpx:
        take, hud = track_take(request, gpx, output.fitted(size)), not output.linear
        # One picture is of the finished trail, unless another moment is asked for.
        at = request.at if output.moves or flags_given(["at"]) else take.duration
        request = replace(request, at=at, seconds=None, mute=True)
    elif request.file is not None and of_screenshot:
        shown = open_screenshot(request.file)
        take, quality, hud = Still(shown.moment), shown.quality or FINE, shown.hud
        size = size if flags_given(["size"]) else shown.size
    elif request.file is not None or (request.land and not request.heightmaps):
        take = recorded_take(request)
    else:
        take = directed_take(request, fps)
    take = excerpt_of(take, request, fps)
    if request.camera:
        _check_camera(request.camera, request, take)
    try:
        frames = film_take(
            take,
            request.output,
            size=size,
            quality=request.quality or quality,
            fps=fps,
            shutter=request.shutter,
            hud=hud if request.hud is None else request.hud,
            sound=not request.mute,
            loop=request.loop,
            origin=request.at,
            notice=notice,
        )
    except CutShort as stop:
        console.error(stop)
        if request.camera:
            path = Destination(request.camera).path
            _write_camera(path, request, take, stop.frames, fps, output.fitted(size))
        raise
    console.report(f"Wrote {click.format_filename(request.output)}")
    if request.camera:
        _write_camera(request.camera, request, take, frames, fps, output.fitted(size))


def _check_camera(path: Path, request: Request, take: "Take") -> None:
    choose(path.suffix, (".gltf", ".glb"), "kind of camera file")
    check_not_input(path, request.file, request.track)
    check_writable(path)
    if take.at(0.0).shot.look.retro:
        raise InputError("no glTF camera has the retro picture's lens. Give --no-retro.")


def _write_camera(
    path: Path, request: Request, take: "Take", frames: int, fps: float, size: Size
) -> None:
    from flyby.export.camera import write_camera

    cameras = (take.at(frame / fps).shot.camera for frame in range(frames))
    write_camera(path, cameras, fps, size, request.corner)
    corner = "{},{}".format(*request.corner)
    console.report(f"Wrote {click.format_filename(path)}, for a tile with --corner {corner}")
