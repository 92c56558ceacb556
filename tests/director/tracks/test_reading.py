"""A GPX file, as devices and sites write it, gives the way that was travelled."""

import numpy as np
import pytest

import flyby
from flyby.director.tracks import gpx as reader
from tests.director.tracks.helpers import (
    ALPS,
    DATE_LINE,
    MORNING,
    gpx,
    points,
    read,
    way,
    waypoint,
)

LINE = way([(0, 0), (0, 2000)])
SHORT = way([(0, 0), (300, 0)], 30.0)


def easts(track):
    return ALPS.from_degrees(track.latitudes, track.longitudes)[0]


@pytest.mark.parametrize("times", [1.0, None])
def test_noise_inflates_neither_distance_nor_climb(tmp_path, times):
    random = np.random.default_rng(1)
    heights = 500 - 50 * np.cos(LINE[:, 1] / 1000 * 2 * np.pi) + random.normal(0, 4, len(LINE))
    track = read(tmp_path, points(LINE + random.normal(0, 4, LINE.shape), heights, times))
    assert track.distance == pytest.approx(2000, rel=0.03)
    assert track.climb == pytest.approx(200, rel=0.06)


def test_level_ground_has_no_climb_however_noisy(tmp_path):
    heights = 500 + np.random.default_rng(2).normal(0, 6, len(LINE))
    assert read(tmp_path, points(LINE, heights)).climb < 15


def test_a_clean_track_keeps_its_turning_point(tmp_path):
    track = read(tmp_path, points(way([(0, 0), (600, 0), (0, 1)])))
    assert track.distance == pytest.approx(1200, abs=10)


@pytest.mark.parametrize("times", [1.0, None])
@pytest.mark.parametrize("strays", [[700], [700, 701, 702], [0], [0, 1], [-1], [300, 302, 900]])
def test_a_stray_point_is_left_out(tmp_path, strays, times):
    places = LINE.copy()
    places[strays, 0] += 1000
    track = read(tmp_path, points(places, None, times))
    assert track.distance == pytest.approx(2000, abs=5)
    assert abs(easts(track)).max() < 1
    assert not track.resumes.any()


def test_a_stray_is_known_among_points_far_apart(tmp_path):
    places = way([(0, 0), (0, 4000)], 100.0)
    places[20, 0] = 1000
    assert read(tmp_path, points(places, None, 80.0)).distance == pytest.approx(4000, abs=5)


def test_a_point_with_no_fix_is_left_out(tmp_path):
    assert read(tmp_path, '<trkpt lat="0" lon="0"/>' * 9 + points(LINE)).distance < 2001


@pytest.mark.parametrize("timed", [True, False])
def test_a_long_rest_adds_no_distance(tmp_path, timed):
    random, wander = np.random.default_rng(3), np.zeros((3600, 2))
    for n in range(1, len(wander)):
        wander[n] = 0.97 * wander[n - 1] + random.normal(0, 1.2, 2)
    places = np.vstack([LINE[:700], LINE[700] + wander, LINE[700:]])
    track = read(tmp_path, points(places, None, 1.0 if timed else None))
    assert track.distance == pytest.approx(2000, rel=0.03)


def test_a_slow_climb_is_no_rest(tmp_path):
    assert read(tmp_path, points(way([(0, 0), (0, 400)], 0.5), times=10.0)).distance > 390


@pytest.mark.parametrize("segments", [1, 2])
def test_a_nights_gap_is_not_walked_or_climbed(tmp_path, segments):
    day = np.arange(len(LINE))
    days = points(LINE, 100 + day / 100, day), points(LINE + 3000, 900 + day / 100, day + 61200)
    track = read(tmp_path, *(days if segments == 2 else ["".join(days)]))
    assert track.resumes.sum() == 1
    assert (track.distance, track.climb) == pytest.approx((4000, 30.8), abs=3)


