from dataclasses import astuple

import pytest

import flyby
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.recording.keyframes import keyframed, save_keyframes
from flyby.recording.reader import open_recording

OPEN = flyby.World("canyon", 7, wraps=False)
CAMERAS = {
    0: flyby.Camera(0, 900, 0, yaw=170),
    1: flyby.Camera(300, 1000, -200, 30, -40, -150, 40),
    1.5: flyby.Camera(100, 950, 9000, -10, -90, 100, 90),
}


def keys(*looks):
    return {
        t: Shot(OPEN, camera, look, 12.5)
        for (t, camera), look in zip(CAMERAS.items(), looks, strict=True)
    }


def test_keyframes_replay_as_the_camera_path_through_them(tmp_path):
    shots = keys(*[Look(time_of_day="dusk", sun=(3, 4))] * 3)
    save_keyframes(tmp_path / "a.flight", shots)
    for take in (open_recording(tmp_path / "a.flight"), keyframed(shots)):
        assert take.duration == 1.5
        for frame, camera in enumerate(flyby.camera_path(CAMERAS, 20)):
            shot = take.at(frame / 20).shot
            assert astuple(shot.camera) == pytest.approx(astuple(camera), abs=1e-3)
        assert (shot.look, shot.clock) == (shots[0].look, 14)
        assert (shot.world.route, shot.world.wraps) == (OPEN.route, False)


def test_the_file_has_one_short_line_for_each_key(tmp_path):
    save_keyframes(tmp_path / "a.flight", keys(Look(), Look("wireframe", 13.123456), Look()))
    lines = (tmp_path / "a.flight").read_text().splitlines()
    assert len(lines) == 4
    assert max(map(len, lines)) < 240


def test_the_hour_glides_from_key_to_key_and_the_mode_changes_at_one():
    take = keyframed(keys(Look(time_of_day="night"), Look("wireframe", 1), Look(time_of_day=2)))
    looks = [take.at(t).shot.look for t in (0, 0.25, 0.75, 1, 1.5)]
    assert [look.hour for look in looks] == pytest.approx([23, 23.5, 0.5, 1, 2])
    assert [look.mode == "wireframe" for look in looks] == [False, False, False, True, False]
