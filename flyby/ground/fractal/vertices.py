"""Step one: the 7 vertices of a curve, and where they pass between two curves."""

import numpy as np

from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import bounded, clamp, lattice, mix, sine_of, uniform, waves
from flyby.ground.fractal.recipe import carved_share
from flyby.ground.grid import Floats, Grid, Ints
from flyby.ground.terrains.kind import VALLEY, Terrain
from flyby.ground.terrains.route import Route, shares_at

LANE_SPAN = SAMPLES / VERTICES  # from one vertex to the next in open land, on average
LANE_STRAY = 0.36 * LANE_SPAN
_STRAIGHT = 600.0  # about the length of the stretch on which a flight starts
_SWEEP, _SWEEP_LENGTH = 185.0, 2700.0  # of the great bends of a carved valley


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


@part
def _swings(key: int, rows: Floats, bend: float, period: int) -> Floats:
    """The meander that all vertices share, from about -1 to 1."""
    bells = np.zeros((3, len(rows)))
    waves(bells[0], mix(key, -2), rows, 1.1 * bend, period)
    waves(bells[1], key, rows, bend, period)
    waves(bells[2], mix(key, -3), rows, 3.0 * bend, period)
    # A sine with a wandering phase always winds, yet never more sharply than a craft can follow.
    length, _ = lattice(2.0 * bend, period)
    swings = np.zeros(len(rows))
    for j in range(len(rows)):
        phase = uniform(key, -1) + 0.3 * bounded(bells[0, j])
        swing = sine_of(rows[j] / length + phase) * (0.8 + 0.2 * bounded(bells[1, j]))
        swing += 0.7 * bounded(bells[2, j])
        # A short loop has no room for the whole swing.
        swings[j] = swing * clamp(length / (2.0 * bend), 0.0, 1.0)
    return swings


@jit
def _drifts(key: int, rows: Floats, stretch: float, bend: float, period: int) -> Floats:
    """(4, 7, rows): each vertex's stray and change of height, and the two meanders of them all."""
    drifts = np.zeros((4, VERTICES, len(rows)))
    swings, sweeps = _swings(key, rows, bend, period), np.zeros(len(rows))
    waves(sweeps, mix(key, -4), rows, 0.8 * _SWEEP_LENGTH, period)
    length, _ = lattice(_SWEEP_LENGTH, period)
    for j in range(len(rows)):
        # A flight starts in the middle of the lane, and the first bend is slow to come.
        begun = 1.0 if period else bounded((rows[j] - 0.3 * _STRAIGHT) / _STRAIGHT)
        along = rows[j] if period else rows[j] - _STRAIGHT * (0.3 + begun)
        turns = along / length + 0.5 * (key & 1) + 0.17 * begun**4 * bounded(sweeps[j])
        # Long straights and short turns go furthest aside for the steepness that a craft can fly.
        sweeps[j] = 0.93 * sine_of(turns) - 0.07 * sine_of(3.0 * turns)
        sweeps[j] *= clamp(length / _SWEEP_LENGTH, 0.0, 1.0)
    for vertex in range(VERTICES):
        own = drift(mix(key, vertex), rows, stretch, period)
        for j in range(len(rows)):
            drifts[0, vertex, j] = own[0, j] * (0.35 if vertex == VALLEY else 1.0)
            drifts[1, vertex, j], drifts[2, vertex, j] = own[1, j], swings[j]
            drifts[3, vertex, j] = sweeps[j]
    return drifts


def _placed(terrain: Terrain, key: int, rows: Floats, period: int, carved: float) -> Floats:
    """(rows, 7, 2). A valley that water has `carved` winds in longer and wider bends."""
    stray, rise, swing, sweep = _drifts(key, rows, terrain.stretch, terrain.bend, period).transpose(
        0, 2, 1
    )
    spans = terrain.spans
    room = np.minimum(spans, spans[-1:] + spans[:-1])
    positions = terrain.positions + terrain.wander * room * stray + terrain.meander * swing
    if carved:
        meander = min(0.5 * terrain.meander, 0.055 * terrain.bend, 28.0)
        positions += carved * (_SWEEP * sweep + (meander - terrain.meander) * swing)
    return np.stack([positions, terrain.heights + rise * terrain.spread], axis=2)


def carved_valley(terrain: Terrain, key: int, period: int, rows: Floats) -> Floats:
    """The `x` of a terrain's middle vertex on some rows of eroded land."""
    return _placed(terrain, key, rows, period, carved_share(terrain))[:, VALLEY, 0].copy()


def place_vertices(route: Route, key: int, wraps: bool, curve: int) -> Floats:
    """(7, 2): the home lane's whole sample positions, rising and not yet wrapped, and heights."""
    period, row = (route.period or 0) * SPACING, np.array([float(curve * SPACING)])
    vertices = np.zeros((VERTICES, 2))
    for terrain, share in shares_at(route, np.array([float(curve)])):
        carved = 0.0 if wraps else carved_share(terrain)
        vertices += share[0] * _placed(terrain, key, row, period, carved)[0]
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
