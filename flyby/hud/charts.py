"""The words on the orbit view and the galaxy map."""

import math

from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.planet.view import WORLD_RADIUS, GalaxyView, OrbitView, Point, Viewport

_GRADES = ("easy", "fair", "hard", "severe")
_LEADER = 0.2  # planet units from a site out to its label
_LABEL_HEIGHT, _LABEL_WIDTH = 38.0, 90.0


def _place(sheet: Sheet, viewport: Viewport, point: Point) -> Point:
    x, y = viewport.to_pixels(point, sheet.size)
    return x / sheet.scale, y / sheet.scale


def draw_orbit_labels(sheet: Sheet, view: OrbitView) -> None:
    planet = view.planet
    sheet.text(planet.name, (MARGIN, MARGIN + 12), 32)
    sheet.text(f"seed {planet.seed}", (MARGIN, MARGIN + 44), 14, QUIET)
    sheet.text(f"{planet.climate}, home of the {planet.race}", (MARGIN, MARGIN + 64), 14, QUIET)
    if planet.defended:
        sheet.text("DEFENDED", (MARGIN, MARGIN + 86), 13, ALARM)

    taken: list[Point] = []
    for index, site in enumerate(planet.sites):
        x, y = _place(sheet, view.viewport, site.position)
        radius = math.hypot(*site.position)
        right, down = site.position[0] / radius, -site.position[1] / radius
        # Labels stand clear of the disc, unless it is so magnified that they would be lost.
        out = max(1.0 + _LEADER - radius, 0.1) * view.viewport.scale(sheet.size) / sheet.scale
        out = min(out, 150.0 / view.viewport.zoom + 40.0)
        end = (x + right * out, y + down * out)
        while any(
            abs(end[0] - a) < _LABEL_WIDTH and abs(end[1] - b) < _LABEL_HEIGHT for a, b in taken
        ):
            end = (end[0], end[1] + math.copysign(8.0, down))
        taken.append(end)
        chosen = index == view.selected
        sheet.line((x + right * 13, y + down * 13), end, faded(QUIET, 1.0 if chosen else 0.55), 1)
        text_x, align = end[0] + math.copysign(6.0, right), float(right < 0)
        grade = _GRADES[min(int(site.difficulty * len(_GRADES)), len(_GRADES) - 1)]
        sheet.text(site.kind, (text_x, end[1] - 8), 16, ACCENT if chosen else WHITE, align)
        sheet.text(grade, (text_x, end[1] + 9), 12, QUIET, align)


def draw_galaxy_labels(sheet: Sheet, view: GalaxyView) -> None:
    sheet.text("Galaxy map", (MARGIN, MARGIN + 12), 32)
    for index, star in enumerate(view.stars):
        x, y = _place(sheet, view.viewport, (star.position[0], star.position[1] - WORLD_RADIUS))
        traits = star.traits
        sheet.text(traits.name, (x, y + 22), 15, ACCENT if index == view.selected else WHITE, 0.5)
        about = "you are here" if index == 0 else traits.climate
        warning = ", defended" if traits.defended else ""
        sheet.text(about + warning, (x, y + 39), 11, ALARM if warning else QUIET, 0.5)
