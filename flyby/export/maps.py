"""A tile's colour, normal and splat pictures: a pixel to a sample, with the far edge on top."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flyby.export.tile import Tile
from flyby.ground.source import at_sea_level
from flyby.ground.world import Heights


def normals(around: Heights, step: int) -> Heights:
    """Unit vectors (right, ahead, up) for all but the outermost samples."""
    right, ahead = around[1:-1, :-2] - around[1:-1, 2:], around[:-2, 1:-1] - around[2:, 1:-1]
    upward = np.stack([right, ahead, np.full_like(right, 2 * step)], axis=-1)
    unit: Heights = upward / np.linalg.norm(upward, axis=-1, keepdims=True)
    return unit


def _colour(tile: Tile, around: Heights, x: int, distance: int) -> Heights:
    """sRGB, without light or shadow."""
    light = tile.world.source.paint(at_sea_level(around), x, distance, tile.step)[0][..., :3].clip(
        0, 1
    )
    srgb: Heights = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return 255 * srgb


def _normal(tile: Tile, around: Heights, x: int, distance: int) -> Heights:
    """Green points up the picture, as OpenGL has it."""
    return (normals(around, tile.step) + 1) * 127.5


def _splat(tile: Tile, around: Heights, x: int, distance: int) -> Heights:
    """Rock, soil, woods and snow. Rounding the running total makes them add up to just 255."""
    totals = (
        tile.world.source.paint(at_sea_level(around), x, distance, tile.step)[1]
        .clip(0, 1)
        .cumsum(axis=-1)
    )
    shares: Heights = np.diff(np.rint(totals / totals[..., -1:] * 255), prepend=0)
    return shares


MAPS: dict[str, tuple[str, Callable[[Tile, Heights, int, int], Heights]]] = {
    "colour": ("RGB", _colour),
    "normal": ("RGB", _normal),
    "splat": ("RGBA", _splat),
}


def map_path(tile: Path, name: str) -> Path:
    return tile.with_name(f"{tile.stem}-{name}.png")


def draw_map(tile: Tile, name: str) -> Image.Image:
    mode, paint = MAPS[name]
    picture = Image.new(mode, tile.shape)
    for rows, columns, around in tile.patches(f"Painting the {name} map"):
        values = paint(tile, around, *tile.place(rows.start, columns.start))
        pixels: NDArray[np.uint8] = np.rint(values[::-1]).astype(np.uint8)
        picture.paste(Image.fromarray(pixels), (columns.start, tile.size - rows.stop))
    return picture
