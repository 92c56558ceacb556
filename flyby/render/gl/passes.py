"""A pass is a vertex and a fragment shader, and the state in which it draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import moderngl

from flyby.base.errors import MachineError
from flyby.base.interrupts import postponed_interrupts
from flyby.render.gl.source import expand
from flyby.render.gl.uniforms import Textures, binding, declarations

_TEXTURES = (moderngl.Texture, moderngl.TextureArray)


class Pass:
    """Full-screen, unless given another vertex shader."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        vertex: str = "lib/fullscreen.vert",
        **defines: Any,
    ) -> None:
        self._name = fragment
        first, second = expand(vertex), expand(fragment)
        self._declared = first.uniforms | second.uniforms
        # A shader that declares a name for itself does not mean the shared one.
        words = (first.words | second.words) - self._declared if "hand_on" in first.words else set()
        for_first, for_second = declarations(words, words & second.words)
        first, second = first.headed(defines, for_first), second.headed(defines, for_second)
        try:
            with postponed_interrupts():
                self.program = ctx.program(first.text, second.text)
        except moderngl.Error as error:
            log = (first if "vertex_shader" in str(error) else second).cite(str(error))
            raise MachineError(f"the graphics driver refused {fragment}: {log.strip()}") from None
        self._kept: dict[str, Any] = {}
        for name in self.program:
            member = self.program[name]
            if isinstance(member, moderngl.UniformBlock):
                member.binding = binding(name)
            elif name in self._declared:
                self._kept[name] = member
        self._units: dict[str, int] = {}
        self._values: dict[str, object] = {}
        self._taken = [name for name in self._kept if name in Textures._fields]
        self._last: object = None  # what it was given
        self._bound: list[tuple[Any, int]] = []  # the textures among that, with their units
        # By the source, since drivers differ in what they drop. A texture that is never read may
        # stay unbound, so the shared ones, which includes declare, need not be given.
        self._unset = self._declared - set(Textures._fields)
        self._corners = ctx.vertex_array(self.program, [])

    def set(self, offered: object = None, /, **uniforms: object) -> None:
        """Sets uniforms and binds textures.

        Each keyword must be declared in the shaders, though the driver may have dropped it as
        unused. Of the fields of what is `offered`, they take what they need.
        """
        self._give(offered, uniforms)

    def draw(
        self,
        target: moderngl.Framebuffer,
        vertices: int = 3,
        offered: object = None,
        /,
        **uniforms: object,
    ) -> None:
        target.use()
        self._give(offered, uniforms)
        if self._unset:
            raise NameError(f"{self._name} was given no uniform {', '.join(sorted(self._unset))}.")
        self._corners.render(moderngl.TRIANGLES, vertices=vertices)

    def release(self) -> None:
        self._corners.release()
        self.program.release()

    def _give(self, offered: object, uniforms: dict[str, Any]) -> None:
        """Most passes are given the same in every frame, and then only bind their textures."""
        names = self._taken if offered is None or type(offered) is Textures else self._kept
        given = [*map(getattr, repeat(offered), names, repeat(None))], uniforms
        if given != self._last:
            if unknown := ", ".join(sorted(uniforms.keys() - self._declared)):
                raise NameError(f"{self._name} declares no uniform {unknown}.")
            self._last = None
            self._take(dict(zip(names, given[0], strict=True)) | uniforms)
            self._last = given
        for texture, unit in self._bound:
            texture.use(unit)

    def _take(self, uniforms: dict[str, Any]) -> None:
        kept, units, values = self._kept, self._units, self._values
        bound = self._bound = []
        for name, value in uniforms.items():
            if value is None:
                continue
            if name in units:
                bound.append((value, units[name]))
            elif name not in values or values[name] != value:
                self._unset.discard(name)
                if isinstance(value, _TEXTURES) and name in kept:
                    kept[name].value = units[name] = len(units)
                    bound.append((value, units[name]))
                elif name in kept:
                    kept[name].value = values[name] = value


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
