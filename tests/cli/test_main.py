import json
import pickle
import re
import shlex
import shutil
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import click
import numpy as np
import pytest
from PIL import Image

from flyby import Camera
from flyby.cli.main import flyby as command
from flyby.model.moment import Moment
from flyby.recording.screenshot import open_screenshot, save_screenshot
from tests.desktop import run
from tests.sound.helpers import run_flyby


@pytest.fixture
def flyby(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return partial(run_flyby, monkeypatch, capfd)


def test_help_loads_no_heavy_library():
    result = run("--help", command=[sys.executable, "-X", "importtime", "-m", "flyby"])
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "--terrain" in result.stdout
    assert "click" in loaded
    assert not loaded & {"numpy", "numba", "moderngl", "av", "miniaudio", "shapely", "PIL"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--terrain canyn", "Did you mean 'canyon'? Choose from: plains, mountains"),
        ("--size 1280", "1280x720"),
        ("--size 0x10", "1 to 8192"),
        ("--seed=", "bad seed"),
        ("--mode wire", "wireframe"),
        ("--time tea", "dusk"),
        ("--terain canyon", "--terrain"),
        ("rendr", "Did you mean 'render'"),
        ("--seed 7 render -o a.png", "after the command"),
        ("--land --terrain canyn", "Did you mean 'canyon'"),
        ("replay none.flight", "none.flight"),
        ("planet --seed 1 --radius 0.9 -o a.json", "no landing site"),
        ("planet --seed 1 --radius 0,1 -o a.json", "decimal point"),
        ("planet --seed 1 --terrain canyn", "Did you mean 'canyon'"),
        ("planet --seed 1 --rocket -o a.png", "leave out --rocket or -o"),
        ("planet --seed 1 -o a.jpg", ".png, .svg, .json"),
        ("planet --seed 1 -o none/a.png", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(flyby, tmp_path, arguments, words):
    status, printed, complaint = flyby(*arguments.split())
    assert (status, printed, complaint.count("\n")) == (2, "", 1)
    assert words in complaint
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_ends_early_is_not_taken_for_an_interrupt(flyby, monkeypatch):
    monkeypatch.setattr(
        "flyby.cli.commands.terrains.terrains.callback", lambda **_: pickle.loads(b"")
    )
    with pytest.raises(EOFError):
        flyby("terrains")


@pytest.mark.parametrize("words", [(), ("render",), ("replay",), ("planet",)])
def test_help_lists_every_flag_once_and_the_few_that_everyone_needs_first(flyby, words):
    shown = flyby(*words, "--help")[1]
    context = click.Context(command)
    params = (command.get_command(context, *words) if words else command).params
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", shown, re.MULTILINE)
    flags = [max(p.opts, key=len) for p in params if isinstance(p, click.Option)]
    assert sorted(listed) == sorted([*flags, "--help"])
    first = shown.partition("To begin with:")[2].partition("\n\n")[0]
    assert ("--mode" in first, "--sun" in first, "Commands:" in shown) == (True, False, not words)


def test_a_seed_that_was_chosen_is_shown_and_brings_the_same_back(flyby, tmp_path):
    seed = flyby("planet", "-o", "a.json")[2].split()[1]
    flyby("planet", "--seed", seed, "-o", "b.json")
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()


@pytest.mark.parametrize(
    "command",
    ["planet -o a.png", "planet -o a.json", "render --land --at 1 --quality fast -o a.png"],
)
def test_the_logbook_changes_no_file(flyby, tmp_path, logbook_file, command):
    def written():
        assert flyby(*command.split(), "--seed", 7, "--size", "160x90")[0] == 0
        return (tmp_path / command.split()[-1]).read_bytes()

    before = written()
    page = {"destroyed": True, "times": {"0@0.02": 60}}
    logbook_file.write_text(json.dumps({"version": 1, "passenger": "3", "planets": {"7": page}}))
    assert written() == before


def test_a_planet_is_written_without_a_display(flyby, tmp_path):
    for name in ("a.PNG", "a.svg", "a.json"):
        assert flyby("planet", "--seed", 7, "--size", "300x200", "-o", name)[0] == 0
    assert len(Image.open(tmp_path / "a.PNG").getcolors(60_000)) > 1000
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert len(json.loads((tmp_path / "a.json").read_text())["sites"]) >= 3


def test_the_benchmark_reports_every_case_with_its_passes(flyby):
    arguments = ("bench", "--size", "64x36", "--frames", 40)
    report = json.loads(flyby(*arguments, "--json")[1])
    assert [(case["mode"], case["quality"]) for case in report["cases"]] == [
        ("wireframe", "fast"), ("interpolated", "fast"),
        ("raytraced", "fast"), ("raytraced", "fine"), ("raytraced", "fast"),
    ]  # fmt: skip
    assert report["cases"][-1]["flight"] == "high turn"
    for case in report["cases"]:
        assert 0 < case["median_ms"] <= case["p99_ms"]
        assert {"terrain", "read-back"} < case["passes_ms"].keys()
        assert ("visibility" in case["passes_ms"]) == (case["mode"] != "wireframe")
    assert report["renderer"] in flyby(*arguments)[1]


def test_the_doctor_finds_an_encoder_that_is_listed_but_fails(flyby, monkeypatch):
    def refuse(*_, **__):
        raise TypeError("takes no such argument")

    monkeypatch.setattr("av.AudioFrame", SimpleNamespace(from_ndarray=refuse))
    monkeypatch.setenv("FLYBY_AUDIO", "null")
    assert "MISSING video      PyAV cannot write .mp4" in flyby("doctor")[1]


def test_the_doctor_names_what_there_is_and_a_cure_for_what_there_is_not(display):
    alone, on_a_desktop = run("doctor"), run("doctor", DISPLAY=display)
    assert alone.returncode == on_a_desktop.returncode == 0
    assert all(word in alone.stdout for word in ("numba 0.", "drawing path", "sound", "a desktop"))
    assert "MISSING" not in on_a_desktop.stdout


STORED = Path(__file__).parents[1] / "version-2"


@pytest.fixture
def opened(flyby, monkeypatch):
    """The session that a command would hand to its window."""

    def opened(*arguments):
        sessions = []
        monkeypatch.setattr("flyby.viewer.loop.run", lambda make, *_, **__: sessions.append(make()))
        status, _, complaint = flyby(*arguments, "--mute")
        assert status == 0, complaint
        return sessions[0]

    return opened


@pytest.mark.parametrize("command", [(), ("replay",)])
@pytest.mark.parametrize("name", ["canyon", "mon été.flight", "a.toml"])
def test_a_file_opens_by_what_it_is_whatever_it_is_called(opened, tmp_path, command, name):
    def scene_of(stored):
        shutil.copy(STORED / stored, tmp_path / name)
        return opened(*command, "--mode", "wireframe", name, "--time", "dusk").scene

    scenes = map(scene_of, ("flight.flight", "keyframes.flight", "screenshot.png", "terrain.toml"))
    *stored, terrain = scenes
    assert [(scene.name, scene.paused) for scene in (*stored, terrain)] == [
        ("replay", False), ("replay", False), ("flight", True), ("flight", False),
    ]  # fmt: skip
    assert {(s.moment.shot.look.mode, s.moment.shot.look.hour) for s in (*stored, terrain)} == {
        ("wireframe", 17.5)
    }
    assert terrain.moment.shot.world.terrain_at(0).colours.haze == 2.5


def test_a_screenshot_opens_paused_at_its_view_and_flies_on_from_there(opened, tmp_path):
    shot = open_screenshot(STORED / "screenshot.png").moment.shot
    shot = replace(shot, camera=Camera(-3000, 1200, 8000, 25, -30, 90, 40))
    save_screenshot(tmp_path / "a.png", np.zeros((2, 2, 3), np.uint8), Moment(shot))
    session = opened("a.png")
    session.advance(0.2, (64, 36))
    shown = session.frame().view
    assert (shown.camera, shown.look, shown.clock) == (shot.camera, shot.look, shot.clock)
    assert shown.world.description == shot.world.description
    session.scene.act("pause")
    for _ in range(4):
        session.advance(0.25, (64, 36))
    camera = session.frame().view.camera
    assert (camera.x, camera.altitude, camera.distance) == pytest.approx((-2898, 1200, 8000), abs=2)
    assert (camera.bank, camera.yaw) == pytest.approx((0, 90), abs=1)


def test_a_terrain_file_renders_as_with_the_flag(flyby, tmp_path):
    flags = "--seed", 7, "--size", "32x18", "--mode", "wireframe", "-o"
    assert flyby("render", STORED / "terrain.toml", *flags, "a.png")[0] == 0
    assert flyby("render", "--terrain", STORED / "terrain.toml", *flags, "b.png")[0] == 0
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("flight.flight", "--seed 3", "--seed makes no sense with the recording"),
        ("screenshot.png", "--land", "--land makes no sense"),
        ("terrain.toml", "--terrain canyon", "Leave out --terrain"),
        ("flight.flight", "render", "flyby render FILE"),
        ("logbook.json", "", "is not a file that flyby opens. Give a screenshot (.png"),
        ("none.gif", "", "No such file"),
    ],
)
def test_a_file_that_cannot_be_opened_so_gets_one_line(flyby, name, arguments, words):
    status, _, complaint = flyby(STORED / name, *arguments.split())
    assert (status, complaint.count("\n")) == (2, 1)
    assert words in complaint


@pytest.mark.parametrize("stored", ["flight.flight", "screenshot.png"])
def test_with_no_display_a_file_gets_the_command_that_renders_it(flyby, tmp_path, stored):
    shutil.copy(STORED / stored, tmp_path / "$it's mine")
    status, _, complaint = flyby("$it's mine")
    assert status == 1
    assert shlex.split(complaint.split("`")[-2])[:4] == ["flyby", "render", "$it's mine", "-o"]