def test_segments_that_meet_are_joined_in_the_order_of_their_times(tmp_path):
    clock = np.arange(len(LINE))
    track = read(tmp_path, points(LINE[800:], None, clock[800:]), "", points(LINE[:800], None))
    assert not track.resumes.any()
    assert track.distance == pytest.approx(2000, abs=1)


def test_a_route_keeps_every_corner(tmp_path):
    corners = [*way([(0, 0), (0, 200)], 20.0), (2000, 200), (0, 210), (0, 5000)]
    route = f"<rte><name>Plan</name>{points(corners, None, None, tag='rtept')}</rte>"
    track = read(tmp_path, before=f"{route}<trk><trkseg/></trk>")
    assert (track.name, track.heights, track.times, track.climb) == ("Plan", None, None, None)
    assert track.distance == pytest.approx(8990, abs=1)


def test_a_track_crosses_the_date_line(tmp_path):
    track = read(tmp_path, points(way([(-1000, 0), (1000, 0)]), frame=DATE_LINE))
    assert track.distance == pytest.approx(2000, abs=1)
    assert track.extent == "17.000°S, 179.991°E to 179.991°W"


def test_times_are_kept_only_if_they_are_believable(tmp_path):
    clock = np.arange(len(SHORT)) * 20.0
    assert read(tmp_path, points(SHORT, times=clock - MORNING - 2**31)).times is None  # 1901
    assert read(tmp_path, points(SHORT, times=0 * clock)).times is None
    assert read(tmp_path, points(SHORT, times=-clock)).times is None
    some = np.where(np.arange(len(SHORT)) % 5, np.nan, clock)
    assert read(tmp_path, points(SHORT, times=some)).times - MORNING == pytest.approx(clock, abs=1)


def test_one_height_for_every_point_is_no_height(tmp_path):
    assert read(tmp_path, points(SHORT, np.zeros(len(SHORT)))).heights is None


@pytest.mark.parametrize(
    ("name", "declared", "saved"),
    [
        ("富士山 <&> Ελλάδα", "UTF-8", "utf-8-sig"),
        ("富士山 <&> Ελλάδα", "UTF-8", "utf-16"),
        ("Großglockner", "ISO-8859-1", "latin-1"),
        ("Großglockner", "ISO-8859-1", "utf-8"),
        ("Эльбрус", "windows-1251", "cp1251"),
    ],
)
def test_a_name_reads_however_it_is_saved(tmp_path, name, declared, saved):
    text = gpx(points(SHORT), name=name).replace("UTF-8", declared).replace("\n", "\r\n")
    (path := tmp_path / "a.gpx").write_bytes(text.encode(saved))
    assert flyby.Track.read(str(path)).name == name


def test_a_track_with_no_name_has_its_files(tmp_path):
    assert read(tmp_path, points(SHORT), name=" \n").name == "walk"


WHOLE = gpx(points(SHORT))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("<kml/>", "is not GPX"),
        (WHOLE[:600], "is cut off: .*line 8"),
        (WHOLE.replace("A walk", "this & that"), "is damaged: .*line 3"),
        (WHOLE.replace('lat="46.5', 'lat="46,5'), "is damaged: .*46,5"),
        (WHOLE.replace('lat="46.', 'lat="146.'), "latitude 146.5"),
        (WHOLE.replace("<gpx", '<!DOCTYPE a [<!ENTITY b "c">]><gpx'), "entities"),
        (gpx(before=waypoint("Hut", 0, 0)), "only waypoints, at 46.500°N, 8.000°E"),
        (gpx(""), "no track or route"),
        (gpx(points(SHORT[:1])), "goes nowhere"),
        (gpx(points(0 * LINE)), "goes nowhere"),
        ("<gpx>" + "<wpt/>" * (reader.MOST_POINTS + 1), "the limit is 500,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, said):
    (path := tmp_path / "bad.gpx").write_text(text)
    with pytest.raises(flyby.FlybyError, match=f"bad.gpx.* {said}|bad.gpx {said}"):
        flyby.Track.read(path)
