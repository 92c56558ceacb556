"""What the window shows while it cannot yet show what it should."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.ground.sketch import sketch_of
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.viewer.preloader import Preloader
from tests.desktop import until

OLD, NEW = (Shot(flyby.World(name, 7, wraps=True), flyby.Camera()) for name in ("plains", "desert"))


@pytest.fixture
def has():
    """The modes that are compiled, and the thinnest veil under which the ground has grown."""
    return {"modes": {"wireframe", "raytraced"}, "veil": 0.0}


@pytest.fixture
def preloader(has):
    with ThreadPoolExecutor(1) as background:
        yield Preloader(
            lambda shot: shot.look.mode in has["modes"],
            lambda shot: shot.veil >= has["veil"],
            background,
        )


def test_what_is_ready_is_shown_as_it_is(preloader):
    assert [preloader.show(shot, 0.1) for shot in (OLD, NEW, OLD)] == [OLD, NEW, OLD]


def test_another_world_comes_out_of_the_mist_as_fast_as_it_grows(preloader, has):
    preloader.show(OLD, 0.1)
    has["veil"] = 2.0
    assert preloader.show(NEW, 0.1) == OLD
    for has["veil"] in (1.0, 0.5, 0.0):
        veils = [preloader.show(NEW, 0.1).veil for _ in range(10)]
        assert veils[-1] == has["veil"] and np.abs(np.diff(veils)).max() < 0.07
    assert preloader.show(NEW, 0.1) == NEW


def test_the_flight_goes_on_in_its_last_look_until_the_next_is_ready(preloader, has):
    preloader.show(OLD, 0.1)
    has["veil"] = 2.0
    moved = replace(OLD, camera=flyby.Camera(distance=9))
    assert preloader.show(replace(moved, look=Look(retro=True)), 0.1) == moved


def test_a_first_launch_is_a_wireframe_over_which_the_picture_paints_in(preloader, has):
    has["modes"] = {"wireframe"}
    assert preloader.show(OLD, 0.05) == replace(OLD, look=Look("wireframe"))
    has["modes"].add("raytraced")
    *painting, last = (preloader.show(OLD, 0.05) for _ in range(30))
    assert 0 < painting[0].painted < painting[10].painted < 1 and last == OLD


def test_the_sketch_is_the_home_lanes_own_curves_without_their_relief():
    bare = flyby.Terrain(heights=(90, 60, 30, 5, 30, 60, 90), roughness=6.0, calm_below=20.0)
    sketched = sketch_of(flyby.World(bare, 7)).rows(100, 60)
    assert np.allclose(sketched, flyby.World(bare, 7, wraps=True).rows(100, 60), atol=1e-3)


def test_from_the_sketch_the_craft_arrives_on_the_real_course():
    world = flyby.World("canyon", 7)
    flight = Flight(sketch_of(world), Look())
    flight.change_world(world)
    flight.steer(1.0, 0.0)
    flight.advance(3.0, lambda shot: False)
    flight.advance_veil(1.0)
    craft = flight.craft
    assert craft.world is world and craft.x == world.valley(craft.distance)
    assert craft.altitude > craft.floor(craft.x, craft.distance)


def test_ground_that_never_catches_up_is_waited_for_in_the_end(preloader, has):
    preloader.show(OLD, 0.1)
    has["veil"] = 2.0
    shown = [preloader.show(NEW, 0.1) for _ in range(150)]
    assert shown.count(OLD) <= 3 and shown[-1] == NEW


def test_a_world_that_was_called_ready_is_never_flown_unseen(preloader, has):
    preloader.show(OLD, 0.1)
    until(lambda: preloader.is_ready(NEW), "the survey")
    has["veil"] = 2.0
    assert preloader.show(NEW, 0.1) == replace(NEW, veil=1.0)
