from dataclasses import astuple

import numpy as np
import pytest

import flyby
from flyby.flight.flight import Flight
from flyby.model.look import Look
from flyby.viewer.scenes.ambient import AmbientScene
from flyby.viewer.scenes.scene import SessionState
from tests.viewer.helpers import SIZE, play, start, tap

WORLD = flyby.World("canyon", 7)


def ambient(**drifts):
    flight = Flight(WORLD, Look())
    flight.set_speed(60)
    return start(AmbientScene(SessionState(), flight, **drifts))


def flown(session, seconds):
    """Each step's x, altitude and distance."""
    places = []
    for _ in range(round(seconds * 20)):
        session.advance(0.05, SIZE)
        places.append(astuple(session.scene.moment.shot.camera)[:3])
    return np.array(places)


def test_it_flies_by_itself_with_nothing_on_the_screen_and_nothing_said(monkeypatch):
    heard = []
    monkeypatch.setattr(
        "flyby.viewer.sounds.Sounds.play", lambda self, moment, calls, thrust: heard.extend(calls)
    )
    session = ambient()
    steps = np.diff(flown(session, 5)[:, ::2], axis=0)
    assert np.hypot(*steps.T) == pytest.approx(3.0, rel=0.02)
    assert session.frame().marks == ()
    assert session.scene.bare
    tap(session, "Right")
    assert heard == []


def test_steering_takes_over_and_f_hands_back_without_a_jump():
    session = ambient()
    before = flown(session, 2)
    shown = tap(session, "Up")
    assert "FREE FLIGHT" in shown
    assert "F hands back" in shown
    assert not session.scene.bare
    by_hand = flown(session, 2)
    tap(session, "F")
    after = flown(session, 25)
    assert session.scene.bare
    places = np.concatenate([before, by_hand, after])
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).max() < 8
    assert np.linalg.norm(after[-1] - after[-21]) > 55
    assert (after[:, 1] - WORLD.height(after[:, 0], after[:, 2])).min() > 3


def test_the_hour_drifts_until_it_is_set():
    session = ambient()

    def hour():
        return session.scene.moment.shot.look.hour

    first = hour()
    play(session, seconds=5)
    assert 0.01 < hour() - first < 0.2
    tap(session, "T", seconds=6)
    play(session, seconds=2)
    assert hour() == 17.5
    assert ambient(hour=False).scene.moment.shot.look.hour == 12
