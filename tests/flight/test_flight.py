"""Free flight, the way back, and changes of terrain."""

import random

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.model.handling import CEILING
from flyby.model.look import Look
from tests.landscapes import LEVEL, WALL

STEP = 1 / 30


def flight_in(terrain, seed=1, wraps=False, **options):
    return Flight(flyby.World(terrain, seed, wraps=wraps), Look(), **options)


def fly(flight, seconds):
    moments = []
    for _ in range(round(seconds / STEP)):
        flight.advance(STEP)
        moments.append(flight.moment)
    return moments


def angles(moments):
    cameras = [moment.shot.camera for moment in moments]
    return np.unwrap([(c.bank, c.pitch, c.yaw) for c in cameras], period=360, axis=0)


def place(flight, x, heading, above=40):
    craft = flight.craft
    craft.x, craft.heading = x, heading
    craft.altitude = craft.world.highest(x - 60, x + 60, -60, 60) + above


@pytest.mark.parametrize("side", [-1, 1])
def test_a_held_stick_flies_a_banked_circle(side):
    flight = flight_in(LEVEL, wraps=True, free=True)
    flight.steer(side, 0)
    fly(flight, 2)
    start = flight.moment.shot.camera
    moments = fly(flight, 7.5)
    end, (bank, _, yaw) = moments[-1].shot.camera, angles(moments).T
    assert (end.x, end.distance) == pytest.approx((start.x, start.distance), abs=1)
    assert np.ptp([moment.shot.camera.x for moment in moments]) > 200
    assert side * (yaw[-1] - start.yaw) == pytest.approx(360, abs=1)
    assert (side * bank > 30).all()
    assert max(abs(moment.shot.camera.yaw) for moment in moments) <= 180


def test_let_go_it_levels_out_on_its_new_heading():
    flight = flight_in(LEVEL, wraps=True, free=True)
    flight.steer(1, 0)
    fly(flight, 3)
    flight.steer(0, 0)
    camera = fly(flight, 2)[-1].shot.camera
    assert (camera.bank, camera.yaw) == pytest.approx((0, 144), abs=0.2)


def test_free_flight_climbs_to_its_own_ceiling():
    flight = flight_in(LEVEL, wraps=True, free=True)
    flight.steer(0, 1)
    fly(flight, 26)
    assert flight.craft.altitude == pytest.approx(CEILING, abs=2)


@pytest.mark.parametrize("throttle", [0.3, 1, 4])
@pytest.mark.parametrize(("x", "heading"), [(0, 90), (600, -90), (100, 140)])
def test_flown_at_a_wall_it_pulls_up_and_over(x, heading, throttle):
    flight = flight_in(WALL, wraps=True, free=True)
    flight.craft.x, flight.craft.heading = x, heading
    flight.throttle(throttle)
    flight.steer(0, -1)
    moments = fly(flight, 5 / throttle + 2)
    assert not any(moment.scrape for moment in moments)
    assert (flight.craft.x - 310) * (310 - x) > 0


def test_a_dive_flattens_out_just_above_the_ground():
    flight = flight_in(LEVEL, wraps=True, free=True)
    flight.craft.altitude = 200
    flight.steer(0, -1)
    moments = fly(flight, 6)
    assert not any(moment.scrape for moment in moments)
    assert flight.craft.altitude == pytest.approx(10 + 7.5, abs=1)


@pytest.mark.parametrize("free", [True, False])
@pytest.mark.parametrize("name", flyby.TERRAINS)
def test_low_over_open_land_it_keeps_clear_and_keeps_going(name, free):
    dice, flight = random.Random(name), flight_in(name, free=free)
    place(flight, 3000, 0)
    moments = []
    for _ in range(6):
        flight.steer(dice.uniform(-1, 1), dice.uniform(-1, 0))
        moments += fly(flight, 3)
    assert np.mean([moment.scrape > 0 for moment in moments]) < 0.02
    assert np.mean([moment.speed for moment in moments]) > 70


