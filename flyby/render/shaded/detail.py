"""Makes the tiling textures that give the ground detail finer than a sample."""

from functools import cached_property
from typing import Any

import moderngl

from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner

DETAIL_SIZE = 1024
_SIZE = (DETAIL_SIZE, DETAIL_SIZE)
LAYERS: dict[str, Any] = {
    "LEVEL_GROUND": 0,
    "CLIFF": 1,
    "WAVES": 2,
    "CANOPY": 3,
    "RELIEF": 4,
}


class Detail(Owner):
    """Making one only queues the drawing, which goes on while the program loads other things."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx, self._scaffold = ctx, self.add(Owner())
        own = self._scaffold.add
        self._shapes = [own(Canvas(ctx, 4, "f4", wraps=True)) for _ in LAYERS]
        targets = [shapes.sized(_SIZE) for shapes in self._shapes]
        for layer, target in zip(LAYERS.values(), targets, strict=True):
            own(Pass(ctx, "detail/shapes.frag", LAYER=layer, **LAYERS)).draw(target)

    @cached_property
    def texture(self) -> moderngl.TextureArray:
        ctx, own = self._ctx, self._scaffold.add
        layers = self.add(ctx.texture_array((*_SIZE, len(LAYERS)), 4))
        slopes, slope = own(Canvas(ctx)), own(Pass(ctx, "detail/slopes.frag"))
        for layer, shapes in zip(LAYERS.values(), self._shapes, strict=True):
            slope.draw(slopes.sized(_SIZE), shapes=shapes.texture)
            layers.write(slopes.texture.read(), (0, 0, layer, *_SIZE, 1))
        self._scaffold.release()
        layers.build_mipmaps()
        return layers
