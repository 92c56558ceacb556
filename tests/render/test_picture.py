"""Properties of the picture, drawn for real."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Camera, Leg, Route, World
from flyby.model.frame import Frame
from flyby.model.look import MODES, Look
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen
from flyby.render.visibility.finder import PATHS
from tests.landscapes import LEVEL, difference, shaped
from tests.render.views import pixel

every_mode = pytest.mark.parametrize("mode", MODES)
CANYON = World("canyon", 7, wraps=True)
IN_THE_GORGE = flyby.autopilot(CANYON)[200]


def lines_in(column, floor=30):
    lit = column.max(axis=1) > floor
    return int((lit[1:] & ~lit[:-1]).sum())


def test_a_picture_is_an_array_of_its_own_with_the_sky_on_top(renderer):
    picture = renderer.render(World("desert", wraps=True), Camera(altitude=60))
    kept = picture.copy()
    renderer.render(CANYON, IN_THE_GORGE)
    assert (picture.shape, picture.dtype, picture.flags.c_contiguous) == ((180, 320, 3), "u1", True)
    assert (picture == kept).all()
    (red, _, blue), (sand_red, _, sand_blue) = picture[0].mean(0), picture[-1].mean(0)
    assert blue > red and sand_red > sand_blue


@pytest.mark.parametrize(
    ("quality", "mode", "retro"),
    [("fine", "raytraced", False), *product(["fast"], MODES, [False, True])],
)
def test_the_same_arguments_give_the_same_pixels_whatever_came_before(
    renderers, quality, mode, retro
):
    renderer = renderers[quality]
    first = renderer.render(CANYON, IN_THE_GORGE, mode, retro=retro)
    renderer.render(World("spires", 1, wraps=True), IN_THE_GORGE, mode, retro=retro)
    for back in (1024, 40, -30):
        moved = replace(IN_THE_GORGE, distance=IN_THE_GORGE.distance - back, yaw=back)
        renderer.render(CANYON, moved, mode, retro=retro, time_of_day=back % 24)
    assert (renderer.render(CANYON, IN_THE_GORGE, mode, retro=retro) == first).all()


def test_a_change_of_terrain_is_drawn_as_if_it_had_always_been_there(renderers):
    renderer, camera = renderers["fast"], Camera(altitude=160, distance=-200)
    changed = World(CANYON.route.then(Leg(6, (TERRAINS["spires"],))), 7, wraps=False)
    before = renderer.render(World("canyon", 7, wraps=False), camera, time_of_day="dusk")
    after = renderer.render(changed, camera, time_of_day="dusk")
    renderer.render(World("plains", wraps=True), camera)
    assert (renderer.render(changed, camera, time_of_day="dusk") == after).all()
    assert (before != after).any()


@every_mode
def test_the_picture_is_the_same_a_hundred_million_units_on(renderer, mode):
    world = World(Route((Leg(0, (TERRAINS["mountains"],)),), period=20), 3, wraps=True)
    near = Camera(300.25, 60, 130.375)
    far = replace(near, x=near.x + 512 * 10**6, distance=near.distance + 1020 * 10**5)
    assert difference(renderer.render(world, near, mode), renderer.render(world, far, mode)) < 0.01


@every_mode
def test_nothing_pops_when_a_curve_arrives(renderer, mode):
    world = World("mountains", 2, wraps=True)
    frames = [
        renderer.render(world, Camera(altitude=120, distance=510 + step / 1000), mode)
        for step in (-1, 1)
    ]
    assert difference(*frames) < 0.1
    assert (np.abs(frames[0].astype(int) - frames[1]).max(axis=2) > 40).sum() < 12


def test_steering_sideways_changes_nothing_but_the_viewpoint(renderers):
    """The same places, seen from two sides, have the same colours."""
    world, colours = World("plains", 3, wraps=True), []
    places = [(x, world.height(x, d), d) for x in range(220, 290, 3) for d in range(130, 240, 5)]
    for x in (246, 266):
        camera = Camera(x, 110, 0, pitch=-32)
        picture = renderers["fine"].render(world, camera)
        colours.append([picture[pixel(camera, *place)][1] for place in places])
    assert np.corrcoef(colours)[0, 1] > 0.93


@pytest.mark.parametrize(
    "angles",
    [
        {"distance": 10},
        {"distance": 10, "bank": 8, "yaw": -10, "pitch": -6, "fov": 80},
        {"distance": 370, "yaw": 180, "bank": -120, "fov": 100},
        {"x": 200, "distance": 50, "yaw": 18, "pitch": -20},
    ],
)
def test_the_wireframe_lies_on_the_curves_looking_either_way_along_the_course(renderers, angles):
    world, camera = World("plains", 1, wraps=True), Camera(altitude=70, **angles)
    picture = renderers["fast"].render(world, camera, "wireframe").max(axis=2)
    for x in range(200, 300, 7):
        row, column = pixel(camera, x, max(world.curve(4)[x], 0), 204)
        assert picture[row - 1 : row + 2, column - 1 : column + 2].max() > 90
    assert (picture > 40).mean() < (0.25 if camera.yaw == 180 else 0.12)  # off it there are more


def test_there_are_ten_curves_and_they_fade_with_depth():
    with flyby.Renderer((1200, 1200), "fast") as renderer:
        column = renderer.render(
            World(LEVEL, wraps=True), Camera(256, 90, -20, pitch=-50, fov=120), "wireframe"
        )
    blue = column[:, 600, 2].astype(int)
    peaks = blue[1:-1][(blue[1:-1] > blue[:-2]) & (blue[1:-1] >= blue[2:]) & (blue[1:-1] > 10)]
    assert len(peaks) == 10
    assert peaks[0] < 0.5 * peaks[-1]


@pytest.mark.parametrize(("altitude", "seen"), [(206, False), (330, True)])
def test_a_plateau_hides_the_curve_behind_it_until_the_craft_climbs(renderer, altitude, seen):
    world = World(Route((Leg(-30, (shaped((200,) * 7),)), Leg(1, (LEVEL,)))), wraps=True)
    camera = Camera(256, altitude, 0, pitch=-25)
    picture = renderer.render(world, camera, "wireframe")
    row, column = pixel(camera, 256, world.height(256, 306), 306)
    assert picture[row - 1 : row + 2, column].any() == seen


def test_inter_curves_fill_the_pairs_without_smearing_and_the_curves_stand_out():
    with flyby.Renderer((960, 540), "fast") as renderer:
        camera = Camera(256, 40, 10, pitch=-18)
        curves, both = (
            renderer.render(World(LEVEL, wraps=True), camera, mode) for mode in MODES[:2]
        )
    assert lines_in(both[:, 480], 60) > 25 + lines_in(curves[:, 480], 60)
    on_curve, brightness = curves.max(axis=2) > 0, both.sum(axis=2)
    assert brightness[on_curve].max() > 1.5 * brightness[~on_curve].max()
    between = both[~on_curve[:, 480], 480, 2].astype(float)
    assert np.convolve(between, np.ones(8) / 8).max() < 70


def test_compare_shows_the_three_modes_side_by_side(renderer):
    split = renderer.render(CANYON, IN_THE_GORGE, "compare")
    for mode, part in zip(MODES, (slice(0, 100), slice(110, 210), slice(216, 320)), strict=True):
        assert (split[:, part] == renderer.render(CANYON, IN_THE_GORGE, mode)[:, part]).all()


@pytest.mark.parametrize("path", PATHS)
def test_any_size_draws(path, monkeypatch):
    monkeypatch.setenv("FLYBY_PATH", path)
    with Offscreen((1, 1), "fast") as offscreen:
        for retro, offscreen.size in product((False, True), [(1, 1), (33, 150), (1001, 7)]):
            for offscreen.quality, mode in product(("fast", "fine"), MODES):
                shot = Shot(CANYON, IN_THE_GORGE, Look(mode, retro=retro))
                picture = offscreen.picture(Frame(shot))
                assert picture.shape == (*offscreen.size[::-1], 3)
                assert retro or mode != "raytraced" or picture.max(axis=2).min() > 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda r: r.render(CANYON, Camera(), "raytrace"), "Did you mean 'raytraced'"),
        (lambda r: r.render(CANYON, Camera(), time_of_day="tea"), "dawn, noon, dusk, night"),
        (lambda r: r.render(CANYON, Camera(), time_of_day="25:00"), "hour must be .* 0 to 24"),
        (lambda r: r.render(CANYON, Camera(), sun=15), "an azimuth and an elevation"),
        (lambda r: r.render(CANYON, Camera(), sun=(0, 91)), "elevation must be"),
        (lambda r: r.render(Camera(), CANYON), "in that order"),
        (lambda r: Camera(altitude=float("nan")), "altitude"),
        (lambda r: flyby.Renderer((0, 5)), "1 to 8192"),
        (lambda r: flyby.Renderer(quality="best"), "fast, fine"),
    ],
)
def test_bad_arguments_are_named(renderers, call, words):
    with pytest.raises(flyby.FlybyError, match=words):
        call(renderers["fast"])


def test_a_closed_renderer_says_so():
    with flyby.Renderer((8, 8)) as renderer:
        renderer.close()
    with pytest.raises(flyby.FlybyError, match="closed"):
        renderer.render(CANYON, Camera())
