import random

import pytest

from flyby.viewer.governor import Governor, Setting


def settings(cost, seconds=300):
    """Each setting in turn on a machine where a frame takes `cost(setting)`, give or take."""
    dice, governor, history = random.Random(0), Governor(), []
    while seconds > 0:
        if governor.setting not in history[-1:]:
            history.append(governor.setting)
        frame = cost(governor.setting) * dice.uniform(0.85, 1.15) + 0.2 * (dice.random() < 0.01)
        governor.measure(frame)
        seconds -= max(frame, 1 / 60)
    return history


def machine(fast, fixed=0.001):
    return lambda setting: fixed + fast * setting.scale**2 * (4.5 if setting.fine else 1)


@pytest.mark.parametrize(
    ("fast", "wanted"),
    [
        (0.001, Setting(True)),
        (0.005, Setting(False)),
        (0.017, Setting(False)),
        (0.028, Setting(False, 0.75)),
        (0.07, Setting(False, 0.5)),
    ],
)
def test_it_settles_on_the_best_that_is_smooth_without_hunting(fast, wanted):
    history = settings(machine(fast))
    assert history[-1] == wanted
    assert len(history) <= 7


def test_it_keeps_the_full_size_where_a_smaller_picture_would_not_help():
    assert settings(machine(0.002, fixed=0.03))[-1] == Setting(False)
