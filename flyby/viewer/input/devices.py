"""Turns what glfw reports of the keyboard, the mouse and a gamepad into events."""

import math
import os
from collections.abc import Callable
from typing import Any

import glfw

from flyby.model.frame import Point
from flyby.viewer.input.bindings import KEY_NAMES, PAD_BUTTONS
from flyby.viewer.input.events import (
    LEFT,
    RIGHT,
    Button,
    Chord,
    Click,
    Drag,
    Event,
    Hover,
    Key,
    Layout,
    Sticks,
    Trouble,
    Typed,
    Wheel,
)
from flyby.viewer.input.keyboard import PLACES, assign, lettering

_CLICK_SLOP = 4.0  # points that the mouse may move between press and release
_DEAD_ZONE, _PUSHED = 0.15, 0.5  # of a stick
_FEWEST_BUTTONS = 6  # a mouse that gives its position as two axes has fewer
_SEARCH_EVERY = 30  # frames between looks for a new gamepad
_MOST_WHEEL_STEPS = 20.0
_MAPPINGS = "SDL_GAMECONTROLLERCONFIG"
# glfw numbers a key that prints by what it bears on an American keyboard.
_PLACES = {ord(place.replace("+", "=")): place for place in PLACES}
_ON_ANY_LAYOUT = {
    **{getattr(glfw, f"KEY_{name.upper()}"): name for name in KEY_NAMES - {"Esc", *PLACES}},
    **{getattr(glfw, f"KEY_KP_{digit}"): digit for digit in "012345678"},
    glfw.KEY_ESCAPE: "Esc",
    glfw.KEY_KP_ENTER: "Enter",
    glfw.KEY_KP_ADD: "+",
    glfw.KEY_KP_SUBTRACT: "-",
}
_EDITING = {
    glfw.KEY_BACKSPACE: "Backspace", glfw.KEY_DELETE: "Delete", glfw.KEY_HOME: "Home",
    glfw.KEY_END: "End", glfw.KEY_LEFT: "Left", glfw.KEY_RIGHT: "Right", glfw.KEY_ESCAPE: "Esc",
    glfw.KEY_ENTER: "Enter", glfw.KEY_KP_ENTER: "Enter",
}  # fmt: skip
_COMMAND_KEYS = (glfw.KEY_LEFT_SUPER, glfw.KEY_RIGHT_SUPER)  # a Mac's Ctrl
_BUTTONS = {1: LEFT, 2: RIGHT}


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter  # a German key does not bear SS


def pad_events(state: Any, before: Any) -> list[Event]:
    """What changed between two of glfw's gamepad states. None is an unplugged pad."""
    if state is before:
        return []

    def sticks(state: Any) -> Sticks:
        if state is None:
            return Sticks()
        axes = (glfw.GAMEPAD_AXIS_LEFT_X, glfw.GAMEPAD_AXIS_LEFT_Y, glfw.GAMEPAD_AXIS_RIGHT_Y)
        right, down, slower = (
            math.copysign(max(abs(value) - _DEAD_ZONE, 0.0) / (1.0 - _DEAD_ZONE), value)
            for value in (state.axes[axis] for axis in axes)
        )
        return Sticks(right, -down, -slower)

    def down(state: Any, button: str) -> bool:
        return state is not None and bool(state.buttons[getattr(glfw, f"GAMEPAD_BUTTON_{button}")])

    events: list[Event] = [sticks(state)] if sticks(state) != sticks(before) else []
    for button, key in PAD_BUTTONS.items():
        if down(state, button) != down(before, button):
            events.append(Key(key, down(state, button), on_pad=True))
    return events


def _stick(device: int) -> list[float]:
    """Its first two axes, or none if it has too few buttons for a gamepad."""
    (axes, count), (_, buttons) = glfw.get_joystick_axes(device), glfw.get_joystick_buttons(device)
    return [axes[0], axes[1]] if count >= 2 and buttons >= _FEWEST_BUTTONS else []


def _unmapped_pad(pad: int) -> Trouble:
    name, guid = (
        (ask(pad) or b"").decode(errors="replace")
        for ask in (glfw.get_joystick_name, glfw.get_joystick_guid)
    )
    return Trouble(
        f"The gamepad {name} has no mapping, so it is not used. Set {_MAPPINGS} to one for {guid}."
    )


