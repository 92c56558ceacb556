"""The sun, the sky, the water and the trees, drawn for real."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Camera, World
from flyby.model.frame import Frame
from flyby.model.hours import TIMES
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen
from flyby.render.shaded.heavens import direction, moons_of
from tests.conftest import SIZE
from tests.landscapes import LEVEL, WALL, difference, shaped
from tests.render.views import pixel

CANYON, PLAIN = World("canyon", 7, wraps=True), World(LEVEL, wraps=True)
IN_THE_GORGE = flyby.autopilot(CANYON)[200]
EXAMPLES = Path(__file__).parents[2] / "examples"


def coloured(terrain, **colours):
    return World(replace(terrain, colours=replace(terrain.colours, **colours)), wraps=True)


def in_the_sky(camera, angles):
    x, up, ahead = direction(angles)
    return pixel(camera, camera.x + x, camera.altitude + up, camera.distance + ahead)


def test_a_shadow_falls_away_from_the_sun_and_runs_on_across_the_curves(renderer):
    """At noon the sun stands to the right."""
    world, camera = World(WALL, wraps=True), Camera(300, 150, 0, pitch=-32)
    picture = renderer.render(world, camera).sum(axis=2)

    def brightness(x):
        return np.array([picture[pixel(camera, x, 10, d)] for d in range(150, 280, 3)], float)

    shaded, lit = brightness(268), brightness(190)
    assert (shaded < 0.8 * lit).all()
    assert shaded.min() > 0.3 * lit.mean()  # the sky still lights it


def test_each_terrain_and_time_of_day_looks_different(renderer):
    worlds = [World(name, 7, wraps=True) for name in TERRAINS]
    views = [renderer.render(world, flyby.autopilot(world)[0]) for world in worlds]
    views += [renderer.render(CANYON, IN_THE_GORGE, time_of_day=time) for time in TIMES]
    assert min(difference(a, b) for i, a in enumerate(views) for b in views[:i]) > 10


def test_the_clock_moves_water_and_clouds_but_not_the_land(renderer):
    world, camera = World("islands", 7, wraps=True), Camera(altitude=40)
    now, later = (renderer.render(world, camera, clock=clock) for clock in (0, 5))
    assert difference(now[:50], later[:50]) > 0.5
    assert difference(now[130:], later[130:]) > 0.5
    now, later = (
        renderer.render(World(LEVEL, wraps=True), camera, clock=clock) for clock in (0, 5)
    )
    assert (now[130:] == later[130:]).all()


def test_in_fine_the_water_reflects_the_land(renderers):
    red = flyby.Palette(rock="#ff0000", layers="#ff0000")
    world = World(replace(WALL, heights=(-30, -30, -30, -30, 70, 70, -30), colours=red), wraps=True)
    camera = Camera(250, 15, 0)
    row, column = pixel(camera, 296, -20, 150)
    red, _, blue = renderers["fine"].render(world, camera)[row, column].astype(int)
    open_red, _, open_blue = renderers["fine"].render(world, camera)[row, 60].astype(int)
    assert red - blue > open_red - open_blue + 15


@pytest.mark.parametrize(("azimuth", "shaded", "lit"), [(90, 268, 352), (-90, 352, 268)])
def test_shadows_follow_a_placed_sun_and_can_be_switched_off(renderer, azimuth, shaded, lit):
    world, camera = World(WALL, wraps=True), Camera(310, 220, 200, pitch=-90, fov=90)

    def ratio(**more):
        picture = renderer.render(world, camera, sun=(azimuth, 35), **more).sum(axis=2)
        return picture[pixel(camera, shaded, 10, 200)] / picture[pixel(camera, lit, 10, 200)]

    assert ratio() < 0.8 < 0.9 < ratio(shadows=False) < 1.1


def test_a_summit_glows_after_the_valley_has_darkened_in_the_shadow_of_a_far_wall(renderers):
    world, camera = World(WALL, wraps=True), Camera(200, 50, 0, yaw=90)

    def redness(height, x, **more):
        picture = renderers["fast"].render(world, camera, sun=(-90, 2), **more)
        return int(picture[pixel(camera, x, height, 0)][0])

    # The wall's repeat, 490 units towards the sun, shades the lower half of its face.
    assert redness(20, 291.7) < redness(20, 291.7, shadows=False) - 25
    assert redness(66, 299.3) > redness(20, 291.7) + 25


@pytest.mark.parametrize("sun", [(20, 9), (-150, 60), (9, 0.5)])
def test_the_suns_disc_stands_where_it_is_put(renderer, sun):
    camera = Camera(altitude=30, yaw=sun[0] - 12, pitch=sun[1] + 5, bank=20, fov=40)
    blue = renderer.render(PLAIN, camera, sun=sun)[..., 2].astype(int)
    row, column = in_the_sky(camera, sun)
    assert blue[row, column] > blue[row - 16, column] + 12


def test_the_light_changes_without_a_jump_round_the_whole_clock(renderers):
    hours = np.r_[0:4:0.5, 4:8:0.05, 8:16:0.5, 16:20.5:0.05, 20.5:24.1:0.5]
    with flyby.Renderer((32, 18), "fast") as renderer:
        # The veil keeps to near ground, which is quick to light again.
        shots = (Shot(PLAIN, Camera(altitude=30), Look(time_of_day=h), veil=0.5) for h in hours)
        pictures = [renderer._offscreen.picture(Frame(shot)) for shot in shots]
    assert max(difference(a, b) for a, b in pairwise(pictures)) < 8
    assert (
        difference(pictures[0], pictures[-1]) == 0 and pictures[96].mean() > 3 * pictures[0].mean()
    )


def test_names_and_clock_times_are_hours(renderers):
    dusk, *others = (
        renderers["fast"].render(PLAIN, Camera(), time_of_day=time)
        for time in ("Dusk", 17.5, "17:30")
    )
    assert all((other == dusk).all() for other in others)


def test_night_is_dark_with_stars_and_the_seeds_own_moons(renderer):
    camera = Camera(altitude=30, pitch=10)
    for seed in (0, 1):
        sky = renderer.render(World(LEVEL, seed, wraps=True), camera, time_of_day="night")[
            :125
        ].max(axis=2)
        row, column = in_the_sky(camera, moons_of(seed)[0].place)
        assert np.median(sky) < 90 and sky[row - 5 : row + 6, column - 5 : column + 6].max() > 190
        sky = sky.astype(int)
        assert (sky[:, 1:-1] > np.maximum(sky[:, :-2], sky[:, 2:]) + 12).sum() >= 40
    skies = [moons_of(seed) for seed in range(30)]
    assert {len(sky) for sky in skies} == {1, 2, 3}
    assert {bool(sky[0].ring) for sky in skies} == {True, False}


@pytest.mark.parametrize(("altitude", "pitch"), [(30, 25), (700, 20)])
def test_no_clouds_means_a_clear_sky_and_some_show_from_below(renderers, altitude, pitch):
    def roughness(clouds):
        camera = Camera(altitude=altitude, pitch=pitch, yaw=200)
        sky = renderers["fine"].render(coloured(LEVEL, clouds=clouds), camera)[:150, :, 0]
        return np.abs(np.diff(sky.astype(int)[::6, ::6], 2, axis=1)).max()

    assert roughness(0) <= 4 and roughness(0.6) > 15


def test_in_fine_clouds_cast_shadows(renderers):
    world, camera = coloured(LEVEL, clouds=0.6, haze=0), Camera(altitude=2000, pitch=-90, fov=100)
    on, off = (renderers["fine"].render(world, camera, shadows=s)[..., 0] for s in (True, False))
    assert 0.1 < (on < 0.85 * off).mean() < 0.9


def test_mist_lies_low_at_dawn(renderers):
    camera = Camera(altitude=300, pitch=-35)

    def greying(height):
        world = coloured(
            shaped((height,) * 7),
            clouds=0.5,
            low="#000000",
            patches="#000000",
            high="#000000",
            shore="#000000",
        )
        misty, clear = (
            renderers["fast"].render(world, camera, sun=(90, 20), time_of_day=hour)[90].mean()
            for hour in (6, 9.5)
        )
        return misty - clear

    assert greying(2) > 15 > 3 * greying(90)


def test_haze_deepens_with_distance_and_thins_with_height(renderer):
    black = dict.fromkeys(("low", "patches", "high"), "#000000")
    world = coloured(LEVEL, **black)

    def haze(altitude, run, world=world):
        camera = Camera(altitude=altitude).looking_at(256, 10, run)
        return int(renderer.render(world, camera)[90, 160, 2])

    assert haze(100, 300) < haze(100, 1000) < haze(100, 3000)
    assert haze(800, 600) < haze(100, 1000) - 10
    assert haze(100, 1000, coloured(LEVEL, haze=0, **black)) < 5


def test_in_fine_trees_stand_up_against_the_sky_and_cast_shadows(renderers):
    woods, camera = coloured(LEVEL, wooded=1), Camera(altitude=11.5, distance=0)
    flat, tall = (renderers[quality].render(woods, camera)[:84] for quality in ("fast", "fine"))
    assert (flat[..., 2] < 110).mean() == 0 and (tall[..., 2] < 110).mean() > 0.05
    groves, above = coloured(LEVEL, wooded=0.5), Camera(altitude=60, pitch=-90)
    on, off = (renderers["fine"].render(groves, above, sun=(90, 25), shadows=s) for s in (1, 0))
    assert 0.02 < (on[..., 0] < 0.8 * off[..., 0]).mean() < 0.6


def test_a_wall_is_crisp_from_three_units_away(renderer):
    camera = Camera(292, 40, 20, yaw=90, fov=20)
    grey = renderer.render(World(WALL, wraps=True), camera, sun=(-60, 40)).mean(axis=2)
    assert min(np.abs(np.diff(grey[::3, ::3], axis=axis)).mean() for axis in (0, 1)) > 2


def test_lava_glows_at_night_and_ice_has_its_own_light(renderer):
    lava, ice = (World(EXAMPLES / f"{name}.toml", 7, wraps=True) for name in ("lava", "ice"))
    camera = Camera(altitude=200, pitch=-40)
    red, _, blue = renderer.render(lava, camera, time_of_day="night").reshape(-1, 3).T
    assert ((red > 200) & (blue < 110)).mean() > 0.005
    assert renderer.render(ice, camera, time_of_day="night")[..., 0].max() < 200


def test_clouds_and_sun_take_their_tints(renderers):
    def greens(**tints):
        picture = renderers["fast"].render(coloured(LEVEL, clouds=1, **tints), Camera(altitude=30))
        return picture[:40, :, 1].mean(), picture[150:, :, 1].mean()

    (sky, land), (red_sky, same_land) = greens(), greens(cloud_tint="#ff0000")
    assert red_sky < sky - 50 and same_land == land
    assert greens(sun_tint="#ff0000")[1] < land - 20


def test_in_a_window_shadows_catch_up_with_a_moved_sun_in_a_few_frames():
    noon, dusk = (Frame(Shot(CANYON, IN_THE_GORGE, Look(time_of_day=t))) for t in TIMES[1:3])
    with Offscreen(SIZE, "fast") as offscreen:
        wanted = offscreen.picture(dusk)
        offscreen.picture(noon)
        with offscreen.ctx:
            screen, errors = offscreen.ctx.simple_framebuffer(SIZE), []
            for _ in range(12):
                offscreen.stage.present(dusk, screen, SIZE, "fast", 1.0)
                shown = np.frombuffer(screen.read(), np.uint8).reshape(wanted.shape)[::-1]
                errors.append(difference(shown, wanted))
    assert errors[0] > 0 == errors[-1]
