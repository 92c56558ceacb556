"""A looping GIF, written a frame at a time."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from flyby.base.files import replacing
from flyby.video.job import Drawn, Job

_Pixels = NDArray[np.uint8]

_COLOURS = 256
_SAMPLED = 60_000  # pixels from which a palette is made
_SETTLED = 100  # it is refined until fewer of them than this change their colour
_STALE = 1.5  # a palette is made anew when its error has grown this many times
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.int16)
_MOST_DITHER = 6  # levels


def write_gif(job: Job, frames: Iterable[Drawn]) -> None:
    palette = _Palette()
    with replacing(job.path, job.instead) as scratch, scratch.open("wb") as file:
        for number, frame in enumerate(frames):
            image = palette.apply(frame.picture)
            if number == 0:
                header, _ = GifImagePlugin.getheader(image.copy(), info={"loop": 0})
                file.writelines(header)
            # Rounding the ends, not the length, keeps a rate such as 30 a second true.
            begins, ends = (10 * round(100 * n / job.fps) for n in (number, number + 1))
            file.writelines(
                GifImagePlugin.getdata(image, duration=ends - begins, include_color_table=True)
            )
        file.write(b";")


class _Palette:
    """Kept for as long as it serves, since a new one for every frame makes the sky flicker."""

    def __init__(self) -> None:
        self._image: Image.Image | None = None
        self._first_error = 0.0

    def apply(self, picture: _Pixels) -> Image.Image:
        source = Image.fromarray(picture)
        if source.getcolors(_COLOURS):  # the retro picture needs no approximation
            return source.quantize(_COLOURS)
        error = None if self._image is None else self._error(picture)
        if error is None or np.square(error).mean() > _STALE * self._first_error + 1.0:
            self._image = _palette_for(picture)
            error = self._error(picture)
            self._first_error = float(np.square(error).mean())
        # An ordered dither holds still and compresses. Scaling it by each pixel's own error
        # leaves alone the colours that the palette has.
        height, width, _ = picture.shape
        gain = _BAYER[np.arange(height)[:, None] % 4, np.arange(width) % 4, None]
        push = np.clip(error * gain / 6, -_MOST_DITHER, _MOST_DITHER)
        return self._nearest(np.clip(picture + push.round(), 0, 255).astype(np.uint8))

    def _nearest(self, picture: _Pixels) -> Image.Image:
        return Image.fromarray(picture).quantize(palette=self._image, dither=Image.Dither.NONE)

    def _error(self, picture: _Pixels) -> NDArray[np.float32]:
        nearest = np.asarray(self._nearest(picture).convert("RGB"))
        return picture.astype(np.float32) - nearest.astype(np.float32)


def _palette_for(picture: _Pixels) -> Image.Image:
    pixels = picture.reshape(-1, 3)
    sample = pixels[None, np.random.default_rng(0).integers(len(pixels), size=_SAMPLED)]
    return Image.fromarray(sample).quantize(_COLOURS, Image.Quantize.MEDIANCUT, kmeans=_SETTLED)
