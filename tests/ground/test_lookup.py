from pathlib import Path

import pytest

from flyby import TERRAINS, Terrain, World
from flyby.base.errors import InputError
from flyby.ground.terrains.builtin import TOUR_ORDER
from flyby.ground.terrains.lookup import find_route, find_terrains, terrain_path


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_names_and_aliases_are_found_in_any_case():
    assert find_terrains("Canyon") == (TERRAINS["canyon"],)
    assert find_terrains("FLAT") == (TERRAINS["plains"],)
    assert tuple(terrain.name for terrain in find_terrains("tour")) == TOUR_ORDER


@pytest.mark.parametrize("form", [str, Path])
@pytest.mark.parametrize("name", ["ma planète.TOML", "mine.toml.txt"])
def test_a_world_takes_a_path(form, name):
    Path(name).write_text("hurst = 0.4")
    assert terrain_path(form(name)) == Path(name)
    assert World(form(name)).terrain_at(0) == Terrain(name=Path(name).stem, hurst=0.4)


def test_a_tilde_is_the_home_folder():
    assert terrain_path("~/mine.toml") == Path.home() / "mine.toml"


def test_names_and_objects_are_no_files_whatever_lies_about():
    Path("canyon").write_text("hurst = 0.4")
    for terrain in ("canyon", "canon", "x" * 5000, None, Terrain(), find_route("tour")):
        assert terrain_path(terrain) is None


@pytest.mark.parametrize(
    ("terrain", "message"),
    [
        ("canon", r"Did you mean 'canyon'\?.*\.toml file"),
        ("mine", r"Did you mean mine\.toml\?"),
        ("gone.Toml", r"cannot read gone\.Toml"),
        ("planets/gone", "cannot read planets"),
        (7, "a terrain is a name, a path"),
    ],
)
def test_what_is_not_found_gets_a_hint(terrain, message):
    Path("mine.toml").write_text("hurst = 0.4")
    with pytest.raises(InputError, match=message):
        find_terrains(terrain)
