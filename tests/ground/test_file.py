import dataclasses
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flyby import TERRAINS, Palette, Terrain
from flyby.base.errors import InputError
from flyby.ground.terrains.file import LARGEST_FILE, read_terrain, to_toml
from flyby.ground.terrains.settings import rules
from tests.ground.test_table import seeded, terrains

MANUAL = (Path(__file__).parents[2] / "docs" / "terrains.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terrains")

    def read(text, name="mine.toml", encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return read_terrain(folder / name)

    return read


def test_two_lines_make_a_terrain_named_after_the_file(read):
    assert read('base = "mountains"\nhurst = 0.4') == dataclasses.replace(
        TERRAINS["mountains"], name="mine", hurst=0.4
    )


def test_a_name_in_the_file_wins_and_a_long_file_name_is_cut(read):
    assert read('NAME = "Torka"').name == "Torka"
    assert read("hurst = 1", "x" * 100 + ".toml").name == "x" * rules(Terrain)["name"].count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_reads_like_a_clean_one(read, encoding):
    terrain = Terrain(name="Planète")
    assert read(to_toml(terrain).replace("\n", "\r\n"), encoding=encoding) == terrain


def test_an_inline_table_may_span_lines_as_in_toml_1_1(read):
    assert read('colours = {\n  rock = "#336699",\n}\n').colours.rock == "#336699"


def test_names_may_hold_joined_emoji_and_be_typed_in_full_width_letters(read):
    name = "Glacière\u00a0! \U0001f469\u200d\U0001f680"
    terrain = read(f'base = "\uff43\uff41\uff4e\uff59\uff4f\uff4e"\nname = "{name}"')
    assert read(to_toml(terrain)) == dataclasses.replace(TERRAINS["canyon"], name=name)


def test_a_key_added_since_a_files_version_has_its_old_value_and_not_that_of_the_base(
    read, monkeypatch
):
    monkeypatch.setattr("flyby.ground.terrains.table._BEFORE", {3: {"crags": 0}})
    heads = "version = 1", "Version = 2", "version = 2\nCrags = 5", "version = 3", ""
    crags = [read(f'{head}\nbase = "canyon"').crags for head in heads]
    assert crags == [0, 0, 5, *[TERRAINS["canyon"].crags] * 2]
    assert crags[-1] > 0


def test_a_newer_key_may_be_added_to_a_version_1_file(read):
    assert read("version = 1\n[colours]\nglow = 1").colours.glow == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nhurst = 0,4", ", line 2: .*decimal point, not a comma"),
        ("hurst = .4", ", line 1: .*both sides of the point"),
        ("base = mountains", ", line 1: .*text in quotes"),
        ("base = \u201cmountains\u201d", ", line 1: .*straight quotes"),
        ("[colours]\nrock = #aabbcc\n", ", line 2: .*colour in quotes"),
        ("hurst = 1\nhurst = 1\n", ", line 2: .*cannot overwrite a value"),
        ("hurst = 1\nheights = [1, 2\n\n", ", line 2: .*unclosed array"),
        ("hurst = nan", ": hurst must be a number from"),
        ("hurst = 1988-01-01", ": hurst must be a number from"),
        ("hurts = 1", ": unknown key 'hurts'. Did you mean 'hurst'"),
        ("version = 4\nvolcanoes = 1", ": the terrain has version 4.*Upgrade flyby"),
        ("version = true\nhurst = 1", ": version must be 1"),
        ("# nothing\n", ": the file sets nothing"),
        pytest.param("a = " + "[\n" * 5000, ": .*nested more than", id="brackets"),
        pytest.param("a." * 50_000 + "a = 1", ": .*key has more than", id="dots"),
        pytest.param("hurst = 0x" + "f" * 9000, ": hurst .*thousands of digits", id="hex"),
        pytest.param("hurst = " + "9" * 9000, ": .*thousands of digits", id="digits"),
        pytest.param("hurst" + ".a" * 990 + " = 1", ": hurst must be a number", id="deep"),
        ("fog = 0", r": unknown key 'fog'\. `flyby terrains canyon` shows every key"),
        pytest.param("#" * (LARGEST_FILE + 1), " is too large", id="size"),
    ],
)
def test_a_mistake_names_the_file_and_the_line_or_key(read, text, message):
    with pytest.raises(InputError, match=r"mine\.toml" + message):
        read(text)


@settings(seeded, max_examples=40)
@given(terrains)
def test_any_terrain_reads_back_as_it_was_printed(read, terrain):
    assert read(to_toml(terrain)) == terrain


@settings(seeded, max_examples=200)
@given(st.floats(0, 1), st.integers(0, 30), st.text("[]{}=,.#\"'\\\n -09enaé\0", max_size=6))
def test_a_damaged_file_gives_a_terrain_or_one_line_that_names_it(read, place, cut, typed):
    text = re.sub(r"(?m)^(#.*)?\n", "", to_toml(Terrain()))
    start = int(place * len(text))
    try:
        assert isinstance(read(text[:start] + typed + text[start + cut :]), Terrain)
    except InputError as error:
        assert "mine.toml" in str(error)
        assert str(error).isprintable()


def test_the_manual_lists_every_key_as_it_is_checked():
    rows = [
        f"| `{key}` | {rule.allowed} | {rule.meaning} |"
        for record in (Terrain, Palette)
        for key, rule in rules(record).items()
    ]
    assert re.findall(r"(?m)^\| `\w+` \|.*\|.*\|$", MANUAL.split("## Shape keys")[1]) == rows


def test_the_manual_lists_every_type_and_its_examples_read(read):
    assert all(f"| `{name}`" in MANUAL for name in TERRAINS)
    examples = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)
    assert len({read(example) for example in examples}) == 2
