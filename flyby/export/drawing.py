"""The landscape as an SVG for a pen plotter: strokes only, in millimetres, a layer to each pen."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import shapely

from flyby.base.constants import SAMPLES
from flyby.export.formats import DENSITIES, PAPERS, Choices, Written
from flyby.export.ridgelines import Ridgelines
from flyby.export.strokes import in_order
from flyby.export.swath import Swath
from flyby.ground.fractal.noise import Floats

PAGE_WIDTH = 297  # mm, the long side of A4
MARGIN = 15  # mm
_TOLERANCE = 0.02  # mm, far below a pen's width

# Each layer's strokes, colour and width in mm.
_PENS = {
    "ridges": (Ridgelines.ridges, "#1c1a17", 0.18),
    "outlines": (Ridgelines.outlines, "#1c1a17", 0.35),
    "water": (Ridgelines.water, "#1f6fa8", 0.25),
}


def write(swath: Swath, path: Path, choices: Choices) -> Written:
    view = Ridgelines(swath.ground(), DENSITIES[choices.density])
    layers = {name: _PENS[name][0](view) for name in swath.progress(list(_PENS), "Tracing")}
    ups = np.concatenate([stroke[:, 1] for layer in layers.values() for stroke in layer])
    extent = np.array([SAMPLES - 1, max(np.ptp(ups), 1e-9)])
    page = _page(extent, choices.paper)
    scale = _scale(extent, page)
    corner = (page - scale * extent) / 2 if choices.paper else np.array([MARGIN, MARGIN])
    width, height = (f"{side:g}" for side in page)
    facts = "; ".join(f"{key} {value}" for key, value in swath.facts.items())

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg"'
            ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
            f' width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'
            f"<title>{escape(swath.name)}</title>\n<desc>{escape(facts)}</desc>\n"
        )
        for number, name in enumerate(swath.progress(list(layers), "Ordering"), 1):
            placed = [corner + (line - (0, ups.max())) * (scale, -scale) for line in layers[name]]
            file.writelines(_layer(number, name, in_order(placed)))
        file.write("</svg>\n")

    apart = view.line_gap * scale
    notice = (
        f"on this paper the lines lie {apart:.2f} mm apart, and will run together. Choose fewer"
        " --curves, a larger --paper or a lower --density."
    )
    return Written(
        f"{sum(map(len, layers.values())):,} strokes on {width} x {height} mm",
        notice=notice if apart < _PENS["ridges"][2] else None,
    )


def _page(extent: Floats, paper: str | None) -> Floats:
    """Width and height: the paper turned to fit best, or else as long as the drawing needs."""
    if paper:
        sides = np.array(PAPERS[paper], float)
        return max(sides, sides[::-1], key=lambda page: _scale(extent, page))
    length = math.ceil(extent[1] * (PAGE_WIDTH - 2 * MARGIN) / extent[0])
    return np.array([PAGE_WIDTH, length + 2 * MARGIN], float)


def _scale(extent: Floats, page: Floats) -> float:
    """Millimetres to a sample."""
    return float(np.min((page - 2 * MARGIN) / extent))


def _layer(number: int, name: str, strokes: Iterable[Floats]) -> Iterator[str]:
    _, colour, width = _PENS[name]
    # Plotter drivers choose a layer by the number that starts its label.
    yield (
        f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{number} {name}" fill="none"'
        f' stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
        ' stroke-linejoin="round">\n'
    )
    for stroke in strokes:
        line = shapely.LineString(stroke).simplify(_TOLERANCE, preserve_topology=False)
        points = shapely.get_coordinates(line)
        yield f'<polyline points="{" ".join(f"{x:.2f},{y:.2f}" for x, y in points.tolist())}"/>\n'
    yield "</g>\n"
