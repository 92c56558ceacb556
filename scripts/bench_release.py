"""What a frame and a film cost, side by side with a commit.

.venv/bin/python scripts/bench_release.py COMMIT [--short] [--terrain NAME]... [--case NAME]...

A frame is a `Renderer.render` call, with the growing of the ground and the read-back. A film is
`flyby.film` with the clock running for an hour from 16:00, over the same with the sun still.
"""

import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from release import ROOT, SEED, command_line, in_turns, race_if_asked, show

TERRAINS = ("plains", "mountains", "desert", "canyon", "islands", "spires", "tour")
GL_33 = {"MESA_GL_VERSION_OVERRIDE": "3.3FC", "MESA_GLSL_VERSION_OVERRIDE": "330"}
# Quality, flight, environment, frames at a turn, and the most that it may cost.
CASES = {
    "fast": ("fast", "valley", {}, 20, 0.8),
    "high-turn": ("fast", "high turn", {}, 20, 0.8),
    "gl-3.3": ("fast", "valley", GL_33, 20, 0.9),
    "fine": ("fine", "valley", {}, 4, 1.5),
    "storm": ("fast", "valley", {}, 20, 1.0),
    "inversion": ("fast", "high turn", {}, 20, 1.0),
    "in-cloud": ("fine", "high turn", {}, 4, 2.2),
}
# For a tree that has weather. A storm's clouds lie round the high turn.
WEATHER = {"storm": "storm", "inversion": "inversion", "in-cloud": "storm"}
# The look and the flight of each of the card's own modes, none of which may cost more than it did.
CLASSIC = {
    f"{name}{ending}": (look, flight)
    for name, look in {"space": ("wireframe", "noon"), "b": ("interpolated", "noon")}.items()
    for ending, flight in {"": "valley", "-high": "high turn", "-low": "low turn"}.items()
} | {
    "x": (("raytraced", "noon", True), "valley"),
    "x-space": (("wireframe", "noon", True), "valley"),
    "alien": (("wireframe", "noon"), "meeting"),
}
FILM, FILM_FRAMES, FILM_TARGET = "film", 8, 1.25  # frames for each turn that a flight takes
TURNS, SHORT_TURNS = 15, 5


def fly(terrain: str, size: list[int], case: str, turns: int) -> Iterator[list[float]]:
    import flyby
    from flyby.bench.flights import cameras_of

    quality, flight, _, frames, _ = CASES[case]
    world = flyby.World(terrain, SEED, wraps=False)
    cameras = cameras_of(flight, flyby.World(terrain, SEED, wraps=False), frames * (turns + 1))
    weather = {"weather": WEATHER[case]} if case in WEATHER and hasattr(flyby, "Weather") else {}
    with flyby.Renderer(tuple(size), quality) as renderer:
        times = []
        for frame, camera in enumerate(cameras):
            began = time.perf_counter()
            renderer.render(world, camera, clock=frame / 60, **weather)
            times.append(time.perf_counter() - began)
            if len(times) == frames:
                yield times
                times = []


def classic(terrain: str, size: list[int], case: str, turns: int) -> Iterator[list[float]]:
    """With the cockpit, which is part of these pictures. The course is one that both can wrap."""
    import flyby
    from flyby.bench.flights import cameras_of
    from flyby.hud.cockpit import frame_of
    from flyby.model.look import Look
    from flyby.model.moment import Moment
    from flyby.model.shot import Face, Shot
    from flyby.render.offscreen import Offscreen

    (look, flight), frames = CLASSIC[case], 20
    turning, count = flight.endswith("turn"), frames * (turns + 1)
    world = flyby.World(terrain, SEED, wraps=not turning)
    cameras = cameras_of("high turn" if turning else "valley", world, count)
    if turning:  # once round, however few the turns
        cameras = [replace(c, yaw=360 * frame / count) for frame, c in enumerate(cameras)]
    if flight == "low turn":
        cameras = [replace(c, altitude=world.height(c.x, c.distance) + 60) for c in cameras]
    face = Face("duplicate", 0.5) if flight == "meeting" else None
    with Offscreen(tuple(size), "fast") as offscreen:
        times = []
        for frame, camera in enumerate(cameras):
            began = time.perf_counter()
            moment = Moment(Shot(world, camera, Look(*look), frame / 60, face=face))
            offscreen.picture(frame_of(moment, offscreen.size, hud=True))
            times.append(time.perf_counter() - began)
            if len(times) == frames:
                yield times
                times = []


def film_seconds(terrain: str, size: list[int], frames: int, hours: object) -> float:
    """Without its first eighth, which grows the ground and loads shaders whatever the sun does."""
    import flyby

    asked = {}

    class Cameras(Sequence):
        def __len__(self) -> int:
            return frames

        def __getitem__(self, frame: int) -> flyby.Camera:
            asked.setdefault(frame, time.perf_counter())
            return cameras[frame]

    world = flyby.World(terrain, SEED, wraps=False)
    cameras = list(flyby.autopilot(world, frames / 30, 30))
    with tempfile.TemporaryDirectory() as folder:
        options = {"time_of_day": hours, "sound": False, "progress": False}
        flyby.film(world, Cameras(), Path(folder, "a.mp4"), 30, tuple(size), **options)
    return time.perf_counter() - asked[frames // 8]


def racer(kind: str, *arguments: object) -> Iterator[list[float]]:
    if kind == FILM:
        yield []
        while True:
            yield [film_seconds(*arguments)]
    yield from {"fly": fly, "classic": classic}[kind](*arguments)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--terrain", action="append", choices=TERRAINS)
    parser.add_argument("--case", action="append", choices=[*CASES, *CLASSIC, FILM])
    given = parser.parse_args()
    turns = SHORT_TURNS if given.short else TURNS
    for case in given.case or [*CASES, *CLASSIC, FILM]:
        some = given.short or case not in CASES
        for terrain in given.terrain or (["canyon"] if some else TERRAINS):
            if case == FILM:
                film = [FILM, terrain, given.size, FILM_FRAMES * turns]
                racers = [(ROOT, [*film, hours]) for hours in (16.5, [16, 17])]
                still, moving = in_turns(racers, 1 if given.short else 3)
                what = f"{terrain}: a fine film, moving sun over still"
                show(what, median(still), median(moving), FILM_TARGET, "s")
            elif case in CLASSIC:
                flight = ["classic", terrain, given.size, case, turns]
                then, now = in_turns([(tree, flight) for tree in given.trees], turns)
                show(f"{terrain}: {case}", median(then), median(now), 1.0)
            else:
                *_, changes, _, target = CASES[case]
                racers = [(tree, ["fly", terrain, given.size, case, turns]) for tree in given.trees]
                then, now = in_turns(racers, turns, **changes)
                show(f"{terrain}: {case}", median(then), median(now), target)


if __name__ == "__main__":
    race_if_asked(racer)
    main()
