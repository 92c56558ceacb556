"""One catchment's rivers, from their sources to the lake or sea in which they end.

The land is shared out among catchments before any water runs, so each can be solved alone. On a
jittered lattice of nodes, the ground is built up from the outlets: a node lies above the one that
it drains to by a slope that is gentler the more land drains through it. That is the steady state
of the stream-power law. Gentler ways draw more water, so a few rounds grow a branching tree.
"""

import math

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion import reaches as r
from flyby.ground.fractal.erosion.regime import Regime
from flyby.ground.fractal.noise import clamp, fractal, mix, ramp, sine_of, uniform, wrap
from flyby.ground.fractal.regions import lie_of
from flyby.ground.grid import Floats, Grid, Heights, Ints

SPACING = 160  # of nodes
NODES = 26  # across a catchment, on average
SPRAWL = 0.75  # how far a catchment may reach beyond its cell, in cells

_ROUNDS = 3
_OUTSIDE, _OUTLET, _UNREACHED = -3, -1, -2  # in place of the node that one drains to
# What is known of each node.
_X, _Z, _STEEP, _HEIGHT, _AREA, _EASE, _LAKE, _WAY_X, _WAY_Z, _WIDE, _LEAST = range(11)
_ALONG, _EXIT = 1, 2  # in the home valley, whose river may leave it at one node only
_DRAIN, _HOME, _MAIN, _ORDER, _DONE = range(5)


@part
def _owns(sites: Floats, across: int, along: int, rows: int, home: bool) -> bool:
    """Whether a node is nearest the middle one of 5 by 5 sites, counted from that one's cell."""
    cell_x, cell_z = across // NODES, along // rows
    u, v = (across - cell_x * NODES + 0.5) / NODES, (along - cell_z * rows + 0.5) / rows
    if not home:  # so that no watershed is straight
        u, v = (
            u + 0.05 * sine_of(2.0 * v + u) + 0.025 * sine_of(5.0 * v - 2.0 * u),
            v + 0.05 * sine_of(2.0 * u - v + 0.3) + 0.025 * sine_of(5.0 * u + 2.0 * v),
        )
    least, owned = 1e9, False
    for i in range(-1, 2):
        for j in range(-1, 2):
            dx = i + sites[0, cell_x + i + 2, cell_z + j + 2] - u
            dz = j + sites[1, cell_x + i + 2, cell_z + j + 2] - v
            gap = (abs(dz) if i == 0 else 1e8) if home else dx * dx + dz * dz
            if gap < least:
                least, owned = gap, cell_x + i == 0 and cell_z + j == 0
    return owned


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
    dx, dz = nodes[_X, node] - nodes[_X, drain], nodes[_Z, node] - nodes[_Z, drain]
    slope = nodes[_STEEP, node] * nodes[_EASE, node]
    if links[_HOME, node]:
        slope = clamp(slope, 0.0, regime.col * (2.2 / (NODES * SPACING)))
    return float(slope * math.sqrt(dx * dx + dz * dz))


@part
def _flood(nodes: Floats, links: Ints, length: int, regime: Regime) -> int:
    """Lets each node drain the way that leaves it lowest. Returns how many it put in order."""
    heap, size, count = np.zeros((4 * links.shape[1], 2)), 0, 0
    for node in range(links.shape[1]):
        links[_DONE, node] = links[_DRAIN, node] == _OUTSIDE
        if links[_DRAIN, node] == _OUTLET:
            size += 1
            _sift(heap, size, size - 1, nodes[_HEIGHT, node], float(node))
        elif links[_DRAIN, node] != _OUTSIDE:
            nodes[_HEIGHT, node], links[_DRAIN, node] = 1e9, _UNREACHED
    while size:
        node, size = int(heap[0, 1]), size - 1
        _sift(heap, size, 0, heap[size, 0], heap[size, 1])
        if links[_DONE, node]:
            continue
        links[_DONE, node], links[_ORDER, count], count = 1, node, count + 1
        for i in range(-1, 2):
            for j in range(-1, 2):
                other, a, b = node + i * length + j, node + i * length, node + j
                if links[_DONE, other] or links[_DRAIN, other] == _OUTLET:
                    continue
                if links[_HOME, other] == _ALONG and not links[_HOME, node]:
                    continue
                if (
                    i and j and not (links[_HOME, other] and links[_HOME, node])
                ):  # streams never cross
                    if links[_DRAIN, a] == b or links[_DRAIN, b] == a:
                        continue
                    if links[_HOME, a] and links[_HOME, b]:
                        continue
                height = nodes[_HEIGHT, node] + _climb(nodes, links, other, node, regime)
                if height < nodes[_HEIGHT, other]:
                    nodes[_HEIGHT, other], links[_DRAIN, other], size = height, node, size + 1
                    _sift(heap, size, size - 1, height, float(other))
    return count


