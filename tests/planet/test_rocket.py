import cmath
import math
import random
from functools import cache

import numpy as np
import pytest
import shapely

from flyby.planet.chase import Chase
from flyby.planet.planet import make_planet
from flyby.planet.rocket import FLYING, RESTING, TANK, WAITING, WRECKED, Rocket, worth
from flyby.planet.view import point_of
from scripts.check.rocket import tour

planet_of = cache(make_planet)
PLAIN = 5  # of seed 7, and open to the sky


def up(rocket):
    return rocket.position / abs(rocket.position)


def dropped(speed, lean=0.0, site=PLAIN, height=0.0005):
    """A rocket just above a site, on its way down."""
    rocket = Rocket(planet_of(7))
    rocket.state, rocket.position = FLYING, complex(*rocket.planet.sites[site].position)
    rocket.position += height * up(rocket)
    rocket.velocity, rocket.lean = -speed * up(rocket), math.radians(lean)
    return rocket


@pytest.mark.parametrize("site", range(6))
def test_it_waits_for_the_controls_and_then_falls_towards_the_centre(site):
    rocket = Rocket(planet_of(7), site)
    start = rocket.position
    rocket.advance(5, 0, 0)
    assert (rocket.state, rocket.position) == (WAITING, start)
    rocket.advance(1, 1, 0)
    assert rocket.velocity / up(rocket) == pytest.approx(-0.048, abs=0.001)
    assert (rocket.lean, rocket.fuel) == pytest.approx((2, TANK))


def test_the_frame_rate_does_not_change_the_flight():
    ends = []
    for rate in (1, 7, 60, 240):
        rocket = Rocket(planet_of(7))
        for controls in ((0.2, 0.6), (-0.3, 0.2), (0, 0), (0, 0), (0, 0.5), (0, 0.3), (0, 0)):
            for _ in range(rate):
                rocket.advance(1 / rate, *controls)
        ends.append((rocket.position, rocket.velocity, rocket.fuel, rocket.state))
    assert len(set(ends)) == 1


@pytest.mark.parametrize(("seed", "radius"), [(7, 0.02), (1, 0.02), (2, 0.0001), (3, 0.06)])
def test_it_never_passes_through_the_surface_at_any_speed_or_frame_rate(seed, radius):
    planet, dice = planet_of(seed, radius), random.Random(seed)
    solid = shapely.MultiPolygon([shapely.Polygon(ring) for ring in planet.accessible])
    shapely.prepare(solid)
    rocket, corners = Rocket(planet), np.concatenate(planet.accessible) @ (1, 1j)
    ends, track = [], []
    while len(ends) < 150:
        start = complex(dice.choice(corners)) + cmath.rect(0.01, dice.uniform(0, 7))
        if shapely.intersects_xy(solid, *point_of(start)):
            continue
        rocket.replace()
        rocket.state, rocket.position = FLYING, start
        rocket.velocity = cmath.rect(dice.choice([0.01, 0.05, 0.09, 0.3, 30]), dice.uniform(0, 7))
        for _ in range(8):
            seconds = dice.choice([0.001, 1 / 60, 0.1, 0.25, 1])
            rocket.advance(seconds, dice.uniform(-1, 1), dice.choice([0, 0, 1]))
            track.append(point_of(rocket.position))
        ends.append(rocket.state)
    assert not shapely.contains_xy(solid, track).any()
    assert {FLYING, WRECKED} <= set(ends)


def test_a_blow_that_would_cross_the_planet_in_one_step_stops_at_its_surface():
    rocket = dropped(500, height=0.1)
    rocket.advance(1 / 60, 0, 0)
    assert rocket.state == WRECKED
    assert point_of(rocket.position) == pytest.approx(rocket.planet.sites[PLAIN].position, abs=1e-4)


