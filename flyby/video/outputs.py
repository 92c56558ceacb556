"""The kinds of file that a flight can be rendered to."""

import importlib
import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError
from flyby.base.files import write_error
from flyby.base.size import Size

if TYPE_CHECKING:
    from flyby.video.job import Writer

FPS_RANGE = (0.1, 240.0)
_NUMBER = re.compile(r"%(0[1-9])?d")


@dataclass(frozen=True)
class Output:
    writer: str  # "module.function" in this package, imported only when it is used
    moves: bool = True
    sounds: bool = False
    even: bool = False  # 4:2:0 colour needs an even width and height
    fps: float = 60.0  # unless another is asked for
    most_fps: float = FPS_RANGE[1]

    def fitted(self, size: Size) -> Size:
        width, height = size
        return (width + width % 2, height + height % 2) if self.even else size

    def load_writer(self) -> "Writer":
        module, function = self.writer.split(".")
        writer: Writer = getattr(importlib.import_module(f"flyby.video.{module}"), function)
        return writer


OUTPUTS = {
    ".mp4": Output("movie.write_mp4", sounds=True, even=True),
    ".webm": Output("movie.write_webm", sounds=True, even=True),
    # A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two.
    ".gif": Output("gif.write_gif", fps=25.0, most_fps=50.0),
    ".png": Output("pictures.write_pictures", moves=False),
}


def frame_path(path: Path, number: int) -> Path:
    """`path` with the number in place of any `%04d` in its name."""
    return path.with_name(_NUMBER.sub(lambda field: field[0] % number, path.name))


def output_for(path: Path) -> Output:
    """The kind of file that `path` names, once it is clear that it can be written."""
    output = OUTPUTS.get(path.suffix.lower())
    if output is None:
        raise InputError(
            f"cannot tell what kind of file {path} should be. End its name in"
            f" {', '.join(OUTPUTS)}, or number frames as in frame-%04d.png."
        )
    if _NUMBER.search(path.name):
        if output.moves:
            raise InputError(f"{path}: only PNG frames are numbered, as in frame-%04d.png.")
        output = replace(output, moves=True)
    try:
        if frame_path(path, 0).is_dir():
            raise InputError(f"cannot write {path}: it is a folder. Choose another name.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise write_error(path, error) from error
    return output
