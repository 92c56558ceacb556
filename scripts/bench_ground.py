"""What real ground costs beside fractal land, and how that grows with the file. Linux only.

.venv/bin/python scripts/bench_ground.py [--short]

It makes its own files. Without --short it also flies one of 16,385 squared, which needs 600 MB of
disk. A first picture is a whole `flyby render` to a JPEG, warm. A frame is a `Renderer.render`
along the autopilot's line, with the growing of the ground.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from release import ROOT, SEED, environment, in_turns, race_if_asked, show

SIDE, TEN_TIMES, LARGEST = 3601, 11387, 16385
MOST_BYTES = 2.5e9
FRAMES = {"fast": 20, "fine": 4}  # at a turn


def make_file(path: Path, side: int) -> Path:
    """Whole metres 30 m apart, with lakes and voids: a piece of flyby's land, mirrored to fit."""
    import rasterio

    import flyby

    piece = np.rint(5 * flyby.World("mountains", SEED).tile(2000, 0, 512, 6).clip(20) + 600)
    piece[100:110, 200:230] = -32768
    folded = abs((np.arange(side) + 511) % 1022 - 511)
    if path.suffix == ".hgt":
        piece[folded][:, folded].astype(">i2").tofile(path)
        return path
    grid = "EPSG:32632", rasterio.Affine(30, 0, 500_000 - 15 * side, 0, -30, 5_150_000 + 15 * side)
    layout = {"tiled": True, "compress": "deflate", "predictor": 2, "zlevel": 1}
    with rasterio.open(path, "w", "GTiff", side, side, 1, *grid, "int16", **layout) as file:
        for row in range(0, side, 1024):
            band = piece.astype(np.int16)[folded[row : row + 1024]][:, folded]
            file.write(band, 1, window=((row, row + len(band)), (0, side)))
    return path


def render(folder: Path, *arguments: object) -> tuple[float, int]:
    """Seconds, and the most bytes held."""
    flags = f"render --quiet --terrain mountains --seed {SEED} --quality fast".split()
    words = map(str, arguments if "-o" in arguments else (*arguments, "-o", folder / "a.jpg"))
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "flyby", *flags, *words], env=environment(ROOT)
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, 1024 * usage.ru_maxrss


def fly(path: str | None, quality: str, beyond: bool, turns: int) -> Iterator[list[float]]:
    import flyby

    def world() -> flyby.World:
        land = flyby.World("mountains", SEED)
        return flyby.World.from_heightmap(path, "mountains", SEED) if path else land

    frames, drawn = FRAMES[quality], world()
    cameras = list(flyby.autopilot(world(), frames * (turns + 1) / 60, start=1e5 * beyond))
    with flyby.Renderer((1280, 720), quality) as renderer:
        for first in range(0, len(cameras), frames):
            began = time.perf_counter()
            for frame in range(first, first + frames):
                renderer.render(drawn, cameras[frame], clock=frame / 60)
            yield [(time.perf_counter() - began) / frames]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--short", action="store_true", help="without the largest file")
    short = parser.parse_args().short
    runs, turns = (3, 4) if short else (7, 15)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        hgt, tiff = (make_file(folder / name, SIDE) for name in ("N46E009.hgt", "a.tif"))
        rounds = [[render(folder, *f) for f in ([], [hgt], [tiff])] for _ in range(runs + 1)]
        (land, _), (plain, _), (seconds, held) = np.median(rounds[1:], axis=0).tolist()
        show("first picture of a 3601 .hgt over fractal land", land, plain, 1.5, "s")
        show("first picture of a 3601 GeoTIFF over fractal land", land, seconds, 1.5, "s")

        for quality in FRAMES:
            grounds = (None, False), (str(hgt), False), (str(hgt), True)
            racers = [(ROOT, [path, quality, beyond, turns]) for path, beyond in grounds]
            land, over, beyond = map(median, in_turns(racers, turns))
            show(f"a {quality} frame over the data, over fractal land", land, over, 1.1)
            show(f"a {quality} frame beyond its edge, over fractal land", land, beyond, 1.1)

        more_seconds, more_held = render(folder, make_file(tiff, TEN_TIMES))
        show("ten times the samples: first picture", seconds, more_seconds, 10.0, "s")
        print(f"ten times the samples: {more_held / 1e6:.0f} MB over {held / 1e6:.0f}; target 10")
        if not short:
            film = "--seconds", 3, "-o", folder / "a.mp4"
            seconds, held = render(folder, make_file(tiff, LARGEST), *film)
            verdict = f"target {MOST_BYTES / 1e9} GB{'  MISSED' * (held > MOST_BYTES)}"
            print(f"a film of {LARGEST:,} squared: {seconds:.1f} s, {held / 1e9:.2f} GB; {verdict}")


if __name__ == "__main__":
    race_if_asked(fly)
    main()
