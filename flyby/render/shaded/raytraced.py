"""The ray-traced mode's passes, from the sky to the trees."""

import math
from functools import cached_property
from typing import Any

import moderngl
import numpy as np

from flyby.model.lens import Lens
from flyby.model.shot import Shot
from flyby.render.clipmap.rings import MORPH_FROM, Rings
from flyby.render.clipmap.sector import Sector
from flyby.render.clipmap.shadows import MAP_DEFINES
from flyby.render.gl.packed import SQUARE, PackedCanvas
from flyby.render.gl.passes import Pass, depth_test
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.squares import CLOSE, FAR, GROUND, SKY, Squares, draw_whole, square_pass
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.uniforms import Conditions, Textures, UniformBuffer
from flyby.render.quality import QUALITY, Quality
from flyby.render.shaded.clouds import (
    BILLOW_LAYERS,
    BILLOWS_ACROSS,
    CLOUD_TILE,
    MAP_RANGE,
    MAP_SIDE,
    CloudPatterns,
)
from flyby.render.shaded.detail import DETAIL_SIZE, LAYERS, Detail
from flyby.render.shaded.heavens import Heavens, has_lights
from flyby.render.shaded.trees import SHADOW_REACH, Trees
from flyby.render.shaded.weather import SKY_SIZE, conditions_of
from flyby.render.visibility.finder import CLOSE_PIXEL

_SHARED: dict[str, Any] = MAP_DEFINES | {"SKY_COLUMNS": SKY_SIZE[0], "SKY_ROWS": SKY_SIZE[1]}
_SHARED |= {"CLOUD_TILE": CLOUD_TILE, "CLOUD_TEXELS": MAP_SIDE, "HEAP_RANGE": MAP_RANGE}
_DEFINES: dict[str, Any] = _SHARED | LAYERS | {"DETAIL_SIZE": DETAIL_SIZE}
_DEFINES |= {"CLOSE_PIXEL": CLOSE_PIXEL, "SHADOW_REACH": SHADOW_REACH}
_DEFINES |= {"BILLOWS_ACROSS": BILLOWS_ACROSS, "BILLOW_LAYERS": BILLOW_LAYERS}
_MIRROR_SHRINK, _SHAFTS_ACROSS = 3, 256
_SAG = 60.0  # by which billows may reach below the clouds' base
_MOST_IN_A_DRAW = 250_000  # texels of cloud; Windows resets a card that takes two seconds over one


