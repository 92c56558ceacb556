"""The two line modes, on the course and off it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import flyby
from flyby import Camera
from flyby.model.frame import Frame
from flyby.model.lens import make_lens
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.render.classic.ruling import ruling_of
from flyby.render.offscreen import Offscreen
from tests.landscapes import LEVEL

MODES = ("wireframe", "interpolated")
SIZE = (480, 270)
CANYON, FLAT = flyby.World("canyon", 58), flyby.World(LEVEL, wraps=True)


@pytest.fixture(scope="module")
def draw():
    with flyby.Renderer(SIZE, "fast") as renderer:
        yield renderer.render


def filled(picture):
    """The share of the squares in the picture's lower half that have a line in them."""
    return (picture[-120:].reshape(2, 60, 8, -1).max(axis=(1, 3)) > 80).mean()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "camera",
    [
        Camera(-4100, 150, 900, pitch=-8, yaw=90),
        Camera(-4100, 550, 900, pitch=-12, yaw=112.5),
        Camera(256, 500, 900, pitch=-10),
        Camera(900, 1500, -300, bank=20, pitch=-15, yaw=180),
        Camera(900, 600, -300, pitch=-90, yaw=-50),
        Camera(-4100, 400, 900, pitch=-10, yaw=10, fov=15),
    ],
)
def test_the_picture_is_full_at_any_heading_and_height(draw, mode, camera):
    assert filled(draw(CANYON, camera, mode)) > 0.9


@pytest.mark.parametrize("mode", MODES)
def test_the_picture_is_full_over_high_real_ground(draw, mode):
    north, east = np.mgrid[:200, :200] / 12
    metres = 6000 + 500 * np.sin(north) * np.cos(east)
    world = flyby.World.from_heightmap(metres, spacing=90)
    for above in (60, 700):
        camera = Camera(1800, world.height(1800, 1800) + above, 1800, pitch=-12, yaw=30)
        assert filled(draw(world, camera, mode)) > 0.75


def test_the_course_has_ten_curves_and_no_more(draw):
    camera = Camera(altitude=70, distance=-1, pitch=-15)
    lit = draw(FLAT, camera, "wireframe")[:, SIZE[0] // 2].max(axis=1) > 12
    ahead = np.array([(0, 10 - 70, 1 + 51 * k) for k in range(2, 10)])
    _, down, depth = (ahead @ make_lens(camera, SIZE).to_pixel).T
    rows = down / depth
    assert lit[rows.astype(int)].all()
    assert np.abs(np.flatnonzero(lit)[:, None] - rows).min(axis=1).max() < 4
    for flown in flyby.autopilot(CANYON)[::97]:
        assert ruling_of(CANYON, flown).off_course == 0


def places(picture, camera):
    """Where on level ground the brightest pixels of the picture's lower part lie."""
    rows, columns = np.nonzero(picture[150:, :, 0] > 50)
    rays = np.c_[columns + 0.5, rows + 150.5, np.ones(len(rows))] @ make_lens(camera, SIZE).to_ray
    offsets = rays * ((10 - camera.altitude) / rays[:, 1:2])
    return camera.x + offsets[:, 0], camera.distance + offsets[:, 2]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("yaw", [75, 83, 90, 101, -95])
def test_curves_lie_across_the_heading_and_stay_put_as_the_craft_turns_and_climbs(draw, mode, yaw):
    camera = Camera(300 + yaw, 420 + yaw, 7 * yaw, pitch=-25, yaw=yaw)
    x, _ = places(draw(FLAT, camera, mode), camera)
    assert len(x) > SIZE[0]
    assert np.abs((x + 25.5) % 51 - 25.5).max() < 8


@pytest.mark.parametrize("mode", MODES)
def test_no_small_step_of_a_turn_or_a_climb_changes_the_picture_much(draw, mode):
    """Each is taken across a place where the lines begin to change.

    At a slant the sweep alone moves up to 0.3% of the pixels, at any heading.
    """
    start = Camera(256, 100, 40, pitch=-10)
    steps = [("yaw", yaw) for yaw in (19.5, 22.5, 25.5, 45, 180, 360)]
    for name, value in [*steps, ("altitude", 135), ("altitude", 200), ("x", 128), ("pitch", -27)]:
        cameras = (replace(start, **{name: value + by}) for by in (-1e-3, 1e-3))
        ((a, b),) = pairwise(draw(CANYON, camera, mode).astype(int) for camera in cameras)
        assert (np.abs(a - b).max(axis=2) > 40).mean() < 0.004, (name, value)


@pytest.mark.parametrize(("mode", "retro"), [(m, retro) for m in MODES for retro in (False, True)])
def test_a_lake_above_the_sea_is_drawn_as_water(draw, mode, retro):
    metres = 2000 + np.add.outer(np.arange(120.0), np.arange(120.0))
    metres[20:100, 20:100] = 1990
    world = flyby.World.from_heightmap(metres, spacing=60)
    assert world.water(720, 600) > 0
    picture = draw(
        world, Camera(720, world.height(720, 400) + 60, 400, pitch=-25), mode, retro=retro
    )
    _, green, blue = picture[picture[..., 2] > 120].T.astype(int)
    assert np.median(green / blue) > (0.55 if retro else 0.9)


def test_the_labs_views_keep_to_the_courses_curves_however_they_are_turned():
    camera = Camera(100, 170, 0, pitch=-30, yaw=40)
    with Offscreen(SIZE, "fast") as offscreen:
        picture = offscreen.picture(Frame(Shot(FLAT, camera, Look("wireframe"), on_course=True)))
    _, distance = places(picture, camera)
    assert len(distance) > SIZE[0]
    assert np.abs((distance + 25.5) % 51 - 25.5).max() < 3
