"""The words on the orbit view and the galaxy map."""

from collections.abc import Sequence

from flyby.base.seeds import Seed
from flyby.hud.labels import Box, is_clear, place_labels
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.model.frame import Ink
from flyby.planet.galaxy import Star
from flyby.planet.logbook import Entry, Logbook
from flyby.planet.palette import SITE_COLOURS, rgb
from flyby.planet.planet import Planet, Site
from flyby.planet.traits import traits_of
from flyby.planet.view import WORLD_RADIUS, GalaxyView, OrbitView, Point, Viewport, point_of

GOOD: Ink = (0.55, 1.0, 0.62, 0.95)
WANTED: Ink = (1.0, 0.86, 0.35, 0.95)
LISTED = 10  # the known planets that the map has room for

_Line = tuple[str, float, Ink]  # with its letters' size

_GRADES = ("easy", "fair", "hard", "severe")
_WISHES = {"visit": "an alien wants to go here", "destroy": "an alien wants it destroyed"}
_LEADING = 4.0
_ROOMY, _AMPLE = 150.0, 200.0  # points to a map unit, for a line under a name, and a long one
_LIST_TOP, _LIST_ROW, _LIST_WIDTH = 140.0, 40.0, 170.0


def place_on(sheet: Sheet, viewport: Viewport, point: Point) -> Point:
    x, y = viewport.to_pixels(point, sheet.size)
    return x / sheet.scale, y / sheet.scale


def site_ink(site: Site) -> Ink:
    return (*rgb(SITE_COLOURS[site.kind]), 0.95)


def draw_orbit_labels(sheet: Sheet, view: OrbitView, logbook: Logbook | None = None) -> None:
    logbook, planet = logbook or Logbook(), view.planet
    _draw_heading(sheet, planet, logbook)
    if view.burst is None:
        notes = [_records(logbook, planet, site) for site in planet.sites]
        draw_site_labels(sheet, view, notes)


def panel_boxes(sheet: Sheet) -> list[Box]:
    """What is on the sheet, or will be laid over it."""
    return [
        (complex(*panel.corner) / sheet.scale + half, half)
        for panel in sheet.panels
        for half in [complex(*panel.size) / sheet.scale / 2]
    ]


def draw_site_labels(sheet: Sheet, view: OrbitView, notes: Sequence[Sequence[str]]) -> None:
    """`notes` are what has been achieved at each site."""
    sites, viewport = view.planet.sites, view.viewport
    labels: list[list[_Line]] = [
        [(site.kind, 15, site_ink(site)), (_grade(site), 12, QUIET), *((n, 12, GOOD) for n in note)]
        for site, note in zip(sites, notes, strict=True)
    ]
    places = [complex(*place_on(sheet, viewport, site.position)) for site in sites]
    core = complex(*place_on(sheet, viewport, (0.0, 0.0)))
    outwards = [(place - core) / abs(place - core) for place in places]
    halves = [_half_size(sheet, label) + 6 + 2j for label in labels]
    radius = max(view.planet.rocket_radius * viewport.scale(sheet.size) / sheet.scale, 10.0) + 4
    page, taken = complex(*sheet.centre), panel_boxes(sheet)
    if view.lander:
        taken.append((complex(*place_on(sheet, viewport, view.lander.place)), 16 + 16j))
    middles = place_labels(places, halves, outwards, radius, (page, page - 2 - 2j), taken)
    for index, middle in enumerate(middles):
        if middle is None:
            continue
        place, half, label = places[index], halves[index], labels[index]
        way = place - middle
        edge = middle + complex(_held(way.real, half.real - 2), _held(way.imag, half.imag - 2))
        start = place + (edge - place) / abs(edge - place) * (radius - 4)
        sheet.line(point_of(start), point_of(edge), faded(label[0][2], 0.7), 1)
        sheet.panel(point_of(middle), point_of(2 * half), 1.35 if index == view.selected else 1.0)
        _draw_lines(sheet, label, (middle.real, middle.imag - half.imag + 2), 0.5)


def draw_galaxy_labels(sheet: Sheet, view: GalaxyView, logbook: Logbook | None = None) -> None:
    logbook = logbook or Logbook()
    sheet.text("Galaxy map", (MARGIN, MARGIN + 12), 32)
    _draw_lines(sheet, _passenger(logbook), (MARGIN, MARGIN + 35))
    room = view.viewport.scale(sheet.size) / sheet.scale
    roomy = room >= _ROOMY
    for index, star in enumerate(view.stars):
        x, y = place_on(sheet, view.viewport, (star.position[0], star.position[1] - WORLD_RADIUS))
        traits, page = star.traits, logbook.page(star.seed)
        about = "you are here" if index == 0 else traits.scenery
        warning = f"{about}, defended" if room >= _AMPLE else "defended"
        usual = (warning, ALARM) if traits.defended else (about, QUIET)
        words, ink = _standing(page) or usual
        plain = WHITE if roomy or not _standing(page) else ink
        name = (traits.name, 15 if roomy else 11, ACCENT if index == view.selected else plain)
        _draw_lines(sheet, [name, (words, 11, ink)] if roomy else [name], (x, y + 7 * roomy), 0.5)
        if (page.times or page.scores) and not page.destroyed:
            top = (star.position[0], star.position[1] + 0.8 * WORLD_RADIUS)
            _draw_flag(sheet, place_on(sheet, view.viewport, top))


