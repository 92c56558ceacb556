import math
from itertools import combinations

import pytest

from flyby.planet.galaxy import neighbours
from flyby.planet.palette import PALETTES
from flyby.planet.traits import CLIMATES, traits_of
from flyby.planet.view import HALF_VIEW, WORLD_RADIUS
from flyby.sound.words import RACES


def test_traits_range_over_every_race_and_climate():
    traits = [traits_of(seed) for seed in range(1000)]
    assert {each.race for each in traits} == set(RACES)
    assert {each.climate for each in traits} == set(CLIMATES) == set(PALETTES)
    assert 350 < sum(each.defended for each in traits) < 450
    assert len({each.name for each in traits}) > 950


@pytest.mark.parametrize("seed", [0, 7, 999_999, -3, 10**40, "torka"])
def test_the_map_has_this_planet_at_the_origin_and_twelve_others(seed):
    home, *others = neighbours(seed)
    assert (home.seed, home.position) == (seed, (0, 0))
    assert len({star.seed for star in others} - {seed}) == 12
    assert all(0 <= star.seed < 10**6 and star.traits == traits_of(star.seed) for star in others)


def test_planets_on_the_map_lie_apart_and_in_view():
    for seed in range(100):
        places = [star.position for star in neighbours(seed)]
        assert min(math.dist(*pair) for pair in combinations(places, 2)) > 3.2 * WORLD_RADIUS
        assert max(abs(value) for place in places for value in place) < HALF_VIEW - WORLD_RADIUS


def test_the_way_back_is_on_each_neighbours_map():
    for star in neighbours(7)[1:]:
        back = {other.seed: other.position for other in neighbours(star.seed)}[7]
        assert back == pytest.approx((-star.position[0], -star.position[1]))
