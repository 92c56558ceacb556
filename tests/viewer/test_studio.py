"""Paused, the window is a camera."""

from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest

from flyby.model.camera import Camera
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot
from flyby.viewer.input.events import Drag, Wheel
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import SessionState
from tests.viewer.helpers import SAMPLE, play, start, tap

pytestmark = pytest.mark.usefixtures("scratch_folder")
QUARTER_TURN = Drag("left", (0, 0), (1280 * 90 / 112, 0))


def camera(session):
    return session.frame().view.camera


@pytest.fixture
def paused():
    session = start()
    tap(session, "P")
    return session


def test_it_looks_and_moves_and_the_flight_goes_on_from_where_it_was(paused):
    flown = camera(paused)
    play(paused, QUARTER_TURN)
    tap(paused, "W", "E", seconds=1)
    moved = camera(paused)
    assert moved.yaw == pytest.approx(90)
    assert moved.distance == pytest.approx(flown.distance)
    assert moved.x - flown.x == pytest.approx(moved.altitude - flown.altitude)
    assert moved.x - flown.x > 30
    tap(paused, "P", seconds=0)
    assert camera(paused) == flown
    play(paused)
    assert paused.scene.moment.stick == (0, 0)


def test_it_keeps_within_a_cameras_limits_and_out_of_the_ground(paused):
    play(paused, Drag("left", (0, 0), (0, 9000)), Drag("right", (0, 0), (64, 0)))
    play(paused, Wheel(20, (0, 0)), Wheel(20, (0, 0)))
    tap(paused, "Q", seconds=3)
    assert astuple(camera(paused)) == pytest.approx((256, 13, 0, 6, -90, 0, 5))
    tap(paused, "V", *"-" * 40)
    assert (camera(paused).bank, camera(paused).fov) == (0, 120)


def test_a_screenshot_holds_the_view_that_was_set_up(paused):
    play(paused, QUARTER_TURN, Wheel(3, (0, 0)))
    tap(paused, "]", "E", seconds=1)
    paused.save_screenshot(np.zeros((9, 16, 3), np.uint8), "fast")
    (path,) = Path("recordings").iterdir()
    shot = open_screenshot(path).moment.shot
    assert shot.camera == camera(paused)
    assert shot.look.hour == pytest.approx(paused.frame().view.look.hour)


def test_the_preview_is_the_saved_path_through_the_keyframes(paused):
    keys = []
    for held in ("E", "W", "]"):
        play(paused, QUARTER_TURN)
        tap(paused, held, seconds=1)
        play(paused, seconds=1)
        tap(paused, "K")
        keys.append(camera(paused))
    (path,) = Path("recordings").iterdir()
    assert paused.told == [f"Keyframe 1 saved in {path}"]
    assert len(path.read_text().splitlines()) == 4
    take = open_recording(path)
    assert take.duration == 9  # two quarter turns
    for seconds, key in zip((0, 4.5, 9), keys, strict=True):
        assert take.at(seconds).shot.camera.altitude == pytest.approx(key.altitude, abs=0.01)
        assert take.at(seconds).shot.camera.x == pytest.approx(key.x, abs=0.01)
    assert take.at(9).shot.look.hour > take.at(0).shot.look.hour == 12

    assert "PREVIEW" in tap(paused, "Enter", seconds=3)
    assert astuple(camera(paused)) == pytest.approx(astuple(take.at(3).shot.camera))
    assert "PAUSED" in play(paused, seconds=6.5)
    assert camera(paused) == keys[-1]


def test_keyframes_outlast_a_pause_and_can_be_taken_back_or_begun_anew(paused):
    tap(paused, "K")
    assert "needs two" in tap(paused, "Enter")
    tap(paused, "P", seconds=3)
    assert "3 KEYFRAMES" in tap(paused, "P", "K", "K")
    tap(paused, "Backspace")
    (first,) = Path("recordings").iterdir()
    take = open_recording(first)
    assert take.at(take.duration).shot.camera.distance == pytest.approx(306, abs=0.01)
    kept = first.read_text()
    assert kept.count("\n") == 3
    assert "1 KEYFRAME," in tap(paused, "N", "K")
    assert (len(list(Path("recordings").iterdir())), first.read_text()) == (2, kept)


def test_a_paused_replay_is_a_camera_until_it_seeks():
    take = open_recording(SAMPLE)
    session = start(ReplayScene(SessionState(), take, {"retro": False}))
    tap(session, "P")
    play(session, Drag("left", (640, 700), (100, 0), began=(640, 300)))
    assert session.scene.seconds == 0
    assert camera(session).yaw == pytest.approx(take.at(0).shot.camera.yaw + 8.75)
    tap(session, "Right")
    assert camera(session) == take.at(5).shot.camera


def test_the_preview_warns_of_a_path_through_the_ground(paused):
    shot = paused.scene.moment.shot
    for altitude in (50, -50):
        paused.scene.studio.keyframes.add(replace(shot, camera=Camera(altitude=altitude)))
    assert "into the ground" not in tap(paused, "Enter", seconds=0.1)
    assert "into the ground" in play(paused, seconds=1.5)
