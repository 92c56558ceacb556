"""Shader loading and passes: the thin layer between flyby and moderngl."""

import re
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import moderngl

from flyby import constants

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def shader_folder() -> Traversable:
    """`shaders/` lies inside the package in a wheel, and beside it in a checkout."""
    packaged = resources.files("flyby") / "shaders"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "shaders"


@cache
def _text(name: str) -> str:
    return shader_folder().joinpath(name).read_text(encoding="utf-8")


def shader_source(name: str, **defines: int | float) -> str:
    """A complete shader: version, the engine's constants, `defines`, and each include once."""
    seen = set()

    def expand(name: str) -> str:
        if name in seen:
            return ""
        seen.add(name)
        return _INCLUDE.sub(lambda match: expand(match[1]), _text(name))

    numbers = {key: value for key, value in vars(constants).items() if key.isupper()} | defines
    version = 430 if name.endswith(".comp") else 330
    header = "".join(f"#define {key} {value + 0}\n" for key, value in numbers.items())
    return f"#version {version} core\n{header}{expand(name)}"


class Pass:
    """One shader program with its uniforms; full-screen unless given another vertex shader."""

    def __init__(
        self,
        ctx: moderngl.Context,
        fragment: str,
        vertex: str = "fullscreen.vert",
        **defines: int | float,
    ) -> None:
        self.program = ctx.program(
            shader_source(vertex, **defines), shader_source(fragment, **defines)
        )
        self._uniforms: dict[str, Any] = {name: self.program[name] for name in self.program}
        self._corners = ctx.vertex_array(self.program, [])

    def set(self, **uniforms: object) -> None:
        """Sets uniforms and binds textures. Drivers drop unused uniforms, so those are skipped."""
        unit = 0
        for name, value in uniforms.items():
            if (uniform := self._uniforms.get(name)) is None:
                continue
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                uniform.value = unit
                unit += 1
            elif isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value

    def draw(self, target: moderngl.Framebuffer, vertices: int = 3, **uniforms: object) -> None:
        target.use()
        self.set(**uniforms)
        self._corners.render(vertices=vertices)

    def release(self) -> None:
        self._corners.release()
        self.program.release()


def open_context() -> moderngl.Context:
    return moderngl.create_context(standalone=True, backend="egl", require=330)
