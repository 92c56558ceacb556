"""Keys that look at one point, and paths that close, in `camera_path` and in files alike."""

from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest

import flyby
from flyby import Camera
from flyby.model.lens import make_lens
from flyby.model.shot import Shot
from flyby.recording.keyframes import keyframed
from flyby.recording.reader import open_recording
from flyby.recording.smoothing import smoothed
from tests.recording.helpers import HIGH, WORLD

FAULTS = Path(__file__).with_name("faults")
POINT = (120, 90, 500)
FPS = 50


def sampled(take):
    return [take.at(n / FPS).shot.camera for n in range(round(take.duration * FPS) + 1)]


@pytest.fixture(params=["camera_path", "file"])
def through(request):
    if request.param == "camera_path":
        return lambda keys: list(flyby.camera_path(keys, FPS))
    return lambda keys: sampled(keyframed({t: Shot(WORLD, camera) for t, camera in keys.items()}))


def axes(camera):
    """Right, down and ahead."""
    lens = make_lens(camera, (2, 2))
    return np.array([*(lens.focal * lens.to_ray[:2]), (1, 1, 1) @ lens.to_ray])


def strays(cameras, point):
    """The most degrees by which the point is off the middle."""
    offsets = np.subtract(point, [astuple(camera)[:3] for camera in cameras])
    cosines = np.vecdot(offsets, [axes(c)[2] for c in cameras]) / np.linalg.norm(offsets, axis=1)
    return np.degrees(np.arccos(min(cosines.min(), 1)))


def kink(cameras):
    """The most by which the turn of one frame differs from the next one's, in degrees."""
    return np.degrees(np.abs(np.diff([axes(camera) for camera in cameras], 2, axis=0)).max())


def test_keys_that_look_at_one_point_keep_it_in_the_middle(through):
    places = {
        0: (256, HIGH, 0),
        4: (700, HIGH, 700),
        6: (100, HIGH + 90, 1200),
        9: (-500, HIGH, 300),
    }
    cameras = through({t: Camera(*place).looking_at(*POINT) for t, place in places.items()})
    assert strays(cameras, POINT) < 0.01
    assert kink(cameras) < 0.05


def test_so_do_keys_rounded_by_hand_and_their_steadied_path():
    recording = open_recording(FAULTS / "look-at.flight")
    assert strays(sampled(recording), POINT) < 0.02
    assert strays([smoothed(recording).at(t).shot.camera for t in range(9)], POINT) < 2


def test_the_camera_lets_go_of_a_point_and_takes_up_another_without_a_kink(through):
    second = Camera(600, HIGH, 700).looking_at(*POINT)
    other = (np.add(POINT, astuple(second)[:3]) / 2).tolist()  # on the same line of sight
    keys = {
        0: Camera(256, HIGH, 0).looking_at(*POINT),
        4: second,
        8: Camera(700, HIGH, 1300).looking_at(*other),
        12: Camera(900, HIGH, 1900, pitch=5, yaw=-100),
    }
    cameras = through(keys)
    assert max(strays(cameras[:150], POINT), strays(cameras[250:401], other)) < 0.01
    assert max(strays(cameras[:201], POINT), strays(cameras[200:401], other)) < 1.5
    assert kink(cameras) < 0.05
    for seconds, key in keys.items():
        assert astuple(cameras[FPS * seconds]) == pytest.approx(astuple(key), abs=1e-3)


def test_straight_over_the_point_the_picture_does_not_flip(through):
    cameras = through({t: Camera(120, HIGH, 333 * t - 499).looking_at(*POINT) for t in (0, 6)})
    assert strays(cameras, POINT) < 0.01
    assert np.abs(np.diff([axes(camera) for camera in cameras], axis=0)).max() < 0.1


@pytest.mark.parametrize(
    "last", [Camera(0, HIGH, 400, yaw=180), Camera(400, HIGH, 0, yaw=40), Camera(0, HIGH, yaw=120)]
)
def test_lines_of_sight_that_do_not_meet_ahead_turn_evenly(through, last):
    yaws = [camera.yaw for camera in through({0: Camera(0, HIGH), 1: last})]
    assert np.abs(yaws) == pytest.approx(np.linspace(0, last.yaw, FPS + 1))


@pytest.mark.parametrize("looks", [False, True])
def test_a_path_that_ends_on_its_first_key_has_no_corner_there(through, looks):
    turns = np.radians(np.arange(6) * 72 + 20)
    keys = [
        Camera(120 + 900 * np.sin(a), HIGH, 500 + 900 * np.cos(a), yaw=np.degrees(a)) for a in turns
    ]
    keys = [key.looking_at(*POINT) if looks else key for key in keys]
    keys[-1] = replace(keys[0], yaw=keys[0].yaw + 360)
    twice = through(dict(zip((0, 2, 5, 7, 9, 12), keys, strict=True)))[:-1] * 2
    places = np.array([astuple(camera)[:3] for camera in twice])
    assert np.abs(np.diff(places, 2, axis=0)).max() < 0.5
    assert np.linalg.norm(places[1] - places[0]) > 5
    assert kink(twice) < 0.05


def test_nor_has_a_square_in_a_file():
    twice = sampled(open_recording(FAULTS / "closed-path.flight"))[:-1] * 2
    assert np.abs(np.diff([astuple(camera) for camera in twice], 2, axis=0)).max() < 0.15
