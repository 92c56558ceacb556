"""What a track costs: a frame against one without it, and planning against drawing.

The ground and the tracks are made up, so it needs no files. Tracks are new since 1.1, so every
ratio is within this tree. Run it from the repository's root: python -m scripts.bench_tracks
"""

import argparse
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import flyby
from flyby.director.tracks.take import Filmed, Traced
from flyby.hud.cockpit import frame_of
from flyby.model.frame import Frame
from flyby.model.look import Look
from flyby.render.offscreen import Offscreen
from scripts.release import show
from tests.director.tracks.helpers import points, write, write_tiles


def wander(count):
    """The same 40 km, with a receiver's noise, in that many points."""
    turns = np.linspace(0, 2 * np.pi, count)
    radius = 3000 + 600 * np.sin(7 * turns) + 150 * np.sin(53 * turns)
    places = np.stack([radius * np.sin(turns), radius * np.cos(turns)], axis=1)
    return points(places + np.random.default_rng(1).normal(0, 3, places.shape), times=4e4 / count)


def frames(world, track, size, quality, clock):
    """Each frame is drawn without and with the track, in turns, once its ground is loaded."""
    flyover = flyby.follow(world, track, aspect=size[0] / size[1]).at
    take = Traced(Filmed(flyover, Look()), flyover.pace)
    plain, tracked = [], []
    with Offscreen(size, quality) as offscreen:
        for start in np.linspace(0, take.duration - 1, 6):
            for step in range(8):
                seconds = start + step / 60
                bare = Frame(replace(take.at(seconds).shot, trace=None))
                offscreen.picture(bare)
                began = clock()
                offscreen.picture(bare)
                between = clock()
                offscreen.picture(frame_of(take.at(seconds), size, hud=True))
                if step:
                    plain.append(between - began)
                    tracked.append(clock() - between)
    return statistics.mean(plain), statistics.mean(tracked)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=lambda wh: (*map(int, wh.split("x")),), default="1280x720")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    given = parser.parse_args()
    clock = time.process_time if given.cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as name:
        world = flyby.World.from_heightmap(write_tiles(Path(name, "ground")), "mountains")
        reading, planning = {}, {}
        for count in (1000, 25_000, 100_000):  # the first loads libraries and kernels
            path = write(Path(name, "ride.gpx"), wander(count))
            began = clock()
            track = flyby.Track.read(path)
            reading[count] = clock() - began
            assert len(flyby.follow(world, track).markers)
            planning[count] = clock() - began - reading[count]
        fine, tracked = frames(world, track, given.size, "fine", clock)
        show("a fine frame with a track, over one without", fine, tracked, 1.15)
        show("the same, fast", *frames(world, track, given.size, "fast", clock), 1.15)
    show("planning 100,000 points, over 30 fine frames", 30 * fine, planning[100_000], 1.0, "s")
    whole = {count: reading[count] + planning[count] for count in reading}
    show("the same, with reading the file", 30 * fine, whole[100_000], 1.0, "s")
    show("that, over 4 times as long as for 25,000", 4 * whole[25_000], whole[100_000], 1.2, "s")


if __name__ == "__main__":
    main()
