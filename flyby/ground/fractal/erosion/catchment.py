"""Which land drains together, and what that land is like.

The plane is shared out among catchments before any water runs, so that each can be solved alone.
A catchment is the nodes of a jittered lattice that lie nearest one site. Its water ends in the sea,
or else in one lake, where the land lies low.
"""

import numpy as np

from flyby.base.constants import SAMPLES
from flyby.base.jit import jit, part
from flyby.ground.fractal.erosion.regime import Regime
from flyby.ground.fractal.noise import clamp, fractal, mix, ramp, sine_of, uniform, wrap
from flyby.ground.fractal.regions import lie_of
from flyby.ground.grid import Floats, Grid, Ints

SPACING = 160  # of nodes
NODES = 26  # across a cell, which holds one site
SPRAWL = 0.7  # how far a catchment may reach beyond its cell, in cells
_STEEPEST = 0.82

# What is known of each node: numbers, and then links. Node `i * rows + j` is the grid's [i, j].
X, Z, HEIGHT = 0, 1, 2
STEEP, EASE = 3, 4  # the slope of a valley's head here, and the share of it that this stream has
LEAST = 5  # height, which keeps the sea out of inland valleys
AREA, WIDE = 6, 7  # the nodes that drain through it, and half the width of its water
LAKE = 8  # how many nodes a lake reaches upstream from here, this one included
FLOOR = 9  # the width of the flood plain below it
FLAT = 10  # the share of the way down that lies on a greater valley's floor, or in its lake
DRAIN, HOME, MAIN = 0, 1, 2  # the node below; its part in the home valley; the chief node above
OUTLET, UNREACHED, OUTSIDE = -1, -2, -3  # in place of the node below
ALONG, EXIT = 1, 2  # the home valley's river leaves it at one node only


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


@jit
def share_out(
    grid: Grid, key: int, cell: tuple[int, int], rows: int, laps: int, line: Floats
) -> tuple[Ints, float, float]:
    """(3, x, row): the links of a cell's catchment. Also the `x` and row where it should end.

    The grid holds the lattice for the cell and all round it, of which `rows` are the cell's own.
    The cells repeat after `laps`. `line` is the `x` of the home valley on each row.
    """
    sites = np.zeros((2, 5, 5))
    for i in range(5):
        for j in range(5):
            own = mix(mix(mix(key, 90), cell[0] + i - 2), wrap(cell[1] + j - 2, laps))
            sites[0, i, j] = 0.5 + (0.5 * uniform(own, 0) - 0.25 if cell[0] + i != 2 else 0.0)
            sites[1, i, j] = 0.25 + 0.5 * uniform(own, 1)
    width, length = len(grid.xs), len(grid.rows)
    spare_x, spare_z = (width - NODES) // 2, (length - rows) // 2
    links = np.zeros((3, width, length), np.int64)
    for i in range(width):
        for j in range(length):
            home = -SPACING // 2 <= grid.xs[i] - line[j] < SPACING // 2
            inside = 0 < i < width - 1 and 0 < j < length - 1
            owned = inside and _owns(sites, i - spare_x, j - spare_z, rows, home)
            links[DRAIN, i, j], links[HOME, i, j] = UNREACHED if owned else OUTSIDE, home
    # A row of lakes would betray the home valley, so its rivers mostly end to one side of it.
    aside = 0.0 if cell[0] else clamp(1.8 * uniform(mix(key, 91), cell[1]) - 0.9, -0.27, 0.27)
    return links, spare_x + NODES * (sites[0, 2, 2] + aside), spare_z + rows * sites[1, 2, 2]


@part
def _region(regime: Regime, lie: float, rock: float, aside: float) -> float:
    """How high a region lies. Beside the home valley there is usually something to fly past."""
    region = lie + clamp(0.65 - 0.25 * regime.shore, 0.25, 0.8) * rock
    lack = clamp(0.55 - region - 0.5 * clamp(regime.shore, -1.0, 1.0), 0.0, 9.0)
    return region + 0.75 * lack * ramp(700.0, 150.0, aside)


@jit
def lay_nodes(
    links: Ints, grid: Grid, regime: Regime, keys: tuple[int, int], line: Floats, end: Floats
) -> Floats:
    """The nodes of a catchment, placed from the grid's first. Marks its outlets in `links`.

    `keys` are the land's and the catchment's. Without a sea, it ends on low ground near `end`,
    which is a column and a row of the grid, and the rows in a cell.
    """
    width, length = len(grid.xs), len(grid.rows)
    along = (grid.distances[-1] - grid.distances[0]) / (length - 1)
    lies, rocks = lie_of(grid, keys[0]), fractal(grid, keys[0], 60, SAMPLES / 380.0, 2, 0.55)
    nodes = np.zeros((11, width * length))
    sink, lowest, leaves, lowest_home = -1, 1e9, -1, 1e9
    for i in range(width):
        for j in range(length):
            node = i * length + j
            own, home, rock = mix(keys[1], node), links[HOME, node], rocks[i, j]
            x = line[j] if home else grid.xs[i] + SPACING * 0.8 * (uniform(own, 5) - 0.5)
            z = 0.0 if home else along * 0.8 * (uniform(own, 6) - 0.5)
            nodes[X, node], nodes[Z, node] = (
                x - grid.xs[0],
                grid.distances[j] - grid.distances[0] + z,
            )
            if links[DRAIN, node] == OUTSIDE:
                continue
            region = _region(regime, lies[i, j], rock, abs(grid.xs[i] - line[j]))
            sunk = 0.4 * clamp(1.0 - regime.shore, 0.0, 1.0)
            steep = regime.lowland * (0.3 + 0.7 * ramp(-1.7, -0.1, region))
            steep += regime.walls * ramp(330.0, 100.0, abs(grid.xs[i] - line[j]))
            steep += regime.upland * ramp(-0.6, 1.9, region - sunk)
            steep = clamp(steep, 0.0, _STEEPEST)
            # The sea's bed is gentle, so that the coast is a contour of land that drains.
            inland, bed = region + regime.shore, clamp(regime.depth / (2.2 * SPACING), 0.0, steep)
            nodes[STEEP, node] = bed + (steep - bed) * ramp(-0.1, 0.8, inland)
            nodes[EASE, node] = 0.05 + (0.6 * uniform(own, 7) + 0.6 * ramp(-1.5, 1.5, rock)) ** 3
            strait = home and not regime.col
            nodes[LEAST, node] = -1e9 if strait else -0.7 * regime.depth * ramp(0.7, 0.0, inland)
            rank = region + 9.0 * (((i - end[0]) / NODES) ** 2 + ((j - end[1]) / end[2]) ** 2)
            if inland < 0.0:
                links[DRAIN, node], rank = OUTLET, -99.0
                nodes[HEIGHT, node] = -regime.depth * (0.7 + 0.6 * ramp(0.0, 1.0, -inland))
            if rank < lowest:
                sink, lowest = node, rank
            if home and rank < lowest_home:
                leaves, lowest_home = node, rank
    if leaves >= 0:
        links[HOME, leaves], sink = EXIT, sink if regime.col else leaves
    if links[DRAIN, sink] != OUTLET:
        links[DRAIN, sink], nodes[HEIGHT, sink] = OUTLET, regime.datum
    return nodes
