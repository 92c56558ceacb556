from dataclasses import replace

import numpy as np
import pytest

from flyby.model.camera import Camera
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.recording.reader import Recording
from flyby.recording.smoothing import smoothed
from tests.recording.helpers import WORLD, weaving

TIMES = np.arange(240) / 60


def flown(cameras):
    return Recording.from_moments(
        (t, Moment(Shot(WORLD, camera)), ()) for t, camera in zip(TIMES, cameras, strict=True)
    )


def cameras_of(take):
    return [take.at(t).shot.camera for t in TIMES]


def test_a_shaking_hand_is_steadied_and_the_pace_is_kept():
    shaky = flown(
        replace(weaving(t).shot.camera, x=256 + 3 * np.sin(15 * t), bank=9 * np.sin(15 * t))
        for t in TIMES
    )
    steady = cameras_of(smoothed(shaky))
    assert max(abs(c.x - 256) + abs(c.bank) for c in steady[60:180]) < 0.3
    assert [c.distance for c in steady] == pytest.approx(102 * TIMES, abs=0.01)


def test_a_flight_that_hugs_the_ground_stays_clear_of_it():
    places = [(256 + 60 * np.sin(2 * t), 102 * t) for t in TIMES]
    hugging = flown(Camera(x, WORLD.height(x, d) + 4, d) for x, d in places)
    steady = cameras_of(smoothed(hugging))
    assert min(c.altitude - WORLD.height(c.x, c.distance) for c in steady) > 2.5


def test_neither_the_hand_nor_the_ground_shakes_a_camera_that_hugs_it():
    places = [(256 + 60 * np.sin(2 * t) + 2 * np.sin(15 * t), 102 * t) for t in TIMES]
    hugging = flown(Camera(x, WORLD.height(x, d) + 3, d) for x, d in places)
    before, after = (
        np.abs(np.diff([(c.x, c.altitude, c.distance) for c in cameras_of(take)], 3, axis=0)).max()
        for take in (hugging, smoothed(hugging))
    )
    assert after < 0.02 < 1 < before


def test_a_corner_cut_through_a_wall_is_flown_round_and_not_over():
    places = [(WORLD.valley(400 * t), 400 * t) for t in TIMES]
    steady = cameras_of(smoothed(flown(Camera(x, 8, d) for x, d in places)))
    assert max(c.altitude for c in steady) < 25  # the rim is at 75


def test_a_turn_through_south_is_steadied_the_short_way_round():
    yaws = 150 + 15 * TIMES
    turning = flown(Camera(256, 900, 0, yaw=(yaw + 180) % 360 - 180) for yaw in yaws)
    assert [c.yaw % 360 for c in cameras_of(smoothed(turning))] == pytest.approx(yaws, abs=0.01)


def test_a_cut_stays_a_cut():
    retried = flown(Camera(256, 900, 102 * (t % 2)) for t in TIMES)
    distances = [c.distance for c in cameras_of(smoothed(retried))]
    assert distances == pytest.approx(102 * (TIMES % 2), abs=0.01)
