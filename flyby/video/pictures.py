"""One PNG picture, or numbered ones."""

from collections.abc import Iterable

from flyby.recording.screenshot import save_screenshot
from flyby.video.job import Drawn, Job
from flyby.video.outputs import frame_path


def write_pictures(job: Job, frames: Iterable[Drawn]) -> None:
    for number, frame in enumerate(frames):
        path = frame_path(job.path, number)
        save_screenshot(path, frame.picture, frame.moment, quality=job.quality, hud=job.hud)
