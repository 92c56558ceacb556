"""Step one: the 7 vertices of a curve, and where they pass between two curves."""

import numpy as np

from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.jit import jit
from flyby.terrain.kind import VALLEY, Terrain
from flyby.terrain.noise import Floats, lattice, mix, sine_of, uniform, wave
from flyby.terrain.route import Route, shares_at


@jit
def _bounded(value: float) -> float:
    """Squeezes a bell-shaped number into -1 to 1."""
    return float(value / np.sqrt(1.0 + value * value))


@jit
def _drift(key: int, row: float, stretch: float, bend: float, period: int) -> Floats:
    """Per vertex: how far it has strayed, its change of height, and the meander they all share."""
    drift = np.empty((3, VERTICES))
    # A sine with a wandering phase always winds, yet never more sharply than a craft can follow.
    length, _ = lattice(2.0 * bend, period)
    phase = uniform(key, -1) + 0.3 * _bounded(wave(mix(key, -2), row, 1.1 * bend, period))
    swing = sine_of(row / length + phase) * (0.8 + 0.2 * _bounded(wave(key, row, bend, period)))
    swing += 0.7 * _bounded(wave(mix(key, -3), row, 3.0 * bend, period))
    swing *= min(length / (2.0 * bend), 1.0)  # a short loop has no room for the whole swing
    for vertex in range(VERTICES):
        own = mix(key, vertex)
        rise = wave(mix(own, 0), row, stretch, period)
        rise += 0.5 * wave(mix(own, 1), row, 2.0 * stretch, period)
        drift[0, vertex] = _bounded(wave(mix(own, 2), row, stretch, period))
        drift[1, vertex] = 2.5 * _bounded(0.45 * rise)
        drift[2, vertex] = swing
    drift[0, VALLEY] *= 0.35
    return drift


def _placed(terrain: Terrain, key: int, curve: int, period: int) -> Floats:
    stray, rise, swing = _drift(key, float(curve * SPACING), terrain.stretch, terrain.bend, period)
    spans = terrain.spans
    room = np.minimum(spans, spans[-1:] + spans[:-1])
    positions = terrain.positions + terrain.wander * room * stray + terrain.meander * swing
    return np.stack([positions, terrain.heights + rise * terrain.spread], axis=1)


def place_vertices(route: Route, key: int, curve: int) -> Floats:
    """(7, 2): whole sample positions, rising and not yet wrapped, and heights."""
    period = (route.period or 0) * SPACING
    vertices = np.zeros((VERTICES, 2))
    for terrain, share in shares_at(route, np.array([float(curve)])):
        vertices += share[0] * _placed(terrain, key, curve, period)
    vertices[:, 0] = np.floor(vertices[:, 0] + 0.5)
    return vertices


@jit
def track_vertices(placed: Floats, first_row: int, count: int) -> Floats:
    """(count, 8, 2): the vertices on each row, and the first again a lap on.

    `placed` holds successive curves, and rows count from the second. Moving the vertices, and not
    blending heights, is what lets a canyon's wall bend. Catmull-Rom leaves no kink at a curve.
    """
    tracks = np.empty((count, VERTICES + 1, 2))
    for i in range(count):
        pair, t = (first_row + i) // SPACING, (first_row + i) % SPACING / SPACING
        for v in range(VERTICES):
            for axis in range(2):
                a, b = placed[pair, v, axis], placed[pair + 1, v, axis]
                c, d = placed[pair + 2, v, axis], placed[pair + 3, v, axis]
                bends = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)
                tracks[i, v, axis] = b + 0.5 * t * (c - a + t * bends)
        for v in range(1, VERTICES):  # an overshoot must not make two vertices change places
            last_place = tracks[i, 0, 0] + SAMPLES - (VERTICES - v)
            tracks[i, v, 0] = min(max(tracks[i, v, 0], tracks[i, v - 1, 0] + 1.0), last_place)
        tracks[i, VERTICES, 0] = tracks[i, 0, 0] + SAMPLES
        tracks[i, VERTICES, 1] = tracks[i, 0, 1]
    return tracks
