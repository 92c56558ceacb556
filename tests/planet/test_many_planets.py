"""What must hold for every seed, checked on two hundred."""

import math
from collections import Counter

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import KDTree

from flyby.planet.planet import make_planet

SEEDS = range(200)


@pytest.fixture(scope="module")
def planets():
    return [make_planet(seed) for seed in SEEDS]


def shape_of(rings):
    return shapely.MultiPolygon([shapely.Polygon(ring) for ring in rings])


def sides_of(ring):
    points = [tuple(point) for point in ring]
    return zip(points, points[1:] + points[:1], strict=True)


def reachable_from_space(planet, points):
    """A flood fill over the cells whose centres are a rocket's radius clear of the rock.

    It uses neither shapely nor any of flyby's geometry. Cells are a fifth of the radius wide.
    """
    radius = planet.rocket_radius
    cell, extent = radius / 5, 1.4 + 2 * radius
    side = int(2 * extent / cell)
    image = Image.new("1", (side, side))
    shore = []
    for ring in planet.polygons:
        ImageDraw.Draw(image).polygon(((ring + extent) / cell).ravel().tolist(), fill=1)
        loop = np.vstack([ring, ring[:1]])
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(loop, axis=0).T))])
        steps = np.arange(0, along[-1], cell / 2)
        shore.append(np.column_stack([np.interp(steps, along, axis) for axis in loop.T]))
    rock = np.asarray(image)
    free = ~rock
    rows, columns = np.nonzero(ndimage.maximum_filter(rock, 15) & free)
    centres = (np.column_stack([columns, rows]) + 0.5) * cell - extent
    gaps, _ = KDTree(np.vstack(shore)).query(centres, distance_upper_bound=radius)
    free[rows, columns] = gaps >= radius
    regions, _ = ndimage.label(free)
    space = regions == regions[0, 0]
    cells = ((np.array(points) + extent) / cell).astype(int)
    return [bool(space[y - 1 : y + 2, x - 1 : x + 2].any()) for x, y in cells]


def test_rock_and_accessible_surface_are_valid_anticlockwise_polygons(planets):
    for planet in planets:
        for rings in (planet.polygons, planet.accessible):
            assert shape_of(rings).is_valid, planet.seed
            assert all(shapely.LinearRing(ring).is_ccw for ring in rings), planet.seed


def test_triangles_cover_the_rock_exactly_once(planets):
    """Anticlockwise triangles whose sides cancel to the outline cover each point inside once."""
    for planet in planets:
        (ax, ay), (bx, by) = (planet.triangles[:, 1:] - planet.triangles[:, :1]).transpose(1, 2, 0)
        assert (ax * by - ay * bx > 0).all(), planet.seed
        sides = [side for corners in planet.triangles.tolist() for side in sides_of(corners)]
        unique = set(sides)
        unshared = {(start, end) for start, end in unique if (end, start) not in unique}
        assert len(unique) == len(sides), planet.seed
        outline = {side for ring in planet.polygons for side in sides_of(ring.tolist())}
        assert unshared == outline, planet.seed


def test_a_planet_has_about_4000_triangles(planets):
    assert [planet.seed for planet in planets if abs(len(planet.triangles) - 4000) > 400] == []


def test_a_planet_offers_at_least_three_kinds_of_site_best_first(planets):
    for planet in planets:
        assert len({site.kind for site in planet.sites}) >= 3, planet.seed
        scores = [site.score for site in planet.sites]
        assert scores == sorted(scores, reverse=True)
        assert all(0 < site.score <= 1 and 0 <= site.difficulty <= 1 for site in planet.sites)


def test_most_planets_offer_each_interesting_kind(planets):
    offered = Counter(kind for planet in planets for kind in {site.kind for site in planet.sites})
    assert min(offered[kind] for kind in ("summit", "valley", "overhang", "cave")) > len(SEEDS) / 2


def test_a_rocket_at_a_site_just_touches_level_ground_below_it(planets):
    for planet in planets:
        rock = shape_of(planet.polygons)
        for site in planet.sites:
            ground, centre = shapely.shortest_line(rock, shapely.Point(site.position)).coords
            lift = np.subtract(centre, ground)
            assert 1 <= np.hypot(*lift) / planet.rocket_radius < 1.03, planet.seed
            upright = lift @ centre / np.hypot(*lift) / np.hypot(*centre)
            assert upright > math.cos(math.radians(25)), planet.seed


def test_a_flood_fill_from_space_reaches_every_site(planets):
    for planet in planets:
        assert all(reachable_from_space(planet, [s.position for s in planet.sites])), planet.seed


def test_the_flood_fill_keeps_a_wide_rocket_out_of_a_deep_cave(planets):
    cave = planets[9].sites[0]
    assert cave.kind == "cave"
    wide = make_planet(9, 0.055)
    chamber = np.multiply(cave.position, 1 + 0.035 / math.hypot(*cave.position))
    assert reachable_from_space(wide, [chamber]) == [False]
    assert reachable_from_space(planets[9], [chamber]) == [True]
    assert all(reachable_from_space(wide, [site.position for site in wide.sites]))
