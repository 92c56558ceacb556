"""What the cockpit and the viewfinder both show."""

import math

import numpy as np

from flyby.ground.world import World
from flyby.hud.sheet import MARGIN, QUIET, WHITE, Sheet
from flyby.model.frame import Ink
from flyby.model.look import COMPARE, MODES, Look
from flyby.model.shot import Shot


def draw_figure(
    sheet: Sheet, name: str, value: str, x: float, align: float = 0.0, colour: Ink = WHITE
) -> None:
    """A named figure on the bottom line."""
    base = sheet.height - MARGIN
    sheet.text(name, (x, base - 34), 12, QUIET, align)
    sheet.text(value, (x, base - 11), 24, colour, align)


def length(world: World, units: float, *, upright: bool = False) -> str:
    """Over real ground it is in metres, and a height is as it was before any exaggeration."""
    if not (heightmap := world.description.heightmap):
        return f"{units:z.0f}" if upright else f"{units:z,.0f}"
    return f"{units * world.metres / (heightmap.options.exaggerate if upright else 1.0):z,.0f} m"


def place_name(world: World, x: float, distance: float) -> str:
    heightmap = world.description.heightmap
    if not (heightmap and heightmap.frame):
        return f"X  {length(world, x)}     DISTANCE  {length(world, distance)}"
    north, east = map(float, heightmap.frame.to_degrees(*world.metres * np.array([x, distance])))
    return "     ".join(
        f"{abs(degrees):.4f}\N{DEGREE SIGN} {sides[degrees < 0]}"
        for degrees, sides in ((north, "NS"), (math.remainder(east, 360.0), "EW"))
    )


def draw_place(sheet: Sheet, shot: Shot) -> None:
    camera, wider = shot.camera, 50 * bool(shot.world.description.heightmap)
    heading = f"{round(camera.yaw) % 360:03}\N{DEGREE SIGN}"
    draw_figure(sheet, "HEADING", heading, MARGIN + 90 + wider)
    place = place_name(shot.world, camera.x, camera.distance)
    sheet.text(place, (MARGIN, sheet.height - MARGIN - 58), 12, QUIET)


def draw_modes(sheet: Sheet, look: Look) -> None:
    """Names the parts of a comparison."""
    if look.mode == COMPARE:
        y = sheet.height - MARGIN if look.retro else MARGIN
        for i, mode in enumerate(MODES):
            sheet.text(mode, (sheet.width * (i + 0.5) / len(MODES), y), 16, WHITE, 0.5)