@part
def _collect(nodes: Floats, links: Ints, count: int, regime: Regime) -> None:
    """Sums the nodes that drain through each, finds its main source, and eases its slope."""
    for n in range(count):
        nodes[_AREA, links[_ORDER, n]], links[_MAIN, links[_ORDER, n]] = 1.0, -1
    for n in range(count - 1, -1, -1):
        node = links[_ORDER, n]
        area, drain = nodes[_AREA, node], links[_DRAIN, node]
        root = math.sqrt(area)
        nodes[_EASE, node] = 1.0 / (root + regime.concave * (area * math.sqrt(root) - root))
        if drain >= 0:
            nodes[_AREA, drain] += area
            main = links[_MAIN, drain]
            if (
                main < 0
                or links[_HOME, node]
                or (area > nodes[_AREA, main] and not links[_HOME, main])
            ):
                links[_MAIN, drain] = node


@part
def _settle(nodes: Floats, links: Ints, count: int, regime: Regime, key: int) -> None:
    """Gives each node its last height, its lake or channel, and the way that its stream runs."""
    for n in range(count):
        node = links[_ORDER, n]
        area, drain, main = nodes[_AREA, node], links[_DRAIN, node], links[_MAIN, node]
        own = mix(key, node)
        nodes[_WIDE, node] = clamp(0.55 * math.sqrt(area) - 0.6, 0.0, 14.0)
        if links[_HOME, node] and (main >= 0):
            nodes[_WIDE, node] += 2.5
        if drain < 0:
            if nodes[_HEIGHT, node] == regime.datum:
                nodes[_LAKE, node], nodes[_WIDE, node] = 4.0, 2.2 * regime.floor
            continue
        below = nodes[_LAKE, drain]
        if below > 1.0 and area > (5.0 if links[_MAIN, drain] == node else 25.0):
            nodes[_HEIGHT, node], nodes[_LAKE, node] = nodes[_HEIGHT, drain], below - 1.0
            nodes[_WIDE, node] = clamp(14.0 + 5.0 * math.sqrt(area), 0.0, 75.0) * (
                0.55 + 0.65 * uniform(own, 1)
            )
        else:
            climb = _climb(nodes, links, node, drain, regime)
            # Hard and soft rock: rivers fall by steps.
            climb *= 0.55 + 1.35 * uniform(own, 2) ** 2 if area > 3.0 else 1.0
            nodes[_HEIGHT, node] = clamp(nodes[_HEIGHT, drain] + climb, nodes[_LEAST, node], 1e9)
            dammed = not below and 8.0 < area < 220.0 and nodes[_HEIGHT, node] > regime.datum + 2.0
            if dammed and uniform(own, 0) < regime.lakes:
                nodes[_LAKE, node] = 3.0 + math.floor(3.0 * uniform(own, 3))
        if main >= 0 and not links[_HOME, node]:  # the lattice's corners are cut
            for axis in range(_X, _Z + 1):
                between = 0.5 * (nodes[axis, main] + nodes[axis, drain])
                nodes[axis, node] += 0.3 * (between - nodes[axis, node])
    for n in range(count):
        node = links[_ORDER, n]
        upper = links[_MAIN, node] if links[_MAIN, node] >= 0 else node
        lower = links[_DRAIN, node] if links[_DRAIN, node] >= 0 else node
        share = 1.0 if node in (upper, lower) else 0.5
        nodes[_WAY_X, node] = share * (nodes[_X, upper] - nodes[_X, lower])
        nodes[_WAY_Z, node] = share * (nodes[_Z, upper] - nodes[_Z, lower])


@part
def _floor(nodes: Floats, links: Ints, node: int, regime: Regime) -> float:
    """The flood plain below a node: the wider, the greater and the gentler its river."""
    drain = links[_DRAIN, node] if links[_DRAIN, node] >= 0 else node
    fall = (nodes[_HEIGHT, node] - nodes[_HEIGHT, drain]) / SPACING
    floor = clamp(0.17 * math.sqrt(nodes[_AREA, node]) - 0.1, 0.0, 1.3) / (
        1.0 + 150.0 * fall * fall
    )
    floor = clamp(floor, 0.7, 9.0) if links[_HOME, node] else floor
    return regime.floor * (0.3 * floor if nodes[_LAKE, node] and not fall else floor)


