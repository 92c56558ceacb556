import math
import sys

import numpy as np
import pytest
import shapely

from flyby.base.errors import InputError
from flyby.planet.density import grid_axis
from flyby.planet.outline import offset, rock_outline
from flyby.planet.planet import make_planet
from flyby.planet.sites import find_sites
from tests import processes

DISC = shapely.Point(0, 0).buffer(1, quad_segs=64)


def sites_on(shape, radius=0.02):
    rock = shapely.MultiPolygon(list(shapely.get_parts(shapely.orient_polygons(shape))))
    return find_sites(rock, offset(rock, radius), radius)


def cave_with_shaft(width):
    chamber = shapely.box(-0.1, 0.6, 0.3, 0.7)
    return DISC - chamber - shapely.box(0.25 - width / 2, 0.65, 0.25 + width / 2, 1.1)


def test_a_seed_gives_the_same_planet_however_it_is_spelled():
    first, second = make_planet("Torka"), make_planet(" torka ")
    assert first == second
    assert np.array_equal(first.triangles, second.triangles)


@pytest.mark.parametrize(
    ("seed", "name", "area"),
    [
        (0, "Drurko", 2.82002),
        (1, "Nania", 3.04662),
        (2, "Piluldo", 2.99476),
        (6, "Bulor", 2.81894),
        (9, "Luladel", 2.81438),
    ],
)
def test_released_planets_keep_their_shape(seed, name, area):
    planet = make_planet(seed)
    assert planet.name == name
    assert shapely.area(shapely.polygons(planet.triangles)).sum() == pytest.approx(area, abs=1e-4)


def test_a_planets_arrays_cannot_be_changed():
    planet = make_planet(3)
    arrays = (planet.triangles, *planet.polygons, *planet.accessible)
    assert not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize("radius", [0, -1, math.nan, math.inf, 1e300, 10**400, "wide", None, True])
def test_a_bad_radius_is_refused_with_a_good_one(radius):
    with pytest.raises(InputError, match=r"radius .*such as 0\.02"):
        make_planet(1, radius)


def test_a_radius_with_no_site_says_so():
    with pytest.raises(InputError, match=r"no landing site .* smaller radius"):
        make_planet(1, 0.9)


@pytest.mark.parametrize("radius", [0.0001, 0.005, 0.06])
def test_the_accessible_surface_keeps_the_rocket_clear_of_the_rock(radius):
    planet = make_planet(4, radius)
    rock = shapely.MultiLineString([shapely.LinearRing(ring) for ring in planet.polygons])
    shapely.prepare(rock)
    assert not any(rock.dwithin(shapely.LinearRing(ring), radius) for ring in planet.accessible)


def test_a_sealed_hole_and_the_island_in_it_become_rock():
    axis = grid_axis(200)
    radius = np.hypot(axis, axis[:, None])
    rock = rock_outline(np.maximum(0.2 - radius, np.minimum(radius - 0.5, 1 - radius)), axis)
    assert len(rock.geoms) == 1
    assert rock.area == pytest.approx(math.pi, rel=0.01)


def test_a_cave_is_a_site_only_if_the_rocket_fits_its_shaft():
    assert sites_on(cave_with_shaft(0.06))[0].kind == "cave"
    assert "cave" not in {site.kind for site in sites_on(cave_with_shaft(0.039))}


def test_a_flat_top_is_a_summit_and_a_spike_is_not():
    mesa = sites_on(DISC | shapely.box(-0.05, 0.9, 0.05, 1.2))[0]
    assert mesa.kind == "summit"
    assert mesa.position == pytest.approx((0, 1.22), abs=0.002)
    spike = DISC | shapely.Polygon([(-0.05, 0.9), (0.05, 0.9), (0, 1.2)])
    assert all(site.position[1] < 1.1 for site in sites_on(spike))


def test_an_open_pit_is_a_valley_and_a_roof_makes_it_an_overhang():
    pit = DISC - shapely.box(-0.1, 0.85, 0.1, 1.1)
    assert sites_on(pit)[0].kind == "valley"
    assert sites_on(pit | shapely.box(-0.15, 0.96, 0.01, 1.0))[0].kind == "overhang"


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [("view export", "moderngl numba flyby.ground.world"), ("galaxy", "shapely contourpy")],
)
def test_planets_load_without_heavier_libraries(modules, unwanted):
    imports = ", ".join(f"flyby.planet.{module}" for module in modules.split())
    command = [sys.executable, "-c", f"import sys, {imports}; print(*sys.modules)"]
    loaded = processes.run(command, capture_output=True, text=True, check=True).stdout
    assert not set(unwanted.split()) & set(loaded.split())