class Devices:
    """Listens to a moderngl-window window."""

    def __init__(self, window: Any, pixels_per_point: Callable[[], float]) -> None:
        self._window, self._pixels_per_point = window, pixels_per_point
        self._events: list[Event] = []
        self._mouse = self._pressed_at = (0.0, 0.0)  # points
        self._pad: Any = None
        self._polls = 0
        self._present: list[int] = []
        self._resting: dict[int, list[float]] = {}  # the sticks of devices with no mapping
        self._letters: dict[str, str] = {}
        self._pressed: dict[int, str] = {}  # so that a key comes up under the name it went down
        if mappings := os.environ.get(_MAPPINGS):
            glfw.update_gamepad_mappings(mappings.encode("ascii", "replace").decode())
        window.key_event_func = self._on_key
        window.unicode_char_entered_func = lambda text: self._events.append(Typed(text))
        window.mouse_position_event_func = window.mouse_drag_event_func = self._on_move
        window.mouse_press_event_func = self._on_press
        window.mouse_release_event_func = self._on_release
        window.mouse_scroll_event_func = self._on_scroll

    def poll(self) -> list[Event]:
        if not self._polls % _SEARCH_EVERY:
            self._present = list(range(glfw.JOYSTICK_LAST + 1))
        self._polls += 1
        present = self._present = list(filter(glfw.joystick_present, self._present))
        pads = list(filter(glfw.joystick_is_gamepad, present))
        self._watch_unmapped(set(present) - set(pads))
        state = next(map(glfw.get_gamepad_state, pads), None)
        events, self._events = self._events + pad_events(state, self._pad), []
        self._pad = state
        return events

    def _watch_unmapped(self, devices: set[int]) -> None:
        """Names one when its stick first moves. Many keyboards and mice pass for joysticks."""
        self._resting = {device: self._resting.get(device, _stick(device)) for device in devices}
        for device, rest in self._resting.items():
            if any(abs(a - b) > _PUSHED for a, b in zip(rest, _stick(device), strict=False)):
                self._events.append(_unmapped_pad(device))
                rest.clear()

    @property
    def _ctrl(self) -> bool:
        window = self._window
        return bool(window.modifiers.ctrl) or any(map(window.is_key_pressed, _COMMAND_KEYS))

    def _pixels(self, point: Point) -> Point:
        scale = self._pixels_per_point()
        return point[0] * scale, point[1] * scale

    def _on_key(self, key: int, action: int, modifiers: Any) -> None:
        ctrl = self._ctrl
        if action != glfw.RELEASE and not modifiers.alt:
            self._on_chord(key, ctrl, modifiers.shift)
        # A held key repeats as a third action. With Ctrl or Alt, a key is meant for the desktop.
        if action == glfw.RELEASE and key in self._pressed:
            self._events.append(Key(self._pressed.pop(key), False))
        elif action == glfw.PRESS and not (ctrl or modifiers.alt):
            names = assign(self._read_layout())
            if name := _ON_ANY_LAYOUT.get(key) or names.get(_PLACES.get(key, "")):
                self._pressed[key] = name
                self._events.append(Key(name))

    def _on_chord(self, key: int, ctrl: bool, shift: bool) -> None:
        name = _EDITING.get(key, "")
        if ctrl and (place := _PLACES.get(key)):
            letter = self._read_layout()[place]
            name = letter if letter and letter.isascii() else place
        if name.isalpha():
            self._events.append(Chord("Ctrl+" * ctrl + "Shift+" * shift + name))

    def _read_layout(self) -> dict[str, str]:
        """glfw tells of no change, and under Wayland it has no layout before a key is pressed."""
        letters = {
            place: _capital(glfw.get_key_name(key, 0) or "") for key, place in _PLACES.items()
        }
        if letters != self._letters:
            self._letters = letters
            self._events.append(Layout(lettering(letters)))
        return letters

    def _on_move(self, x: float, y: float, *_: float) -> None:
        at, by = self._pixels((x, y)), self._pixels((x - self._mouse[0], y - self._mouse[1]))
        self._mouse = (x, y)
        buttons = self._window.mouse_states
        held = [button for button, down in ((LEFT, buttons.left), (RIGHT, buttons.right)) if down]
        began = self._pixels(self._pressed_at)
        self._events += [Drag(button, at, by, began) for button in held] or [Hover(at)]

    def _on_press(self, x: float, y: float, button: int) -> None:
        # The position given here is the pointer's now, which may be past moves still to come.
        self._pressed_at = self._mouse
        self._on_button(button, True)

    def _on_button(self, button: int, down: bool) -> None:
        if button in _BUTTONS:
            at = self._pixels(self._mouse)
            self._events.append(Button(_BUTTONS[button], down, at, self._ctrl))

    def _on_release(self, x: float, y: float, button: int) -> None:
        self._on_button(button, False)
        if button == 1 and math.dist(self._mouse, self._pressed_at) <= _CLICK_SLOP:
            self._events.append(Click(self._pixels(self._mouse)))

    def _on_scroll(self, sideways: float, steps: float) -> None:
        steps = min(max(steps, -_MOST_WHEEL_STEPS), _MOST_WHEEL_STEPS)
        self._events.append(Wheel(steps, self._pixels(self._mouse)))
