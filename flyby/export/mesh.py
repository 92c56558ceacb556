"""The ground as a glTF mesh: one vertex a sample, Y up, the flight along -Z.

The first sample is the origin, because float32 could not hold a place far into a flight.
"""

import io
from pathlib import Path

import numpy as np
import pygltflib as gltf

from flyby.base.constants import SAMPLES
from flyby.base.png import write_png
from flyby.export.area import height_range
from flyby.export.engines import true_size_settings
from flyby.export.formats import Choices, Written
from flyby.export.gltf import Model, matt
from flyby.export.maps import draw_maps, normals
from flyby.export.swath import Swath
from flyby.export.tile import Tile
from flyby.export.waters import water_levels, water_mesh
from flyby.ground.paint import linear
from flyby.ground.world import Heights

_WATER_OPACITY = 0.45  # the bed below is already tinted by its depth


def write(area: Swath | Tile, path: Path, choices: Choices) -> Written:
    model = Model()
    written = _add_tile(model, area) if isinstance(area, Tile) else _add_swath(model, area)
    model.save(path)
    return written


def _add_swath(model: Model, swath: Swath) -> Written:
    """The surface as it is drawn, with level water and colours at the vertices."""
    heights = np.empty(swath.shape, np.float32)
    upward, colours = np.empty((2, *swath.shape, 3), np.float32)
    for place, distance, count in swath.pieces():
        # A row more at either end, so that the normals of two exports agree where they meet.
        rows = np.maximum(swath.world.rows(distance - 1, count + 2), 0.0)
        heights[place] = rows[1:-1]
        upward[place] = _y_up(normals(rows[:, np.arange(-1, SAMPLES + 1) % SAMPLES], 1))
        colours[place] = np.clip(swath.world.colours(distance, count)[..., :3], 0.0, 1.0)
    vertices = {"POSITION": _positions(heights, 1), "NORMAL": upward, "COLOR_0": colours}
    return _written(model.add_grid(swath.name, matt("ground"), swath.facts, **vertices), heights)


def _add_tile(model: Model, tile: Tile) -> Written:
    """The ground and the sea bed under a texture, and the water as a mesh of its own."""
    heights, facts = tile.ground(), tile.facts | true_size_settings(tile, 1)
    upward, levels = np.empty((*tile.shape, 3), np.float32), np.empty(tile.shape, np.float32)
    for rows, columns, around in tile.patches("Finding normals"):
        upward[rows, columns] = _y_up(normals(around.ground, tile.step))
        levels[rows, columns] = water_levels(around)
    # Each vertex lies on the middle of its pixel, and the picture's top row is the farthest.
    middles = (np.arange(tile.size, dtype=np.float32) + 0.5) / tile.size
    uvs = np.stack(np.meshgrid(middles, middles[::-1], copy=False), axis=-1)
    png = io.BytesIO()
    write_png(png, draw_maps(tile, ["colour"])["colour"], {})
    material = matt("ground", baseColorTexture=model.add_texture("colour", png.getvalue()))
    vertices = {"POSITION": _positions(heights, tile.step), "NORMAL": upward, "TEXCOORD_0": uvs}
    triangles = model.add_grid(tile.name, material, facts, **vertices)
    if (wet := levels > heights).any():
        places, corners = water_mesh(levels, wet, tile.step)
        up = np.full_like(places, (0, 1, 0))
        triangles += model.add_mesh("water", _water(tile), {}, corners, POSITION=places, NORMAL=up)
    return _written(triangles, heights, **facts)


def _water(tile: Tile) -> gltf.Material:
    palette = tile.world.terrain_at(tile.distance + tile.width / 2).colours
    colour = (linear(palette.deep) + linear(palette.shallow)) / 2
    surface = gltf.PbrMetallicRoughness(
        baseColorFactor=[*colour.tolist(), _WATER_OPACITY], metallicFactor=0, roughnessFactor=0.1
    )
    return gltf.Material(
        name="water",
        pbrMetallicRoughness=surface,
        emissiveFactor=(palette.glow * colour).tolist(),
        alphaMode=gltf.BLEND,
    )


def _positions(heights: Heights, step: int) -> Heights:
    rows, columns = heights.shape
    positions = np.empty((rows, columns, 3), np.float32)
    positions[..., 0] = step * np.arange(columns)
    positions[..., 1] = heights
    positions[..., 2] = -step * np.arange(rows)[:, None]
    return positions


def _y_up(vectors: Heights) -> Heights:
    """From (right, ahead, up)."""
    return vectors[..., [0, 2, 1]] * np.array([1, 1, -1], np.float32)


def _written(triangles: int, heights: Heights, **facts: str) -> Written:
    return Written(f"{triangles:,} triangles, {height_range(heights.min(), heights.max())}", facts)
