"""Frame times in a real window, with the HUD, as a person flies.

xvfb-run -a -s "-screen 0 1280x720x24" python scripts/bench_window.py

With `--share`, the window is tiny, Mesa is told to draw nothing, and the flight takes the path of
a graphics card. What is left is the processor's share of a frame.
"""

import gc
import os
import sys
import time
from contextlib import closing
from itertools import product
from statistics import median, quantiles

import flyby
from flyby.flight.flight import Flight
from flyby.model.look import FAST, FINE, Look
from flyby.render.warmup import warm_up
from flyby.viewer.events import Sticks
from flyby.viewer.flying import FlightScene
from flyby.viewer.loop import Viewer
from flyby.viewer.scene import SessionState
from flyby.viewer.session import Session
from flyby.viewer.window import Window

FPS, SETTLING, FRAMES = 60, 180, 480
# How the flight starts, its throttle, the stick, and the action whose key is held.
PLAYS = {
    "the autopilot": ({"autopilot": True}, 1.0, None, None),
    "top speed": ({"autopilot": True}, 4.0, None, None),
    "turning on the spot": ({"free": True}, 0.1, (1.0, 0.5), None),
    "running the clock": ({"autopilot": True}, 1.0, None, "later"),
}


def fly(viewer: Viewer, terrain: str, play: str) -> list[float]:
    """Milliseconds for each frame. Time to spare is slept, as it would be for a display."""
    start, throttle, stick, held = PLAYS[play]
    flight = Flight(flyby.World(terrain, 7, wraps=False), Look(), **start)
    flight.throttle(throttle)
    shared = SessionState()
    session = Session(FlightScene(shared, flight), print, muted=True)
    times = []
    for frame in range(SETTLING + FRAMES):
        if frame == SETTLING:
            gc.freeze()
            shared.held = {("", False): held} if held else {}
            shared.pad = Sticks(*stick) if stick else shared.pad
        began = time.perf_counter()
        viewer.frame(session, 1 / FPS)
        times.append(1e3 * (time.perf_counter() - began))
        time.sleep(max(began + 1 / FPS - time.perf_counter(), 0.0))
    session.close()
    return times[SETTLING:]


def main(size: tuple[int, int], qualities: list[str]) -> None:
    warm_up()
    print(f"{'':40}{'median':>10}{'p99':>10}{'slowest':>10}")
    with closing(Window(size)) as window:
        for quality in qualities:
            viewer = Viewer(window, quality)
            for terrain, play in product(("canyon", "mountains"), PLAYS):
                times = fly(viewer, terrain, play)
                figures = median(times), quantiles(times, n=100)[-1], max(times)
                row = "".join(f"{ms:7.1f} ms" for ms in figures)
                print(f"{f'{terrain}, {quality}: {play}':40}{row}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--share"]:
        os.environ |= {"GALLIUM_NOOP": "1", "FLYBY_PATH": "mesh"}
        main((160, 90), [FAST, FINE])
    else:
        main((1280, 720), [FAST])
