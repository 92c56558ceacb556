import resource
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flyby
from flyby.recording.screenshot import open_screenshot
from tests.recording.helpers import pose, text_of
from tests.sound.helpers import run_flyby
from tests.video.helpers import pictures_of, sound_of

SMALL = ("--size", "96x54", "--quality", "fast")
CANYON = ("--terrain", "canyon", "--seed", "7")
FLIGHT = text_of(pose(0), {"t": 0.5, "mode": "wireframe", "time_of_day": "dusk"}, pose(1))
COMMAND = [sys.executable, "-m", "flyby", "render", *CANYON, *SMALL]


@pytest.fixture
def render(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("a.flight").write_text(FLIGHT)
    return partial(run_flyby, monkeypatch, capfd, "render")


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_a_picture_is_the_autopilots_view_at_that_second(render):
    assert render(*CANYON, *SMALL, "--at", 5, "-o", "a.png") == (0, "Wrote a.png\n", "")
    world = flyby.World("canyon", 7)
    with flyby.Renderer((96, 54), "fast") as renderer:
        expected = renderer.render(world, flyby.autopilot(world, 6, 60)[300], clock=5)
    assert np.array_equal(pixels("a.png"), expected)


def test_the_autopilot_takes_its_directions(render):
    directions = ("--speed", 10, "--clearance", 300, "--fov", 40, "--start", 5000)
    render(*CANYON, *SMALL, *directions, "--at", 2, "-o", "a.png")
    camera = open_screenshot("a.png").moment.shot.camera
    assert (camera.distance, camera.fov) == (5020, 40)
    assert camera.altitude >= 300


def test_a_picture_can_be_drawn_again_from_its_text(render):
    look = ("--time", "dusk", "--mode", "compare", "--hud")
    render("--seed", "torka", *SMALL, *look, "--at", 3.21, "-o", "a.png")
    render("a.png", "-o", "again.png")
    render("a.png", "--no-hud", "-o", "bare.png")
    render("a.png", "--size", "64x64", "-o", "square.png")
    assert np.array_equal(pixels("again.png"), pixels("a.png"))
    assert not np.array_equal(pixels("bare.png"), pixels("a.png"))
    assert pixels("square.png").shape == (64, 64, 3)


def test_numbered_frames_follow_a_recording_but_for_the_flags_given(render):
    render("a.flight", *SMALL, "--fps", 4, "--at", 0.25, "--time", "night", "-o", "f-%02d.png")
    assert sorted(map(str, Path().glob("*.png"))) == ["f-00.png", "f-01.png", "f-02.png"]
    shots = [open_screenshot(f"f-0{n}.png").moment.shot for n in range(3)]
    assert [shot.camera.distance for shot in shots] == pytest.approx([25, 50, 75])
    assert [shot.look.mode for shot in shots] == ["raytraced", "wireframe", "wireframe"]
    assert {shot.look.time_of_day for shot in shots} == {"night"}


def test_smooth_steadies_a_recording(render):
    poses = (pose(n / 10, bank=20 * (-1) ** n) for n in range(41))
    Path("shaky.flight").write_text(text_of(*poses))
    render("shaky.flight", *SMALL, "--smooth", "--at", 2, "-o", "a.png")
    assert abs(open_screenshot("a.png").moment.shot.camera.bank) < 1


def test_a_cut_off_recording_is_rendered_with_a_warning(render):
    Path("cut.flight").write_text(FLIGHT + '{"t": 2, "x')
    status, _, said = render("cut.flight", *SMALL, "--fps", 5, "-o", "a.webm")
    assert (status, len(pictures_of("a.webm"))) == (0, 5)
    assert "line 5: the last line is cut off" in said


def test_an_odd_size_is_rounded_with_a_notice_and_mute_drops_the_sound(render):
    _, _, said = render(*CANYON, "--size", "33x1", "--seconds", 0.05, "--mute", "-o", "A.MP4")
    assert "34x2" in said
    assert [picture.shape for picture in pictures_of("A.MP4")] == [(2, 34, 3)] * 3
    assert sound_of("A.MP4") is None


def test_a_loop_covers_one_period_in_whole_frames(render):
    render(*CANYON, *SMALL, "--loop", "--seconds", 1.1, "--fps", 3, "-o", "%d.png")
    shots = [open_screenshot(path).moment.shot for path in sorted(Path().glob("*.png"))]
    length = 51 * shots[0].world.route.period
    assert [shot.camera.distance for shot in shots] == pytest.approx(np.arange(4) * length / 4)


def test_a_landing_is_shown_to_its_end_with_the_cockpit(render):
    render("--land", "--seed", 7, *SMALL, "--mode", "wireframe", "--fps", 0.5, "-o", "%03d.png")
    first, *_, last = map(open_screenshot, sorted(Path().glob("*.png")))
    assert (first.moment.landing.phase, last.moment.landing.phase) == ("approach", "landed")
    assert first.hud


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.avi", ".mp4, .webm, .gif, .png"),
        ("-o missing/a.mp4", "cannot write missing/a.mp4"),
        ("-o a.flight/a.mp4", "cannot write"),
        ("-o %04d.mp4", "only PNG frames"),
        ("--terrain canyn -o a.png", "Did you mean 'canyon'"),
        ("--size 99999x9 -o a.png", "1 to 8192"),
        ("--seconds 1,5 -o a.mp4", "decimal point"),
        ("--seconds nan -o a.mp4", "--seconds must be"),
        ("--fps 60 -o a.gif", "at most 50"),
        ("--seconds 3 -o a.png", "for one picture"),
        ("--smooth -o a.mp4", "without a recording"),
        ("--loop --at 2 -o a.mp4", "--start"),
        ("--seed 1 --loop --speed 0 -o a.mp4", "at least one curve"),
        ("--land --terrain canyon -o a.mp4", "with --land"),
        ("a.flight --seed 3 -o a.mp4", "--seed makes no sense"),
        ("a.flight --loop -o a.mp4", "--loop makes no sense"),
        ("a.flight --at 9 -o a.png", "0 to 1"),
        ("none.flight -o a.mp4", "cannot read none.flight"),
        ("shot.png -o a.mp4", "one moment"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(render, arguments, message):
    status, printed, said = render(*arguments.split())
    assert (status, printed, said.count("\n")) == (2, "", 1)
    assert message in said
    assert list(Path().iterdir()) == [Path("a.flight")]


def test_a_terminated_render_leaves_a_playable_file(tmp_path):
    command = [*COMMAND, "--seconds", "9999", "-o", tmp_path / "a.mp4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        deadline = time.monotonic() + 120
        while not list(tmp_path.glob(".flyby-*")) and time.monotonic() < deadline:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        printed, _ = process.communicate()
    assert process.returncode == 130
    assert f"stopped after {len(pictures_of(tmp_path / 'a.mp4'))} of" in printed


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_disk_that_fills_is_a_machine_failure_that_keeps_the_earlier_file(tmp_path, name):
    (tmp_path / name).write_text("earlier")
    command = [*COMMAND, "--seconds", "2", "--fps", "20", "-o", tmp_path / name]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        process.stderr.read(1)  # the progress bar: compiled code has been cached by now
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (2000, 2000))
        said = process.stderr.read()
    assert process.returncode == 1
    assert "Free some space" in said
    assert "Traceback" not in said
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
