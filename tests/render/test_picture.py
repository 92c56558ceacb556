"""Properties of the picture, drawn for real."""

from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Camera, Leg, Route, World
from flyby.model.hours import TIMES
from flyby.model.look import MODES
from flyby.render.visibility.lens import make_lens
from tests.conftest import SIZE
from tests.landscapes import LEVEL, WALL, difference, shaped

every_mode = pytest.mark.parametrize("mode", MODES)
CANYON = World("canyon", 7)
IN_THE_GORGE = flyby.autopilot(CANYON)[200]


def pixel(camera, x, height, distance):
    offset = [x - camera.x, height - camera.altitude, distance - camera.distance]
    right, down, depth = offset @ make_lens(camera, SIZE).to_pixel
    return int(down / depth), int(right / depth)


def lines_in(column, floor=30):
    lit = column.max(axis=1) > floor
    return int((lit[1:] & ~lit[:-1]).sum())


def test_a_picture_is_an_array_of_its_own_with_the_sky_on_top(renderer):
    picture = renderer.render(World("desert"), Camera(altitude=60))
    kept = picture.copy()
    renderer.render(CANYON, IN_THE_GORGE)
    assert (picture.shape, picture.dtype, picture.flags.c_contiguous) == ((180, 320, 3), "u1", True)
    assert (picture == kept).all()
    (red, _, blue), (sand_red, _, sand_blue) = picture[0].mean(0), picture[-1].mean(0)
    assert blue > red and sand_red > sand_blue


@every_mode
@pytest.mark.parametrize("retro", [False, True])
def test_the_same_arguments_give_the_same_pixels_whatever_came_before(renderer, mode, retro):
    first = renderer.render(CANYON, IN_THE_GORGE, mode, retro=retro)
    renderer.render(World("spires", 1), IN_THE_GORGE, time_of_day="night")
    for back in (1024, 300, 40, 9, -30, 1):
        renderer.render(CANYON, replace(IN_THE_GORGE, distance=IN_THE_GORGE.distance - back))
    assert (renderer.render(CANYON, IN_THE_GORGE, mode, retro=retro) == first).all()


def test_a_change_of_terrain_is_drawn_as_if_it_had_always_been_there(renderers):
    renderer, camera = renderers["fast"], Camera(altitude=120, distance=100)
    changed = World(CANYON.route.then(Leg(6, (TERRAINS["spires"],))), 7)
    before = renderer.render(CANYON, camera, time_of_day="dusk")
    after = renderer.render(changed, camera, time_of_day="dusk")
    renderer.render(World("plains"), camera)
    assert (renderer.render(changed, camera, time_of_day="dusk") == after).all()
    assert (before != after).any()


@every_mode
def test_the_picture_is_the_same_a_hundred_million_units_on(renderer, mode):
    world = World(Route((Leg(0, (TERRAINS["mountains"],)),), period=20), 3)
    near = Camera(300.25, 60, 130.375)
    far = replace(near, x=near.x + 512 * 10**6, distance=near.distance + 1020 * 10**5)
    assert difference(renderer.render(world, near, mode), renderer.render(world, far, mode)) < 0.01


@every_mode
def test_nothing_pops_when_a_curve_arrives(renderer, mode):
    world = World("mountains", 2)
    frames = [
        renderer.render(world, Camera(altitude=120, distance=510 + step / 1000), mode)
        for step in (-1, 1)
    ]
    assert difference(*frames) < 0.1
    assert (np.abs(frames[0].astype(int) - frames[1]).max(axis=2) > 40).sum() < 12


def test_steering_sideways_changes_nothing_but_the_viewpoint(renderers):
    """The same places, seen from two sides, have the same colours."""
    world, colours = World("plains", 3), []
    places = [(x, world.height(x, d), d) for x in range(220, 290, 3) for d in range(130, 240, 5)]
    for x in (246, 266):
        camera = Camera(x, 110, 0, pitch=-32)
        picture = renderers["fine"].render(world, camera)
        colours.append([picture[pixel(camera, *place)][1] for place in places])
    assert np.corrcoef(colours)[0, 1] > 0.93


@pytest.mark.parametrize("angles", [{}, {"bank": 8, "yaw": -10, "pitch": -6, "fov": 80}])
def test_the_wireframe_lies_on_the_curves(renderer, angles):
    world, camera = World("plains", 1), Camera(256, 70, 10, **angles)
    picture = renderer.render(world, camera, "wireframe").max(axis=2)
    for x in range(200, 300, 7):
        row, column = pixel(camera, x, max(world.curve(4)[x], 0), 204)
        assert picture[row - 1 : row + 2, column].max() > 90
    assert (picture > 40).mean() < 0.12


def test_there_are_ten_curves_and_they_fade_with_depth():
    with flyby.Renderer((1200, 1200), "fast") as renderer:
        column = renderer.render(
            World(LEVEL), Camera(256, 90, -20, pitch=-50, fov=120), "wireframe"
        )
    blue = column[:, 600, 2].astype(int)
    peaks = blue[1:-1][(blue[1:-1] > blue[:-2]) & (blue[1:-1] >= blue[2:]) & (blue[1:-1] > 10)]
    assert len(peaks) == 9  # the tenth, 20 ahead, is below the picture
    assert peaks[0] < 0.5 * peaks[-1]


