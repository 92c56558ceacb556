"""The dialogue that saves a design, and asks before it replaces a file."""

import itertools
import os
import re
from pathlib import Path

from slimgui import imgui

from flyby.base.errors import FlybyError
from flyby.lab.controls import button
from flyby.lab.design import Design
from flyby.lab.gui import ORANGE, the_gui


def _free_name(design: Design) -> str:
    stem = "-".join(["my", *re.findall(r"\w+", design.terrain.name.lower())])
    names = (f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


class Saving:
    def __init__(self) -> None:
        self.open = False
        self.warning = ""
        self._name, self._focus = "", False
        self._asked: Path | None = None

    def begin(self, design: Design) -> None:
        self._name = str(design.path or _free_name(design))
        self.open, self.warning, self._focus, self._asked = True, "", True, None

    def draw(self, design: Design) -> str | None:
        """Returns the news, once it has saved."""
        unit, flags, news = the_gui().unit, imgui.WindowFlags, None
        if self.open and not imgui.is_popup_open("save"):
            imgui.open_popup("save")
        width, height = imgui.get_io().display_size
        imgui.set_next_window_pos((width / 2, 0.4 * height), pivot=(0.5, 0.0))
        imgui.set_next_window_size((420 * unit, 0))
        if not imgui.begin_popup_modal("save", flags=flags.NO_DECORATION | flags.NO_MOVE)[0]:
            return None
        imgui.text("Save the terrain as")
        if self._focus:
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1.0)
        edited, self._name = imgui.input_text("##file", self._name)
        if edited:
            self.warning, self._asked = "", None
        self._focus = False
        if self.warning:
            imgui.push_text_wrap_pos(0.0)
            imgui.text_colored((*ORANGE, 1.0), self.warning)
            imgui.pop_text_wrap_pos()
        entered = imgui.is_key_pressed(imgui.Key.KEY_ENTER, False)
        # Enter never replaces a file, so that a key struck twice loses nothing.
        clicked = button("Replace it" if self._asked else "Save it", 110 * unit, lit=True)
        if (clicked or entered) and self._name.strip():
            news = self._save(design, clicked)
        self._focus = entered
        imgui.same_line()
        if button("Cancel", 110 * unit) or imgui.is_key_pressed(imgui.Key.KEY_ESCAPE) or news:
            self.open = False
        if not self.open:
            imgui.close_current_popup()
        imgui.end_popup()
        return news

    def _save(self, design: Design, clicked: bool) -> str | None:
        name = self._name.strip().strip('"')  # Windows copies a path with quotes
        name = os.path.expanduser(name)  # noqa: PTH111
        path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
        if design.would_replace(path) and not (clicked and path == self._asked):
            self.warning, self._asked = f"{path} is there already. Replace it, or rename.", path
            return None
        try:
            design.save(path)
        except FlybyError as error:
            self.warning, self._asked = str(error), None
            return None
        return f"Saved {path}"
