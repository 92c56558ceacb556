from itertools import pairwise

import numpy as np
import pytest

from flyby import FlybyError
from flyby.model.hours import parse_time, sun_at
from flyby.model.look import Look


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("18:30", 18.5),
        (" 6:15 ", 6.25),
        ("18.5", 18.5),
        (np.float32(7), 7),
        ("24:00", 24),
        ("DAWN", "dawn"),
    ],
)
def test_a_time_has_one_spelling(typed, time):
    assert parse_time(typed) == time


@pytest.mark.parametrize(
    "typed", ["18:60", "24:01", -1, "6pm", "18,5", float("nan"), None, True, ""]
)
def test_a_bad_time_is_refused(typed):
    with pytest.raises(FlybyError, match=r"hour|time of day"):
        parse_time(typed)


def test_the_named_days_keep_their_suns_and_the_path_between_is_smooth():
    suns = [Look(time_of_day=name).sun_angles for name in ("dawn", "noon", "dusk")]
    assert suns == [(-22, 12), (68, 42), (20, 9)]
    path = np.array([sun_at(minute / 60) for minute in range(24 * 60 + 3)])
    assert max(np.abs(b - a).max() for a, b in pairwise(np.diff(path, axis=0))) < 0.03
    assert (np.flatnonzero(np.diff(path[:, 1] > 0)) / 60) == pytest.approx([6, 18.5], abs=0.02)


def test_a_new_time_lets_go_of_a_placed_sun():
    placed = Look(sun=(10, 20))
    assert placed.overridden("wireframe", None, None).sun_angles == (10, 20)
    assert placed.overridden(None, 0.0, None).sun_angles == sun_at(0)


@pytest.mark.parametrize(("word", "climb"), [("Sunrise", 1), ("sunset", -1)])
def test_at_sunrise_and_sunset_the_sun_crosses_the_horizon(word, climb):
    hour = parse_time(word)
    assert sun_at(hour)[1] == 0
    assert climb * sun_at(hour + 0.1)[1] > 0
