"""Shader loading and passes: the thin layer between flyby and moderngl."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Protocol, TypeVar

import moderngl

from flyby.base import constants
from flyby.base.size import Size

Uniforms = dict[str, object]

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def shader_folder() -> Traversable:
    """`shaders/` lies inside the package in a wheel, and beside it in a checkout."""
    packaged = resources.files("flyby") / "shaders"
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / "shaders"


@cache
def shader_text(name: str) -> str:
    return shader_folder().joinpath(name).read_text(encoding="utf-8")


def shader_source(name: str, **defines: int | float) -> str:
    """A complete shader: version, the engine's constants, `defines`, and each include once."""
    seen = set()

    def expand(name: str) -> str:
        if name in seen:
            return ""
        seen.add(name)
        return _INCLUDE.sub(lambda match: expand(match[1]), shader_text(name))

    numbers = {key: value for key, value in vars(constants).items() if key.isupper()} | defines
    version = 430 if name.endswith(".comp") else 330
    header = "".join(f"#define {key} {value + 0}\n" for key, value in numbers.items())
    return f"#version {version} core\n{header}{expand(name)}"


class _Program:
    def __init__(self, program: Any) -> None:
        self.program = program
        self._uniforms = {name: program[name] for name in program}

    def set(self, **uniforms: object) -> None:
        """Sets uniforms and binds textures. Drivers drop unused uniforms, so those are skipped."""
        unit = 0
        for name, value in uniforms.items():
            if (uniform := self._uniforms.get(name)) is None:
                continue
            if isinstance(value, moderngl.Texture | moderngl.TextureArray):
                value.use(unit)
                uniform.value = unit
                unit += 1
            elif isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value

    def release(self) -> None:
        self.program.release()


class Pass(_Program):
    """A vertex and a fragment shader; full-screen unless given another vertex shader."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        vertex: str = "fullscreen.vert",
        **defines: Any,
    ) -> None:
        sources = shader_source(vertex, **defines), shader_source(fragment, **defines)
        super().__init__(ctx.program(*sources))
        self._corners = ctx.vertex_array(self.program, [])

    def draw(self, target: moderngl.Framebuffer, vertices: int = 3, **uniforms: object) -> None:
        target.use()
        self.set(**uniforms)
        self._corners.render(moderngl.TRIANGLES, vertices=vertices)

    def release(self) -> None:
        self._corners.release()
        super().release()


class Kernel(_Program):
    """A compute shader, which needs OpenGL 4.3."""

    def __init__(self, ctx: moderngl.Context, name: str, **defines: int | float) -> None:
        super().__init__(ctx.compute_shader(shader_source(name, **defines)))

    def run(self, groups: int, **uniforms: object) -> None:
        self.set(**uniforms)
        self.program.run(groups)
        self.program.ctx.memory_barrier()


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
    ) -> None:
        self._ctx, self._components, self._dtype = ctx, components, dtype
        self._smooth, self._wraps, self._depth = smooth, wraps, depth
        self._owned = Owner()
        self.size = (0, 0)

    def sized(self, size: Size) -> moderngl.Framebuffer:
        if size != self.size:
            self.release()
            ctx, own = self._ctx, self._owned.add
            self.texture = own(ctx.texture(size, self._components, dtype=self._dtype))
            self.texture.filter = (moderngl.LINEAR if self._smooth else moderngl.NEAREST,) * 2
            self.texture.repeat_x = self.texture.repeat_y = self._wraps
            depth = own(ctx.depth_renderbuffer(size)) if self._depth else None
            self.framebuffer = own(ctx.framebuffer(self.texture, depth))
            self.size = size
        return self.framebuffer

    def copy(self, source: "Canvas") -> moderngl.Texture:
        self._ctx.copy_framebuffer(self.sized(source.size), source.framebuffer)
        return self.texture

    def release(self) -> None:
        if self.size != (0, 0):
            _park(self._ctx)
        self._owned.release()
        self.size = (0, 0)


def _park(ctx: moderngl.Context) -> None:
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


@contextmanager
def blending(ctx: Any, equation: int = moderngl.FUNC_ADD) -> Iterator[None]:
    """Draws over what is there, by colours that are already multiplied by their alpha."""
    ctx.enable(moderngl.BLEND)
    ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    ctx.blend_equation = equation
    try:
        yield
    finally:
        ctx.blend_equation = moderngl.FUNC_ADD
        ctx.disable(moderngl.BLEND)


@contextmanager
def depth_test(ctx: moderngl.Context, comparison: str) -> Iterator[None]:
    ctx.enable(moderngl.DEPTH_TEST)
    ctx.depth_func = comparison
    try:
        yield
    finally:
        ctx.disable(moderngl.DEPTH_TEST)
