"""Runs the real program in a real window, and drives it with real keys and drags."""

import json
import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

from tests import processes

FLYBY = [sys.executable, "-m", "flyby"]
GL_33 = {"MESA_GL_VERSION_OVERRIDE": "3.3FC", "MESA_GLSL_VERSION_OVERRIDE": "330"}
GL_21 = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
PATIENCE = 120  # seconds; a limit for a hang, not a measure of speed


def environment(**changes):
    """This process's, without its display."""
    kept = {k: v for k, v in os.environ.items() if not k.endswith(("DISPLAY", "_VARIANT"))}
    return kept | {"FLYBY_AUDIO": "null"} | changes


def run(*arguments, cwd=None, command=FLYBY, **changes):
    return processes.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE * 2,
    )


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


def poses_in(path):
    lines = path.read_text(encoding="utf-8").split("\n")[1:-1] if path.exists() else []
    return [line for line in map(json.loads, lines) if "x" in line]


class Desktop:
    def __init__(self, display, folder):
        self.display, self.folder = display, folder
        self.log = folder / "log.flight"
        self.process = self.window = None
        self._started = []

    def start(self, *arguments, size="400x300", **changes):
        command = [*FLYBY, *map(str, arguments), "--size", size, "--quality", "fast"]
        self.process = processes.Popen(
            command,
            cwd=self.folder,
            env=environment(DISPLAY=self.display, **changes),
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._started.append(self.process)
        search = ("search", "--all", "--pid", self.process.pid, "--name", "flyby - ")
        self.window = self.wait(lambda: self.xdotool(*search), "the window").split()[0]
        self.xdotool("mousemove", "--window", self.window, 200, 150, "windowfocus", self.window)
        return self.process

    def fly(self, *arguments, terrain="islands", **options):
        """Flies with a recording, through which the tests watch the craft."""
        self.start("--terrain", terrain, "--seed", 7, "--record", self.log, *arguments, **options)
        self.later(0.1)

    def xdotool(self, *arguments):
        return run(*arguments, command=["xdotool"], DISPLAY=self.display).stdout.strip()

    def key(self, *keys):
        self.xdotool("key", *keys)

    def drag(self, button, right, down):
        self.xdotool("mousemove", "--window", self.window, 200, 150, "sleep", 0.05)
        self.xdotool("mousedown", button)
        for _ in range(5):
            self.xdotool("mousemove_relative", "--", right // 5, down // 5)
        self.xdotool("mouseup", button)

    def wait(self, condition, what):
        def holds():
            assert self.process.poll() is None, self.process.stderr.read()
            return condition()

        return until(holds, what)

    @property
    def title(self):
        return self.xdotool("getwindowname", self.window)

    def wait_for_title(self, words):
        self.wait(lambda: words in self.title, f"{words!r} in the title")

    def wait_for_pose(self, condition, what):
        def latest():
            poses = poses_in(self.log)
            return poses[-1] if poses and condition(poses[-1]) else None

        return self.wait(latest, what)

    def later(self, seconds):
        """The pose after some more of the flight's own time."""
        start = self.wait_for_pose(lambda pose: True, "a pose")["t"]
        return self.wait_for_pose(lambda pose: pose["t"] >= start + seconds, "time to pass")

    def screen(self, size=(400, 300)):
        return np.asarray(ImageGrab.grab((0, 0, *size), xdisplay=self.display))

    def finish(self):
        """Presses Esc, and returns what the program printed."""
        self.key("Escape")
        _, printed = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, printed
        assert "Traceback" not in printed
        return printed

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()
            process.stderr.close()
