import errno
import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from flyby import World
from flyby.export.formats import FORMATS
from tests.sound.helpers import run_flyby


@pytest.fixture
def export(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    return partial(run_flyby, monkeypatch, capfd, "export")


def test_it_starts_at_curve_0_of_the_tour_and_shows_the_seed_it_chose(export):
    status, _, err = export("--curves", 2, "-o", "my été.NPY")
    assert status == 0
    assert np.array_equal(np.load("my été.NPY"), World("tour", err.split()[1]).strip(0))


def test_a_terrain_file_and_a_first_curve_are_honoured(export):
    Path("mine.toml").write_text('base = "canyon"\nhurst = 0.4')
    export("--terrain", "mine.toml", "--seed", 7, "--first", -5, "--curves", 1, "-o", "a.npy")
    assert np.array_equal(np.load("a.npy"), [World("mine.toml", 7).curve(-5)])


def test_a_heightmaps_range_is_printed(export):
    out = export("--seed", 7, "--curves", 2, "-o", "a.png")[1]
    ground = World(seed=7).strip(0)
    assert f"{ground.min():.4f} to {ground.max():.4f}" in out


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_format_leaves_one_file_and_no_noise(export, suffix):
    name = "out" + suffix.upper()
    status, _, err = export("--seed", 7, "--curves", 2, "-o", name)
    assert (status, err, list(Path().iterdir())) == (0, "", [Path(name)])


def test_a_link_is_written_through_unless_it_leads_to_the_terrain_file(export):
    Path("mine.toml").write_text("hurst = 1")
    Path("link.npy").symlink_to("target.npy")
    Path("a-splat.png").symlink_to("mine.toml")
    export("--curves", 1, "-o", "link.npy")
    assert np.load("target.npy").shape == (1, 512)
    for flags in ("-o a-splat.png", "--tile 33 --maps -o a.png"):
        assert "also the input" in export("--terrain", "mine.toml", *flags.split())[2]
    assert Path("mine.toml").read_text() == "hurst = 1"


def test_lines_too_close_for_the_pen_get_a_notice(export):
    flags = ("--seed", 7, "--curves", 3, "--density", "full", "-o", "a.svg", "--paper")
    assert export(*flags, "a4")[2] == ""
    assert "run together" in export(*flags, "a5", "--curves", 16)[2]


def test_a_terminal_shows_progress(export, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2" in export("--curves", 2, "-o", "a.npy")[2]
    assert "Painting" in export("--tile", 33, "--maps", "-o", "a.npy")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.obj", "one of: .npy, .png, .r16, .raw, .glb, .svg"),
        ("-o a.npy --curves 0", "from 1 to 20,000"),
        ("-o a.glb --curves 1", "from 2 to 200"),
        ("-o a.png --curves 9999999", "in parts, with --first"),
        ("-o a.npy --curves 2,5", "--curves"),
        ("-o a.npy --first 9999999999999", "--first must be from"),
        ("-o a.npy --terrain canon", "'canyon'"),
        ("-o a.npy --terrain gone.toml", "cannot read gone.toml"),
        ("-o a.png --tile 32", "from 33 to 8193"),
        ("-o a.png --tile 0", "from 33 to 8193"),
        ("-o a.glb --tile 4097", "Raise --step"),
        ("-o a.svg --tile 33", "in place of --tile"),
        ("-o a.png --tile 33 --curves 10", "--curves does not go with --tile"),
        ("-o a.png --maps", "--maps is for a tile"),
        ("-o a.png --tile 33 --step 0", "--step"),
        ("-o a.png --tile 33 --corner 1.5,2", "whole numbers"),
        ("-o a.png --tile 33 --corner 1e30,2", "whole numbers"),
        ("-o a.png --range 5,5", "and then a higher one"),
        ("-o a.png --range 0,5,100,5", "such as -20.5,400"),
        ("-o a.png --range nan,5", "bad --range"),
        ("-o a.glb --range 0,5", "only for .png, .r16, .raw"),
        ("-o a.png --paper a4", "only for .svg"),
        ("-o a.svg --paper A0", "A5, A4, A3, A2, letter"),
        ("-o nowhere/a.npy", "a folder that exists"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(export, arguments, message):
    status, out, err = export(*arguments.split())
    assert (status, out, err.count("\n"), list(Path().iterdir())) == (2, "", 1, [])
    assert message in err


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, "No space"), 1), (KeyboardInterrupt(), 130)]
)
def test_a_failure_half_way_keeps_the_earlier_file(export, monkeypatch, fault, status):
    def fail(*_):
        raise fault

    Path("a.npy").write_text("earlier")
    monkeypatch.setattr(World, "rows", fail)
    assert export("-o", "a.npy")[0] == status
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_the_manual_states_each_formats_limits():
    manual = (Path(__file__).parents[2] / "docs" / "exports.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\.\w+)` \|.*\| (.*) \| (?:33 to )?(.*) \|$", manual)
    assert rows == [
        (suffix, f"{form.fewest} to {form.most:,}", str(form.largest_tile or "none"))
        for suffix, form in FORMATS.items()
    ]