@pytest.mark.parametrize(
    ("name", "x", "heading", "above"),
    [
        ("canyon", 256, 180, 20),
        ("mountains", -4000, -90, 30),
        ("spires", 900, 135, 30),
        ("desert", 7000, 10, 700),
        ("islands", 300, -179, 1300),
        ("plains", -600, 60, 20),
    ],
)
def test_it_swings_back_to_the_course_smoothly_and_hands_over(name, x, heading, above):
    flight = flight_in(name, free=True)
    place(flight, x, heading, above)
    flight.set_free(False)
    moments = []
    while flight.returning:
        assert flight.clock < 45
        moments += fly(flight, STEP)
    craft = flight.craft
    assert craft.x == pytest.approx(craft.world.valley(craft.distance), abs=4)
    assert abs(craft.heading) < 1
    assert not any(moment.scrape for moment in moments)
    assert np.abs(np.diff(angles(moments), 2, axis=0)).max() < 1.5
    assert [moment.autopilot for moment in moments[-2:]] == [True, False]


def test_the_autopilot_swings_back_too_and_steering_is_then_free_again():
    flight = flight_in("plains", free=True, autopilot=True)
    place(flight, 700, 120)
    fly(flight, 20)
    assert flight.craft.x == pytest.approx(flight.craft.world.valley(flight.craft.distance), abs=4)
    flight.steer(1, 0)
    fly(flight, 2)
    assert flight.craft.heading > 60


def test_any_new_steering_takes_control_back_but_a_key_still_held_does_not():
    flight = flight_in(LEVEL, free=True)
    flight.steer(1, 0)
    flight.set_free(False)
    for stick in ((1, 0), (0, 0)):
        flight.steer(*stick)
        assert flight.moment.autopilot
    flight.autopilot = True
    flight.steer(0, 0.1)
    assert not flight.moment.autopilot


def swap_of(flight):
    """Flies through a change of world, and returns the moments on either side of it."""
    moments = [flight.moment, *fly(flight, 2.2)]
    veils = [moment.shot.veil for moment in moments]
    assert veils[-1] == 0
    assert np.abs(np.diff(veils)).max() < 0.07
    at = [moment.shot.world for moment in moments].index(flight.craft.world)
    assert moments[at].shot.world.wraps == moments[0].shot.world.wraps
    return moments[at - 1].shot, moments[at].shot


@pytest.mark.parametrize("wraps", [True, False])
def test_on_the_course_another_terrain_begins_in_the_mist_ahead(wraps):
    flight = flight_in("plains", wraps=wraps, autopilot=True)
    flight.change_terrain((flyby.TERRAINS["canyon"],))
    before, after = swap_of(flight)
    here = int(after.camera.distance)
    assert after.veil == 0.5
    assert (after.world.rows(here, 459) == before.world.rows(here, 459)).all()
    assert after.world.terrain_at(here + 1000).name == "canyon"


def test_in_free_flight_it_holds_everywhere_and_lifts_the_craft_clear():
    flight = flight_in(LEVEL, free=True)
    high = flyby.Terrain(heights=(90,) * 7)
    flight.change_terrain((high,))
    _, after = swap_of(flight)
    assert after.veil == 1
    assert after.camera.altitude > after.world.height(after.camera.x, after.camera.distance) > 70
    assert [after.world.terrain_at(distance) for distance in (-9000, 0, 9000)] == [high] * 3


def test_of_changes_in_quick_succession_the_last_holds():
    flight = flight_in("plains", autopilot=True)
    for name in ("canyon", "desert", "islands"):
        flight.change_terrain((flyby.TERRAINS[name],))
        fly(flight, 0.3)
    assert fly(flight, 2)[-1].shot.veil == 0
    assert flight.craft.world.terrain_at(2000).name == "islands"


def test_a_world_that_is_not_ready_is_not_entered_and_near_ground_stays_in_view():
    flight = flight_in("plains", free=True, wraps=True)
    old = flight.craft.world
    flight.change_terrain((flyby.TERRAINS["desert"],))
    flight.advance(1.0, lambda shot: False)
    assert (flight.craft.world, flight.veil.level) == (old, 0.5)
    _, after = swap_of(flight)
    assert (after.veil, after.world.terrain_at(0).name) == (1, "desert")
