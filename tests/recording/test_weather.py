"""Weather and exposure in recordings, keyframes and screenshots."""

import numpy as np
import pytest

from flyby import Camera, FlybyError, Weather
from flyby.model.look import Look
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.model.weather import WEATHERS, own_weather
from flyby.recording.keyframes import save_keyframes
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot, save_screenshot
from tests.recording.helpers import HEADER, HIGH, WORLD, opened, pose, recorded, weaving

MIST, CLEAR, STORM = (WEATHERS[name] for name in ("mist", "clear", "storm"))
TODAY = HEADER | {"version": 3}


def looks(take, *times):
    return [(look.weather, look.exposure) for look in (take.at(t).shot.look for t in times)]


def test_keys_lead_to_their_values_from_the_last_line_that_named_them(tmp_path):
    lines = (
        pose(0),
        pose(2, exposure=2),
        pose(8, Weather="Clear"),
        pose(10, exposure=-2),
        pose(12),
    )
    take = opened(tmp_path, *lines, header=TODAY | {"weather": "mist"})
    assert looks(take, 0, 1, 4, 8, 11) == [
        (MIST, 0),
        (MIST.blend(CLEAR, 1 / 8), 1),
        (MIST.blend(CLEAR, 1 / 2), 1),
        (CLEAR, -1),
        (CLEAR, -2),
    ]


def test_an_event_or_a_cut_changes_them_at_once(tmp_path):
    event = {"t": 1, "weather": {"rain": 1}, "exposure": 1}
    take = opened(tmp_path, pose(0), event, pose(2, cut=True, weather=None), header=TODAY)
    wet = Weather(rain=1)
    assert looks(take, 0.99, 1, 1.99, 2) == [(None, 0), (wet, 1), (wet, 1), (None, 1)]


def test_a_blend_sets_out_from_the_terrains_own_weather(tmp_path):
    take = opened(tmp_path, pose(0), pose(2, weather="storm"), header=TODAY)
    assert looks(take, 0, 1) == [(None, 0), (own_weather(WORLD, 100, 12).blend(STORM, 0.5), 0)]


def test_saved_keyframes_hold_between_keys_that_agree(tmp_path):
    keys = {0: Look(), 2: Look(), 4: Look(weather=STORM, exposure=1), 6: Look(weather=STORM)}
    path = tmp_path / "a.flight"
    save_keyframes(path, {t: Shot(WORLD, Camera(0, HIGH, t), look) for t, look in keys.items()})
    assert looks(open_recording(path), 1, 4, 5) == [(None, 0), (STORM, 1), (STORM, 0.5)]
    assert path.read_text().count('"storm"') == 2


@pytest.mark.parametrize("fps", [5, 200])
def test_a_recorded_blend_replays_smoothly_and_only_where_it_was(tmp_path, fps):
    def share(t):
        return float(np.clip(t - 1, 0, 1))

    def look(t):
        return Look(weather=MIST.blend(STORM, share(t)), exposure=share(t))

    times = np.arange(3 * fps + 1) / fps
    take = recorded(tmp_path / "a.flight", [(t, weaving(t, look=look(t))) for t in times])
    for t in (0.5, 0.99, 1.13, 1.5, 1.97, 2.5):
        ((weather, exposure),) = looks(take, t)
        assert (weather.rain, exposure) == pytest.approx((share(t), share(t)), abs=1e-4)


@pytest.mark.parametrize("weather", [None, STORM, MIST.blend(STORM, 1 / 3)])
def test_a_screenshot_keeps_them_exactly(tmp_path, weather):
    shot = Shot(WORLD, Camera(), Look(weather=weather, exposure=-1 / 3))
    save_screenshot(tmp_path / "a.png", np.zeros((2, 2, 3), np.uint8), Moment(shot))
    assert open_screenshot(tmp_path / "a.png").moment.shot.look == shot.look


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"weather": "strom"}, "Did you mean 'storm'"),
        ({"weather": 3}, "a name in quotes"),
        ({"weather": {"rian": 1}}, "Did you mean 'rain'"),
        ({"weather": {"rain": 2}}, "rain must be a number from 0 to 1"),
        ({"exposure": "1"}, "exposure must be a number"),
    ],
)
def test_a_wrong_one_is_named_with_its_line(tmp_path, wrong, words):
    with pytest.raises(FlybyError, match=f"line 3: .*{words}"):
        opened(tmp_path, pose(0), pose(1, **wrong), header=TODAY)
