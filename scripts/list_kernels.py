"""Writes flyby/kernels.json, by growing and drawing a little of everything and watching.

.venv/bin/python scripts/list_kernels.py [--check]

Run it after adding a kernel, or changing what one is given. It fails if a kernel or a part is
compiled for two sets of types. With `--check` it writes nothing, and fails if the file is stale.
"""

import io
import json
import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

import numba
import numpy as np
from PIL import Image

import flyby
from flyby.base.jit import Kernel
from flyby.base.jit_pool import describe, name_of
from flyby.ground.sketch import sketch_of
from flyby.model.look import FAST, FINE, MODES
from flyby.render.visibility.finder import PATHS
from flyby.render.warmup import BORDERS, DUNES, SPIRES, TABLE, ground_use, mode_use, warm_up


def tour(**changes: float) -> flyby.Route:
    """Every terrain in turn, so that a strip of it has each kind of relief, and borders."""
    terrains = (replace(terrain, **changes) for terrain in flyby.TERRAINS.values())
    return flyby.Route(tuple(flyby.Leg(20 * n, (each,)) for n, each in enumerate(terrains)))


def surveyed(seed: int) -> flyby.World:
    """With a void, a lake, steps and an image, as each takes a kernel."""
    metres = np.hypot(*np.mgrid[-32:32, -32:32]).clip(12.0).round() * 20.0
    metres[2, 2] = np.nan
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        Image.new("RGB", (64, 64), "green").save(image := Path(folder, "a.png"))
        return flyby.World.from_heightmap(metres, seed=seed, spacing=30.0, image=image)


# One of each kind of ground, for a seed. Worlds of one seed would share what they have grown.
WORLDS: list[Callable[[int], flyby.World]] = [
    partial(flyby.World, "canyon"),
    partial(flyby.World, tour(erosion=0.0)),
    partial(flyby.World, tour(), wraps=True),
    lambda seed: sketch_of(flyby.World(seed=seed)),
    surveyed,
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


def grow(make_world: Callable[[int], flyby.World], painted: bool) -> None:
    world = make_world(int(painted))
    flyby.autopilot(world)[0]
    for step, smooth in product((1, 64), (False, True)):
        patch = world.source.patch(-300, 0, 12, 130, step, smooth=smooth)
        if painted:
            world.source.paint(patch, step - 300, step, step)


def draw(mode: str, retro: bool, quality: str, path: str) -> None:
    os.environ["FLYBY_PATH"] = path
    world = flyby.World("plains", 7, wraps=True)
    with flyby.Renderer((64, 36), quality) as renderer:
        renderer.render(world, flyby.autopilot(world)[0], mode, retro=retro)


def uses() -> Iterator[tuple[str, set[Kernel]]]:
    of_ground, eroded = set(), set()
    for make_world, painted in product(WORLDS, (False, True)):
        called = called_by(partial(grow, make_world, painted))
        yield ground_use(make_world(0), painted=painted), called
        of_ground |= called
        eroded |= called if make_world is WORLDS[0] else set()
    for use, route in ((DUNES, "desert"), (SPIRES, "spires"), (BORDERS, tour())):
        called = called_by(partial(grow, partial(flyby.World, route), True))
        yield use, called - eroded
        eroded |= called
    of_ground |= eroded
    pictures = product(MODES, (False, True), (FAST, FINE), PATHS)
    for use, picture in {mode_use(*picture): picture for picture in pictures}.items():
        yield use, called_by(partial(draw, *picture)) - of_ground


def compiled_twice() -> list[str]:
    """Compiled code names the environment of each part in it, after the part and its types.

    A part whose annotations have a TypeVar is meant for several.
    """
    forms = defaultdict(lambda: defaultdict(list))
    for kernel, seen in signatures.items():
        for result in filter(None, map(kernel.overloads.get, seen)):
            for environment in result.library._get_module_for_linking().global_variables:
                if found := re.match(r"_ZN08NumbaEnv(5flyby\w+?)B\d+v\d+(B.*)", environment.name):
                    forms[found[1]][found[2]].append(kernel.__name__)
    twice = {name_of(kernel) for kernel, seen in signatures.items() if len(seen) > 1}
    for name, seen in forms.items():
        annotations = resolve_name(demangled(name)).py_func.__annotations__.values()
        if len(seen) > 1 and not any(isinstance(each, TypeVar) for each in annotations):
            twice.add(f"{demangled(name)} (the odd one in {' '.join(min(seen.values(), key=len))})")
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
