"""What lies over a map of the land: the notable places, the craft, its trail and a scale."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from flyby.base.size import Size
from flyby.director.places import COAST, GORGE, ISLAND, LAKE, PASS, RIVER, SUMMIT, Place
from flyby.ground.world import World
from flyby.hud.readouts import length, place_name
from flyby.hud.sheet import MARGIN, QUIET, WHITE, Sheet, faded
from flyby.model.camera import Camera
from flyby.model.frame import Ink, Point

_DARK: Ink = (0.05, 0.05, 0.1, 0.85)
_CRAFT: Ink = (1.0, 0.3, 0.15, 1.0)
_GOLD: Ink = (1.0, 0.86, 0.4, 1.0)
_BLUE: Ink = (0.7, 0.93, 1.0, 1.0)
# Each kind's sign, as lines through points.
_PEAK = [[(-5, 4), (0, -5), (5, 4), (-5, 4)]]
_WAVES = [[(-5, y + 1), (-2, y - 1), (2, y + 1), (5, y - 1)] for y in (-3, 3)]
_SIGNS: dict[str, tuple[Ink, Sequence[Sequence[Point]]]] = {
    SUMMIT: (_GOLD, _PEAK),
    ISLAND: (_BLUE, _PEAK),
    GORGE: (_GOLD, [[(-5, -4), (0, 5), (5, -4)]]),
    PASS: (_GOLD, [[(5 * side, -5), (2.5 * side, 0), (5 * side, 5)] for side in (-1, 1)]),
    **dict.fromkeys((LAKE, RIVER, COAST), (_BLUE, _WAVES)),
}
_LETTERS = 13.0
_ROOM = (150.0, 84.0)  # points that a place keeps to itself
_NUDGED = {LAKE: 2.0, RIVER: 1.3, COAST: 1.2, PASS: 0.9, GORGE: 1.2}  # for a share of the labels
_SHORTEST_STROKE = 7.0  # points, of the trail


@dataclass(frozen=True)
class MapView:
    """Which ground a map shows. The far edge is on top."""

    x: float  # of its middle
    distance: float
    scale: float  # units to a pixel
    size: Size

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, near, right and far."""
        return (*self.ground((0, self.size[1])), *self.ground((self.size[0], 0)))

    def pixel(self, x: float, distance: float) -> Point:
        width, height = self.size
        return width / 2 + (x - self.x) / self.scale, height / 2 + (
            self.distance - distance
        ) / self.scale

    def ground(self, pixel: Point) -> tuple[float, float]:
        right, down = (
            self.scale * (at - side / 2) for at, side in zip(pixel, self.size, strict=True)
        )
        return self.x + right, self.distance - down

    def dragged(self, by: Point) -> "MapView":
        return replace(
            self, x=self.x - by[0] * self.scale, distance=self.distance + by[1] * self.scale
        )

    def zoomed(self, scale: float, about: Point) -> "MapView":
        """The ground under that pixel stays there."""
        view = replace(self, scale=scale)
        x, y = view.pixel(*self.ground(about))
        return view.dragged((about[0] - x, about[1] - y))


def _point(sheet: Sheet, view: MapView, x: float, distance: float) -> Point:
    across, down = view.pixel(x, distance)
    return across / sheet.scale, down / sheet.scale


def _on(sheet: Sheet, point: Point, margin: float) -> bool:
    return margin < point[0] < sheet.width - margin and margin < point[1] < sheet.height - margin


