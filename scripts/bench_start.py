"""Seconds to a window's first frame, cold and warm, in turns with the first release. Linux only.

xvfb-run -a -s "-screen 0 1280x720x24 -noreset" python scripts/bench_start.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bench_release import ROOT, unpack_release

FLYBY = [sys.executable, "-P", "-m", "flyby"]
COLD_RUNS, WARM_RUNS = 2, 7


def seconds_to_help() -> float:
    began = time.perf_counter()
    subprocess.run([*FLYBY, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


def seconds_to_first_frame(tree: Path, caches: Path) -> float:
    """The title names the terrain once the first frame has been shown."""
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""}
    environment |= {name: str(caches) for name in ("NUMBA_CACHE_DIR", "MESA_SHADER_CACHE_DIR")}
    began = time.perf_counter()
    command = [*FLYBY, "--seed", "7", "--mute"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as viewer:
        search = ["xdotool", "search", "--name", "flyby - "]
        while subprocess.run(search, capture_output=True).returncode:
            assert viewer.poll() is None, "the viewer did not start"
            time.sleep(0.05)
        seconds = time.perf_counter() - began
        time.sleep(1)  # the driver writes its cache in the background
        viewer.terminate()
    return seconds


def race(name: str, caches: list[Path], target: float) -> None:
    trees = unpack_release(), ROOT
    runs = [[seconds_to_first_frame(t, folder / t.name) for t in trees] for folder in caches]
    then, now = map(median, zip(*runs, strict=True))
    print(f"{name}: release {then:.2f} s, now {now:.2f} s, ratio {now / then:.2f}; target {target}")


if __name__ == "__main__":
    print(f"--help: {median(seconds_to_help() for _ in range(5)):.2f} s; target 0.5")
    with tempfile.TemporaryDirectory() as scratch:
        empty = [Path(scratch, str(run)) for run in range(COLD_RUNS)]
        race("cold", empty, 0.5)
        race("warm", empty[:1] * WARM_RUNS, 1.0)
