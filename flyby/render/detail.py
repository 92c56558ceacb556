"""Makes the tiling textures that give the ground detail finer than a sample."""

import moderngl

from flyby.render.gl import Canvas, Pass

DETAIL_SIZE = 1024
LAYERS = {"LEVEL_GROUND": 0, "CLIFF": 1, "WAVES": 2, "CLOUDS": 3}


def make_detail(ctx: moderngl.Context) -> moderngl.TextureArray:
    size = (DETAIL_SIZE, DETAIL_SIZE)
    layers = ctx.texture_array((*size, len(LAYERS)), 4)
    shapes, slopes = Canvas(ctx, 4, "f4", wraps=True), Canvas(ctx)
    slope = Pass(ctx, "detail/slopes.frag")
    for layer in LAYERS.values():
        shape = Pass(ctx, "detail/shapes.frag", "fullscreen.vert", LAYER=layer, **LAYERS)
        shape.draw(shapes.sized(size))
        shape.release()
        slope.draw(slopes.sized(size), shapes=shapes.texture)
        layers.write(slopes.texture.read(), (0, 0, layer, *size, 1))
    for resource in (shapes, slopes, slope):
        resource.release()
    layers.build_mipmaps()
    layers.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
    return layers
