"""`flyby.film`: cameras to a video, for programs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError, choose, truth
from flyby.base.size import DEFAULT_SIZE, Size
from flyby.director.changes import Changes, Span, parse_exposures, parse_span, parse_weathers
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.hours import REAL, Sun, TimeOfDay
from flyby.model.look import FINE, QUALITIES, RAYTRACED, Look
from flyby.model.moment import Take
from flyby.model.units import METRIC, UNITS
from flyby.model.weather import Weather
from flyby.render.offscreen import foresee
from flyby.video.clips import CameraClip, Timelapse
from flyby.video.filming import film_take
from flyby.video.outputs import output_for

if TYPE_CHECKING:
    from flyby.director.tracks.track import Track

_Sky = Weather | str | None


def film(
    world: World,
    cameras: Iterable[Camera] | Camera,
    path: str | os.PathLike[str],
    fps: float | None = None,
    size: Size = DEFAULT_SIZE,
    *,
    quality: str = FINE,
    mode: str = RAYTRACED,
    retro: bool = False,
    time_of_day: TimeOfDay | tuple[TimeOfDay, TimeOfDay] = "noon",
    sun: Sun | None = None,
    shadows: bool = True,
    shutter: float = 0.0,
    sound: bool = True,
    progress: bool = True,
    weather: _Sky | tuple[_Sky, _Sky] = None,
    exposure: float | tuple[float, float] = 0.0,
    track: "Track | None" = None,
    hud: bool = True,
    units: str = METRIC,
) -> None:
    """Draws a frame for each camera into any kind of file that `flyby render` writes.

    `fps` defaults to the rate that `autopilot` or `camera_path` made the cameras for. A pair of
    times of day, of weathers or of exposures runs from the first frame to the last. `shutter`, in
    degrees, blurs motion.

    A `track` is drawn on the ground as its marker moves, with an overlay in `units` if `hud` is
    true. Its film is silent, and its `time_of_day` may be "real".

    Ctrl-C or SIGTERM ends the file properly, beside any earlier one, and raises KeyboardInterrupt.
    """
    if not isinstance(world, World):
        raise InputError(f"film takes a World first, not {world!r:.40}.")
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"film writes to a file's path, not to {path!r:.40}.")
    output = output_for(Path(path))
    made_for = getattr(cameras, "fps", None) if fps is None else None
    # Cameras made for more frames a second than a GIF shows keep their pace at its own rate.
    rate = output.rate(made_for if made_for and made_for <= output.most_fps else fps)
    pace = made_for if made_for and made_for > output.most_fps else rate

    real = isinstance(time_of_day, str) and time_of_day.strip().lower() == REAL
    if real and (track is None or sun is not None):
        raise InputError(
            'the "real" time of day takes its sun from a track, and from nothing else.'
        )
    if truth("retro", retro) and track is not None:
        raise InputError("the retro picture only faces ahead, so it cannot show a track.")
    hud, units = truth("hud", hud), choose(units, UNITS, "units")
    time = parse_span("noon" if real else time_of_day)
    if isinstance(time, Span) and sun is not None:
        raise InputError("a placed sun stands still. Give it one time of day, or leave it out.")
    start = time.start if isinstance(time, Span) else time
    look = Look(mode, start, truth("retro", retro), sun, truth("shadows", shadows))
    span = time if isinstance(time, Span) else None
    changes = Changes(span, parse_weathers(weather), parse_exposures(exposure))
    foresee(world, look, choose(quality, QUALITIES, "quality"))
    cameras = _sequence(cameras)
    take: Take = CameraClip(world, cameras, pace, look)
    take = Timelapse.to_last_frame(take, changes, rate)
    if track is not None:
        from flyby.director.tracks.take import traced

        take = traced(take, world, track, cameras, units, real=real)
    film_take(
        take,
        path,
        size=size,
        quality=quality,
        fps=rate,
        shutter=shutter,
        hud=hud and track is not None,
        sound=truth("sound", sound) and track is None,
        progress=truth("progress", progress),
    )


def _sequence(cameras: object) -> Sequence[Camera]:
    if isinstance(cameras, Camera):
        return [cameras]
    if isinstance(cameras, Iterable) and not isinstance(cameras, Sequence):
        cameras = list(cameras)
    # Other sequences make their cameras on demand, and the first must speak for the rest.
    if isinstance(cameras, Sequence) and cameras:
        for camera in cameras if isinstance(cameras, list | tuple) else [cameras[0]]:
            if not isinstance(camera, Camera):
                raise InputError(f"each of a film's cameras must be a Camera, not {camera!r:.40}.")
        return cameras
    raise InputError(f"a film needs one Camera or more, not {cameras!r:.40}.")
