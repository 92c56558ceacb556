"""The share of far pixels that flicker in each quality, in the valley and in a high turn.

A pixel flickers when it turns back: over three frames it grows brighter and then darker, or the
other way, by more than STEP levels each time. Far ground lies more than FAR units off.
"""

import sys

import numpy as np

import flyby
from flyby.bench.flights import HIGH_TURN, VALLEY, cameras_of
from flyby.model.frame import Frame
from flyby.model.look import FAST, FINE, Look
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen

SIZE, SEED, FAR, STEP = (1280, 720), 7, 250.0, 2.0
MOMENTS = (60, 180, 300)  # frames


def far_ground(offscreen: Offscreen) -> np.ndarray:
    """In the last picture. See shaders/lib/hits.glsl."""
    with offscreen.ctx:
        hits = np.frombuffer(offscreen.stage.painter.seen.hits.read(), np.int32)
    nearness = (hits & ~255).view(np.float32).reshape(SIZE[1], -1)[:, : SIZE[0]]
    return (nearness > 0) & (nearness < 1 / FAR)


def flickering(pictures: list[np.ndarray]) -> np.ndarray:
    first, second = np.diff([picture @ (0.299, 0.587, 0.114) for picture in pictures], axis=0)
    return (first * second < 0) & (np.minimum(abs(first), abs(second)) > STEP)


def share(offscreen: Offscreen, world: flyby.World, flight: str) -> float:
    cameras, found = cameras_of(flight, world, max(MOMENTS) + 3), []
    for start in MOMENTS:
        shots = (Shot(world, cameras[i], Look(), i / 60) for i in range(start, start + 3))
        pictures = [offscreen.picture(Frame(shot)) for shot in shots]
        found.append(flickering(pictures)[far_ground(offscreen)])
    return float(np.concatenate(found).mean())


if __name__ == "__main__":
    with Offscreen(SIZE, FAST) as offscreen:
        for terrain in sys.argv[1:] or flyby.TERRAINS:
            world, shares = flyby.World(terrain, SEED, wraps=False), []
            for flight in (VALLEY, HIGH_TURN):
                for offscreen.quality in (FAST, FINE):
                    shares += [f"{flight} {offscreen.quality} {share(offscreen, world, flight):.1%}"]
            print(f"{terrain}: {', '.join(shares)}", flush=True)
