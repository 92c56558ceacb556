"""The real window under Xvfb, with real keys and drags."""

import json
import signal
import time
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from flyby.hud.game.console import SAY, Console
from flyby.hud.sheet import Sheet
from flyby.planet.logbook import Logbook
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot
from tests.desktop import GL_33, PATIENCE, poses_in, run
from tests.ground.heightmap.helpers import hills

SEA = 'base = "islands"\nheights = [-60, -60, -60, -60, -60, -60, -60]\nceiling = 400\n'


@pytest.fixture
def at_sea(desktop):
    """A flight with nothing to hit."""
    (desktop.folder / "sea.toml").write_text(SEA)
    desktop.fly("--wrap", terrain="sea.toml")
    return desktop


def velocity(desktop):
    desktop.later(0.8)
    before, after = desktop.later(0.05), desktop.later(0.2)
    return [
        (after[k] - before[k]) / (after["t"] - before["t"]) for k in ("x", "altitude", "distance")
    ]


def test_it_opens_flying_and_neither_space_nor_b_is_ever_dead(desktop):
    desktop.fly(terrain="CANYON", **GL_33)
    assert desktop.title == "flyby - canyon - seed 7 - raytraced"
    assert (desktop.screen().max(axis=2) > 20).mean() > 0.95
    for key, mode in [
        ("space", "wireframe"), ("space", "raytraced"), ("b", "interpolated"), ("b", "raytraced"),
        ("b", "interpolated"), ("space", "wireframe"), ("b", "interpolated"), ("c", "compare"),
        ("space", "wireframe"),
    ]:  # fmt: skip
        desktop.key(key)
        desktop.wait_for_title(mode)
    assert (desktop.screen().max(axis=2) > 20).mean() < 0.5
    desktop.finish()


def test_a_drag_sets_motion_that_goes_on_until_v(at_sea):
    assert velocity(at_sea) == pytest.approx([0, 0, 102], abs=1)
    at_sea.drag(1, 100, -35)  # a quarter of the width, and about an eighth of the height
    assert velocity(at_sea) == pytest.approx([73, 20, 102], abs=3)
    at_sea.key("v")
    assert velocity(at_sea) == pytest.approx([0, 0, 102], abs=1)


def test_the_right_button_and_the_wheel_set_the_speed(at_sea):
    at_sea.drag(3, 0, -75)
    at_sea.wait_for_pose(lambda pose: pose["speed"] > 195, "twice the speed")
    at_sea.xdotool("click", "--repeat", 8, "--delay", 20, 5)
    at_sea.wait_for_pose(lambda pose: pose["speed"] < 70, "a third of that")


def test_free_flight_turns_right_round_and_tab_brings_it_back(desktop):
    desktop.fly("--free")
    assert '"wraps":false' in desktop.log.read_text()
    desktop.drag(1, 100, -20)
    desktop.wait_for_pose(lambda pose: pose.get("bank", 0) > 25, "a bank")
    desktop.wait_for_pose(lambda pose: -170 < pose.get("yaw", 0) < -90, "more than half a circle")
    desktop.key("Tab")
    desktop.wait_for_pose(lambda pose: abs(pose.get("yaw", 0)) < 15, "the course's heading")


@pytest.mark.parametrize("other", ["--retro", "--land"])
def test_flags_that_keep_to_the_course_refuse_free_flight(other):
    result = run("--free", other)
    assert result.returncode == 2
    assert f"leave out --free or {other}" in result.stderr


def test_a_paused_window_moves_and_saves_its_keyframes(desktop):
    desktop.fly("--autopilot", "--time", "9:30")
    desktop.key("p", "k")
    desktop.drag(1, 100, 0)
    desktop.xdotool("keydown", "e", "keydown", "bracketright", "sleep", 1)
    desktop.xdotool("keyup", "e", "keyup", "bracketright", "key", "k", "Return")
    assert "Keyframe 1 saved" in desktop.finish()
    (path,) = desktop.folder.glob("recordings/*.flight")
    first, second = poses_in(path)
    assert second["yaw"] - first["yaw"] == pytest.approx(28, abs=0.1)
    assert second["altitude"] > first["altitude"]
    assert second["hour"] > first["hour"] == 9.5


