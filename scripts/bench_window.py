"""Frame times in a real window, with the HUD, as a person flies, side by side with a commit.

xvfb-run -a -s "-screen 0 1280x720x24 -noreset" .venv/bin/python scripts/bench_window.py COMMIT

For the processor's share of a frame, Mesa is told to draw nothing, and the flight takes the path of
a graphics card. The window is small, since Mesa still copies it: the larger size is the least that
keeps all the ground. Evenness is that of `fast` frames, on this machine's own path.
"""

import gc
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count, cycle
from statistics import median, quantiles

from release import SEED, command_line, in_turns, race_if_asked, show

FPS, SETTLING, FRAMES = 60, 100, 120  # the last at a turn
TURNS, SHORT_TURNS = 5, 1
# How the flight starts, its throttle, the key that is held, and those tapped in turn.
PLAYS = {
    "cruising": ({"autopilot": True}, 1.0, None, []),
    "top speed": ({"autopilot": True}, 4.0, None, []),
    "the clock running": ({"autopilot": True}, 1.0, "]", []),
    "a change of terrain": ({"autopilot": True}, 1.0, None, ["2", "3", "6"]),
    "a change of all the ground": ({"free": True}, 1.0, None, ["2", "3", "6"]),
}
EVENNESS = 1.5
SHARES = {"cruising": 0.35, "the clock running": 0.2}
NO_DRAWING, SHARE_SIZES = {"GALLIUM_NOOP": "1", "FLYBY_PATH": "mesh"}, ([160, 90], [704, 396])


def fly(terrain: str, size: list[int], quality: str, play: str) -> Iterator[list[float]]:
    """Time to spare is slept, as it would be for a display."""
    import flyby
    from flyby.flight.flight import Flight
    from flyby.model.look import Look
    from flyby.render.warmup import warm_up
    from flyby.viewer.loop import Viewer
    from flyby.viewer.session import Session
    from flyby.viewer.window import Window

    try:
        from flyby.viewer.input.events import Key
        from flyby.viewer.scenes.flying import FlightScene
        from flyby.viewer.scenes.scene import SessionState
    except ModuleNotFoundError:  # the commit to compare with is older than these folders
        from flyby.viewer.events import Key
        from flyby.viewer.flying import FlightScene
        from flyby.viewer.scene import SessionState

    warm_up()
    start, throttle, held, tapped = PLAYS[play]
    flight = Flight(flyby.World(terrain, SEED, wraps=False), Look(), **start)
    flight.throttle(throttle)
    session, taps = Session(FlightScene(SessionState(), flight), print, muted=True), cycle(tapped)
    with closing(Window(tuple(size))) as window:
        viewer = Viewer(window, quality)
        viewer.frame(session, 0.0)
        # Or the flight would begin in mist, which is cheap to draw. 1.1 has none.
        while not getattr(session.scene.shared, "is_ready", bool)(flight.moment.shot):
            time.sleep(0.05)
        for turn in count():
            if turn == 1:
                gc.freeze()
            if turn == 1 and held:
                session.handle(Key(held))
            if turn and tapped:
                session.handle(Key(key := next(taps)))
                session.handle(Key(key, False))
            times = []
            for _ in range(FRAMES if turn else SETTLING):
                began = time.perf_counter()
                viewer.frame(session, 1 / FPS)
                times.append(time.perf_counter() - began)
                time.sleep(max(1 / FPS - times[-1], 0.0))
            yield times


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--terrain", default="canyon")
    parser.add_argument("--only", choices=["share", "evenness"])
    parser.add_argument("--play", action="append", choices=PLAYS)
    given = parser.parse_args()
    turns = SHORT_TURNS if given.short else TURNS

    def race(size: list[int], quality: str, play: str, **changes: str) -> list[list[float]]:
        racers = [(tree, [given.terrain, size, quality, play]) for tree in given.trees]
        return in_turns(racers, turns, **changes)

    plays = given.play or PLAYS
    for play in filter(SHARES.__contains__, plays) if given.only != "evenness" else ():
        for size in SHARE_SIZES:
            then, now = race(size, "fine", play, **NO_DRAWING)
            what = "the processor's share at {}x{}, {}".format(*size, play)
            show(what, median(then), median(now), SHARES[play])
    for play in plays if given.only != "share" else ():
        then, now = race(given.size, "fast", play)
        show(f"{play}: the median frame", median(then), median(now), None)
        show("    the slowest", max(then), max(now), None)
        for whose, times, target in (("the commit's", then, None), ("this tree's", now, EVENNESS)):
            slow = quantiles(times, n=100, method="inclusive")[-1]
            show(f"    {whose} 99th percentile over its median", median(times), slow, target)


if __name__ == "__main__":
    race_if_asked(fly)
    main()
