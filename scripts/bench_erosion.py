"""What eroded land costs beside a commit's open land, and how well it drains.

.venv/bin/python scripts/bench_erosion.py COMMIT [--short] [--terrain NAME]... [--case NAME]...

Every turn takes a new seed, so nothing has been kept. A frame in the valley is bench_release.py's.
  first    the first `fast` picture of a new place
  dash     frames at top speed, 150 up, each turn in another direction: the median, and the worst
  tile     a tile of 4097 samples a side at step 1 (1025 with --short), and the memory beyond it
  heights  1,000 calls of `height`, scattered over one view
  drains   the worst of several seeds at steps 6 and 16, on 384 by 384 samples
"""

import itertools
import math
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from release import ROOT, command_line, in_turns, race_if_asked, show

TERRAINS = ("mountains", "plains", "canyon", "islands", "desert", "spires", "tour")
DRAINED = TERRAINS[:4]
TARGETS = {"first": 1.5, "dash": 1.0, "tile": 2.0, "heights": 3.0}
TOP_SPEED, DASH_FRAMES, VIEW = 408.0, 40, 12_000.0
MOST_HOLLOWS, MOST_PITS = 1.0, 2.0  # per cent of dry land; in 1,000 dry samples


def timed(job: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def racer(case: str, terrain: str, size: list[int], side: int) -> Iterator[list[float]]:
    import flyby

    worlds = (flyby.World(terrain, seed, wraps=False) for seed in itertools.count())
    if case == "tile":
        yield [timed(next(worlds).tile, 0, 0, 700)]
        yield from ([timed(world.tile, -side // 2, 0, side)] for world in worlds)
    if case == "heights":
        for world in worlds:
            away, angle = np.random.default_rng(world.seed).random((2, 1000))
            places = VIEW * np.sqrt(away) * np.exp(1.2j * (angle - 0.5))
            yield [sum(timed(world.height, place.imag, place.real) for place in places.tolist())]
    with flyby.Renderer(tuple(size), "fast") as renderer:
        for world in worlds:
            yaw = 67.0 * world.seed % 360.0
            way = (
                TOP_SPEED
                / 60
                * np.array([math.sin(math.radians(yaw)), math.cos(math.radians(yaw))])
            )
            places = [(900.0, 2000.0) + frame * way for frame in range(DASH_FRAMES + 1)]
            other = flyby.World(terrain, world.seed, wraps=False)
            altitude = 150.0 + (other.height(*places[0]) if case == "dash" else 450.0)
            cameras = [flyby.Camera(x, altitude, z, pitch=-12, yaw=yaw) for x, z in places]
            first = timed(renderer.render, world, cameras[0])
            dash = (timed(renderer.render, world, camera) for camera in cameras[1:])
            yield [first] if case == "first" else list(dash)


def show_memory(terrain: str, side: int) -> None:
    import flyby

    flyby.World(terrain).tile(0, 0, 2)  # loads the kernels
    beyond = []
    for seed, size in enumerate((side // 2, side)):
        tracemalloc.start()
        tile = flyby.World(terrain, seed).tile(0, 0, size)
        beyond.append(
            f"{(tracemalloc.get_traced_memory()[1] - tile.nbytes) / 1e6:.0f} MB at {size}"
        )
        tracemalloc.stop()
    print(f"{terrain}: peak memory beyond the tile itself: {', '.join(beyond)}")


def show_drainage(terrain: str, seeds: int) -> None:
    import flyby
    from tests.ground.helpers import drainage

    for step in (6, 16):
        figures = []
        for seed in range(seeds):
            source = flyby.World(terrain, seed).source
            figures.append(drainage(source.patch(seed % 3 * 2500 - 1000, 0, 384, 384, step), step))
        hollows, pits = np.max(figures, axis=0)
        missed = "  MISSED" * bool(hollows > MOST_HOLLOWS or pits > MOST_PITS)
        print(
            f"{terrain} at step {step}: {hollows:.2f}% in hollows, {pits:.1f} pits in 1,000;"
            f" targets {MOST_HOLLOWS:g} and {MOST_PITS:g}{missed}"
        )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--terrain", action="append", choices=TERRAINS)
    parser.add_argument("--case", action="append", choices=[*TARGETS, "drains"])
    given = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    side, turns = (1025, 3) if given.short else (4097, 7)
    for case in given.case or [*TARGETS, "drains"]:
        for terrain in given.terrain or (TERRAINS[:1] if given.short else TERRAINS):
            if case == "drains":
                if terrain in DRAINED:
                    show_drainage(terrain, 2 if given.short else 12)
                continue
            racers = [(tree, [case, terrain, given.size, side]) for tree in given.trees]
            then, now = in_turns(racers, turns if case in ("first", "dash") else turns // 2)
            show(f"{terrain}: {case}", median(then), median(now), TARGETS[case])
            if case == "dash":
                show(f"{terrain}: dash, the worst frame", max(then), max(now), None)
            if case == "tile":
                show_memory(terrain, side)


if __name__ == "__main__":
    race_if_asked(racer)
    main()
