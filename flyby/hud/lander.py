"""The rocket's instruments: fuel, speed, lean, score, and the way to each site."""

import math

from flyby.hud.charts import GOOD, draw_site_labels, panel_boxes, place_on, site_ink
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
    sites, speed, fuel = view.planet.sites, abs(rocket.velocity), rocket.fuel / TANK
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
    """Points to the two nearest sites that are out of sight and have yet to score."""
    middle = complex(*sheet.centre)
    ways = [
        (complex(*place_on(sheet, view.viewport, site.position)) - middle, site)
        for index, site in enumerate(view.planet.sites)
        if index not in rocket.scores
    ]
    taken = panel_boxes(sheet)
    for way, site in sorted(ways, key=lambda pair: abs(pair[0]))[:2]:
        if abs(way.real) < middle.real and abs(way.imag) < middle.imag:
            continue
        tip = middle + way / abs(way) * (min(sheet.centre) - 130)
        back = -10 * way / abs(way)
        if is_clear(box := (tip + 2.4 * back, 34 + 24j), taken):
            taken.append(box)
            for turn in (1 + 0.8j, 1 - 0.8j):
                sheet.line(point_of(tip), point_of(tip + back * turn), site_ink(site), 2.5)
            sheet.text(site.kind, point_of(tip + 3.6 * back), 12, site_ink(site), 0.5)
