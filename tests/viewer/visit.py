"""Flies in a window on whatever display there is, and prints the size that the picture filled."""

from contextlib import closing
from unittest import mock

import numpy as np

import flyby
from flyby.flight.flight import Flight
from flyby.model.look import Look
from flyby.viewer.loop import Viewer
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import SessionState
from flyby.viewer.session import Session
from flyby.viewer.window import Window

with closing(Window((200, 150))) as window:
    viewer = Viewer(window, "auto")
    scene = FlightScene(SessionState(), Flight(flyby.World("desert", wraps=True), Look()))
    session = Session(scene, print, muted=True)
    for _ in range(20):
        viewer.frame(session, 0.02)

    flown = scene.flight.craft.distance
    with mock.patch.object(Window, "size", (0, 0)):  # minimised
        viewer.frame(session, 0.02)
    assert scene.flight.craft.distance == flown

    with mock.patch.object(window, "show"):  # keeps the frame in the back buffer
        viewer.frame(session, 0.02)
    assert window.ctx.error == "GL_NO_ERROR"
    width, height = window.size
    pixels = np.frombuffer(window.ctx.screen.read((0, 0, width, height), 4), np.uint8)
    filled = pixels.reshape(-1, 4)[:, :3].any(axis=1).all()
    print(f"{width}x{height}", "filled" if filled else "not filled")
