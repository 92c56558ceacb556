from dataclasses import astuple
from functools import cache
from itertools import groupby

import numpy as np
import pytest

import flyby
from flyby.director import drift
from flyby.director.ambient import Director, JourneyClip, unhurried
from flyby.director.wayfinding import Bearing, find_way
from flyby.model.handling import CALM
from flyby.model.weather import cloud_layer, own_weather
from tests.landscapes import LEVEL

STEP = 0.1  # seconds
START = flyby.Camera(256, 0, 0)


@cache
def journey(terrain, seconds=100):
    """The clip, and each step's x, altitude, distance, bank, pitch and yaw."""
    clip = JourneyClip(Director(flyby.World(terrain, 7), START), seconds)
    return clip, np.array(
        [astuple(clip.at(t).shot.camera)[:6] for t in np.arange(0, seconds, STEP)]
    )


@pytest.mark.parametrize("terrain", ["mountains", "spires", "canyon"])
def test_it_never_touches_the_ground_and_is_low_and_calm(terrain):
    clip, poses = journey(terrain)
    clearance = poses[:, 1] - clip.director.world.height(poses[:, 0], poses[:, 2])
    assert clearance.min() >= 16
    assert np.percentile(clearance, 25) < 55
    velocity = np.diff(poses[:, :3], axis=0) / STEP
    assert np.hypot(velocity[:, 0], velocity[:, 2]) == pytest.approx(CALM, rel=0.02)
    assert np.linalg.norm(np.diff(velocity, axis=0), axis=1).max() / STEP < 26
    assert np.abs(np.diff(np.unwrap(poses[:, 3:], period=360, axis=0), axis=0)).max() / STEP < 22


def test_it_goes_from_one_notable_place_to_the_next_and_never_back():
    clip, poses = journey("mountains")
    places = clip.director.itinerary.places
    assert len({place.kind for place in places}) > 1
    assert (np.diff([place.distance for place in places]) > 0).all()
    assert min(places[0].away(x, distance) for x, _, distance, *_ in poses) < 480


def test_any_second_is_the_same_however_it_is_reached():
    clip, poses = journey("canyon")
    fresh = JourneyClip(Director(clip.director.world, START), 100)
    assert astuple(fresh.at(60).shot.camera)[:6] == pytest.approx(poses[600], abs=1e-6)


def test_a_way_follows_a_winding_valley_and_not_the_straight_line():
    distance, x = np.mgrid[0:3000:10, 0:1500:10] * 1.0

    def valley(distance):
        return 750 + 200 * np.sin(distance / 300)

    metres = 5 * np.minimum(abs(x - valley(distance)), 150) + 50
    source = flyby.World.from_heightmap(metres[::-1], spacing=50, detail=0).source
    start = Bearing(valley(471), 471, 0.0)
    way, end = find_way(source, start, (valley(2500), 2500), 50, np.empty((0, 2)))
    assert abs(way[:, 0] - valley(way[:, 1])).max() < 45
    assert np.hypot(end.x - valley(2500), end.distance - 2500) <= 70


def test_on_real_ground_it_keeps_near_the_data():
    distance, x = np.mgrid[0:3000:20, 0:3000:20] * 1.0
    metres = 500 + 300 * np.sin(x / 200) * np.sin(distance / 260)
    world = flyby.World.from_heightmap(metres, spacing=100, detail=0)
    points = Director(world, flyby.Camera(1500, 0, 1500)).itinerary.points(0, 700)
    assert (abs(points[:, :2] - 1500) < 1500 + 450).all()


def test_it_climbs_through_the_cloud_in_seconds_and_comes_down_again():
    world = flyby.World(LEVEL, wraps=True)
    clip, sides = JourneyClip(Director(world, START), 400), []
    for second in range(340):
        shot = clip.at(second).shot
        base, thickness = cloud_layer(world, shot.look.weather or own_weather(world, 0, 12))
        sides.append(int(np.searchsorted([base, base + thickness], shot.camera.altitude)))
    runs = [(side, len(list(run))) for side, run in groupby(sides)]
    assert [side for side, _ in runs] == [0, 1, 2, 1, 0]
    assert max(runs[1][1], runs[3][1]) < 20 < runs[2][1]
    assert shot.camera.altitude < 50


def test_the_hour_and_the_weather_drift_without_a_jump():
    world = flyby.World("mountains", 7)
    looks = [drift.look_after(flown, world, 0) for flown in np.arange(0, 130_000, CALM)]
    hours = np.unwrap([look.hour for look in looks], period=24)
    assert 0 < np.diff(hours).min() < np.diff(hours).max() < 0.15
    assert hours[-1] - hours[0] > 24
    weathers = np.array([astuple(k.weather or own_weather(world, 0, k.hour)) for k in looks])
    assert np.abs(np.diff(weathers, axis=0)).max() < 0.06
    assert np.ptp(weathers[:, 0]) > 0.3


@pytest.mark.parametrize("speed", [CALM, 400])
def test_a_tour_stays_minutes_in_each_terrain(speed):
    world = unhurried(flyby.World("tour", 7), speed)
    names = [world.terrain_at(speed * second).name for second in range(900)]
    stays = [len(list(run)) for _, run in groupby(names)]
    assert len(stays) > 3
    assert min(stays[:-1]) >= 170
    canyon = flyby.World("canyon")
    assert unhurried(canyon, speed) is canyon
