"""A control for any key of a terrain, made from the key's own declaration."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from slimgui import imgui

from flyby.base.errors import InputError
from flyby.ground.terrains.settings import Allowed
from flyby.lab.design import RULES, Design, value_of
from flyby.lab.gui import CHOSEN, GREY, ORANGE, WELL, WHITE, the_gui
from flyby.lab.pen import ink
from flyby.model.frame import Point

_LABEL = 96  # points
_GLASS = {
    "FRAME_BG": 0.0, "FRAME_BG_HOVERED": 0.07, "FRAME_BG_ACTIVE": 0.12,
    "SLIDER_GRAB": 0.0, "SLIDER_GRAB_ACTIVE": 0.0,
}  # fmt: skip
_SYMBOLS = {"hurst": "hurst, H"}


def label(words: str, changed: bool = False) -> None:
    """Begins a row, whose widget takes the rest of it."""
    imgui.align_text_to_frame_padding()
    imgui.text_colored((*(ORANGE if changed else GREY), 1.0), words)
    imgui.same_line(_LABEL * the_gui().unit)
    imgui.set_next_item_width(-1.0)


@contextmanager
def _rail(share: float, size: Point | None = None) -> Iterator[None]:
    """Shows a slider as a bar, since a knob would hide its number. With a size it is upright."""
    draw, unit, (left, top) = (
        imgui.get_window_draw_list(),
        the_gui().unit,
        imgui.get_cursor_screen_pos(),
    )
    width, height = size or (imgui.calc_item_width(), imgui.get_frame_height())
    right, bottom, least = left + width, top + height, 6 * unit
    draw.add_rect_filled((left, top), (right, bottom), ink(WELL), 5 * unit)
    filled = least + min(max(share, 0.0), 1.0) * ((height if size else width) - least)
    corners = (left, bottom - filled if size else top), (right if size else left + filled, bottom)
    draw.add_rect_filled(*corners, ink(CHOSEN), 5 * unit)
    for kind, opacity in _GLASS.items():
        imgui.push_style_color(imgui.Col[kind], (*WHITE, opacity))
    try:
        yield
    finally:
        imgui.pop_style_color(len(_GLASS))


def slider(name: str, value: float, low: float, high: float, form: str) -> float:
    """For what belongs to a step, and not to the terrain."""
    label(name)
    with _rail((value - low) / (high - low)):
        _, value = imgui.slider_float(
            f"##{name}", value, low, high, form, imgui.SliderFlags.NO_INPUT
        )
    the_gui().note(name)
    return value


def button(words: str, width: float, *, lit: bool = False, tip: str = "") -> bool:
    kinds = (imgui.Col.BUTTON, imgui.Col.BUTTON_HOVERED) if lit else ()
    for kind in kinds:
        imgui.push_style_color(kind, (*CHOSEN, 1.0))
    clicked = imgui.button(words, (width, 0))
    imgui.pop_style_color(len(kinds))
    the_gui().note(words)
    explain(tip)
    return clicked


def shared_width(count: int) -> float:
    """Of each of so many widgets in the rest of a row."""
    gap = imgui.get_style().item_spacing[0]
    return max((imgui.get_content_region_avail()[0] + gap) / count - gap, 1.0)


def explain(words: str) -> None:
    """When the pointer rests on the last widget."""
    if words and not imgui.is_any_item_active() and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(280 * the_gui().unit)
        imgui.text(words)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def control(design: Design, key: str) -> None:
    """A right click puts back the base's value."""
    rule, value, first = RULES[key], value_of(design.terrain, key), value_of(design.base, key)
    imgui.push_id(key)
    imgui.begin_group()
    label(_SYMBOLS.get(key, key), value != first)
    with suppress(InputError):  # such as a name with no letters yet
        _WIDGETS[rule.kind](design, key, rule)
    the_gui().note(key)
    imgui.end_group()
    if imgui.is_item_clicked(imgui.MouseButton.RIGHT):
        design.set(key, first)
    explain(rule.meaning)
    imgui.pop_id()


def _decimals(rule: Allowed) -> int:
    return max(2 - math.floor(math.log10(rule.high - rule.low + 0.1)), 0)


def _number(design: Design, key: str, rule: Allowed) -> None:
    decimals, flags = _decimals(rule), imgui.SliderFlags.ALWAYS_CLAMP
    value = value_of(design.terrain, key)
    share = (value - rule.low) / (rule.high - rule.low)
    if 0 < 20 * rule.low <= rule.high:
        flags |= imgui.SliderFlags.LOGARITHMIC
        share = math.log(value / rule.low, rule.high / rule.low)
    with _rail(share):
        moved, value = imgui.slider_float("##", value, rule.low, rule.high, f"%.{decimals}f", flags)
    if moved:
        design.set(key, min(max(round(value, decimals), rule.low), rule.high))


def _numbers(design: Design, key: str, rule: Allowed) -> None:
    unit = the_gui().unit
    gap = round(2 * unit)
    size = max((imgui.get_content_region_avail()[0] + gap) // rule.count - gap, 1), 52 * unit
    imgui.push_font(None, round(12 * unit))
    for i, value in enumerate(value_of(design.terrain, key)):
        if i:
            imgui.same_line(spacing=gap)
        with _rail((value - rule.low) / (rule.high - rule.low), size):
            moved, value = imgui.vslider_float(f"##{i}", size, value, rule.low, rule.high, "%.0f")
        if moved:
            design.set_vertex(key, i, round(value))
    imgui.pop_font()


def _colour(design: Design, key: str, rule: Allowed) -> None:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(value_of(design.terrain, key)[1:]))
    flags, unit = imgui.ColorEditFlags, the_gui().unit
    plain = flags.NO_OPTIONS | flags.NO_TOOLTIP | flags.NO_SMALL_PREVIEW | flags.NO_SIDE_PREVIEW
    imgui.set_next_item_width(shared_width(2))
    typed, rgb = imgui.color_edit3("##", (red, green, blue), plain | flags.DISPLAY_HEX)
    the_gui().note(f"{key} in hex")
    imgui.same_line()
    if imgui.color_button("swatch", (*rgb, 1.0), flags.NO_TOOLTIP, (shared_width(1), 0)):
        imgui.open_popup("picker")
    # Within the panel, where it hides none of the ground that it colours.
    top = min(imgui.get_item_rect_max()[1] + 2 * unit, imgui.get_io().display_size[1] - 195 * unit)
    picked = False
    imgui.set_next_window_pos((round(_LABEL * unit - 28 * unit), round(top)))
    if imgui.begin_popup("picker"):
        imgui.set_next_item_width(200 * unit)
        picked, rgb = imgui.color_picker3("##picker", rgb, plain | flags.NO_INPUTS)
        the_gui().note("picker")
        imgui.end_popup()
    if typed or picked:
        design.set(key, "#" + bytes(min(max(round(255 * part), 0), 255) for part in rgb).hex())


def _choice(design: Design, key: str, rule: Allowed) -> None:
    moved, index = imgui.combo(
        "##", rule.choices.index(value_of(design.terrain, key)), rule.choices
    )
    if moved:
        design.set(key, rule.choices[index])


def _text(design: Design, key: str, rule: Allowed) -> None:
    moved, text = imgui.input_text("##", value_of(design.terrain, key))
    if moved:
        design.set(key, text[: rule.count])


_WIDGETS = {
    "number": _number,
    "numbers": _numbers,
    "colour": _colour,
    "choice": _choice,
    "text": _text,
}
