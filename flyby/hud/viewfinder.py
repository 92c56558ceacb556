"""What a paused window shows in place of the cockpit: the camera, the hour and the keyframes."""

from flyby.hud.readouts import draw_figure, draw_modes, draw_place, length
from flyby.hud.sheet import ACCENT, MARGIN, Sheet
from flyby.model.shot import Shot


def clock_face(hour: float) -> str:
    hours, minutes = divmod(round(hour * 60) % (24 * 60), 60)
    return f"{hours:02}:{minutes:02}"


def draw_viewfinder(
    sheet: Sheet, shot: Shot, keyframes: int, seconds: float, previewed: float | None
) -> None:
    """`seconds` is the length of the keyframes' path, and `previewed` the share of it shown."""
    camera, right, y = shot.camera, sheet.width - MARGIN, sheet.height - MARGIN - 58
    draw_modes(sheet, shot.look)
    draw_figure(sheet, "LENS", f"{camera.fov:.0f}\N{DEGREE SIGN}", MARGIN)
    draw_place(sheet, shot)
    draw_figure(
        sheet, "ALTITUDE", length(shot.world, camera.altitude, upright=True), right - 112, 1.0
    )
    draw_figure(sheet, "TIME", clock_face(shot.look.hour), right, 1.0)
    state = "PAUSED" if previewed is None else "PREVIEW"
    if keyframes:
        state += f"     {keyframes} KEYFRAME{'S' * (keyframes > 1)}, {seconds:g} s"
    sheet.text(state, (right, y), 12, ACCENT, 1.0)
    if previewed is not None:
        sheet.gauge((right - 160, y - 18), 160, previewed, 3)
