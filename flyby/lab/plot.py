"""The flat plot of each step, and what can be dragged in it. Each returns its caption."""

import math
from collections.abc import Callable

import numpy as np
from slimgui import imgui

from flyby.base.constants import CURVES, INTER_CURVES, RETRO_WIDTH, SAMPLES, SPACING, VERTICES
from flyby.lab import lesson
from flyby.lab.chart import Chart
from flyby.lab.design import RULES
from flyby.lab.gui import BLUE, GREEN, GREY, NIGHT, ORANGE, RED, WHITE
from flyby.lab.pen import Pen, ink, mixed, unhidden
from flyby.lab.specimen import XS, eased, height_at
from flyby.lab.state import LOWEST_SUN, State

_FOCAL = RETRO_WIDTH - 1  # a sample is this many pixels wide at a depth of 1
_FIRST_DEPTH = 6 * SPACING  # of the nearest of the ten curves
_LIFT = 1.1  # from one inter-curve to the next
_SUN = (1.0, 0.9, 0.5)


def _vertices(chart: Chart, state: State) -> str:
    outline = state.specimen.growing(state.lesson.rounds, state.lesson.relief)
    joined = eased(2.0 * state.lesson.unfolded - 1.0)
    chart.fill(outline, opacity=0.3 * joined)
    chart.rule()
    chart.pen.path(chart.points(XS, outline), ink(BLUE), 2.0, joined * SAMPLES > XS)
    return f"Curve {state.k}: {VERTICES} vertices"


def _midpoints(chart: Chart, state: State) -> str:
    specimen, pen, rounds = state.specimen, chart.pen, state.lesson.rounds
    number = max(math.ceil(rounds), 1)
    before, curve = specimen.curve(number - 1), specimen.growing(rounds, state.lesson.relief)
    chart.fill(curve)
    chart.rule()
    chart.curve(before, ink(GREY, 0.55), 1.0)
    chart.curve(curve, ink(BLUE), 2.0)
    xs = specimen.midpoints(number)
    radius = min(0.3 * chart.scale[0] / pen.unit * SAMPLES / (VERTICES << number - 1), 3.6)
    starts, ends = (chart.points(xs, height_at(line, xs)).tolist() for line in (before, curve))
    for start, end in zip(starts, ends, strict=True) if radius > 0.9 else ():
        pen.line(tuple(start), tuple(end), ink(GREEN), 0.45 * radius)
        pen.dot(tuple(end), ink(GREEN), radius)
    moves = np.abs(height_at(specimen.curve(number) - before, xs))
    return (
        f"Round {number} of {specimen.rounds}: {len(xs)} midpoints"
        f" move by {moves.mean():.2g} on average"
    )


def _relief(chart: Chart, state: State) -> str:
    specimen = state.specimen
    curve = specimen.growing(state.lesson.rounds, state.lesson.relief)
    chart.fill(curve)
    chart.rule()
    chart.curve(specimen.curve(math.floor(state.lesson.rounds)), ink(GREY, 0.55), 1.0)
    chart.curve(curve, ink(BLUE), 2.0)
    return "Grey is displacement alone, and blue has the relief"


def _view_1988(chart: Chart, state: State) -> str:
    curve, pen, depth = state.specimen.curve(), chart.pen, state.shown_depth
    aside = np.abs((XS - state.craft + SAMPLES / 2) % SAMPLES - SAMPLES / 2)
    pixels = _FOCAL / depth
    taken, seen = aside <= RETRO_WIDTH / 2, aside <= RETRO_WIDTH / 2 / max(pixels, 1.0)
    chart.fill(curve, np.where(seen[:, None], ORANGE, np.where(taken[:, None], BLUE, NIGHT)), 0.5)
    chart.rule()
    chart.curve(curve, ink(GREY, 0.4), 1.0)
    pen.path(chart.points(XS, curve), ink(BLUE), 2.0, taken)
    pen.path(chart.points(XS, curve), ink(ORANGE), 2.0, seen)
    craft = chart.at(state.craft, 0)[0], chart.inner.top + 4 * pen.unit
    pen.line(craft, (craft[0], chart.inner.bottom), ink(WHITE, 0.3))
    pen.text("craft", (craft[0] + 13 * pen.unit, craft[1]), WHITE)
    if pen.handle("craft", craft, WHITE):
        state.craft = float(round(min(max(chart.pointer[0], 0), SAMPLES - 1)))
    if pixels >= 1.0:
        return f"Zoomed: at z = {depth:.0f}, {RETRO_WIDTH / pixels:.0f} samples fill all 256 pixels"
    return f"Shrunk: at z = {depth:.0f}, the 256 samples get {RETRO_WIDTH * pixels:.0f} pixels"


