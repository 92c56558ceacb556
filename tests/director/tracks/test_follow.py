"""The camera glides, and keeps the marker in sight."""

from dataclasses import astuple

import numpy as np
import pytest

import flyby
from flyby.director.tracks.drape import drape
from flyby.director.tracks.sun import RealSun
from flyby.model.lens import make_lens
from tests.director.tracks import helpers
from tests.director.tracks.helpers import ground, hairpins, points, read, way

FPS = 30
LINE = way([(-3000, -2000), (-3000, 0)], 4.0)
NOISE = np.random.default_rng(5).normal(0, 5, (len(hairpins()), 2))
TURNS = np.arange(0, 150, 0.1)
TRACKS = {
    "hairpins": lambda: [points(hairpins() + NOISE, times=4.0)],
    "gorge": lambda: [points(helpers.gorge(), None, None)],
    "flight": lambda: [points(*helpers.flight())],
    "there and back": lambda: [points(way([(-2000, 0), (1000, 0), (-2000, 5)], 5.0))],
    "laps": lambda: [points(np.stack([70 * np.cos(TURNS) - 2000, 50 * np.sin(TURNS)], 1))],
    "two days": lambda: [points(LINE[:300]), points(LINE[:300] + 4000, None, None)],
    "two points": lambda: [points([(0, 0), (30, 0)])],
}


def measured(world, cameras, size):
    """The cameras' figures, the marker's place in each picture from 0 to 1, and if it is hidden."""
    figures, markers = np.array([astuple(camera) for camera in cameras]), cameras.markers
    sights = markers - figures[:, :3]
    seen = np.array([s @ make_lens(c, size).to_pixel for s, c in zip(sights, cameras, strict=True)])
    assert (seen[:, 2] > 0).all()
    rays = (markers - np.linspace(0, 1, 120)[1:, None, None] ** 2 * sights)[:, ::3]
    hidden = (world.elevation(rays[..., 0], rays[..., 2]) / world.metres > rays[..., 1]).any(axis=0)
    return figures, seen[:, :2] / seen[:, 2:] / size, hidden


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)], ids=["wide", "upright"])
@pytest.mark.parametrize("name", TRACKS)
def test_the_camera_glides_and_sees_the_marker(world, tmp_path, name, size):
    track = read(tmp_path, *TRACKS[name]())
    cameras = flyby.follow(world, track, fps=FPS, aspect=size[0] / size[1])
    figures, places, hidden = measured(world, cameras, size)
    assert abs(places - 0.5).max() < 0.45
    assert hidden.mean() <= 0.02
    eyes, turns = figures[:, :3], figures[:, 4:6]
    assert (eyes[:, 1] - world.elevation(eyes[:, 0], eyes[:, 2]) / world.metres).min() > 5
    assert abs(np.diff(turns, axis=0)).max() * FPS < 30  # degrees a second

    following = slice(6 * FPS, -6 * FPS)
    ranges = np.linalg.norm(eyes - cameras.markers, axis=1)[following]
    assert abs(np.diff(turns[following], axis=0)).max() * FPS < 17
    assert abs(np.diff(turns[following], 2, axis=0)).max() * FPS**2 < 10
    if name != "two days":
        assert ranges.max() < 1.5 * ranges.min()
        jolts = np.linalg.norm(np.diff(eyes[following], 2, axis=0), axis=1) * FPS**2
        assert jolts.max() < 0.25 * ranges.mean()


def test_the_camera_does_not_swing_with_each_hairpin(world, climb):
    yaws = np.array([camera.yaw for camera in flyby.follow(world, climb, fps=10)[60:-60]])
    assert abs(np.diff(yaws)).sum() < 180  # the way itself turns through 1,800 degrees


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), (500, 500)])
def test_it_opens_and_closes_on_the_whole_route(world, climb, size):
    cameras = flyby.follow(world, climb, fps=5, aspect=size[0] / size[1])
    for camera in (cameras[0], cameras[-1]):
        seen = (cameras.markers - astuple(camera)[:3]) @ make_lens(camera, size).to_pixel
        places = seen[:, :2] / seen[:, 2:] / size
        assert abs(places - 0.5).max() < 0.45
        assert np.ptp(places, axis=0).max() > 0.5
    for marker, end in zip(cameras.markers[[0, -1]], (0, -1), strict=True):
        place = world.locate(climb.latitudes[end], climb.longitudes[end])
        assert marker[::2] == pytest.approx(place, abs=0.01)


