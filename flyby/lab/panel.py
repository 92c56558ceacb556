"""The column beside the plots: a step's words, its controls, and H as measured."""

import numpy as np
from slimgui import imgui

from flyby.lab import lesson
from flyby.lab.controls import control, label, slider
from flyby.lab.gui import BLUE, GREEN, GREY, NIGHT, ORANGE, WHITE, Rgb, the_gui
from flyby.lab.pen import Box, Pen, ink
from flyby.lab.specimen import LAGS, measured_hurst
from flyby.lab.state import FARTHEST, LOWEST_SUN, NEAREST, State
from flyby.terrain.builtin import TERRAINS


def draw_panel(state: State) -> None:
    step, unit = state.lesson.step, the_gui().unit
    imgui.push_font(None, round(22 * unit))
    imgui.text(step.title)
    imgui.pop_font()
    _paragraph(step.words, (0.8, 0.84, 0.9))
    _paragraph(step.invitation, ORANGE)
    imgui.dummy((0, 2 * unit))
    _own_controls(state)
    for key in step.keys:
        control(state.design, key)
    if step is lesson.MIDPOINTS:
        _measure(state)
    imgui.dummy((0, 2 * unit))
    if imgui.collapsing_header("Every other key")[0]:
        for key in lesson.other_keys(step):
            control(state.design, key)


def _paragraph(words: str, colour: Rgb) -> None:
    imgui.push_text_wrap_pos(0.0)
    imgui.text_colored((*colour, 1.0), words)
    imgui.pop_text_wrap_pos()


def _own_controls(state: State) -> None:
    """What belongs to the step, and not to the terrain."""
    shown = state.lesson
    if shown.step is lesson.VERTICES:
        label("start from")
        if imgui.begin_combo("##start", state.design.terrain.name):
            for name, terrain in TERRAINS.items():
                if imgui.selectable(name)[0]:
                    state.design.start_from(terrain)
            imgui.end_combo()
    elif shown.step is lesson.MIDPOINTS:
        label("round")
        moved, number = imgui.slider_int(
            "##round",
            max(int(np.ceil(shown.rounds)), 1),
            1,
            state.specimen.rounds,
            flags=imgui.SliderFlags.NO_INPUT,
        )
        if moved:
            shown.show_round(number)
    elif shown.step is lesson.VIEW_1988:
        depth = slider("depth, z", state.shown_depth, NEAREST, FARTHEST, "%.0f")
        if imgui.is_item_active():
            state.depth, shown.unfolded = depth, 1.0
    elif shown.step is lesson.TEN_CURVES:
        state.hide_lines = imgui.checkbox("Hide lines in the plot", state.hide_lines)[1]
    elif shown.step is lesson.SHADOWS:
        state.shadows = imgui.checkbox("Shadows", state.shadows)[1]
        imgui.same_line(spacing=16 * the_gui().unit)
        state.open_land = imgui.checkbox("Open land", state.open_land)[1]
        state.sun = (
            slider("sun's side", state.sun[0], -180.0, 180.0, "%.0f°"),
            slider("sun's height", state.sun[1], LOWEST_SUN, 90.0, "%.0f°"),
        )


def _measure(state: State) -> None:
    """Bump against lag, both by logarithms, so that a power is a straight line of slope H."""
    unit, (left, top) = the_gui().unit, imgui.get_cursor_screen_pos()
    width, height = imgui.get_content_region_avail()[0], 112 * unit
    imgui.dummy((width, height))
    imgui.set_item_tooltip(
        "How large the bumps are at each width, over the ten curves.\n"
        "Both axes are logarithmic, so the slope is H."
    )
    pen = Pen(Box(int(left), int(top), int(left + width), int(top + height)))
    pen.list.add_rect_filled(pen.box[:2], pen.box[2:], ink(NIGHT), 5 * unit)
    bumps = state.specimen.bumps(state.lesson.rounds, state.lesson.relief)
    hurst, measured = state.design.terrain.hurst, measured_hurst(bumps)
    x = left + width - 10 * unit
    pen.text(f"H set  {hurst:.2f}", (x, top + 18 * unit), BLUE, 14.5, 1.0)
    found = "no bumps" if measured is None else f"measured  {measured:.2f}"
    pen.text(found, (x, top + 38 * unit), GREEN, 14.5, 1.0)
    if state.lesson.rounds < state.specimen.rounds:
        pen.text("rounds still to come", (x, top + 57 * unit), size=12, align=1.0)
    pen.text("log bump height", (left + 10 * unit, top + 12 * unit), size=12)
    pen.text("log bump width", (x, top + height - 11 * unit), size=12, align=1.0)
    octaves = np.log2(LAGS) - np.log2(LAGS).mean()
    xs, middle = left + unit * (76 + 36 * octaves), top + 55 * unit
    for lag, across in zip(LAGS, xs.tolist(), strict=True):
        pen.line((across, top + 22 * unit), (across, top + 92 * unit), ink(WHITE, 0.07))
        pen.text(str(lag), (across, top + height - 11 * unit), GREY, 12, 0.5)
    pen.path(np.stack([xs, middle - 19 * unit * hurst * octaves], 1), ink(BLUE), 1.5)
    if measured is not None:
        rises = (np.log2(bumps) - np.log2(bumps).mean()).clip(-2.0, 2.0)
        for across, rise in zip(xs.tolist(), rises.tolist(), strict=True):
            pen.dot((across, middle - 19 * unit * rise), ink(GREEN), 3.2)
