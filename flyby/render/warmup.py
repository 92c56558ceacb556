"""Loads the kernels before they are needed, so that none is compiled in the middle of a flight."""

import numpy as np

from flyby.base.constants import RETRO_WIDTH
from flyby.model.camera import Camera
from flyby.render.classic.curves import trace_curves
from flyby.render.classic.retro import walk_columns
from flyby.render.gl.readback import drop_alpha
from flyby.render.ground.rings import BLOCK, Rings, squares_in_view, store, surface_at
from flyby.render.ground.tiles import COARSEST, Light, LitTiles, Tiles
from flyby.render.shaded.trees import trees_in_view
from flyby.render.visibility.borders import find_borders
from flyby.render.visibility.lens import make_lens
from flyby.render.visibility.mesh import choose_patches
from flyby.render.visibility.sweep import fan, sweep
from flyby.terrain.world import World

_SIDE = 64


def warm_up() -> None:
    world = World(wraps=False)
    world.valley(0.0)
    world.highest(-1.0, 1.0, 0.0, 1.0)
    tiles = Tiles(world)
    LitTiles(tiles, Light(0.0, 1.0, True)).lit((COARSEST, 0, 0))
    ground, trees = tiles.apron((0, 0, 0)), tiles.trees((0, 0, 0))

    heights = np.zeros((1, _SIDE, _SIDE, 2), np.float32)
    peaks = np.zeros((1, _SIDE // BLOCK, _SIDE // BLOCK), np.float32)
    store(heights[0], peaks[0], ground, ground, 0, 0)
    rings = Rings(heights, peaks, 0.0, 200.0, 0.0, 8.0, 8.0)
    lens, hits = make_lens(Camera(), (RETRO_WIDTH, 1)), np.zeros((1, RETRO_WIDTH), np.int32)
    rays = lens.from_centres
    surface_at(rings, 0.0, 0.0)
    squares_in_view(0.0, 0.0, _SIDE, 1.0, *lens.azimuths)
    sweep(hits, RETRO_WIDTH, rays, fan(rays, *lens.size, *lens.azimuths, 1.0), rings)
    find_borders(hits, RETRO_WIDTH, rays, 1.0, 1.0, 1.0)
    choose_patches(rings, *lens.azimuths)
    trees_in_view(trees, np.zeros(3), lens.to_pixel, lens.size, lens.focal, 1.0)
    trace_curves(rings, lens.to_pixel, lens.size, 0.0, True)
    walk_columns(hits, rays, rings, 0.0, 1)
    drop_alpha(np.zeros(4, np.uint32), np.zeros(3, np.uint32))
