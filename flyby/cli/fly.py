"""Plain `flyby`: open the window and fly."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flyby.base import console
from flyby.base.errors import FlybyError, InputError
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import kinds, options
from flyby.director.changes import Changes, Weathers
from flyby.model.look import AUTO, FINE, Look

if TYPE_CHECKING:
    from flyby.ground.world import World
    from flyby.viewer.session import Session

_FILM_SECONDS = 4.0
_STORED = ("terrain", "seed", "wrap", "land")  # what a recording or a screenshot settles


@click.command()
@options.terrain_option
@options.seed_option
@options.picture_options
@options.fullscreen_option
@options.wrap_option
@click.option("--free", is_flag=True, help="Start in free flight, where steering turns the craft.")
@click.option("--autopilot", is_flag=True, help="Let the autopilot fly until you steer.")
@click.option("--land", is_flag=True, help="Fly the Oorxx's landing on the seed's planet.")
@options.invert_option
@click.option("--record", type=Path, metavar="FILE", help="Record the flight to a new file.")
@options.mute_option
def fly(
    *,
    file: Path | None = None,
    terrain: str | None,
    seed: Seed | None,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    wrap: bool,
    free: bool,
    autopilot: bool,
    land: bool,
    invert: bool,
    record: Path | None,
    mute: bool,
    weathers: Weathers | None,
    **picture: Any,
) -> None:
    """Fly over an endless fractal landscape. In the window, F1 shows the controls.

    FILE is a recording or keyframes to play, a screenshot to fly on from, or a terrain.
    """
    kind = kinds.kind_of(file) if file else None
    if file and kind is kinds.RECORDING:
        options.refuse((*_STORED, "free", "autopilot", "record"), f"with the recording {file}")
        _replay(file, size, quality, fullscreen, mute, invert, weathers, picture)
        return
    shot = None
    if file and kind is kinds.SCREENSHOT:
        options.refuse(_STORED, f"with {file}, which fixes the landscape")
        from flyby.recording.screenshot import open_screenshot

        shot = open_screenshot(file).moment.shot
    elif file:
        terrain = kinds.as_terrain(file, terrain)
    look = (shot.look if shot else Look()).overridden(**picture, weather=weathers and weathers[0])
    if free and (land or look.retro):
        what, flag = ("a landing", "--land") if land else ("the 1988 flight", "--retro")
        raise InputError(f"{what} keeps to the course: leave out --free or {flag}.")

    from flyby.ground.terrains.builtin import TOUR
    from flyby.ground.terrains.lookup import find_route, terrain_path
    from flyby.ground.terrains.watch import TerrainWatcher
    from flyby.ground.world import World
    from flyby.viewer.launch import Opening, sketch_for
    from flyby.viewer.loop import run
    from flyby.viewer.window import NoDisplayError

    chosen, terrain = terrain, TOUR if terrain is None else terrain
    watcher = TerrainWatcher(path) if (path := terrain_path(terrain)) else None
    if shot:
        world = shot.world
    else:
        world = World(find_route(terrain), options.chosen_seed(seed), wraps=wrap or look.retro)
    sketch = None if shot or land or record else sketch_for(world)

    def make_session() -> "Session":
        from flyby.flight.flight import Flight
        from flyby.planet.logbook import Logbook, logbook_path
        from flyby.viewer.barometer import Barometer
        from flyby.viewer.bindings import LANDING
        from flyby.viewer.flying import FlightScene
        from flyby.viewer.scene import Journey, SessionState
        from flyby.viewer.session import Session

        shared = SessionState(look, invert, wraps=world.wraps, logbook=Logbook(logbook_path()))
        shared.terrain, shared.barometer = chosen, Barometer(weathers)
        if land:
            from flyby.viewer.journeys import arrive

            scene = arrive(shared, Journey(LANDING, world.seed), autopilot=autopilot)
        elif shot:
            flight = Flight.from_shot(replace(shot, look=look), autopilot=autopilot)
            scene = FlightScene(shared, flight).paused_at(shot.camera)
        else:
            flight = Flight(sketch or world, look, autopilot=autopilot, free=free)
            if sketch:
                flight.change_world(world)
            scene = FlightScene(shared, flight, watcher)
        return Session(scene, options.notice, muted=mute, record=record)

    try:
        opening = None if land else Opening(world, look, sketch)
        run(make_session, size, quality or AUTO, fullscreen, opening)
    except NoDisplayError as error:
        if file and shot:
            raise _without_window(error, _word(file), "-o picture.png") from None
        if land:
            raise _without_window(error, "--land -o landing.mp4") from None
        if record:
            raise _without_window(error, "-o flight.mp4") from None
        options.notice(f"{error} Rendering a few seconds of the flight instead.")
        _film_instead(world, look, size, quality or FINE, sound=not mute)


def _replay(
    file: Path,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    mute: bool,
    invert: bool,
    weathers: Weathers | None,
    picture: dict[str, Any],
) -> None:
    from flyby.recording.reader import open_recording
    from flyby.video.clips import Timelapse
    from flyby.viewer.loop import run
    from flyby.viewer.replay import ReplayScene
    from flyby.viewer.scene import SessionState
    from flyby.viewer.session import Session
    from flyby.viewer.window import NoDisplayError

    take = open_recording(file)
    if take.warning:
        options.notice(take.warning)
    chosen = {name: value for name, value in picture.items() if value is not None}
    shown = Timelapse(take, Changes(weather=weathers), take.duration or 1.0)
    scene = ReplayScene(SessionState(invert=invert, notice=take.warning), shown, chosen)
    try:
        run(lambda: Session(scene, options.notice, muted=mute), size, quality or AUTO, fullscreen)
    except NoDisplayError as error:
        raise _without_window(error, _word(file), "-o flight.mp4") from None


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
