"""Step one: the 7 vertices of a curve, and where they pass between two curves."""

import numpy as np

from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import bounded, clamp, lattice, mix, sine_of, uniform, waves
from flyby.ground.grid import Floats, Grid, Ints
from flyby.ground.terrains.kind import VALLEY, Terrain
from flyby.ground.terrains.route import Route, shares_at

LANE_SPAN = SAMPLES / VERTICES  # from one vertex to the next in open land, on average
LANE_STRAY = 0.36 * LANE_SPAN


@part
def drift(key: int, rows: Floats, stretch: float, period: int) -> Floats:
    """(2, rows): how far one vertex has strayed, from -1 to 1, and its change of height."""
    bells = np.zeros((3, len(rows)))
    for use in range(3):
        size = 2.0 * stretch if use == 1 else stretch
        waves(bells[use], mix(key, use), rows, size, period)
    for j in range(len(rows)):
        bells[1, j] = 2.5 * bounded(0.45 * (bells[0, j] + 0.5 * bells[1, j]))
        bells[0, j] = bounded(bells[2, j])
    return bells


@jit
def _drifts(key: int, row: Floats, stretch: float, bend: float, period: int) -> Floats:
    """Per vertex: how far it has strayed, its change of height, and the meander they all share."""
    drifts = np.zeros((3, VERTICES))
    bells = np.zeros((3, 1))
    waves(bells[0], mix(key, -2), row, 1.1 * bend, period)
    waves(bells[1], key, row, bend, period)
    waves(bells[2], mix(key, -3), row, 3.0 * bend, period)
    # A sine with a wandering phase always winds, yet never more sharply than a craft can follow.
    length, _ = lattice(2.0 * bend, period)
    phase = uniform(key, -1) + 0.3 * bounded(bells[0, 0])
    swing = sine_of(row[0] / length + phase) * (0.8 + 0.2 * bounded(bells[1, 0]))
    swing += 0.7 * bounded(bells[2, 0])
    swing *= clamp(length / (2.0 * bend), 0.0, 1.0)  # a short loop has no room for the whole swing
    for vertex in range(VERTICES):
        own = drift(mix(key, vertex), row, stretch, period)
        drifts[0, vertex], drifts[1, vertex], drifts[2, vertex] = own[0, 0], own[1, 0], swing
    drifts[0, VALLEY] *= 0.35
    return drifts


def _placed(terrain: Terrain, key: int, curve: int, period: int) -> Floats:
    row = np.array([float(curve * SPACING)])
    stray, rise, swing = _drifts(key, row, terrain.stretch, terrain.bend, period)
    spans = terrain.spans
    room = np.minimum(spans, spans[-1:] + spans[:-1])
    positions = terrain.positions + terrain.wander * room * stray + terrain.meander * swing
    return np.stack([positions, terrain.heights + rise * terrain.spread], axis=1)


def place_vertices(route: Route, key: int, curve: int) -> Floats:
    """(7, 2): the home lane's whole sample positions, rising and not yet wrapped, and heights."""
    period = (route.period or 0) * SPACING
    vertices = np.zeros((VERTICES, 2))
    for terrain, share in shares_at(route, np.array([float(curve)])):
        vertices += share[0] * _placed(terrain, key, curve, period)
    vertices[:, 0] = np.floor(vertices[:, 0] + 0.5)
    return vertices


@part
def track_vertices(grid: Grid, curves: Ints, placed: Floats) -> Floats:
    """(2, 8, rows): the home lane's positions and heights on each row, the first again a lap on.

    `placed` holds the vertices of `curves`, which include the four round each row. Moving the
    vertices, and not blending heights, is what lets a canyon's wall bend. Catmull-Rom leaves no
    kink at a curve.
    """
    tracks = np.zeros((2, VERTICES + 1, len(grid.rows)))
    pair = 0
    for j in range(len(grid.rows)):
        while curves[pair + 1] < grid.distances[j] // SPACING:
            pair += 1
        t = grid.distances[j] % SPACING / SPACING
        for v in range(VERTICES):
            for axis in range(2):
                a, b = placed[pair, v, axis], placed[pair + 1, v, axis]
                c, d = placed[pair + 2, v, axis], placed[pair + 3, v, axis]
                bends = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)
                tracks[axis, v, j] = b + 0.5 * t * (c - a + t * bends)
            if v:  # an overshoot must not make two vertices change places
                last_place = tracks[0, 0, j] + SAMPLES - (VERTICES - v)
                tracks[0, v, j] = clamp(tracks[0, v, j], tracks[0, v - 1, j] + 1.0, last_place)
        tracks[0, VERTICES, j] = tracks[0, 0, j] + SAMPLES
        tracks[1, VERTICES, j] = tracks[1, 0, j]
    return tracks
