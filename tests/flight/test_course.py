import pickle

import numpy as np
import pytest

import flyby


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", [*flyby.TERRAINS, "tour"])
def test_the_autopilot_flies_low_and_smoothly_and_keeps_its_clearance(name, seed):
    world = flyby.World(name, seed, wraps=True)
    cameras = flyby.autopilot(world, seconds=25, fps=60, clearance=10)
    poses = np.array([(c.x, c.altitude, c.bank, c.pitch, c.yaw) for c in cameras])
    clearance = poses[:, 1] - [world.height(c.x, c.distance) for c in cameras]
    assert clearance.min() >= 10
    assert np.median(clearance) < 30
    assert np.abs(np.diff(poses, 2, axis=0)).max() < 0.06


def test_the_cameras_follow_the_directions_given():
    cameras = flyby.autopilot(flyby.World("canyon", wraps=True), 2, 30, speed=60, start=1e8)
    assert len(cameras) == 60
    assert [cameras[0].distance, cameras[-1].distance] == [1e8, 1e8 + 118]
    assert cameras[10:12] == [cameras[10], cameras[11]]


@pytest.mark.parametrize("wraps", [True, False])
def test_the_cameras_can_be_sent_to_another_process(wraps):
    cameras = flyby.autopilot(flyby.World("canyon", 7, wraps=wraps), 2, 5, clearance=30, start=900)
    flown = list(cameras)
    assert list(pickle.loads(pickle.dumps(cameras))) == flown


def test_it_starts_inside_the_gorge_at_two_curves_a_second():
    world = flyby.World("canyon", 7, wraps=True)
    first, second = flyby.autopilot(world, seconds=2, fps=1)
    assert second.distance - first.distance == 102
    assert first.altitude < min(world.height(first.x + side, 0) for side in (-100, 100))


@pytest.mark.parametrize(
    "bad",
    [
        {"seconds": -1},
        {"fps": 0},
        {"clearance": 0},
        {"speed": "x"},
        {"start": 1j},
        {"fps": None},
        {"seconds": 10**400},
        {"world": "canyon"},
    ],
)
def test_bad_directions_are_named(bad):
    with pytest.raises(flyby.FlybyError, match=next(iter(bad))):
        flyby.autopilot(**{"world": flyby.World(wraps=True)} | bad)
