"""The seam between the two ways of finding each pixel's ground.

A graphics card draws a mesh. A software renderer is slow at triangles, so there the processor
sweeps planes instead. Both need only OpenGL 3.3, and write the same `hits`.
"""

import os
from collections.abc import Callable
from itertools import pairwise

import moderngl
import numpy as np

from flyby.base.errors import choose
from flyby.base.size import Size
from flyby.model.lens import Lens
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import MORPH_FROM, Rings
from flyby.render.clipmap.workers import CORES, Workers
from flyby.render.gl.context import has_gpu
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.uniforms import Textures
from flyby.render.quality import Quality
from flyby.render.visibility.mesh import Mesh
from flyby.render.visibility.survey import survey
from flyby.render.visibility.sweep import Hits, fan, sweep

SWEEP, MESH = PATHS = ("sweep", "mesh")
_SIDES = np.array([(1, 0), (0, 1), (0, -1), (-1, 0)])  # see hit_side in shaders/lib/hits.glsl
# Where the parts of a sweep end. They get smaller, so that the threads finish together.
_SHARES = (1.0 - np.linspace(1.0, 0.0, 4 * CORES + 1) ** 2).tolist()
CLOSE_PIXEL = 0.026  # ground on which a pixel is narrower than this is close


def drawing_path(ctx: moderngl.Context) -> str:
    """The environment's FLYBY_PATH overrides the choice."""
    if chosen := os.environ.get("FLYBY_PATH"):
        return choose(chosen, PATHS, "FLYBY_PATH")
    return MESH if has_gpu(ctx) else SWEEP


class Finder(Owner):
    def __init__(self, ctx: moderngl.Context, workers: Workers) -> None:
        super().__init__()
        self._workers = workers
        self._mesh = self.add(Mesh(ctx)) if drawing_path(ctx) == MESH else None
        self.meshed = self._mesh is not None
        self._hits = self.add(Canvas(ctx, 4, "i4"))
        self._sky: Hits | None = None

    def find(self, lens: Lens, rings: Rings, given: Textures, quality: Quality) -> Textures:
        width, height = lens.size
        if self._mesh:
            self._mesh.draw(self._hits.sized((height, -(-width // 4))), lens, rings, given)
            return given._replace(hits=self._hits.texture)

        swept = rings._replace(shape_reach=min(rings.shape_reach, quality.shape_reach))

        def in_parts(hits: Hits) -> None:
            headings = fan(lens.from_centres, width, height, *lens.azimuths, quality.plane_gap)
            ends = pairwise(round(share * (len(headings) - 1)) for share in _SHARES)
            parts = (headings[first : last + 1] for first, last in ends if first < last)
            rays = lens.from_centres
            self._workers.each(lambda part: sweep(hits, width, rays, part, swept), parts)

        return self.find_with(in_parts, lens, rings, given)

    def find_with(
        self, fill: Callable[[Hits], None], lens: Lens, rings: Rings, given: Textures
    ) -> Textures:
        """`fill` writes the ground's hits into an array of sky."""
        # Until the survey has cleared it again, an interrupt would leave ground in it.
        hits, self._sky, shape = self._sky, None, (-(-lens.size[0] // 4), lens.size[1], 4)
        if hits is None or hits.shape != shape:
            hits = np.zeros(shape, np.int32)
        fill(hits)
        if used := lens.size[0] % 4:  # what lies beyond the picture must not pass for sky
            hits[-1, :, used:] = hits[-1, :, used - 1 : used]
        self._hits.sized((hits.shape[1], len(hits)))
        self._hits.texture.write(hits)
        depths = CLOSE_PIXEL * lens.focal, MORPH_FROM * rings.shape_reach
        cells, self._sky = survey(hits, lens.from_centres, *depths), hits
        return given._replace(hits=self._hits.texture, survey=cells)

    def depths(self, size: Size) -> Singles:
        """What was last found. A pixel on a silhouette has the ground that covers most of it."""
        width, height = size
        on_its_side = np.frombuffer(self._hits.texture.read(), np.int32).reshape(-1, height, 4)
        hits = on_its_side.transpose(1, 0, 2).reshape(height, -1)[:, :width]
        nearness = (hits & ~255).view(np.float32)
        rows, columns = np.nonzero(hits & 128)
        down, right = _SIDES[hits[rows, columns] & 3].T
        beside = nearness[(rows + down).clip(0, height - 1), (columns + right).clip(0, width - 1)]
        nearness[rows, columns] = np.maximum(beside, nearness[rows, columns])
        with np.errstate(divide="ignore"):
            return np.ascontiguousarray(1 / nearness)