@pytest.mark.parametrize("seconds", [0.01, 1, 5, 3600])
def test_any_length_keeps_the_marker_in_the_picture(world, climb, seconds):
    cameras = flyby.follow(world, climb, seconds, fps=25)
    assert len(cameras) == np.ceil(25 * seconds)
    _, places, hidden = measured(world, cameras[:: len(cameras) // 300 + 1], (1600, 900))
    assert abs(places - 0.5).max() < 0.47
    assert hidden.mean() <= 0.02


def test_a_longer_route_has_a_longer_film(world, climb, tmp_path):
    short = read(tmp_path, points(LINE[:100]))
    assert 15 * 60 <= len(flyby.follow(world, short)) < len(flyby.follow(world, climb)) <= 120 * 60


def test_a_pause_takes_no_film_time(world, tmp_path):
    clock = 3.0 * np.arange(len(LINE)) + np.where(np.arange(len(LINE)) > 250, 7200, 0)
    markers = flyby.follow(world, read(tmp_path, points(LINE, times=clock)), fps=10).markers
    steps = np.diff(markers[60:-60, 2])
    assert steps.min() > 0.98 * steps.max()


def test_slices_keep_their_markers(world, climb):
    cameras = flyby.follow(world, climb, fps=10)
    assert np.array_equal(cameras[50:200:3].markers, cameras.markers[50:200:3])
    assert cameras[50:200:3][1] == cameras[53]


@pytest.mark.parametrize(
    "recorded", [lambda h: h - 40, lambda h: h + 150, lambda h: h / 0.3048, lambda h: None]
)
def test_a_walk_is_draped_whatever_its_heights(world, tmp_path, recorded):
    track = read(tmp_path, points(hairpins(), recorded(ground(*hairpins().T)), None))
    x, altitude, distance = flyby.follow(world, track, fps=5).markers.T
    assert altitude - world.height(x, distance) == pytest.approx(0.4, abs=0.35)


def test_a_flight_is_in_the_air_between_its_ends(world, tmp_path):
    x, altitude, distance = flyby.follow(world, read(tmp_path, *TRACKS["flight"]())).markers.T
    above = (altitude - world.height(x, distance)) * world.metres
    assert max(above[0], above[-1]) < 5 < 500 < above.max()


def test_with_no_heights_the_climb_is_the_grounds(world, tmp_path):
    trail = drape(world, read(tmp_path, points(way([(0, -2000), (0, 0)]), None)))
    assert trail.figures[-1] == pytest.approx((2000, 883, 1900), rel=0.02)


def test_ground_and_track_cross_the_date_line(tmp_path):
    world = flyby.World.from_heightmap(helpers.write_tiles(tmp_path / "fiji", helpers.DATE_LINE))
    track = read(tmp_path, points(way([(-1500, 0), (1500, 0)], 5.0), frame=helpers.DATE_LINE))
    markers = flyby.follow(world, track, fps=5).markers * world.metres
    assert np.ptp(markers[:, 0]) == pytest.approx(3000, rel=0.01)
    assert markers[:, 1].max() == pytest.approx(1900, abs=15)


def test_the_real_sun_stands_where_it_stood(world, tmp_path):
    # From 07:00 UTC to the local noon of midsummer's day, at 46.5 degrees north and 8 east.
    track = read(tmp_path, points(LINE, times=np.linspace(0, 4.5 * 3600, len(LINE))))
    pace = flyby.follow(world, track).at.pace
    sun = RealSun(track, pace)
    assert sun.at(0.0)[1] == pytest.approx((88.6, 32.2), abs=0.7)
    assert sun.at(pace.duration)[1] == pytest.approx((180, 66.9), abs=0.7)


def test_what_cannot_be_followed_is_named(world, climb, tmp_path):
    away = read(tmp_path, points(LINE + 50_000))
    for arguments, said in [
        ((world, away), r"outside the ground: the track spans 46\.9.*, and .*png.* 46\.\d+°N to"),
        ((flyby.World(), climb), "needs real ground"),
        ((flyby.World.from_heightmap(np.eye(8), spacing=30), climb), "where on Earth"),
        ((world, "walk.gpx"), "Track.read"),
        ((world, climb, -1), "seconds"),
        ((world, climb, None, 0), "fps"),
        ((world, climb, None, 60, 0), "aspect"),
    ]:
        with pytest.raises(flyby.FlybyError, match=said):
            flyby.follow(*arguments)
