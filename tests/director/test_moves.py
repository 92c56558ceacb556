from dataclasses import astuple
from functools import cache

import numpy as np
import pytest

import flyby
from flyby.director.moves import directed, find_subject

SECONDS, CLEARANCE = 10, 16
TIMES = np.linspace(0, SECONDS, 121)


@cache
def land(terrain):
    return flyby.World(terrain, 7, wraps=False)


@cache
def move_over(terrain, move, steady=False):
    return directed(move, land(terrain), SECONDS, CLEARANCE, 70, 0, steady=steady)


def places(move):
    return np.array([astuple(move.at(t).shot.camera)[:3] for t in TIMES])


def in_sight(move):
    subject, way = move.track.subject, np.linspace(0, 1, 3000)[:, None, None]
    point = np.array([subject.x, subject.altitude + 3, subject.distance])
    x, altitude, distance = np.moveaxis(point + way * (places(move) - point), -1, 0)
    return (altitude > move.world.height(x, distance)).all(axis=0)


@pytest.mark.parametrize("name", ["circle", "rise", "reveal"])
@pytest.mark.parametrize("terrain", ["mountains", "canyon", "islands", "spires"])
def test_a_move_keeps_clear_of_the_ground_and_never_loses_its_subject(terrain, name):
    move = move_over(terrain, name)
    x, altitude, distance = places(move).T
    assert (altitude - move.world.height(x, distance)).min() >= CLEARANCE
    seen = in_sight(move)
    assert seen[int(seen.argmax()) if name == "reveal" else 0 :].all()
    assert seen[-40:].all()
    for t in TIMES[::10]:
        camera = move.at(t).shot.camera
        straight = camera.looking_at(*astuple(move.track.subject)[:3])
        assert abs(camera.yaw - straight.yaw) < 1
        assert abs(camera.pitch - straight.pitch) < 15


@pytest.mark.parametrize("name", ["circle", "rise", "reveal"])
def test_a_move_sets_out_and_arrives_gently(name):
    steps = np.linalg.norm(np.diff(places(move_over("mountains", name)), axis=0), axis=1)
    assert max(steps[0], steps[-1]) < 0.05 * steps.max()
    assert np.abs(np.diff(steps)).max() < 0.05 * steps.max()


def test_a_rise_climbs_from_below_its_peak_to_above_it():
    move = move_over("mountains", "rise")
    altitudes = places(move)[:, 1]
    assert altitudes[0] < move.track.subject.altitude < altitudes[-1]
    assert (np.diff(altitudes) > 0).all()


def test_a_reveal_begins_with_its_subject_behind_a_ridge():
    assert not in_sight(move_over("mountains", "reveal"))[:20].any()


@pytest.mark.parametrize("steady", [False, True])
def test_a_circle_goes_right_round_and_ends_on_its_first_shot(steady):
    move = move_over("islands", "circle", steady)
    shots = [move.at(t).shot for t in TIMES]
    turns = np.diff(np.unwrap([shot.camera.yaw for shot in shots], period=360))
    assert turns.sum() == pytest.approx(360)
    assert (np.ptp(turns) < 1e-6) == steady
    first, last = ((*astuple(shot.camera), shot.clock) for shot in (shots[0], shots[-1]))
    assert last == pytest.approx(first, abs=1e-6)


def test_the_subject_is_a_summit_near_where_it_is_looked_for():
    move = directed("rise", land("mountains"), SECONDS, CLEARANCE, 70, 0, near=(9000, -3000))
    peak = move.track.subject
    assert peak == find_subject(land("mountains"), 9000, -3000)
    assert np.hypot(peak.x - 9000, peak.distance + 3000) <= 1300
    around = land("mountains").tile(int(peak.x) - 6, int(peak.distance) - 6, 13)
    assert peak.altitude == pytest.approx(around.max(), abs=1)
    assert peak.relief > 40


@pytest.mark.parametrize(("name", "fov"), [("circle", 120), ("rise", 20), ("reveal", 70)])
def test_open_sea_with_nothing_on_it_still_gives_a_move(name, fov):
    sea = flyby.Terrain(heights=(-100,) * 7, spread=(0,) * 7, roughness=0)
    move = directed(name, flyby.World(sea), SECONDS, 400, fov, 1e9)
    assert places(move)[:, 1].min() >= 400
