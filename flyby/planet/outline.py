"""From a density field to polygons, triangles and the surface that a rocket can reach."""

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from flyby.planet.chance import Field

Points = NDArray[np.float64]
"""An array whose last axis is x, y."""

TRIANGLES = 4000  # a polygon has two fewer triangles than vertices

_SMALLEST_ROCK = 0.0015  # area; less is grit thrown off by the noise
_SIMPLIFY_TRIES = 8
_ARC_STEPS = 10  # per quarter turn of an offset corner
# `buffer` cuts corners with chords and smooths its input, which costs up to about 1%.
_BUFFER_ALLOWANCE = 1.015


def rock_outline(field: Field, axis: Field) -> shapely.MultiPolygon:
    """The rock where `field` is positive, with sealed holes filled, simplified."""
    contours = contourpy.contour_generator(axis, axis, field, line_type="Separate")
    # Just off zero, so that no contour runs through a grid point and touches itself there.
    rings = [shapely.LinearRing(line) for line in contours.lines(1e-10)]
    # A contour keeps the rock on its left, so a hole's signed area is negative.
    solids = [shapely.Polygon(ring) for ring in rings if ring.is_ccw]
    # The union absorbs islands that lay inside the holes.
    return _simplified(_solid([solid for solid in solids if solid.area > _SMALLEST_ROCK]))


def triangulate(rock: shapely.MultiPolygon) -> Points:
    """(n, 3, 2): anticlockwise triangles that cover the rock exactly once."""
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(rock))
    corners: Points = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3].copy()
    corners.flags.writeable = False
    return corners


def offset(rock: shapely.MultiPolygon, radius: float) -> shapely.MultiPolygon:
    """Where the centre of a rocket of this radius cannot get to from space."""
    grown = rock.buffer(radius * _BUFFER_ALLOWANCE, quad_segs=_ARC_STEPS)
    return _solid([shapely.Polygon(part.exterior) for part in shapely.get_parts(grown)])


def rings_of(shape: shapely.MultiPolygon) -> tuple[Points, ...]:
    """Each part's (n, 2) ring, whose last point does not repeat its first."""
    rings = tuple(shapely.get_coordinates(part.exterior)[:-1] for part in shape.geoms)
    for ring in rings:
        ring.flags.writeable = False
    return rings


def _solid(polygons: list[shapely.Polygon]) -> shapely.MultiPolygon:
    """The union of polygons without holes: anticlockwise, the largest part first."""
    parts = shapely.get_parts(shapely.orient_polygons(shapely.union_all(polygons)))
    return shapely.MultiPolygon(sorted(parts, key=lambda part: -part.area))


def _simplified(rock: shapely.MultiPolygon) -> shapely.MultiPolygon:
    """The rock with about TRIANGLES vertices, or as it is if it has fewer."""
    tolerance = 2e-4
    for _ in range(_SIMPLIFY_TRIES):
        # This form is quick enough to try, but may let rings cross.
        count = shapely.get_num_coordinates(rock.simplify(tolerance, preserve_topology=False))
        if abs(count / TRIANGLES - 1) < 0.02:
            break
        tolerance *= (count / TRIANGLES) ** 2.5
    return shapely.MultiPolygon(list(shapely.get_parts(rock.simplify(tolerance))))