def test_a_flag_inverts_the_climb(desktop):
    desktop.fly("--invert")
    desktop.drag(1, 0, 75)
    assert desktop.wait_for_pose(lambda pose: pose.get("up"), "the stick to move")["up"] > 0


def test_a_held_key_steers_until_released_and_does_not_repeat(at_sea):
    at_sea.xdotool("keydown", "Left", "keydown", "space")
    assert velocity(at_sea)[0] < -70
    at_sea.xdotool("keyup", "Left", "keyup", "space")
    assert velocity(at_sea)[0] == pytest.approx(0, abs=1)
    assert at_sea.log.read_text().count('"mode"') == 2  # the header's, and one change


@pytest.mark.parametrize(("layout", "b_key"), [("fr", 56), ("ru", 56), ("us(dvorak)", 57)])
def test_other_keyboard_layouts(desktop, layout, b_key):
    """Keys are sent by their codes: on an American keyboard 13 is 4, 38 is A and 39 is S."""

    def switch(layout):
        assert run(layout, command=["setxkbmap"], DISPLAY=desktop.display).returncode == 0

    desktop.xdotool("key", "shift")  # the first use of the test keyboard resets its layout
    switch(layout)
    try:
        desktop.fly()
        desktop.key("39", "13", str(b_key))
        desktop.wait_for_title("interpolated")
        desktop.xdotool("keydown", 38)
        desktop.wait_for_pose(lambda pose: pose.get("right") == -1, "the stick to go left")
        desktop.xdotool("keyup", 38)
        desktop.wait(lambda: '"canyon"' in desktop.log.read_text(), "the canyon")
    finally:
        switch("us")


def test_pause_holds_the_picture_and_a_screenshot_brings_it_back(desktop):
    desktop.fly("--autopilot")
    desktop.key("p", "h")
    desktop.key("F12", "sleep", "0.5", "key", "F12")
    folder = desktop.folder / "recordings"
    desktop.wait(lambda: len([p for p in folder.glob("flyby-*") if p.stat().st_size]) == 2, "files")
    shot = min(folder.glob("flyby-*"))
    assert run("render", shot, "-o", "again.png", cwd=desktop.folder).returncode == 0
    again = np.asarray(Image.open(desktop.folder / "again.png"))
    desktop.wait(lambda: (desktop.screen() == again).all(), "that picture, once the mist has gone")
    assert f"Saved recordings/{shot.name}" in desktop.finish()


def test_the_window_takes_any_shape_and_fills_it(desktop):
    desktop.fly("--autopilot")
    for size in [(1, 1), (200, 700), (1000, 120), (801, 601)]:
        desktop.xdotool("windowsize", desktop.window, *size)
        desktop.wait(lambda size=size: desktop.screen(size).max(axis=2).min() > 0, f"{size} filled")
        desktop.later(0.1)
    desktop.finish()


def test_it_starts_fullscreen_and_f11_leaves_that(desktop):
    desktop.fly("--fullscreen", "--autopilot")
    desktop.wait(lambda: desktop.screen((1024, 768))[-20:, -20:].all(), "the whole screen")
    desktop.key("F11")
    desktop.wait(
        lambda: "400x300" in desktop.xdotool("getwindowgeometry", desktop.window), "400x300"
    )


def test_saving_the_terrain_file_changes_the_ground_and_a_broken_save_does_not(at_sea):
    path = at_sea.folder / "sea.toml"
    risen = SEA.replace("-60", "150")
    path.write_text(risen + "hurst = 0,4\n")
    assert at_sea.later(1.5)["altitude"] < 30
    path.write_text(risen)
    at_sea.wait_for_pose(lambda pose: pose["altitude"] > 100, "the risen ground")


def test_a_stopped_process_has_not_leapt_ahead(at_sea):
    at_sea.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    at_sea.process.send_signal(signal.SIGCONT)
    at_sea.later(1)
    distances = [pose["distance"] for pose in poses_in(at_sea.log)]
    assert max(b - a for a, b in pairwise(distances)) < 60


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_a_recording_that_replays(desktop, number):
    desktop.fly()
    desktop.later(1)
    desktop.process.send_signal(number)
    assert "Traceback" not in desktop.process.communicate(timeout=PATIENCE)[1]
    assert desktop.process.returncode == (-number if number == signal.SIGKILL else 0)

    desktop.start("replay", desktop.log)
    assert desktop.title == "flyby - islands - seed 7 - raytraced"
    desktop.key("b", "Right", "Home")
    desktop.wait_for_title("interpolated")
    desktop.finish()


