"""Draws the lab's pages and the map. No page or inset is drawn again until it changes."""

import moderngl

from flyby.base.size import Size
from flyby.model.page import Atlas, Inset, Page
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.inset import InsetPainter


class PagePainter(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self.inset_painter = self.add(InsetPainter(ctx))
        self._pass = self.add(Pass(ctx, "lab/page.frag", "lab/page.vert"))
        self._vertices, self._indices = (
            self.add(ctx.buffer(reserve=20, dynamic=True)) for _ in range(2)
        )
        layout = [(self._vertices, "2f 2f 4f1", "pixel", "given_place", "given_ink")]
        self._array = self.add(ctx.vertex_array(self._pass.program, layout, self._indices))
        self._canvas = self.add(Canvas(ctx))
        self._textures: dict[Atlas, moderngl.Texture] = {}  # those of the last page
        self._drawn: tuple[Page, Size, Inset | None] | None = None

    def draw(self, page: Page, size: Size, patient: bool) -> Canvas:
        """Unless `patient`, the inset may be an earlier one, or still missing."""
        if inset := page.inset:
            self.inset_painter.paint(inset, patient)
        else:
            self.inset_painter.shown = None
        if self._drawn != (drawn := (page, size, self.inset_painter.shown)):
            self._draw_batches(page, size)
            self._drawn = drawn
        return self._canvas

    def _draw_batches(self, page: Page, size: Size) -> None:
        for buffer, data in ((self._vertices, page.vertices), (self._indices, page.indices)):
            buffer.orphan(max(len(data), 4))
            buffer.write(data)
        target, first = self._canvas.sized(size), 0
        target.clear(*page.paper, 1.0)
        with blending(self._ctx):
            for batch in page.batches:
                if texture := self._texture(batch.texture):
                    target.use()
                    target.scissor = batch.clip
                    opaque = isinstance(batch.texture, Inset)
                    self._pass.set(page_size=size, image=texture, opaque=opaque)
                    self._array.render(moderngl.TRIANGLES, vertices=batch.count, first=first)
                first += batch.count
        target.scissor = (0, 0, *size)
        self._keep_only(
            {batch.texture for batch in page.batches if isinstance(batch.texture, Atlas)}
        )

    def release(self) -> None:
        self._keep_only(set())
        super().release()

    def _keep_only(self, atlases: set[Atlas]) -> None:
        for atlas in self._textures.keys() - atlases:
            self._textures.pop(atlas).release()

    def _texture(self, source: Atlas | Inset) -> moderngl.Texture | None:
        if isinstance(source, Inset):
            return self.inset_painter.canvas.texture if self.inset_painter.shown else None
        if source not in self._textures:
            texture = self._textures[source] = self._ctx.texture(source.size, 4, source.pixels)
            texture.repeat_x = texture.repeat_y = False
        return self._textures[source]
