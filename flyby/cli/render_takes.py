"""Makes the flight that `flyby render` films. Heavy libraries load inside the functions."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError
from flyby.base.files import check_not_input, check_writable
from flyby.base.size import Size
from flyby.cli import ground, options, track
from flyby.cli.options import chosen_seed, flags_given, notice
from flyby.cli.render_request import ENDLESS, JOURNEY, SECONDS, VALLEY, Request
from flyby.director.changes import Changes, Span
from flyby.model import handling
from flyby.model.look import FINE, Look
from flyby.video.outputs import output_for

if TYPE_CHECKING:
    from flyby.ground.world import World
    from flyby.model.moment import Take

_ON_COURSE = ("move", "speed", "clearance", "at", "shutter")  # or a heightmap's picture is composed
_LONGEST_JOURNEY = 2e6  # units: nine hours of it
_RUN_UP = 700.0  # from where a flight over a heightmap begins to its grandest place


def recorded_take(request: Request) -> "Take":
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


def track_take(request: Request, gpx: Path, size: Size) -> "Take":
    from flyby.ground.terrains.lookup import terrain_path

    terrain, output = request.terrain, request.output
    check_not_input(output, terrain_path(terrain) if terrain else None, options.kept("image"))
    check_writable(output)
    land = request.heightmaps, terrain, request.seed
    prepare = partial(_foresee, request)
    return track.open_track(gpx, *land, request.seconds, size, retro=request.retro, prepare=prepare)


def directed_take(request: Request, fps: float) -> "Take":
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
    view, seconds = request.view, request.seconds or SECONDS[request.move]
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


def _journey(request: Request, world: "World", seconds: float) -> "Take":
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


def _opening(world: "World", request: Request) -> "Take":
    from flyby.director.opening import opening_view
    from flyby.model.moment import Moment
    from flyby.model.shot import Shot
    from flyby.video.clips import Still

    time = None if isinstance(request.time_of_day, Span) else request.time_of_day
    camera = opening_view(world, Look().overridden(None, time, None, request.sun))
    return Still(Moment(Shot(world, replace(camera, fov=request.fov), Look()), free=True))


def _foresee(request: Request, world: "World") -> None:
    from flyby.render.offscreen import foresee

    look = Look().overridden(request.mode, None, request.retro)
    foresee(world, look, request.quality or FINE)


def excerpt_of(take: "Take", request: Request, fps: float) -> "Take":
    from flyby.video.clips import Excerpt, Timelapse

    left = take.duration - request.at
    if left < 0:
        raise InputError(
            f"--at {request.at:g} is past the end of the flight. Choose 0 to {take.duration:g}."
        )
    seconds = left if request.loop or request.move not in ENDLESS else request.seconds or left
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
