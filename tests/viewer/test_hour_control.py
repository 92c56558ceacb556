import numpy as np
import pytest

from flyby.recording.reader import open_recording
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import SessionState
from tests.viewer.helpers import SAMPLE, play, start, tap


def looks(session, seconds):
    return [play(session) and session.frame().view.look for _ in range(round(20 * seconds))]


def test_t_glides_forward_to_each_named_time_in_turn():
    session = start()
    for name in ("dusk", "night", "dawn", "noon"):
        assert name in tap(session, "T")
        seen = looks(session, 3.5)
        steps = np.diff([look.hour for look in seen]) % 24
        assert seen[-1].time_of_day == name
        assert 0.1 < steps.max() < 0.26
        assert steps[steps > 0][-1] < 0.03


def test_t_twice_skips_one_and_from_any_hour_it_takes_the_next():
    session = start(time_of_day=9.25)
    tap(session, "T")
    tap(session, "T")
    assert looks(session, 4)[-1].time_of_day == "dusk"


def test_the_brackets_run_the_clock_through_midnight_and_back():
    session = start(time_of_day=23)
    assert "01:41" in tap(session, "]", seconds=2)
    assert [look.hour for look in looks(session, 0.2)] == pytest.approx([1.68] * 4, abs=0.01)
    tap(session, "[", seconds=2)
    assert session.frame().view.look.hour == pytest.approx(23)


def test_a_placed_sun_stays_until_the_clock_moves_and_then_glides_to_the_hours():
    session = start(sun=(-120, 5))
    assert looks(session, 0.2)[-1].sun == (-120, 5)
    tap(session, "]")
    seen = looks(session, 3)
    assert seen[-1].sun is None
    assert np.abs(np.diff(np.unwrap([look.sun_angles[0] for look in seen], period=360))).max() < 20


def test_a_replay_keeps_the_hour_chosen_over_the_recordings():
    session = start(ReplayScene(SessionState(), open_recording(SAMPLE), {}))
    tap(session, "]", seconds=0.5)
    chosen = session.frame().view.look.hour
    assert chosen != open_recording(SAMPLE).at(4).shot.look.hour
    assert looks(session, 3.5)[-1].hour == chosen
