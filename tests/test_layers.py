"""Imports run one way."""

import ast
from pathlib import Path

import flyby

# From the bottom up, as in docs/architecture.md.
LAYERS = """
    base ground model planet sound alien flight director hud render
    recording video export bench lab viewer cli __init__ __main__
""".split()  # noqa: SIM905
ROOT = Path(flyby.__file__).parent


def imports():
    for path in ROOT.rglob("*.py"):
        part = path.relative_to(ROOT).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((part, f"{node.module}.{name.name}") for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((part, name.name) for name in node.names)


def test_each_part_imports_only_from_those_below_it():
    ours = {(part, name.split(".")[1]) for part, name in imports() if name.startswith("flyby.")}
    assert len(ours) > 30
    assert [pair for pair in ours if LAYERS.index(pair[1]) > LAYERS.index(pair[0])] == []


def test_only_the_parts_that_draw_know_of_gl():
    knowing = {part for part, name in imports() if name.startswith(("moderngl", "glfw"))}
    assert knowing == {"render", "viewer"}
