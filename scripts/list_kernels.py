"""Writes flyby/kernels.json, by growing and drawing a little of everything and watching.

.venv/bin/python scripts/list_kernels.py [--check]

Run it after adding a kernel, or changing what one is given. It fails if a kernel or a part is
compiled for two sets of types. With `--check` it writes nothing, and fails if the file is stale.
"""

import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pkgutil import resolve_name
from typing import TypeVar

import numba

import flyby
from flyby.base.jit import Kernel
from flyby.base.jit_pool import describe, name_of
from flyby.ground.sketch import sketch_of
from flyby.model.look import FAST, FINE, MODES
from flyby.render.visibility.finder import PATHS
from flyby.render.warmup import TABLE, ground_use, mode_use, warm_up

# One of each kind of ground. The tour has borders between terrains.
WORLDS: list[Callable[[], flyby.World]] = [
    partial(flyby.World, "tour", 7),
    partial(flyby.World, "tour", 7, wraps=True),
    lambda: sketch_of(flyby.World("tour", 7)),
]

signatures: dict[Kernel, set[tuple]] = defaultdict(set)


def called_by(work: Callable[[], object]) -> set[Kernel]:
    called, call = set(), Kernel.__call__

    def noting(kernel: Kernel, *args: object) -> object:
        called.add(kernel)
        signatures[kernel].add(tuple(map(numba.typeof, args)))
        return call(kernel, *args)

    Kernel.__call__ = noting
    try:
        work()
    finally:
        del Kernel.__call__
    return called


def grow(make_world: Callable[[], flyby.World], painted: bool) -> None:
    world = make_world()
    flyby.autopilot(world)[0]
    for step, smooth in product((1, 64), (False, True)):
        patch = world.source.patch(-300, 0, 12, 130, step, smooth=smooth)
        if painted:
            world.source.paint(patch, step - 300, step, step)


def draw(mode: str, retro: bool, quality: str, path: str) -> None:
    os.environ["FLYBY_PATH"] = path
    world = WORLDS[0]()
    with flyby.Renderer((64, 36), quality) as renderer:
        renderer.render(world, flyby.autopilot(world)[0], mode, retro=retro)


def uses() -> Iterator[tuple[str, set[Kernel]]]:
    of_ground = set()
    for make_world, painted in product(WORLDS, (False, True)):
        called = called_by(partial(grow, make_world, painted))
        yield ground_use(make_world(), painted=painted), called
        of_ground |= called
    pictures = product(MODES, (False, True), (FAST, FINE), PATHS)
    for use, picture in {mode_use(*picture): picture for picture in pictures}.items():
        yield use, called_by(partial(draw, *picture)) - of_ground


def compiled_twice() -> list[str]:
    """Compiled code names the environment of each part in it, after the part and its types.

    A part whose annotations have a TypeVar is meant for several.
    """
    forms = defaultdict(set)
    for kernel in signatures:
        for result in kernel.overloads.values():
            for environment in result.library._get_module_for_linking().global_variables:
                if found := re.match(r"_ZN08NumbaEnv(5flyby\w+?)B\d+v\d+(B.*)", environment.name):
                    forms[found[1]].add(found[2])
    twice = {name_of(kernel) for kernel, seen in signatures.items() if len(seen) > 1}
    for name in (demangled(name) for name, seen in forms.items() if len(seen) > 1):
        annotations = resolve_name(name).py_func.__annotations__.values()
        if not any(isinstance(annotation, TypeVar) for annotation in annotations):
            twice.add(name)
    return sorted(twice)


def demangled(name: str) -> str:
    """From `5flyby4part` to `flyby:part`."""
    words = []
    while length := re.match(r"\d+", name):
        end = length.end() + int(length[0])
        words.append(name[length.end() : end])
        name = name[end:]
    return f"{'.'.join(words[:-1])}:{words[-1]}"


def table() -> str:
    """Two lines to a kernel, so that a change shows in a diff."""
    users = defaultdict(list)
    for use, kernels in uses():
        for kernel in kernels:
            users[kernel].append(use)
    entries = []
    for kernel in sorted(users, key=name_of):
        arguments = json.dumps([*map(describe, min(signatures[kernel], key=str))])
        fields = f'"uses": {json.dumps(sorted(users[kernel]))},\n  "arguments": {arguments}'
        entries.append(f'"{name_of(kernel)}": {{\n  {fields}}}')
    return "{\n" + ",\n".join(entries) + "\n}\n"


if __name__ == "__main__":
    warm_up()
    text = table()
    if sys.argv[1:] != ["--check"]:
        TABLE.write_text(text, encoding="utf-8")
    if twice := compiled_twice():
        sys.exit(f"Compiled for more than one set of types: {', '.join(twice)}")
    if text != TABLE.read_text(encoding="utf-8"):
        sys.exit(f"{TABLE} is stale: run scripts/list_kernels.py")
