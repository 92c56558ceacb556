"""Times how soon the lab's plot and its ground follow the mouse, against a `fast` flight's frame.

Each trial moves a held control once, and draws frames as a window does until the picture is whole.
"""

import argparse
import gc
import statistics
import time

import flyby
from flyby.flight.flight import Flight
from flyby.lab import lesson
from flyby.lab.design import FIRST_TERRAIN
from flyby.model.look import FAST, Look
from flyby.render.offscreen import Offscreen
from flyby.render.warmup import warm_up
from flyby.viewer.input.events import LEFT, Button, Drag, Hover
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.lab import LabScene
from flyby.viewer.scenes.scene import Scene, SessionState
from flyby.viewer.session import Session

SEED, FRAME = 7, 1 / 60
CONTROLS = (
    (lesson.VERTICES, "vertex 1"),
    (lesson.MIDPOINTS, "hurst"),
    (lesson.RELIEF, "ridges"),
    (lesson.VIEW_1988, "vertex 3"),
    (lesson.TEN_CURVES, "meander"),
    (lesson.INTER_CURVES, "hurst"),
    (lesson.COLOUR, "vertex 1"),
    (lesson.COLOUR, "high_from"),
    (lesson.SHADOWS, "vertex 1"),
    (lesson.SHADOWS, "sun's height"),
)


class Bench:
    def __init__(self, scene: Scene, screen: Offscreen) -> None:
        self.session, self.screen = Session(scene, print, muted=True), screen
        self.target = screen.ctx.simple_framebuffer(screen.size)
        scene.shared.quality = "fast"

    def frame(self, *events: object) -> float:
        """Returns its seconds, and then waits as for a display."""
        began, screen = time.perf_counter(), self.screen
        for event in events:
            self.session.handle(event)
        self.session.advance(FRAME, screen.size)
        screen.stage.present(self.session.frame(), self.target, screen.size, "fast", 1.0)
        screen.ctx.finish()
        seconds = time.perf_counter() - began
        time.sleep(max(FRAME - seconds, 0.0))
        return seconds


def flight_frame(screen: Offscreen) -> float:
    flight = Flight(flyby.World(FIRST_TERRAIN, SEED, wraps=True), Look(), autopilot=True)
    bench = Bench(FlightScene(SessionState(), flight), screen)
    return statistics.median(bench.frame() for _ in range(60))


def trials(screen: Offscreen, step: lesson.Step, control: str, count: int) -> list[list[float]]:
    """The seconds to the plot, to the near ground and to all of it, for each move."""
    scene = LabScene(SessionState(), FIRST_TERRAIN, SEED)
    bench, lab, inset_painter = Bench(scene, screen), scene.lab, screen.stage.pages.inset_painter

    def until_shown(part) -> None:
        while (wanted := bench.session.frame().view.inset) and not (
            inset_painter.shown and part(inset_painter.shown) == part(wanted)
        ):
            bench.frame()

    def plotted() -> object:
        return lab.state.design.terrain, lab.state.sun

    lab.state.lesson.go_to(step)
    lab.gui.point((0.7 * screen.size[0], 0.8 * screen.size[1]))  # which shows the vertices
    for _ in range(3):
        lab.page(screen.size, 10.0)
    (left, top), (right, bottom) = lab.gui.places[control]
    x, y = (left + right) / 2, (top + bottom) / 2
    for event in (Hover((x, y)), Button(LEFT, True, (x, y)), Hover((x, y))):
        bench.frame(event)
    rows = []
    for move in range(count):
        until_shown(lambda inset: inset)
        for _ in range(10):
            bench.frame()
        before, began = plotted(), time.perf_counter()
        by = lab.gui.unit * (-1) ** move * (6 + move % 9)
        plot = bench.frame(Drag(LEFT, (x + by, y + by), (by, by)))
        assert plotted() != before, f"{control} did not follow in one frame"
        until_shown(lambda inset: (inset.shot.world, inset.shot.look))
        near = time.perf_counter() - began
        until_shown(lambda inset: inset)
        whole = time.perf_counter() - began
        rows.append([plot] * 3 if lab.state.lesson.growing else [plot, near, whole])
    lab.gui.let_go()
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("W", "H"))
    parser.add_argument("--moves", type=int, default=9, help="to time with each control")
    options = parser.parse_args()
    if options.moves < 1:
        parser.error("--moves must be at least 1")
    warm_up()
    gc.freeze()  # as the window does
    with Offscreen(tuple(options.size), FAST) as screen, screen.ctx:
        flight = flight_frame(screen)
    print(f"A `fast` flight's frame takes {1e3 * flight:.1f} ms. Medians:\n")
    print(
        "| step | control | plot, ms | over the flight's frame (target 1)"
        " | near ground, ms (target 250) | all the ground, ms |\n|---|---|---|---|---|---|"
    )
    with Offscreen(tuple(options.size), FAST) as screen, screen.ctx:
        for step, control in CONTROLS:
            columns = zip(*trials(screen, step, control, options.moves), strict=True)
            plot, near, whole = (1e3 * statistics.median(column) for column in columns)
            print(
                f"| {step.name} | {control} | {plot:.1f} | {plot / flight / 1e3:.2f}"
                f" | {near:.0f} | {whole:.0f} |"
            )


if __name__ == "__main__":
    main()
