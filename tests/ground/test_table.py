import dataclasses
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flyby import TERRAINS, Palette, Terrain, World
from flyby.base.constants import SAMPLES, SPACING, VERTICES
from flyby.base.errors import InputError
from flyby.ground.terrains.settings import rules
from flyby.ground.terrains.table import from_table, to_table

seeded = settings(derandomize=True, deadline=None, database=None)


def allowed(rule):
    """Values that a rule takes, with its two ends often."""
    number = st.sampled_from([rule.low, rule.high]) | st.floats(rule.low, rule.high)
    return {
        "number": lambda: number,
        "numbers": lambda: st.lists(number, min_size=rule.count, max_size=rule.count),
        "colour": lambda: st.integers(0, 0xFFFFFF).map("#{:06x}".format),
        "choice": lambda: st.sampled_from(rule.choices),
        "text": lambda: st.text(min_size=1, max_size=rule.count).filter(str.isprintable),
    }[rule.kind]()


def tables(record, **others):
    return st.fixed_dictionaries({key: allowed(r) for key, r in rules(record).items()} | others)


positions = st.lists(
    st.floats(0, SAMPLES - 9 * VERTICES), min_size=VERTICES, max_size=VERTICES
).map(lambda places: [place + 8.5 * i for i, place in enumerate(sorted(places))])
terrains = tables(Terrain, positions=positions, colours=tables(Palette)).map(from_table)


@settings(seeded, max_examples=60)
@given(terrains, st.integers(0, 99), st.integers(-1000, 1000))
def test_any_allowed_terrain_survives_json_and_grows_finite_ground(terrain, seed, curve):
    assert from_table(json.loads(json.dumps(to_table(terrain)))) == terrain
    world = World(terrain, seed, wraps=True)
    assert np.abs(world.strip(curve)).max() < 10_000
    assert np.isfinite(world.colours(curve * SPACING, 8)).all()


def test_a_table_has_every_field():
    table = to_table(Terrain())
    assert set(table) == {field.name for field in dataclasses.fields(Terrain)}
    assert set(table["colours"]) == {field.name for field in dataclasses.fields(Palette)}


def test_what_is_left_out_comes_from_the_base_or_the_defaults():
    canyon = TERRAINS["canyon"]
    assert from_table({"base": "canyon", "hurst": 0.4, "colours": {"rock": "#010203"}}) == (
        dataclasses.replace(
            canyon, hurst=0.4, colours=dataclasses.replace(canyon.colours, rock="#010203")
        )
    )
    assert from_table({"hurst": 0.4}) == Terrain(hurst=0.4)


def test_numpys_arrays_and_numbers_serve_as_settings():
    terrain = Terrain(heights=np.arange(7), hurst=np.array(0.5), ridges=np.float32(2))
    assert terrain == Terrain(heights=range(7), hurst=0.5, ridges=2)


def test_keys_and_names_may_be_spelled_as_people_do():
    typed = {"Base": " FLAT", "Calm-Below": 3, "Colors": {"ROCK": "#AABBCC"}}
    clean = {"base": "plains", "calm_below": 3, "colours": {"rock": "#aabbcc"}}
    assert from_table(typed) == from_table(clean)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"hurts": 0.4}, "unknown key 'hurts'. Did you mean 'hurst'"),
        ({"colours": {"rokc": "#000000"}}, "unknown colours key 'rokc'. Did you mean 'rock'"),
        ({"base": "canon"}, "unknown base 'canon'. Did you mean 'canyon'"),
        ({"base": 3}, "base must be one of plains"),
        ({"hurst": 7}, "hurst must be a number from"),
        ({"hurst": True}, "hurst must be a number from"),
        ({"hurst": float("nan")}, "hurst must be a number from .* not nan"),
        ({"hurst": "0,4"}, "without quotes, with a decimal point"),
        ({"hurst": 0.4, "Hurst": 0.5}, "hurst is set twice"),
        ({"heights": [1, 2]}, "heights must be a list of 7"),
        ({"positions": [5] * 7}, "positions must rise"),
        ({"colours": "red"}, "colours must be a table"),
        ({"colours": {"rock": "red"}}, "colours.rock must be a colour"),
        ({"rock": "#000000"}, r"Move it under the line \[colours\]"),
        ({"colours": {"hurst": 0.4}}, r"Move it above the line \[colours\]"),
        ([], "a terrain must be a table"),
    ],
)
def test_a_mistake_names_the_key_and_what_is_allowed(table, message):
    with pytest.raises(InputError, match=message):
        from_table(table)
