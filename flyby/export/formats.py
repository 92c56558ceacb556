"""The table of export formats. A writer is imported only when it is used."""

from __future__ import annotations

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flyby.base.errors import InputError

if TYPE_CHECKING:
    from flyby.export.swath import Swath


@dataclass(frozen=True)
class Format:
    module: str  # in this package, with a function `write`
    about: str
    fewest: int  # curves
    most: int

    def write(self, swath: Swath, path: Path) -> str:
        """Writes the file, and returns a few words on what it holds."""
        remark: str = importlib.import_module(f"flyby.export.{self.module}").write(swath, path)
        return remark


FORMATS = {
    ".npy": Format("array", "float32 heights for NumPy", 1, 20_000),
    ".png": Format("heightmap", "a 16-bit heightmap", 1, 2_000),
    ".glb": Format("mesh", "a coloured glTF mesh", 2, 200),
    ".svg": Format("drawing", "ridgelines for a pen plotter", 2, 200),
}


def format_for(path: Path, curves: int) -> Format:
    """The format that a file's suffix names, if it holds so many curves."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"cannot export to {path}. End its name in one of: {', '.join(FORMATS)}.")
    form = FORMATS[suffix]
    if not form.fewest <= curves <= form.most:
        cure = " Export a longer stretch in parts, with --first." if curves > form.most else ""
        raise InputError(
            f"--curves must be from {form.fewest} to {form.most:,} for {suffix},"
            f" not {curves!r:.40}.{cure}"
        )
    return form
