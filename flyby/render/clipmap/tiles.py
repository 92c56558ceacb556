"""What the renderer makes of each tile of ground, whatever the light: heights, maps and trees.

Each is a pure function of the world and the tile, so the order in which they are made never shows.
"""

import numpy as np

from flyby.base.seeds import seed_key
from flyby.ground.cache import TILE, Key, Shelf, Tiles, patch_of
from flyby.ground.source import Source
from flyby.render.clipmap.maps import APRON, Bytes, Singles, pack_maps
from flyby.render.clipmap.woods import plant

COARSEST = 7  # so a shadow reaches 16 * 128 units
_NO_SEA = -1e5
_DRY = np.zeros((TILE, TILE), np.uint8)
# Where each third of an apron comes from in a neighbour, and where it goes.
_THIRDS = (
    (-1, slice(-APRON, None), slice(APRON)),
    (0, slice(None), slice(APRON, -APRON)),
    (1, slice(APRON), slice(-APRON, None)),
)


def parent(key: Key) -> Key:
    return key[0] + 1, key[1] >> 1, key[2] >> 1


def around(key: Key) -> list[Key]:
    level, column, row = key
    return [(level, column + dx, row + dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1)]


def sea_level(source: Source) -> float:
    """A height below which there is only sea. Its shores are drawn exactly, between samples."""
    return 0.0 if source.bounds[0] >= 0.0 else _NO_SEA


def apron(tiles: Tiles, key: Key) -> Singles:
    """The heights, with APRON more on every side."""
    level, column, row = key
    ground = np.empty((TILE + 2 * APRON,) * 2, np.float32)
    for dz, from_rows, to_rows in _THIRDS:
        for dx, from_columns, to_columns in _THIRDS:
            beside = heights_of(tiles, (level, column + dx, row + dz))
            ground[to_rows, to_columns] = beside[from_rows, from_columns]
    return ground


def _heights(tiles: Tiles, key: Key) -> Singles:
    """The surface, but the bed where the sea covers it."""
    ground, water, _ = patch_of(tiles, key)
    if shore_of(tiles, key) is not _DRY:  # which is made while its patch is at hand
        ground = np.where(water > sea_level(tiles.source), np.maximum(ground, water), ground)
    return ground[1:-1, 1:-1].copy()


def _shore(tiles: Tiles, key: Key) -> Bytes:
    """Over 127 under a river or a lake, by 40 for each unit of its depth."""
    ground, water, _ = patch_of(tiles, key)
    if not (wet := water > sea_level(tiles.source)).any():
        return _DRY
    shore: Bytes = np.ceil(127 + 40 * (water - ground)).clip(0, 255).astype(np.uint8)
    return shore[1:-1, 1:-1] * wet[1:-1, 1:-1]


def _maps(tiles: Tiles, key: Key) -> Bytes:
    (level, column, row), source = key, tiles.source
    top = np.maximum(apron(tiles, key), np.float32(sea_level(source)))
    patch = patch_of(tiles, key)
    colours = source.paint(patch, column * TILE << level, row * TILE << level, 1 << level)[0]
    bed, water = (np.array(layer, order="C") for layer in patch[:2])
    maps = np.empty((2, TILE, TILE, 4), np.uint8)
    pack_maps(top, bed, water, colours, float(1 << level), maps.view(np.uint32)[..., 0])
    if level:  # so that those which are still to be painted stay. A flight asks about level 0
        patch_of.spare(tiles, key)
    return maps


def _trees(tiles: Tiles, key: Key) -> Singles:
    (_, column, row), land = key, tiles.source.description
    place = seed_key(land.seed, "trees"), column * TILE, row * TILE, land.period
    return plant(apron(tiles, key), maps_of(tiles, key), float(tiles.source.bounds[0]), *place)


# A whole circle of the larger rings has about 1,400 tiles, and 2,100 with their neighbours.
heights_of = Shelf(_heights, 2700)
shore_of = Shelf(_shore, 2700)
maps_of = Shelf(_maps, 1750)  # the shape and the paint
trees_of = Shelf(_trees, 300)  # on level 0; see `plant`