def test_a_touchdown_scores_by_the_sites_difficulty():
    sites = planet_of(7).sites
    order = sorted(range(6), key=lambda site: sites[site].difficulty)
    touchdowns = [dropped(0.02, site=site).advance(1, 0, 0) for site in order]
    assert [touchdown.site for touchdown in touchdowns] == order
    scores = [touchdown.score for touchdown in touchdowns]
    assert scores == sorted(scores) and scores[-1] > 4 * scores[0]


def test_softer_scores_more_and_a_bounce_least():
    scores = [dropped(speed).advance(5, 0, 0).score for speed in (0, 0.03, 0.05, 0.07)]
    assert worth(planet_of(7).sites[PLAIN]) > scores[0] > scores[1] > scores[2] > scores[3]


def test_it_must_be_slow_and_upright():
    fast, leaning = dropped(0.12), dropped(0.01, lean=30)
    assert (fast.advance(1, 0, 0), fast.state, fast.lost) == (None, WRECKED, True)
    assert (leaning.advance(1, 0, 0), leaning.toppled) == (None, True)
    assert leaning.advance(1, -0.2, 0).score == round(0.75 * worth(planet_of(7).sites[PLAIN]))


def test_a_site_refuels_scores_once_and_is_where_a_new_rocket_starts():
    rocket = dropped(0.02)
    rocket.fuel = 1
    score = rocket.advance(1, 0, 0).score
    assert (rocket.state, rocket.site, rocket.fuel) == (RESTING, PLAIN, TANK)
    rocket.advance(0.3, 0, 1)
    assert (rocket.state, rocket.site) == (FLYING, None)
    assert (rocket.advance(4, 0, 0), rocket.site, rocket.scores) == (None, PLAIN, {PLAIN: score})
    rocket.advance(4, 0, 1)
    rocket.advance(30, 0, 0)
    assert rocket.state == WRECKED
    rocket.replace()
    assert (rocket.state, rocket.site, rocket.wrecks) == (RESTING, PLAIN, 1)


def test_a_whole_tank_burnt_upwards_does_not_leave_the_planet():
    rocket = Rocket(planet_of(7))
    rocket.advance(TANK + 1, 0, 1)
    assert (rocket.fuel, rocket.burn, rocket.lost) == (0, 0, True)
    assert abs(rocket.position) < 2.2


@pytest.mark.parametrize(("speed", "danger"), [(0.01, 0.0), (0.07, 0.5), (0.15, 1.0)])
def test_the_path_ahead_ends_where_and_how_the_rocket_will(speed, danger):
    rocket = dropped(speed, height=0.028)
    rocket.advance(1 / 60, 0, 0)
    lander = rocket.lander()
    assert lander.danger == danger
    while rocket.state == FLYING and (rocket.velocity / up(rocket)).real < 0:
        rocket.advance(1 / 60, 0, 0)
    assert rocket.state == {0: RESTING, 0.5: FLYING, 1: WRECKED}[danger]
    assert lander.path[-1] == pytest.approx(point_of(rocket.position), abs=0.002)


def test_the_view_follows_keeps_down_downwards_and_closes_in_near_the_rock():
    zooms, size = [], (640, 360)
    for site, height in ((PLAIN, 0.6), (PLAIN, 0.2), (0, 0.001)):
        chase = Chase(rocket := dropped(0, site=site, height=height))
        rocket.advance(1 / 60, 0, 0)
        chase.advance(2)
        x, y = chase.viewport.to_pixels(point_of(rocket.position), size)
        core = chase.viewport.to_pixels((0, 0), size)
        assert (x, core[0]) == pytest.approx((320, 320), abs=0.01)
        assert 120 < y < 180 < core[1]
        zooms.append(chase.viewport.zoom)
    assert zooms[0] < zooms[1] < zooms[2]


@pytest.mark.parametrize("seed", [1, 7, 46])
def test_the_test_pilot_reaches_every_site_caves_too_with_fuel_to_spare(seed):
    """scripts/check/rocket.py flies fifty seeds."""
    assert "cave" in [site.kind for site in planet_of(seed).sites]
    shares = tour(seed)
    assert None not in shares and 0.05 < min(shares) < max(shares) < 0.7
