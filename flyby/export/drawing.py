"""The landscape as an SVG for a pen plotter: strokes only, in millimetres, a layer to each pen."""

import math
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import shapely

from flyby.base.constants import SAMPLES
from flyby.export.ridgelines import Ridgelines
from flyby.export.swath import Swath
from flyby.terrain.noise import Floats

PAGE_WIDTH = 297  # mm, the long side of A4
MARGIN = 15  # mm
SCALE = (PAGE_WIDTH - 2 * MARGIN) / (SAMPLES - 1)  # mm to a sample
_TOLERANCE = 0.02  # mm, far below a pen's width

# Each layer's strokes, colour and width in mm.
_PENS = {
    "ridges": (Ridgelines.ridges, "#1c1a17", 0.18),
    "outlines": (Ridgelines.outlines, "#1c1a17", 0.35),
    "water": (Ridgelines.water, "#1f6fa8", 0.25),
}


def write(swath: Swath, path: Path) -> str:
    view = Ridgelines(swath.ground())
    layers = {name: strokes(view) for name, (strokes, _, _) in _PENS.items()}
    ups = np.concatenate([stroke[:, 1] for layer in layers.values() for stroke in layer])
    height = math.ceil(np.ptp(ups) * SCALE) + 2 * MARGIN
    origin = np.array([MARGIN, MARGIN + ups.max() * SCALE])
    facts = "; ".join(f"{key} {value}" for key, value in swath.facts.items())

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg"'
            ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
            f' width="{PAGE_WIDTH}mm" height="{height}mm" viewBox="0 0 {PAGE_WIDTH} {height}">\n'
            f"<title>{escape(swath.name)}</title>\n<desc>{escape(facts)}</desc>\n"
        )
        for number, (name, strokes) in enumerate(layers.items(), 1):
            file.writelines(_layer(number, name, strokes, origin))
        file.write("</svg>\n")
    return f"{sum(map(len, layers.values())):,} strokes on {PAGE_WIDTH} x {height} mm"


def _layer(number: int, name: str, strokes: list[Floats], origin: Floats) -> Iterator[str]:
    _, colour, width = _PENS[name]
    # Plotter drivers choose a layer by the number that starts its label.
    yield (
        f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{number} {name}" fill="none"'
        f' stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
        ' stroke-linejoin="round">\n'
    )
    for stroke in strokes:
        line = shapely.LineString(origin + stroke * (SCALE, -SCALE))
        points = shapely.get_coordinates(line.simplify(_TOLERANCE, preserve_topology=False))
        yield f'<polyline points="{" ".join(f"{x:.2f},{y:.2f}" for x, y in points.tolist())}"/>\n'
    yield "</g>\n"