def _ten_curves(chart: Chart, state: State) -> str:
    pen, eye = chart.pen, 2.2 * state.extent[1]
    count = max(math.ceil(state.lesson.unfolded * CURVES), 1)
    lines = []
    for behind in range(count):
        scale = _FIRST_DEPTH / (_FIRST_DEPTH + behind * SPACING)
        heights = eye + scale * (state.specimen.curve(None, behind) - eye)
        lines.append(chart.points(SAMPLES / 2 + scale * (XS - SAMPLES / 2), heights))
    chart.fill(state.specimen.curve())
    chart.rule()
    masks, x, met = unhidden(lines), imgui.get_mouse_pos()[0], []
    for behind, (line, shows) in reversed(list(enumerate(zip(lines, masks, strict=True)))):
        if state.hide_lines:
            pen.path(line, ink(RED, 0.2), 1.0, ~shows)
        colour = ink(BLUE, 1.0 - 0.05 * behind) if behind else ink(ORANGE)
        pen.path(line, colour, 1.4 if behind else 2.0, shows if state.hide_lines else None)
        if imgui.is_window_hovered() and line[0, 0] <= x <= line[-1, 0]:
            index = line[:, 0].searchsorted(x)
            met.append(shows[index])
            pen.dot((x, line[index, 1]), ink(GREEN if shows[index] else RED), 3.0)
    if not met:
        return f"{count} of {CURVES} curves, each scaled by 1 / z"
    pen.line((x, chart.inner.top), (x, chart.inner.bottom), ink(WHITE, 0.3))
    return f"In this column: {sum(met)} seen, {len(met) - sum(met)} hidden"


def _inter_curves(chart: Chart, state: State) -> str:
    count = round(state.lesson.unfolded * SPACING)
    rows = state.specimen.strip[: count + 1]
    lines = [chart.points(XS, row + _LIFT * i) for i, row in enumerate(rows)]
    chart.fill(rows[0])
    chart.rule()
    for i, (line, shows) in reversed(list(enumerate(zip(lines, unhidden(lines), strict=True)))):
        if i % SPACING:
            chart.pen.path(line[::2], ink(mixed(GREEN, BLUE, i / SPACING), 0.55), 0.7, shows[::2])
        else:
            chart.pen.path(line, ink(BLUE if i else ORANGE), 2.0, shows)
    return f"Curve {state.k}, {min(count, INTER_CURVES)} inter-curves, and curve {state.k + 1}"


def _colour(chart: Chart, state: State) -> str:
    specimen, pen, inner = state.specimen, chart.pen, chart.inner
    surface = np.maximum(specimen.curve(), 0.0)
    chart.crust(surface, specimen.colours, eased(state.lesson.unfolded))
    chart.rule()
    chart.curve(specimen.curve(), ink(WHITE, 0.8), 1.3)
    for key, share in (("snow_from", 0.47), ("high_from", 0.53)):
        height = getattr(specimen.terrain.colours, key)
        down = max(chart.at(0, height)[1], inner.top)  # one above the plot can still be reached
        at = inner.left + share * inner.size[0], down
        pen.line((inner.left, down), (inner.right, down), ink(WHITE, 0.25))
        side = 1 if share > 0.5 else -1
        pen.text(key, (at[0] + 12 * side * pen.unit, down - 8 * pen.unit), align=float(side < 0))
        if pen.handle(key, at, WHITE, 4.5) and imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 1):
            state.design.set(key, round(min(max(chart.pointer[1], 0), RULES[key].high)))
    return "The colour of each sample"


