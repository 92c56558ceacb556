"""Renders a take to a file."""

import os
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from flyby.base import console
from flyby.base.errors import InputError
from flyby.base.interrupts import postponed_interrupts
from flyby.base.size import DEFAULT_SIZE, Size, check_size
from flyby.director.cameras import frame_count
from flyby.hud.cockpit import frame_of
from flyby.model.camera import check_number
from flyby.model.look import FINE
from flyby.model.moment import Take
from flyby.render.offscreen import Offscreen
from flyby.video.destination import Destination
from flyby.video.encoder_queue import write_in_background
from flyby.video.job import Drawn, Job
from flyby.video.outputs import SHUTTER_RANGE, frames_from, output_for
from flyby.video.review import Review
from flyby.video.shutter import exposure


class CutShort(KeyboardInterrupt):
    """A stop signal ended a film. `path` holds the frames so far."""

    def __init__(self, frames: int, planned: int, path: Path) -> None:
        super().__init__(f"stopped after {frames:,} of {planned:,} frames, which are in {path}")
        self.frames = frames


def film_take(
    take: Take,
    path: str | os.PathLike[str],
    *,
    size: Size = DEFAULT_SIZE,
    quality: str = FINE,
    fps: float | None = None,
    shutter: float = 0.0,
    hud: bool = False,
    sound: bool = True,
    loop: bool = False,
    origin: float = 0.0,
    progress: bool = True,
    notice: Callable[[str], None] = warnings.warn,
) -> int:
    """Writes the kind of file that the suffix names; a single picture shows the take's start.

    `fps` defaults to what suits that kind, and `loop` joins the sound's end to its start. Notices
    count their seconds from `origin`. Returns the number of frames.
    """
    path, asked = Path(path), check_size(size)
    output = output_for(path)
    size, fps = output.fitted(asked), output.rate(fps)
    open_for = check_number("shutter", shutter, *SHUTTER_RANGE) / 360 / fps
    planned = max(frame_count(take.duration, fps), 1) if output.moves else 1
    write = output.load_writer()
    if size != asked:
        notice("video needs an even size, so this one is {}x{}.".format(*size))

    with postponed_interrupts() as stop, Offscreen(size, quality) as offscreen:
        to, heard = Destination(path), sound and output.sounds
        job = Job(to.written, size, offscreen.quality, fps, hud, heard, to.instead)
        frames = _draw(take, job, offscreen, planned, open_for, loop, output.linear)
        first = next(frames)
        if stop.pending:  # there is too little to keep
            raise KeyboardInterrupt
        drawn, review = 0, Review()

        def until_stopped(frame: Drawn | None) -> Iterator[Drawn]:
            nonlocal drawn
            while frame is not None:
                yield frame
                review.see(origin + drawn / job.fps, frame.moment)
                drawn += 1
                to.finished = drawn == planned
                bar.update()
                try:
                    frame = None if stop.pending else next(frames, None)
                except KeyboardInterrupt:  # from the caller's own code, which makes the cameras
                    frame = None

        shown = progress and planned > 1
        with console.progress(total=planned, unit="frame", shown=shown, leave=True) as bar:
            write_in_background(until_stopped(first), partial(write, job))
        to.settle(drawn)
        for said in review.notices():
            notice(said)
        if output.moves and (stale := frames_from(to.path, drawn)):
            notice(
                f"frames of an earlier render remain, from {stale[0]} on ({len(stale):,} in all)."
                " Delete them before you join the frames."
            )
        if not to.finished:
            raise CutShort(drawn, planned, to.path)
    return drawn


def _draw(
    take: Take,
    job: Job,
    offscreen: Offscreen,
    count: int,
    open_for: float,
    loop: bool,
    linear: bool,
) -> Iterator[Drawn]:
    audio = None
    if job.sound:
        from flyby.video.track import SoundTrack

        audio = SoundTrack(take, count / job.fps, loop=loop)
    for number in range(count):
        seconds = number / job.fps
        moment = take.at(seconds)
        shots = exposure(take, moment, seconds, open_for, job.size) if open_for else [moment.shot]
        if not linear:
            frame = frame_of(moment, job.size, hud=job.hud)
            picture = offscreen.picture(frame, shots if len(shots) > 1 else ())
            yield Drawn(moment, picture, audio.until((number + 1) / job.fps) if audio else None)
        elif moment.shot.look.retro:
            raise InputError(
                "the retro picture has no light or depth for an EXR file. Turn it off."
            )
        else:
            yield Drawn(moment, offscreen.light(shots), None, offscreen.depth(moment.shot))
