"""A control for any key of a terrain, made from the key's own declaration."""

import math
from contextlib import suppress

from slimgui import imgui

from flyby.base.errors import InputError
from flyby.lab.design import RULES, Design, value_of
from flyby.lab.gui import GREY, ORANGE, the_gui
from flyby.terrain.settings import Rule

_LABEL = 96  # points
_SYMBOLS = {"hurst": "hurst, H"}


def label(words: str, changed: bool = False) -> None:
    """Begins a row, whose widget takes the rest of it."""
    imgui.align_text_to_frame_padding()
    imgui.text_colored((*(ORANGE if changed else GREY), 1.0), words)
    imgui.same_line(_LABEL * the_gui().unit)
    imgui.set_next_item_width(-1.0)


def slider(name: str, value: float, low: float, high: float, form: str) -> float:
    label(name)
    return imgui.slider_float(f"##{name}", value, low, high, form, imgui.SliderFlags.NO_INPUT)[1]


def control(design: Design, key: str) -> None:
    """A right click puts back the value that the design began with."""
    rule, value, first = RULES[key], value_of(design.terrain, key), value_of(design.opened, key)
    imgui.push_id(key)
    imgui.begin_group()
    label(_SYMBOLS.get(key, key), value != first)
    with suppress(InputError):  # such as a name with no letters yet
        _WIDGETS[rule.kind](design, key, rule)
    imgui.end_group()
    if imgui.is_item_hovered() and not imgui.is_any_item_active():
        if imgui.is_mouse_clicked(imgui.MouseButton.RIGHT):
            design.set(key, first)
        if imgui.begin_item_tooltip():
            imgui.push_text_wrap_pos(280 * the_gui().unit)
            imgui.text(rule.meaning)
            imgui.pop_text_wrap_pos()
            imgui.end_tooltip()
    imgui.pop_id()


def _decimals(rule: Rule) -> int:
    return max(2 - math.floor(math.log10(rule.high - rule.low + 0.1)), 0)


def _number(design: Design, key: str, rule: Rule) -> None:
    decimals, flags = _decimals(rule), imgui.SliderFlags.ALWAYS_CLAMP
    if 0 < 20 * rule.low <= rule.high:
        flags |= imgui.SliderFlags.LOGARITHMIC
    value = value_of(design.terrain, key)
    moved, value = imgui.slider_float("##", value, rule.low, rule.high, f"%.{decimals}f", flags)
    if moved:
        design.set(key, min(max(round(value, decimals), rule.low), rule.high))


def _numbers(design: Design, key: str, rule: Rule) -> None:
    unit = the_gui().unit
    gap = round(2 * unit)
    size = max((imgui.get_content_region_avail()[0] + gap) // rule.count - gap, 1), 52 * unit
    imgui.push_font(None, round(12 * unit))
    for i, value in enumerate(value_of(design.terrain, key)):
        if i:
            imgui.same_line(spacing=gap)
        moved, value = imgui.vslider_float(f"##{i}", size, value, rule.low, rule.high, "%.0f")
        if moved:
            design.set_vertex(key, i, round(value))
    imgui.pop_font()


def _colour(design: Design, key: str, rule: Rule) -> None:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(value_of(design.terrain, key)[1:]))
    flags = imgui.ColorEditFlags
    style = flags.DISPLAY_HEX | flags.NO_OPTIONS | flags.NO_TOOLTIP
    moved, rgb = imgui.color_edit3("##", (red, green, blue), style)
    if moved:
        design.set(key, "#" + bytes(min(max(round(255 * part), 0), 255) for part in rgb).hex())


def _choice(design: Design, key: str, rule: Rule) -> None:
    moved, index = imgui.combo(
        "##", rule.choices.index(value_of(design.terrain, key)), rule.choices
    )
    if moved:
        design.set(key, rule.choices[index])


def _text(design: Design, key: str, rule: Rule) -> None:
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
