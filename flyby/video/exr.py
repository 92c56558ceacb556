"""OpenEXR pictures: linear light and depth, for a compositor."""

import io
from collections.abc import Iterable

import numpy as np
import OpenEXR

from flyby.base.files import check_not_input, replacing
from flyby.video.job import Drawn, Job
from flyby.video.outputs import frame_path

_BRIGHTEST = float(np.finfo(np.float16).max)
_REC_709 = (0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290)  # red, green, blue and white


def write_exr(job: Job, frames: Iterable[Drawn]) -> None:
    for number, frame in enumerate(frames):
        header = {
            "type": OpenEXR.scanlineimage,
            "compression": OpenEXR.ZIP_COMPRESSION,
            "chromaticities": _REC_709,
        }
        colour = np.clip(frame.picture, 0.0, _BRIGHTEST).astype(np.float16, order="C")
        channels = {"RGB": colour, "Z": np.ascontiguousarray(frame.depth, np.float32)}
        # Through memory, so that a full disk or an odd file name is Python's to report.
        encoded = io.BytesIO()
        OpenEXR.File(header, channels).write(encoded)
        path = frame_path(job.path, number)
        check_not_input(path, *frame.moment.shot.world.description.files)
        with replacing(path) as scratch:
            scratch.write_bytes(encoded.getbuffer())
