from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from flyby.flight.landing import Landing
from flyby.model.look import Look
from flyby.model.moment import APPROACH, CANYON, CAUGHT, CRASHED, LANDED, SETTLING
from flyby.planet.planet import make_planet
from flyby.planet.traits import CLIMATES
from tests.flight.person import BEGINNER, PRACTISED, fly_by_hand, fly_hands_off

planet_of = cache(make_planet)
STEP = 1 / 30


def landing_on(seed=1, site=0, autopilot=True, wraps=False, **traits):
    planet = replace(planet_of(seed), **traits)
    site = planet.sites[site % len(planet.sites)]
    return Landing(planet, site, Look(), autopilot=autopilot, wraps=wraps)


def fly_until(landing, condition, seconds=200):
    calls = []
    while not condition():
        assert landing.clock < seconds, landing.moment.landing
        calls += landing.advance(STEP)
    return calls


@pytest.mark.parametrize("seed", range(50))
def test_the_autopilot_lands(seed):
    landing = landing_on(seed, site=seed, wraps=seed % 2 == 0)
    fly_until(landing, lambda: landing.over)
    progress = landing.moment.landing
    assert (progress.phase, progress.scrapes, progress.misses) == (LANDED, 0, 0)


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_the_autopilot_lands_at_full_throttle_too(seed):
    landing = landing_on(seed)
    landing.throttle(4)
    fly_until(landing, lambda: landing.over)
    assert landing.phase == LANDED


def test_a_landing_from_the_descent_to_the_greeting():
    landing = landing_on()
    start = landing.moment
    calls = fly_until(landing, lambda: landing.clock > 5)
    assert calls[0].words == ("oorxx", "landing", "activated")
    assert landing.craft.altitude < start.shot.camera.altitude - 50
    assert landing.moment.landing.remaining < start.landing.remaining - 400

    fly_until(landing, lambda: landing.phase == CANYON)
    assert 20 < landing.clock < 30
    assert landing.craft.world.terrain_at(500).name == landing.planet.climate

    fly_until(landing, lambda: landing.phase == LANDED)
    assert landing.moment.shot.painted < 0.1
    *_, call = fly_until(landing, lambda: landing.over)
    end = landing.moment
    assert (end.shot.painted, end.speed) == (1.0, 0.0)
    assert (end.landing.race, end.landing.greeting) == (landing.planet.race, call.words)
    assert call.voice == landing.planet.race


def test_the_arrow_points_at_the_canyons_mouth():
    landing = landing_on()
    progress = landing.moment.landing
    x, mouth = landing.craft.x + progress.aside, progress.remaining
    assert landing.craft.world.height(x, mouth) < 5 < 50 < landing.craft.world.height(x + 95, mouth)


def test_a_missed_funnel_comes_again():
    landing = landing_on(autopilot=False, defended=False)
    landing.craft.distance, landing.craft.altitude = landing.moment.landing.remaining - 30, 110
    landing.craft.x += 200
    landing.steer(0, 0.3)
    fly_until(landing, lambda: landing.moment.landing.misses == 1)
    assert landing.phase == APPROACH
    assert landing.moment.landing.remaining > 1500
    before = landing.craft.world
    fly_until(landing, lambda: landing.craft.world is not before)
    assert landing.moment.shot.veil >= 0.5
    landing.steer(0, 0)
    landing.autopilot = True
    fly_until(landing, lambda: landing.over)
    assert landing.phase == LANDED


@pytest.mark.parametrize(
    ("defended", "throttle", "caught"), [(True, 1, True), (True, 0.5, False), (False, 1, False)]
)
def test_only_a_high_and_fast_craft_on_a_defended_planet_is_caught(defended, throttle, caught):
    landing = landing_on(autopilot=False, defended=defended, climate="plains")
    landing.steer(0, 1)
    landing.throttle(throttle)
    fly_until(landing, lambda: landing.over or landing.clock > 13)
    assert (landing.phase == CAUGHT) == caught
    assert (landing.moment.landing.detection > 0) == caught


