"""The cockpit: a steering sight, speed, heading, place, altitude and ground clearance."""

import math

from flyby.base.size import Size
from flyby.hud.game.guidance import draw_guidance
from flyby.hud.instruments import draw_instruments
from flyby.hud.readouts import draw_figure, draw_modes, draw_place, length
from flyby.hud.retro import RetroSheet, sheet_for
from flyby.hud.sheet import ACCENT, ALARM, MARGIN, QUIET, WHITE, Sheet, faded
from flyby.hud.track import draw_track
from flyby.model.frame import Frame
from flyby.model.handling import FASTEST
from flyby.model.moment import APPROACH, CANYON, Moment

_LOW = 6.0  # clearance that turns its figure orange
_SIGHT_TRAVEL = 70.0  # points at full deflection
_ASTRAY = 300.0  # this far from the course, the way back is shown


def draw_cockpit(sheet: Sheet, moment: Moment) -> None:
    shot, landing = moment.shot, moment.landing
    draw_modes(sheet, shot.look)
    if moment.caption and not shot.look.retro:
        draw_track(sheet, shot, moment.caption)
        return
    if landing is not None:
        draw_guidance(sheet, shot, landing)
    if isinstance(sheet, RetroSheet):
        draw_instruments(sheet, moment)
        return
    if landing is not None and landing.phase not in (APPROACH, CANYON):
        return
    _draw_sight(sheet, moment)

    camera, base, right = shot.camera, sheet.height - MARGIN, sheet.width - MARGIN
    clearance = camera.altitude - shot.world.height(camera.x, camera.distance)
    alarm = clearance < _LOW or moment.scrape > 0
    world, real = shot.world, shot.world.description.heightmap
    speed = f"{length(world, moment.speed)}/s" if real else f"{moment.speed:.0f}"
    draw_figure(sheet, "SPEED", speed, MARGIN)
    sheet.gauge((MARGIN, base + 8), 56, moment.speed / FASTEST, 2)
    draw_place(sheet, shot)
    altitude, clear = (length(world, up, upright=True) for up in (camera.altitude, clearance))
    draw_figure(sheet, "ALTITUDE", altitude, right - 112, 1.0)
    draw_figure(sheet, "CLEARANCE", clear, right, 1.0, ALARM if alarm else WHITE)
    if moment.autopilot or moment.free:
        who = "AUTOPILOT" if moment.autopilot else "FREE FLIGHT"
        sheet.text(who, (right, base - 58), 12, ACCENT, 1.0)

    aside = shot.world.valley(camera.distance) - camera.x
    unguided = landing is not None or world.wraps or (real and moment.free)
    if not unguided and abs(aside) > _ASTRAY:
        bearing = math.radians(math.copysign(90.0, aside) - camera.yaw)
        sheet.arrow((right - 10, base - 86), bearing, 9, 2)
        sheet.text(f"COURSE  {length(world, abs(aside))}", (right - 30, base - 86), 12, QUIET, 1.0)


def _draw_sight(sheet: Sheet, moment: Moment) -> None:
    x, y = sheet.centre
    colour = ALARM if moment.scrape > 0 else faded(QUIET, 0.8)
    for side in (-1, 1):
        sheet.line((x + 13 * side, y), (x + 24 * side, y), colour)
    right, up = moment.stick
    sheet.ring((x + _SIGHT_TRAVEL * right, y - _SIGHT_TRAVEL * up), 5.5, colour)


def frame_of(moment: Moment, size: Size, *, hud: bool) -> Frame:
    """A moment as a file shows it, with the cockpit or without."""
    sheet = sheet_for(size, moment.shot.look.retro)
    if hud:
        draw_cockpit(sheet, moment)
    return Frame(moment.shot, sheet.marks)