def _shadows(chart: Chart, state: State) -> str:
    specimen, pen, inner = state.specimen, chart.pen, chart.inner
    surface = np.maximum(specimen.curve(), 0.0)
    lit = specimen.sunlit(state.sun) | (not state.shadows)
    lit |= state.lesson.unfolded * SAMPLES < XS
    chart.crust(surface, specimen.colours * np.where(lit[:, None], 1.0, (0.3, 0.34, 0.5)), 1.0)
    chart.rule()
    azimuth, elevation = map(math.radians, state.sun)
    way = np.array([math.sin(azimuth) * math.cos(elevation), math.sin(elevation)]) * chart.scale
    way /= np.hypot(*way)
    points = chart.points(XS, surface)
    for point in points[::8][lit[::8]]:
        pen.line(tuple(point), tuple(point + 4000 * pen.unit * way), ink(_SUN, 0.16))
    pen.path(points, ink(_SUN), 2.0, lit)
    pen.path(points, ink(BLUE, 0.8), 1.5, ~lit)
    foot = np.array([(inner.left + inner.right) / 2, inner.bottom])
    reach = min(inner.size[1] / -way[1], 0.48 * inner.size[0] / max(abs(way[0]), 1e-6))
    held = pen.handle("sun", tuple(foot + reach * way), _SUN, 8.0)
    if held and imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 1):
        right, up = (imgui.get_mouse_pos() - foot) / chart.scale
        height = max(round(math.degrees(math.atan2(up, abs(right)))), LOWEST_SUN)
        state.sun = math.copysign(90.0, right), float(height)
    return f"{np.count_nonzero(~lit)} of {SAMPLES} samples lie in shadow"


_PLOTS: dict[lesson.Step, tuple[Callable[[Chart, State], str], float]] = {
    lesson.VERTICES: (_vertices, 0.0),
    lesson.MIDPOINTS: (_midpoints, 0.0),
    lesson.RELIEF: (_relief, 0.0),
    lesson.VIEW_1988: (_view_1988, 15.0),
    lesson.TEN_CURVES: (_ten_curves, 60.0),
    lesson.INTER_CURVES: (_inter_curves, _LIFT * SPACING),
    lesson.COLOUR: (_colour, 0.0),
    lesson.SHADOWS: (_shadows, 20.0),
}  # each with the height that it needs above the curve


class Plot:
    def __init__(self) -> None:
        self.chart = Chart()
        self.caption = ""
        self._grip = (0.0, 0.0)  # from the pointer to the held vertex's keys
        self._held = False

    def draw(self, pen: Pen, state: State, seconds: float) -> None:
        (draw, headroom), (low, high) = _PLOTS[state.lesson.step], state.extent
        pen.cover(NIGHT)
        # The axes keep still under a dragged handle.
        self.chart.begin(pen, low, high + headroom, 0.0 if self._held else min(8 * seconds, 1.0))
        self.caption = draw(self.chart, state)
        self._drag_vertices(state)
        self._held = imgui.is_any_item_active() and imgui.is_window_focused()
        self.chart.steer()
        pen.caption(self.caption, WHITE)
        pen.uncover()

    def _drag_vertices(self, state: State) -> None:
        """A curve's vertex strays from the terrain's, so a drag moves that by as much."""
        chart, design, step = self.chart, state.design, state.lesson.step
        shown = state.lesson.unfolded * 2 * VERTICES if step is lesson.VERTICES else VERTICES
        radius = 5.5 if state.lesson.growing else 3.5
        for v, (x, height) in enumerate(state.specimen.vertices().tolist()):
            at, size = chart.at(x % SAMPLES, height), radius * eased(shown - v)
            if size and chart.pen.handle(f"vertex {v}", at, ORANGE, size):
                x, height = chart.pointer
                if imgui.is_item_activated():
                    terrain = design.terrain
                    self._grip = terrain.positions[v] - x, terrain.heights[v] - height
                elif imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 1):
                    design.set_vertex("positions", v, round(x + self._grip[0]))
                    design.set_vertex("heights", v, round(height + self._grip[1], 1))
