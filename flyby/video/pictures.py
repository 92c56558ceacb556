"""One picture, or numbered ones."""

from collections.abc import Iterable

from PIL import Image

from flyby.base.files import check_not_input, replacing
from flyby.recording.screenshot import save_screenshot
from flyby.video.job import Drawn, Job
from flyby.video.outputs import frame_path

_JPEG_QUALITY = 95


def write_png(job: Job, frames: Iterable[Drawn]) -> None:
    for number, frame in enumerate(frames):
        path = frame_path(job.path, number)
        check_not_input(path, *frame.moment.shot.world.description.files)
        save_screenshot(path, frame.picture, frame.moment, quality=job.quality, hud=job.hud)


def write_jpeg(job: Job, frames: Iterable[Drawn]) -> None:
    for number, frame in enumerate(frames):
        path = frame_path(job.path, number)
        check_not_input(path, *frame.moment.shot.world.description.files)
        with replacing(path) as scratch:
            # Colour at full resolution, or the line modes' thin strokes would bleed.
            Image.fromarray(frame.picture).save(
                scratch, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4"
            )
