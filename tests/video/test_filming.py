import re
import signal

import numpy as np
import pytest

import flyby
from flyby.base.errors import MachineError
from flyby.model.look import Look
from flyby.video.clips import AutopilotClip
from flyby.video.filming import CutShort, film_take
from flyby.video.job import SOUND_RATE
from flyby.video.track import SoundTrack
from tests.recording.helpers import WORLD
from tests.video.helpers import difference, pictures_of, sound_of

SMALL = {"size": (96, 54), "quality": "fast", "fps": 10}
FILMS = ["a.mp4", "a.webm", "a.mov", "a.gif"]


class Troubled(AutopilotClip):
    """Calls `trouble` when a time is first passed."""

    def __init__(self, seconds, trouble):
        super().__init__(WORLD, Look("wireframe"), 5)
        self.seconds, self.trouble = seconds, trouble

    def at(self, seconds):
        if seconds >= self.seconds:
            self.seconds = np.inf
            self.trouble()
        return super().at(seconds)


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.fixture(autouse=True)
def ctrl_c_as_in_a_terminal():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler


@pytest.fixture(scope="module")
def drawn():
    with flyby.Renderer(SMALL["size"], "fast") as renderer:
        cameras = enumerate(flyby.autopilot(WORLD, 0.5, 10))
        return [renderer.render(WORLD, camera, clock=n / 10) for n, camera in cameras]


@pytest.mark.parametrize("name", FILMS)
def test_a_film_shows_what_the_renderer_draws(tmp_path, name, drawn):
    film_take(AutopilotClip(WORLD, Look(), 0.5), tmp_path / name, **SMALL)
    shown = pictures_of(tmp_path / name)
    assert len(shown) == 5
    assert max(map(difference, shown, drawn)) < 8
    assert np.mean(shown, (0, 1, 2)) == pytest.approx(np.mean(drawn, (0, 1, 2)), abs=2.5)


@pytest.mark.parametrize("name", FILMS)
def test_ctrl_c_leaves_a_playable_file_of_the_frames_so_far(tmp_path, name):
    with pytest.raises(CutShort, match="4 of 50"):
        film_take(Troubled(0.3, press_ctrl_c), tmp_path / name, **SMALL)
    assert len(pictures_of(tmp_path / name)) == 4


@pytest.mark.parametrize("name", [*FILMS, "%02d.png"])
def test_a_film_that_is_cut_short_goes_beside_a_finished_one(tmp_path, name):
    def film(seconds, stop=lambda: None):
        clip = Troubled(0.1, stop)
        clip.duration = seconds
        film_take(clip, tmp_path / name, **SMALL)

    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    film(0.3)
    finished = files()
    for ending in ("-unfinished", "-unfinished-2"):
        spare = tmp_path / name.replace(".", f"{ending}.")
        with pytest.raises(CutShort, match=re.escape(f"2 of 50 frames, which are in {spare}")):
            film(5, press_ctrl_c)
        assert len(pictures_of(spare)) == 2
        assert finished.items() < files().items()
    before = files()
    film(0.4)
    assert len(pictures_of(tmp_path / name)) == 4
    assert files().keys() - before.keys() == ({"03.png"} if "%" in name else set())


@pytest.mark.parametrize("own", [False, True])
def test_sigterm_ends_a_programs_film_and_then_reaches_the_programs_handler(tmp_path, own):
    heard = []
    handler = (lambda *_: heard.append(len(pictures_of(path)))) if own else signal.SIG_DFL
    path, earlier = tmp_path / "a.mp4", signal.signal(signal.SIGTERM, handler)
    try:
        with pytest.raises(CutShort, match="4 of 50"):
            film_take(Troubled(0.3, lambda: signal.raise_signal(signal.SIGTERM)), path, **SMALL)
    finally:
        assert signal.signal(signal.SIGTERM, earlier) is handler
    assert (len(pictures_of(path)), heard) == (4, [4] * own)


def test_ctrl_c_before_the_first_frame_keeps_an_earlier_file(tmp_path):
    (tmp_path / "a.mp4").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        film_take(Troubled(0, press_ctrl_c), tmp_path / "a.mp4", **SMALL)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("name", FILMS)
def test_a_failure_keeps_an_earlier_file_and_leaves_no_other(tmp_path, name):
    def fail():
        raise MachineError("lost")

    (tmp_path / name).write_text("earlier")
    with pytest.raises(MachineError, match="lost"):
        film_take(Troubled(0.8, fail), tmp_path / name, **SMALL)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_ship_speaks_over_the_engine_at_take_off(tmp_path):
    film_take(AutopilotClip(WORLD, Look("wireframe"), 5), tmp_path / "a.mp4", **{**SMALL, "fps": 1})
    seconds = sound_of(tmp_path / "a.mp4")[: 5 * SOUND_RATE].reshape(5, -1)
    assert seconds[0].std() > 1.3 * seconds[4].std() > 0.01


def test_a_loops_sound_runs_from_its_end_into_its_start():
    clip = AutopilotClip(WORLD, Look(), 1.3).looped()
    audio = SoundTrack(clip, 1.3, loop=True)
    sound = np.concatenate([audio.until(n / 10) for n in range(1, 14)]).astype(float)
    unbroken = SoundTrack(clip, 3, loop=False).until(3)[SOUND_RATE - 50 : SOUND_RATE + 50]
    assert np.concatenate([sound[-50:], sound[:50]]) == pytest.approx(unbroken, abs=100)
    assert unbroken.std() > 300


@pytest.mark.parametrize(
    ("wraps", "seconds", "curves"),
    [(True, 21, 42), (False, 21.3, 40), (False, 15, 32), (False, 3, 6), (False, 0.5, 1)],
)
def test_a_loop_in_open_land_takes_the_roundest_period_that_is_near(wraps, seconds, curves):
    world = AutopilotClip(flyby.World("canyon", 3, wraps=wraps), Look(), seconds).looped().world
    assert (world.route.period, world.wraps) == (curves, wraps)


@pytest.mark.parametrize(("terrain", "wraps"), [("canyon", True), ("tour", False)])
def test_a_loop_runs_up_to_the_picture_that_it_begins_with(terrain, wraps):
    clip = AutopilotClip(flyby.World(terrain, 3, wraps=wraps), Look(), 16.2).looped()
    assert clip.speed == pytest.approx(102, rel=0.02)
    with flyby.Renderer((160, 90), "fast") as renderer:
        # Just short of the end, as the renderer takes the end itself for the start.
        shots = [clip.at(t).shot for t in (0, 1 / 60, clip.duration - 1e-5)]
        first, next_one, last = (renderer.render(s.world, s.camera, clock=s.clock) for s in shots)
    assert difference(first, last) < 0.1 * difference(first, next_one)