def test_two_instances_at_once_keep_their_recordings_apart(desktop):
    for seed in (1, 2):
        desktop.start("--seed", seed, size="100x100")
        desktop.xdotool("mousemove", 50, 50, "key", "r")

        def recorded(seed=seed):
            texts = [path.read_text() for path in desktop.folder.glob("recordings/*.flight")]
            headers = [text.split("\n")[0] for text in texts if "\n" in text]  # whole ones
            return seed in [json.loads(header)["seed"] for header in headers]

        desktop.wait(recorded, "a recording")


def test_from_orbit_to_the_map_to_a_landing_and_back(desktop):
    desktop.start("planet", "--seed", 7)
    assert desktop.title.endswith("seed 7 - orbit")
    desktop.key("g")
    desktop.wait_for_title("galaxy map")
    desktop.xdotool("mousemove", 201, 151, "click", 1)
    desktop.wait_for_title("seed 7 - orbit")
    desktop.key("Return")
    desktop.wait_for_title("seed 7 - raytraced")
    desktop.key("o")
    desktop.wait_for_title("orbit")
    desktop.key("n")
    desktop.wait(lambda: "seed 7 " not in desktop.title, "another planet")
    desktop.finish()


def test_a_passenger_is_flown_home_and_the_next_is_talked_aboard(desktop, logbook_file):
    there, sheet = 381970, Sheet((400, 300))
    Logbook(logbook_file).passenger = 7

    def remembers(flag):
        return flag in Logbook(logbook_file).page(there).flags

    desktop.start("planet", "--seed", 7)
    for keys, title in [
        ("g", "galaxy map"), ("Right " * 8 + "Return", f"seed {there} - orbit"), ("r", "rocket"),
        ("o", "orbit"), ("Return", "raytraced"), ("f" + " KP_Add" * 4, "upcom"),
    ]:  # fmt: skip
        desktop.key(*keys.split())
        desktop.wait_for_title(title)
    desktop.wait(lambda: "paid" in Logbook(logbook_file).page(7).flags, "the passenger's pay")

    def greeted():  # which it can be once the picture has painted in
        desktop.key(*["BackSpace"] * 3, "H", "o", "w", "Return")
        return remembers("trusts")

    desktop.wait(greeted, "a greeting")
    for target in ("you", "want", "?", SAY):
        x, y = (round(side * sheet.scale) for side in Console(sheet).place(target))
        desktop.xdotool("mousemove", "--window", desktop.window, x, y, "click", 1)
    desktop.wait(lambda: remembers("asked"), "its wish")
    desktop.key("t", "e", "Tab", "Return")
    desktop.wait_for_title("orbit")
    desktop.finish()
    assert Logbook(logbook_file).passenger == there


def test_a_screenshot_opens_at_its_view_and_p_flies_on_from_there(desktop):
    flags = "--terrain mountains --seed 7 --at 9 --size 400x300 --quality fast -o shot.png"
    assert run("render", *flags.split(), cwd=desktop.folder).returncode == 0
    camera = open_screenshot(desktop.folder / "shot.png").moment.shot.camera
    picture = np.asarray(Image.open(desktop.folder / "shot.png"), float)
    desktop.start("shot.png", "--record", desktop.log)
    desktop.wait(lambda: np.median(np.abs(desktop.screen() - picture)) < 3, "the same picture")
    desktop.key("p")
    desktop.later(0.2)
    first = poses_in(desktop.log)[0]
    assert (first["x"], first["distance"]) == pytest.approx((camera.x, camera.distance), abs=30)
    desktop.finish()


def test_a_heightmap_opens_in_free_flight_and_its_recording_finds_it(desktop):
    np.save(desktop.folder / "hills.npy", 3 * hills(120, 120))
    desktop.start("hills.npy", "--spacing", "30", "--record", desktop.log)
    desktop.wait(lambda: desktop.log.exists() and len(poses_in(desktop.log)) > 5, "a flight")
    desktop.finish()
    moment = open_recording(desktop.log).at(0.0)
    world, camera = moment.shot.world, moment.shot.camera
    assert moment.free
    assert world.description.heightmap.name == "hills.npy"
    assert camera.altitude > world.height(camera.x, camera.distance) + 20
