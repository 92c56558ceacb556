"""A tile as a map: shaded relief with water and the notable places. It needs no OpenGL."""

from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw

from flyby.base.files import replacing
from flyby.base.png import write_png
from flyby.director.places import Finder, Place, districts
from flyby.export.tile import Tile
from flyby.ground.hillshade import hillshade
from flyby.hud import landmap
from flyby.hud.sheet import Sheet
from flyby.hud.text.font import font
from flyby.model.frame import Ink, Mark, Panel, Stroke, Text

_PIECE = 256  # samples a side that are shaded in one go
_SMALLEST_LABELLED = 200  # pixels
_MOST_DISTRICTS = 1024  # beyond which places are not sought: they would take minutes
_SMOOTHING = 3  # times its size at which a shape is drawn


def write_relief(tile: Tile, path: Path) -> list[Place]:
    """A pixel to a sample, with the far edge on top. Returns the places that it names."""
    picture, size = Image.new("RGB", tile.shape), tile.size
    for row, column in tile.progress(list(product(range(0, size, _PIECE), repeat=2)), "Shading"):
        width, length = (min(_PIECE, size - first) for first in (column, row))
        piece = hillshade(tile.world.source, *tile.place(row, column), width, length, tile.step)
        picture.paste(Image.fromarray(piece), (column, size - row - length))

    middle = (tile.x + tile.width / 2, tile.distance + tile.width / 2)
    view, sheet = landmap.MapView(*middle, tile.step, tile.shape), Sheet(tile.shape)
    sheet.scale = max(size / 1400, 0.85)
    sheet.width = sheet.height = size / sheet.scale
    places: list[Place] = []
    if size >= _SMALLEST_LABELLED:
        landmap.draw_extent(sheet, view, tile.world)
        places = landmap.spread(_places(tile, view), tile.step * sheet.scale)
        places = landmap.draw_places(sheet, view, tile.world, places)
        landmap.draw_scale(sheet, view, tile.world)
    for mark in sheet.marks:
        _draw(picture, mark)
    title = f"Relief of {tile.world.terrain_at(middle[1]).name}, seed {tile.world.seed}"
    with replacing(path) as scratch:
        write_png(scratch, picture, {"Title": title})
    return places


def _places(tile: Tile, view: landmap.MapView) -> list[Place]:
    finder, touched = Finder(tile.world.source), districts(*view.bounds)
    if len(touched) > _MOST_DISTRICTS:
        return []
    return [
        place
        for near in tile.progress(touched, "Finding places")
        for place in finder.district(near)
    ]


def _draw(picture: Image.Image, mark: Mark) -> None:
    if isinstance(mark, Text):
        face = font(round(mark.size))
        at = mark.at[0] - mark.align * face.getlength(mark.text), mark.at[1]
        ImageDraw.Draw(picture).text(at, mark.text, _bytes(mark.colour), face, anchor="lm")
    elif isinstance(mark, Panel | Stroke):
        _draw_shape(picture, mark)


def _draw_shape(picture: Image.Image, mark: Panel | Stroke) -> None:
    """Pillow's shapes have hard edges, so each is drawn large and made small."""
    if isinstance(mark, Panel):
        ends, spare = (
            (mark.corner, (mark.corner[0] + mark.size[0], mark.corner[1] + mark.size[1])),
            1.0,
        )
    else:
        ends, spare = (mark.start, mark.end), mark.width + 1.0
    left, top = (int(min(pair) - spare) for pair in zip(*ends, strict=True))
    right, bottom = (int(max(pair) + spare) + 1 for pair in zip(*ends, strict=True))
    mask = Image.new("L", (_SMOOTHING * (right - left), _SMOOTHING * (bottom - top)))
    points = [(_SMOOTHING * (x - left), _SMOOTHING * (y - top)) for x, y in ends]
    pen, opacity = ImageDraw.Draw(mask), round(255 * mark.colour[3])
    if isinstance(mark, Panel):
        pen.rounded_rectangle(points, _SMOOTHING * mark.radius, opacity)
    else:
        pen.line(points, opacity, round(_SMOOTHING * mark.width))
    picture.paste(_bytes(mark.colour), (left, top, right, bottom), mask.reduce(_SMOOTHING))


def _bytes(ink: Ink) -> tuple[int, ...]:
    return tuple(round(255 * share) for share in ink[:3])
