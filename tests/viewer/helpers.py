"""Plays a session without its window."""

from pathlib import Path

import flyby
from flyby.flight.flight import Flight
from flyby.model.look import Look
from flyby.viewer.input.events import Key
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.scene import SessionState
from flyby.viewer.session import Session
from tests.landscapes import LEVEL

SIZE = (1280, 720)
SAMPLE = Path(__file__).parents[1] / "version-1" / "flight.flight"


def start(scene=None, **look):
    told = []
    scene = scene or FlightScene(
        SessionState(), Flight(flyby.World(LEVEL, wraps=True), Look(**look))
    )
    session = Session(scene, told.append, muted=True)
    session.advance(0, SIZE)
    session.told = told
    return session


def play(session, *events, seconds=0.05):
    """What the HUD then says. A name is a key that goes down, and stays down."""
    for event in events:
        session.handle(Key(event) if isinstance(event, str) else event)
    for _ in range(round(seconds * 20)):
        session.advance(0.05, SIZE)
    return " | ".join(filter(None, (getattr(mark, "text", "") for mark in session.frame().marks)))


def tap(session, *keys, seconds=0.05):
    """Holds keys for that long."""
    shown = play(session, *keys, seconds=seconds)
    for key in keys:
        session.handle(Key(key, False))
    return shown