class Raytracer(Owner):
    def __init__(self, ctx: moderngl.Context, packed: PackedCanvas, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._packed, self._lap = ctx, packed, stopwatch.lap
        self._detail = self.add(Detail(ctx))
        self._clouds = self.add(CloudPatterns(ctx))
        self._conditions = self.add(UniformBuffer(ctx, Conditions))
        self._sky, self._table = self.add(Canvas(ctx, 4, "f4", smooth=True)), b""
        self._sky.sized(SKY_SIZE)
        self._backdrop = self.add(Canvas(ctx, 4, "f2", smooth=True, outputs=2))
        self._mirror = self.add(Canvas(ctx, 4, "f2", smooth=True))
        self._grainy, self._shafts = (self.add(Canvas(ctx, smooth=True)) for _ in range(2))
        self.frame = self.add(Canvas(ctx, 4, "f2", depth=True))  # linear light
        self.rehearses = False  # in the next frame, what would else be compiled in mid-flight
        self._passes: dict[tuple[object, ...], Pass] = {}
        self._blocks = self.add(Squares(ctx, self._block_pass, SQUARE))
        self._fine_sky = self._where(SKY, 64, "fine_sky")
        self._fine_ground = self.add(Squares(ctx, self._pixel_pass, 64))
        self._mirrors = self._where(GROUND, 16, "mirror")
        self._backdrops = {
            quality: self._where(
                SKY,
                8 if quality.in_blocks else 16,
                "backdrop",
                CLOUD_STEPS=quality.cloud_steps,
                IN_BLOCKS=quality.in_blocks,
            )
            for quality in QUALITY.values()
        }

    def draw_fast(
        self,
        shot: Shot,
        lens: Lens,
        rings: Rings,
        textures: Textures,
        quality: Quality,
        picture: Canvas,
        for_bytes: bool,
    ) -> Canvas:
        """Returns the picture or, if that is only read `for_bytes`, perhaps a packed canvas."""
        self._detail.texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        conditions, textures = self._with_sky(shot, rings, textures)
        textures = self._with_backdrop(shot, lens, rings, conditions, textures, quality)
        packed = self._packed.draw(lens.size, textures, self._blocks)
        self._lap("shading")
        lights = has_lights(conditions, lens) or self.rehearses
        if for_bytes and not lights:
            return packed
        self._packed.unpack(picture)
        if lights:
            self._draw_heavens(picture.framebuffer, textures, conditions, shot, for_display=True)
        return picture

    def draw_fine(
        self,
        shot: Shot,
        lens: Lens,
        sector: Sector,
        rings: Rings,
        textures: Textures,
        quality: Quality,
    ) -> Canvas:
        """Returns the frame of linear light."""
        size = lens.size
        self._detail.texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        conditions, textures = self._with_sky(shot, rings, textures)
        shadows = self._trees.gather(shot.world.tiles, sector, lens, rings, shot.look.shadows)
        self._lap("tree shadows")
        textures = self._with_shafts(lens, conditions, textures._replace(tree_shadows=shadows))
        found = textures.survey
        textures = self._with_backdrop(shot, lens, rings, conditions, textures, quality)

        target = self._mirror.sized(_shrunk(size, _MIRROR_SHRINK))
        target.clear()
        self._mirrors.draw(target, size, textures, 8 + 0.02 * max(size))
        textures = textures._replace(mirror=self._mirror.texture)
        self._lap("mirror")

        target = self.frame.sized(size)
        with depth_test(self._ctx, "1"):
            self._fine_sky.draw(target, size, textures._replace(survey=found))
            self._fine_ground.draw(target, size, textures)
        self._lap("shading")
        if has_lights(conditions, lens) or self.rehearses:
            self._draw_heavens(target, textures, conditions, shot, for_display=False)
        self._trees.draw(target, textures)
        self._lap("trees")
        return self.frame

    def _draw_heavens(self, *arguments: Any, for_display: bool) -> None:
        self._heavens.draw(*arguments, for_display=for_display, rehearsal=self.rehearses)
        self.rehearses = False
        self._lap("heavens")

    def _with_sky(self, shot: Shot, rings: Rings, given: Textures) -> tuple[Conditions, Textures]:
        conditions, table = conditions_of(shot, rings.altitude)
        self._conditions.write(conditions)
        if table is not self._table:
            self._table = table
            self._sky.texture.write(table)
        clouds = self._clouds
        return conditions, given._replace(
            sky=self._sky.texture,
            detail=self._detail.texture,
            cloud_map=clouds.map,
            billows=clouds.billows,
            large_billows=clouds.large_billows,
        )

    def _with_shafts(self, lens: Lens, conditions: Conditions, textures: Textures) -> Textures:
        size = _shrunk(lens.size, max(max(lens.size) / _SHAFTS_ACROSS, 2.0))
        target = self._shafts.sized(size)
        if conditions.shafts or conditions.rain:
            draw_whole(self._pass("shafts"), self._grainy.sized(size), lens.size, textures)
            self._smoothing.draw(target, grainy=self._grainy.texture)
        else:
            target.clear()
        self._lap("shafts")
        return textures._replace(shaded_air=self._shafts.texture)

    def _with_backdrop(
        self,
        shot: Shot,
        lens: Lens,
        rings: Rings,
        conditions: Conditions,
        textures: Textures,
        quality: Quality,
    ) -> Textures:
        """The sky, and the clouds that lie before it or before the ground."""
        shrink = max(quality.sky_shrink * math.sqrt(max(lens.size) / 1280), 2.0)
        across, down = size = _shrunk(lens.size, shrink)
        target = self._backdrop.sized(size)
        target.clear()
        base, thickness = conditions.cloud_layer
        low = base < max(shot.world.source.bounds[1] - rings.altitude, 0.0) + _SAG
        if low and (survey := textures.survey) is not None:
            # Ground that a cloud may hide is drawn as that on the skyline is.
            near = max(base, -base - thickness) < MORPH_FROM * rings.shape_reach + 2 * _SAG
            hidden = (survey & (GROUND if near else FAR)).astype(bool)
            textures = textures._replace(survey=survey | hidden * np.uint8(SKY | FAR))
        rows = max(_MOST_IN_A_DRAW // across, 1)
        for first in range(0, down, rows):
            target.scissor = 0, first, across, rows
            self._backdrops[quality].draw(
                target, lens.size, textures, shrink + 3, before_ground=shrink * low
            )
        target.scissor = 0, 0, across, down
        self._lap("sky")
        sky, clouds = self._backdrop.textures
        return textures._replace(backdrop=sky, clouds=clouds)

    def _pass(self, name: str, **options: Any) -> Pass:
        key = (name, *options.values())
        if key not in self._passes:
            made = square_pass(self._ctx, f"shaded/{name}.frag", **options | _DEFINES)
            self._passes[key] = self.add(made)
        return self._passes[key]

    def _where(self, wanted: int, side: int, name: str, **options: Any) -> Squares:
        def choice(held: int) -> Pass | None:
            return self._pass(name, **options) if held & wanted else None

        return self.add(Squares(self._ctx, choice, side))

    def _pixel_pass(self, held: int) -> Pass | None:
        return self._pass("fine_ground", WITH_FAR=bool(held & FAR)) if held & GROUND else None

    def _block_pass(self, held: int) -> Pass:
        if not held & GROUND:
            return self._pass("fast_sky")
        far, close = bool(held & FAR), bool(held & CLOSE)
        sky = far and (close or bool(held & SKY))  # a rare mixture needs no pass of its own
        return self._pass("fast_ground", WITH_SKY=sky, WITH_FAR=far, WITH_CLOSE=close)

    @cached_property
    def _trees(self) -> Trees:
        return self.add(Trees(self._ctx, **_SHARED))

    @cached_property
    def _heavens(self) -> Heavens:
        return self.add(Heavens(self._ctx))

    @cached_property
    def _smoothing(self) -> Pass:
        return self.add(Pass(self._ctx, "shaded/smooth_shafts.frag"))


def _shrunk(size: tuple[int, int], shrink: float) -> tuple[int, int]:
    """No side is a power of two: llvmpipe would compile every pass that reads it once more."""
    across, down = (max(round(side / shrink), 3) for side in size)
    return across + (across.bit_count() == 1), down + (down.bit_count() == 1)
