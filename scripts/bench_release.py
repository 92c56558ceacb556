"""Frame times as ratios to the first release's valley flight, the two run in turns.

python scripts/bench_release.py [TERRAIN...]

The release is unpacked from git. Each program flies in a process of its own, 20 frames at a turn,
and whatever it grows in the background is stopped while the other flies. Linux only.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

RELEASE, SEED, SIZE, TURN = "e9374b9", 7, (1280, 720), 20
TERRAINS = ("plains", "mountains", "desert", "canyon", "islands", "spires", "tour")
GL_33 = {"MESA_GL_VERSION_OVERRIDE": "3.3FC", "MESA_GLSL_VERSION_OVERRIDE": "330"}
# Quality, flight, environment, frames, and the most that it may cost.
CASES = {
    "fast": ("fast", "valley", {}, 360, 0.9),
    "fast, high turn": ("fast", "turn", {}, 360, 1.4),
    "fast, OpenGL 3.3": ("fast", "valley", GL_33, 120, 0.7),
    "fine": ("fine", "valley", {}, 40, 2.0),
}
ROOT = Path(__file__).parents[1]


def fly(terrain: str, quality: str, flight: str) -> None:
    """For each line of input, draws the next frames and prints their times."""
    import flyby

    released = not hasattr(flyby, "film")
    world = flyby.World(terrain, SEED, **{} if released else {"wraps": False})
    if flight == "turn" and not released:
        from flyby.bench.flights import high_turn

        cameras = enumerate(high_turn(world, 400))
    else:
        cameras = enumerate(list(flyby.autopilot(flyby.World(terrain, SEED), 400 / 60)))
    with flyby.Renderer(SIZE, quality) as renderer:
        for _ in sys.stdin:
            times = []
            for _, (frame, camera) in zip(range(TURN), cameras, strict=False):
                began = time.perf_counter()
                renderer.render(world, camera, clock=frame / 60)
                times.append(time.perf_counter() - began)
            print(json.dumps(times), flush=True)


def race(release: Path, terrain: str, case: str) -> tuple[list[float], list[float]]:
    quality, flight, environment, frames, _ = CASES[case]
    command = [sys.executable, __file__, "--fly", terrain, quality, flight]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    flyers = [
        subprocess.Popen(command, env=os.environ | environment | {"PYTHONPATH": str(tree)}, **pipes)
        for tree in (release, ROOT)
    ]
    times = [], []
    try:
        for turn in range(frames // TURN + 1):
            for flyer, taken in zip(flyers, times, strict=True):
                flyer.send_signal(signal.SIGCONT)
                flyer.stdin.write("\n")
                turns_times = json.loads(flyer.stdout.readline())
                flyer.send_signal(signal.SIGSTOP)
                taken += turns_times if turn else []  # the first turn loads and compiles
    finally:
        for flyer in flyers:
            flyer.kill()
            flyer.wait()
    return times


def unpack_release() -> Path:
    """Kept between runs, with its compiled kernels."""
    folder = Path(tempfile.gettempdir(), f"flyby-{RELEASE}")
    if not folder.exists():
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        folder.mkdir()
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    return folder


def main(terrains: list[str]) -> None:
    release = unpack_release()
    print(f"{'':28}{'release':>9}{'now':>9}{'ratio':>7}{'target':>7}{'p99/median':>12}")
    for case in os.environ.get("CASES", ";".join(CASES)).split(";"):
        for terrain in terrains:
            old, new = race(release, terrain, case)
            then, now, p99 = median(old), median(new), quantiles(new, n=100)[-1]
            print(
                f"{f'{terrain}: {case}':28}{1e3 * then:6.1f} ms{1e3 * now:6.1f} ms"
                f"{now / then:7.2f}{CASES[case][-1]:7.2f}{p99 / now:12.2f}",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--fly"]:
        fly(*sys.argv[2:])
    else:
        main(sys.argv[1:] or list(TERRAINS))
