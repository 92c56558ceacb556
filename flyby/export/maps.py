"""A tile's maps of colour, slope, cover and water: a pixel to a sample, the far edge on top."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from PIL import Image

from flyby.export.tile import Tile
from flyby.ground.fractal.erosion.regime import DEPOSIT, FLOW
from flyby.ground.grown import is_eroded
from flyby.ground.source import Patch
from flyby.ground.world import Heights, World

_DEPTH_STEPS = 256  # greys to a unit of water


def normals(around: Heights, step: int) -> Heights:
    """Unit vectors (right, ahead, up) for all but the outermost samples."""
    right, ahead = around[1:-1, :-2] - around[1:-1, 2:], around[:-2, 1:-1] - around[2:, 1:-1]
    upward = np.stack([right, ahead, np.full_like(right, 2 * step)], axis=-1)
    unit: Heights = upward / np.linalg.norm(upward, axis=-1, keepdims=True)
    return unit


class _Piece:
    """Part of a tile. Its patch has one more sample on every side."""

    def __init__(self, tile: Tile, patch: Patch, x: int, distance: int) -> None:
        self.tile, self.patch, self._place = tile, patch, (x, distance)

    @cached_property
    def paint(self) -> Heights:
        return self.tile.world.source.paint(self.patch, *self._place, self.tile.step).clip(0, 1)


def _colour(piece: _Piece) -> Heights:
    """sRGB, without light or shadow."""
    light = piece.paint[0, ..., :3]
    srgb: Heights = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return 255 * srgb


def _normal(piece: _Piece) -> Heights:
    """Green points up the picture, as OpenGL has it."""
    return (normals(piece.patch.ground, piece.tile.step) + 1) * 127.5


def _splat(piece: _Piece) -> Heights:
    """Rock, soil, woods and snow. Rounding the running total makes them add up to just 255."""
    totals = piece.paint[1].cumsum(axis=-1)
    shares: Heights = np.diff(np.rint(totals / totals[..., -1:] * 255), prepend=0)
    return shares


def _water(piece: _Piece) -> Heights:
    """Rounded up, so that only dry land is black."""
    depths = (piece.patch.water - piece.patch.ground)[1:-1, 1:-1]
    greys: Heights = np.ceil(depths * _DEPTH_STEPS).clip(0, 65535)
    return greys


def _soil(byte: int, piece: _Piece) -> Heights:
    return piece.patch.soil[1:-1, 1:-1, byte].astype(np.float32)


MAPS: dict[str, tuple[str, Callable[[_Piece], Heights]]] = {
    "colour": ("RGB", _colour),
    "normal": ("RGB", _normal),
    "splat": ("RGBA", _splat),
    "water": ("I;16", _water),
    "flow": ("L", partial(_soil, FLOW)),
    "deposit": ("L", partial(_soil, DEPOSIT)),
}


def maps_of(world: World) -> list[str]:
    """The names of those that a world has."""
    return [name for name in MAPS if is_eroded(world.source) or name not in ("flow", "deposit")]


def map_path(tile: Path, name: str) -> Path:
    return tile.with_name(f"{tile.stem}-{name}.png")


def draw_maps(tile: Tile, names: list[str]) -> dict[str, Image.Image]:
    pictures = {name: Image.new(MAPS[name][0], tile.shape) for name in names}
    for rows, columns, patch in tile.patches("Painting"):
        piece = _Piece(tile, patch, *tile.place(rows.start, columns.start))
        for name, picture in pictures.items():
            kind = np.uint16 if picture.mode == "I;16" else np.uint8
            pixels = np.rint(MAPS[name][1](piece)[::-1]).astype(kind)
            picture.paste(Image.fromarray(pixels), (columns.start, tile.size - rows.stop))
    return pictures
