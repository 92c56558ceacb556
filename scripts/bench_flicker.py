"""The share of distant pixels that flicker, in each quality.

The camera creeps ahead, so that distant ground moves by less than a pixel. A pixel flickers when it
turns back: over three frames it grows brighter and then darker, or the other way, by more than
STEP levels each time.
"""

import sys
from itertools import product

import numpy as np

import flyby
from flyby.model.frame import Frame
from flyby.model.handling import CRUISE
from flyby.model.look import FAST, FINE, Look
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen

SIZE, SEED, STEP = (1280, 720), 7, 2.0
CREEP = CRUISE / 60 / 4  # units a frame
BANDS = ((250, 459), (459, 12_000))  # depths: the last four of the ten curves, and all beyond
DISTANCES, CLEARANCES = (100, 700), (40, 300)


def shares(offscreen: Offscreen, world: flyby.World) -> list[float]:
    flickers, depth = [], []
    for distance, clearance in product(DISTANCES, CLEARANCES):
        x = world.valley(distance)
        altitude = world.height(x, distance) + clearance
        cameras = [flyby.Camera(x, altitude, distance + i * CREEP) for i in range(3)]
        pictures = [offscreen.picture(Frame(Shot(world, c, Look(), 0.0))) for c in cameras]
        first, second = np.diff(np.array(pictures) @ (0.299, 0.587, 0.114), axis=0)
        flickers.append((first * second < 0) & (np.minimum(abs(first), abs(second)) > STEP))
        depth.append(offscreen.depth(Shot(world, cameras[-1])))
    flickers, depth = np.array(flickers), np.array(depth)
    return [flickers[(near < depth) & (depth <= far)].mean() for near, far in BANDS]


if __name__ == "__main__":
    print("depths:", *BANDS)
    with Offscreen(SIZE, FAST) as offscreen:
        for terrain in sys.argv[1:] or flyby.TERRAINS:
            world = flyby.World(terrain, SEED, wraps=False)
            for offscreen.quality in (FAST, FINE):
                found = (f"{share:6.1%}" for share in shares(offscreen, world))
                print(f"{terrain:10}{offscreen.quality}", *found, flush=True)
