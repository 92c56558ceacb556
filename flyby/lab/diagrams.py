"""The flat plot of each step, and what can be dragged in it. Each returns its caption."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from slimgui import imgui

from flyby.base.constants import CURVES, INTER_CURVES, RETRO_WIDTH, SAMPLES, SPACING, VERTICES
from flyby.lab import lesson
from flyby.lab.chart import Chart
from flyby.lab.design import RULES
from flyby.lab.gui import BLUE, GREEN, GREY, NIGHT, ORANGE, RAISED, RED, VIOLET, WHITE, YELLOW, Rgb
from flyby.lab.pen import ink, unhidden
from flyby.lab.section import XS, eased, height_at
from flyby.lab.state import FOCAL, LOWEST_SUN, LabState

_FIRST_DEPTH = 6 * SPACING  # of the nearest of the ten curves
_LIFT = 1.5  # of the next curve above this one in their plot, as a share of its height
_SEA = np.zeros(SAMPLES)
_DAYLIGHT = 1.3  # by which the ground's own colours are brightened


def _vertices(chart: Chart, state: LabState) -> str:
    joined = eased(2.0 * state.lesson.unfolded - 1.0)
    chart.fill(state.curve, opacity=0.3 * joined)
    chart.curve(state.curve, ink(BLUE), 2.0, joined * SAMPLES > XS)
    terrain, pen, faint = state.design.terrain, chart.pen, ink(GREY, 0.7 * joined)
    own = chart.points(terrain.positions, terrain.heights).tolist()
    for home, vertex in zip(own, chart.points(*state.section.vertices().T).tolist(), strict=True):
        pen.line(home, vertex, ink(GREY, 0.3 * joined))
        pen.dot(home, faint, 2.5)
    return f"Curve {state.k}: {VERTICES} vertices"


def _midpoints(chart: Chart, state: LabState) -> str:
    section, pen = state.section, chart.pen
    number = min(max(math.ceil(state.lesson.rounds), 1), section.rounds)
    before, curve = section.curve(number - 1), state.curve
    chart.fill(curve)
    chart.curve(before, ink(GREY, 0.7), 1.0)
    chart.curve(curve, ink(BLUE), 2.0)
    xs = section.midpoints(number)
    radius = min(0.3 * chart.scale[0] / pen.unit * SAMPLES / (VERTICES << number - 1), 3.6)
    starts, ends = (chart.points(xs, height_at(line, xs)).tolist() for line in (before, curve))
    for start, end in zip(starts, ends, strict=True):
        pen.line(start, end, ink(GREEN), 0.45 * radius)
        pen.dot(end, ink(GREEN), max(radius, 0.9))
    return (
        f"Round {number} of {section.rounds}: {len(xs)} midpoints"
        f" move by {section.mean_move(number):.2g} on average"
    )


def _relief(chart: Chart, state: LabState) -> str:
    plain, curve = state.section.growing(state.lesson.rounds, 0.0, 1)[0], state.curve
    chart.fill(np.minimum(plain, curve))
    chart.band(curve, plain, GREEN, 0.55)
    chart.band(plain, curve, RED, 0.55)
    chart.curve(curve, ink(BLUE), 2.0)
    change = curve - plain
    return f"Relief raises by up to {change.max():z.0f}, and cuts by up to {-change.min():z.0f}"


def _view_1988(chart: Chart, state: LabState) -> str:
    curve, pen, depth = state.curve, chart.pen, state.shown_depth
    aside = (XS - state.craft + SAMPLES / 2) % SAMPLES - SAMPLES / 2
    pixels, half = FOCAL / depth, RETRO_WIDTH / 2
    taken, seen = np.abs(aside) <= half, np.abs(aside) <= half / max(pixels, 1.0)
    chart.fill(np.where(taken, curve, -1e4))
    chart.curve(curve, ink(GREY, 0.4), 1.0)
    # The screen is drawn a pixel to a sample, so the lines are upright where nothing is scaled.
    top, middle = chart.inner.top, SAMPLES / 2
    foot, columns = top + 18 * pen.unit, chart.points(middle + pixels * aside, 0)[:, 0]
    left, right = (chart.at(middle + side, 0)[0] for side in (-half, half))
    pen.block((left, top), (right, foot), ink(RAISED))
    pen.block((columns[seen].min(), top), (columns[seen].max(), foot), ink(ORANGE, 0.45))
    pen.text("the screen: 256 pixels", ((left + right) / 2, (top + foot) / 2), WHITE, align=0.5)
    for x in np.flatnonzero(seen & (aside % 8 == 0)).tolist():
        pen.line(chart.at(x, curve[x]), (columns[x], foot), ink(ORANGE, 0.4))
    chart.curve(curve, ink(BLUE), 2.0, taken)
    chart.curve(curve, ink(ORANGE), 2.0, seen)
    craft = chart.at(state.craft, 0)[0], chart.inner.bottom - 10 * pen.unit
    pen.text("craft", (craft[0] + 14 * pen.unit, craft[1]), WHITE)
    if pen.handle("craft", craft, WHITE):
        state.craft = float(round(min(max(chart.pointer[0], 0), SAMPLES - 1)))
    if pixels > 1.0:
        return f"Zoomed: {RETRO_WIDTH / pixels:.0f} samples fill all 256 pixels"
    return f"{'Shrunk: ' * (pixels < 1.0)}256 samples get {RETRO_WIDTH * pixels:.0f} pixels"


def _ten_curves(chart: Chart, state: LabState) -> str:
    pen, eye = chart.pen, 1.8 * state.extent[1]
    count = max(math.ceil(state.lesson.unfolded * CURVES), 1)
    lines = []
    for behind, curve in enumerate(state.section.curves()[:count]):
        scale = _FIRST_DEPTH / (_FIRST_DEPTH + behind * SPACING)
        heights = eye + scale * (curve - eye)
        lines.append(chart.points(SAMPLES / 2 + scale * (XS - SAMPLES / 2), heights))
    chart.fill(state.curve)
    masks, x, met = unhidden(lines), imgui.get_mouse_pos()[0], []
    for line, shows in zip(lines, masks, strict=True) if not state.hide_lines else ():
        pen.path(line, ink(RED, 0.45), 1.0, ~shows)
    for behind, (line, shows) in reversed(list(enumerate(zip(lines, masks, strict=True)))):
        colour = ink(BLUE, 1.0 - 0.05 * behind) if behind else ink(ORANGE)
        pen.path(line, colour, 1.4 if behind else 2.0, shows)
        if state.pointed is not None and line[0, 0] <= x <= line[-1, 0]:
            index = line[:, 0].searchsorted(x)
            met.append((line[index, 1], shows[index]))
    if not met:
        return f"{count} of {CURVES} curves, each scaled by 1 / z"
    pen.line((x, chart.inner.top), (x, chart.inner.bottom), ink(WHITE, 0.4))
    for y, shows in met:
        pen.dot((x, y), ink(WHITE if shows else RED), 3.0)
    seen = sum(shows for _, shows in met)
    return f"In this column: {seen} seen, {len(met) - seen} hidden"


def _inter_curves(chart: Chart, state: LabState) -> str:
    rows, row = state.section.strip, state.shown_row
    rows = rows + np.linspace(0.0, _LIFT * state.extent[1], len(rows))[:, None]
    chart.fill(rows[0])
    shown = rows[1 : 1 + round(state.lesson.unfolded * INTER_CURVES)]
    for line in chart.points(XS[::4], shown[:, ::4]):
        chart.pen.path(line, ink(GREY, 0.25), 0.6)
    chart.curve(rows[-1], ink(BLUE), 2.0)
    chart.curve(rows[0], ink(ORANGE), 2.0)
    chart.curve(rows[row], ink(NIGHT, 0.7), 4.5)
    chart.curve(rows[row], ink(GREEN), 2.2)
    return f"Inter-curve {row} of {INTER_CURVES}, each drawn a little higher"


def _colour(chart: Chart, state: LabState) -> str:
    section, pen, inner = state.section, chart.pen, chart.inner
    chart.fill(state.curve, GREY, 0.16)
    chart.band(_SEA, state.curve, BLUE, 0.35)
    surface = np.maximum(state.curve, 0.0)
    chart.curve(surface, ink(GREY), 1.0)
    chart.beads(surface, _DAYLIGHT * section.colours, round(state.lesson.unfolded * SAMPLES))
    for key, share in (("snow_from", 0.47), ("high_from", 0.53)):
        height = getattr(section.terrain.colours, key)
        down = max(chart.at(0, height)[1], inner.top)  # one above the plot can still be reached
        at = inner.left + share * inner.size[0], down
        pen.line((inner.left, down), (inner.right, down), ink(WHITE, 0.25))
        side = 1 if share > 0.5 else -1
        pen.text(key, (at[0] + 12 * side * pen.unit, down - 8 * pen.unit), align=float(side < 0))
        if pen.handle(key + " line", at, WHITE, 4.5) and _dragging():
            state.design.set(key, round(min(max(chart.pointer[1], 0), RULES[key].high)))
    return "The colour of each sample"


def _shadows(chart: Chart, state: LabState) -> str:
    pen, inner, surface = chart.pen, chart.inner, np.maximum(state.curve, 0.0)
    ceiling, cause = state.section.shade(state.sun)
    lit = (ceiling <= surface) | (not state.shadows) | (state.lesson.unfolded * SAMPLES < XS)
    chart.fill(state.curve, GREY, 0.16)
    chart.band(_SEA, state.curve, BLUE, 0.35)
    chart.band(np.where(lit, surface, ceiling), surface, VIOLET, 0.4)
    azimuth, elevation = map(math.radians, state.sun)
    ray = np.array([math.sin(azimuth), math.tan(elevation)]) * chart.scale  # for a unit of ground
    way = ray / np.hypot(*ray)
    points = chart.points(XS, surface)
    for point in points[::8][lit[::8]]:
        pen.line(
            tuple(point), tuple(point + way * (inner.top - point[1]) / way[1]), ink(YELLOW, 0.2)
        )
    pen.path(points, ink(YELLOW), 2.2, lit)
    pen.path(points, ink(VIOLET), 2.2, ~lit)
    caption = f"{np.count_nonzero(~lit)} of {SAMPLES} samples lie in shadow"
    if (x := state.pointed) is not None:
        end = points[x] + (4000 * pen.unit * way if lit[x] else cause[x] * ray)
        pen.line(tuple(points[x]), tuple(end), ink(YELLOW if lit[x] else WHITE), 1.6)
        caption = "This sample is lit" if lit[x] else "Ground is in this sample's way"
    foot = np.array([(inner.left + inner.right) / 2, inner.bottom])
    reach = min(0.92 * inner.size[1] / -way[1], 0.48 * inner.size[0] / max(abs(way[0]), 1e-6))
    if pen.handle("sun", tuple(foot + reach * way), YELLOW, 8.0) and _dragging():
        right, up = (imgui.get_mouse_pos() - foot) / chart.scale
        height = max(round(math.degrees(math.atan2(up, abs(right)))), LOWEST_SUN)
        state.sun = math.copysign(90.0, right), float(height)
    return caption


def _erosion(chart: Chart, state: LabState) -> str:
    (before, _, water), curve = state.section.carved, state.curve
    chart.fill(np.minimum(before, curve), GREY, 0.16)
    chart.band(curve, before, GREEN, 0.35)
    chart.band(before, curve, RED, 0.35)
    chart.band(water, curve, BLUE, 0.9)
    chart.curve(before, ink(GREY, 0.7), 1.0)
    chart.curve(curve, ink(WHITE), 2.0)
    if not state.design.terrain.erosion:
        return "With no erosion, open land is as it was grown"
    return (
        f"Up to {(before - curve).max():z.0f} is cut, and {(curve - before).max():z.0f} is lifted"
    )


def _dragging() -> bool:
    return imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 1)


class Diagram(NamedTuple):
    draw: Callable[[Chart, LabState], str]
    legend: dict[str, Rgb]
    headroom: float = 0.0  # above the curve, as a share of its height


DIAGRAMS = {
    lesson.VERTICES: Diagram(
        _vertices, {"where the terrain puts it": GREY, "vertex, a little astray": ORANGE}
    ),
    lesson.MIDPOINTS: Diagram(_midpoints, {"before": GREY, "midpoint": GREEN, "after": BLUE}),
    lesson.RELIEF: Diagram(_relief, {"raised": GREEN, "cut away": RED}),
    lesson.VIEW_1988: Diagram(_view_1988, {"the 256 taken": BLUE, "on the screen": ORANGE}, 0.3),
    lesson.TEN_CURVES: Diagram(
        _ten_curves, {"this curve": ORANGE, "seen": BLUE, "hidden": RED}, 0.45
    ),
    lesson.INTER_CURVES: Diagram(
        _inter_curves, {"this curve": ORANGE, "between": GREEN, "next curve": BLUE}, _LIFT
    ),
    lesson.COLOUR: Diagram(_colour, {}),
    lesson.SHADOWS: Diagram(_shadows, {"sunlit": YELLOW, "in shadow": VIOLET}, 0.2),
    lesson.EROSION: Diagram(_erosion, {"lifted": GREEN, "cut away": RED, "water": BLUE}),
}
