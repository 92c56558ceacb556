"""Keeps the 10 curves ahead and their inter-curves on the GPU, with their light and shadow.

Rows live in ring textures. Each is uploaded and lit once, a slice at a time as it nears the
horizon, so no frame pays for a whole pair. After a jump, everything catches up at once.
"""

import math
from collections.abc import Iterator

import moderngl
import numpy as np

from flyby.base.constants import CURVES, DEPTH, SAMPLES, SPACING
from flyby.model.camera import Camera
from flyby.render.daylight import DAYLIGHTS
from flyby.render.gl.passes import Canvas, Owner, Pass
from flyby.terrain.ground import MARGIN
from flyby.terrain.route import parting_curve
from flyby.terrain.world import World

RING = 1024  # rows
_SLICE = 8  # rows; divides the ring
_SHADOW_REACH = 3 * SPACING  # so three hidden pairs lie beyond the horizon
_SKY_REACH = 24  # how far off ground still hides part of the sky
_WARP_REACH = 3  # shading reads this many rows around a hit
_LIT_AHEAD = DEPTH + _WARP_REACH
# A whole number of slices, so that both kinds of work fall on one frame and the others are free.
_LEAD = (_SHADOW_REACH // _SLICE + 2) * _SLICE
_MAPS = ("light", "surface", "lit")  # see shaders/maps.glsl


class _Band:
    """The rows of a ring that are up to date."""

    def __init__(self) -> None:
        self._first = self._end = 0

    def forget_from(self, row: float) -> None:
        self._end = int(max(min(self._end, row), self._first)) // _SLICE * _SLICE

    def missing(self, first: int, end: int) -> Iterator[tuple[int, int]]:
        """Runs (first row, count) to fill, none across the ring's seam, to hold just this range."""
        first, end = first // _SLICE * _SLICE, -(-end // _SLICE) * _SLICE
        kept_first, kept_end = max(first, self._first), min(end, self._end)
        gaps = [(first, kept_first), (kept_end, end)] if kept_first < kept_end else [(first, end)]
        self._first = self._end = 0  # in case the caller is interrupted
        for start, stop in gaps:
            while start < stop:
                count = min(stop - start, RING - start % RING)
                yield start, count
                start += count
        self._first, self._end = first, end


class Scroller(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        # Each height comes with its right neighbour, so the sweep needs one fetch for both.
        self._heights = self.add(Canvas(ctx, 2, "f4", smooth=True, wraps=True))
        self._paint = self.add(Canvas(ctx))
        maps = {name: self.add(Canvas(ctx, smooth=True, wraps=True)) for name in _MAPS}
        for ring in (self._heights, self._paint, *maps.values()):
            ring.sized((SAMPLES, RING)).clear()
        self._maps = {name: ring.texture for name, ring in maps.items()}
        self._baked = self.add(ctx.framebuffer(list(self._maps.values())))
        self._bake = self.add(
            Pass(ctx, "bake.frag", SHADOW_REACH=_SHADOW_REACH, SKY_REACH=_SKY_REACH, RING=RING)
        )
        self._summits = np.zeros(RING, np.float32)
        self._loaded, self._lit = _Band(), _Band()
        self._world: World | None = None
        self._time_of_day = ""

    def follow(self, world: World, camera: Camera) -> dict[str, object]:
        """Loads the ground around a camera. Returns the uniforms of shaders/rows.glsl."""
        self._change_world(world)
        row = math.floor(camera.distance)
        behind, ahead = _SKY_REACH + 2 * _SLICE, _LIT_AHEAD + _LEAD
        for first, count in self._loaded.missing(row - behind, row + ahead):
            rows, top = world.rows(first, count), first % RING
            pairs = np.stack([rows, np.roll(rows, -1, axis=1)], axis=2)
            self._heights.texture.write(pairs, (0, top, SAMPLES, count))
            self._summits[top : top + count] = rows.max(axis=1)
        in_view = self._summits.take(np.arange(row, row + CURVES * SPACING + 1), mode="wrap")
        return {
            "heights": self._heights.texture,
            **self._maps,
            # Only these remainders reach the GPU: float32 distances shake after a long flight.
            "position": (camera.x % SAMPLES, camera.altitude, camera.distance - row),
            "ring_row": row % RING,
            "pair_row": row % SPACING,
            "summit": max(float(in_view.max()), 0.0),
        }

    def light(self, world: World, camera: Camera, time_of_day: str) -> None:
        """Paints the rows in view and traces their shadows. Call `follow` first."""
        if time_of_day != self._time_of_day:
            self._lit.forget_from(-math.inf)
            self._time_of_day = time_of_day
        row, daylight = math.floor(camera.distance), DAYLIGHTS[time_of_day]
        for first, count in self._lit.missing(row - _WARP_REACH, row + _LIT_AHEAD):
            paint = world.colours(first, count)
            np.sqrt(paint[..., :3], out=paint[..., :3])  # keeps dark colours apart in 8 bits
            paint[..., 3] = 0.5 + 0.5 * paint[..., 3]
            self._baked.viewport = area = (0, first % RING, SAMPLES, count)
            self._paint.texture.write((paint * 255 + 0.5).astype(np.uint8), area)
            self._bake.draw(
                self._baked,
                heights=self._heights.texture,
                paint=self._paint.texture,
                sun=daylight.sun,
                sunlight=daylight.sunlight,
                skylight=daylight.skylight,
            )

    def _change_world(self, world: World) -> None:
        old, self._world = self._world, world
        if world is not old:
            changed = -math.inf
            if old is not None and old.seed == world.seed:
                changed = parting_curve(old.route, world.route) * SPACING - MARGIN
            self._loaded.forget_from(changed)
            self._lit.forget_from(changed - _SHADOW_REACH - 1)
