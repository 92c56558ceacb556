"""The lab's page: the steps along the top, the panel, the view in depth and the flat plot."""

from slimgui import imgui

from flyby.base.size import Size
from flyby.ground.terrains.route import FARTHEST_CURVE
from flyby.lab import lesson
from flyby.lab.controls import button, shared_width
from flyby.lab.depth import Depth
from flyby.lab.gui import the_gui
from flyby.lab.panel import draw_panel
from flyby.lab.pen import Box, window
from flyby.lab.plot import Plot
from flyby.lab.saving import Saving
from flyby.lab.state import LabState
from flyby.model.look import FINE
from flyby.model.page import Page

_BAR, _PANEL, _FOOT = 43, 304, 71  # points
_TIPS = {
    "previous": "Left arrow",
    "next": "Right arrow",
    "again": "Play this step again: Space",
    "undo": "Ctrl+Z",
    "redo": "Ctrl+Y",
    "reset": "Put every key back. This can be undone.",
    "save": "Write a terrain file: Ctrl+S",
    "fly": "Fly what you have made: F",
    "leave": "Back to the flight as it was: L",
}


class Lab:
    """`wish` is "fly" or "leave" once that is asked for, and `news` is for the person."""

    def __init__(self, state: LabState) -> None:
        self.state, self.gui = state, the_gui()
        self.plot, self.saving, self._depth = Plot(), Saving(), Depth()
        self.boxes: dict[str, Box] = {}
        self.way_back = False  # to a flight
        self.wish: str | None = None
        self.news: str | None = None

    def act(self, action: str) -> None:
        state, design = self.state, self.state.design
        match action:
            case "next" | "previous":
                state.lesson.turn(1 if action == "next" else -1, state.section.rounds)
            case "farther" | "nearer":
                k = state.k + (1 if action == "farther" else -1)
                state.k = min(max(k, -FARTHEST_CURVE), FARTHEST_CURVE)
            case "again":
                state.lesson.again()
            case "undo":
                design.undo()
            case "redo":
                design.redo()
            case "reset":
                design.start_from(design.base)
            case "save":
                self.saving.begin(design)
            case "fly" | "leave":
                self.wish = action
            case _ if action.startswith("step "):
                state.lesson.go_to(lesson.STEPS[int(action.split()[1]) - 1])

    def page(self, size: Size, seconds: float, *, quality: str = FINE) -> Page:
        """Takes in what the mouse and the keys have done, and moves on by some seconds."""
        state = self.state
        self.gui.begin(size, seconds)
        (width, height), unit = size, self.gui.unit
        bar, side, foot = round(_BAR * unit), round(_PANEL * unit), height - round(_FOOT * unit)
        with window("steps", Box(0, 0, width, bar)):
            self._draw_steps()
        with window("actions", Box(0, foot, side, height)):
            self._draw_actions()
        with window("panel", Box(0, bar, side, foot)):
            imgui.begin_child(state.lesson.step.name)
            draw_panel(state)
            imgui.end_child()
        state.lesson.advance(seconds, state.section.rounds)
        split = bar + round((0.38 if state.lesson.growing else 0.53) * (height - bar))
        self.boxes = {
            "depth": Box(side, bar, width, split),
            "plot": Box(side, split, width, height),
        }
        with window("plot", self.boxes["plot"], bare=True) as pen:
            self.plot.draw(pen, state, seconds)
        with window("depth", self.boxes["depth"], bare=True) as pen:
            inset = self._depth.draw(pen, state, quality)
        self.news = self.saving.draw(state.design) or self.news
        if not imgui.is_any_item_active():
            state.design.settle()
        return self.gui.end(inset)

    def _draw_steps(self) -> None:
        shown = self.state.lesson
        tabs = [(f"{n}  {step.name}", f"step {n}") for n, step in enumerate(lesson.STEPS, 1)]
        tabs += [("Leave", "leave")] * self.way_back
        widths = [imgui.calc_text_size(words)[0] for words, _ in tabs]
        spare = shared_width(len(tabs)) - sum(widths) / len(tabs)
        for i, (words, action) in enumerate(tabs):
            if button(words, widths[i] + spare, lit=i == shown.number, tip=_TIPS.get(action, "")):
                self.act(action)
            imgui.same_line()

    def _draw_actions(self) -> None:
        design, shown = self.state.design, self.state.lesson
        last = shown.step is lesson.STEPS[-1]
        onward = ("Fly it", "fly", True) if last else ("Next  →", "next", True)
        rows = [
            [("←  Back", "previous", shown.number > 0), ("Again", "again", True), onward],
            [
                ("Undo", "undo", design.can_undo),
                ("Redo", "redo", design.can_redo),
                ("Reset", "reset", design.terrain != design.base),
                ("Save", "save", True),
                ("Fly", "fly", True),
            ],
        ]
        for row in rows:
            width = shared_width(len(row))
            for i, (words, action, possible) in enumerate(row):
                if i:
                    imgui.same_line()
                imgui.begin_disabled(not possible)
                if button(words, width, lit=words == onward[0], tip=_TIPS[action]):
                    self.act(action)
                imgui.end_disabled()
