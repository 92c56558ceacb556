"""O shows the planet of the land that was being flown."""

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.flight.landing import Landing
from flyby.ground.terrains.builtin import TERRAINS
from flyby.model.look import Look
from flyby.planet.palette import PALETTES, rgb
from flyby.planet.planet import make_planet
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import SessionState
from tests.viewer.helpers import start, tap

PLANET = make_planet(7)  # of mountains


def flying(world, **shared):
    return start(FlightScene(SessionState(wraps=True, **shared), Flight(world, Look())))


@pytest.mark.parametrize("terrain", ["canyon", "spires", "mountains"])
def test_the_planet_is_named_and_painted_for_that_land_and_keeps_its_shape(terrain):
    session = flying(flyby.World(terrain, 7, wraps=True))
    assert f"{terrain}, home of the antenna" in tap(session, "O")
    shown = session.frame().view.planet
    assert shown == PLANET and np.array_equal(shown.triangles, PLANET.triangles)
    red, _, blue = rgb(shown.tints.pale_rock)
    assert red > 1.5 * blue if terrain == "canyon" else shown.tints == PALETTES[terrain]
    tap(session, "G")
    assert session.frame().view.stars[0].traits.tints == shown.tints
    tap(session, "G")
    tap(session, "Space")
    assert session.scene.title.startswith(terrain)


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_landing_there_has_the_lands_colours_on_the_planets_own_course(terrain):
    session = flying(flyby.World(terrain, 7, wraps=True))
    tap(session, "O")
    tap(session, "Enter")
    landing, own = session.scene.flight, Landing(PLANET, PLANET.sites[0], Look())
    assert landing.craft.world.terrain_at(0).colours == TERRAINS[terrain].colours
    assert landing.moment.landing.beacon == own.moment.landing.beacon
    for curve in range(0, 130, 7):
        assert np.array_equal(landing.craft.world.curve(curve), own.craft.world.curve(curve))


def test_space_goes_back_to_real_ground():
    world = flyby.World.from_heightmap(np.add.outer(np.arange(40.0), np.arange(40.0)), spacing=30)
    session = flying(world)
    tap(session, "O")
    tap(session, "Space")
    assert session.scene.flight.craft.world is world
