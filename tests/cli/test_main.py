import json
import sys
from functools import partial
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image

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
