"""What every later release must keep. Add to these pins; never change or remove one."""

import hashlib
import inspect
import tomllib
from pathlib import Path

import click
import numpy as np
import pytest

import flyby
from flyby.cli.main import flyby as command
from flyby.model.look import Look
from flyby.planet.planet import make_planet
from flyby.recording.reader import open_recording

VERSION_1 = Path(__file__).with_name("version-1")

SIGNATURES = {
    "World": "terrain='tour' seed=0",
    "World.vertices": "k",
    "World.curve": "k",
    "World.strip": "k",
    "World.height": "x distance",
    "World.rows": "first count",
    "World.colours": "first count",
    "World.highest": "left right near far",
    "World.valley": "distance",
    "World.terrain_at": "distance",
    "World.blend_at": "distance",
    "Camera": "x=256.0 altitude=90.0 distance=0.0 bank=0.0 pitch=0.0 yaw=0.0 fov=70.0",
    "Renderer": "size=(1280, 720) quality='fine'",
    "Renderer.render": "world camera mode='raytraced' *retro=False *time_of_day='noon' *clock=0.0",
    "Renderer.close": "",
    "autopilot": "world seconds=10.0 fps=60.0 *speed=102.0 *clearance=16.0 *start=0.0",
    "Leg": "first_curve terrains stay=32",
    "Route": "legs period=None",
    "Route.then": "leg",
    "Route.terrain_at": "curve",
}
FLAGS = {
    "": (
        "--terrain --seed --mode --time --retro --no-retro --size --quality --fullscreen "
        "--autopilot --land --invert --record --mute --version"
    ),
    "render": (
        "-o --output --terrain --seed --mode --time --retro --no-retro --size --quality "
        "--at --seconds --fps --speed --clearance --fov --start --smooth --hud --no-hud "
        "--loop --land --mute"
    ),
    "replay": "--mode --time --retro --no-retro --size --quality --fullscreen --mute",
    "export": "--terrain --seed --curves --first -o --output",
    "terrains": "",
    "planet": (
        "--seed --radius -o --output --edges --mode --time --retro --no-retro --size "
        "--quality --fullscreen --invert --mute"
    ),
    "say": "-o --output --race --rate --reverse --bank --list",
    "sfx": "-o --output --voice --force",
    "bench": "--terrain --seed --size --frames --json",
    "doctor": "",
}
GROUND = {
    "plains": "7aa166176b79ee72",
    "mountains": "023f28146ace1b76",
    "desert": "69e4867562109e4a",
    "canyon": "4fbe1e986096ba12",
    "islands": "1db300dbf433853e",
    "spires": "6c7c6a7514f579db",
    "tour": "129c5fae06cf0088",
}


def digest(world):
    """Of the first ten curves, their inter-curves, and the tour's first border."""
    rows = np.concatenate([world.strip(k) for k in (*range(9), 36)])
    return hashlib.sha256(np.rint(rows * 1024).astype("<i4").tobytes()).hexdigest()[:16]


def parameters(name):
    thing = flyby
    for part in name.split("."):
        thing = getattr(thing, part)
    found = inspect.signature(thing).parameters.values()
    return [
        ("*" if p.kind is p.KEYWORD_ONLY else "") + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for p in found
        if p.name != "self"
    ]  # fmt: skip


def flags(name):
    found = command.get_command(click.Context(command), name) if name else command
    return [flag for param in found.params for flag in (*param.opts, *param.secondary_opts)]


def test_the_exported_names():
    names = "TERRAINS Camera FlybyError Leg Palette Renderer Route Terrain World autopilot"
    assert flyby.__all__ == names.split()
    assert all(getattr(flyby, name) for name in flyby.__all__)
    assert (flyby.World("flat", "A").seed, len(flyby.World().route.legs)) == ("a", 1)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures_only_grow(name):
    assert f"{' '.join(parameters(name))} ".startswith(f"{SIGNATURES[name]} ".lstrip())


@pytest.mark.parametrize("name", FLAGS)
def test_flags_stay(name):
    assert set(FLAGS[name].split()) <= set(flags(name))


@pytest.mark.parametrize("terrain", GROUND)
def test_a_seeds_landscape_stays(terrain):
    assert digest(flyby.World(terrain, 7)) == GROUND[terrain]


def test_terrains_and_palettes_take_the_keys_of_a_version_1_file():
    table = tomllib.loads((VERSION_1 / "terrain.toml").read_text(encoding="utf-8"))
    del table["version"], table["base"]
    terrain = flyby.Terrain(**table | {"colours": flyby.Palette(**table["colours"])})
    assert terrain == flyby.World(VERSION_1 / "terrain.toml").terrain_at(0)


def test_a_seeds_planet_stays():
    planet = make_planet(7)
    assert (planet.name, planet.race, planet.climate, planet.defended) == (
        "Drixeth",
        "antenna",
        "mountains",
        True,
    )
    assert (planet.sites[0].kind, *planet.sites[0].position) == pytest.approx(
        ("cave", 0.053, -0.542), abs=0.01
    )


def test_a_version_1_terrain_file_opens_with_the_same_ground():
    world = flyby.World(VERSION_1 / "terrain.toml", "torka")
    terrain = world.route.legs[0].terrains[0]
    assert digest(world) == "8d210aa539a935a0"
    assert (terrain.name, terrain.ceiling, terrain.colours.air) == ("Ondoya", 140, "#f0fff0")


def test_a_version_1_recording_opens_whole():
    take = open_recording(VERSION_1 / "flight.flight")
    assert (take.duration, take.warning) == (12, None)
    assert take.at(3).shot.look == Look("wireframe", "dusk", True)
    end = take.at(12)
    camera = end.shot.camera
    assert (camera.x, camera.altitude, camera.distance) == pytest.approx(
        (314.523, 82.819, 1221.375)
    )
    assert (digest(take.at(0).shot.world), digest(end.shot.world)) == (
        "86fa6e356a7ddfff",
        "c745526db35f386b",
    )
    assert (end.shot.painted, end.shot.defended, end.landing.greeting) == (1, True, ("howdy",))
    assert [call.voice for call in take.calls(0, 12)] == ["ship", "izwal"]
