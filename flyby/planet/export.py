"""A planet as a JSON or an SVG file."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from xml.sax.saxutils import escape

from flyby.base.files import replacing
from flyby.planet.outline import Points
from flyby.planet.palette import OFFSET_COLOUR, PALETTES, SITE_COLOURS
from flyby.planet.planet import Planet, Site
from flyby.planet.view import Viewport

_SVG_SIDE = 1200
_SVG_SIZE = (_SVG_SIDE, _SVG_SIDE)
_SVG_SCALE = Viewport().scale(_SVG_SIZE)


def write_json(planet: Planet, path: Path | str) -> None:
    """The planet's traits and geometry, at full precision."""
    document = {
        "seed": planet.seed,
        "name": planet.name,
        "race": planet.race,
        "defended": planet.defended,
        "climate": planet.climate,
        "rocket_radius": planet.rocket_radius,
        "sites": [asdict(site) for site in planet.sites],
        "polygons": [ring.tolist() for ring in planet.polygons],
        "accessible": [ring.tolist() for ring in planet.accessible],
        "triangles": planet.triangles.tolist(),
    }
    _write(json.dumps(document, separators=(",", ":")), path)


def write_svg(planet: Planet, path: Path | str, *, edges: bool = False) -> None:
    """The rock, the accessible surface and labelled sites; with `edges`, the triangles too."""
    colours = PALETTES[planet.climate]
    title = escape(f"{planet.name}, seed {planet.seed}")
    middle = _SVG_SIDE // 2
    around = f'gradientUnits="userSpaceOnUse" cx="{middle}" cy="{middle}"'
    mesh = f'<path id="triangles" d="{_path(planet.triangles)}" stroke="#FFF" opacity="0.35"/>'
    sites = "\n".join(_site(site, planet.rocket_radius) for site in planet.sites)
    _write(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{_SVG_SIDE}" height="{_SVG_SIDE}"
 viewBox="0 0 {_SVG_SIDE} {_SVG_SIDE}" font-family="monospace" font-size="20">
<title>{title}</title>
<defs>
<radialGradient id="air" {around} r="{1.45 * _SVG_SCALE:g}">
<stop offset="0.55" stop-color="{colours.air}" stop-opacity="0"/>
<stop offset="0.7" stop-color="{colours.air}" stop-opacity="0.5"/>
<stop offset="1" stop-color="{colours.air}" stop-opacity="0"/>
</radialGradient>
<radialGradient id="layers" {around} r="{1.1 * _SVG_SCALE:g}">
<stop offset="0.08" stop-color="{colours.core}"/>
<stop offset="0.3" stop-color="{colours.dark_rock}"/>
<stop offset="1" stop-color="{colours.pale_rock}"/>
</radialGradient>
</defs>
<rect width="100%" height="100%" fill="#03040C"/>
<rect width="100%" height="100%" fill="url(#air)"/>
<g fill="none" stroke-linejoin="round" stroke-width="0.4">
<path id="rock" d="{_path(planet.polygons)}" fill="url(#layers)" stroke="{colours.crust}"
 stroke-width="1.5"/>
{mesh if edges else ""}
<path id="accessible" d="{_path(planet.accessible)}" stroke="{OFFSET_COLOUR}"/>
</g>
{sites}
<text x="24" y="40" fill="#E4ECFF">{title}</text>
</svg>""",
        path,
    )


def _path(rings: Iterable[Points]) -> str:
    pixels = (ring * (_SVG_SCALE, -_SVG_SCALE) + _SVG_SIDE / 2 for ring in rings)
    return "".join("M" + " ".join(f"{x:.2f},{y:.2f}" for x, y in ring) + "Z" for ring in pixels)


def _site(site: Site, rocket_radius: float) -> str:
    x, y = Viewport().to_pixels(site.position, _SVG_SIZE)
    radius = max(rocket_radius * _SVG_SCALE, 4)
    # The label goes above the mark as the rocket sees it.
    away = (radius + 16) / math.hypot(*site.position)
    label_x, label_y = x + site.position[0] * away, y - site.position[1] * away + 6
    half_width = 6 * len(site.kind)  # a monospace letter is 0.6 of the font's size
    label_x += math.copysign(half_width, site.position[0])
    if not half_width <= label_x <= _SVG_SIDE - half_width:
        label_x, label_y = min(max(x, half_width), _SVG_SIDE - half_width), y - radius - 8
    colour = SITE_COLOURS[site.kind]
    label = f'x="{label_x:.1f}" y="{label_y:.1f}" text-anchor="middle"'
    return (
        f'<g class="site" fill="{colour}"><circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"/>'
        f'<text {label} stroke="#000" stroke-width="3" paint-order="stroke">{site.kind}</text></g>'
    )


def _write(text: str, path: Path | str) -> None:
    with replacing(Path(path)) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")
