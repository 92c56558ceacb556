"""What the cockpit adds during a landing: the way, beacons, the hull, detection and the outcome."""

import math

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.hud.game.upcom import EDGE, draw_speech
from flyby.hud.instruments import WEAK_HULL
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, ROW, WHITE, Sheet, faded
from flyby.model.lens import RetroScreen, make_lens
from flyby.model.moment import (
    APPROACH,
    BEACON_RADIUS,
    CANYON,
    CAUGHT,
    CRASHED,
    LANDED,
    Place,
    Progress,
)
from flyby.model.shot import Shot

_BEACON = (1.0, 0.86, 0.3, 0.95)
_FULL_TURN = 70.0  # this far aside, the arrow leans 45 degrees
_GAUGE = 180.0  # points
_NEAREST, _FADING = 25.0, 60.0  # the depths at which a beacon has gone, and over which it goes


def draw_guidance(sheet: Sheet, shot: Shot, progress: Progress) -> None:
    """In the 1988 picture, figures are left to its own instruments."""
    (x, y), figures = sheet.centre, not shot.look.retro
    if progress.detection > 0 and progress.phase in (APPROACH, CANYON, CAUGHT):
        reach = x * progress.detection
        sheet.line((0, y), (reach, y), ALARM, 3)
        sheet.line((sheet.width - 1, y), (sheet.width - 1 - reach, y), ALARM, 3)
    if figures and progress.hull is not None and progress.phase in (APPROACH, CANYON):
        _draw_hull(sheet, progress.hull, progress.seconds)
    top = sheet.notice_top + 56
    if progress.phase == APPROACH and progress.beacon:
        aside, _, ahead = offset = _offset(shot, progress.beacon)
        _draw_beacon(sheet, shot, offset)
        _draw_way(sheet, top, "BEACON" * figures, aside, ahead)
    elif progress.phase == APPROACH:
        goal = "NEXT FUNNEL" if progress.misses else "CANYON"
        _draw_way(sheet, top, goal * figures, progress.aside, progress.remaining)
    elif progress.phase == CANYON and figures:
        sheet.panel((x, top - 4), (200, 30), 0.45)
        sheet.text(f"CANYON'S END  {progress.remaining:.0f}", (x, top - 4), 15, WHITE, 0.5)
    elif progress.phase in (CAUGHT, CRASHED):
        cause = _cause(progress)
        sheet.panel((x, y - 90), (max(sheet.length(cause, 16) + 60, 360), 100))
        sheet.text("OORXX LOST", (x, y - 108), 30, ALARM, 0.5)
        sheet.text(cause, (x, y - 68), 16, WHITE, 0.5)
    elif progress.phase == LANDED:
        if progress.greeting:
            draw_speech(sheet, progress.race, [progress.greeting])
        elif (shot.painted or 0.0) < 1.0:
            draw_result(sheet, progress)


def draw_result(sheet: Sheet, progress: Progress, verdict: str = "", opacity: float = 1.0) -> None:
    scrapes = f"{progress.scrapes} scrape{'' if progress.scrapes == 1 else 's'}"
    words = f"Landed in {_clock(progress.seconds)} with {scrapes}"
    words += f". {verdict}" * bool(verdict)
    width = sheet.length(words, 14) + 28
    x = sheet.width - EDGE - width / 2
    sheet.panel((x, EDGE + 8), (width, 28), opacity)
    sheet.text(words, (x, EDGE + 8), 14, faded(WHITE, opacity), 0.5)


def _cause(progress: Progress) -> str:
    if progress.phase == CAUGHT:
        return "The planet's defences found it. Fly lower or slower."
    return "Scrapes wore its hull through." if progress.hull == 0 else "It hit the rock too hard."


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{seconds:04.1f}"


def _draw_way(sheet: Sheet, top: float, goal: str, aside: float, ahead: float) -> None:
    x = sheet.centre[0]
    if goal:
        sheet.panel((x, top + 12), (190, 76), 0.45)
        sheet.text(f"{goal}  {ahead:z.0f}", (x, top + 34), 15, WHITE, 0.5)
    full_turn = _FULL_TURN + 0.06 * max(ahead, 0.0)  # from afar there is no hurry
    sheet.arrow((x, top), math.atan(aside / full_turn), 18, 3.5)


def _draw_hull(sheet: Sheet, hull: float, seconds: float) -> None:
    left, y = sheet.centre[0] - _GAUGE / 2, sheet.height - MARGIN - 4
    ink = ALARM if hull < WEAK_HULL else ACCENT
    sheet.panel((sheet.centre[0], y - ROW / 2 - 1), (_GAUGE + 32, 50), 0.45)
    sheet.text(f"HULL  {math.ceil(round(100 * hull, 3))}%", (left, y - ROW), 15, WHITE)
    sheet.text(_clock(seconds)[:-2], (left + _GAUGE, y - ROW), 15, QUIET, 1.0)
    sheet.gauge((left, y), _GAUGE, hull, 7, ink)


def _offset(shot: Shot, place: Place) -> Place:
    camera = shot.camera
    aside = (
        math.remainder(place[0] - camera.x, SAMPLES) if shot.world.wraps else place[0] - camera.x
    )
    return aside, place[1] - camera.altitude, place[2] - camera.distance


def _draw_beacon(sheet: Sheet, shot: Shot, offset: Place) -> None:
    """A hoop of its true size, which shows through the ground."""
    camera = shot.camera
    if shot.look.retro:
        screen = RetroScreen.within(sheet.size)
        points, lens = screen.pixel / sheet.scale, screen.lens(camera)
    else:
        points, lens = 1 / sheet.scale, make_lens(camera, sheet.size)
    across, down, depth = (np.array(offset) @ lens.to_pixel).tolist()
    if depth > _NEAREST:
        at = (across / depth * points, down / depth * points)
        radius = BEACON_RADIUS * lens.focal / depth * points
        ink = faded(_BEACON, min((depth - _NEAREST) / _FADING, 1.0))
        sheet.ring(at, radius, ink, 2 + radius / 14)
