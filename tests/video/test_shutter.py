import numpy as np

from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.video.clips import CameraClip
from flyby.video.shutter import blend, exposure
from tests.recording.helpers import HIGH, WORLD, opened, pose

SIZE = (1280, 720)


def cameras_seen(take, seconds, open_for):
    return [shot.camera for shot in exposure(take, take.at(seconds), seconds, open_for, SIZE)]


def test_an_exposure_spreads_evenly_round_its_frame_and_the_short_way_round():
    clip = CameraClip(WORLD, [Camera(0, HIGH, yaw=yaw) for yaw in (179, -180, -179)], 1, Look())
    yaws = np.array([camera.yaw % 360 for camera in cameras_seen(clip, 1, 0.5)])
    assert len(yaws) > 4
    assert np.allclose(yaws, 179.75 + 0.5 * (np.arange(len(yaws)) + 0.5) / len(yaws))


def test_a_camera_at_rest_costs_one_shot():
    assert cameras_seen(CameraClip(WORLD, [Camera()] * 3, 60, Look()), 1 / 60, 1 / 60) == [Camera()]


def test_a_shutter_never_exposes_both_sides_of_a_cut(tmp_path):
    low = {"altitude": 100}
    recording = opened(tmp_path, pose(0, **low), pose(1, **low), pose(1, x=900), pose(2, x=900))
    assert {camera.x for camera in cameras_seen(recording, 0.99, 0.1)} == {256}
    assert {camera.x for camera in cameras_seen(recording, 1.01, 0.1)} == {900}
    clip = CameraClip(WORLD, [Camera(x, HIGH) for x in (0, 1, 2, 900, 901)], 60, Look())
    assert max(camera.x for camera in cameras_seen(clip, 2 / 60, 1 / 120)) <= 2


def test_a_blend_adds_light_and_leaves_what_stands_still():
    levels = np.arange(256, dtype=np.uint8)
    assert np.array_equal(blend([levels] * 3, lambda picture: picture), levels)
    assert blend([levels[:1], levels[-1:]], lambda picture: picture) == 186
