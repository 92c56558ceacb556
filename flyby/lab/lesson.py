"""The lab's steps, and how far through them it has got."""

from dataclasses import dataclass

from flyby.ground.terrains.kind import Palette
from flyby.ground.terrains.settings import rules
from flyby.lab.design import RULES
from flyby.lab.section import MOST_ROUNDS


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    words: str
    invitation: str
    keys: tuple[str, ...]
    seconds: float = 1.2  # that it takes to unfold


def _keys(names: str) -> tuple[str, ...]:
    return tuple(names.split())


_SKY = _keys("air clouds cloud_tint sun_tint haze")

STEPS = (
    Step(
        "Vertices",
        "Seven vertices",
        "A landscape is a row of curves, and each starts as only 7 points, joined up. The last"
        " joins the first, so it wraps round.",
        "Drag an orange vertex.",
        _keys("heights positions rounding"),
    ),
    Step(
        "Midpoints",
        "Midpoint displacement",
        "Halve each span, and move its middle up or down at random. Then do the same to the"
        " halves, with smaller moves, until there are 512 samples.",
        "Lower H, and the moves shrink less.",
        _keys("hurst roughness distribution"),
    ),
    Step(
        "Relief",
        "The terrain's relief",
        "Displacement makes ground that is alike everywhere. Shapes laid over it give a terrain"
        " its character: ridges, gullies, dunes or spires.",
        "Raise the dunes or the spires.",
        _keys("ridges gullies crags terraces dunes spires beaches calm_below"),
    ),
    Step(
        "1988 view",
        "256 samples, in 1988",
        "The Atari ST took the 256 samples round the craft, and drew each 255 / z pixels wide."
        " So a near curve is zoomed, and a far one shrinks and skips samples.",
        "Change the depth, or drag the craft.",
        (),
        2.5,
    ),
    Step(
        "Ten curves",
        "Ten curves",
        "Each curve is scaled by 1 / z, which is all that depth takes. From near to far, a curve"
        " shows only where it rises above all those before it.",
        "Point at the plot to follow one column.",
        _keys("spread stretch wander meander bend"),
        2.5,
    ),
    Step(
        "Inter-curves",
        "Fifty inter-curves",
        "Between two curves lie 50 more. The vertices glide and each midpoint's random number"
        " drifts, so long swells run on while fine bumps come and go.",
        "Slide from one curve to the next.",
        _keys("stretch hurst roughness"),
        2.5,
    ),
    Step(
        "Colour",
        "Colour",
        "Each sample takes its colour from its height and its slope: water below 0, rock where"
        " it is steep, and snow on top.",
        "Click a colour, or drag the snow line.",
        tuple(key for key in rules(Palette) if key not in _SKY),
    ),
    Step(
        "Shadows",
        "Shadows",
        "Each sample sends a ray towards the sun. If ground is in the way, the sample lies in"
        " shadow.",
        "Drag the sun, or point at a sample.",
        _SKY,
    ),
    Step(
        "Erosion",
        "Erosion",
        "In open land, water carves it all. A stream is the gentler the more land drains into it,"
        " so valleys branch, and ridges are left between them.",
        "Slide erosion from 0 to 1.",
        _keys("erosion skyline"),
        2.0,
    ),
)
VERTICES, MIDPOINTS, RELIEF, VIEW_1988, TEN_CURVES, INTER_CURVES, COLOUR, SHADOWS, EROSION = STEPS
_ROUND_SECONDS, _HURRY = 0.7, 8.0


def other_keys(step: Step) -> tuple[str, ...]:
    return tuple(key for key in RULES if key not in step.keys)


def _towards(value: float, goal: float, most: float) -> float:
    return goal if abs(goal - value) <= most else value + (most if goal > value else -most)


class Lesson:
    """`rounds`, `relief` and `unfolded` are what is shown, on its way to what is wanted."""

    def __init__(self) -> None:
        self.step = VERTICES
        self.round = MOST_ROUNDS  # wanted in the step of midpoints
        self.rounds = self.relief = self.unfolded = 0.0

    @property
    def number(self) -> int:
        return STEPS.index(self.step)

    @property
    def growing(self) -> bool:
        """Whether the step is still about one curve's shape."""
        return self.step in (VERTICES, MIDPOINTS, RELIEF)

    def go_to(self, step: Step) -> None:
        if step is MIDPOINTS and self.step is step:
            self.rounds = 0.0
        self.step, self.round, self.unfolded = step, MOST_ROUNDS, 0.0

    def again(self) -> None:
        self.go_to(self.step)
        self.relief = 0.0 if self.growing else self.relief

    def turn(self, by: int, rounds: int) -> None:
        """One step or one round on, or back. The curve needs `rounds`."""
        if self.step is MIDPOINTS and 1 <= min(self.round, rounds) + by <= rounds:
            self.round = min(self.round, rounds) + by
        elif 0 <= self.number + by < len(STEPS):
            self.go_to(STEPS[self.number + by])
            self.round = 1 if by > 0 else MOST_ROUNDS
            self.unfolded = float(by < 0 and self.step is VERTICES)

    def show_round(self, number: int) -> None:
        """Plays it from its start."""
        self.round, self.rounds, self.relief = number, number - 1.0, 0.0

    def advance(self, seconds: float, rounds: int) -> None:
        self.unfolded = _towards(self.unfolded, 1.0, seconds / self.step.seconds)
        wanted = {VERTICES: 0, MIDPOINTS: min(self.round, rounds)}.get(self.step, rounds)
        relief = float(self.step not in (VERTICES, MIDPOINTS))
        if not self.growing:
            self.relief = 1.0
        if self.relief:
            self.rounds = float(rounds)
        if self.rounds == wanted or self.relief:
            self.relief = _towards(self.relief, relief, seconds * (1.0 if relief else 3.0))
        else:
            hurry = abs(wanted - self.rounds) > 1.0 and self.step is not MIDPOINTS
            hurry = hurry or self.rounds > wanted + 1.0
            pace = (_HURRY if hurry else 1.0) / _ROUND_SECONDS
            self.rounds = _towards(min(self.rounds, rounds), wanted, seconds * pace)
