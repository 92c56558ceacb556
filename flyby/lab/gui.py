"""Dear ImGui, through slimgui: its look, its input, and its triangles as a Page."""

import atexit
import ctypes
from functools import cache
from importlib import resources

import numpy as np
from slimgui import imgui

from flyby.base.size import Size
from flyby.model.frame import Point
from flyby.model.page import Atlas, Batch, Inset, Page

Rgb = tuple[float, float, float]

NIGHT: Rgb = (0.035, 0.047, 0.075)
PANEL: Rgb = (0.07, 0.088, 0.13)
WELL: Rgb = (0.125, 0.155, 0.22)
WHITE: Rgb = (0.93, 0.95, 0.98)
GREY: Rgb = (0.62, 0.68, 0.77)
BLUE: Rgb = (0.33, 0.67, 1.0)
ORANGE: Rgb = (1.0, 0.62, 0.24)
GREEN: Rgb = (0.42, 0.92, 0.68)
RED: Rgb = (1.0, 0.42, 0.48)
YELLOW: Rgb = (1.0, 0.9, 0.5)
VIOLET: Rgb = (0.56, 0.5, 1.0)
RAISED: Rgb = (0.18, 0.225, 0.32)
CHOSEN: Rgb = (0.16, 0.38, 0.66)
LETTERS = 15.5  # points
INSET = 1  # the inset's number as a texture; atlases have those after it

_COLOURS = {
    "TEXT": WHITE,
    "TEXT_DISABLED": GREY,
    "WINDOW_BG SCROLLBAR_BG": PANEL,
    "POPUP_BG": (0.09, 0.112, 0.165),
    "FRAME_BG BUTTON HEADER SEPARATOR": WELL,
    "FRAME_BG_HOVERED FRAME_BG_ACTIVE BUTTON_HOVERED HEADER_HOVERED BORDER SCROLLBAR_GRAB": RAISED,
    "BUTTON_ACTIVE HEADER_ACTIVE SLIDER_GRAB CHECKBOX_SELECTED_BG": CHOSEN,
    "SLIDER_GRAB_ACTIVE CHECK_MARK": BLUE,
}
_SIZES: dict[str, float | tuple[float, float]] = {
    "window_padding": (14, 10),
    "frame_padding": (8, 3.5),
    "item_spacing": (6, 5),
    "item_inner_spacing": (6, 4),
    "frame_rounding": 5,
    "grab_rounding": 4,
    "popup_rounding": 6,
    "grab_min_size": 9,
    "scrollbar_size": 9,
    "scrollbar_rounding": 5,
    "window_border_size": 0,
}
_KEYS = {"Left": "LEFT_ARROW", "Right": "RIGHT_ARROW", "Esc": "ESCAPE"}


