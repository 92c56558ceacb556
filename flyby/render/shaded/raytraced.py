"""The ray-traced mode's passes: sky, lit ground and water, smooth silhouettes, and trees."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import moderngl

from flyby.base.size import Size
from flyby.model.shot import Shot
from flyby.render.clipmap.shadows import MAP_DEFINES
from flyby.render.gl.passes import depth_test
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.strips import Border, PackedCanvas, Strips
from flyby.render.gl.uniforms import Textures, Weather
from flyby.render.shaded.detail import DETAIL_SIZE, LAYERS, Detail
from flyby.render.shaded.heavens import Heavens
from flyby.render.shaded.trees import SHADOW_REACH, Trees
from flyby.render.shaded.weather import CLOUD_TILE
from flyby.render.visibility.finder import CLOSE_PIXEL

_DEFINES: dict[str, Any] = (
    MAP_DEFINES | LAYERS | {"DETAIL_SIZE": DETAIL_SIZE, "CLOSE_PIXEL": CLOSE_PIXEL}
)
_DEFINES |= {"CLOUD_TILE": CLOUD_TILE, "SHADOW_REACH": SHADOW_REACH}
_BACKDROP_TEXELS = 320  # the fewest across that `fast` aims for
# The passes that are drawn small: what they cover, and how far beyond that they are read.
_SMALL = {
    "backdrop": (Border.TOP, Border.OPAQUE, 0.0),
    "mirror": (Border.SKYLINE, Border.BOTTOM, 0.06),
}
_FAST_BANDS = (Border.SKYLINE, Border.SOLID, Border.MIXED, Border.NEAR, Border.CLOSE, Border.BOTTOM)


class Raytracer(Owner):
    def __init__(self, ctx: moderngl.Context, packed: PackedCanvas, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._ctx, self._packed, self._lap = ctx, packed, stopwatch.lap
        self._detail = self.add(Detail(ctx))
        self._smalls = {name: self.add(Canvas(ctx, 4, "f2", smooth=True)) for name in _SMALL}
        self._jagged = self.add(Canvas(ctx))
        self._passes: dict[tuple[object, ...], Strips] = {}
        self._backdrop: moderngl.Texture | None = None

    @cached_property
    def trees(self) -> Trees:
        return self.add(Trees(self._ctx, **MAP_DEFINES))

    @cached_property
    def _heavens(self) -> Heavens:
        return self.add(Heavens(self._ctx))

    def draw_fast(self, size: Size, textures: Textures) -> Canvas:
        """Leaves the picture packed."""
        self._detail.texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        textures = self._with_backdrop(
            size, min(max(max(size) // _BACKDROP_TEXELS, 2), 4), textures
        )
        sky = self._pass("fast_sky", Border.TOP, Border.SKYLINE, packed=True)
        bands = pairwise(_FAST_BANDS)
        ground = (self._pass("fast_ground", *band, packed=True) for band in bands)
        packed = self._packed.draw(size, textures, sky, *ground)
        self._lap("shading")
        return packed

    def draw_fine(self, canvas: Canvas, textures: Textures) -> None:
        """Leaves the ground's depth in the canvas, for the trees."""
        size = canvas.size
        self._detail.texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        textures = self._with_backdrop(size, 2, textures)
        textures = textures._replace(mirror=self._small("mirror", size, 3, textures))
        target = self._jagged.sized(size)
        self._pass("fine_sky", Border.TOP, Border.OPAQUE).cover(target, size, textures)
        self._pass("fine_ground", Border.SKYLINE, Border.BOTTOM).cover(target, size, textures)
        self._lap("shading")
        edges = self._pass("fine_edges", Border.TOP, Border.BOTTOM)
        with depth_test(self._ctx, "1"):
            edges.cover(canvas.framebuffer, size, textures, jagged=self._jagged.texture)
        self._lap("edges")

    def draw_heavens(
        self, canvas: Canvas, textures: Textures, weather: Weather, shot: Shot
    ) -> None:
        textures = textures._replace(backdrop=self._backdrop)
        self._heavens.draw(canvas.framebuffer, textures, weather, shot.world.seed)
        self._lap("heavens")

    def _with_backdrop(self, size: Size, shrink: int, textures: Textures) -> Textures:
        textures = textures._replace(detail=self._detail.texture)
        self._backdrop = self._small("backdrop", size, shrink, textures)
        return textures._replace(backdrop=self._backdrop)

    def _small(self, name: str, size: Size, shrink: int, textures: Textures) -> moderngl.Texture:
        """Draws something that changes slowly across the picture at a fraction of its size."""
        canvas, (above, below, overlap) = self._smalls[name], _SMALL[name]
        target = canvas.sized((-(-size[0] // shrink), -(-size[1] // shrink)))
        target.clear()
        self._pass(name, above, below, overlap=overlap + 1e-3).cover(target, size, textures)
        self._lap(name)
        return canvas.texture

    def _pass(self, name: str, above: Border, below: Border, **options: Any) -> Strips:
        key = (name, above)
        if key not in self._passes:
            strips = Strips(self._ctx, f"shaded/{name}.frag", above, below, **options | _DEFINES)
            self._passes[key] = self.add(strips)
        return self._passes[key]
