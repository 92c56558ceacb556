"""Measures start-up, cost against picture size, and memory over a long flight. Linux only.

xvfb-run -a -s "-screen 0 1280x720x24" .venv/bin/python scripts/bench_limits.py
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import flyby
from flyby.bench.frames import time_frame
from flyby.hud.cockpit import frame_of
from flyby.model.look import FAST, FINE, MODES, Look
from flyby.render.offscreen import Offscreen
from flyby.video.clips import AutopilotClip

FLYBY = [sys.executable, "-m", "flyby"]
FRAMES, RESIZES = 20_000, 200


def seconds_to_help() -> float:
    began = time.perf_counter()
    subprocess.run([*FLYBY, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


def seconds_to_first_frame() -> float:
    """The title names the terrain once the first frame has been shown."""
    began = time.perf_counter()
    with subprocess.Popen([*FLYBY, "--seed", "7"], stderr=subprocess.DEVNULL) as viewer:
        search = ["xdotool", "search", "--name", "flyby - "]
        while subprocess.run(search, capture_output=True).returncode:
            assert viewer.poll() is None, "the viewer did not start"
            time.sleep(0.04)
        seconds = time.perf_counter() - began
        viewer.terminate()
    return seconds


def seconds_a_frame(size: tuple[int, int], quality: str) -> float:
    clip = AutopilotClip(flyby.World("canyon", 7), Look(), 1)
    with Offscreen(size, quality) as offscreen:
        frames = (frame_of(clip.at(i / 60), size, hud=False) for i in range(21))
        return median(time_frame(offscreen, frame) for frame in frames)


def megabytes() -> tuple[int, int]:
    """Resident now, and at the most."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    now, most = (int(status[key].split()[0]) // 1024 for key in ("VmRSS", "VmHWM"))
    return now, most


def fly_long() -> None:
    dice, clip = random.Random(0), AutopilotClip(flyby.World("tour", 7), Look(), FRAMES / 60)
    with Offscreen((1280, 720), FAST) as offscreen:
        for i in range(FRAMES):
            if i % (FRAMES // RESIZES) == 0:
                offscreen.size = (dice.randint(320, 1280), dice.randint(180, 720))
                clip.look = Look(dice.choice(MODES))
            offscreen.quality = FINE if i % 50 == 0 else FAST
            offscreen.picture(frame_of(clip.at(i / 60), offscreen.size, hud=True))
            if (i + 1) % (FRAMES // 5) == 0:
                print("after {} frames: {} MB, at most {} MB".format(i + 1, *megabytes()))


if __name__ == "__main__":
    print(f"--help: {median(seconds_to_help() for _ in range(5)):.2f} s; target 0.5")
    print(f"first frame: {median(seconds_to_first_frame() for _ in range(5)):.2f} s; target 2.5")
    fly_long()
    print("target: flat, and under 600 MB")
    for quality in (FAST, FINE):
        ratio = seconds_a_frame((3840, 2160), quality) / seconds_a_frame((1280, 720), quality)
        print(f"{quality} at 3840x2160 costs {ratio:.1f} times 1280x720; target 9")
