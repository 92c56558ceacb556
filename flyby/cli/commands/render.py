"""`flyby render`: a picture or a video of a flight, with no window."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flyby.base import console
from flyby.base.errors import InputError, choose
from flyby.base.files import check_not_input, check_writable
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import ground, kinds, options, track
from flyby.cli.commands.export import parse_corner
from flyby.cli.help import Grouped
from flyby.cli.options import chosen_seed, flags_given, notice, number, refuse
from flyby.director.changes import Changes, Span, Weathers, parse_span
from flyby.model import handling
from flyby.model.camera import FOV, FOV_RANGE, Camera
from flyby.model.hours import TIME_WORDS, Sun, TimeOfDay
from flyby.model.look import FINE, Look
from flyby.video.destination import Destination
from flyby.video.outputs import FPS_RANGE, SHUTTER_RANGE, Output, output_for

if TYPE_CHECKING:
    from flyby.ground.world import World
    from flyby.model.moment import Take

VALLEY, JOURNEY, CIRCLE, *_ = _MOVES = ("valley", "journey", "circle", "rise", "reveal")
_ENDLESS = (VALLEY, JOURNEY)  # which go at a speed. The others take a time.
_SECONDS = dict.fromkeys(_MOVES, 10.0) | {CIRCLE: 20.0, JOURNEY: 60.0}
_DIRECTIONS = ("move", "speed", "clearance", "fov", "start", "loop", "view")  # to the autopilot
_ON_COURSE = ("move", "speed", "clearance", "at", "shutter")  # or a heightmap's picture is composed
_LONGEST_JOURNEY = 2e6  # units: nine hours of it
_RUN_UP = 700.0  # from where a flight over a heightmap begins to its grandest place


@dataclass(frozen=True)
class _Request:
    file: Path | None
    output: Path
    terrain: str | None
    seed: Seed | None
    wrap: bool
    move: str
    mode: str | None
    time_of_day: TimeOfDay | Span | None
    sun: Sun | None
    retro: bool | None
    weathers: Weathers | None
    exposure: float | None
    size: Size
    quality: str | None
    at: float
    seconds: float | None
    fps: float | None
    shutter: float
    speed: float | None
    view: Camera | None
    clearance: float
    fov: float
    start: float
    smooth: bool
    hud: bool | None
    loop: bool
    land: bool
    mute: bool
    camera: Path | None
    corner: tuple[int, int]
    heightmaps: tuple[Path, ...] = ()
    track: Path | None = None

    @property
    def wraps(self) -> bool:
        return self.wrap or bool(self.retro)  # the world of 1988 wrapped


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
@click.argument(
    "files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    type=click.Path(path_type=Path, readable=False),
    help="A .mp4, .webm, .mov, .gif, .png, .jpg or .exr file, or numbered frames such as"
    " frame-%04d.png.",
)
@options.terrain_option
@options.seed_option
@options.wrap_option
@click.option(
    "--move",
    type=options.name_of("move", _MOVES),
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
    help=f"The length of a video or a move.  [default: {_SECONDS[VALLEY]:g}; circle"
    f" {_SECONDS[CIRCLE]:g}; journey {_SECONDS[JOURNEY]:g}; a recording's; what suits a track]",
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
    type=click.Path(path_type=Path, readable=False),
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
    request = _Request(files[0] if files else None, track=gpx, **given)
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
    _refuse_contradictions(request, output, of_screenshot)

    from flyby.recording.screenshot import open_screenshot
    from flyby.video.clips import Still
    from flyby.video.filming import CutShort, film_take

    size, quality, hud, fps = request.size, FINE, request.land, output.rate(request.fps)
    take: Take
    if gpx:
        take, hud = _followed(request, gpx, output.fitted(size)), not output.linear
        # One picture is of the finished trail, unless another moment is asked for.
        at = request.at if output.moves or flags_given(["at"]) else take.duration
        request = replace(request, at=at, seconds=None, mute=True)
    elif request.file is not None and of_screenshot:
        shown = open_screenshot(request.file)
        take, quality, hud = Still(shown.moment), shown.quality or FINE, shown.hud
        size = size if flags_given(["size"]) else shown.size
    elif request.file is not None or (request.land and not request.heightmaps):
        take = _recorded(request)
    else:
        take = _directed(request, fps)
    take = _excerpt(take, request, fps)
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


def _check_camera(path: Path, request: _Request, take: "Take") -> None:
    choose(path.suffix, (".gltf", ".glb"), "kind of camera file")
    check_not_input(path, request.file, request.track)
    check_writable(path)
    if take.at(0.0).shot.look.retro:
        raise InputError("no glTF camera has the retro picture's lens. Give --no-retro.")


def _write_camera(
    path: Path, request: _Request, take: "Take", frames: int, fps: float, size: Size
) -> None:
    from flyby.export.camera import write_camera

    cameras = (take.at(frame / fps).shot.camera for frame in range(frames))
    write_camera(path, cameras, fps, size, request.corner)
    corner = "{},{}".format(*request.corner)
    console.report(f"Wrote {click.format_filename(path)}, for a tile with --corner {corner}")


def _refuse_contradictions(request: _Request, output: Output, of_screenshot: bool) -> None:
    if of_screenshot:
        refuse(("at", "smooth", "shutter"), "with a screenshot, which holds one moment")
        if output.moves:
            raise InputError(f"{request.file} holds one moment. Render it to a single picture.")
    if request.file is not None:
        fixed = ("terrain", *_DIRECTIONS, "seed", "wrap", "land")
        refuse(fixed, f"with {request.file}, which fixes the flight")
    else:
        refuse(["smooth"], "without a recording", "Name a .flight file, or leave it out.")
    if output.linear and request.hud:
        refuse(["hud"], "in an EXR file, which holds only light and depth")
    if request.camera is None:
        refuse(["corner"], "without --camera", "Add --camera FILE.gltf, or leave it out.")
    if request.land:
        refuse(_DIRECTIONS, "with --land, where the seed's planet fixes the flight")
    if request.view:
        refuse(["start"], "with --view, which says where to begin")
    if request.view and request.move == VALLEY:
        cure = "Leave it out, or give --move journey, circle, rise or reveal."
        refuse(
            ("move", "speed", "clearance", "loop"),
            "with --view, which holds the camera still",
            cure,
        )
        refuse(["fov"], "with --view", "Give it as the seventh number there.")
    if request.move not in _ENDLESS:
        refuse(["speed"], f"with --move {request.move}", "Set its pace with --seconds.")
    if request.move != VALLEY and request.retro:
        beside = f"with --move {request.move}, as the retro picture only faces ahead"
        refuse(["retro"], beside, "Leave out one of them.")
    if request.move not in (VALLEY, CIRCLE):
        refuse(["loop"], f"with --move {request.move}, which ends elsewhere", "Try --move circle.")
    if not output.moves:
        cure = "Choose its moment with --at, or write .mp4 or frame-%04d.png."
        # A move's length and a shutter's frame rate still shape the picture.
        endless = request.move in _ENDLESS and not request.track
        idle = {"seconds": endless, "fps": not request.shutter, "loop": True}
        refuse(filter(idle.get, idle), "for one picture", cure)
    if request.loop:
        refuse(["at"], "with --loop", "Choose where the loop begins with --start.")
    if isinstance(span := request.time_of_day, Span):
        refuse(["sun"], "while the clock runs, as it holds the sun still")
        if not output.moves:
            raise InputError("one picture shows one time. Give --time one, or write a video.")
        if request.loop and span.hours % 24:
            raise InputError("a loop ends at the hour it began. Give one time, or --time 0-24.")
    if request.weathers and len(set(request.weathers)) > 1:
        if not output.moves:
            raise InputError("one picture shows one weather. Give --weather one, or write a video.")
        if request.loop:
            raise InputError("a loop ends in the weather in which it began. Give --weather one.")
    if request.fps and request.fps > output.most_fps:
        raise InputError(
            f"a {request.output.suffix} file shows at most {output.most_fps:g} frames a second."
            " Lower --fps, or write .mp4."
        )


def _recorded(request: _Request) -> "Take":
    from flyby.recording.reader import Recording, open_recording
    from flyby.recording.smoothing import smoothed

    if request.file is None:
        from flyby.flight.landing import autopilot_landing, like_a_landing
        from flyby.ground.terrains.lookup import find_terrains

        own = () if request.terrain is None else find_terrains(request.terrain)
        _foresee(request, like_a_landing(request.wraps))
        landing = autopilot_landing(chosen_seed(request.seed), Look(), request.wraps, own)
        return Recording.from_moments(landing)
    recording = open_recording(request.file)
    if recording.warning:
        notice(recording.warning)
    return smoothed(recording) if request.smooth else recording


def _followed(request: _Request, gpx: Path, size: Size) -> "Take":
    from flyby.ground.terrains.lookup import terrain_path

    terrain, output = request.terrain, request.output
    check_not_input(output, terrain_path(terrain) if terrain else None, options.kept("image"))
    check_writable(output)
    land = request.heightmaps, terrain, request.seed
    prepare = partial(_foresee, request)
    return track.open_track(gpx, *land, request.seconds, size, retro=request.retro, prepare=prepare)


def _directed(request: _Request, fps: float) -> "Take":
    from flyby.director.cameras import frame_count
    from flyby.director.moves import directed
    from flyby.ground.terrains.builtin import TOUR
    from flyby.ground.terrains.lookup import find_route, terrain_path
    from flyby.ground.world import World
    from flyby.video.clips import AutopilotClip, TripodClip

    terrain = TOUR if request.terrain is None else request.terrain
    check_not_input(request.output, terrain_path(terrain))
    if request.heightmaps:
        world = ground.open_ground(request.heightmaps, request.terrain, request.seed)
    else:
        world = World(find_route(terrain), chosen_seed(request.seed), wraps=request.wraps)
    _foresee(request, world)
    view, seconds = request.view, request.seconds or _SECONDS[request.move]
    if request.move == JOURNEY:
        return _journey(request, world, request.at + seconds)
    if view and request.move == VALLEY:
        return TripodClip(world, view, request.at + seconds)
    if request.heightmaps and request.move == VALLEY and not flags_given(["start"]):
        if not (output_for(request.output).moves or request.retro or flags_given(_ON_COURSE)):
            return _opening(world, request)
        request = replace(request, start=world.source.focus(0.0)[1] - _RUN_UP)
    if request.loop:
        seconds = frame_count(seconds, fps) / fps
    directions = (request.clearance, request.fov, request.start)
    if request.move != VALLEY:
        near = (view.x, view.distance) if view else None
        return directed(request.move, world, seconds, *directions, steady=request.loop, near=near)
    end = min(request.at + seconds, handling.LONGEST_FLIGHT)
    speed = handling.CRUISE if request.speed is None else request.speed
    clip = AutopilotClip(world, Look(), end, speed, *directions)
    return clip.looped() if request.loop else clip


def _journey(request: _Request, world: "World", seconds: float) -> "Take":
    from flyby.director.ambient import Director, JourneyClip, unhurried
    from flyby.director.opening import opening_view
    from flyby.flight.course import Course

    speed, start = handling.CALM if request.speed is None else request.speed, request.view
    if speed * seconds > _LONGEST_JOURNEY:
        raise InputError(
            f"a journey covers at most {_LONGEST_JOURNEY:,.0f} units, as each is planned from the"
            " last. Lower --at, --seconds or --speed, and set out from further on with --start."
        )
    if request.heightmaps and not flags_given(["start"]):
        start = start or opening_view(world)
    world = world if start else unhurried(world, speed)
    start = start or Course(world).camera(request.start, handling.CRUISE)
    return JourneyClip(Director(world, start, request.clearance), seconds, speed, request.fov)


def _opening(world: "World", request: _Request) -> "Take":
    from flyby.director.opening import opening_view
    from flyby.model.moment import Moment
    from flyby.model.shot import Shot
    from flyby.video.clips import Still

    time = None if isinstance(request.time_of_day, Span) else request.time_of_day
    camera = opening_view(world, Look().overridden(None, time, None, request.sun))
    return Still(Moment(Shot(world, replace(camera, fov=request.fov), Look()), free=True))


def _foresee(request: _Request, world: "World") -> None:
    from flyby.render.offscreen import foresee

    look = Look().overridden(request.mode, None, request.retro)
    foresee(world, look, request.quality or FINE)


def _excerpt(take: "Take", request: _Request, fps: float) -> "Take":
    from flyby.video.clips import Excerpt, Timelapse

    left = take.duration - request.at
    if left < 0:
        raise InputError(
            f"--at {request.at:g} is past the end of the flight. Choose 0 to {take.duration:g}."
        )
    seconds = left if request.loop or request.move not in _ENDLESS else request.seconds or left
    if seconds > left + 0.001:
        notice(f"the flight ends after {left:.1f} s, and so does the video.")
    time = request.time_of_day
    look = (request.mode, None if isinstance(time, Span) else time, request.retro, request.sun)
    excerpt = Excerpt(take, request.at, min(seconds, left), *look)
    exposures = None if request.exposure is None else (request.exposure, request.exposure)
    changes = Changes(time if isinstance(time, Span) else None, request.weathers, exposures)
    if request.loop:
        return Timelapse(excerpt, changes, excerpt.duration)
    return Timelapse.to_last_frame(excerpt, changes, fps)