@pytest.mark.parametrize(("altitude", "seen"), [(206, False), (330, True)])
def test_a_plateau_hides_the_curve_behind_it_until_the_craft_climbs(renderer, altitude, seen):
    world = World(Route((Leg(-30, (shaped((200,) * 7),)), Leg(1, (LEVEL,)))))
    camera = Camera(256, altitude, 0, pitch=-25)
    picture = renderer.render(world, camera, "wireframe")
    row, column = pixel(camera, 256, world.height(256, 306), 306)
    assert picture[row - 1 : row + 2, column].any() == seen


def test_inter_curves_fill_the_pairs_without_smearing_and_the_curves_stand_out():
    with flyby.Renderer((960, 540), "fast") as renderer:
        camera = Camera(256, 40, 10, pitch=-18)
        curves, both = (renderer.render(World(LEVEL), camera, mode) for mode in MODES[:2])
    assert lines_in(both[:, 480], 60) > 25 + lines_in(curves[:, 480], 60)
    on_curve, brightness = curves.max(axis=2) > 0, both.sum(axis=2)
    assert brightness[on_curve].max() > 1.5 * brightness[~on_curve].max()
    between = both[~on_curve[:, 480], 480, 2].astype(float)
    assert np.convolve(between, np.ones(8) / 8).max() < 70


def test_a_shadow_falls_away_from_the_sun_and_runs_on_across_the_curves(renderer):
    """At noon the sun stands to the right."""
    world, camera = World(WALL), Camera(300, 150, 0, pitch=-32)
    picture = renderer.render(world, camera).sum(axis=2)

    def brightness(x):
        return np.array([picture[pixel(camera, x, 10, d)] for d in range(150, 280, 3)], float)

    shaded, lit = brightness(268), brightness(190)
    assert (shaded < 0.8 * lit).all()
    assert shaded.min() > 0.3 * lit.mean()  # the sky still lights it


def test_each_terrain_and_time_of_day_looks_different(renderer):
    worlds = [World(name, 7) for name in TERRAINS]
    views = [renderer.render(world, flyby.autopilot(world)[0]) for world in worlds]
    views += [renderer.render(CANYON, IN_THE_GORGE, time_of_day=time) for time in TIMES]
    assert min(difference(a, b) for i, a in enumerate(views) for b in views[:i]) > 10


def test_night_is_dark_with_stars_and_a_planet(renderer):
    sky = renderer.render(World(LEVEL), Camera(altitude=30), time_of_day="night")[:80, :, 1]
    assert np.median(sky) < 70
    assert (sky > 170).sum() > 200
    left = sky[:, :150].astype(int)
    assert (left[:, 1:-1] > np.maximum(left[:, :-2], left[:, 2:]) + 12).sum() >= 8


def test_the_clock_moves_water_and_clouds_but_not_the_land(renderer):
    world, camera = World("islands", 7), Camera(altitude=40)
    now, later = (renderer.render(world, camera, clock=clock) for clock in (0, 5))
    assert difference(now[:50], later[:50]) > 0.5
    assert difference(now[130:], later[130:]) > 0.5
    now, later = (renderer.render(World(LEVEL), camera, clock=clock) for clock in (0, 5))
    assert (now[130:] == later[130:]).all()


def test_in_fine_the_water_reflects_the_land(renderers):
    red = flyby.Palette(rock="#ff0000", layers="#ff0000")
    world = World(replace(WALL, heights=(-30, -30, -30, -30, 70, 70, -30), colours=red))
    camera = Camera(250, 15, 0)
    row, column = pixel(camera, 296, -20, 150)
    red, _, blue = renderers["fine"].render(world, camera)[row, column].astype(int)
    open_red, _, open_blue = renderers["fine"].render(world, camera)[row, 60].astype(int)
    assert red - blue > open_red - open_blue + 15


def test_silhouettes_are_smooth(renderer):
    """Down the wall's edge against the sky, pixels take shades in between."""
    dark = flyby.Palette(rock="#000000", layers="#000000", clouds=0)
    world = World(Route((Leg(-30, (replace(WALL, colours=dark),)),)), 0)
    camera = Camera(270, 30, 0)
    blue = renderer.render(world, camera)[..., 2].astype(float)
    shares = []
    for distance in range(115, 200, 2):
        row, column = pixel(camera, 300, 70, distance)
        sky, rock = blue[row - 4, column], blue[row + 4, column]
        shares.append(np.abs((blue[row - 2 : row + 3, column] - rock) / (sky - rock) - 0.5).min())
    assert np.mean(np.array(shares) < 0.35) > 0.5


def test_compare_shows_the_three_modes_side_by_side(renderer):
    split = renderer.render(CANYON, IN_THE_GORGE, "compare")
    for mode, part in zip(MODES, (slice(0, 100), slice(110, 210), slice(216, 320)), strict=True):
        assert (split[:, part] == renderer.render(CANYON, IN_THE_GORGE, mode)[:, part]).all()


@pytest.mark.parametrize("quality", ["fast", "fine"])
@pytest.mark.parametrize("size", [(1, 1), (33, 150), (1001, 7)])
def test_any_size_draws(size, quality):
    with flyby.Renderer(size, quality) as renderer:
        for mode in MODES:
            for retro in (True, False):
                picture = renderer.render(CANYON, IN_THE_GORGE, mode, retro=retro)
                assert picture.shape == (size[1], size[0], 3)
    assert picture.max(axis=2).min() > 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda r: r.render(CANYON, Camera(), "raytrace"), "Did you mean 'raytraced'"),
        (lambda r: r.render(CANYON, Camera(), time_of_day="tea"), "dawn, noon, dusk, night"),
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
