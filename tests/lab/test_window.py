"""The lab in a real window under Xvfb, with real keys and drags."""

import signal
import sys
from itertools import pairwise
from subprocess import PIPE

import numpy as np

import flyby
from flyby.ground.terrains.file import read_terrain
from flyby.lab import lesson
from flyby.lab.gui import ORANGE
from tests import processes
from tests.desktop import GL_33, PATIENCE, environment, poses_in, run
from tests.lab.student import SEED, Student

SIZE = (640, 360)
CANYON = flyby.TERRAINS["canyon"]


def is_orange(desktop, at):
    return np.allclose(desktop.screen(SIZE)[round(at[1]), round(at[0])] / 255, ORANGE, atol=0.02)


def raise_a_vertex(desktop, twin):
    """The twin is the same lab with no window, and knows where everything is."""
    x, y = map(round, twin.place("vertex 3"))
    desktop.wait(lambda: is_orange(desktop, (x, y)), "the vertex")
    desktop.xdotool("mousemove", "--window", desktop.window, x, y, "mousedown", 1)
    desktop.xdotool("mousemove_relative", "--", 0, -40)
    desktop.wait(lambda: is_orange(desktop, (x, y - 40)), "the vertex to follow")
    desktop.xdotool("mouseup", 1, "mousemove", "--window", desktop.window, 5, 5)


def test_a_terrain_is_designed_stepped_through_saved_and_flown(desktop):
    twin = Student(terrain=CANYON, size=SIZE)
    desktop.start("lab", "--terrain", "canyon", "--seed", SEED, size="640x360", **GL_33)
    raise_a_vertex(desktop, twin)
    desktop.key("ctrl+s")
    desktop.wait(lambda: desktop.screen(SIZE)[-20:].max() < 160, "the dialogue")
    desktop.xdotool("type", "--delay", 40, "Full 8")  # F, L and 8 are controls too
    desktop.key("Return")
    desktop.wait((path := desktop.folder / "Full 8.toml").exists, "the file")
    raised = np.subtract(read_terrain(path).heights, CANYON.heights)
    assert np.flatnonzero(raised > 10).tolist() == [3]

    desktop.wait(lambda: desktop.screen(SIZE)[-20:].max() > 160, "the dialogue to close")
    for number, step in enumerate(lesson.STEPS, 1):
        desktop.key(number)
        desktop.wait_for_title(step.title)
    desktop.wait(lambda: desktop.screen(SIZE)[40:190, 220:].mean() > 60, "the ground")
    desktop.key("f")
    desktop.wait_for_title("canyon - seed 7 - raytraced")
    assert "Saved Full 8.toml" in desktop.finish()
    assert not (desktop.folder / "recordings").exists()


# Another program, which offers a name and then waits for something else to be copied.
CLIPBOARD_OWNER = """
import glfw
glfw.init()
glfw.set_clipboard_string(None, offered := "été ")
print(flush=True)
while (text := (glfw.get_clipboard_string(None) or b"").decode()) in (offered, ""):
    glfw.wait_events_timeout(0.02)
print(ascii(text))
"""


def test_text_fields_paste_from_and_copy_to_other_programs(desktop, display):
    desktop.start("lab", "--seed", SEED, size="640x360")
    desktop.wait(lambda: desktop.screen(SIZE)[-20:].max() > 160, "the lab")
    command, env = [sys.executable, "-c", CLIPBOARD_OWNER], environment(DISPLAY=display)
    with processes.Popen(command, limit=PATIENCE, env=env, stdout=PIPE, text=True) as other:
        other.stdout.readline()
        desktop.key("ctrl+s")
        desktop.wait(lambda: desktop.screen(SIZE)[-20:].max() < 160, "the dialogue")
        desktop.key("ctrl+a", "ctrl+v", "2", "ctrl+a", "ctrl+c")
        assert other.stdout.read().strip() == ascii("été 2")


def test_l_leaves_a_flight_where_it_was_and_a_kill_loses_nothing(desktop):
    desktop.fly("--mode", "wireframe", "--wrap", terrain="canyon", size="640x360")
    desktop.key("l")
    desktop.wait_for_title("lab: canyon - seed 7")
    desktop.key("2")
    desktop.wait_for_title("Midpoint")
    desktop.key("l")
    desktop.wait_for_title("wireframe")
    desktop.later(0.2)
    poses = poses_in(desktop.log)
    assert all(0 <= b["distance"] - a["distance"] < 30 for a, b in pairwise(poses))

    desktop.key("l")
    desktop.wait_for_title("Midpoint")
    twin = Student(terrain=CANYON, size=SIZE)
    twin.step(2)
    x, y = map(round, twin.place("hurst", 0.1))
    desktop.xdotool("mousemove", "--window", desktop.window, x, y, "click", 1)
    label = np.s_[y - 5 : y + 5, 5:50]
    desktop.wait(lambda: np.ptp(desktop.screen(SIZE)[label], axis=2).max() > 100, "an orange H")
    desktop.process.send_signal(signal.SIGTERM)
    _, printed = desktop.process.communicate(timeout=PATIENCE)
    (path,) = desktop.folder.glob("recordings/*.toml")
    assert path.name in printed
    assert read_terrain(path).hurst < 0.3


WITHOUT_WIDGETS = """
import sys
sys.modules["slimgui"] = None
from flyby.__main__ import main
from tests.viewer.helpers import start, tap
session = start()
print(tap(session, "L", seconds=0.1), session.scene.name)
sys.argv[1:] = ["lab"]
main()
"""


def test_without_slimgui_a_flight_goes_on_and_the_lab_says_what_it_needs(request):
    command = [sys.executable, "-c"]
    result = run(WITHOUT_WIDGETS, command=command, cwd=request.config.rootpath)
    assert "slimgui" in result.stdout
    assert result.stdout.split()[-1] == "flight"
    assert result.returncode != 0
    assert "pip install slimgui" in result.stderr
    assert "Traceback" not in result.stderr
