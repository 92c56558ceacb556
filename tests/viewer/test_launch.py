"""A first launch in a real window, and journeys that are made while the window goes on."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import flyby
from flyby.recording.reader import open_recording
from flyby.viewer.input.bindings import FLIGHT, ORBIT
from tests.desktop import poses_in
from tests.viewer.helpers import start, tap

HOLD_THE_COMPILER = """
import os, sys, time
deadline = time.time() + 300
while "flyby.base.jit_pool" in sys.orig_argv and os.path.exists("hold") and time.time() < deadline:
    time.sleep(0.05)
"""


def test_a_first_launch_is_steered_in_wireframe_until_the_picture_takes_over(desktop):
    """Only one small kernel of the ground is missing, but its compiler is held back."""
    folder, root = desktop.folder, Path(flyby.__file__).parents[1]
    for part in ("flyby", "shaders"):
        shutil.copytree(root / part, folder / part, ignore=shutil.ignore_patterns("*lay_soil*"))
    (folder / "sitecustomize.py").write_text(HOLD_THE_COMPILER)
    (folder / "hold").touch()
    path = os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])
    desktop.start("--terrain", "canyon", "--seed", 7, "--autopilot", PYTHONPATH=path)

    assert desktop.title.endswith("(compiling)")
    first = desktop.screen()
    assert 0.01 < first.any(axis=2).mean() < 0.6
    desktop.key("Left", "r")
    desktop.wait(lambda: (desktop.screen() != first).any(), "the flight to go on")

    (folder / "hold").unlink()
    desktop.wait(lambda: desktop.screen().any(axis=2).mean() > 0.95, "the ray-traced picture")
    assert desktop.title.endswith("raytraced") and not (folder / "recordings").exists()
    desktop.key("r")
    (log,) = desktop.wait(lambda: list(folder.glob("recordings/*.flight")), "a recording")
    desktop.wait(lambda: len(poses_in(log)) > 1, "poses")
    desktop.finish()
    flown = open_recording(log).at(0)
    assert not flown.autopilot
    assert flown.shot.world.description == flyby.World("canyon", 7).description


def test_the_flight_goes_on_while_a_planet_is_made():
    session, busy = start(), threading.Event()
    flight = session.scene.flight
    with ThreadPoolExecutor(1) as background:
        session.scene.shared.background = background
        background.submit(busy.wait, 60)
        tap(session, "O", seconds=0.5)
        assert session.scene.name == FLIGHT and flight.clock > 0.4
        busy.set()
    tap(session, "O")  # as a scene may, that asks in every frame
    assert session.scene.name == ORBIT
