"""A catchment's streams: which way each node drains, and how high it lies.

The ground is built up from the outlets. A node lies above the one that it drains to by a slope that
is gentler the more land drains through it, which is the steady state of the stream-power law.
Gentler ways draw more water, so a few rounds grow a branching tree.
"""

import math

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion import catchment as c
from flyby.ground.fractal.erosion.regime import Regime
from flyby.ground.fractal.noise import clamp, mix, uniform
from flyby.ground.grid import Floats, Ints

_ROUNDS = 3
_STEEPEST_HOME = 0.07


@part
def _sift(heap: Floats, size: int, at: int, height: float, node: float) -> None:
    """Puts a node into a binary heap, by way of the hole `at`."""
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1, 0] < heap[child, 0]
        heap[at, 0], heap[at, 1], at = heap[child, 0], heap[child, 1], child
    while at and heap[(at - 1) >> 1, 0] > height:
        heap[at, 0], heap[at, 1], at = heap[(at - 1) >> 1, 0], heap[(at - 1) >> 1, 1], (at - 1) >> 1
    heap[at, 0], heap[at, 1] = height, node


@part
def _climb(nodes: Floats, links: Ints, node: int, drain: int, regime: Regime) -> float:
    dx, dz = nodes[c.X, node] - nodes[c.X, drain], nodes[c.Z, node] - nodes[c.Z, drain]
    slope = nodes[c.STEEP, node] * nodes[c.EASE, node]
    if links[c.HOME, node]:
        slope = clamp(slope, 0.0, regime.col * (2.0 / (c.NODES * c.SPACING)))
    return float(slope * math.sqrt(dx * dx + dz * dz))


@part
def _flood(nodes: Floats, links: Ints, order: Ints, length: int, regime: Regime) -> int:
    """Lets each node drain the way that leaves it lowest. Returns how many it put in order."""
    heap, done, size, count = np.empty((8 * len(order), 2)), np.zeros(len(order)), 0, 0
    for node in range(len(order)):
        done[node] = links[c.DRAIN, node] == c.OUTSIDE
        if links[c.DRAIN, node] == c.OUTLET:
            size += 1
            _sift(heap, size, size - 1, nodes[c.HEIGHT, node], float(node))
        elif not done[node]:
            nodes[c.HEIGHT, node], links[c.DRAIN, node] = 1e9, c.UNREACHED
    while size:
        node, size = int(heap[0, 1]), size - 1
        _sift(heap, size, 0, heap[size, 0], heap[size, 1])
        if done[node]:
            continue
        done[node], order[count], count = 1.0, node, count + 1
        for i in range(-1, 2):
            for j in range(-1, 2):
                other, a, b = node + i * length + j, node + i * length, node + j
                if done[other] or links[c.DRAIN, other] == c.OUTLET:
                    continue
                if links[c.HOME, other] == c.ALONG and not links[c.HOME, node]:
                    continue
                crossed = links[c.DRAIN, a] == b or links[c.DRAIN, b] == a
                barred = crossed or (links[c.HOME, a] > 0 and links[c.HOME, b] > 0)
                if i and j and barred and not (links[c.HOME, other] and links[c.HOME, node]):
                    continue
                height = nodes[c.HEIGHT, node] + _climb(nodes, links, other, node, regime)
                if height < nodes[c.HEIGHT, other]:
                    nodes[c.HEIGHT, other], links[c.DRAIN, other], size = height, node, size + 1
                    _sift(heap, size, size - 1, height, float(other))
    return count


@part
def _collect(nodes: Floats, links: Ints, order: Ints, regime: Regime) -> None:
    """Sums the nodes that drain through each, finds its main source, and eases its slope."""
    for node in order:
        nodes[c.AREA, node], links[c.MAIN, node] = 1.0, -1
    for n in range(len(order) - 1, -1, -1):
        node = order[n]
        area, drain = nodes[c.AREA, node], links[c.DRAIN, node]
        root = math.sqrt(area)
        nodes[c.EASE, node] = 1.0 / (root + regime.concave * (area * math.sqrt(root) - root))
        if drain >= 0:
            nodes[c.AREA, drain] += area
            main = links[c.MAIN, drain]
            greater = main < 0 or (area > nodes[c.AREA, main] and not links[c.HOME, main])
            links[c.MAIN, drain] = node if greater or links[c.HOME, node] else main


