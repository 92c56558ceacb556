"""The flat plot: a step's diagram, the vertices to drag, and the sample that is pointed at."""

from slimgui import imgui

from flyby.base.constants import SAMPLES, VERTICES
from flyby.lab import lesson
from flyby.lab.chart import Chart
from flyby.lab.diagrams import DIAGRAMS
from flyby.lab.gui import ORANGE
from flyby.lab.pen import Pen
from flyby.lab.section import eased
from flyby.lab.state import LabState


class Plot:
    def __init__(self) -> None:
        self.chart = Chart()
        self.caption = ""
        self._gripped: int | None = None  # a vertex
        self._grip = (0.0, 0.0)  # from the pointer to its keys
        self._held = False
        self._step = lesson.VERTICES

    def draw(self, pen: Pen, state: LabState, seconds: float) -> None:
        chart, diagram, (low, high) = self.chart, DIAGRAMS[state.lesson.step], state.extent
        if self._step is not state.lesson.step:
            self._step = state.lesson.step
            chart.zoom_out()
        # The axes keep still under a dragged handle.
        ease = 0.0 if self._held else min(8 * seconds, 1.0)
        chart.begin(pen, low, high * (1.0 + diagram.headroom), ease)
        self._drag_vertex(state)
        chart.rule()
        hovered = imgui.is_window_hovered(imgui.HoveredFlags.ALLOW_WHEN_BLOCKED_BY_ACTIVE_ITEM)
        x = round(chart.pointer[0]) if hovered and not imgui.is_any_item_active() else -1
        state.pointed = x if 0 <= x < SAMPLES else None
        with chart.clipped():
            self.caption = diagram.draw(chart, state)
        # The vertices of an eroded curve lie under its ground or above it.
        wanted = state.lesson.growing or hovered or self._held
        if wanted and state.lesson.step is not lesson.EROSION:
            self._offer_vertices(state)
        self._held = imgui.is_any_item_active() and imgui.is_window_focused()
        if state.pointed is not None:
            self._point(state, state.pointed)
        chart.steer()
        pen.caption(self.caption)
        pen.legend(diagram.legend)

    def _point(self, state: LabState, x: int) -> None:
        pen, height = self.chart.pen, state.curve[x]
        across, down = at = self.chart.at(x, height)
        if self.chart.shows(at):
            pen.ring(at)
            below = min(down + 22 * pen.unit, self.chart.inner.bottom)
            pen.label(f"sample {x}, height {height:z.1f}", (across, below), align=0.5)

    def _offer_vertices(self, state: LabState) -> None:
        chart, terrain, step = self.chart, state.design.terrain, state.lesson.step
        shown = state.lesson.unfolded * 2 * VERTICES if step is lesson.VERTICES else VERTICES
        radius = 5.5 if state.lesson.growing else 4.0
        gripped, self._gripped = self._gripped, None
        for v, (x, height) in enumerate(state.section.vertices().tolist()):
            at, size = chart.at(x % SAMPLES, height), radius * eased(shown - v)
            in_reach = chart.shows(at) or v == gripped
            if size and in_reach and chart.pen.handle(f"vertex {v}", at, ORANGE, size):
                self._gripped, (x, height) = v, chart.pointer
                if imgui.is_item_activated():
                    self._grip = terrain.positions[v] - x, terrain.heights[v] - height

    def _drag_vertex(self, state: LabState) -> None:
        """A curve's vertex strays from the terrain's, so a drag moves that by as much."""
        if self._gripped is not None and imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 1):
            x, height = self.chart.pointer
            state.design.set_vertex("positions", self._gripped, round(x + self._grip[0]))
            state.design.set_vertex("heights", self._gripped, round(height + self._grip[1], 1))