def draw_known_planets(
    sheet: Sheet, stars: Sequence[Star], logbook: Logbook, selected: Seed | None
) -> None:
    if stars:
        sheet.text("KNOWN PLANETS", (MARGIN, _LIST_TOP - 16), 12, QUIET)
    for row, star in enumerate(stars):
        top, chosen = _LIST_TOP + row * _LIST_ROW, star.seed == selected
        words, ink = _standing(logbook.page(star.seed)) or ("", QUIET)
        if chosen:
            sheet.panel((MARGIN + _LIST_WIDTH / 2, top + 18), (_LIST_WIDTH + 20, _LIST_ROW))
        name = (star.traits.name, 15, ACCENT if chosen else WHITE)
        _draw_lines(sheet, [name, (words, 11, ink)], (MARGIN, top))


def known_row_at(sheet: Sheet, pixel: Point) -> int | None:
    x, y = pixel[0] / sheet.scale, pixel[1] / sheet.scale - _LIST_TOP
    return int(y // _LIST_ROW) if x < MARGIN + _LIST_WIDTH and y >= 0 else None


def _draw_heading(sheet: Sheet, planet: Planet, logbook: Logbook) -> None:
    page = logbook.page(planet.seed)
    lines = [
        (planet.name, 32.0, WHITE),
        (f"seed {planet.seed}", 14, QUIET),
        (f"{planet.scenery}, home of the {planet.race}", 14, QUIET),
    ]
    if page.destroyed or planet.defended:
        lines.append(("DESTROYED" if page.destroyed else "DEFENDED", 13, ALARM))
    if page.wanted and not page.destroyed:
        lines.append((_WISHES[page.wanted], 14, WANTED))
    lines += _passenger(logbook)
    corner, half = complex(MARGIN, MARGIN - 6), _half_size(sheet, lines)
    for middle, other in panel_boxes(sheet):  # it makes way for a long notice
        if not is_clear((corner + half, half), [(middle, other)]):
            corner = complex(MARGIN, (middle + other).imag + 10)
    sheet.panel(point_of(corner + half), point_of(2 * half + 20 + 12j), 0.7)
    _draw_lines(sheet, lines, point_of(corner))


def _passenger(logbook: Logbook) -> list[_Line]:
    if (home := logbook.passenger) is None:
        return []
    traits = traits_of(home)
    return [(f"aboard: the {traits.race} of {traits.name}", 14, ACCENT)]


def _standing(page: Entry) -> tuple[str, Ink] | None:
    """What matters most in a planet's page."""
    if page.destroyed:
        return "destroyed", QUIET
    if page.wanted:
        return f"errand: {page.wanted}", WANTED
    if page.times:
        return f"landed in {_clock(min(page.times.values()))}", GOOD
    if page.scores:
        return f"rocket {sum(page.scores.values()):,}", GOOD
    return ("inhabited", ACCENT) if page.told else None


def _records(logbook: Logbook, planet: Planet, site: Site) -> list[str]:
    time, score = logbook.best_time(planet, site), logbook.best_score(planet, site)
    oorxx = [] if time is None else [f"Oorxx {_clock(time)}"]
    return oorxx + ([] if score is None else [f"rocket {score:,}"])


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{seconds:04.1f}"


def _grade(site: Site) -> str:
    return _GRADES[min(int(site.difficulty * len(_GRADES)), len(_GRADES) - 1)]


def _held(value: float, most: float) -> float:
    return min(max(value, -most), most)


def _half_size(sheet: Sheet, lines: Sequence[_Line]) -> complex:
    width = max(sheet.length(text, size) for text, size, _ in lines)
    return complex(width, sum(size + _LEADING for _, size, _ in lines)) / 2


def _draw_lines(sheet: Sheet, lines: Sequence[_Line], top: Point, align: float = 0.0) -> None:
    x, y = top
    for text, size, ink in lines:
        sheet.text(text, (x, y + (size + _LEADING) / 2), size, ink, align)
        y += size + _LEADING


def _draw_flag(sheet: Sheet, foot: Point) -> None:
    x, y = foot
    sheet.line(foot, (x, y - 22), WHITE, 1.5)
    for height in (22, 20, 18, 16, 14):
        sheet.line((x + 1, y - height), (x + 13, y - 18), GOOD, 2)
