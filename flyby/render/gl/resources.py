"""GL objects that must be freed, and the textures that passes draw into."""

from typing import Protocol, TypeVar

import moderngl

from flyby.base.size import Size


class Canvas:
    """A texture to draw into, made anew whenever it is wanted at another size."""

    texture: moderngl.Texture
    framebuffer: moderngl.Framebuffer

    def __init__(
        self,
        ctx: moderngl.Context,
        components: int = 4,
        dtype: str = "f1",
        *,
        smooth: bool = False,
        wraps: bool = False,
        depth: bool = False,
        outputs: int = 1,
    ) -> None:
        self._ctx, self._components, self._dtype = ctx, components, dtype
        self._smooth, self._wraps, self._depth = smooth, wraps, depth
        self.outputs, self._owned = outputs, Owner()
        self.size = (0, 0)

    def sized(self, size: Size) -> moderngl.Framebuffer:
        if size != self.size:
            self.release()
            ctx, own = self._ctx, self._owned.add
            self.textures = textures = [
                own(ctx.texture(size, self._components, dtype=self._dtype))
                for _ in range(self.outputs)
            ]
            self.texture = textures[0]
            for texture in textures:
                texture.filter = (moderngl.LINEAR if self._smooth else moderngl.NEAREST,) * 2
                texture.repeat_x = texture.repeat_y = self._wraps
            depth = own(ctx.depth_renderbuffer(size)) if self._depth else None
            self.framebuffer = own(ctx.framebuffer(textures, depth))
            self.size = size
        return self.framebuffer

    def copy(self, source: "Canvas") -> moderngl.Texture:
        self._ctx.copy_framebuffer(self.sized(source.size), source.framebuffer)
        return self.texture

    def release(self) -> None:
        if self.size != (0, 0):
            park(self._ctx)
        self._owned.release()
        self.size = (0, 0)


def park(ctx: moderngl.Context) -> None:
    """Binds a spare framebuffer: moderngl rebinds the last one used, even after its release."""
    if ctx.extra is None:
        ctx.extra = ctx.simple_framebuffer((1, 1))
    ctx.extra.use()


class _Releasable(Protocol):
    def release(self) -> None: ...


_Resource = TypeVar("_Resource", bound=_Releasable)


class Owner:
    """Holds GL objects, since moderngl frees nothing until it is told to."""

    def __init__(self) -> None:
        self._resources: list[_Releasable] = []

    def add(self, resource: _Resource) -> _Resource:
        self._resources.append(resource)
        return resource

    def release(self) -> None:
        while self._resources:
            self._resources.pop().release()
