"""Everything that one picture shows: a view, and marks over it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:  # they bring in numba, which a planet's own export must not wait for
    from flyby.model.page import Page
    from flyby.model.shot import Shot

Point = tuple[float, float]  # pixels from the top left
Ink = tuple[float, float, float, float]  # display red, green and blue, and opacity


@dataclass(frozen=True)
class Text:
    text: str
    at: Point
    size: float  # the font's height in pixels
    colour: Ink
    align: float = 0.0  # 0 starts at the point, 0.5 is centred on it, 1 ends at it
    symbols: bool = False  # in UPCOM's typeface


@dataclass(frozen=True)
class Stroke:
    """A line with round ends; with a `hollow` radius, the outline at that distance round it."""

    start: Point
    end: Point
    width: float
    colour: Ink
    hollow: float = 0.0


@dataclass(frozen=True)
class Panel:
    corner: Point
    size: Point
    radius: float
    colour: Ink


@dataclass(frozen=True)
class Sprite:
    """A small picture, each pixel of which is drawn as a square of `scale` whole pixels."""

    pixels: bytes = field(repr=False)  # RGBA from the top left, black wherever it is clear
    size: tuple[int, int]
    corner: Point
    scale: int
    text: str = ""  # what it spells, if anything


class SpaceView:
    """A planet from orbit, or the galaxy's map. `planet/view.py` has the two."""


Mark = Text | Stroke | Panel | Sprite
View: TypeAlias = "Shot | Page | SpaceView"


@dataclass(frozen=True)
class Frame:
    view: View
    marks: tuple[Mark, ...] = ()
