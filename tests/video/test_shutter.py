import math
from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pytest

from flyby.hud.cockpit import frame_of
from flyby.model.camera import Camera
from flyby.model.frame import Frame
from flyby.model.look import Look
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen
from flyby.video.clips import CameraClip
from flyby.video.shutter import exposure
from tests.recording.helpers import HIGH, WORLD, opened, pose
from tests.video.helpers import difference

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


@pytest.mark.parametrize("jump", [{"yaw": 90}, {"fov": 30}, {"bank": 20}, {"pitch": -9}, {"x": 20}])
@pytest.mark.parametrize("pan", [0, 0.5])
def test_a_cut_in_place_is_not_exposed_either(tmp_path, jump, pan):
    ((name, after),) = jump.items()
    cameras = [Camera(0, HIGH, n, yaw=pan * n) for n in range(6)]
    cameras[3:] = [
        replace(c, **{name: after + pan * (name == "yaw") * c.distance}) for c in cameras[3:]
    ]
    poses = [{"t": n / 10, **asdict(camera), "cut": n == 3} for n, camera in enumerate(cameras)]
    takes = CameraClip(WORLD, cameras, 10, Look()), opened(tmp_path, *poses)
    for take, frame, open_for in product(takes, (2, 3), (0.05, 0.1)):
        seen = cameras_seen(take, frame / 10, open_for)
        assert all(abs(getattr(c, name) - getattr(cameras[frame], name)) < 0.3 for c in seen)


def test_a_whip_pan_and_a_crash_zoom_are_blurred():
    for name, values in (("yaw", (0, 5, 25, 55, 75, 80)), ("fov", (90, 85, 70, 50, 40, 38))):
        clip = CameraClip(WORLD, [Camera(0, HIGH, **{name: v}) for v in values], 10, Look())
        assert np.ptp([getattr(camera, name) for camera in cameras_seen(clip, 0.2, 0.05)]) > 7


@pytest.mark.parametrize("quality", ["fast", "fine"])
@pytest.mark.parametrize("look", [Look(exposure=1), Look("wireframe"), Look(retro=True)], ids=str)
def test_a_shutter_leaves_what_stands_still_and_the_marks_over_it(quality, look):
    moment = Moment(Shot(WORLD, Camera(), look))
    frame = frame_of(moment, (256, 144), hud=True)
    with Offscreen((256, 144), quality) as offscreen:
        assert difference(offscreen.picture(frame, [moment.shot] * 3), offscreen.picture(frame)) < 1


def test_a_shutter_adds_light_and_not_the_displays_values():
    dark, bright = (Shot(WORLD, Camera(), Look(exposure=stops)) for stops in (-10, 1))
    mean = replace(bright, look=Look(exposure=math.log2((2**-10 + 2 * 2) / 3)))
    with Offscreen((96, 54), "fine") as offscreen:
        exposed = offscreen.picture(Frame(bright), [dark, bright, bright])
        assert difference(exposed, offscreen.picture(Frame(mean))) < 1
