"""The table of export formats, and what may be chosen. A writer is imported only to be used."""

from __future__ import annotations

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flyby.base.errors import InputError, shown

if TYPE_CHECKING:
    from flyby.export.area import Area

SMALLEST_TILE, LARGEST_TILE = 33, 8193
PAPERS = {  # mm
    "A5": (148, 210),
    "A4": (210, 297),
    "A3": (297, 420),
    "A2": (420, 594),
    "letter": (215.9, 279.4),
}
DENSITIES = {"sparse": 6, "normal": 3, "dense": 2, "full": 1}  # rows from one line to the next


@dataclass(frozen=True)
class Choices:
    range: tuple[float, float] | None = None  # the heights of black and white
    paper: str | None = None
    density: str = "normal"


@dataclass(frozen=True)
class Written:
    remark: str  # a few words on what the file holds
    facts: dict[str, str] = field(default_factory=dict)  # all that is stored with it
    notice: str | None = None


class Format(NamedTuple):
    writer: str  # "module.function" in this package
    about: str
    fewest: int  # curves
    most: int
    largest_tile: int = LARGEST_TILE
    flags: tuple[str, ...] = ()  # those that not every format takes
    holds_text: bool = True

    def write(self, area: Area, path: Path, choices: Choices) -> Written:
        module, function = self.writer.split(".")
        write = getattr(importlib.import_module(f"flyby.export.{module}"), function)
        written: Written = write(area, path, choices)
        return written


_RAW = Format(
    "heightmap.write_raw", "bare 16-bit heights", 1, 2_000, flags=("--range",), holds_text=False
)
FORMATS = {
    ".npy": Format("array.write", "float32 heights for NumPy", 1, 20_000, holds_text=False),
    ".png": Format("heightmap.write_png", "a 16-bit heightmap", 1, 2_000, flags=("--range",)),
    ".r16": _RAW,
    ".raw": _RAW,
    ".glb": Format("mesh.write", "a coloured glTF mesh", 2, 200, 2049),
    ".svg": Format(
        "drawing.write", "ridgelines for a pen plotter", 2, 200, 0, ("--paper", "--density")
    ),
}


def format_for(path: Path, curves: int, tile: int | None) -> Format:
    """The format that a file's suffix names, if it holds such a tile, or else so many curves."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"cannot export to {path}. End its name in one of: {', '.join(FORMATS)}.")
    form = FORMATS[suffix]
    if tile is None:
        if not form.fewest <= curves <= form.most:
            cure = " Export a longer stretch in parts, with --first." if curves > form.most else ""
            raise InputError(
                f"--curves must be from {form.fewest} to {form.most:,} for {suffix},"
                f" not {shown(curves)}.{cure}"
            )
    elif not form.largest_tile:
        raise InputError(f"{suffix} holds curves, not a tile. Give --curves in place of --tile.")
    elif not SMALLEST_TILE <= tile <= form.largest_tile:
        cure = " Raise --step, or export several, with --corner." if tile > SMALLEST_TILE else ""
        raise InputError(
            f"--tile must be from {SMALLEST_TILE} to {form.largest_tile} for {suffix},"
            f" not {shown(tile)}.{cure}"
        )
    return form
