"""Loads the kernels before they are needed, so that none is compiled in the middle of a flight.

numba compiles on one core. So on a first launch, other processes fill its cache with some of the
groups below. Run as a module, this is such a process.
"""

import gc
import subprocess
import sys
from contextlib import suppress

import numpy as np

from flyby.base.compiling import reporting
from flyby.base.constants import RETRO_WIDTH
from flyby.ground.grid import Heights
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.lens import make_lens
from flyby.render.classic.curves import trace_curves
from flyby.render.classic.retro import walk_columns
from flyby.render.clipmap.light import APRON, TILE
from flyby.render.clipmap.rings import BLOCK, Rings, squares_in_view, store, surface_at
from flyby.render.clipmap.tiles import COARSEST, Key, Light, LitTiles, Tiles
from flyby.render.clipmap.workers import CORES
from flyby.render.gl.readback import drop_alpha
from flyby.render.shaded.trees import near_first, trees_in_view
from flyby.render.visibility.borders import find_borders
from flyby.render.visibility.mesh import choose_patches
from flyby.render.visibility.sweep import fan, sweep


class _Level(Tiles):
    """Tiles that need no ground to be grown."""

    def heights(self, key: Key) -> Heights:
        return np.zeros((TILE, TILE), np.float32)


def _home() -> None:
    world = World("plains")
    world.valley(0.0)
    world.tile(0, 0, 1)


def _country() -> None:
    World("plains", wraps=False).tile(-TILE, 0, 1)


def _surface() -> None:
    tiles, lens = _Level(World(wraps=False)), make_lens(Camera(), (1, 1))
    LitTiles(tiles, Light(0.0, 1.0, True)).lit((COARSEST, 0, 0))
    view = lens.to_pixel, lens.size, lens.focal, 1.0
    near_first(trees_in_view(tiles.trees((0, 0, 0)), (0.0, 0.0, 0.0), *view), 1)


def _view() -> None:
    heights = np.zeros((1, TILE, TILE, 2), np.float32)
    peaks = np.zeros((1, TILE // BLOCK, TILE // BLOCK), np.float32)
    ground = np.zeros((TILE + 2 * APRON,) * 2, np.float32)
    store(heights[0], peaks[0], ground, ground, 0, 0)
    rings = Rings(heights, peaks, 0.0, 200.0, 0.0, 8.0, 8.0)
    lens, hits = make_lens(Camera(), (RETRO_WIDTH, 1)), np.zeros((RETRO_WIDTH, 1, 4), np.int32)
    rays = lens.from_centres
    surface_at(rings, 0.0, 0.0)
    squares_in_view(0.0, 0.0, TILE, 1.0, *lens.azimuths)
    sweep(hits, RETRO_WIDTH, rays, fan(rays, *lens.size, *lens.azimuths, 1.0), rings)
    find_borders(hits, rays, 1.0, 1.0, 1.0)
    choose_patches(rings, *lens.azimuths)
    trace_curves(rings, lens.to_pixel, lens.size, 0.0, True)
    walk_columns(hits, rays, rings, 0.0, 1)
    drop_alpha(np.zeros((1, 1, 4), np.uint32), np.zeros((1, 1, 3), np.uint32))


_GROUPS = {"country": _country, "home": _home, "surface": _surface, "view": _view}
# What each other process takes, by how many there may be. Home and country have much in common.
_SHARES = [[], ["surface view"], ["surface", "view"], ["home", "surface", "view"]]


def warm_up() -> None:
    helpers: list[subprocess.Popen[bytes]] = []
    shares = _SHARES[min(CORES, len(_SHARES)) - 1]
    unstarted = list(shares)

    def start_helpers(_: float) -> None:
        while unstarted:
            command = [sys.executable, "-P", "-m", __name__, *unstarted.pop().split()]
            with suppress(OSError):  # what a helper does not compile is compiled here
                quiet = subprocess.DEVNULL
                helpers.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))

    try:
        with reporting(start_helpers):
            _country()
        for helper in helpers:
            helper.wait()
        for group in _GROUPS.values():
            group()
    finally:
        for helper in helpers:
            helper.kill()
            helper.wait()


if __name__ == "__main__":
    gc.disable()
    for name in sys.argv[1:]:
        _GROUPS[name]()
