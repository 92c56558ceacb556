"""Keyboard layouts and gamepads."""

import random
import sys
from unittest import mock

import pytest

from flyby.viewer.input import devices
from flyby.viewer.input.bindings import KEY_NAMES
from flyby.viewer.input.events import Layout
from flyby.viewer.input.keyboard import PLACES, assign, lettering
from tests.desktop import run
from tests.viewer.helpers import play, start

LAYOUTS = {
    "american": PLACES.replace("+", "="),
    "dvorak": "`1234567890[]',.PYFGCRL/=\\AOEUIDHTNS-;QJKXBMWVZ",
    "colemak": "`1234567890-=QWFPGJLUY;[]\\ARSTDHNEIO'ZXCVBKM,./",
    "french": "²&É\"'(-È_ÇÀ)=AZERTYUIOP^$*QSDFGHJKLMÙWXCVBN,;:!",
    "german": "^1234567890ß'QWERTZUIOPÜ+#ASDFGHJKLÖÄYXCVBNM,.-",
    "russian": "Ё1234567890-=ЙЦУКЕНГШЩЗХЪ\\ФЫВАПРОЛДЖЭЯЧСМИТЬБЮ.",
}


def letters_of(layout):
    return dict(zip(PLACES, layout, strict=True))


def test_on_any_layout_wasd_keep_their_places_and_every_other_key_has_one():
    dice = random.Random(0)
    shuffled = ["".join(dice.sample(PLACES, len(PLACES))) for _ in range(50)]
    for layout in [*LAYOUTS.values(), *shuffled]:
        names = assign(letters_of(layout))
        assert [names[place] for place in "WASD"] == list("WASD")
        assert sorted(names.values()) == sorted(KEY_NAMES & set(PLACES))


@pytest.mark.parametrize(
    ("layout", "steering", "orbit", "mute"),
    [
        ("american", "WASD", "O", "M"),
        ("dvorak", ",AOE", "/", "M"),
        ("french", "ZQSD", "O", "M"),
        ("russian", "ЦФЫВ", "Щ", "\N{CYRILLIC CAPITAL LETTER SOFT SIGN}"),
    ],
)
def test_the_help_shows_the_letters_that_the_user_has(layout, steering, orbit, mute):
    page = play(start(), Layout(lettering(letters_of(LAYOUTS[layout]))), "F1")
    assert f"Arrows, {steering} | Steer" in page
    assert f"| {orbit} | Go to orbit" in page
    assert f"| {mute} | Sound" in page
    assert "| 1-6, 0 |" in page


def told_of_device(monkeypatch, buttons, readings):
    """What is said of a device with no mapping, whose axes read so from frame to frame."""
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", "03ab,Old Pad,a:b0")
    known, axes = mock.Mock(), []
    with mock.patch.multiple(
        devices.glfw,
        update_gamepad_mappings=known,
        joystick_present=lambda pad: pad == 2,
        joystick_is_gamepad=lambda pad: False,
        get_joystick_name=lambda pad: b"Old Pad",
        get_joystick_guid=lambda pad: b"03ab",
        get_joystick_axes=lambda pad: (axes, len(axes)),
        get_joystick_buttons=lambda pad: (None, buttons),
    ):
        listening, session = devices.Devices(mock.Mock(), lambda: 1.0), start()
        for reading in readings:
            axes[:] = reading
            play(session, *listening.poll())
    known.assert_called_once_with("03ab,Old Pad,a:b0")
    return session.told


def test_a_gamepad_without_a_mapping_is_named_once_it_is_used_and_mappings_are_read(monkeypatch):
    (told,) = told_of_device(monkeypatch, 10, [(0, 0), (0, 0.9), (0, 0), (-1, 0)])
    assert all(word in told for word in ("Old Pad", "03ab", "SDL_GAMECONTROLLERCONFIG"))


@pytest.mark.parametrize(
    ("buttons", "readings"),
    [(30, [(-1, -1, 0), (-1, -1, 1)]), (30, [(0,), (1,)]), (0, [(), ()]), (5, [(0, 0), (1, 1)])],
    ids=["stuck axes", "volume knob", "no axes", "tablet mouse"],
)
def test_keyboards_and_mice_are_not_announced_as_gamepads(monkeypatch, buttons, readings):
    assert told_of_device(monkeypatch, buttons, readings) == []


@pytest.mark.parametrize(
    ("most", "asked"), [("4.6", "4.6"), ("4.5", "4.3"), ("4.1", "4.1"), ("3.3", "3.3")]
)
def test_the_window_asks_for_the_best_opengl_that_it_can_get(display, most, asked):
    code = "from flyby.viewer.window import *; print(*Window((9, 9))._window.gl_version, sep='.')"
    driver = {"MESA_GL_VERSION_OVERRIDE": most, "SDL_GAMECONTROLLERCONFIG": "not, a mapping é"}
    result = run("-c", code, command=[sys.executable], DISPLAY=display, **driver)
    assert (result.stdout.strip(), result.stderr) == (asked, "")
