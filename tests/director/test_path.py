import pickle
from dataclasses import astuple

import numpy as np
import pytest

import flyby
from flyby import Camera

KEYS = {
    0: Camera(0, 100, 0, yaw=350),
    4: Camera(200, 300, 300, 170, -40, 20, 40),
    10: Camera(100, 350, 900, -170, -90, 100, 90),
}


def test_a_path_passes_through_every_key_and_ends_on_the_last():
    cameras = flyby.camera_path(dict(reversed(KEYS.items())), fps=30)
    assert len(cameras) == 301
    assert {seconds: cameras[30 * seconds] for seconds in KEYS} == KEYS
    assert cameras[-2:] == [cameras[299], KEYS[10]]
    assert pickle.loads(pickle.dumps(cameras)) == cameras


def test_a_path_has_no_kink_at_a_key():
    figures = np.unwrap([astuple(camera) for camera in flyby.camera_path(KEYS)], period=360, axis=0)
    # Straight lines between these keys would change their speed by 1.1 a frame.
    assert np.abs(np.diff(figures, 2, axis=0)).max() < 0.03


def test_angles_turn_the_short_way_round():
    cameras = flyby.camera_path(KEYS, 10)
    assert all((camera.yaw + 10) % 360 <= 30 for camera in cameras[:41])
    assert all(170 <= camera.bank % 360 <= 190 for camera in cameras[40:])


def test_a_path_rests_before_a_late_first_key_and_between_twins():
    a, b = KEYS[0], KEYS[4]
    cameras = flyby.camera_path({1: a, 3: b, 4: b}, 100)
    assert (set(cameras[:101]), set(cameras[300:])) == ({a}, {b})
    assert max(cameras[101].x - a.x, b.x - cameras[299].x) < 0.02
    assert list(flyby.camera_path({0: a})) == [a]


@pytest.mark.parametrize(
    "arguments",
    [({},), (None,), ([Camera()],), ({0: None},), ({-1: Camera()},), ({"0": Camera()},), (KEYS, 0)],
)
def test_a_bad_path_is_refused(arguments):
    with pytest.raises(flyby.FlybyError):
        flyby.camera_path(*arguments)


@pytest.mark.parametrize(
    ("point", "pitch", "yaw"),
    [
        ((10, 20, 130), 0, 0),
        ((110, 120, 30), 45, 90),
        ((-90, 20, -70), 0, -135),
        ((10, 0, 30), -90, 33),
    ],
)
def test_a_camera_turns_to_a_point_and_keeps_the_rest(point, pitch, yaw):
    camera = Camera(10, 20, 30, 5, 6, 33, 50).looking_at(*point)
    assert astuple(camera) == pytest.approx((10, 20, 30, 5, pitch, yaw, 50))


@pytest.mark.parametrize("point", [(256, 90, 0), (float("nan"), 0, 0), (0, "1", 0), (0, 0, None)])
def test_a_camera_refuses_to_look_at_itself_or_at_nowhere(point):
    with pytest.raises(flyby.FlybyError):
        Camera().looking_at(*point)


def test_slices_sums_and_multiples_are_a_lists_and_keep_the_rate():
    cameras = flyby.camera_path(KEYS, 2)
    for edit in (
        lambda c: c[10:15],
        lambda c: c[::-1][3::2],
        lambda c: c[:0] + c[5:] + c[::-1],
        lambda c: (c + c)[15:30] + c[:2],
        lambda c: [KEYS[4]] * 3 + c + [KEYS[0]],
        lambda c: 2 * c[:3] * 2,
    ):
        edited = pickle.loads(pickle.dumps(edit(cameras)))
        assert (list(edited), edited.fps) == (edit(list(cameras)), 2)
    assert sum([cameras[:2]] * 1500, [])[0] == KEYS[0]  # noqa: RUF017
    with pytest.raises(flyby.FlybyError, match="for 2 and for 60 frames"):
        cameras + flyby.camera_path(KEYS)
