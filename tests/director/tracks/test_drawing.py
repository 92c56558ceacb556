"""The trail, the marker and the overlay, in real pictures."""

from dataclasses import astuple, replace

import numpy as np
import pytest
from PIL import Image

import flyby
from flyby.director.tracks.drape import drape
from flyby.director.tracks.take import Filmed, Traced
from flyby.hud.marker import INK, pen_for
from flyby.hud.sheet import Sheet
from flyby.hud.text.font import font, font_for
from flyby.hud.track import draw_track
from flyby.model.frame import Frame, Text
from flyby.model.lens import make_lens
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.model.trail import Caption, Trace
from flyby.render.offscreen import Offscreen
from tests.director.tracks.helpers import points, read, way

SIZE = (480, 270)
ORANGE = 255 * np.array(INK[:3])


def inked(picture):
    return abs(np.asarray(picture)[..., :3] - ORANGE).max(axis=-1) < 12


def pixels(places, camera):
    seen = (places - astuple(camera)[:3]) @ make_lens(camera, SIZE).to_pixel
    return tuple((seen[:, :2] / seen[:, 2:]).astype(int).T[::-1])


@pytest.fixture(scope="module")
def over_the_peak(world, tmp_path_factory):
    """A trail from the south over the summit, and a camera that sees only its near side."""
    line = way([(0, -1800), (0, 0), (0, 600), (500, 600)], 5.0)
    trail = drape(world, read(tmp_path_factory.mktemp("peak"), points(line)))
    x, altitude, distance = trail.places[0]
    camera = flyby.Camera(x + 150, altitude + 170, distance - 250, fov=80)
    return trail, camera.looking_at(*trail.places[500])


@pytest.mark.parametrize(
    ("path", "quality", "mode"),
    [
        ("sweep", "fine", "raytraced"),
        ("sweep", "fast", "raytraced"),
        ("mesh", "fine", "raytraced"),
        ("sweep", "fast", "wireframe"),
        ("sweep", "fast", "interpolated"),
    ],
)
def test_the_trail_is_whole_in_the_open_and_faint_behind_hills(
    world, over_the_peak, monkeypatch, path, quality, mode
):
    monkeypatch.setenv("FLYBY_PATH", path)
    trail, camera = over_the_peak
    shot = Shot(world, camera, Look(mode))
    with Offscreen(SIZE, quality) as offscreen:
        bare, drawn, half = (
            offscreen.picture(Frame(replace(shot, trace=trace)))[..., :3].astype(float)
            for trace in (None, Trace(trail, trail.length), Trace(trail, trail.along[300]))
        )
    share = ((drawn - bare) * (ORANGE - bare)).sum(-1) / ((ORANGE - bare) ** 2).sum(-1)
    near, behind = (pixels(trail.places[part], camera) for part in (np.s_[40:560], np.s_[900:1080]))
    assert share[near].min() > 0.6  # a pixel may lie half off so thin a line
    if mode == "raytraced":
        assert 0.2 < np.median(share[behind]) < 0.35
    assert np.array_equal(half[behind], bare[behind])
    assert (drawn != bare).any(axis=-1).mean() < 0.02


def test_the_trail_is_as_wide_near_as_far_and_may_pass_the_camera(world, over_the_peak):
    trail, _ = over_the_peak
    x, altitude, distance = trail.places[100]
    camera = flyby.Camera(x, altitude + 30, distance, pitch=-5)
    shot = Shot(world, camera, Look("wireframe"), trace=Trace(trail, trail.along[600]))
    shot = replace(shot, on_course=True)  # so that few curves cross it
    with Offscreen((1280, 720), "fast") as offscreen:
        red = offscreen.picture(Frame(shot))[420:, 620:660, 0] / 255  # below the marker
    assert np.median(red.sum(axis=1)) == pytest.approx(2.8 * pen_for((1280, 720)), abs=0.5)
    assert red.sum(axis=1).std() < 0.5