def test_flying_head_on_into_rock_loses_the_oorxx():
    landing = landing_on(defended=False)
    fly_until(landing, lambda: landing.phase == CANYON)
    landing.throttle(3)
    landing.steer(1, 0)
    calls = fly_until(landing, lambda: landing.over)
    assert (landing.phase, calls[-1].voice) == (CRASHED, "crash")


def test_a_gentle_touch_is_one_scrape():
    landing = landing_on(autopilot=False, defended=False, climate="islands")
    landing.steer(0, -0.5)
    fly_until(landing, lambda: landing.craft.scraping)
    landing.advance(0.3)
    assert (landing.phase, landing.moment.landing.scrapes) == (APPROACH, 1)


def test_a_harder_site_has_a_longer_and_narrower_canyon():
    planet = planet_of(1)
    lengths, widths = [], []
    for difficulty in (0.0, 1.0):
        site = replace(planet.sites[0], difficulty=difficulty)
        landing = Landing(replace(planet, sites=(site,)), site, Look())
        world, mouth = landing.craft.world, int(landing.moment.landing.remaining)
        lengths.append(world.route.legs[-1].first_curve)
        widths.append((world.rows(mouth, 500) < 30).sum())
    assert lengths[0] < lengths[1]
    assert widths[0] > 1.15 * widths[1]


def at_the(choose, seed):
    planet = planet_of(seed)
    site = choose(planet.sites, key=lambda site: site.difficulty)
    return Landing(planet, site, Look(), wraps=False)


@pytest.mark.parametrize("seed", range(8))
def test_nobody_lands_without_steering_but_an_easy_site_forgives_a_beginner(seed):
    assert fly_hands_off(at_the(min, seed), (1, 0.57)[seed % 2]).phase in (CRASHED, CAUGHT)
    assert fly_hands_off(at_the(min, seed).again(), 1.75).phase in (CRASHED, CAUGHT)
    assert fly_by_hand(at_the(min, seed), *BEGINNER, seed).phase == SETTLING


@pytest.mark.parametrize("seed", range(2))
def test_a_hard_site_takes_practice(seed):
    assert fly_by_hand(at_the(max, seed), *BEGINNER, seed).phase == CRASHED
    assert fly_by_hand(at_the(max, seed), *PRACTISED, seed).phase == SETTLING


def test_beacons_mend_the_hull_of_a_craft_that_flies_through_them():
    flown, left = landing_on(), landing_on(autopilot=False, defended=False)
    left.steer(0, 1)
    for landing in flown, left:
        assert landing.moment.landing.hull == 0.7
        fly_until(landing, lambda landing=landing: not landing.moment.landing.beacon)
    assert (flown.mended, flown.moment.landing.hull, left.mended) == (3, 1, 0)
    assert (flown.again().moment.landing.hull, left.again().moment.landing.hull) == (1, 0.7)


def test_each_climate_colours_its_canyon():
    def colour(climate):
        return landing_on(climate=climate).craft.world.colours(3000, 4)[..., :3].mean(axis=(0, 1))

    for a, b in combinations(map(colour, CLIMATES), 2):
        assert np.abs(a - b).max() > 0.05 * max(a.max(), b.max())


def test_the_sites_kind_shows_in_where_the_canyon_ends():
    def ground(kind):
        """60 to the left of where the craft halts, under it, and 60 to the right."""
        planet = planet_of(1)
        site = replace(planet.sites[0], kind=kind)
        landing = Landing(replace(planet, sites=(site,)), site, Look(), autopilot=True).again()
        landing.throttle(2)
        fly_until(landing, lambda: landing.phase == LANDED)
        craft = landing.craft
        return craft.world.height(craft.x + np.array([-60, 0, 60]), craft.distance)

    summit, valley, plain, overhang, cave = map(
        ground, ["summit", "valley", "plain", "overhang", "cave"]
    )
    assert summit[1] > 70
    assert valley[1] == 0 < plain[1] <= plain.max() < 20
    assert overhang[0] > 120 > 20 > overhang[2]
    assert min(cave[0], cave[2]) > 150 > 5 > cave[1]
