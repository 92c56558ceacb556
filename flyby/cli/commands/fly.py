"""Plain `flyby`: open the window and fly."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flyby.base import console
from flyby.base.errors import FlybyError, InputError
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import ground, kinds, options, track
from flyby.director.changes import Changes, Weathers
from flyby.model import handling
from flyby.model.camera import Camera
from flyby.model.look import AUTO, FINE, Look

if TYPE_CHECKING:
    from flyby.ground.world import World
    from flyby.model.moment import Take
    from flyby.viewer.launch import Opening
    from flyby.viewer.session import Session

_FILM_SECONDS = 4.0
_FPS_RANGE = (5.0, 250.0)
_FLOWN = ("free", "autopilot", "ambient", "record", "view", "at", "speed")
_STORED = ("terrain", "seed", "wrap", "land")  # what a recording or a screenshot settles


@click.command()
@options.terrain_option
@options.seed_option
@options.picture_options
@options.fullscreen_option
@options.wrap_option
@click.option("--free", is_flag=True, help="Start in free flight, where steering turns the craft.")
@click.option("--autopilot", is_flag=True, help="Let the autopilot fly until you steer.")
@click.option("--ambient", is_flag=True, help="Wander from sight to sight until you steer.")
@options.view_option
@click.option(
    "--at",
    type=options.number(0, 1e12, "SECONDS"),
    help="The clock that moves clouds and water.  [default: 0]",
)
@click.option(
    "--speed",
    type=options.number(handling.SLOWEST, handling.FASTEST),
    help=f"In world units a second.  [default: {handling.CRUISE:g}; ambient {handling.CALM:g}]",
)
@click.option("--no-hud", is_flag=True, help="Start with the HUD hidden. H shows it.")
@click.option("--monitor", type=click.IntRange(1), metavar="N", help="1 is the primary one.")
@click.option(
    "--fps",
    type=options.number(*_FPS_RANGE),
    help="At most so many frames a second; it sleeps between.",
)
@click.option("--land", is_flag=True, help="Fly the Oorxx's landing on the seed's planet.")
@options.invert_option
@click.option("--record", type=Path, metavar="FILE", help="Record the flight to a new file.")
@ground.ground_options
@track.track_options
@options.mute_option
def fly(
    *,
    file: Path | None = None,
    adjoining: tuple[Path, ...] = (),
    terrain: str | None,
    seed: Seed | None,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    wrap: bool,
    free: bool,
    autopilot: bool,
    ambient: bool,
    view: Camera | None,
    at: float | None,
    speed: float | None,
    no_hud: bool,
    monitor: int | None,
    fps: float | None,
    land: bool,
    invert: bool,
    record: Path | None,
    mute: bool,
    weathers: Weathers | None,
    **picture: Any,
) -> None:
    """Fly over an endless fractal landscape. In the window, F1 shows the controls.

    FILE is a recording, keyframes or a GPX track to play, a screenshot to fly on from, a terrain,
    or a heightmap, which may be several files.
    """

    def show(make_session: "Callable[[], Session]", opening: "Opening") -> None:
        from flyby.viewer.loop import run

        run(make_session, size, quality or AUTO, fullscreen, opening, monitor=monitor, fps=fps)

    replay = partial(_replay, show, not no_hud, invert, weathers, picture)
    gpx, files = track.sort_files((file, *adjoining) if file else ())
    if gpx:
        options.refuse(["at"], "with a track", "Seek with the arrow keys.")
        take = track.open_track(gpx, files, terrain, seed, None, size, retro=picture["retro"])
        replay(gpx, take, mute=True)
        return
    file = files[0] if files else None
    kinds.check_several(files)
    kind = kinds.kind_of(file) if file else None
    if kind is not kinds.HEIGHTMAP:
        ground.refuse_ground_flags()
    if file and kind is kinds.RECORDING:
        options.refuse((*_STORED, *_FLOWN), f"with the recording {file}")
        from flyby.recording.reader import open_recording

        recording = open_recording(file)
        replay(file, recording, mute=mute, warning=recording.warning)
        return
    shot = None
    if file and kind is kinds.SCREENSHOT:
        options.refuse(_STORED, f"with {file}, which fixes the landscape")
        from flyby.recording.screenshot import open_screenshot

        shot = open_screenshot(file).moment.shot
    elif file and kind is kinds.TERRAIN:
        terrain = kinds.as_terrain(file, terrain)
    look = (shot.look if shot else Look()).overridden(**picture, weather=weathers and weathers[0])
    if free and (land or look.retro):
        what, flag = ("a landing", "--land") if land else ("the 1988 flight", "--retro")
        raise InputError(f"{what} keeps to the course: leave out --free or {flag}.")
    if land:
        options.refuse(("ambient", "view", "at", "speed"), "with --land, which the planet sets out")
    if ambient:
        options.refuse(("free", "autopilot"), "with --ambient, which flies by itself")
        if look.retro:
            raise InputError("the 1988 flight keeps to the course: leave out --ambient or --retro.")
    speed = speed or (handling.CALM if ambient else handling.CRUISE)

    from flyby.flight.landing import like_a_landing
    from flyby.ground.terrains.builtin import TOUR
    from flyby.ground.terrains.lookup import find_route, terrain_path
    from flyby.ground.terrains.watch import TerrainWatcher
    from flyby.ground.world import World
    from flyby.model.shot import Shot
    from flyby.viewer.launch import Opening, sketch_for
    from flyby.viewer.window import NoDisplayError

    chosen, terrain = terrain, TOUR if terrain is None else terrain
    watcher = TerrainWatcher(path) if (path := terrain_path(terrain)) else None
    if shot:
        world = shot.world
    elif kind is kinds.HEIGHTMAP:
        world = ground.open_ground(files, chosen, seed)
        if not view:
            from flyby.director.opening import opening_view

            shot, free = Shot(world, opening_view(world, look), look), not autopilot
    else:
        world = World(find_route(terrain), options.chosen_seed(seed), wraps=wrap or look.retro)
    drifts = {
        "hour": not (kind is kinds.SCREENSHOT or options.flags_given(["time_of_day", "sun"])),
        "weather": not (weathers or look.weather),
    }
    if ambient and not (shot or view):
        from flyby.director.ambient import unhurried

        world = unhurried(world, speed)
    if view:
        shot = Shot(world, view, look, shot.clock if shot else 0.0)
    sketch = None if shot or land or record or ambient else sketch_for(world)

    def make_session() -> "Session":
        from flyby.flight.flight import Flight
        from flyby.planet.logbook import Logbook, logbook_path
        from flyby.viewer.input.bindings import LANDING
        from flyby.viewer.scenes.flying import FlightScene
        from flyby.viewer.scenes.scene import Journey, SessionState
        from flyby.viewer.scenes.weather_control import WeatherControl
        from flyby.viewer.session import Session

        shared = SessionState(look, invert, wraps=world.wraps, logbook=Logbook(logbook_path()))
        shared.terrain, shared.weather_control = chosen, WeatherControl(weathers)
        if land:
            from flyby.viewer.scenes.journeys import arrive

            scene = arrive(shared, Journey(LANDING, world.seed), autopilot=autopilot)
            return Session(scene, options.notice, muted=mute, record=record, hud=not no_hud)
        if shot:
            flight = Flight.from_shot(replace(shot, look=look), autopilot=autopilot)
        else:
            flight = Flight(sketch or world, look, autopilot=autopilot, free=free)
            if sketch:
                flight.change_world(world)
        flight.set_speed(speed)
        flight.clock = flight.clock if at is None else at
        if ambient:
            from flyby.viewer.scenes.ambient import AmbientScene

            scene = AmbientScene(shared, flight, watcher, **drifts)
        elif shot and not (free or autopilot):
            scene = FlightScene(shared, flight, watcher).paused_at(shot.camera)
        else:
            scene = FlightScene(shared, flight, watcher)
        return Session(scene, options.notice, muted=mute, record=record, hud=not no_hud)

    try:
        show(make_session, Opening(like_a_landing(world.wraps) if land else world, look, sketch))
    except NoDisplayError as error:
        if kind is kinds.HEIGHTMAP:
            raise _without_window(error, *map(_word, files[:3]), "-o flight.mp4") from None
        if view and not ambient:
            raise _without_window(error, "-o picture.png", "OPTIONS") from None
        if ambient:
            raise _without_window(error, "--move journey -o journey.mp4") from None
        if file and shot:
            raise _without_window(error, _word(file), "-o picture.png") from None
        if land:
            raise _without_window(error, "--land -o landing.mp4") from None
        if record:
            raise _without_window(error, "-o flight.mp4") from None
        options.notice(f"{error} Rendering a few seconds of the flight instead.")
        _film_instead(world, look, size, quality or FINE, sound=not mute)


def _replay(
    show: "Callable[[Callable[[], Session], Opening], None]",
    hud: bool,
    invert: bool,
    weathers: Weathers | None,
    picture: dict[str, Any],
    file: Path,
    take: "Take",
    *,
    mute: bool,
    warning: str | None = None,
) -> None:
    from flyby.video.clips import Timelapse
    from flyby.viewer.launch import Opening
    from flyby.viewer.scenes.replay import ReplayScene
    from flyby.viewer.scenes.scene import SessionState
    from flyby.viewer.session import Session
    from flyby.viewer.window import NoDisplayError

    if warning:
        options.notice(warning)
    chosen = {name: value for name, value in picture.items() if value is not None}
    shown = Timelapse(take, Changes(weather=weathers), take.duration or 1.0)
    scene = ReplayScene(SessionState(invert=invert, notice=warning), shown, chosen)
    opening = Opening(scene.flown.shot.world, scene.flown.shot.look)
    try:
        show(lambda: Session(scene, options.notice, muted=mute, hud=hud), opening)
    except NoDisplayError as error:
        same = ["OPTIONS"] if take.at(0.0).caption else []  # a track needs its ground
        raise _without_window(error, _word(file), "-o flight.mp4", *same) from None


def _word(file: Path) -> str:
    """As it can be pasted into a shell."""
    return shlex.quote(f"./{file}" if str(file).startswith("-") else str(file))


def _without_window(error: FlybyError, *arguments: str) -> FlybyError:
    return type(error)(f"{error} Without a window, try `flyby render {' '.join(arguments)}`.")


def _film_instead(world: "World", look: Look, size: Size, quality: str, *, sound: bool) -> None:
    from flyby.recording.captures import new_capture
    from flyby.video.clips import AutopilotClip
    from flyby.video.filming import film_take
    from flyby.video.outputs import has_encoders

    clip = AutopilotClip(world, look, _FILM_SECONDS)
    with new_capture(".mp4" if has_encoders() else ".gif") as path:
        try:
            film_take(clip, path, size=size, quality=quality, sound=sound)
        finally:
            if path.stat().st_size:
                console.report(str(path))
