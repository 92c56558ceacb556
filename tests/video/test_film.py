import io
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import flyby
from flyby.model.look import Look
from flyby.model.weather import WEATHERS
from flyby.recording.screenshot import open_screenshot
from tests.recording.helpers import WORLD
from tests.video.helpers import pictures_of, sound_of

SMALL = {"size": (96, 54), "quality": "fast"}
QUICK = {**SMALL, "mode": "wireframe"}  # grows no far ground
CAMERAS = [flyby.Camera(256, 120, 30 * n) for n in range(3)]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_frame_is_what_the_renderer_draws_for_its_camera_and_hour(capsys):
    start, end = flyby.Weather(clouds=0.1), WEATHERS["storm"]
    changes = {"weather": (start, "storm"), "exposure": (-1, 1)}
    flyby.film(WORLD, iter(CAMERAS), "%d.png", 10, time_of_day=(17, "19:30"), **changes, **SMALL)
    assert capsys.readouterr().err == ""  # it is no terminal
    with flyby.Renderer(**SMALL) as renderer:
        for n, hour in enumerate([17, 18.25, 19.5]):
            look = {"time_of_day": hour, "weather": start.blend(end, n / 2), "exposure": n - 1}
            drawn = renderer.render(WORLD, CAMERAS[n], clock=n / 10, **look)
            assert open_screenshot(f"{n}.png").moment.shot.look == Look(**look)
            assert np.array_equal(pictures_of(f"{n}.png"), [drawn])


def test_one_camera_makes_a_picture_in_the_look_given():
    look = {"mode": "wireframe", "retro": True, "sun": (5, 6), "shadows": False}
    look |= {"weather": "mist", "exposure": 2}
    flyby.film(WORLD, CAMERAS[1], "a.png", **look, **SMALL)
    shot = open_screenshot("a.png").moment.shot
    assert (shot.camera, shot.look) == (CAMERAS[1], Look(**look))


def test_a_film_takes_the_rate_that_its_cameras_were_made_for(capsys):
    flyby.film(
        WORLD, flyby.autopilot(WORLD, 0.25, 24), "a.mp4", sound=False, progress=False, **QUICK
    )
    with av.open("a.mp4") as container:
        video = container.streams.video[0]
        assert (video.average_rate, video.frames) == (24, 6)
    assert (sound_of("a.mp4"), capsys.readouterr().err) == (None, "")


def test_a_gif_keeps_the_pace_of_cameras_that_come_too_fast_for_it():
    flyby.film(WORLD, flyby.autopilot(WORLD, 0.2, 60), "a.gif", **QUICK)
    with Image.open("a.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [40] * 5


def test_an_interrupt_in_the_callers_own_cameras_keeps_the_frames_so_far():
    class Interrupted(Sequence):
        def __len__(self):
            return 100

        def __getitem__(self, index):
            if index > 6:
                raise KeyboardInterrupt
            return CAMERAS[0]

    with pytest.raises(KeyboardInterrupt, match="after 5 of 100"):
        flyby.film(WORLD, Interrupted(), "a.mp4", **QUICK)
    assert len(pictures_of("a.mp4")) == 5


@pytest.mark.parametrize("stream", ["none", "closed", "gone", "terminal"])
def test_a_film_is_made_whatever_standard_error_is(monkeypatch, stream):
    class Terminal(io.StringIO):
        def isatty(self):
            return not self.closed or super().isatty()

        def write(self, text):
            if stream == "gone":
                raise BrokenPipeError
            return super().write(text)

    monkeypatch.setattr("sys.stderr", terminal := None if stream == "none" else Terminal())
    if stream == "closed":
        terminal.close()
    flyby.film(WORLD, CAMERAS, "a.mp4", **QUICK)
    assert len(pictures_of("a.mp4")) == 3
    assert stream != "terminal" or "3/3" in terminal.getvalue()


def test_what_the_command_gives_notice_of_is_a_warning():
    with pytest.warns(UserWarning, match="34x2"):
        flyby.film(WORLD, CAMERAS, "a.mp4", size=(33, 1), mode="wireframe")


@pytest.mark.parametrize(
    "wrong",
    [
        {"world": "canyon"},
        *({"cameras": each} for each in ([], None, 3, "abc", range(3), [*CAMERAS, None])),
        *({"path": each} for each in (None, b"a.mp4", "", "a.avi", "a\0.mp4", "none/a.mp4")),
        *({"fps": each} for each in (0, "30", float("nan"), 241)),
        *({"time_of_day": each} for each in (None, (1,), (1, 2, 3), (1, 25), "17-", "teatime")),
        {"path": "a.gif", "fps": 60},
        {"size": 720},
        {"quality": "best"},
        {"mode": None},
        {"sun": 5},
        {"sun": (0, 5), "time_of_day": (1, 2)},
        {"shutter": -1},
        *({"weather": each} for each in (3, "", "fog", ("mist",), ("mist", 1), "mist-fair-clear")),
        *({"exposure": each} for each in (None, "1", 11, (1,), (0, float("nan")))),
    ],
    ids=str,
)
def test_a_bad_argument_is_refused_and_leaves_no_file(wrong):
    with pytest.raises(flyby.FlybyError):
        flyby.film(**{"world": WORLD, "cameras": CAMERAS, "path": "a.mp4", **SMALL, **wrong})
    assert list(Path().iterdir()) == []