def spread(places: Iterable[Place], scale: float) -> list[Place]:
    """The best that have room, at so many units to a point. Moving the map changes none."""
    kept: dict[tuple[int, int], Place] = {}
    width, height = (side * scale for side in _ROOM)
    for place in sorted(places, key=lambda place: -place.merit * _NUDGED.get(place.kind, 1.0)):
        column, row = math.floor(place.x / width), math.floor(place.distance / height)
        near = (kept.get((column + i, row + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
        if not any(
            other
            and abs(other.x - place.x) < width
            and abs(other.distance - place.distance) < height
            for other in near
        ):
            kept[column, row] = place
    return list(kept.values())


def label_of(world: World, place: Place) -> str:
    """With the height of a summit or a pass, and the depth of a gorge."""
    name = place.kind.capitalize()
    if place.kind == GORGE:
        return f"{name} {length(world, place.relief, upright=True)} deep"
    high = place.kind in (SUMMIT, PASS)
    return f"{name} {length(world, place.altitude, upright=True)}" if high else name


def _label(sheet: Sheet, x: float, name: str) -> tuple[int, float, float]:
    """Which side of its sign a name stands, and the middle and the width of the two together."""
    span = sheet.length(name, _LETTERS)
    side = 1 if x + span + 24 < sheet.width else -1
    return side, x + side * (span + 9) / 2, span + 31


def is_on_label(sheet: Sheet, view: MapView, world: World, place: Place, pixel: Point) -> bool:
    x, y = _point(sheet, view, place.x, place.distance)
    if abs(pixel[1] / sheet.scale - y) > 14.0:
        return False
    _, middle, width = _label(sheet, x, label_of(world, place))
    return abs(pixel[0] / sheet.scale - middle) < width / 2 + 4.0


def draw_places(
    sheet: Sheet, view: MapView, world: World, places: Iterable[Place], marked: Place | None = None
) -> list[Place]:
    """Returns those that are on the sheet."""
    drawn = []
    for place in places:
        x, y = _point(sheet, view, place.x, place.distance)
        if not _on(sheet, (x, y), 10.0):
            continue
        drawn.append(place)
        (colour, sign), name = _SIGNS[place.kind], label_of(world, place)
        side, middle, width = _label(sheet, x, name)
        sheet.panel((middle, y), (width, 21), 1.0 if place == marked else 0.72)
        for line in sign:
            for (a, b), (c, d) in pairwise(line):
                sheet.line((x + 0.85 * a, y + 0.85 * b), (x + 0.85 * c, y + 0.85 * d), colour, 1.6)
        sheet.text(
            name, (x + side * 11, y), _LETTERS, colour if place == marked else WHITE, (1 - side) / 2
        )
    return drawn


def draw_trail(sheet: Sheet, view: MapView, runs: Iterable[Sequence[tuple[float, float]]]) -> None:
    """Each run is the `x` and distance of places that the craft flew through, one to the next."""
    lines = []
    for run in runs:
        xs, ys = map(np.asarray, _point(sheet, view, *np.transpose(run)))
        along = np.cumsum(np.hypot(np.diff(xs, prepend=xs[0]), np.diff(ys, prepend=ys[0])))
        kept = [*np.unique(along // _SHORTEST_STROKE, return_index=True)[1], -1]
        points = list(zip(xs[kept].tolist(), ys[kept].tolist(), strict=True))
        pairs = pairwise(points)
        lines += [pair for pair in pairs if any(_on(sheet, end, -MARGIN) for end in pair)]
    for start, end in lines:
        sheet.line(start, end, _CRAFT, 2.4)


def draw_extent(sheet: Sheet, view: MapView, world: World) -> None:
    """Where real ground's data ends, and made-up country begins."""
    if extent := world.source.extent:
        corners = (_point(sheet, view, *corner) for corner in (extent[:2], extent[2:]))
        (left, bottom), (right, top) = np.clip(
            [*corners], -9.0, (sheet.width + 9, sheet.height + 9)
        )
        ring = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        for start, end in pairwise(ring):
            sheet.line(start, end, faded(WHITE, 0.55), 1.2)


def draw_craft(sheet: Sheet, view: MapView, camera: Camera) -> None:
    """At the edge, if it lies beyond."""
    x, y = _point(sheet, view, camera.x, camera.distance)
    x, y = min(max(x, 14.0), sheet.width - 14.0), min(max(y, 14.0), sheet.height - 14.0)
    sin, cos = math.sin(math.radians(camera.yaw)), math.cos(math.radians(camera.yaw))
    dart = [
        (x + right * cos + up * sin, y + right * sin - up * cos)
        for right, up in ((0, 11), (7, -8), (0, -3), (-7, -8), (0, 11), (0, -3))
    ]
    edges = list(pairwise(dart))
    for start, end in edges:
        sheet.line(start, end, _DARK, 9.0)
    for ink, width in ((WHITE, 7.0), (_CRAFT, 4.0)):
        for start, end in edges:
            sheet.line(start, end, ink, width)


def draw_scale(sheet: Sheet, view: MapView, world: World) -> None:
    """A bar of a round length."""
    real = world.description.heightmap is not None
    most = 160.0 * sheet.scale * view.scale * world.metres
    power = 10.0 ** math.floor(math.log10(most))
    span = power * max(first for first in (1, 2, 5) if first * power <= most)
    words = f"{span / 1000:,g} km" if span >= 1000 else f"{span:g} m"
    points, y = 160.0 * span / most, sheet.height - MARGIN
    sheet.panel((MARGIN + points / 2, y - 10), (points + 24, 40), 0.72)
    sheet.text(words if real else f"{span:,g} units", (MARGIN + points / 2, y - 18), 12, QUIET, 0.5)
    ends = (MARGIN, MARGIN + points)
    sheet.line((ends[0], y), (ends[1], y), WHITE)
    for end in ends:
        sheet.line((end, y - 5), (end, y), WHITE)


def draw_pointed_at(sheet: Sheet, world: World, x: float, distance: float) -> None:
    text = place_name(world, x, distance)
    width, y = sheet.length(text, _LETTERS), sheet.height - MARGIN
    sheet.panel((sheet.width - MARGIN - width / 2, y - 2), (width + 24, 24), 0.72)
    sheet.text(text, (sheet.width - MARGIN, y - 2), _LETTERS, WHITE, 1.0)
