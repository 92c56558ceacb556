"""The finder, on ground whose every feature is known."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

import flyby
from flyby.director.composition import compose
from flyby.director.places import DISTRICT, Finder
from flyby.director.scout import finest, scouted
from flyby.director.survey import around
from flyby.ground.hillshade import hillshade
from flyby.model.handling import short_way
from flyby.model.hours import sun_at
from tests.landscapes import LEVEL

SPOTS = {
    "summit": (700, 700),
    "pass": (1900, 700),
    "lake": (700, 2000),
    "gorge": (1900, 2000),
    "island": (3500, 1000),
}


@cache
def model():
    """A plain at 100 with one of each, and a sea on the right. A unit is 5 m."""
    distance, x = np.mgrid[0:3000:8, 0:4200:8] * 1.0

    def bump(at, across, along=None):
        return np.exp(
            -(((x - at[0]) / across) ** 2) - ((distance - at[1]) / (along or across)) ** 2
        )

    ground = 100 + 200 * bump(SPOTS["summit"], 150)
    ground += sum(150 * bump((1900 + side, 700), 130) for side in (-150, 150))
    ground -= 90 * bump(SPOTS["gorge"], 50, 500)
    ground = np.maximum(ground - 60 * bump(SPOTS["lake"], 260), 70 * (x < 1300))
    ground -= 120 * np.clip((x - 2600) / 250, 0, 1) - 90 * bump(SPOTS["island"], 90)
    return flyby.World.from_heightmap(5 * ground[::-1], "plains", spacing=40, detail=0, sea=0)


@cache
def found():
    return Finder(model().source).near(2000, 1500, 4000)


@pytest.mark.parametrize("kind", SPOTS)
def test_each_feature_is_found_where_it_is_and_called_what_it_is(kind):
    best = next(place for place in found() if place.kind == kind)
    assert best.away(*SPOTS[kind]) < (150 if kind in ("lake", "gorge") else 25)


def test_a_summit_has_its_true_height_and_a_gorge_its_depth():
    summit, gorge = (next(p for p in found() if p.kind == kind) for kind in ("summit", "gorge"))
    assert (summit.altitude, summit.relief) == pytest.approx((300, 200), rel=0.04)
    assert 55 < gorge.relief < 90


def test_nothing_is_found_beyond_the_data_or_on_level_ground():
    left, near, right, far = model().source.extent
    assert all(left <= p.x <= right and near <= p.distance <= far for p in found())
    assert Finder(flyby.World(LEVEL, wraps=True).source).near(0, 0, DISTRICT) == []


def test_a_place_is_the_same_from_wherever_it_is_looked_for():
    source = flyby.World("mountains", 7).source
    one, other = (Finder(source).near(x, -3000, 1500) for x in (5000, 6000))
    shared = [place for place in one if place.away(6000, -3000) <= 1500]
    assert len(shared) > 3
    assert set(shared) <= set(other)


def test_a_square_round_each_sample_is_gathered():
    values = np.random.default_rng(1).random((9, 14))
    assert around(values, 2, np.max)[4, 7] == values[2:7, 5:10].max()
    assert around(values, 1, np.mean)[1, 12] == pytest.approx(values[:3, 11:].mean())


@pytest.mark.parametrize("kind", ["summit", "lake", "island"])
def test_a_view_shows_its_place_off_centre_from_above_the_ground_in_a_light_from_the_side(kind):
    place = next(place for place in found() if place.kind == kind)
    view = compose(model(), place, 16 / 9, Counter())
    camera, point = view.camera, np.array([place.x, place.altitude + 2, place.distance])
    way = np.linspace(point, [camera.x, camera.altitude, camera.distance], 200)
    assert (way[:, 1] > model().height(way[:, 0], way[:, 2])).all()
    assert camera.altitude > model().height(camera.x, camera.distance) + 10
    straight = camera.looking_at(*point)
    assert 5 < abs(short_way(straight.yaw - camera.yaw)) < 15
    assert abs(straight.pitch - camera.pitch) < 16
    azimuth, elevation = sun_at(view.hour)
    assert 40 < abs(short_way(azimuth - camera.yaw)) < 140
    assert 5 < elevation < 35


def test_the_scout_gives_twelve_views_even_of_open_sea():
    sea = flyby.World(flyby.Terrain(heights=(-100,) * 7, spread=(0,) * 7, roughness=0), wraps=True)
    views = finest(list(scouted(sea, 0, 0, 1.0, 9.0)), sea)
    assert len({view.camera for view in views}) == 12
    assert {view.hour for view in views} == {9.0}


def test_relief_is_lit_from_the_top_left_with_water_blue_and_has_no_seams():
    source = model().source
    picture = hillshade(source, 0, 0, 400, 300, 10).astype(int)
    north_west, south_east = picture[299 - 78, 62], picture[299 - 62, 78]
    assert north_west.sum() > south_east.sum() + 100
    for red, _, blue in (picture[299 - 200, 70], picture[299 - 200, 350]):  # the lake and the sea
        assert blue > red + 50
    part = hillshade(source, 600, 500, 30, 20, 10)
    assert np.abs(part - picture[230:250, 60:90]).max() <= 1
