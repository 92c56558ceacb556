"""Makes the tiling textures that give the ground detail finer than a sample."""

from typing import Any

import moderngl

from flyby.render.gl.baked import baked
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner

DETAIL_SIZE = 1024
_SIZE = (DETAIL_SIZE, DETAIL_SIZE)
_SHAPES, _SLOPES = "detail/shapes.frag", "detail/slopes.frag"
LAYERS: dict[str, Any] = {
    "LEVEL_GROUND": 0,
    "CLIFF": 1,
    "WAVES": 2,
    "CANOPY": 3,
    "RELIEF": 4,
}


class Detail(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        size, levels = (*_SIZE, len(LAYERS)), DETAIL_SIZE.bit_length()
        self.texture = self.add(baked(ctx, _draw_detail, size, levels, _SHAPES, _SLOPES))


def _draw_detail(ctx: moderngl.Context) -> moderngl.TextureArray:
    scaffold, layers = Owner(), ctx.texture_array((*_SIZE, len(LAYERS)), 4)
    shapes, slopes = scaffold.add(Canvas(ctx, 4, "f4", wraps=True)), scaffold.add(Canvas(ctx))
    slope = scaffold.add(Pass(ctx, _SLOPES))
    for layer in LAYERS.values():
        scaffold.add(Pass(ctx, _SHAPES, LAYER=layer, **LAYERS)).draw(shapes.sized(_SIZE))
        slope.draw(slopes.sized(_SIZE), shapes=shapes.texture)
        layers.write(slopes.texture.read(), (0, 0, layer, *_SIZE, 1))
    scaffold.release()
    return layers