@part
def _trace(
    nodes: Floats, links: Ints, count: int, regime: Regime, key: int, cell: float
) -> Heights:
    """The reaches of every stream, along a curve from each node to the one that it drains to.

    Its trough is laid first, and then its channel, which meanders over the trough's floor.
    """
    reaches, laid = np.zeros((14 * count, r.COLUMNS), np.float32), 0
    for n in range(count):
        node = links[_ORDER, n]
        drain = links[_DRAIN, node] if links[_DRAIN, node] >= 0 else node
        area, main = nodes[_AREA, node], links[_MAIN, drain] == node
        lake = nodes[_LAKE, node] > 0.0 and nodes[_HEIGHT, node] == nodes[_HEIGHT, drain]
        x, z = nodes[_X, drain], nodes[_Z, drain]
        run_x, run_z = nodes[_X, node] - x, nodes[_Z, node] - z
        run = math.sqrt(run_x * run_x + run_z * run_z + 1.0)
        rise = nodes[_HEIGHT, node] - nodes[_HEIGHT, drain]
        upper, lower = nodes[_WIDE, node], nodes[_WIDE, drain]
        if not lake:
            if not main or nodes[_LAKE, drain] > 0.0 or links[_DRAIN, drain] < 0 or not upper:
                lower = 1.1 * upper
            if links[_MAIN, node] >= 0 and not nodes[_WIDE, links[_MAIN, node]]:
                upper = 0.0  # a spring
            if drain == node:
                lower = upper = 0.0
        floor, turn = _floor(nodes, links, node, regime), 1.0 if main else 0.4
        way_x = run_x + turn * (nodes[_WAY_X, drain] - run_x)
        way_z = run_z + turn * (nodes[_WAY_Z, drain] - run_z)
        bow = 0.0 if links[_HOME, node] else 0.3 * (uniform(mix(key, node), 4) - 0.5)
        swing = 0.0 if lake else 0.85 * floor / run
        swings = swing * uniform(mix(key, drain), 8), swing * uniform(mix(key, node), 8)
        for channel in range(2 if lower else 1):
            pieces = 1 if area < 2.0 else (10 if channel and floor > 4.0 and not lake else 3)
            pieces = 1 if drain == node else pieces
            last_x, last_z = x, z
            for piece in range(pieces):
                t, before = (piece + 1) / pieces, piece / pieces
                onward, leave, arrive = (
                    t * t * (3.0 - 2.0 * t),
                    t * (1.0 - t) ** 2,
                    t * t * (t - 1.0),
                )
                aside = bow * 16.0 * (t * (1.0 - t)) ** 2
                aside += (pieces > 3) * sine_of(t) * (swings[0] + t * (swings[1] - swings[0]))
                next_x = (
                    x
                    + onward * run_x
                    + leave * way_x
                    + arrive * nodes[_WAY_X, node]
                    - aside * run_z
                )
                next_z = (
                    z
                    + onward * run_z
                    + leave * way_z
                    + arrive * nodes[_WAY_Z, node]
                    + aside * run_x
                )
                reaches[laid, r.X], reaches[laid, r.RUN_X] = last_x, next_x - last_x
                reaches[laid, r.Z], reaches[laid, r.RUN_Z] = last_z, next_z - last_z
                reaches[laid, r.LOW] = nodes[_HEIGHT, drain] + before * rise
                reaches[laid, r.RISE] = rise / pieces
                reaches[laid, r.WIDE] = lower + before * (upper - lower)
                reaches[laid, r.WIDEN] = (upper - lower) / pieces
                reaches[laid, r.FLOOR] = floor
                reaches[laid, r.SIDE] = 0.0 if channel else 1.25 * nodes[_STEEP, node]
                reaches[laid, r.AREA], reaches[laid, r.LAKE] = area * cell, lake
                last_x, last_z, laid = next_x, next_z, laid + 1
    return reaches[:laid]


