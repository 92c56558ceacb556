"""Has a test pilot tour every site of many planets, by the controls that a gamepad has."""

import argparse
import cmath
import math
import sys
from itertools import islice

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from flyby.planet.planet import make_planet
from flyby.planet.rocket import DRAG, GRAVITY, RESTING, TANK, THRUST, Rocket

CELL = 0.005  # of the pilot's chart
TICK = 0.05  # seconds between its decisions
TOP_SPEED, BRAKING = 0.16, 0.012
PATIENCE = 400  # seconds for one leg


class Chart:
    """The roomiest way from any place out to a ring round the planet."""

    def __init__(self, rocket):
        self.ring = rocket.surface.top + 0.1
        self.half = math.ceil(self.ring / CELL) + 4
        side = 2 * self.half + 1
        image = Image.new("L", (3 * side, 3 * side))
        for ring in rocket.planet.accessible:
            ImageDraw.Draw(image).polygon(
                (3 * (ring / CELL + self.half + 0.5)).ravel().tolist(), 255
            )
        self.room = ndimage.distance_transform_edt(np.asarray(image.reduce(3)) < 128) * CELL
        rows, columns = np.indices((side, side)) - self.half
        self.places = (columns + 1j * rows) * CELL
        self.free = (self.room > 0) & (abs(self.places) < self.ring + 2 * CELL)
        cells, free = np.flatnonzero(self.free), self.free.ravel()
        toll = 1 + (0.04 / np.maximum(self.room.ravel(), 1e-4)) ** 2
        links = []
        for step, length in ((1, 1), (side, 1), (side - 1, 2**0.5), (side + 1, 2**0.5)):
            here = cells[free[cells + step]]
            links.append((length * (toll[here] + toll[here + step]), here, here + step))
        costs, starts, ends = map(np.concatenate, zip(*links, strict=True))
        graph = sparse.csr_array((costs, (starts, ends)), (side * side,) * 2)
        outside = np.flatnonzero(self.free & (abs(self.places) > self.ring))
        costs, self.next, _ = dijkstra(graph, False, outside, True, min_only=True)
        self.reached = np.isfinite(costs)

    def way_out(self, place):
        cell = np.where(self.reached, abs(self.places.ravel() - place), np.inf).argmin()
        cells = []
        while cell >= 0:
            cells.append(cell)
            cell = self.next[cell]
        return self.places.ravel()[cells], self.room.ravel()[cells]

    def route(self, start, end):
        """Points a cell or so apart, and the speed at which to pass each."""
        (out, room_out), (back, room_back) = self.way_out(start), self.way_out(end)
        angle = cmath.phase(back[-1] / out[-1])
        arc = out[-1] * np.exp(1j * np.linspace(0, angle, int(abs(angle) * self.ring / CELL) + 1))
        points = np.concatenate([out, arc, back[::-1]])
        room = np.concatenate([room_out, np.full(len(arc), 0.3), room_back[::-1]])
        speeds = np.minimum(0.012 + 0.9 * room, TOP_SPEED)
        speeds[[len(out), len(out) + len(arc)]] = 0.05
        for i in reversed(range(len(speeds) - 1)):
            speeds[i] = min(speeds[i], math.sqrt(speeds[i + 1] ** 2 + 2 * BRAKING * CELL))
        return points.tolist(), speeds.tolist()


def controls_to(rocket, chart, site):
    """The turn and the thrust for each tick, until the rocket is at the site or lost."""
    goal = complex(*rocket.planet.sites[site].position)
    points, speeds = chart.route(rocket.position, goal)
    passed, last = 0, len(points) - 1
    while rocket.site != site and not rocket.lost:
        place = rocket.position
        up = place / abs(place)
        near = range(passed, min(passed + 12, last + 1))
        passed = min(near, key=lambda i: abs(points[i] - place))
        ahead = points[min(passed + 3 + int(70 * speeds[passed]), last)] - place
        wanted = ahead / (abs(ahead) or 1) * speeds[passed]
        if landing := passed > last - 5:
            aside = ((goal - place) / up).imag
            wanted = complex(-0.012 if abs(aside) < 0.006 else 0.002, 0.8 * aside) * up
        push = (1.8 * (wanted - rocket.velocity) + DRAG * rocket.velocity) / up + GRAVITY
        lift = max(push.real, 0.012)
        most = 0.3 if landing else 1.0
        lean = min(max(-math.atan2(push.imag, lift), -most), most)
        thrust = 1.0 if rocket.state == RESTING else lift / max(math.cos(rocket.lean), 0.5) / THRUST
        yield rocket.turn_towards(lean), thrust


def fly_to(rocket, chart, site):
    """The share of the tank that the leg took, or None if the rocket did not get there."""
    least = rocket.fuel
    for controls in islice(controls_to(rocket, chart, site), round(PATIENCE / TICK)):
        rocket.advance(TICK, *controls)
        least = min(least, rocket.fuel)
    return 1 - least / TANK if rocket.site == site else None


def tour(seed):
    """What `fly_to` says of each site in turn, in one flight."""
    rocket = Rocket(make_planet(seed))
    chart = Chart(rocket)
    return [fly_to(rocket, chart, site) for site in range(len(rocket.planet.sites))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="planets, from seed 0")
    options = parser.parse_args()
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    legs = []
    for seed in range(options.seeds):
        legs += (shares := tour(seed))
        print(seed, *("MISSED" if s is None else f"{s:.0%}" for s in shares), flush=True)
    flown = [share for share in legs if share is not None]
    print(f"{len(flown)} of {len(legs)} sites, on at most {max(flown, default=0):.0%} of a tank")
    sys.exit(len(flown) < len(legs))


if __name__ == "__main__":
    main()