def test_a_gap_is_not_drawn(world, tmp_path):
    days = (points(way([(x, -2000), (x + 500, -2000)], 5.0), times=None) for x in (-1500, 0))
    trail = drape(world, read(tmp_path, *days))
    x, altitude, distance = trail.places.mean(axis=0)
    camera = flyby.Camera(x, altitude + 400, distance, pitch=-90)
    shot = Shot(world, camera, Look("wireframe"), trace=Trace(trail, trail.length))
    with Offscreen(SIZE, "fast") as offscreen:
        columns = (offscreen.picture(Frame(shot))[..., 0] > 200).any(axis=0)
    assert columns[90:140].all()
    assert columns[340:390].all()
    assert not columns[170:310].any()


def words(take, seconds, size=(1280, 720)):
    moment, sheet = take.at(seconds), Sheet(size)
    draw_track(sheet, moment.shot, moment.caption)
    return [mark.text for mark in sheet.marks if isinstance(mark, Text)]


def test_the_overlay_counts_and_names_the_waypoints_as_they_pass(world, climb):
    flyover = flyby.follow(world, climb).at
    take = Traced(Filmed(flyover, Look()), flyover.pace, Caption(credit="By a survey"))
    assert words(take, 0.0)[:5] == ["A walk", "DISTANCE", "0.0 km", "CLIMB", "0 m"]
    last = words(take, take.duration)
    assert {f"{climb.distance / 1000:.1f} km", f"{climb.climb:,.0f} m", "By a survey"} < set(last)
    imperial = words(replace(take, caption=Caption("imperial")), take.duration)
    assert {f"{climb.distance / 1609.344:.1f} mi", f"{climb.climb / 0.3048:,.0f} ft"} < set(
        imperial
    )

    each_second = [words(take, second) for second in range(int(take.duration))]
    summit = int(flyby.follow(world, climb, fps=1).markers[:, 1].argmax())
    named = [second for second, shown in enumerate(each_second) if "Summit" in shown]
    assert summit in named
    assert len(named) <= 4
    assert not any("Elsewhere" in shown for shown in each_second)


def test_a_long_name_is_cut_to_the_picture(world, climb):
    flyover = flyby.follow(world, replace(climb, name="Very " * 9000), aspect=9 / 16).at
    name = words(Traced(Filmed(flyover, Look()), flyover.pace), 0.0, (1080, 1920))[0]
    assert name.startswith("Very Very Very")
    assert name.endswith("…")
    assert len(name) < 60


def test_a_script_that_the_huds_typeface_lacks_is_found_on_the_machine():
    def drawn(face, letter):
        return bytes(face.getmask(letter))

    assert font_for("Эльбрус", 20) is font(20)
    assert drawn(font(20), "ზ") == drawn(font(20), "ა")  # the same empty box
    assert drawn(font_for("ყაზბეგი", 20), "ზ") != drawn(font_for("ყაზბეგი", 20), "ა")


@pytest.mark.parametrize("shutter", [0, 180])
def test_a_film_shows_the_marker_where_follow_says(world, climb, tmp_path, shutter):
    cameras = flyby.follow(world, climb, fps=30)[400:402]
    options = {"size": SIZE, "quality": "fast", "shutter": shutter, "time_of_day": "real"}
    flyby.film(world, cameras, tmp_path / "%d.png", track=climb, **options)
    for path, camera, marker in zip(
        sorted(tmp_path.iterdir()), cameras, cameras.markers, strict=True
    ):
        with Image.open(path) as picture:
            assert inked(picture)[pixels(marker[None], camera)].all()
            assert inked(picture).sum() > 100


def test_a_picture_from_any_camera_shows_the_whole_trail(world, over_the_peak, tmp_path):
    trail, camera = over_the_peak
    track = read(tmp_path, points(way([(0, -1800), (0, 0)], 5.0)))
    flyby.film(world, camera, tmp_path / "a.png", size=SIZE, quality="fast", track=track, hud=False)
    with Image.open(tmp_path / "a.png") as picture:
        assert inked(picture)[pixels(trail.places[40:560], camera)].mean() > 0.9
