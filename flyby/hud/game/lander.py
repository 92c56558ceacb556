"""The rocket's instruments: fuel, speed, lean, score, and the way to each site."""

import cmath
import math

from flyby.hud.game.charts import GOOD, draw_site_labels, panel_boxes, place_on, site_ink
from flyby.hud.labels import is_clear
from flyby.hud.readouts import draw_figure
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.model.frame import Point
from flyby.planet.rocket import FATAL_SPEED, HOVER, SAFE_LEAN, SAFE_SPEED, TANK, Rocket, worth
from flyby.planet.view import OrbitView, point_of

_SPEED_UNIT = 0.001  # planet units a second
_CLOSE = 1.8  # zoom
_RESERVE = 0.2  # of the tank


def draw_instruments(sheet: Sheet, view: OrbitView, rocket: Rocket, prompt: str) -> None:
    base, right, (middle, _) = sheet.height - MARGIN, sheet.width - MARGIN, sheet.centre
    sites, fuel = view.planet.sites, rocket.fuel / TANK
    speed = abs(rocket.velocity)  # a wreck keeps that of its last blow
    sheet.panel((MARGIN + 116, base - 16), (260, 66), 0.7)
    tank = ALARM if fuel < _RESERVE else WHITE
    draw_figure(sheet, "FUEL", f"{math.ceil(100 * fuel)}%", MARGIN, colour=tank)
    sheet.gauge((MARGIN, base + 8), 64, fuel, 3, ALARM if fuel < _RESERVE else ACCENT)
    pace = GOOD if speed <= SAFE_SPEED else WHITE if speed <= FATAL_SPEED else ALARM
    draw_figure(sheet, "SPEED", f"{speed / _SPEED_UNIT:.0f}", MARGIN + 96, colour=pace)
    lean = f"{abs(math.degrees(rocket.lean)):.0f}\N{DEGREE SIGN}"
    upright = GOOD if abs(rocket.lean) <= SAFE_LEAN else WHITE
    draw_figure(sheet, "LEAN", lean, MARGIN + 176, colour=upright)

    sheet.panel((right - 116, base - 16), (260, 66), 0.7)
    draw_figure(sheet, "WRECKS", str(rocket.wrecks), right - 176, 1.0)
    draw_figure(sheet, "SITES", f"{len(rocket.scores)} / {len(sites)}", right - 96, 1.0)
    draw_figure(sheet, "SCORE", f"{sum(rocket.scores.values()):,}", right, 1.0)
    if prompt:
        width = sheet.length(prompt, 16) + 32
        y = base - 16 if width < sheet.width - 580 else base - 76  # between the panels, or above
        sheet.panel((middle, y), (width, 34))
        sheet.text(prompt, (middle, y), 16, WHITE, 0.5)


def draw_sites(sheet: Sheet, view: OrbitView, rocket: Rocket) -> None:
    """Close up, a label lies on the rock under its site, where it hides none of the way."""
    sites, viewport = view.planet.sites, view.viewport
    notes = [
        [f"scored {rocket.scores[i]}"] if i in rocket.scores else [] for i in range(len(sites))
    ]
    if viewport.zoom < _CLOSE:
        sheet.ring(place_on(sheet, viewport, point_of(rocket.pose[0])), 16, WHITE)
        draw_site_labels(sheet, view, notes)
        return
    core = complex(*place_on(sheet, viewport, (0.0, 0.0)))
    depth = view.planet.rocket_radius * viewport.scale(sheet.size) / sheet.scale + 34
    for site, note in zip(sites, notes, strict=True):
        place = complex(*place_on(sheet, viewport, site.position))
        x, y = at = point_of(place + depth * (core - place) / abs(core - place))
        text = f"{site.kind}  {note[0] if note else worth(site)}"
        size = complex(sheet.length(text, 14) + 16, 24)
        seen = 0 < x < sheet.width and 0 < y < sheet.height
        if seen and is_clear((complex(x, y), size / 2), panel_boxes(sheet)):
            sheet.panel(at, point_of(size), 0.75)
            sheet.text(text, at, 14, GOOD if note else site_ink(site), 0.5)
    _draw_bearings(sheet, view, rocket)


def draw_stick(sheet: Sheet, pivot: Point, pointer: Point, reach: float) -> None:
    """The mouse as a stick, in pixels. At the inner ring the rocket hovers."""
    pivot, pointer = ((x / sheet.scale, y / sheet.scale) for x, y in (pivot, pointer))
    reach /= sheet.scale
    sheet.ring(pivot, HOVER * reach, faded(QUIET, 0.3))
    sheet.ring(pointer, 6, ACCENT)


def _draw_bearings(sheet: Sheet, view: OrbitView, rocket: Rocket) -> None:
    """At the picture's edges, the way round the planet to the two nearest sites yet to score."""
    middle, here, ways = complex(*sheet.centre), rocket.pose[0], []
    for index, site in enumerate(view.planet.sites):
        x, y = place_on(sheet, view.viewport, site.position)
        if index not in rocket.scores and not (0 < x < sheet.width and 0 < y < sheet.height):
            polar = cmath.log(complex(*site.position) / here)  # upwards, and to the left
            ways.append((complex(-polar.imag, -polar.real) or 1j, site))
    for way, site in sorted(ways, key=lambda pair: abs(pair[0]))[:2]:
        way /= abs(way)
        half = complex(sheet.length(site.kind, 13) / 2 + 20, 12)
        room = middle - half - 8 - 8j
        reach = 1 / max(abs(way.real) / room.real, abs(way.imag) / room.imag)
        spots = (middle + way * reach * share / 10 for share in range(10, 3, -1))
        taken = panel_boxes(sheet)
        if spot := next((spot for spot in spots if is_clear((spot, half + 2j), taken)), None):
            side, ink = math.copysign(1, way.real), site_ink(site)
            sheet.panel(point_of(spot), point_of(2 * half), 0.75)
            sheet.text(site.kind, point_of(spot - 10 * side), 13, ink, 0.5)
            tip = spot + side * (half.real - 14) + 6 * way
            for tail in (12, 5 + 5j, 5 - 5j):
                sheet.line(point_of(tip), point_of(tip - way * tail), ink, 1.8)
