"""What scouting, the map and the director cost, in this tree and beside a commit's first picture.

.venv/bin/python scripts/bench_scout.py COMMIT

A first picture is that of a world which a warm renderer has not seen, in `fine`. The scout is the
whole command but for its imports, on a world that is new too. Neither map nor director draws here:
their figures are what the window's own thread spends in a frame, while the work goes on beside it.
"""

import io
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from itertools import count
from statistics import median

from release import SEED, command_line, in_turns, race_if_asked, show

TERRAINS = ("mountains", "canyon", "islands")
FIRST_PICTURES = 30
FRAME = 1 / 60


def racer(what: str, terrain: str, size: list[int]) -> Iterator[list[float]]:
    import flyby
    from flyby.cli.main import flyby as command

    with flyby.Renderer(tuple(size)) as renderer, tempfile.TemporaryDirectory() as folder:
        for seed in count(SEED):
            began = time.perf_counter()
            if what == "scout":
                words = [
                    "scout",
                    "--terrain",
                    terrain,
                    "--seed",
                    str(seed),
                    "-o",
                    f"{folder}/a.jpg",
                ]
                with redirect_stdout(io.StringIO()):
                    command.main(words, standalone_mode=False)
            else:
                world = flyby.World(terrain, seed, wraps=False)
                renderer.render(world, flyby.autopilot(world)[0])
            yield [time.perf_counter() - began]


def frames(ambient: bool, size: list[int], seconds: float) -> list[float]:
    """Of a flight, or of a map that is dragged and zoomed all the while."""
    import flyby
    from flyby.flight.flight import Flight
    from flyby.model.look import Look
    from flyby.viewer.input.events import Drag, Key, Wheel
    from flyby.viewer.scenes.ambient import AmbientScene
    from flyby.viewer.scenes.flying import FlightScene
    from flyby.viewer.scenes.scene import SessionState
    from flyby.viewer.session import Session

    with ThreadPoolExecutor(1) as background:
        shared, times = SessionState(size=tuple(size), background=background), []
        flight = Flight(flyby.World("mountains", SEED), Look())
        scene = (AmbientScene if ambient else FlightScene)(shared, flight)
        session = Session(scene, print, muted=True)
        for frame in range(round(seconds / FRAME)):
            began = time.perf_counter()
            if not ambient:
                session.handle(Drag("left", (9, 9), (12, 5)) if frame else Key("G"))
                session.handle(Wheel(0.08 if frame // 120 % 2 else -0.08, (400, 300)))
            session.advance(4 * FRAME if ambient else FRAME, tuple(size))
            session.frame()
            times.append(time.perf_counter() - began)
            time.sleep(max(FRAME - times[-1], 0.0))
    return sorted(times[2:])


def main() -> None:
    race_if_asked(racer)
    given = command_line(__doc__).parse_args()
    (then, now), size = given.trees, given.size
    for terrain in TERRAINS[:1] if given.short else TERRAINS:
        racers = [(then, "picture"), (now, "picture"), (now, "scout")]
        turns = in_turns(
            [(tree, [what, terrain, size]) for tree, what in racers], 1 if given.short else 2
        )
        old, new, scout = map(median, turns)
        show(f"{terrain}: scout, over a first picture", new, scout, FIRST_PICTURES, "s")
        show(f"{terrain}: scout, over the commit's first picture", old, scout, FIRST_PICTURES, "s")
    for name, ambient in (("map", False), ("director", True)):
        times = frames(ambient, size, 6 if given.short else 12)
        show(f"{name}: the median frame, over 1/60 s", FRAME, median(times), None)
        show(f"{name}: the 99th percentile, over 1/60 s", FRAME, times[len(times) * 99 // 100], 1.0)


if __name__ == "__main__":
    main()
