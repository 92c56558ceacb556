import random
from contextlib import nullcontext
from types import SimpleNamespace
from unittest import mock

import pytest

from flyby.viewer import loop
from flyby.viewer.governor import Governor, Setting
from tests.viewer.helpers import start


def settings(cost, seconds=300, gpu=False):
    """Each setting in turn on a machine where a frame takes `cost(setting)`, give or take."""
    dice, governor, history = random.Random(0), Governor(gpu=gpu), []
    while seconds > 0:
        if governor.setting not in history[-1:]:
            history.append(governor.setting)
        frame = cost(governor.setting) * dice.uniform(0.85, 1.15) + 0.2 * (dice.random() < 0.01)
        governor.measure(governor.setting, frame)
        seconds -= max(frame, 1 / 60)
    return history


def machine(fast, fixed=0.001):
    return lambda setting: (
        fixed + fast * setting.scale**2 * (4.5 if setting.quality == "fine" else 1)
    )


@pytest.mark.parametrize(
    ("fast", "wanted"),
    [
        (0.001, Setting("fine")),
        (0.005, Setting("fast")),
        (0.012, Setting("fast")),
        (0.017, Setting("fast", 0.85)),
        (0.028, Setting("fast", 0.65)),
        (0.06, Setting("fast", 0.44)),
        (0.2, Setting("fast", 0.35)),
    ],
)
@pytest.mark.parametrize("gpu", [False, True])
def test_it_settles_on_the_best_that_is_smooth_without_hunting(fast, wanted, gpu):
    history = settings(machine(fast), gpu=gpu)
    assert history[-1] == wanted
    assert len(history) <= 7


def test_it_keeps_the_full_size_where_a_smaller_picture_would_not_help():
    assert settings(machine(0.002, fixed=0.03))[-1] == Setting("fast")


def test_the_picture_grows_again_soon_after_a_busy_spell():
    governor = Governor(gpu=False)
    for cost, frames in ((machine(0.06), 300), (machine(0.009), 600)):
        for _ in range(frames):
            governor.measure(governor.setting, cost(governor.setting))
        assert (governor.setting.scale < 0.5) == (frames == 300)
    assert governor.setting == Setting("fast")


def test_without_a_gpu_it_finds_the_full_size_again_though_a_smaller_picture_saves_little():
    governor = Governor(gpu=False)
    for cost, frames in ((machine(0.012, fixed=0.012), 100), (machine(0.003, fixed=0.012), 3000)):
        for _ in range(frames):
            governor.measure(governor.setting, cost(governor.setting))
        assert (governor.setting == Setting("fast")) == (frames == 3000)


@pytest.mark.parametrize(
    ("seconds", "frames", "shrinks"), [(0.018, 40, False), (0.018, 80, True), (0.04, 20, True)]
)
def test_a_short_spell_must_be_very_slow_to_count(seconds, frames, shrinks):
    governor = Governor(gpu=False)
    for _ in range(frames):
        governor.measure(Setting("fast"), seconds)
    assert (governor.setting.scale < 1) == shrinks


@pytest.mark.parametrize("passing", [False, True])
def test_the_full_size_is_back_at_once_after_a_spell_that_was_known_to_pass(passing):
    governor = Governor(gpu=False)
    for _ in range(80):
        governor.measure(Setting("fast"), 0.018, passing)
    assert governor.setting.scale < 1
    for _ in range(200):
        governor.measure(governor.setting, 0.014)
    assert (governor.setting == Setting("fast")) == passing


def test_a_late_answer_about_another_setting_is_not_held_against_this_one():
    governor = Governor(gpu=False)
    for _ in range(100):
        governor.measure(Setting("fine"), 0.1)
    assert governor.setting == Setting("fast")


@pytest.mark.parametrize(("drawing", "fine"), [(0.009, [True] * 200), (0.03, [True, False])])
def test_the_window_goes_by_the_gpus_clock_and_not_by_the_wait_for_the_display(drawing, fine):
    """A driver that waits a 60th of a second for the display inside a drawing call."""
    now, shown = [0.0], []

    class Query(nullcontext):
        def __exit__(self, *_):
            self.frame = len(shown)

        @property
        def elapsed(self):
            assert len(shown) - self.frame >= 2, "asking so soon would wait"
            return 1e9 * drawing / (1 if shown[self.frame - 1] else 4)

    def present(frame, screen, size, quality, scale):
        now[0] += 1 / 60
        shown.append(quality == "fine")

    window = mock.Mock(size=(640, 360))
    window.devices.poll = list
    window.ctx.info, window.ctx.query = {"GL_RENDERER": "GeForce RTX"}, lambda time: Query()
    session = start()
    with (
        mock.patch.object(loop, "Stage", return_value=mock.Mock(present=present)),
        mock.patch.object(loop, "time", SimpleNamespace(perf_counter=lambda: now[0])),
    ):
        viewer = loop.Viewer(window, "auto")
        for _ in range(200):
            viewer.frame(session, 0.0)
    assert (shown if all(fine) else [shown[0], shown[40]]) == fine
