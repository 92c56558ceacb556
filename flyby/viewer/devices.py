"""Turns what glfw reports of the keyboard, the mouse and a gamepad into events."""

import math
from collections.abc import Callable
from typing import Any

import glfw

from flyby.model.frame import Point
from flyby.viewer.bindings import KEY_NAMES, PAD_BUTTONS
from flyby.viewer.events import LEFT, RIGHT, Click, Drag, Event, Hover, Key, Sticks, Wheel

_CLICK_SLOP = 4.0  # points that the mouse may move between press and release
_DEAD_ZONE = 0.15
_MOST_WHEEL_STEPS = 20.0
_GLFW_NAMES = {"Esc": ["ESCAPE"], "+": ["EQUAL", "KP_ADD"], "-": ["MINUS", "KP_SUBTRACT"]}
_GLFW_NAMES |= {"Enter": ["ENTER", "KP_ENTER"], **{d: [d, f"KP_{d}"] for d in "0123456"}}
_BY_PLACE = {
    getattr(glfw, f"KEY_{code}"): name
    for name in KEY_NAMES
    for code in _GLFW_NAMES.get(name, [name.upper()])
}


def key_name(key: int) -> str | None:
    """A key goes by its letter where the layout gives it a bound one, and else by its place.

    Digits always go by place, since a French keyboard has other signs on those keys.
    """
    place = _BY_PLACE.get(key)
    if not glfw.KEY_APOSTROPHE <= key <= glfw.KEY_WORLD_2 or place in tuple("0123456"):
        return place
    letter = (glfw.get_key_name(key, 0) or "").upper()
    return letter if letter in KEY_NAMES else place


def pad_events(state: Any, before: Any) -> list[Event]:
    """What changed between two of glfw's gamepad states. None is an unplugged pad."""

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
            events.append(Key(key, down(state, button)))
    return events


class Devices:
    """Listens to a moderngl-window window."""

    def __init__(self, window: Any, pixels_per_point: Callable[[], float]) -> None:
        self._window, self._pixels_per_point = window, pixels_per_point
        self._events: list[Event] = []
        self._mouse = self._pressed_at = (0.0, 0.0)  # points
        self._pad: Any = None
        window.key_event_func = self._on_key
        window.mouse_position_event_func = window.mouse_drag_event_func = self._on_move
        window.mouse_press_event_func = self._on_press
        window.mouse_release_event_func = self._on_release
        window.mouse_scroll_event_func = self._on_scroll

    def poll(self) -> list[Event]:
        pads = (pad for pad in range(glfw.JOYSTICK_LAST + 1) if glfw.joystick_is_gamepad(pad))
        state = next(map(glfw.get_gamepad_state, pads), None)
        events, self._events = self._events + pad_events(state, self._pad), []
        self._pad = state
        return events

    def _pixels(self, point: Point) -> Point:
        scale = self._pixels_per_point()
        return point[0] * scale, point[1] * scale

    def _on_key(self, key: int, action: int, modifiers: Any) -> None:
        # A held key repeats as a third action. With Ctrl or Alt, a key is meant for the desktop.
        ours = action == glfw.RELEASE or not (modifiers.ctrl or modifiers.alt)
        if action != glfw.REPEAT and ours and (name := key_name(key)):
            self._events.append(Key(name, action == glfw.PRESS))

    def _on_move(self, x: float, y: float, *_: float) -> None:
        at, by = self._pixels((x, y)), self._pixels((x - self._mouse[0], y - self._mouse[1]))
        self._mouse = (x, y)
        buttons = self._window.mouse_states
        held = [button for button, down in ((LEFT, buttons.left), (RIGHT, buttons.right)) if down]
        self._events += [Drag(button, at, by) for button in held] or [Hover(at)]

    def _on_press(self, x: float, y: float, button: int) -> None:
        # The position given here is the pointer's now, which may be past moves still to come.
        self._pressed_at = self._mouse

    def _on_release(self, x: float, y: float, button: int) -> None:
        if button == 1 and math.dist(self._mouse, self._pressed_at) <= _CLICK_SLOP:
            self._events.append(Click(self._pixels(self._mouse)))

    def _on_scroll(self, sideways: float, steps: float) -> None:
        steps = min(max(steps, -_MOST_WHEEL_STEPS), _MOST_WHEEL_STEPS)
        self._events.append(Wheel(steps, self._pixels(self._mouse)))
