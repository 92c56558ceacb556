"""Draws any frame, a landscape or a planet, with the marks over it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import moderngl

from flyby.base.cores import spread_llvmpipe
from flyby.base.heap import trim_heap
from flyby.base.size import Size
from flyby.hud.marker import marker_of
from flyby.model.frame import Frame, Mark
from flyby.model.look import WIREFRAME
from flyby.model.page import Page
from flyby.model.shot import Shot
from flyby.render.gl.packed import BLOCK
from flyby.render.gl.passes import Pass
from flyby.render.gl.readback import Picture, Reader
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.painter import Painter
from flyby.render.quality import QUALITY

if TYPE_CHECKING:
    from flyby.render.faces import Faces
    from flyby.render.overlay import Overlay
    from flyby.render.page import PagePainter
    from flyby.render.space.orbit import OrbitPainter
    from flyby.render.trail import TrailPainter

Presenter = Callable[[Canvas, moderngl.Framebuffer, Size], None]


def _scaled(side: int, scale: float) -> int:
    """In whole blocks, but not a power of two: llvmpipe would compile its shaders again for one."""
    blocks = max(round(side * scale / BLOCK), 1)
    return BLOCK * (blocks - (blocks > 2 and blocks.bit_count() == 1))


class Stage(Owner):
    """Each part is loaded when a frame first needs it."""

    def __init__(self, ctx: moderngl.Context, presenter: Presenter | None = None) -> None:
        """A `presenter` is another way to fill a window with a picture, which may be packed."""
        super().__init__()
        spread_llvmpipe()
        self._ctx, self._presenter = ctx, presenter
        self._space = self.add(Canvas(ctx))
        self._reader = Reader()
        self._size: Size | None = None

    def prepare(self) -> None:
        """Sets the GPU to work on what the first ray-traced frame will need."""
        self.painter.raytracer.rehearses = True

    def picture(
        self, frame: Frame, size: Size, quality: str, shutter: Sequence[Shot] = ()
    ) -> Picture:
        if shutter and isinstance(frame.view, Shot):
            # The view stands for the middle shot, and comes last: a trail is tested against it.
            middle = len(shutter) // 2
            shots = [*shutter[:middle], *shutter[middle + 1 :], frame.view]
            canvas = self.painter.expose(shots, size, QUALITY[quality])
        else:
            canvas = self._view(frame, size, quality, None)
        self._draw_over(frame, size, canvas.framebuffer, flipped=False)
        return self._reader.read(canvas, size)

    def present(
        self, frame: Frame, screen: moderngl.Framebuffer, size: Size, quality: str, scale: float
    ) -> None:
        """Draws to a window. The view is drawn at `scale` times its size, the marks in full."""
        drawn = size if scale == 1.0 else (_scaled(size[0], scale), _scaled(size[1], scale))
        picture = self._view(frame, drawn, quality, size)
        screen.viewport = screen.scissor = (0, 0, *size)
        (self._presenter or self._fill)(picture, screen, size)
        self._draw_over(frame, drawn, screen, flipped=True)

    def present_marks(
        self, marks: tuple[Mark, ...], screen: moderngl.Framebuffer, size: Size
    ) -> None:
        """Draws only marks to a window, on black."""
        screen.viewport = screen.scissor = (0, 0, *size)
        screen.clear(alpha=1.0)
        self._overlay.draw(marks, screen, flipped=True)

    def _fill(self, canvas: Canvas, screen: moderngl.Framebuffer, size: Size) -> None:
        picture = canvas.texture
        picture.filter = (moderngl.NEAREST if picture.size == size else moderngl.LINEAR,) * 2
        if picture.size == size:
            self._copy.draw(screen, 6, picture=picture, flip=1.0)
        else:
            steps = tuple(1 / side for side in (*size, *picture.size))
            self._enlarge.draw(screen, 6, picture=picture, flip=1.0, steps=steps)

    def _draw_over(
        self, frame: Frame, drawn: Size, target: moderngl.Framebuffer, *, flipped: bool
    ) -> None:
        """What lies over a view that was drawn at that size."""
        shot, marks = frame.view, frame.marks
        if isinstance(shot, Shot) and shot.trace and not shot.look.retro:
            hits = None if shot.look.mode == WIREFRAME else self.painter.seen.hits
            self._trail.draw(shot, hits, drawn, target, flipped=flipped)
            marks = (*marker_of(shot, target.viewport[2:]), *marks)
        if isinstance(shot, Shot) and shot.face:
            self._faces.draw(shot, target, flipped=flipped)
        if marks:
            self._overlay.draw(marks, target, flipped=flipped)

    def _view(self, frame: Frame, size: Size, quality: str, window: Size | None) -> Canvas:
        canvas = self._draw(frame, size, quality, window)
        # A resize makes every canvas anew. A trim takes a frame, so a change of scale gets none.
        if self._size != (window or size):
            self._size = window or size
            trim_heap()
        return canvas

    def _draw(self, frame: Frame, size: Size, quality: str, window: Size | None) -> Canvas:
        if isinstance(frame.view, Shot):
            bare = not (frame.marks or frame.view.face or frame.view.trace)
            as_bytes = self._presenter is not None if window else bare
            return self.painter.draw(
                frame.view, size, QUALITY[quality], window=window, for_bytes=as_bytes
            )
        if isinstance(frame.view, Page):
            return self.pages.draw(frame.view, size, patient=not window)
        self._orbit.draw(frame.view, self._space.sized(size))
        return self._space

    @cached_property
    def painter(self) -> Painter:
        return self.add(Painter(self._ctx))

    @cached_property
    def pages(self) -> "PagePainter":
        from flyby.render.page import PagePainter

        return self.add(PagePainter(self._ctx))

    @cached_property
    def _copy(self) -> Pass:
        return self.add(Pass(self._ctx, "window/copy.frag", "window/part.vert", TILE=0, OPAQUE=0))

    @cached_property
    def _enlarge(self) -> Pass:
        return self.add(Pass(self._ctx, "window/edges.frag", "window/part.vert", TILE=0))

    @cached_property
    def _overlay(self) -> "Overlay":
        from flyby.render.overlay import Overlay

        return self.add(Overlay(self._ctx))

    @cached_property
    def _faces(self) -> "Faces":
        from flyby.render.faces import Faces

        return self.add(Faces(self._ctx))

    @cached_property
    def _trail(self) -> "TrailPainter":
        from flyby.render.trail import TrailPainter

        return self.add(TrailPainter(self._ctx))

    @cached_property
    def _orbit(self) -> "OrbitPainter":
        from flyby.render.space.orbit import OrbitPainter

        return self.add(OrbitPainter(self._ctx))
