import sys
from functools import partial

import numpy as np
import pytest

from flyby import TERRAINS, World
from tests import processes
from tests.sound.helpers import run_flyby


@pytest.fixture
def terrains(monkeypatch, capfd):
    return partial(run_flyby, monkeypatch, capfd, "terrains")


def test_the_list_has_each_type_with_its_h_the_aliases_and_the_tour(terrains):
    status, out, _ = terrains()
    rows = {line.split()[0]: line for line in out.splitlines() if line}
    assert status == 0
    assert all(f"{terrain.hurst:.2f}" in rows[name] for name, terrain in TERRAINS.items())
    assert "flat" in rows["plains"]
    assert "default" in rows["tour"]


@pytest.mark.parametrize("name", TERRAINS)
def test_a_printed_type_gives_the_identical_world(terrains, tmp_path, name):
    path = tmp_path / "mine.toml"
    path.write_text(terrains(name.upper())[1], encoding="utf-8")
    assert World(path).terrain_at(0) == TERRAINS[name]
    assert np.array_equal(World(path, 7, wraps=True).curve(3), World(name, 7, wraps=True).curve(3))


def test_a_short_file_is_spelled_out(terrains, tmp_path):
    path = tmp_path / "canyon.toml"
    path.write_text('base = "canyon"')
    assert terrains(path) == terrains("canyon")


@pytest.mark.parametrize(("name", "hint"), [("canon", "'canyon'"), ("tour", "Print one of")])
def test_what_cannot_be_printed_gets_one_line(terrains, name, hint):
    status, out, err = terrains(name)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert hint in err


@pytest.mark.parametrize("arguments", ["terrains", "terrains canyon", "export --help"])
def test_listing_printing_and_help_do_without_numba(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "flyby", *arguments.split()]
    imports = processes.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "numba" not in imports