class Gui:
    """Everything is laid out in pixels, which keeps edges sharp. A point is `unit` of them."""

    def __init__(self) -> None:
        atexit.register(imgui.destroy_context, imgui.create_context())
        self._io = io = imgui.get_io()
        io.ini_filename = None
        io.config_mac_osx_behaviors = False  # Cmd arrives as Ctrl already
        io.config_input_text_cursor_blink = io.config_nav_cursor_visible_auto = False
        io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_VTX_OFFSET
        typeface = resources.files("flyby.hud") / "typeface" / "Inter-Medium.otf"
        self.font = io.fonts.add_font_from_memory_ttf(typeface.read_bytes(), LETTERS)
        colours = imgui.get_style().colors
        for names, colour in _COLOURS.items():
            for name in names.split():
                colours[imgui.Col[name]] = (*colour, 1.0)
        colours[imgui.Col.MODAL_WINDOW_DIM_BG] = (0.0, 0.0, 0.0, 0.55)
        imgui.get_style().window_min_size = (1, 1)
        self.unit = 1.0
        self.places: dict[str, tuple[Point, Point]] = {}  # the corners of what can be touched
        self._atlases: dict[int, Atlas] = {}
        self._popup = False

    @property
    def typing(self) -> bool:
        """Whether a text field or a popup has the keyboard."""
        return self._io.want_text_input or self._popup

    @property
    def clipboard(self) -> str:
        """What text fields copy to and paste from."""
        return imgui.get_clipboard_text()

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        imgui.set_clipboard_text(text)

    def note(self, name: str) -> None:
        """Keeps the place of the last widget, for scripts that work the lab."""
        self.places[name] = imgui.get_item_rect_min(), imgui.get_item_rect_max()

    def point(self, at: Point) -> None:
        self._io.add_mouse_pos_event(*at)

    def press(self, right: bool, down: bool, ctrl: bool) -> None:
        self._io.add_key_event(imgui.Key.MOD_CTRL, ctrl and down)
        self._io.add_mouse_button_event(int(right), down)

    def scroll(self, steps: float) -> None:
        self._io.add_mouse_wheel_event(0.0, steps)

    def write(self, text: str) -> None:
        self._io.add_input_characters_utf8(text)

    def strike(self, chord: str) -> None:
        """Presses and releases keys such as "Home" or "Ctrl+A"."""
        *held, name = chord.split("+")
        keys = [imgui.Key[f"MOD_{modifier.upper()}"] for modifier in held]
        keys.append(imgui.Key[f"KEY_{_KEYS.get(name, name.upper())}"])
        for down in (True, False):
            for key in keys:
                self._io.add_key_event(key, down)

    def let_go(self) -> None:
        self._io.clear_events_queue()
        self._io.clear_input_mouse()

    def begin(self, size: Size, seconds: float) -> None:
        """A page is at least 960 by 540 points."""
        width, height = size
        self.unit = unit = max(min(width / 960, height / 540, max(height / 640, 1.0)), 0.25)
        style = imgui.get_style()
        for name, value in _SIZES.items():
            pixels = np.rint(np.multiply(value, unit)).tolist()
            setattr(style, name, tuple(pixels) if isinstance(value, tuple) else pixels)
        self._io.display_size, self._io.delta_time = size, max(seconds, 1e-4)
        flags = imgui.ConfigFlags  # only with navigation on does Esc close a popup
        self._io.config_flags = flags.NAV_ENABLE_KEYBOARD if self._popup else flags.NONE
        self.places = {}
        imgui.new_frame()  # type: ignore[no-untyped-call]
        imgui.push_font(self.font, round(LETTERS * unit))

    def end(self, inset: Inset | None) -> Page:
        imgui.pop_font()
        self._popup = imgui.is_popup_open("", imgui.PopupFlags.ANY_POPUP)
        imgui.render()
        data, (width, height) = imgui.get_draw_data(), self._io.display_size
        for texture in data.textures or ():
            self._keep(texture)
        vertices, indices, batches = bytearray(), bytearray(), []
        for drawn in data.commands_lists:
            raw = ctypes.string_at(drawn.idx_buffer_data, drawn.idx_buffer_size * imgui.INDEX_SIZE)
            own = np.frombuffer(raw, f"u{imgui.INDEX_SIZE}").astype(np.uint32)
            for command in drawn.commands:
                number, first = command.tex_ref.get_tex_id(), command.idx_offset
                left, top, right, bottom = np.clip(command.clip_rect, 0, (width, height) * 2)
                if command.elem_count and left < right and top < bottom:
                    base = command.vtx_offset + len(vertices) // imgui.VERTEX_SIZE
                    indices += (own[first : first + command.elem_count] + base).tobytes()
                    clip = int(left), int(top), int(right - left), int(bottom - top)
                    source = inset if inset and number == INSET else self._atlases[number]
                    batches.append(Batch(command.elem_count, clip, source))
            count = drawn.vtx_buffer_size * imgui.VERTEX_SIZE
            vertices += ctypes.string_at(drawn.vtx_buffer_data, count)
        return Page(bytes(vertices), bytes(indices), tuple(batches), NIGHT)

    def _keep(self, texture: imgui.TextureData) -> None:
        status = imgui.TextureStatus
        if texture.status == status.WANT_CREATE:
            texture.set_tex_id(max(self._atlases, default=INSET) + 1)
        if texture.status in (status.WANT_CREATE, status.WANT_UPDATES):
            pixels = np.asarray(texture.get_pixels()).tobytes()
            self._atlases[texture.get_tex_id()] = Atlas((texture.width, texture.height), pixels)
            texture.set_status(status.OK)
        elif texture.status == status.WANT_DESTROY and texture.unused_frames:
            self._atlases.pop(texture.get_tex_id(), None)
            texture.set_tex_id(0)
            texture.set_status(status.DESTROYED)


@cache
def the_gui() -> Gui:
    """Dear ImGui keeps its state in a global, so a process has one."""
    return Gui()
