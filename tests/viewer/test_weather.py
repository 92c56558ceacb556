"""The weather's key, and the flags that set weather and exposure in the window."""

from itertools import pairwise
from pathlib import Path

import pytest

from flyby.model.weather import WEATHERS
from flyby.recording.reader import open_recording
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import SessionState
from tests.viewer.helpers import SAMPLE, play, start, tap

pytestmark = pytest.mark.usefixtures("scratch_folder")


def weather(session):
    return session.frame().view.look.weather


@pytest.mark.parametrize("replays", [False, True])
def test_the_key_steps_through_the_weathers_and_back_to_the_terrains_own(replays):
    session = start(ReplayScene(SessionState(), open_recording(SAMPLE), {}) if replays else None)
    tap(session, "P")
    for name, kind in [*WEATHERS.items(), ("the terrain's own", None)]:
        assert f"Weather: {name}" in tap(session, "Y")
        play(session, seconds=3.1)
        assert weather(session) == kind


def test_the_weather_never_jumps_even_if_the_key_is_pressed_on_the_way():
    session, clouds = start(weather="clear"), [0.0]
    for frame in range(100):
        tap(session, *["Y"] * (frame in (0, 20)))
        clouds.append(weather(session).clouds)
    assert max(abs(b - a) for a, b in pairwise(clouds)) < 0.03
    assert weather(session) == WEATHERS["overcast"]


def test_keyframes_take_the_weather_of_their_moment():
    session = start(weather="overcast", exposure=1)
    tap(session, "P", "K", "Y", seconds=3.1)
    tap(session, "K")
    take = open_recording(*Path("recordings").iterdir())
    look = take.at(take.duration / 2).shot.look
    assert (look.weather, look.exposure) == (WEATHERS["overcast"].blend(WEATHERS["storm"], 0.5), 1)


def test_the_window_takes_its_flags_and_its_key_and_records_them(desktop):
    desktop.fly("--weather", "overcast-storm", "--exposure", -1, "--mode", "wireframe")
    pressed = desktop.later(0.5)["t"]
    desktop.key("y")
    desktop.wait(lambda: '"weather":"mist"' in desktop.log.read_text(), "mist")
    desktop.finish()
    take = open_recording(desktop.log)
    first, early, last = (take.at(t).shot.look for t in (0, pressed, take.duration))
    assert (first.weather, last.weather) == (WEATHERS["overcast"], WEATHERS["mist"])
    assert (0 < early.weather.rain < 0.1, last.exposure) == (True, -1)
