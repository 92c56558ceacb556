"""Turns a file in shaders/ into a whole shader, and remembers where each line came from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from flyby.base import constants

_INCLUDE = re.compile(r'#include "(.+)"')
# How drivers cite a line: Mesa, AMD and Apple as 0:12, and NVIDIA as 0(12).
_CITED = re.compile(r"\b0[:(](\d+)\)?")


def shader_folder() -> Traversable:
    """`shaders/` lies inside the package in a wheel, and beside it in a checkout."""
    packaged = resources.files("flyby") / "shaders"
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / "shaders"


@cache
def shader_text(name: str) -> str:
    return shader_folder().joinpath(name).read_text(encoding="utf-8")


@dataclass(frozen=True)
class Source:
    lines: tuple[tuple[str, str], ...]  # each line's origin, as file:line, and its text

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for _, line in self.lines)

    @cached_property
    def code(self) -> str:
        """Without comments."""
        return re.sub("//.*", "", self.text)

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.code))

    @property
    def uniforms(self) -> set[str]:
        """Those that it declares, whether or not a driver keeps them."""
        lists = re.findall(r"\buniform\s+\w+\s+([\w\s,]+);", self.code)
        return {name.strip() for names in lists for name in names.split(",")}

    def headed(self, defines: Mapping[str, float], declarations: str) -> "Source":
        """With the version, the engine's constants, `defines` and `declarations` in front."""
        numbers = {key: value for key, value in vars(constants).items() if key.isupper()}
        head = [f"#define {key} {value + 0}" for key, value in {**numbers, **defines}.items()]
        head = ["#version 330 core", *head, *declarations.splitlines()]
        return Source((*(("generated", line) for line in head), *self.lines))

    def cite(self, log: str) -> str:
        """A driver's complaint, with our files and lines in place of its own line numbers."""
        last = len(self.lines)
        return _CITED.sub(lambda found: self.lines[min(int(found[1]), last) - 1][0], log)


def expand(name: str) -> Source:
    """A shader with each of its includes, once."""
    seen = set()

    def lines(name: str) -> Iterator[tuple[str, str]]:
        seen.add(name)
        for number, line in enumerate(shader_text(name).splitlines(), 1):
            if not (include := _INCLUDE.fullmatch(line)):
                yield f"shaders/{name}:{number}", line
            elif include[1] not in seen:
                yield from lines(include[1])

    return Source(tuple(lines(name)))
