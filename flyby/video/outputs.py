"""The kinds of file that a flight can be rendered to."""

import glob
import importlib
import re
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError, MachineError
from flyby.base.files import check_writable
from flyby.base.size import Size
from flyby.model.camera import check_number

if TYPE_CHECKING:
    from flyby.video.job import Writer

FPS_RANGE = (0.1, 240.0)
SHUTTER_RANGE = (0.0, 360.0)  # degrees of a turn that takes one frame
_NTSC = (24, 30, 48, 60, 120, 240)  # whose rates times 1000/1001 go by names such as 29.97
_NUMBER = re.compile(r"%0[1-9]d|%d(?![^\W\d_])")  # but the %d of "50%dusk" begins a word


@dataclass(frozen=True)
class Output:
    writer: str  # "module.function" in this package, imported only when it is used
    moves: bool = True
    sounds: bool = False
    even: bool = False  # colour at half resolution needs an even width and height
    linear: bool = False  # it takes light and depth, and not the display's colours
    fps: float = 60.0  # unless another is asked for
    most_fps: float = FPS_RANGE[1]

    def fitted(self, size: Size) -> Size:
        width, height = size
        return (width + width % 2, height + height % 2) if self.even else size

    def rate(self, fps: float | None) -> float:
        """The frames a second to write when `fps` is asked for."""
        if fps is None:
            return self.fps
        fps = check_number("fps", fps, FPS_RANGE[0], self.most_fps)
        return next((n / 1.001 for n in _NTSC if abs(n / 1.001 - fps) < 0.005), fps)

    def load_writer(self) -> "Writer":
        module, function = self.writer.split(".")
        writer: Writer = getattr(importlib.import_module(f"flyby.video.{module}"), function)
        return writer


OUTPUTS = {
    ".mp4": Output("movie.write_mp4", sounds=True, even=True),
    ".webm": Output("movie.write_webm", sounds=True, even=True),
    ".mov": Output("movie.write_mov", sounds=True, even=True),
    # A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two.
    ".gif": Output("gif.write_gif", fps=25.0, most_fps=50.0),
    ".png": Output("pictures.write_png", moves=False),
    ".jpg": Output("pictures.write_jpeg", moves=False),
    ".jpeg": Output("pictures.write_jpeg", moves=False),
    ".exr": Output("exr.write_exr", moves=False, linear=True),
}


def has_encoders() -> bool:
    return find_spec("av") is not None


def is_numbered(path: Path) -> bool:
    return bool(_NUMBER.search(path.name))


def frame_path(path: Path, number: int) -> Path:
    """`path` with the number in place of any `%04d` in its name."""
    return path.with_name(_NUMBER.sub(lambda field: field[0] % number, path.name))


def frames_from(path: Path, first: int) -> list[Path]:
    """The files that a numbered `path` names and that exist, from that number on, in order."""
    if not (field := _NUMBER.search(path.name)):
        return []
    found = []
    for other in path.parent.glob(f"{glob.escape(path.name[: field.start()])}*"):
        digits = re.match("[0-9]*", other.name[field.start() :])
        assert digits
        # The name may go on with digits of its own.
        for number in {int(digits[0][: n + 1]) for n in range(len(digits[0]))}:
            if number >= first and frame_path(path, number) == other:
                found.append((number, other))
    return [other for _, other in sorted(found)]


def output_for(path: Path) -> Output:
    """The kind of file that `path` names, once it is clear that it can be written."""
    output = OUTPUTS.get(path.suffix.lower())
    if output is None or "\0" in str(path):
        raise InputError(
            f"cannot tell what kind of file {path} should be. End its name in"
            f" {', '.join(OUTPUTS)}, or number frames as in frame-%04d.png."
        )
    if is_numbered(path):
        if output.moves:
            raise InputError(
                f"{path}: only PNG frames, JPEG frames and EXR frames are numbered,"
                " as in frame-%04d.png."
            )
        output = replace(output, moves=True)
    if output.writer.startswith("movie.") and not has_encoders():
        raise MachineError(
            f"{path.suffix} needs PyAV, which has no ready-made package for Apple silicon before"
            " macOS 13. Write a .gif or frame-%04d.png instead, or install FFmpeg and then"
            " `pip install av`."
        )
    check_writable(frame_path(path, 0))
    return output
