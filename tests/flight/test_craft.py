import random
from dataclasses import replace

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
    craft, full = Craft(flyby.World(LEVEL, wraps=True)), full_deflection(CRUISE)[0]
    assert fly(craft, Controls(sideways=1), 1 / 60).sideways < 0.2 * full
    assert fly(craft, Controls(sideways=1), 11 / 60).sideways > 0.8 * full


@pytest.mark.parametrize(("retro", "bank"), [(False, -12.4), (True, -7.7)])
def test_it_rolls_into_a_turn_and_looks_into_it(retro, bank):
    craft = Craft(flyby.World(LEVEL, wraps=True))
    craft.set_retro(retro)
    camera = fly(craft, Controls(sideways=-1), 1).camera
    assert (camera.bank, camera.yaw, craft.heading) == pytest.approx((bank, -12, 0), abs=0.2)


def test_the_frame_rate_changes_nothing():
    controls = Controls(0.7, 0.4, 2 * CRUISE, turn=0.5)
    slow, quick = (
        fly(Craft(flyby.World(LEVEL, wraps=True)), controls, 1.5, fps).camera for fps in (10, 144)
    )
    assert vars(slow) == pytest.approx(vars(quick), abs=0.4)


def test_it_climbs_no_higher_than_the_ceiling():
    craft = fly(Craft(flyby.World(LEVEL, wraps=True)), Controls(upward=1), 8)
    assert craft.altitude == pytest.approx(LEVEL.ceiling, abs=2)


def test_a_dive_ends_in_a_scrape_that_slows_the_craft():
    craft = fly(Craft(flyby.World(LEVEL, wraps=True)), Controls(upward=-1), 3)
    assert craft.altitude == pytest.approx(10 + HULL)
    assert craft.scraping
    assert 0.2 * CRUISE < craft.speed < 0.8 * CRUISE


@pytest.mark.parametrize(("heading", "x"), [(90, 250), (60, 250), (130, 250), (-90, 370)])
def test_a_wall_stops_it_from_any_side(heading, x):
    craft = Craft(flyby.World(WALL, wraps=True))
    craft.x, craft.altitude, craft.heading = x, 30.0, heading
    fly(craft, Controls(), 1.5)
    assert 17 < abs(craft.x - 310) < 24  # its faces are 17 from its middle at this height
    assert craft.altitude < 40


def test_a_wall_is_no_lift():
    craft = Craft(flyby.World(WALL, wraps=True))
    craft.x, craft.altitude = 270.0, 30.0
    fly(craft, Controls(sideways=1), 5)
    assert craft.altitude == pytest.approx(30, abs=0.5)
    assert 285 < craft.x < 292
    assert craft.distance > 200


@pytest.mark.parametrize("seed", range(3))
def test_with_hands_off_the_canyons_walls_push_the_craft_along_the_gorge(seed):
    craft = fly(Craft(flyby.World("canyon", seed, wraps=True)), Controls(), 30)
    assert craft.altitude < 50
    assert craft.distance > 1500


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("name", flyby.TERRAINS)
def test_no_steering_enters_the_ground(name, turns):
    dice, craft = random.Random(name), Craft(flyby.World(name, 1, wraps=not turns))
    touched = False
    for _ in range(30):
        controls = Controls(dice.uniform(-1, 1), dice.uniform(-1, 0.5), dice.uniform(20, FASTEST))
        controls = replace(controls, turn=turns * dice.uniform(-1, 1))
        for _ in range(15):
            craft.advance(controls, dice.uniform(0.005, 0.1))
            touched |= craft.scraping
            for right, ahead in ((0, 0), (2.5, 0), (-2.5, 0), (0, 2.5), (0, -2.5)):
                ground = craft.world.height(craft.x + right, craft.distance + ahead)
                assert craft.altitude >= ground + HULL - 1e-6
    assert touched


@pytest.mark.parametrize("name", flyby.TERRAINS)
def test_the_autopilot_takes_over_anywhere_and_finds_the_valley_without_a_touch(name):
    dice = random.Random(name)
    for seed in range(3):
        flight = Flight(flyby.World(name, seed, wraps=True), Look(), autopilot=True)
        craft = flight.craft
        craft.x += dice.uniform(60, 450)
        craft.altitude = craft.world.highest(craft.x - 12, craft.x + 12, 0, 40) + 10
        for _ in range(25 * 20):
            flight.advance(1 / 20)
            assert not craft.scraping
        assert (craft.x - craft.world.valley(craft.distance) + 3) % 512 < 6
