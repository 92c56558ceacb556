"""Seconds until the window steers and until `render` has written a picture, beside a commit.

xvfb-run -a -s "-screen 0 1280x720x24 -noreset" .venv/bin/python scripts/bench_start.py COMMIT

"Cold" is with empty caches of numba's and of Mesa's. The window steers when its title names the
terrain, which follows the first frame of the flight.
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from release import ROOT, SEED, command_line, environment, show

FLYBY = [sys.executable, "-P", "-m", "flyby"]
# Each is held against the commit's figure of the same name.
TARGETS = {
    "cold: the window steers": 0.35,
    "cold: the window is ray-traced": None,
    "cold: render has written a picture": 0.7,
    "warm: the window steers": 0.9,
    "warm: render has written a picture": 0.8,
}


def seconds_to_run(arguments: list[str], **options: object) -> float:
    began = time.perf_counter()
    subprocess.run([*FLYBY, *arguments], check=True, capture_output=True, **options)
    return time.perf_counter() - began


def seconds_to_titles(arguments: list[str], **options: object) -> list[float]:
    """Until the title names a terrain, and until it names the raytracer."""
    began, seconds = time.perf_counter(), []
    with subprocess.Popen([*FLYBY, *arguments], stderr=subprocess.DEVNULL, **options) as viewer:
        try:
            for title in ("flyby - ", "flyby - .*raytraced$"):
                search = ["xdotool", "search", "--all", "--pid", str(viewer.pid), "--name", title]
                while subprocess.run(search, capture_output=True).returncode:
                    assert viewer.poll() is None, "the viewer did not start"
                    time.sleep(0.05)
                seconds.append(time.perf_counter() - began)
            time.sleep(1)  # the driver writes its cache in the background
        finally:
            viewer.terminate()
    return seconds


def launch(tree: Path, folder: Path, size: list[int], window: bool) -> dict[str, float]:
    """It is cold the first time for each folder."""
    folder.mkdir(exist_ok=True)
    caches = dict.fromkeys(("NUMBA_CACHE_DIR", "MESA_SHADER_CACHE_DIR"), str(folder))
    options = {"env": environment(tree, **caches), "cwd": folder}
    flags = ["--terrain", "canyon", "--seed", str(SEED), "--size", "{}x{}".format(*size)]
    if window:
        steers, traced = seconds_to_titles([*flags, "--mute"], **options)
        return {"the window steers": steers, "the window is ray-traced": traced}
    seconds = seconds_to_run(["render", *flags, "-o", "a.png"], **options)
    return {"render has written a picture": seconds}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--only", choices=["window", "render"])
    given = parser.parse_args()
    cold_runs, warm_runs = (1, 2) if given.short else (3, 3)
    for tree in given.trees:  # as pip does
        subprocess.run([sys.executable, "-m", "compileall", "-q", tree / "flyby"], check=True)
    helping = median(seconds_to_run(["--help"], env=environment(ROOT)) for _ in range(5))
    print(f"--help: {helping:.2f} s; target 0.5 s", flush=True)
    for kind in [given.only] if given.only else ["window", "render"]:
        runs = defaultdict(lambda: ([], []))
        for _ in range(cold_runs):
            with tempfile.TemporaryDirectory() as scratch:
                for warmth in ["cold", *["warm"] * warm_runs]:
                    for side, tree in enumerate(given.trees):
                        found = launch(tree, Path(scratch, str(side)), given.size, kind == "window")
                        for what, seconds in found.items():
                            runs[f"{warmth}: {what}"][side].append(seconds)
        for what in filter(runs.__contains__, TARGETS):
            show(what, *map(median, runs[what]), TARGETS[what], "s")


if __name__ == "__main__":
    main()
