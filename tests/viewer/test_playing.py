"""Sharing a view and leaving flyby playing, in the real window."""

import shlex
import sys
import time

import numpy as np

from flyby.recording.screenshot import open_screenshot
from flyby.viewer.input.events import Chord
from tests.desktop import poses_in, run
from tests.landscapes import difference
from tests.viewer.helpers import play, start

PASTE = "import glfw; glfw.init(); print((glfw.get_clipboard_string(None) or b'').decode())"


def clipboard(desktop):
    return run(
        "-W", "ignore", "-c", PASTE, command=[sys.executable], DISPLAY=desktop.display
    ).stdout.strip()


def settled(desktop):
    """The screen, once mist has cleared and a notice has gone."""

    def still():
        before = desktop.screen()
        time.sleep(1.0)
        return np.array_equal(before, desktop.screen()) and before.std() > 20

    desktop.wait(still, "a still picture")
    return desktop.screen()


def test_ctrl_c_copies_a_command_that_opens_the_same_picture(desktop):
    desktop.fly("--autopilot", "--time", "16:10", "--no-hud", "--speed", 40, terrain="canyon")
    before, after = desktop.later(0.1), desktop.later(0.5)
    assert 36 < (after["distance"] - before["distance"]) / (after["t"] - before["t"]) < 44
    desktop.key("p", "ctrl+c")
    program, *words = shlex.split(desktop.wait(lambda: clipboard(desktop), "the clipboard"))
    copied = settled(desktop)
    desktop.finish()
    assert program == "flyby"
    desktop.start(*words, "--no-hud")
    desktop.wait(lambda: difference(desktop.screen()[100:], copied[100:]) < 1, "the same picture")
    desktop.finish()


def test_a_view_that_no_flags_can_say_is_copied_as_a_screenshot(scratch_folder):
    session = start()  # over a terrain that has no name
    play(session, Chord("Ctrl+C"), Chord("Ctrl+C"))
    assert session.screenshot_wanted
    assert session.copied is None
    session.save_screenshot(np.zeros((9, 16, 3), np.uint8), "fast")
    _, path = shlex.split(session.copied)
    assert open_screenshot(path).moment.shot.camera == session.scene.moment.shot.camera


def test_ambient_flies_until_steered_and_a_hidden_window_rests(desktop):
    desktop.fly("--ambient", "--fps", 10, "--monitor", 1, terrain="plains")
    desktop.later(1.5)
    times = [pose["t"] for pose in poses_in(desktop.log)]
    assert np.median(np.diff(times)) > 0.09

    desktop.xdotool("windowunmap", "--sync", desktop.window)

    def resting():
        last = poses_in(desktop.log)[-1]["t"]
        time.sleep(1.5)
        return poses_in(desktop.log)[-1]["t"] == last

    desktop.wait(resting, "the flight to wait")
    desktop.xdotool("windowmap", "--sync", desktop.window, "windowfocus", desktop.window)
    desktop.later(0.2)
    desktop.xdotool("keydown", "Right")
    desktop.wait_for_pose(lambda pose: pose.get("right") == 1, "the stick")
    desktop.xdotool("keyup", "Right")
    desktop.key("g")
    desktop.wait_for_title("map")
    desktop.key("Escape")
    desktop.wait_for_title("plains")
    desktop.finish()


def test_a_monitor_that_is_not_there_is_refused_with_those_that_are(display):
    result = run("--seed", 7, "--monitor", 3, DISPLAY=display)
    assert result.returncode == 2
    assert "there is no monitor 3. This machine has: 1 (" in result.stderr
