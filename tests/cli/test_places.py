"""--view, the command that Ctrl+C copies, scout, export --relief and --move journey."""

import re
import shlex
import shutil
from dataclasses import astuple, replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import flyby
from flyby.ground.hillshade import hillshade
from flyby.ground.terrains.lookup import find_route, find_terrains, route_text
from flyby.ground.terrains.route import Leg, Route
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.recording.command import command_of, view_command
from flyby.recording.screenshot import open_screenshot
from tests import processes
from tests.landscapes import difference
from tests.sound.helpers import run_flyby

CAMERA = flyby.Camera(-4100.123, 450.5, 900.25, bank=3.5, pitch=-8.25, yaw=450.125, fov=42)
SMALL = ("--size", "160x90", "--quality", "fast")
TOUR, CANYON = find_terrains("tour"), find_terrains("canyon")


@pytest.fixture
def cli(monkeypatch, capfd, tmp_path):
    def run(*words, status=0):
        ended, out, err = run_flyby(monkeypatch, capfd, *words)
        assert ended == status, err
        return SimpleNamespace(out=out, err=err)

    monkeypatch.chdir(tmp_path)
    return run


def drawn(cli, *words):
    cli("render", *words, *SMALL, "-o", "view.png")
    return open_screenshot("view.png").moment.shot


def hills():
    distance, x = np.mgrid[0:200, 0:200]
    np.save("my hills.npy", 900 + 700 * np.sin(x / 14) * np.sin(distance / 17))
    return "my hills.npy"


def test_a_view_is_the_pictures_camera(cli):
    camera = drawn(cli, "--seed", 7, "--view", " -10.5, 400, 1e3").camera
    assert camera == flyby.Camera(-10.5, 400, 1000)


def test_a_move_looks_for_its_subject_at_a_view_and_a_journey_sets_out_from_it(cli):
    words = ("--terrain", "mountains", "--seed", 7, "--view", "20000,900,-9000,90", "--move")
    camera = drawn(cli, *words, "rise").camera
    assert np.hypot(camera.x - 20000, camera.distance + 9000) < 2400
    shot = drawn(cli, *words, "journey", "--at", 2, "--speed", 30, "--time", "9:00")
    assert (shot.camera.x, shot.camera.distance) == pytest.approx((20060, -9000), abs=12)
    assert shot.look.hour == 9


@pytest.mark.parametrize(
    "make",
    [
        lambda: Shot(flyby.World("islands", "två ord & #1"), CAMERA),
        lambda: Shot(
            flyby.World(Route((Leg(-3, TOUR, 200), Leg(12, CANYON))), -5),
            CAMERA,
            Look(
                time_of_day=17.123456,
                weather=flyby.Weather(clouds=0.812345, mist=1e-7),
                exposure=-0.5,
            ),
            clock=1234.567,
        ),
        lambda: Shot(
            flyby.World("canyon", 7, wraps=True),
            flyby.Camera(),
            Look("interpolated", "dusk", True, (-90, 12.5), weather="storm"),
        ),
        lambda: Shot(
            flyby.World.from_heightmap(hills(), "desert", 3, spacing=30, feet=True, sea=-4.5),
            replace(CAMERA, x=100, altitude=200),
        ),
    ],
)
def test_a_copied_command_gives_the_same_picture(cli, renderers, make):
    shot = make()
    program, *words = shlex.split(view_command(shot))
    again = drawn(cli, *words)
    assert (program, again.world.seed) == ("flyby", shot.world.seed)
    assert astuple(again.camera)[:3] == pytest.approx(astuple(shot.camera)[:3], abs=0.005)
    one, other = (
        renderers["fast"].render(each.world, each.camera, clock=each.clock, **vars(each.look))
        for each in (shot, again)
    )
    assert difference(one, other) < 0.5


def test_a_terrain_file_is_named_for_as_long_as_it_gives_that_ground(cli, tmp_path):
    (path := tmp_path / "my land.toml").write_text('base = "desert"\ndunes = 9\n')
    shot = Shot(flyby.World(path, 7), CAMERA)
    assert f'--terrain "{path}"' in view_command(shot, terrain="my land.toml")
    path.write_text('base = "desert"\ndunes = 3\n')
    assert view_command(shot, terrain="my land.toml") is None


