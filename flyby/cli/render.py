"""`flyby render`: a picture or a video of a flight, with no window."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from flyby.base.errors import InputError
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import options
from flyby.cli.options import chosen_seed, notice, number
from flyby.model import handling
from flyby.model.camera import FOV, FOV_RANGE
from flyby.model.hours import Sun, TimeOfDay
from flyby.model.look import FINE, Look
from flyby.video.outputs import FPS_RANGE, Output, output_for

if TYPE_CHECKING:
    from flyby.model.moment import Take

_SECONDS = 10.0
_DIRECTIONS = ("terrain", "speed", "clearance", "fov", "start", "loop")  # to the autopilot


@dataclass(frozen=True)
class _Request:
    file: Path | None
    output: Path
    terrain: str | None
    seed: Seed | None
    mode: str | None
    time_of_day: TimeOfDay | None
    sun: Sun | None
    retro: bool | None
    size: Size
    quality: str | None
    at: float
    seconds: float | None
    fps: float | None
    speed: float
    clearance: float
    fov: float
    start: float
    smooth: bool
    hud: bool | None
    loop: bool
    land: bool
    mute: bool

    @property
    def of_screenshot(self) -> bool:
        return self.file is not None and self.file.suffix.lower() == ".png"


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    type=click.Path(path_type=Path, readable=False),
    help="A .mp4, .webm, .gif or .png file, or numbered frames such as frame-%04d.png.",
)
@options.terrain_option
@options.seed_option
@options.picture_options
@click.option(
    "--at",
    type=number(0, handling.LONGEST_FLIGHT, "SECONDS"),
    default=0.0,
    help="The second that a picture shows, or at which a video begins.  [default: 0]",
)
@click.option(
    "--seconds",
    type=number(0.001, handling.LONGEST_FLIGHT),
    help=f"A video's length.  [default: {_SECONDS:g}, or to the end of a recording]",
)
@click.option("--fps", type=number(*FPS_RANGE), help="Frames a second.  [default: 60; GIF 25]")
@click.option(
    "--speed",
    type=number(*handling.SPEED_RANGE),
    default=handling.CRUISE,
    help=f"The autopilot's speed, in world units a second.  [default: {handling.CRUISE:g}]",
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
    type=number(*handling.START_RANGE, "DISTANCE"),
    default=0.0,
    help="The distance at which the autopilot sets out.  [default: 0]",
)
@click.option("--smooth", is_flag=True, help="Steady the camera of a recording.")
@click.option("--hud/--no-hud", default=None, help="Draw the cockpit in.  [default: with --land]")
@click.option("--loop", is_flag=True, help="Make the autopilot's clip end where it begins.")
@click.option("--land", is_flag=True, help="Show the autopilot's landing on the seed's planet.")
@options.mute_option
def render(**given: Any) -> None:
    """Render a picture or a video, with no window.

    FILE is a .flight recording or a screenshot from flyby. Without one, the autopilot flies.
    """
    request = _Request(**given)
    output = output_for(request.output)
    _refuse_contradictions(request, output)

    from flyby.recording.screenshot import open_screenshot
    from flyby.video.clips import Still
    from flyby.video.filming import CutShort, film_take

    size, quality, hud, fps = request.size, FINE, request.land, request.fps or output.fps
    take: Take
    if request.file is not None and request.of_screenshot:
        shown = open_screenshot(request.file)
        take, quality, hud = Still(shown.moment), shown.quality or FINE, shown.hud
        size = size if _flags_given(["size"]) else shown.size
    elif request.file is not None or request.land:
        take = _recorded(request)
    else:
        take = _autopilot(request, fps)
    take = _excerpt(take, request)
    if output.fitted(size) != size:
        notice("video needs an even size, so this one is {}x{}.".format(*output.fitted(size)))
    try:
        film_take(
            take,
            request.output,
            size=size,
            quality=request.quality or quality,
            fps=fps,
            hud=hud if request.hud is None else request.hud,
            sound=not request.mute,
            loop=request.loop,
        )
    except CutShort as stop:
        click.echo(f"Wrote {click.format_filename(request.output)}, {stop}")
        raise
    click.echo(f"Wrote {click.format_filename(request.output)}")


def _flags_given(names: Iterable[str]) -> list[str]:
    source = click.get_current_context().get_parameter_source
    return [f"--{name}" for name in names if source(name) is ParameterSource.COMMANDLINE]


def _refuse_contradictions(request: _Request, output: Output) -> None:
    def refuse(names: Iterable[str], beside: str, cure: str = "Leave it out.") -> None:
        if flags := _flags_given(names):
            raise InputError(f"{flags[0]} makes no sense {beside}. {cure}")

    if request.of_screenshot:
        refuse(("at", "smooth"), "with a screenshot, which holds one moment")
        if output.moves:
            raise InputError(f"{request.file} holds one moment. Render it to a single .png file.")
    if request.file is not None:
        refuse((*_DIRECTIONS, "seed", "land"), f"with {request.file}, which fixes the flight")
    else:
        refuse(["smooth"], "without a recording", "Name a .flight file, or leave it out.")
    if request.land:
        refuse(_DIRECTIONS, "with --land, where the seed's planet fixes the flight")
    if not output.moves:
        cure = "Choose its moment with --at, or write .mp4 or frame-%04d.png."
        refuse(("seconds", "fps", "loop"), "for one picture", cure)
    if request.loop:
        refuse(["at"], "with --loop", "Choose where the loop begins with --start.")
    if request.fps and request.fps > output.most_fps:
        raise InputError(
            f"a {request.output.suffix} file shows at most {output.most_fps:g} frames a second."
            " Lower --fps, or write .mp4."
        )


def _recorded(request: _Request) -> "Take":
    from flyby.recording.reader import Recording, open_recording
    from flyby.recording.smoothing import smoothed

    if request.file is None:
        from flyby.flight.landing import autopilot_landing

        return Recording.from_moments(autopilot_landing(chosen_seed(request.seed), Look()))
    recording = open_recording(request.file)
    if recording.warning:
        notice(recording.warning)
    return smoothed(recording) if request.smooth else recording


def _autopilot(request: _Request, fps: float) -> "Take":
    from flyby.flight.course import frame_count
    from flyby.terrain.builtin import TOUR
    from flyby.terrain.lookup import find_route
    from flyby.terrain.world import World
    from flyby.video.clips import AutopilotClip

    route = find_route(TOUR if request.terrain is None else request.terrain)
    world = World(route, chosen_seed(request.seed))
    seconds = request.seconds or _SECONDS
    directions = (request.speed, request.clearance, request.fov, request.start)
    if not request.loop:
        end = min(request.at + seconds, handling.LONGEST_FLIGHT)
        return AutopilotClip(world, Look(), end, *directions)
    whole_frames = frame_count(seconds, fps) / fps
    return AutopilotClip(world, Look(), whole_frames, *directions).looped()


def _excerpt(take: "Take", request: _Request) -> "Take":
    from flyby.video.clips import Excerpt

    left = take.duration - request.at
    if left < 0:
        raise InputError(
            f"--at {request.at:g} is past the end of the flight. Choose 0 to {take.duration:g}."
        )
    seconds = left if request.loop else request.seconds or left
    if seconds > left + 0.001:
        notice(f"the flight ends after {left:.1f} s, and so does the video.")
    look = (request.mode, request.time_of_day, request.retro, request.sun)
    return Excerpt(take, request.at, min(seconds, left), *look)
