"""Checks that an export's time grows with its samples, and that its memory stays in bounds.

    python scripts/bench_export.py [--largest 4097]

Each export is a process of its own. Time is compared within the run: what a sample costs in the
largest export, against one of a quarter its samples, both less the cost of starting. Needs Linux.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from flyby.base.constants import SAMPLES, SPACING
from flyby.export.formats import FORMATS, SMALLEST_TILE

MOST_GROWTH = 1.5  # in the time for a sample, when there are four times as many
SPARE = 400e6  # bytes of memory, on top of three times the raw data
# The suffix, further flags, and the bytes of raw data in a sample.
TILES = [
    (".r16", "", 2),
    (".npy", "", 4),
    (".png", "", 2),
    (".png", "--maps", 2 + 3 + 3 + 4 + 2 + 1 + 1),
    (".png", "--step 8", 2),
    (".glb", "", 12 + 12 + 8 + 24 + 3),
]
SWATHS = [(".png", 800, 2), (".glb", 200, 3 * 12 + 24)]


class Cost(NamedTuple):
    samples: int
    seconds: float
    peak: float  # bytes


def export(flags: str, suffix: str, samples: int) -> Cost:
    command = [sys.executable, "-m", "flyby", "export", "--terrain", "mountains", "--seed", "7"]
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        output = ["-o", Path(folder, f"land{suffix}")]
        with subprocess.Popen([*command, *flags.split(), *output], stdout=subprocess.PIPE) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"flyby export {flags} failed.")
        return Cost(samples, time.perf_counter() - began, usage.ru_maxrss * 1024)


def report(name: str, raw_bytes: int, least: Cost, quarter: Cost, whole: Cost) -> bool:
    small, large = (
        (cost.seconds - least.seconds) / (cost.samples - least.samples) for cost in (quarter, whole)
    )
    allowed = 3 * raw_bytes * whole.samples + SPARE
    good = large / small <= MOST_GROWTH and whole.peak < allowed
    print(
        f"{name:28}{whole.seconds:8.1f}{large / small:8.2f}{whole.peak / 1e6:8.0f}"
        f"{allowed / 1e6:8.0f}  {'ok' if good else 'MISSED'}",
        flush=True,
    )
    return good


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--largest", type=int, default=4097, help="the side of the largest tile")
    largest = parser.parse_args().largest
    for flags in (f"--tile {SMALLEST_TILE} --maps", f"--tile {SMALLEST_TILE} --step 8", ""):
        export(flags, ".glb", 0)  # compiles the kernels
    print(f"{'export':28}{'seconds':>8}{'growth':>8}{'peak MB':>8}{'limit':>8}")
    results = []
    for suffix, flags, raw_bytes in TILES:
        side = min(largest, FORMATS[suffix].largest_tile)
        sides = SMALLEST_TILE, side // 2 + 1, side
        costs = [export(f"--tile {n} {flags}", suffix, n * n) for n in sides]
        results.append(report(f"{suffix} --tile {side} {flags}", raw_bytes, *costs))
    for suffix, most, raw_bytes in SWATHS:
        costs = [
            export(f"--curves {n}", suffix, (SPACING * (n - 1) + 1) * SAMPLES)
            for n in (2, most // 4, most)
        ]
        results.append(report(f"{suffix} --curves {most}", raw_bytes, *costs))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