@part
def _climb_to_col(nodes: Floats, links: Ints, node: int, regime: Regime) -> float:
    """The home valley climbs to the same height from both sides of a watershed."""
    left, above = 1.5, links[c.MAIN, node]
    while above >= 0 and links[c.HOME, above]:
        left, above = left + 1.0, links[c.MAIN, above]
    lack = regime.col - nodes[c.HEIGHT, links[c.DRAIN, node]]
    return clamp(lack * (0.5 + 0.75 / left) / left, 0.1, _STEEPEST_HOME * c.SPACING)


@part
def _floor(area: float, rise: float, home: bool, regime: Regime) -> float:
    """A flood plain is the wider, the greater and the gentler its river."""
    fall = rise / c.SPACING
    floor = clamp(0.17 * math.sqrt(area) - 0.04, 0.0, 1.3) / (1.0 + 50.0 * fall * fall)
    return regime.floor * (clamp(0.75 * floor, 0.65, 9.0) if home else floor)


@part
def _settle(nodes: Floats, links: Ints, order: Ints, regime: Regime, key: int) -> None:
    """Gives each node its last height, and its lake or channel."""
    for node in order:
        area, drain, main = nodes[c.AREA, node], links[c.DRAIN, node], links[c.MAIN, node]
        own, home = mix(key, node), links[c.HOME, node]
        nodes[c.WIDE, node] = clamp(0.55 * math.sqrt(area) - 0.3, 1.0, 14.0) if area > 3.0 else 0.0
        nodes[c.WIDE, node] += 2.5 if home and main >= 0 and links[c.HOME, main] else 0.0
        nodes[c.FLOOR, node] = _floor(area, 0.0, home > 0, regime)
        if drain < 0:
            if nodes[c.HEIGHT, node] == regime.datum:
                nodes[c.LAKE, node], nodes[c.WIDE, node] = 4.0, 2.8 * regime.floor
            continue
        below, height = nodes[c.LAKE, drain], nodes[c.HEIGHT, drain]
        if below > 1.0 and area > (5.0 if links[c.MAIN, drain] == node else 25.0):
            wide = clamp(14.0 + 5.0 * math.sqrt(area), 0.0, 75.0)
            nodes[c.LAKE, node], nodes[c.WIDE, node] = (
                below - 1.0,
                wide * (0.55 + 0.65 * uniform(own, 1)),
            )
            nodes[c.FLOOR, node] *= 0.3
        else:
            if nodes[c.WIDE, node] and (below or links[c.MAIN, drain] != node):
                across = (nodes[c.WIDE, drain] + 1.6 * nodes[c.FLOOR, drain]) / c.SPACING
                nodes[c.FLAT, node] = clamp(np.floor(3.0 * across + 0.5), 0.0, 2.0) / 3.0
            if home == c.ALONG and regime.col:
                rise = _climb_to_col(nodes, links, node, regime)
            else:  # over hard rock and soft, a river falls by steps
                steps = 0.55 + 1.35 * uniform(own, 2) ** 2 if area > 3.0 else 1.0
                rise = steps * _climb(nodes, links, node, drain, regime)
            height = clamp(
                height + rise * (1.0 - 0.7 * nodes[c.FLAT, node]), nodes[c.LEAST, node], 1e9
            )
            nodes[c.FLOOR, node] = _floor(area, rise, home > 0, regime)
            dammed = not below and 8.0 < area < 220.0 and height > regime.datum + 2.0
            if dammed and uniform(own, 0) < regime.lakes:
                nodes[c.LAKE, node] = 3.0 + math.floor(3.0 * uniform(own, 3))
        nodes[c.HEIGHT, node] = height
        if main >= 0 and not home:  # the lattice's corners are cut
            for axis in range(c.X, c.Z + 1):
                between = 0.5 * (nodes[axis, main] + nodes[axis, drain])
                nodes[axis, node] += 0.3 * (between - nodes[axis, node])


@jit
def run_streams(nodes: Floats, links: Ints, length: int, regime: Regime, key: int) -> Ints:
    """Solves a catchment whose lattice has `length` rows. Returns its nodes, lowest first."""
    order, count, rounds = np.zeros(links.shape[1], np.int64), 0, 0
    while rounds < _ROUNDS:
        count = _flood(nodes, links, order, length, regime)
        cut_off, last = 0, 0
        for node in range(len(order)):
            if links[c.DRAIN, node] == c.UNREACHED:
                cut_off, last = cut_off + 1, node
        # A stray node or two lie in their neighbours' troughs. More need an outlet of their own.
        if cut_off > 2:
            links[c.DRAIN, last], nodes[c.HEIGHT, last] = c.OUTLET, regime.datum
        else:
            _collect(nodes, links, order[:count], regime)
            rounds += 1
    _settle(nodes, links, order[:count], regime, key)
    return order[:count]
