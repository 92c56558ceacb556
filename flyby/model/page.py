"""A page of widgets and plots, as triangles, with at most one picture of a landscape on it."""

from dataclasses import dataclass, field

from flyby.base.size import Size
from flyby.model.shot import Shot


@dataclass(frozen=True, eq=False)
class Atlas:
    """Letters, and a white spot for plain shapes; or a tile of the map."""

    size: Size
    pixels: bytes = field(repr=False)  # RGBA from the top left


@dataclass(frozen=True)
class Inset:
    shot: Shot
    size: Size
    quality: str


@dataclass(frozen=True)
class Batch:
    """A run of a page's indices."""

    count: int
    clip: tuple[int, int, int, int]  # left, top, width and height
    texture: Atlas | Inset


@dataclass(frozen=True)
class Page:
    vertices: bytes = field(repr=False)  # each a pixel and a texture's place as floats, then RGBA
    indices: bytes = field(repr=False)  # of 32 bits
    batches: tuple[Batch, ...]
    paper: tuple[float, float, float] = (0.0, 0.0, 0.0)

    @property
    def inset(self) -> Inset | None:
        return next((b.texture for b in self.batches if isinstance(b.texture, Inset)), None)
