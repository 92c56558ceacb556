import resource
import signal
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

import flyby
from flyby.model.look import Look
from flyby.model.weather import WEATHERS
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot
from tests import processes
from tests.desktop import until
from tests.recording.helpers import pose, text_of
from tests.sound.helpers import run_flyby
from tests.video.helpers import difference, pictures_of, sound_of

SMALL = ("--size", "96x54", "--quality", "fast")
QUICK = (*SMALL, "--mode", "wireframe")  # grows no far ground
CANYON = ("--terrain", "canyon", "--seed", "7")
FLIGHT = text_of(pose(0), {"t": 0.5, "mode": "wireframe", "time_of_day": "dusk"}, pose(1))
SHOT = Path(__file__).parents[1] / "version-2/screenshot.png"
COMMAND = [sys.executable, "-m", "flyby", "render", *CANYON, *QUICK]


@pytest.fixture
def render(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("a.flight").write_text(FLIGHT)
    return partial(run_flyby, monkeypatch, capfd, "render")


def is_encoding(folder):
    with suppress(FileNotFoundError):
        return any(path.stat().st_size for path in folder.glob(".flyby-*"))


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


@pytest.mark.parametrize("wrap", [(), ("--wrap",)])
def test_a_picture_is_the_autopilots_view_at_that_second(render, wrap):
    assert render(*CANYON, *SMALL, *wrap, "--at", 5, "-o", "a.png") == (0, "Wrote a.png\n", "")
    world = flyby.World("canyon", 7, wraps=bool(wrap))
    with flyby.Renderer((96, 54), "fast") as renderer:
        expected = renderer.render(world, flyby.autopilot(world, 6, 60)[300], clock=5)
    assert np.array_equal(pixels("a.png"), expected)
    assert open_screenshot("a.png").moment.shot.world.wraps == bool(wrap)


def test_the_autopilot_takes_its_directions(render):
    directions = ("--speed", 10, "--clearance", 300, "--fov", 40, "--start", 5000)
    render(*CANYON, *QUICK, *directions, "--at", 2, "-o", "a.png")
    camera = open_screenshot("a.png").moment.shot.camera
    assert (camera.distance, camera.fov) == (5020, 40)
    assert camera.altitude >= 300


def test_a_picture_can_be_drawn_again_from_its_text(render):
    look = ("--time", "17:20", "--sun", "-90,12.5", "--mode", "compare", "--hud")
    render("--seed", "torka", "--terrain", "desert", *SMALL, *look, "--at", 3.21, "-o", "a.png")
    render("a.png", "-o", "again.png")
    render("a.png", "--no-hud", "-o", "bare.png")
    render("a.png", "--size", "64x64", "-o", "square.png")
    assert np.array_equal(pixels("again.png"), pixels("a.png"))
    assert not np.array_equal(pixels("bare.png"), pixels("a.png"))
    assert pixels("square.png").shape == (64, 64, 3)
    assert open_screenshot("again.png").moment.shot.look == Look("compare", 52 / 3, sun=(-90, 12.5))


@pytest.mark.parametrize("name", ["a.png", "./a.png", "link.png"])
def test_a_picture_is_never_drawn_over_its_own_input(render, name):
    render("a.flight", *QUICK, "-o", "a.png")
    Path("link.png").symlink_to("a.png")
    before = Path("a.png").read_bytes()
    status, _, said = render("a.png", "--size", "8x8", "-o", name)
    assert (status, Path("a.png").read_bytes()) == (2, before)
    assert "also the input" in said


def test_a_jpeg_shows_what_the_png_does_and_is_told_that_it_holds_no_view(render):
    for name in ("a.png", "a.jpg"):
        render("a.flight", *SMALL, "-o", name)
    assert difference(pixels("a.jpg"), pixels("a.png")) < 3
    Path("misnamed.png").write_bytes(Path("a.jpg").read_bytes())
    for name in ("a.jpg", "misnamed.png"):
        assert "is a JPEG picture, which holds no flyby view" in render(name, "-o", "b.png")[2]


@pytest.mark.parametrize("name", ["50%dusk.png", "50%d\u00e9j\u00e0.jpg"])
def test_a_per_cent_sign_before_a_word_numbers_nothing(render, name):
    render("a.flight", *QUICK, "-o", name)
    assert {path.name for path in Path().iterdir()} == {"a.flight", name}


def test_a_shorter_render_names_the_frames_that_it_leaves_behind(render):
    command = ("a.flight", *QUICK, "-o", "f[1]-%02d.png", "--fps")
    Path("f[1]-099.png").touch()  # not one of these frames
    assert "remain" not in render(*command, 5)[2]
    assert "remain, from f[1]-03.png on (2 in all)" in render(*command, 3)[2]


@pytest.mark.parametrize(
    ("fps", "name", "rate"),
    [
        ("29.97", "a.mp4", "30000/1001"),
        ("30000/1001", "a.mp4", "30000/1001"),
        ("23.98", "a.mov", "24000/1001"),
        ("12.5", "a.mp4", "25/2"),
    ],
)
def test_a_frame_rate_is_the_one_that_editors_mean(render, fps, name, rate):
    render("a.flight", *QUICK, "--seconds", 0.2, "--fps", fps, "-o", name)
    with av.open(name) as container:
        assert container.streams.video[0].average_rate == Fraction(rate)


@pytest.mark.parametrize(
    ("span", "hours"), [("17:00-19:30", [17, 18.25, 19.5]), ("night-2", [23, 0.5, 2])]
)
def test_the_clock_runs_from_the_first_frame_to_the_last(render, span, hours):
    render("a.flight", *QUICK, "--fps", 3, "--time", span, "-o", "%d.png")
    looks = [open_screenshot(f"{n}.png").moment.shot.look for n in range(3)]
    assert [look.hour for look in looks] == pytest.approx(hours)


def test_the_weather_blends_from_the_first_frame_to_the_last_and_a_picture_keeps_it(render):
    flags = ("--weather", "Mist-clear", "--exposure", -1.5)
    render("a.flight", *QUICK, "--fps", 3, *flags, "-o", "%d.png")
    render("1.png", "--exposure", 0, "-o", "3.png")
    looks = [open_screenshot(f"{n}.png").moment.shot.look for n in range(4)]
    mist, clear = WEATHERS["mist"], WEATHERS["clear"]
    between = mist.blend(clear, 0.5)
    assert [look.weather for look in looks] == [mist, between, clear, between]
    assert [look.exposure for look in looks] == [-1.5, -1.5, -1.5, 0]


def test_a_shutter_blurs_a_still_by_its_frame_rate(render):
    def sharpness(*flags):
        render(*CANYON, *SMALL, "--speed", 400, "--at", 1, *flags, "-o", "a.png")
        return np.abs(np.diff(pixels("a.png").astype(float), axis=1)).mean()

    assert sharpness() > sharpness("--shutter", 180) > sharpness("--shutter", 180, "--fps", 10)


def test_a_picture_of_a_move_is_its_frame_at_that_second(render):
    move = (*CANYON, *QUICK, "--move", "rise", "--seconds", 3)
    render(*move, "--fps", 1, "-o", "%d.png")
    render(*move, "--at", 2, "-o", "a.png")
    assert np.array_equal(pixels("a.png"), pixels("2.png"))
    assert len({open_screenshot(f"{n}.png").moment.shot.camera for n in range(3)}) == 3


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
    render("shaky.flight", *QUICK, "--smooth", "--at", 2, "-o", "a.png")
    assert abs(open_screenshot("a.png").moment.shot.camera.bank) < 1


def test_a_path_through_a_mountain_is_told_where(render):
    path = Path(__file__).parents[1] / "director/faults/through-a-mountain.flight"
    take, times = open_recording(path), np.arange(0.5, 6, 0.5)
    world = take.at(0).shot.world
    inside = times[world.height(256 + 1144 * times / 6, 0) > 70]
    status, _, said = render(path, *QUICK, "--fps", 2, "--at", 0.5, "-o", "a.mp4")
    assert (status, said.count("\n"), "under the ground" in said) == (0, 1, True)
    assert (f" {inside[0]:.1f} " in said, f" {inside[-1]:.1f} s" in said) == (True, True)
    assert render(path, *QUICK, "--smooth", "--fps", 2, "-o", "a.mp4")[2] == ""


def test_a_turn_that_the_retro_picture_cannot_show_is_told(render):
    Path("b.flight").write_text(text_of(pose(0), pose(1, yaw=120)))
    assert (
        "from 0.5 to 0.8 s, but"
        in render("b.flight", "--retro", "--fps", 4, *QUICK, "-o", "a.gif")[2]
    )


def test_a_cut_off_recording_is_rendered_with_a_warning(render):
    Path("cut.flight").write_text(FLIGHT + '{"t": 2, "x')
    status, _, said = render("cut.flight", *QUICK, "--fps", 5, "-o", "a.webm")
    assert (status, len(pictures_of("a.webm"))) == (0, 5)
    assert "line 5: the last line is cut off" in said


def test_an_odd_size_is_rounded_with_a_notice_and_mute_drops_the_sound(render):
    _, _, said = render(
        *CANYON, "--mode", "wireframe", "--size", "33x1", "--seconds", 0.05, "--mute", "-o", "A.MP4"
    )
    assert "34x2" in said
    assert [picture.shape for picture in pictures_of("A.MP4")] == [(2, 34, 3)] * 3
    assert sound_of("A.MP4") is None


def test_a_loop_covers_one_period_in_whole_frames(render):
    render(*CANYON, *QUICK, "--loop", "--seconds", 1.1, "--fps", 3, "-o", "%d.png")
    shots = [open_screenshot(path).moment.shot for path in sorted(Path().glob("*.png"))]
    length = 51 * shots[0].world.route.period
    assert [shot.camera.distance for shot in shots] == pytest.approx(np.arange(4) * length / 4)


def test_a_landing_is_shown_to_its_end_with_the_cockpit(render):
    flags = ("--land", "--seed", 7, "--terrain", "canyon", "--mode", "wireframe", "--fps", 0.5)
    render(*flags, *SMALL, "-o", "%03d.png")
    first, *_, last = map(open_screenshot, sorted(Path().glob("*.png")))
    assert (first.moment.landing.phase, last.moment.landing.phase) == ("approach", "landed")
    assert first.hud
    assert first.moment.shot.world.terrain_at(0).name == "canyon"
    assert last.moment.shot.face.race == last.moment.landing.race
    assert not first.moment.shot.world.wraps


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.avi", ".mp4, .webm, .mov, .gif, .png, .jpg"),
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
        ("--land --speed 9 -o a.mp4", "with --land"),
        ("a.flight --seed 3 -o a.mp4", "--seed makes no sense"),
        ("a.flight --loop -o a.mp4", "--loop makes no sense"),
        ("a.flight --at 9 -o a.png", "0 to 1"),
        ("none.flight -o a.mp4", "cannot read none.flight"),
        ("SHOT -o a.mp4", "one moment"),
        ("SHOT --shutter 90 -o a.png", "one moment"),
        ("a.flight --wrap -o a.mp4", "--wrap makes no sense"),
        ("a.flight --move rise -o a.mp4", "--move makes no sense"),
        ("--move circel -o a.mp4", "Did you mean 'circle'"),
        ("--move rise --loop -o a.mp4", "--move circle"),
        ("--move circle --speed 9 -o a.mp4", "--seconds"),
        ("--move circle --retro -o a.mp4", "only faces ahead"),
        ("--move reveal --retro -o a.png", "only faces ahead"),
        ("--start 2000,1000 -o a.mp4", "one number, the distance along the valley"),
        ("--weather strom -o a.png", "Did you mean 'storm'"),
        ("--weather mist- -o a.mp4", "unknown weather ''"),
        ("--weather mist-clear -o a.png", "one weather"),
        ("--weather mist-clear --loop -o a.mp4", "a loop ends in the weather"),
        ("--exposure 11 -o a.png", "-10 to 10"),
        ("--fps 30/0 -o a.mp4", "--fps must be"),
        ("--fps 29,97 -o a.mp4", "decimal point"),
        ("--shutter 361 -o a.mp4", "0 to 360"),
        ("--time 17-25 -o a.mp4", "0 to 24"),
        ("--time 17-19 -o a.png", "one time"),
        ("--time 17-19 --loop -o a.mp4", "0-24"),
        ("--time 17-19 --sun 0,9 -o a.mp4", "--sun makes no sense"),
        ("--sun 90 -o a.png", "azimuth and elevation"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(render, arguments, message):
    status, printed, said = render(
        *(SHOT if word == "SHOT" else word for word in arguments.split())
    )
    assert (status, printed, said.count("\n")) == (2, "", 1)
    assert message in said
    assert list(Path().iterdir()) == [Path("a.flight")]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_render_leaves_a_playable_file(tmp_path, stop):
    command = [*COMMAND, "--seconds", "9999", "-o", tmp_path / "a.mp4"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with processes.Popen(command, text=True, **pipes) as process:
        until(partial(is_encoding, tmp_path), "some frames")
        process.send_signal(stop)
        _, said = process.communicate()
    assert process.returncode == 130
    assert f"stopped after {len(pictures_of(tmp_path / 'a.mp4')):,} of" in said
    assert [path.name for path in tmp_path.iterdir()] == ["a.mp4"]


@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.gif"])
def test_a_disk_that_fills_is_a_machine_failure_that_keeps_the_earlier_file(tmp_path, name):
    (tmp_path / name).write_text("earlier")
    command = [*COMMAND, "--seconds", "9999", "--fps", "20", "-o", tmp_path / name]
    with processes.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        until(partial(is_encoding, tmp_path), "some frames")  # compiled code is cached by now
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (2000, 2000))
        said = process.stderr.read()
    assert process.returncode == 1
    assert "Free some space" in said
    assert "Traceback" not in said
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
