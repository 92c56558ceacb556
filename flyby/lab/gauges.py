"""The two small plots of midpoint displacement: each round's moves, and H as measured."""

import math

import numpy as np
from slimgui import imgui

from flyby.lab.controls import explain, label
from flyby.lab.gui import BLUE, CHOSEN, GREEN, GREY, NIGHT, RAISED, WELL, WHITE, the_gui
from flyby.lab.pen import Box, Pen, ink
from flyby.lab.section import LAGS, measured_hurst
from flyby.lab.state import LabState


def _last_widget() -> Pen:
    return Pen(Box(*map(round, (*imgui.get_item_rect_min(), *imgui.get_item_rect_max()))))


def draw_rounds(state: LabState) -> None:
    """A button for each round, with a bar as tall as its moves."""
    section, gui = state.section, the_gui()
    moves = [section.mean_move(number + 1) for number in range(section.rounds)]
    tallest, shown = max(*moves, 1e-3), max(math.ceil(state.lesson.rounds), 1)
    label("round")
    gap = round(2 * gui.unit)
    width = max((imgui.get_content_region_avail()[0] + gap) // len(moves) - gap, 1)
    for number, move in enumerate(moves, 1):
        if number > 1:
            imgui.same_line(spacing=gap)
        if imgui.invisible_button(f"round {number}", (width, 50 * gui.unit)):
            state.lesson.show_round(number)
        gui.note(f"round {number}")
        pen, paper = _last_widget(), RAISED if imgui.is_item_hovered() else WELL
        (left, top, right, bottom), unit = pen.box, pen.unit
        pen.block((left, top), (right, bottom), ink(CHOSEN if number == shown else paper), 5)
        foot = bottom - 18 * unit
        corner = left + 6 * unit, foot - unit * (1 + 27 * move / tallest)
        pen.block(corner, (right - 6 * unit, foot), ink(GREEN, 1.0 if number <= shown else 0.35))
        pen.text(str(number), ((left + right) / 2, bottom - 9 * unit), WHITE, align=0.5)
        explain(f"Round {number} moves its midpoints by {move:.2g} on average.")


def draw_hurst(state: LabState) -> None:
    """Bump against lag, both by logarithms, so that a power is a straight line of slope H."""
    imgui.dummy((imgui.get_content_region_avail()[0], 96 * the_gui().unit))
    pen = _last_widget()
    (left, top, right, bottom), unit = pen.box, pen.unit
    pen.block((left, top), (right, bottom), ink(NIGHT), 5)
    bumps = state.section.bumps
    hurst, measured = state.design.terrain.hurst, measured_hurst(bumps)
    x = right - 10 * unit
    pen.text("the slope is H", (x, top + 13 * unit), size=12, align=1.0)
    pen.text(f"set  {hurst:.2f}", (x, top + 36 * unit), BLUE, 15, 1.0)
    found = "no bumps" if measured is None else f"measured  {measured:.2f}"
    pen.text(found, (x, top + 56 * unit), GREEN, 15, 1.0)
    pen.text("log bump height", (left + 10 * unit, top + 13 * unit), size=12)
    pen.text("log bump width", (left + 150 * unit, bottom - 11 * unit), size=12)
    octaves = np.log2(LAGS) - np.log2(LAGS).mean()
    xs, middle = left + unit * (76 + 36 * octaves), top + 46 * unit
    for lag, across in zip(LAGS, xs.tolist(), strict=True):
        pen.line((across, top + 22 * unit), (across, bottom - 20 * unit), ink(WHITE, 0.07))
        pen.text(str(lag), (across, bottom - 11 * unit), GREY, 12, 0.5)
    pen.path(np.stack([xs, middle - 17 * unit * hurst * octaves], 1), ink(BLUE), 1.5)
    if measured is not None:
        rises = (np.log2(bumps) - np.log2(bumps).mean()).clip(-2.0, 2.0)
        for across, rise in zip(xs.tolist(), rises.tolist(), strict=True):
            pen.dot((across, middle - 17 * unit * rise), ink(GREEN), 3.2)
    explain(
        "How high the bumps of these ten curves are at each width, once every round is done. Both"
        " axes are logarithmic, so the slope is H. Near 0 or 1 it reads about 0.1 nearer the"
        " middle, since a span has only a few rounds."
    )
