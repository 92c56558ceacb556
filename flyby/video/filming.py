"""Renders a take to a file."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from flyby.base.interrupts import HeldInterrupts
from flyby.base.size import DEFAULT_SIZE, Size, check_size
from flyby.flight.course import frame_count
from flyby.hud.cockpit import frame_of
from flyby.model.camera import check_number
from flyby.model.look import FINE
from flyby.model.moment import Take
from flyby.render.offscreen import Offscreen
from flyby.video.conveyor import convey
from flyby.video.job import Drawn, Job
from flyby.video.outputs import FPS_RANGE, output_for


class CutShort(KeyboardInterrupt):
    """Ctrl-C stopped a film, whose file holds the frames so far."""

    def __init__(self, frames: int, planned: int) -> None:
        super().__init__(f"stopped after {frames:,} of {planned:,} frames")


def film_take(
    take: Take,
    path: str | os.PathLike[str],
    *,
    size: Size = DEFAULT_SIZE,
    quality: str = FINE,
    fps: float | None = None,
    hud: bool = False,
    sound: bool = True,
    loop: bool = False,
) -> None:
    """Writes the kind of file that the suffix names; a single picture shows the take's start.

    `fps` defaults to what suits that kind, and `loop` joins the sound's end to its start.
    """
    output = output_for(Path(path))
    size = output.fitted(check_size(size))
    fps = output.fps if fps is None else check_number("fps", fps, FPS_RANGE[0], output.most_fps)
    planned = max(frame_count(take.duration, fps), 1) if output.moves else 1
    write = output.load_writer()

    with HeldInterrupts() as interrupts, Offscreen(size, quality) as offscreen:
        job = Job(Path(path), size, offscreen.quality, fps, hud, sound and output.sounds)
        frames = _draw(take, job, offscreen, planned, loop)
        # Until there is a frame to keep, Ctrl-C leaves an earlier file as it was.
        first = next(frames)
        if interrupts.pending:
            raise KeyboardInterrupt
        drawn = 0

        def until_interrupted() -> Iterator[Drawn]:
            nonlocal drawn
            for frame in chain([first], frames):
                drawn += 1
                yield frame
                progress.update()
                if interrupts.pending:
                    return

        with tqdm(total=planned, unit="frame", disable=planned == 1) as progress:
            convey(until_interrupted(), partial(write, job))
    if interrupts.pending:
        raise CutShort(drawn, planned)


def _draw(take: Take, job: Job, offscreen: Offscreen, count: int, loop: bool) -> Iterator[Drawn]:
    audio = None
    if job.sound:
        from flyby.video.track import SoundTrack

        audio = SoundTrack(take, count / job.fps, loop=loop)
    for number in range(count):
        moment = take.at(number / job.fps)
        picture = offscreen.picture(frame_of(moment, job.size, hud=job.hud))
        yield Drawn(moment, picture, audio.until((number + 1) / job.fps) if audio else None)
