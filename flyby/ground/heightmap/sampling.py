"""Reads a layer anywhere, by Catmull-Rom splines, which pass through its samples."""

import math

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.noise import clamp, ramp, smoothstep
from flyby.ground.grid import Floats, Heights
from flyby.ground.heightmap.layer import Layer

# What is found out about each place. Lengths are in metres.
FIGURES = 10
HEIGHT = 0
DEPTH = 1  # of a lake
WETNESS = 2  # from 0 to 1: the share of lake round about
EAST, NORTH = 3, 4  # slopes
LEVEL = 5  # of the nearest lake, if there is any wetness
FOLD, HOLLOW = 6, 7  # below the ground close by and further round, for each metre of that way
SPACING = 8
INSIDE = 9  # how far from the data's edge; negative beyond it

_DEEPEST = 40.0  # of a lake's bed, which no survey of the surface shows
_SHELF = 0.16  # its slope at the shore
_SURROUNDINGS = 3  # levels up

Four = tuple[float, float, float, float]


@part
def through(t: float) -> Four:
    """Four samples' weights, for a spline through them."""
    s = 1.0 - t
    b, c = 1.0 + t * t * (1.5 * t - 2.5), 1.0 + s * s * (1.5 * s - 2.5)
    return -0.5 * t * s * s, b, c, -0.5 * s * t * t


@part
def _near(t: float) -> Four:
    """For a B-spline, which is smoother."""
    s = 1.0 - t
    b, c = 2.0 / 3.0 + t * t * (0.5 * t - 1.0), 2.0 / 3.0 + s * s * (0.5 * s - 1.0)
    return s * s * s * (1.0 / 6.0), b, c, t * t * t * (1.0 / 6.0)


@part
def _slope(t: float) -> Four:
    """For the slope of that."""
    s = 1.0 - t
    return -0.5 * s * s, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), 0.5 * t * t


@part
def _dot(a: Four, b: Four) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


@part
def taps(place: float, share: float, count: int) -> tuple[tuple[int, int, int, int], float]:
    """The four samples round a place on a level with that `share` of the first's, and its `t`."""
    place = clamp((place + 0.5) * share - 0.5, -2.0, count + 1.0)
    whole, last = np.floor(place), count - 1.0
    a, b = int(clamp(whole - 1.0, 0.0, last)), int(clamp(whole, 0.0, last))
    c, d = int(clamp(whole + 1.0, 0.0, last)), int(clamp(whole + 2.0, 0.0, last))
    return (a, b, c, d), place - whole


@part
def locate(box: Floats, terms: Floats, slopes: Floats, easts: Floats, norths: Floats) -> Floats:
    """The column and the row of each place, by a Placing. Beyond its box that runs straight."""
    places, line, powers = np.empty((2, len(easts))), np.empty(terms.shape[1]), terms.shape[1]
    for axis in range(2):
        north, beyond = np.nan, 0.0
        for n in range(len(easts)):
            if norths[n] != north:
                north = norths[n]
                v = clamp((north - box[1]) / box[3], -1.0, 1.0)
                beyond = slopes[axis, 1] * (north - box[1] - v * box[3])
                for i in range(powers):
                    line[i] = 0.0
                    for j in range(powers - 1, -1, -1):
                        line[i] = line[i] * v + terms[axis, i, j]
            u, total = clamp((easts[n] - box[0]) / box[2], -1.0, 1.0), 0.0
            for i in range(powers - 1, -1, -1):
                total = total * u + line[np.uint64(i)]
            places[axis, n] = total + beyond + slopes[axis, 0] * (easts[n] - box[0] - u * box[2])
    return places


@part
def _within(rows: int, columns: int, cover: Heights, cover_level: int, places: Floats) -> Floats:
    """How many samples each place lies from the edge of the data."""
    within, share = np.empty(places.shape[1]), 1.0 / (1 << cover_level)
    for n in range(len(within)):
        column, row = places[0, n], places[1, n]
        u, v = clamp(column, 0.0, columns - 1.0), clamp(row, 0.0, rows - 1.0)
        inside = clamp(clamp(v, 0.0, rows - 1.0 - v), 0.0, clamp(u, 0.0, columns - 1.0 - u))
        beyond = math.sqrt((column - u) * (column - u) + (row - v) * (row - v))
        if cover.size:
            (_, left, right, _), s = taps(u, share, cover.shape[1])
            (_, top, bottom, _), t = taps(v, share, cover.shape[0])
            upper = cover[top, left] + s * (cover[top, right] - cover[top, left])
            lower = cover[bottom, left] + s * (cover[bottom, right] - cover[bottom, left])
            inside = clamp(upper + t * (lower - upper), -1e9, inside)
        within[n] = inside - beyond
    return within


