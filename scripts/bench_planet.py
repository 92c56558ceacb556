"""Times `make_planet` as its grid grows, and frames in space against a `fast` flight's."""

import argparse
import math
import statistics
import time
from collections.abc import Callable

from check.rocket import Chart, controls_to

import flyby
from flyby.flight.flight import Flight
from flyby.model.look import FAST, Look
from flyby.planet.planet import GRID, make_planet
from flyby.render.offscreen import Offscreen
from flyby.viewer.input.bindings import MAP, ORBIT, ROCKET
from flyby.viewer.input.events import LEFT, Drag, Wheel
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.journeys import arrive
from flyby.viewer.scenes.scene import Journey, Scene, SessionState
from flyby.viewer.session import Session

SIZE, SEED, FRAME, TURN = (1280, 720), 7, 0.05, 20  # seconds flown in a frame; frames in a turn
Clock = Callable[[], float]


def time_planets(seeds: int, clock: Clock) -> None:
    make_planet(0)
    seconds: dict[int, list[float]] = {grid: [] for grid in (GRID // 2, GRID, GRID * 2)}
    for seed in range(seeds):
        # Grids take turns, so that a change in the machine's load falls on all alike.
        for grid, times in seconds.items():
            start = clock()
            make_planet(seed, grid=grid)
            times.append(clock() - start)

    print("| grid | median, s | slowest, s | points, relative | time, relative |")
    print("|---|---|---|---|---|")
    for grid, times in seconds.items():
        median = statistics.median(times)
        growth = f"{(grid / GRID) ** 2:.2f} | {median / statistics.median(seconds[GRID]):.2f}"
        print(f"| {grid} | {median:.3f} | {max(times):.3f} | {growth} |")


def plays() -> dict[str, tuple[Scene, Callable[[int], object]]]:
    """Scenes, each with what a player does before a frame. The flight is first."""
    flight = Flight(flyby.World("mountains", SEED, wraps=False), Look(), autopilot=True)
    far, near, zooming, ruin, rocket, chart = (
        arrive(SessionState(size=SIZE), Journey(to, SEED)) for to in (*[ORBIT] * 4, ROCKET, MAP)
    )
    near.move(Wheel(6, (640, 200)))
    for _ in range(2):
        ruin.act("destroy")
    # The test pilot flies from the start round the planet and into its deepest cave.
    pilot = controls_to(rocket.rocket, Chart(rocket.rocket), 0)
    rocket._controls = lambda: next(pilot, (0.0, 0.0))

    def pan(scene: Scene) -> Callable[[int], None]:
        return lambda i: scene.move(
            Drag(LEFT, (0, 0), (9 * math.cos(i / 25), 9 * math.sin(i / 25)))
        )

    return {
        "a `fast` flight": (FlightScene(SessionState(), flight), id),
        "orbit, panning": (far, pan(far)),
        "orbit, panning close up": (near, pan(near)),
        "orbit, zooming": (
            zooming,
            lambda i: zooming.move(Wheel(math.sin(i / 20) / 5, (640, 200))),
        ),
        "the rocket": (rocket, id),
        "a planet destroyed": (ruin, id),
        "the map, panning": (chart, pan(chart)),
    }


def time_frames(frames: int, clock: Clock) -> None:
    """A frame's input, motion, HUD, drawing and read-back. Scenes take turns."""
    runs = [
        (name, Session(scene, print, muted=True), act, Offscreen(SIZE, FAST), [])
        for name, (scene, act) in plays().items()
    ]
    for first in range(0, frames, TURN):
        for _, session, act, offscreen, times in runs:
            for frame in range(first, first + TURN):
                start = clock()
                act(frame)
                session.advance(FRAME, SIZE)
                offscreen.picture(session.frame())
                times.append(1e3 * (clock() - start))

    print("| scene | median, ms | 95th percentile, ms | median, over the flight's (target 1) |")
    print("|---|---|---|---|")
    for name, _, _, offscreen, times in runs:
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"| {name} | {median:.1f} | {slow:.1f} | {median / statistics.median(runs[0][4]):.2f} |"
        )
        offscreen.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="planets to time on each grid")
    parser.add_argument("--frames", type=int, default=400, help="to time in each scene")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    if min(options.seeds, options.frames) < 1:
        parser.error("--seeds and --frames must be at least 1")
    clock = time.process_time if options.cpu else time.perf_counter
    time_planets(options.seeds, clock)
    print()
    time_frames(options.frames, clock)


if __name__ == "__main__":
    main()
