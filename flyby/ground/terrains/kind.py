"""A terrain type is data: where its 7 vertices sit, how they are displaced, and its colours."""

from dataclasses import dataclass, field
from typing import Any

from flyby.base.constants import SAMPLES, VERTICES
from flyby.base.errors import InputError
from flyby.ground.terrains.settings import check_settings, colour, number, setting

DISTRIBUTIONS = ("gaussian", "uniform", "upward", "downward", "spiky")
VALLEY = VERTICES // 2  # the middle vertex traces the line that the autopilot follows
_NARROWEST_SPAN = 8


def _per_vertex(default: tuple[float, ...], low: float, high: float, meaning: str) -> Any:
    return setting(default, meaning, "numbers", low=low, high=high, count=VERTICES)


@dataclass(frozen=True, kw_only=True)
class Palette:
    """A terrain's colours, and the heights and slopes at which each shows."""

    deep: str = colour("#123a52", "Deep water.")
    shallow: str = colour("#4f8f88", "Shallow water.")
    shore: str = colour("#a39a72", "Beaches and banks.")
    shore_height: float = number(1.0, 0, 50, "How far up the shore reaches.")
    low: str = colour("#4c7030", "Low ground.")
    patches: str = colour("#7f8c42", "Patches in the low ground.")
    high: str = colour("#6c8240", "High ground.")
    high_from: float = number(45.0, 0, 500, "The height where high ground begins and woods end.")
    snow: str = colour("#f2f5fa", "Whatever caps the summits.")
    snow_from: float = number(500.0, 0, 500, "The snow line; 500 for none.")
    woods: str = colour("#264422", "Forest and scrub.")
    wooded: float = number(0.25, 0, 1, "The share of low ground under woods.")
    scree: str = colour("#5c7036", "Slopes just short of a cliff.")
    rock: str = colour("#7d7466", "Cliffs.")
    layers: str = colour("#948a78", "The other layers in cliffs.")
    cliff_slope: float = number(1.4, 0.1, 10, "Rise over run from which bare rock shows.")
    strata: float = number(0.2, 0, 1, "How strongly cliffs are layered.")
    ripples: float = number(0.0, 0, 1, "How strongly the wind has rippled level ground.")
    air: str = colour("#ffffff", "Tints the sky and the haze; white leaves them as on Earth.")
    clouds: float = number(0.5, 0, 1, "How much of the sky is cloud.")
    cloud_tint: str = colour("#ffffff", "Tints the clouds; white leaves them as on Earth.")
    sun_tint: str = colour("#ffffff", "Tints the sun and its light.")
    haze: float = number(1.0, 0, 10, "How thick the air is; 1 is as on Earth.")
    glow: float = number(0.0, 0, 1, "How brightly the water shines by itself, as lava does.")

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True, kw_only=True)
class Terrain:
    """A type of landscape. Lengths are in samples, and water lies at height 0."""

    name: str = setting("custom", "Shown in the window's title.", "text", count=60)
    about: str = setting("A terrain of your own", "One line about it.", "text", count=200)
    hurst: float = number(1.0, 0.1, 1, "Hurst exponent H: 1 is smooth, lower is more jagged.")
    roughness: float = number(2.0, 0, 40, "Midpoint displacement of a span 64 samples long.")
    distribution: str = setting(
        "gaussian", "How the displacements are drawn.", "choice", choices=DISTRIBUTIONS
    )
    positions: tuple[float, ...] = _per_vertex(
        (36, 110, 183, 256, 329, 402, 475), 0, SAMPLES - 1,
        "Where the vertices sit, left to right. The autopilot follows the middle one.",
    )  # fmt: skip
    heights: tuple[float, ...] = _per_vertex(
        (20, 20, 20, 10, 20, 20, 20), -100, 200, "Each vertex's mean height."
    )
    spread: tuple[float, ...] = _per_vertex(
        (8, 8, 8, 3, 8, 8, 8), 0, 60, "How much each vertex's height varies along the flight."
    )
    wander: float = number(0.3, 0, 0.4, "How far a vertex strays, as a share of its nearer span.")
    stretch: float = number(90.0, 50, 1000, "The distance over which the vertices change.")
    meander: float = number(30.0, 0, 150, "How far the whole landscape swings from side to side.")
    bend: float = number(380.0, 80, 2000, "The length of one swing.")
    rounding: float = number(1.0, 0, 1, "0 joins the vertices with straight lines, 1 with arcs.")
    calm_below: float = number(0.0, 0, 200, "Ground lower than this is smoother, as in a valley.")
    ridges: float = number(0.0, 0, 80, "The height of branching ridges.")
    crags: float = number(0.0, 0, 20, "How far buttresses and alcoves push slopes sideways.")
    gullies: float = number(0.0, 0, 15, "The depth of the gullies that run down slopes.")
    terraces: float = number(0.0, 0, 1, "How strongly hard layers turn slopes into cliffs.")
    dunes: float = number(0.0, 0, 50, "The height of dunes.")
    spires: float = number(0.0, 0, 200, "The height of the tallest spires.")
    beaches: float = number(0.0, 0, 1, "How much the ground flattens near the water line.")
    erosion: float = number(0.0, 0, 1, "How far water has carved open land; 0 for not at all.")
    skyline: float = number(0.3, 0, 1, "How high open land rises; 1 adds up to about 550.")
    ceiling: float = number(110.0, 30, 400, "The highest that the craft climbs.")
    colours: Palette = field(default_factory=Palette)

    def __post_init__(self) -> None:
        check_settings(self)
        if not isinstance(self.colours, Palette):
            raise InputError(f"colours must be a Palette, not {self.colours!r:.60}.")
        if min(self.spans) < _NARROWEST_SPAN:
            raise InputError(
                f"positions must rise from left to right, at least {_NARROWEST_SPAN} apart, also"
                f" from the last round to the first ({SAMPLES} on)."
            )

    @property
    def spans(self) -> tuple[float, ...]:
        """The gap from each vertex to the next; the last one wraps."""
        ends = (*self.positions[1:], self.positions[0] + SAMPLES)
        return tuple(end - start for start, end in zip(self.positions, ends, strict=True))
