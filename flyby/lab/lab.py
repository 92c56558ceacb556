"""The lab's page: the steps along the top, the panel, the view in depth and the flat plot."""

from slimgui import imgui

from flyby.base.size import Size
from flyby.lab import lesson
from flyby.lab.depth import Depth
from flyby.lab.gui import the_gui
from flyby.lab.panel import draw_panel
from flyby.lab.pen import Box, window
from flyby.lab.plot import Plot
from flyby.lab.saving import Saving
from flyby.lab.state import State
from flyby.model.page import Page
from flyby.terrain.route import FARTHEST_CURVE

_BAR, _PANEL, _FOOT = 43, 304, 71  # points
_LIT = (0.16, 0.38, 0.66, 1.0)


class Lab:
    """`wish` is "fly" or "leave" once that is asked for, and `news` is for the person."""

    def __init__(self, state: State) -> None:
        self.state, self.gui = state, the_gui()
        self.plot, self.saving, self._depth = Plot(), Saving(), Depth()
        self.boxes: dict[str, Box] = {}
        self.wish: str | None = None
        self.news: str | None = None

    def act(self, action: str) -> None:
        state, design = self.state, self.state.design
        match action:
            case "next" | "previous":
                state.lesson.turn(1 if action == "next" else -1, state.specimen.rounds)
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
                design.start_from(design.opened)
            case "save":
                self.saving.begin(design)
            case "fly" | "leave":
                self.wish = action
            case _ if action.startswith("step "):
                state.lesson.go_to(lesson.STEPS[int(action.split()[1]) - 1])

    def page(self, size: Size, seconds: float, *, fine: bool = True) -> Page:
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
        state.lesson.advance(seconds, state.specimen.rounds)
        split = bar + round((0.42 if state.lesson.growing else 0.57) * (height - bar))
        self.boxes = {
            "depth": Box(side, bar, width, split),
            "plot": Box(side, split, width, height),
        }
        with window("plot", self.boxes["plot"]) as pen:
            self.plot.draw(pen, state, seconds)
        with window("depth", self.boxes["depth"]) as pen:
            inset = self._depth.draw(pen, state, seconds, fine)
        self.news = self.saving.draw(state.design) or self.news
        if not imgui.is_any_item_active():
            state.design.settle()
        return self.gui.end(inset)

    def _draw_steps(self) -> None:
        shown = self.state.lesson
        width = self._share(len(lesson.STEPS))
        for number, step in enumerate(lesson.STEPS, 1):
            if _button(f"{number}  {step.name}", width, lit=step is shown.step):
                shown.go_to(step)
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
                ("Reset", "reset", design.terrain != design.opened),
                ("Save", "save", True),
                ("Fly", "fly", True),
            ],
        ]
        for row in rows:
            width = self._share(len(row))
            for i, button in enumerate(row):
                if i:
                    imgui.same_line()
                imgui.begin_disabled(not button[2])
                if _button(button[0], width, lit=button is onward):
                    self.act(button[1])
                imgui.end_disabled()

    def _share(self, count: int) -> float:
        gap = imgui.get_style().item_spacing[0]
        return max((imgui.get_content_region_avail()[0] + gap) / count - gap, 1.0)


def _button(words: str, width: float, *, lit: bool) -> bool:
    kinds = (imgui.Col.BUTTON, imgui.Col.BUTTON_HOVERED) if lit else ()
    for kind in kinds:
        imgui.push_style_color(kind, _LIT)
    clicked = imgui.button(words, (width, 0))
    imgui.pop_style_color(len(kinds))
    return clicked