@jit
def solve_catchment(
    grid: Grid, regime: Regime, key: int, cell: tuple[int, int], rows: int, laps: int, line: Floats
) -> Heights:
    """The reaches of the catchment in a cell, from the first place of `grid`.

    The grid holds the lattice for a cell and all round it, of which `rows` are the cell's own. The
    cells repeat after `laps`. `line` is the `x` of the home valley on each row.
    """
    sites = np.zeros((2, 5, 5))
    for i in range(5):
        for j in range(5):
            own = mix(mix(mix(key, 90), cell[0] + i - 2), wrap(cell[1] + j - 2, laps))
            sites[0, i, j] = 0.5 + (0.5 * uniform(own, 0) - 0.25 if cell[0] + i != 2 else 0.0)
            sites[1, i, j] = 0.25 + 0.5 * uniform(own, 1)
    own = mix(mix(mix(key, 91), cell[0]), wrap(cell[1], laps))
    width, length = len(grid.xs), len(grid.rows)
    spare_x, spare_z = (width - NODES) // 2, (length - rows) // 2
    along = (grid.distances[-1] - grid.distances[0]) / (length - 1)
    nodes, links = np.zeros((11, width * length)), np.zeros((5, width * length), np.int64)
    west, east, near, far = width, 0, length, 0
    for i in range(width):
        for j in range(length):
            node = i * length + j
            home = -SPACING // 2 <= grid.xs[i] - line[j] < SPACING // 2
            inside = 0 < i < width - 1 and 0 < j < length - 1
            owned = inside and _owns(sites, i - spare_x, j - spare_z, rows, home)
            links[_DRAIN, node], links[_HOME, node] = _UNREACHED if owned else _OUTSIDE, home
            if owned:
                west, east = i if i < west else west, i
                near, far = j if j < near else near, j if j > far else far

    rows_in = slice(near, far + 1)
    held = Grid(
        grid.xs[west : east + 1],
        grid.distances[rows_in],
        grid.rows[rows_in],
        grid.period,
        False,
        0.0,
    )
    lie = lie_of(held, key)
    local = fractal(held, key, 60, SAMPLES / 380.0, 2, 0.55)
    sink, lowest, exit_, lowest_home = -1, 1e9, -1, 1e9
    aside = 0.0 if cell[0] else 0.9 * (uniform(own, -1) - 0.5)
    for i in range(west, east + 1):
        for j in range(near, far + 1):
            node = i * length + j
            if links[_DRAIN, node] == _OUTSIDE:
                continue
            salt, home = mix(own, node), links[_HOME, node]
            x = line[j] if home else grid.xs[i] + SPACING * 0.8 * (uniform(salt, 5) - 0.5)
            z = 0.0 if home else along * 0.8 * (uniform(salt, 6) - 0.5)
            nodes[_X, node], nodes[_Z, node] = (
                x - grid.xs[0],
                grid.distances[j] - grid.distances[0] + z,
            )
            rock = local[i - west, j - near]
            region = lie[i - west, j - near] + clamp(0.65 - 0.25 * regime.shore, 0.25, 0.8) * rock
            # Beside the home valley there is usually something to fly past.
            beside = ramp(700.0, 150.0, abs(grid.xs[i] - line[j]))
            region += (
                0.75
                * beside
                * clamp(0.55 - region - 0.5 * clamp(regime.shore, -1.0, 1.0), 0.0, 9.0)
            )
            steep = regime.lowland * (0.3 + 0.7 * ramp(-1.7, -0.1, region))
            steep += regime.upland * ramp(
                -0.6, 1.9, region - 0.4 * clamp(1.0 - regime.shore, 0.0, 1.0)
            )
            # The sea's bed is gentle, so that the coast is a contour of land that drains.
            inland, bed = region + regime.shore, clamp(regime.depth / (2.2 * SPACING), 0.0, steep)
            nodes[_STEEP, node] = bed + (steep - bed) * ramp(-0.1, 0.8, inland)
            nodes[_EASE, node] = 0.05 + (0.6 * uniform(salt, 7) + 0.6 * ramp(-1.5, 1.5, rock)) ** 3
            strait = home and not regime.col
            nodes[_LEAST, node] = -1e9 if strait else -0.7 * regime.depth * ramp(0.7, 0.0, inland)
            if inland < 0.0:
                links[_DRAIN, node] = _OUTLET
                nodes[_HEIGHT, node] = -regime.depth * (0.7 + 0.6 * ramp(0.0, 1.0, -inland))
            off_x = (i - spare_x) / NODES - sites[0, 2, 2] - clamp(2.0 * aside, -0.27, 0.27)
            off_z = (j - spare_z) / rows - sites[1, 2, 2]
            rank = -9.0 if inland < 0.0 else region + 9.0 * (off_x * off_x + off_z * off_z)
            if rank < lowest:
                sink, lowest = node, rank
            if home and rank < lowest_home:
                exit_, lowest_home = node, rank
    if exit_ >= 0:
        sink = sink if regime.col else exit_
        links[_HOME, exit_] = _EXIT
    if links[_DRAIN, sink] != _OUTLET:
        links[_DRAIN, sink], nodes[_HEIGHT, sink] = _OUTLET, regime.datum

    count = 0
    for _ in range(_ROUNDS):
        count = _flood(nodes, links, length, regime)
        _collect(nodes, links, count, regime)
    _settle(nodes, links, count, regime, own)
    return _trace(nodes, links, count, regime, own, SPACING * along)
