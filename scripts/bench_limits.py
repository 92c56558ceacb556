"""Measures memory over a long flight, and cost against distance and picture size. Linux only."""

import math
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import flyby
from flyby.bench.frames import time_frame
from flyby.flight.flight import Flight
from flyby.hud.cockpit import frame_of
from flyby.model.look import FAST, FINE, MODES, Look
from flyby.render.offscreen import Offscreen
from flyby.video.clips import AutopilotClip

SIZE, FRAMES, RESIZES, HOUR = (1280, 720), 6_000, 60, 3600


def frame_times(size: tuple[int, int], quality: str, start: float = 0.0) -> Iterator[float]:
    clip = AutopilotClip(flyby.World("canyon", 7, wraps=False), Look(), 10, start=start)
    with Offscreen(size, quality) as offscreen:
        for i in range(600):
            yield time_frame(offscreen, frame_of(clip.at(i / 60), size, hud=False))


def ratio(first: Iterator[float], second: Iterator[float], frames: int) -> float:
    """The two take turns."""
    _, ones, others = zip(*zip(range(frames), first, second, strict=False), strict=True)
    return median(ones[frames // 2 :]) / median(others[frames // 2 :])


def megabytes() -> tuple[int, int]:
    """Resident now, and at the most."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    now, most = (int(status[key].split()[0]) // 1024 for key in ("VmRSS", "VmHWM"))
    return now, most


def fly_an_hour() -> None:
    """Free flight that wanders in every direction, in every mode, at changing sizes."""
    dice = random.Random(0)
    flight = Flight(flyby.World("tour", 7, wraps=False), Look(), free=True)
    with Offscreen(SIZE, FAST) as offscreen:
        for i in range(FRAMES):
            if i % (FRAMES // RESIZES) == 0:
                offscreen.size = (dice.randint(720, 1280), dice.randint(180, 720))
                flight.look = Look(dice.choice(MODES[1:]), dice.uniform(0, 24))
            offscreen.quality = FINE if i % 50 == 0 else FAST
            flight.steer(0.06 * math.sin(flight.clock / 40), 0.2 * math.sin(flight.clock / 17))
            flight.advance(HOUR / FRAMES)
            offscreen.picture(frame_of(flight.moment, offscreen.size, hud=True))
            if (i + 1) % (FRAMES // 6) == 0:
                minutes, camera = flight.clock / 60, flight.craft.camera
                place = f"after {minutes:.0f} minutes, at {camera.x:.0f}, {camera.distance:.0f}"
                print("{}: {} MB, at most {} MB".format(place, *megabytes()), flush=True)


if __name__ == "__main__":
    fly_an_hour()
    print("target: flat, and under 700 MB")
    far = ratio(frame_times(SIZE, FAST, 1e12), frame_times(SIZE, FAST), 240)
    print(f"a frame at distance 1e12 costs {far:.2f} times one at 0; target 1")
    for quality in (FAST, FINE):
        large = ratio(frame_times((3840, 2160), quality), frame_times(SIZE, quality), 20)
        print(f"{quality} at 3840x2160 costs {large:.1f} times 1280x720; target 9")
