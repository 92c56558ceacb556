"""Clouds, air and the named weathers, drawn for real."""

from dataclasses import replace

import numpy as np
import pytest

from flyby import Camera, FlybyError, Weather, World
from flyby.model.weather import WEATHERS, cloud_layer
from flyby.render.shaded.atmosphere import clear_sky
from flyby.render.shaded.heavens import moons_at
from tests.landscapes import LEVEL, WALL, difference


def coloured(terrain, **colours):
    return World(replace(terrain, colours=replace(terrain.colours, **colours)), wraps=True)


PLAIN = coloured(LEVEL)
BLACK = coloured(LEVEL, **dict.fromkeys(("low", "patches", "high", "woods"), "#000000"))


def cloudy(renderer, world, camera, weather="fair", **more):
    """Where clouds brighten the picture."""
    kind = WEATHERS[weather]
    with_them, without = (
        renderer.render(world, camera, weather=w, **more)[..., 0].astype(int)
        for w in (kind, replace(kind, clouds=0))
    )
    return with_them > without + 45


def test_air_scatters_blue_overhead_and_leaves_red_round_a_low_sun():
    (red, _, blue), (low_red, _, low_blue) = clear_sky(45)[-1, 16], clear_sky(1)[4, 0]
    assert blue > 2.5 * red and low_red > 2 * low_blue


def test_each_weather_looks_different_and_a_name_is_its_numbers(renderer):
    camera = Camera(altitude=14, pitch=8)
    pictures = [renderer.render(PLAIN, camera, weather=name) for name in WEATHERS]
    assert min(difference(a, b) for i, a in enumerate(pictures) for b in pictures[:i]) > 4
    assert (renderer.render(PLAIN, camera, weather=WEATHERS["storm"]) == pictures[3]).all()
    assert pictures[3].mean() < 0.8 * pictures[2].mean() < pictures[1].mean()


def test_weather_blends_without_a_jump(renderers):
    ways = [WEATHERS["clear"].blend(WEATHERS["storm"], s) for s in np.linspace(0, 1, 40)]
    pictures = [renderers["fast"].render(PLAIN, Camera(altitude=30), weather=w) for w in ways]
    assert max(map(difference, pictures, pictures[1:])) < 0.25 * difference(*pictures[::39])


@pytest.mark.parametrize("altitude", [30, 1600])
def test_fast_shows_the_same_clouds_in_the_same_places(renderers, altitude):
    camera = Camera(altitude=altitude, pitch=35 if altitude < 100 else -35, yaw=200)
    fast, fine = (cloudy(renderers[quality], BLACK, camera) for quality in ("fast", "fine"))
    assert 0.08 < fine.mean() < 0.8 and (fast & fine).sum() > 0.65 * (fast | fine).sum()


def test_a_deck_hides_the_sky_from_below_everything_from_within_and_the_ground_from_above(renderer):
    base, thickness = cloud_layer(BLACK, WEATHERS["overcast"])

    def seen(altitude):
        return renderer.render(BLACK, Camera(altitude=altitude), weather="overcast").astype(int)

    below, within, above = map(seen, (30, base + 0.4 * thickness, base + thickness + 200))
    assert (below[0, :, 2] < below[0, :, 0] + 40).all() and below[-1].mean() < 30
    assert within.std(axis=(0, 1)).max() < 10
    assert (above[0, :, 2] > above[0, :, 0] + 40).mean() > 0.8 and above[-1].mean() > 170


def test_peaks_stand_out_of_an_inversion(renderer):
    black = dict.fromkeys(("rock", "layers", "low", "patches", "high", "scree"), "#000000")
    world = coloured(replace(WALL, heights=(2, 2, 2, 2, 150, 150, 2)), **black, wooded=0)
    sea = replace(WEATHERS["inversion"], clouds=1)
    red = renderer.render(world, Camera(310, 500, 0, pitch=-90), weather=sea)[..., 0]
    assert red[:, 160].mean() < 50 and np.median(red[:, 60]) > 150


def test_clouds_are_lit_on_the_suns_side(renderers):
    camera = Camera(altitude=1000, yaw=0)
    where = cloudy(renderers["fine"], BLACK, camera, sun=(180, 20))
    front, back = (
        renderers["fine"].render(BLACK, camera, weather="fair", sun=(azimuth, 20))[where].mean()
        for azimuth in (180, 50)
    )
    assert front > back + 10


def test_clouds_shade_the_ground_that_lies_behind_them_as_the_sun_sees_it(renderers):
    world, far = World(LEVEL), Camera(altitude=9000, pitch=-90, fov=25)
    under = Camera(altitude=800, pitch=-90, fov=120)

    def shaded(**more):
        return renderers["fine"].render(world, under, weather="fair", sun=(0, 90), **more)[..., 1]

    shadow = shaded() < 0.8 * shaded(shadows=False)
    # Both pictures show the same square at the clouds' height, near enough.
    far = replace(far, fov=2 * np.degrees(np.arctan(790 * np.tan(np.radians(60)) / 8050)))
    cloud = cloudy(renderers["fine"], world, far, sun=(0, 90))
    assert shadow.mean() > 0.02 and cloud[shadow].mean() > 0.5 > 0.1 > cloud[~shadow].mean()


def test_drifting_clouds_have_no_grain(renderers):
    """A pixel that brightens and then darkens, or the other way, over three frames."""
    camera = Camera(altitude=700, pitch=15, yaw=200)
    frames = [
        renderers["fine"].render(PLAIN, camera, weather="fair", clock=t / 4)[..., 0]
        for t in range(3)
    ]
    first, second = np.diff(np.array(frames, int), axis=0)
    assert (first != 0).mean() > 0.05
    assert ((first * second < 0) & (np.minimum(abs(first), abs(second)) > 2)).mean() < 0.003


def test_at_noon_from_the_air_near_ground_keeps_its_contrast_and_far_ground_turns_blue(renderer):
    world = World(replace(LEVEL, colours=BLACK.terrain_at(0).colours))
    picture = renderer.render(world, Camera(altitude=600, pitch=-18), weather="fair").astype(int)
    near, (far_red, _, far_blue) = picture[-5].mean(axis=0), picture[48].mean(axis=0)
    assert near.max() < 60 and far_blue > max(far_red + 25, 110)


def test_stars_and_moons_turn_through_the_night(renderers):
    places = np.array([moons_at(0, hour)[0].place for hour in (21, 22, 23, 24, 0, 1, 2)])
    assert places[3] == pytest.approx(places[4])
    assert (np.abs(np.diff(places[[0, 1, 2, 3, 5, 6], 0])) > 5).all() and (places[:, 1] > 3).all()
    up = Camera(altitude=30, pitch=40, yaw=180)
    early, late = (
        renderers["fast"].render(PLAIN, up, time_of_day=hour, weather="clear").max(axis=2) > 70
        for hour in (23, 23.5)
    )
    assert early.sum() > 20 and (early & late).sum() < 0.3 * early.sum()


@pytest.mark.parametrize("bad", [{"weather": "drizzle"}, {"weather": 3}, {"exposure": 99}])
def test_bad_weather_and_exposure_are_named(renderers, bad):
    with pytest.raises(FlybyError, match=next(iter(bad))):
        renderers["fast"].render(PLAIN, Camera(), **bad)
    with pytest.raises(FlybyError, match="rain"):
        Weather(rain=2)
