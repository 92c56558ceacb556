"""Has the kernels ready before they are needed, so that a first launch compiles on every core.

flyby/kernels.json says what each kernel is given, and which uses call it; scripts/list_kernels.py
writes it. A kernel that it lacks still works: it is compiled when it is first called.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache
from importlib.resources import files
from typing import Any

from flyby.base.compiling import report
from flyby.base.jit_pool import Compilation, Job, missing
from flyby.ground.grown import Grown, is_eroded
from flyby.ground.world import World
from flyby.model.look import COMPARE, MODES, RAYTRACED, Look

TABLE = files("flyby") / "kernels.json"
DUNES, SPIRES, BORDERS = "grown dunes", "grown spires", "grown borders"

_ready: set[str] = set()  # uses


def ground_use(world: World, *, painted: bool = False) -> str:
    """Each kind of ground has kernels of its own."""
    source = world.source
    kind = [type(source).__name__.lower()]
    if isinstance(source, Grown):
        kind += ["wrapping" if world.wraps else "eroded" if source.eroded else "open"]
    return " ".join([*kind, "paint" if painted else "ground"])


def ground_uses(world: World, *, painted: bool = False) -> set[str]:
    """Its kind's, and those for what only some eroded land has."""
    uses = {ground_use(world, painted=painted)}
    if is_eroded(world.source):
        terrains = [terrain for leg in world.route.legs for terrain in leg.terrains]
        has = {
            DUNES: any(terrain.dunes for terrain in terrains),
            SPIRES: any(terrain.spires for terrain in terrains),
            BORDERS: len(terrains) > 1,
        }
        uses.update(filter(has.__getitem__, has))
    return uses


def mode_use(mode: str, retro: bool, quality: str, path: str) -> str:
    """`path` is the way that each pixel's ground is found."""
    if retro:
        return f"retro {mode}"
    return f"{quality if mode == RAYTRACED else mode} {path}"


def picture_uses(world: World, look: Look, quality: str, path: str) -> set[str]:
    modes = MODES if look.mode == COMPARE else (look.mode,)
    ground = ground_uses(world, painted=RAYTRACED in modes)
    return {*ground, *(mode_use(mode, look.retro, quality, path) for mode in modes)}


@cache
def _table() -> Any:
    return json.loads(TABLE.read_bytes())


def window_uses(path: str) -> set[str]:
    """All that a window's keys lead to: any fractal ground, in any mode."""
    uses = {use for entry in _table().values() for use in entry["uses"]}
    return {use for use in uses if use.startswith(("grown", "retro")) or use.endswith(path)}


def jobs_for(uses: Iterable[str] | None = None) -> list[Job]:
    """By default, for every use."""
    return [
        Job(name, entry["arguments"])
        for name, entry in _table().items()
        if uses is None or not set(uses).isdisjoint(entry["uses"])
    ]


def is_warm(uses: set[str]) -> bool:
    return uses <= _ready or not missing(jobs_for(uses))


def warm_up(uses: set[str] | None = None, meanwhile: Callable[[], object] | None = None) -> None:
    """Returns when the kernels for these uses, or for all, are ready.

    `meanwhile` is called if some have to be compiled, while other processes do that.
    """
    if uses is None or not uses <= _ready:
        with closing(Compilation(jobs := jobs_for(uses))) as compilation:
            if meanwhile and not compilation.done:
                report(0.0)
                meanwhile()
            compilation.wait(jobs)
        _ready.update(uses or ())
