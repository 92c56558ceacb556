"""Measures what encoding adds to drawing, and whether memory grows with a clip. Linux only.

.venv/bin/python scripts/bench_film.py [SUFFIX...]
"""

import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import flyby

SIZE, FRAMES, FPS = (1280, 720), 90, 30
NAMES = ("a.mp4", "a.webm", "a.mov", "a.gif", "%03d.png", "%03d.jpg")


def land() -> flyby.World:
    """A new one each time, so that every run grows its own ground."""
    return flyby.World("mountains", 7, wraps=False)


def cameras(frames: int) -> Sequence[flyby.Camera]:
    return flyby.autopilot(land(), frames / FPS, FPS)


def seconds_to_draw(frames: int = FRAMES) -> float:
    began, world = time.perf_counter(), land()
    with flyby.Renderer(SIZE, "fine") as renderer:
        for number, camera in enumerate(cameras(frames)):
            renderer.render(world, camera, clock=number / FPS)
    return time.perf_counter() - began


def seconds_to_film(path: Path) -> float:
    began = time.perf_counter()
    flyby.film(land(), cameras(FRAMES), path, size=SIZE, progress=False)
    return time.perf_counter() - began


def most_megabytes(path: Path, frames: int) -> int:
    Path("/proc/self/clear_refs").write_text("5")  # forgets the earlier peak
    flyby.film(land(), cameras(frames), path, size=(640, 360), quality="fast", progress=False)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) // 1024


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        seconds_to_draw(2)  # compiles
        before = seconds_to_draw()
        for name in (name for name in NAMES if name.endswith(tuple(sys.argv[1:]) or "")):
            filming, after = seconds_to_film(Path(folder, name)), seconds_to_draw()
            print(f"{name}: {2 * filming / (before + after):.2f} times drawing alone; target 1.2")
            before = after
        short, long = (most_megabytes(Path(folder, "a.mp4"), frames) for frames in (600, 3000))
        print(f"five times the frames take {long / short:.2f} times the {short} MB; target 1")
