import random

import pytest

import flyby
from flyby.flight.craft import HULL, Controls, Craft
from flyby.flight.flight import Flight
from flyby.model.handling import CRUISE, FASTEST, full_deflection
from flyby.model.look import Look
from tests.landscapes import LEVEL, WALL


def fly(craft, controls, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        craft.advance(controls, 1 / fps)
    return craft


def test_the_craft_answers_within_a_fifth_of_a_second_but_not_at_once():
    craft, full = Craft(flyby.World(LEVEL)), full_deflection(CRUISE)[0]
    assert fly(craft, Controls(sideways=1), 1 / 60).sideways < 0.2 * full
    assert fly(craft, Controls(sideways=1), 11 / 60).sideways > 0.8 * full


def test_it_banks_a_little_and_looks_into_the_turn():
    camera = fly(Craft(flyby.World(LEVEL)), Controls(sideways=-1), 1).camera
    assert -12 < camera.bank < -3
    assert camera.yaw < -5


def test_the_frame_rate_changes_nothing():
    controls = Controls(0.7, 0.4, 2 * CRUISE)
    slow, quick = (fly(Craft(flyby.World(LEVEL)), controls, 1.5, fps).camera for fps in (10, 144))
    assert vars(slow) == pytest.approx(vars(quick), abs=0.25)


def test_it_climbs_no_higher_than_the_ceiling():
    craft = fly(Craft(flyby.World(LEVEL)), Controls(upward=1), 8)
    assert craft.altitude == pytest.approx(LEVEL.ceiling, abs=2)


def test_a_dive_ends_in_a_scrape_that_slows_the_craft():
    craft = fly(Craft(flyby.World(LEVEL)), Controls(upward=-1), 3)
    assert craft.altitude == pytest.approx(10 + HULL)
    assert craft.scraping
    assert 0.2 * CRUISE < craft.speed < 0.8 * CRUISE


def test_a_wall_is_no_lift():
    craft = Craft(flyby.World(WALL))
    craft.x, craft.altitude = 270.0, 30.0
    fly(craft, Controls(sideways=1), 5)
    assert craft.altitude == pytest.approx(30, abs=0.5)
    assert 285 < craft.x < 292
    assert craft.distance > 200


@pytest.mark.parametrize("seed", range(3))
def test_with_hands_off_the_canyons_walls_push_the_craft_along_the_gorge(seed):
    craft = fly(Craft(flyby.World("canyon", seed)), Controls(), 30)
    assert craft.altitude < 50
    assert craft.distance > 1500


@pytest.mark.parametrize("name", flyby.TERRAINS)
def test_no_steering_enters_the_ground(name):
    dice, craft = random.Random(name), Craft(flyby.World(name, 1))
    touched = False
    for _ in range(30):
        controls = Controls(dice.uniform(-1, 1), dice.uniform(-1, 0.5), dice.uniform(20, FASTEST))
        for _ in range(15):
            craft.advance(controls, dice.uniform(0.005, 0.1))
            touched |= craft.scraping
            assert craft.altitude >= craft.world.height(craft.x, craft.distance) + HULL - 1e-6
    assert touched


@pytest.mark.parametrize("name", flyby.TERRAINS)
def test_the_autopilot_takes_over_anywhere_and_finds_the_valley_without_a_touch(name):
    dice = random.Random(name)
    for seed in range(3):
        flight = Flight(flyby.World(name, seed), Look(), autopilot=True)
        craft = flight.craft
        craft.x += dice.uniform(60, 450)
        craft.altitude = craft.world.highest(craft.x - 12, craft.x + 12, 0, 40) + 10
        for _ in range(25 * 20):
            flight.advance(1 / 20)
            assert not craft.scraping
        assert (craft.x - craft.world.valley(craft.distance) + 3) % 512 < 6


def test_any_steering_takes_control_back():
    flight = Flight(flyby.World(LEVEL), Look(), autopilot=True)
    flight.steer(0, 0)
    assert flight.autopilot
    flight.steer(0, 0.1)
    assert not flight.autopilot


def test_another_terrain_begins_at_the_horizon():
    flight = Flight(flyby.World("plains", 1), Look(), autopilot=True)
    flight.advance(2)
    before, here = flight.craft.world, int(flight.craft.distance)
    flight.change_ahead((flyby.TERRAINS["canyon"],))
    assert (flight.craft.world.rows(here, 459) == before.rows(here, 459)).all()
    assert flight.craft.world.terrain_at(here + 1000).name == "canyon"


def test_ground_that_is_replaced_under_the_craft_lifts_it_clear():
    flight = Flight(flyby.World(LEVEL), Look())
    flight.change_here(flyby.Terrain(heights=(90,) * 7))
    assert flight.craft.altitude > flight.craft.world.height(flight.craft.x, 0) > 70
