"""Draws the lab's pages. Neither a page nor its inset is drawn again until it changes."""

from collections.abc import Callable

import moderngl

from flyby.base.size import Size
from flyby.model.page import Atlas, Inset, Page
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner


class PagePainter(Owner):
    def __init__(self, ctx: moderngl.Context, paint: Callable[[Inset], Canvas]) -> None:
        super().__init__()
        self._ctx, self._paint = ctx, paint
        self._pass = self.add(Pass(ctx, "lab/page.frag", "lab/page.vert"))
        self._vertices, self._indices = (
            self.add(ctx.buffer(reserve=20, dynamic=True)) for _ in range(2)
        )
        layout = [(self._vertices, "2f 2f 4f1", "pixel", "given_place", "given_ink")]
        self._array = self.add(ctx.vertex_array(self._pass.program, layout, self._indices))
        self._canvas = self.add(Canvas(ctx))
        self._textures = {kind: self.add(Canvas(ctx, smooth=True)) for kind in (Atlas, Inset)}
        self._held: dict[type, Atlas | Inset] = {}
        self._drawn: tuple[Page, Size] | None = None

    def draw(self, page: Page, size: Size) -> Canvas:
        if (page, size) == self._drawn:
            return self._canvas
        for batch in page.batches:
            if isinstance(batch.texture, Inset):
                self._texture(batch.texture)  # first, since painting changes GL's state
        for buffer, data in ((self._vertices, page.vertices), (self._indices, page.indices)):
            buffer.orphan(max(len(data), 4))
            buffer.write(data)
        target, first = self._canvas.sized(size), 0
        target.scissor = (0, 0, *size)
        target.clear(alpha=1.0)
        with blending(self._ctx):
            for batch in page.batches:
                texture, opaque = self._texture(batch.texture), isinstance(batch.texture, Inset)
                target.use()
                target.scissor = batch.clip
                self._pass.set(page_size=size, image=texture, opaque=opaque)
                self._array.render(moderngl.TRIANGLES, vertices=batch.count, first=first)
                first += batch.count
        target.scissor = (0, 0, *size)
        self._drawn = page, size
        return self._canvas

    def _texture(self, source: Atlas | Inset) -> moderngl.Texture:
        canvas = self._textures[type(source)]
        if self._held.get(type(source)) != source:
            if isinstance(source, Inset):
                canvas.copy(self._paint(source))
            else:
                canvas.sized(source.size)
                canvas.texture.write(source.pixels)
            self._held[type(source)] = source
        return canvas.texture
