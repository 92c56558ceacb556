"""What the cockpit and the viewfinder both show."""

from flyby.hud.sheet import MARGIN, QUIET, WHITE, Sheet
from flyby.model.camera import Camera
from flyby.model.frame import Ink
from flyby.model.look import COMPARE, MODES, Look


def draw_figure(
    sheet: Sheet, name: str, value: str, x: float, align: float = 0.0, colour: Ink = WHITE
) -> None:
    """A named figure on the bottom line."""
    base = sheet.height - MARGIN
    sheet.text(name, (x, base - 34), 12, QUIET, align)
    sheet.text(value, (x, base - 11), 24, colour, align)


def draw_place(sheet: Sheet, camera: Camera) -> None:
    draw_figure(sheet, "HEADING", f"{round(camera.yaw) % 360:03}\N{DEGREE SIGN}", MARGIN + 90)
    place = f"X  {camera.x:z,.0f}     DISTANCE  {camera.distance:z,.0f}"
    sheet.text(place, (MARGIN, sheet.height - MARGIN - 58), 12, QUIET)


def draw_modes(sheet: Sheet, look: Look) -> None:
    """Names the parts of a comparison."""
    if look.mode == COMPARE:
        y = sheet.height - MARGIN if look.retro else MARGIN
        for i, mode in enumerate(MODES):
            sheet.text(mode, (sheet.width * (i + 0.5) / len(MODES), y), 16, WHITE, 0.5)
