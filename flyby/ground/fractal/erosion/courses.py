"""From a catchment's nodes to its reaches: troughs along smooth curves, and channels in them."""

import math

import numpy as np

from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion import catchment as c
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.erosion.regime import Regime
from flyby.ground.fractal.noise import clamp, mix, sine_of, uniform
from flyby.ground.grid import Floats, Heights, Ints

_SIDES = 1.25  # times as steep as a valley's head
_CURVE, _MEANDER = 3, 10  # reaches from one node to the next


@part
def _way(nodes: Floats, links: Ints, node: int, axis: int) -> float:
    """Upstream at a node, from the one below it to the one above."""
    upper = links[c.MAIN, node] if links[c.MAIN, node] >= 0 else node
    lower = links[c.DRAIN, node] if links[c.DRAIN, node] >= 0 else node
    return float(
        (1.0 if node in (upper, lower) else 0.5) * (nodes[axis, upper] - nodes[axis, lower])
    )


@part
def _widths(nodes: Floats, links: Ints, node: int, drain: int) -> tuple[float, float]:
    """Half the width of a river at the lower and the upper end of its way from a node."""
    upper, lower, above = nodes[c.WIDE, node], nodes[c.WIDE, drain], links[c.MAIN, node]
    mouth = links[c.MAIN, drain] != node or nodes[c.LAKE, drain] > 0.0 or links[c.DRAIN, drain] < 0
    spring = above >= 0 and not nodes[c.WIDE, above]
    return 1.1 * upper if mouth or not upper else lower, 0.75 if spring and upper else upper


@part
def _lay_cols(
    reaches: Heights, laid: int, nodes: Floats, links: Ints, node: int, length: int, regime: Regime
) -> int:
    """Carries the home valley on from a node to the watershed, if one lies beside it."""
    for n in range(6):
        other = node + (n % 3 - 1) * length + (1 if n < 3 else -1)
        joined = links[c.DRAIN, other] == node or links[c.DRAIN, node] == other
        if links[c.HOME, other] and not joined:
            height, reach = nodes[c.HEIGHT, node], reaches[laid]
            reach[r.X], reach[r.RUN_X] = (
                nodes[c.X, node],
                0.5 * (nodes[c.X, other] - nodes[c.X, node]),
            )
            reach[r.Z], reach[r.RUN_Z] = (
                nodes[c.Z, node],
                0.5 * (nodes[c.Z, other] - nodes[c.Z, node]),
            )
            reach[r.LOW], reach[r.RISE] = height, clamp(regime.col - height, 0.0, 0.15 * regime.col)
            reach[r.FLOOR], reach[r.SIDE] = 0.7 * regime.floor, _SIDES * nodes[c.STEEP, node]
            laid += 1
    return laid


@jit
def trace_courses(
    nodes: Floats, links: Ints, order: Ints, length: int, regime: Regime, key: int, cell: float
) -> Heights:
    """The reaches of a solved catchment, whose nodes each drain an area of `cell`."""
    reaches, laid = np.zeros(((_CURVE + _MEANDER + 6) * len(order), r.COLUMNS), np.float32), 0
    for node in order:
        drain = links[c.DRAIN, node] if links[c.DRAIN, node] >= 0 else node
        area, home = nodes[c.AREA, node], links[c.HOME, node] > 0
        if home:
            laid = _lay_cols(reaches, laid, nodes, links, node, length, regime)
        x, z, low = nodes[c.X, drain], nodes[c.Z, drain], nodes[c.HEIGHT, drain]
        run_x, run_z, rise = nodes[c.X, node] - x, nodes[c.Z, node] - z, nodes[c.HEIGHT, node] - low
        lake, floor = nodes[c.LAKE, node] > 0.0 and not rise, nodes[c.FLOOR, node]
        lower, upper = (0.0, 0.0) if drain == node else _widths(nodes, links, node, drain)
        if lake:
            lower, upper = nodes[c.WIDE, drain], nodes[c.WIDE, node]
        # A Hermite curve. A side stream turns a little downstream as it joins.
        turn = 1.0 if links[c.MAIN, drain] == node else 0.4
        leave_x = run_x + turn * (_way(nodes, links, drain, c.X) - run_x)
        leave_z = run_z + turn * (_way(nodes, links, drain, c.Z) - run_z)
        arrive_x, arrive_z = _way(nodes, links, node, c.X), _way(nodes, links, node, c.Z)
        bow = 0.0 if home else 0.3 * (uniform(mix(key, node), 4) - 0.5)
        swing = 0.85 * floor / math.sqrt(run_x * run_x + run_z * run_z + 1.0)
        swings = swing * uniform(mix(key, drain), 8), swing * uniform(mix(key, node), 8)
        for channel in range(2 if lower else 1):
            meanders = channel == 1 and floor > 4.0 and not lake
            pieces = 1 if area < 2.0 or drain == node else (_MEANDER if meanders else _CURVE)
            last_x, last_z, risen, flat = x, z, 0.0, nodes[c.FLAT, node]
            for piece in range(pieces):
                t, before, reach = (piece + 1) / pieces, piece / pieces, reaches[laid]
                onward, leave, arrive = t * t * (3.0 - 2.0 * t), t * (1.0 - t) ** 2, t * t * (t - 1)
                aside = bow * 16.0 * (t * (1.0 - t)) ** 2
                aside += meanders * sine_of(t) * (swings[0] + t * (swings[1] - swings[0]))
                next_x = x + onward * run_x + leave * leave_x + arrive * arrive_x - aside * run_z
                next_z = z + onward * run_z + leave * leave_z + arrive * arrive_z + aside * run_x
                reach[r.X], reach[r.RUN_X] = last_x, next_x - last_x
                reach[r.Z], reach[r.RUN_Z] = last_z, next_z - last_z
                reach[r.LOW], last = low + risen, risen
                risen = rise * clamp((t - flat) / (1.0 - flat), 0.0, 1.0)
                reach[r.RISE] = risen - last
                reach[r.WIDE] = lower + before * (upper - lower)
                reach[r.WIDEN], reach[r.FLOOR] = (upper - lower) / pieces, floor
                reach[r.SIDE] = 0.0 if channel else _SIDES * nodes[c.STEEP, node]
                reach[r.AREA], reach[r.LAKE] = area * cell, lake
                last_x, last_z, laid = next_x, next_z, laid + 1
    return reaches[:laid]
