"""The column beside the plots: a step's words and its controls."""

from slimgui import imgui

from flyby.base.constants import INTER_CURVES
from flyby.ground.terrains.builtin import TERRAINS
from flyby.lab import lesson
from flyby.lab.controls import button, control, explain, label, shared_width, slider
from flyby.lab.gauges import draw_hurst, draw_rounds
from flyby.lab.gui import ORANGE, Rgb, the_gui
from flyby.lab.state import FARTHEST, FOCAL, LOWEST_SUN, NEAREST, LabState

_DEPTHS = {"Zoomed": FOCAL / 2, "One to one": FOCAL, "Shrunk": 425.0}


def draw_panel(state: LabState) -> None:
    step, gui = state.lesson.step, the_gui()
    imgui.push_font(None, round(22 * gui.unit))
    imgui.text(step.title)
    imgui.pop_font()
    _paragraph(step.words, (0.8, 0.84, 0.9))
    unfinished = step is lesson.MIDPOINTS and state.lesson.round < state.section.rounds
    _paragraph("Press Next for another round." if unfinished else step.invitation, ORANGE)
    imgui.spacing()
    _own_controls(state)
    for key in step.keys:
        control(state.design, key)
    if step is lesson.MIDPOINTS:
        draw_hurst(state)
    imgui.set_next_item_open(state.every_key)
    state.every_key = imgui.collapsing_header("Every other key")[0]
    gui.note("Every other key")
    for key in lesson.other_keys(step) if state.every_key else ():
        control(state.design, key)


def _paragraph(words: str, colour: Rgb) -> None:
    imgui.push_text_wrap_pos(0.0)
    imgui.text_colored((*colour, 1.0), words)
    imgui.pop_text_wrap_pos()


def _tick(words: str, ticked: bool, tip: str = "") -> bool:
    _, ticked = imgui.checkbox(words, ticked)
    the_gui().note(words)
    explain(tip)
    return ticked


def _own_controls(state: LabState) -> None:
    """What belongs to the step, and not to the terrain."""
    shown = state.lesson
    if shown.step is lesson.VERTICES:
        _choose_base(state)
    elif shown.step is lesson.MIDPOINTS:
        draw_rounds(state)
    elif shown.step is lesson.VIEW_1988:
        _choose_depth(state)
    elif shown.step is lesson.TEN_CURVES:
        state.hide_lines = not _tick("Show what is hidden", not state.hide_lines)
    elif shown.step is lesson.INTER_CURVES:
        row = slider("inter-curve", state.shown_row, 1, INTER_CURVES, "%.0f")
        if imgui.is_item_active():
            state.inter_curve, shown.unfolded = row, 1.0
    elif shown.step is lesson.SHADOWS:
        state.shadows = _tick("Shadows", state.shadows)
        imgui.same_line(spacing=16 * the_gui().unit)
        state.open_land = _tick("Open land", state.open_land, "Land that never repeats, all round")
        state.sun = (
            slider("sun's height", state.sun[1], LOWEST_SUN, 90.0, "%.0f°"),
            slider("sun's side", state.sun[0], -180.0, 180.0, "%.0f°"),
        )[::-1]


def _choose_base(state: LabState) -> None:
    label("start from")
    listing = imgui.begin_combo("##start", state.design.base.name)
    if not listing:
        the_gui().note("start from")
        return
    for terrain in dict.fromkeys([state.design.opened, *TERRAINS.values()]):
        imgui.push_id(str(id(terrain)))  # a file's terrain may have a built-in one's name
        if imgui.selectable(terrain.name, terrain == state.design.base)[0]:
            state.design.start_from(terrain)
        the_gui().note(terrain.name)
        imgui.pop_id()
    imgui.end_combo()


def _choose_depth(state: LabState) -> None:
    depth = slider("depth, z", state.shown_depth, NEAREST, FARTHEST, "%.0f")
    if imgui.is_item_active():
        state.depth, state.lesson.unfolded = depth, 1.0
    width = shared_width(len(_DEPTHS))
    for i, (words, depth) in enumerate(_DEPTHS.items()):
        if i:
            imgui.same_line()
        if button(words, width, lit=depth == state.shown_depth):
            state.depth, state.lesson.unfolded = depth, 1.0