@pytest.mark.parametrize("shell", [*filter(shutil.which, ["sh", "bash", "pwsh"])])
def test_shells_hand_on_each_word_unchanged(shell):
    words = ["--view", "-1.50,2,3", "tour+canyon@-4", "a b'c", "#1;&|<>(*)~", "007", "1e5", "=x,y"]
    command = command_of(*words).replace("flyby", "/usr/bin/printf '%s\\n'", 1)
    printed = processes.run([shell, "-c", command], capture_output=True, text=True).stdout
    assert printed.splitlines() == words


@pytest.mark.parametrize("word", ["$HOME", "100%", "a`b", 'a"b', "wow!", "a\\", "\u201cb", "a\nb"])
def test_a_word_that_some_shell_would_act_on_makes_no_command(word):
    assert command_of("--seed", word) is None


@pytest.mark.parametrize("text", ["canyon", "tour", "tour@-3x200", "tour+canyon@12+tour@90"])
def test_a_route_reads_back_from_its_text(text):
    assert route_text(find_route(f" {text.upper()} ")) == text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--view 1,2", "write x, altitude and distance"),
        ("--view 1,5,2,5,3,5,4,5", "write x, altitude and distance"),
        ("--view 1,nan,3", "in --view, altitude must be"),
        ("--view 1,2,3,0,95", "pitch must be a number from -90 to 90"),
        ("--view 9e12,2,3", "x must be"),
        ("--view 1,2,3 --land", "--view makes no sense"),
        ("--ambient --free", "--free makes no sense with --ambient"),
        ("--ambient --retro", "leave out --ambient or --retro"),
        ("--fps 0", "--fps must be a number from 5"),
        ("--speed 9999", "--speed must be"),
        ("--monitor 0", "--monitor"),
        ("--terrain tour+canyn@4", "Did you mean 'canyon'"),
        ("--terrain tour@9+canyon@4", "later curve"),
        ("--weather storm,rian=0", "Did you mean 'rain'"),
        ("--weather clouds=x", "clouds must be a number"),
        ("--weather clouds=2", "clouds must be a number from 0 to 1"),
        ("render -o a.png --view 1,2,3 --start 4", "--start makes no sense with --view"),
        ("render -o a.png --view 1,2,3 --fov 30", "the seventh number"),
        ("render -o a.mp4 --view 1,2,3 --speed 30", "holds the camera still"),
        ("render -o a.mp4 --move journey --loop", "ends elsewhere"),
        ("render -o a.png --seed 1 --move journey --at 900000", "at most 2,000,000 units"),
        ("scout -o a.gif", "End its name in .jpg or .png"),
        ("scout -o nowhere/a.jpg", "cannot write nowhere/a.jpg"),
        ("scout -o a.jpg --size 4000x2000", "that of each view"),
        ("scout -o a.jpg --feet", "without an elevation file"),
        ("export --relief -o a.png", "--relief is for a tile"),
        ("export --relief --tile 65 -o a.glb", "End its name in .png"),
        ("export --relief --tile 65 --maps -o a.png", "--maps makes no sense with --relief"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(cli, tmp_path, words, cause):
    assert cause in cli(*words.split(), status=2).err
    assert not list(tmp_path.iterdir())


def test_scout_prints_twelve_different_views_and_each_command_gives_its_picture(cli):
    printed = cli(
        "scout", "--terrain", "mountains", "--seed", 7, "--size", "160x90", "-o", "s.png"
    ).out
    commands = [shlex.split(line)[1:] for line in re.findall(r"flyby --.*", printed)]
    places = np.array(
        [words[words.index("--view") + 1].split(",")[:3:2] for words in commands], float
    )
    assert len(commands) == 12
    assert np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1].min() > 150
    assert len(set(re.findall(r"\d  (\w+)", printed))) >= 4
    cli("render", *commands[0], "--size", "160x90", "-o", "first.png")
    sheet, first = (np.asarray(Image.open(name)) for name in ("s.png", "first.png"))
    assert np.array_equal(sheet[8:98, 8:168], first)


def test_a_relief_map_has_a_pixel_to_a_sample_and_names_places_on_real_ground(cli):
    words = (hills(), "--spacing", 60, "--terrain", "plains", "--corner", "0,0", "--step", 8)
    printed = cli("export", *words, "--tile", 300, "--relief", "-o", "map.png").out
    assert re.search(r"2,392 units across, with [1-9]\d* notable place", printed)
    world = flyby.World.from_heightmap(hills(), "plains", spacing=60)
    unlike = np.abs(
        np.asarray(Image.open("map.png")) - 1.0 * hillshade(world.source, 0, 0, 300, 300, 8)
    )
    assert 0.03 < (unlike.max(axis=2) > 1).mean() < 0.4