@part
def _add_level(layer: Layer, level: int, places: Floats, shares: Floats, own: Floats) -> None:
    """Adds each place's share of one level to the figures up to LEVEL. Slopes are by samples."""
    start, rows, columns = layer.levels[level, 0], layer.levels[level, 1], layer.levels[level, 2]
    heights, shores, scale = layer.heights, layer.shores, 1.0 / (1 << level)
    spacing, packed = layer.spacing / scale, layer.packed
    for n in range(len(shares)):
        share = shares[n]
        if not share:
            continue
        across, u = taps(places[0, n], scale, columns)
        down, v = taps(places[1, n], scale, rows)
        exact, smooth, slope = through(u), _near(u), _slope(u)
        height = right = lower = depth = wetness = heaviest = lake = 0.0
        wet = 0
        for j in range(4):
            line = start + columns * down[j]
            a, b = np.uint64(line + across[0]), np.uint64(line + across[1])
            c, d = np.uint64(line + across[2]), np.uint64(line + across[3])
            if len(packed):
                four = packed[a] + 0.0, packed[b] + 0.0, packed[c] + 0.0, packed[d] + 0.0
            else:
                four = heights[a] + 0.0, heights[b] + 0.0, heights[c] + 0.0, heights[d] + 0.0
            height += through(v)[j] * _dot(exact, four)
            right += _near(v)[j] * _dot(slope, four)
            lower += _slope(v)[j] * _dot(smooth, four)
            if len(shores):
                wet |= shores[a] | shores[b] | shores[c] | shores[d]
        for k in range(16 if wet else 0):
            at, weight = (
                start + columns * down[k >> 2] + across[k & 3],
                smooth[k & 3] * _near(v)[k >> 2],
            )
            if shores[at]:
                deep = _SHELF * spacing * (0.5 * shores[at] - 0.4)
                depth += exact[k & 3] * through(v)[k >> 2] * deep / (1.0 + deep / _DEEPEST)
                wetness += weight
                if weight >= heaviest:
                    lake, heaviest = packed[at] + 0.0 if len(packed) else heights[at] + 0.0, weight
        if share * wetness > own[WETNESS, n]:
            own[LEVEL, n] = layer.base + layer.rise * lake
        own[HEIGHT, n] += share * (layer.base + layer.rise * height)
        own[DEPTH, n] += share * depth if depth > 0.0 else 0.0
        own[WETNESS, n] += share * wetness
        own[EAST, n] += share * right * scale * layer.rise
        own[NORTH, n] += share * lower * scale * layer.rise


@part
def _sunk(
    layer: Layer, level: int, places: Floats, within: Floats, own: Floats, figure: int
) -> None:
    start, rows, columns = layer.levels[level, 0], layer.levels[level, 1], layer.levels[level, 2]
    heights, packed, scale = layer.heights, layer.packed, 1.0 / (1 << level)
    for n in range(len(within)):
        if within[n] > -8.0:
            across, u = taps(places[0, n], scale, columns)
            down, v = taps(places[1, n], scale, rows)
            mean = 0.0
            for j in range(4):
                line, total = start + columns * down[j], 0.0
                for i in range(4):
                    at = np.uint64(line + across[i])
                    total += _near(u)[i] * (packed[at] + 0.0 if len(packed) else heights[at] + 0.0)
                mean += _near(v)[j] * total
            hollow = (layer.base + layer.rise * mean - own[HEIGHT, n]) * scale / layer.spacing
            own[figure, n] = hollow * ramp(-8.0, 0.0, within[n])


@jit
def sample_layer(
    layer: Layer, easts: Floats, norths: Floats, blur: float, below: Floats, own: Floats
) -> None:
    """Fills `own`, which is zeros, with a layer over what is `below`, if that is not empty.

    Both are (FIGURES, places). What is finer than `blur` is left out, and beyond the layer's edge
    it is ever more blurred.
    """
    top, count, slopes, finest = len(layer.levels) - 1, len(easts), layer.slopes, 0
    while finest < top and layer.spacing * (2 << finest) <= 1.2 * blur:
        finest += 1
    places = locate(layer.box, layer.terms, slopes, easts, norths)
    within = _within(layer.levels[0, 1], layer.levels[0, 2], layer.cover, layer.cover_level, places)

    shown, widths, shares = np.empty(count), np.empty(count), np.empty(count)
    narrowest, widest = np.inf, 0.0
    for n in range(count):
        own[SPACING, n], own[INSIDE, n], shown[n] = layer.spacing, within[n] * layer.spacing, 1.0
        if len(below):  # it gives way within their overlap, or across the gap between them
            overlap = own[INSIDE, n] + below[INSIDE, n]
            feather = 2.0 * below[SPACING, n] + (6 << layer.cover_level) * layer.spacing
            start, end = clamp(overlap, -np.inf, 0.0) - 1e-6, clamp(overlap, 0.0, feather)
            shown[n] = smoothstep(start, end, own[INSIDE, n])
        widths[n] = clamp(0.99 - 0.5 * within[n], float(1 << finest), float(1 << top))
        if shown[n]:
            narrowest = clamp(widths[n], 0.0, narrowest)
            widest = clamp(widths[n], widest, np.inf)
    for level in range(finest, top + 1):
        width = float(1 << level)
        if 0.5 * narrowest < width < 2.0 * widest:
            for n in range(count):
                ratio = widths[n] / width
                share = 2.0 * ratio - 1.0 if ratio < 1.0 else 2.0 - ratio
                shares[n] = share if share > 0.0 and shown[n] else 0.0
            _add_level(layer, level, places, shares, own)
    for figure in range(FOLD, HOLLOW + 1 if widest else FOLD):
        level = finest + 1 if figure == FOLD or finest >= _SURROUNDINGS else _SURROUNDINGS
        _sunk(layer, level if level < top else top, places, within, own, figure)

    for n in range(count):
        right, lower = own[EAST, n], own[NORTH, n]
        own[EAST, n] = right * slopes[0, 0] + lower * slopes[1, 0]
        own[NORTH, n] = right * slopes[0, 1] + lower * slopes[1, 1]
    for n in range(count if len(below) else 0):
        wetter = below[WETNESS, n] * (1.0 - shown[n]) >= own[WETNESS, n] * shown[n]
        lake = below[LEVEL, n] if wetter else own[LEVEL, n]
        for k in range(INSIDE if shown[n] < 1.0 else 0):
            own[k, n] = below[k, n] + shown[n] * (own[k, n] - below[k, n])
        own[LEVEL, n], own[INSIDE, n] = lake, clamp(own[INSIDE, n], below[INSIDE, n], np.inf)
