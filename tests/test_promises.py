"""What every later release must keep. Add to these pins; never change or remove one."""

import dataclasses
import hashlib
import inspect
import json
import tomllib
from pathlib import Path

import click
import numpy as np
import pytest
import shapely

import flyby
from flyby.alien.conversation import Conversation
from flyby.cli.main import flyby as command
from flyby.hud.cockpit import frame_of
from flyby.model.look import Look
from flyby.model.shot import Face
from flyby.planet.logbook import Entry, Logbook, logbook_path
from flyby.planet.planet import make_planet
from flyby.recording.reader import open_recording
from flyby.recording.screenshot import open_screenshot
from tests.ground.helpers import uncarved

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = Path(__file__).with_name("version-2")

SIGNATURES = {
    "World": "terrain='tour' seed=0 *wraps=False",
    "World.tile": "x distance size step=1",
    "World.steps": "k",
    "World.from_heightmap": (
        "source terrain=None seed=0 *spacing=None *heights=None *feet=False *exaggerate=1.0 "
        "*detail=1.0 *image=None *sea=None"
    ),
    "World.locate": "latitude longitude",
    "World.elevation": "x distance",
    "World._repr_png_": "",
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
    "Renderer.render": (
        "world camera mode='raytraced' *retro=False *time_of_day='noon' *clock=0.0 *sun=None "
        "*shadows=True"
    ),
    "Renderer.close": "",
    "autopilot": "world seconds=10.0 fps=60.0 *speed=102.0 *clearance=16.0 *start=0.0",
    "Camera.looking_at": "x altitude distance",
    "camera_path": "keys fps=60.0",
    "film": (
        "world cameras path fps=None size=(1280, 720) *quality='fine' *mode='raytraced' "
        "*retro=False *time_of_day='noon' *sun=None *shadows=True *shutter=0.0 *sound=True "
        "*progress=True *weather=None *exposure=0.0 *track=None *hud=True *units='metric'"
    ),
    "Track.read": "path",
    "follow": "world track seconds=None fps=60 aspect=1.7777777777777777",
    "Leg": "first_curve terrains stay=32",
    "Route": "legs period=None",
    "Route.then": "leg",
    "Route.terrain_at": "curve",
}
OPEN_LANDS = {
    "plains": "c2155cf175cbe1c6",
    "mountains": "ee227f1bde1125f4",
    "desert": "1566f9d7f00fde9e",
    "canyon": "2717519cc411affd",
    "islands": "7283ff7fcfb40a7d",
    "spires": "8b778709b14d6ec6",
    "tour": "11f4614fbe8a3851",
}
ERODED_LANDS = {
    "plains": "6f5c90ef23a94af2",
    "mountains": "9b94bcd437125997",
    "desert": "00d3602d00f11acc",
    "canyon": "b38d150709708747",
    "islands": "2419368cf9176fa5",
    "spires": "378a93898c9c02c2",
    "tour": "be088b03751aefe6",
}
# The open land of the files in version-2/, as 1.1 itself grows it.
STORED_LANDS = {
    "flight.flight": "b7e93fbf87ec5ff5",
    "keyframes.flight": "95e0b6b90c7f06cc",
    "landing.flight": "9d2d0bde14109fc4",
    "screenshot.png": "b7e93fbf87ec5ff5",
    "terrain.toml": "136d4c3823378a93",
}
GROUND_FLAGS = "--spacing --heights --feet --exaggerate --detail --sea --image "
FLAGS = {
    "": GROUND_FLAGS
    + (
        "--terrain --seed --mode --time --retro --no-retro --size --quality --fullscreen "
        "--autopilot --land --invert --record --mute --version --free --wrap --sun "
        "--view --at --ambient --speed --no-hud --monitor --fps "
        "--weather --exposure --quiet"
    ),
    "render": GROUND_FLAGS
    + (
        "-o --output --terrain --seed --mode --time --retro --no-retro --size --quality "
        "--at --seconds --fps --speed --clearance --fov --start --smooth --hud --no-hud "
        "--loop --land --mute --wrap --sun --move --shutter --weather --exposure --quiet "
        "--view --camera --corner"
    ),
    "replay": "--mode --time --retro --no-retro --size --quality --fullscreen --mute --weather",
    "export": GROUND_FLAGS
    + (
        "--terrain --seed --curves --first -o --output "
        "--tile --corner --step --range --maps --relief --paper --density"
    ),
    "lab": "--terrain --seed --size --quality --fullscreen --wrap --mute",
    "scout": "-o --output --terrain --seed --view --time --weather --size",
    "terrains": "",
    "planet": (
        "--seed --radius -o --output --edges --mode --time --retro --no-retro --size "
        "--quality --fullscreen --invert --mute --wrap --sun --rocket --new-logbook --terrain"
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
# The colours round the start and the tour's first border, and curves behind and far ahead.
COLOURS_AND_FAR_GROUND = {
    "plains": ("395eb8b92c8f4672", "7d4f4124bd1a005f"),
    "mountains": ("d481f9f41b764c5c", "a0df076fdd36d4ea"),
    "desert": ("480c750aab095087", "332ba0577c715d89"),
    "canyon": ("518d0a5bba05882f", "fce6d3aa748a2171"),
    "islands": ("df3f456d90c70740", "ad2f9166b3f1ef8f"),
    "spires": ("f7aae260b0dbe9bf", "c8200a9eb5e72171"),
    "tour": ("4dcf443716e14c22", "0be88e20df5353f3"),
}
# Traits, the sites' kinds, the rock's area, and a weighted sum of the sites' figures.
PLANETS = {
    0: ("Drurko yukas desert True", "cave cave summit summit valley plain", 2.82, 1.85),
    2: ("Piluldo robhead spires False", "cave cave overhang summit valley plain", 2.995, -22.11),
    "torka": ("Labion sinox desert True", "cave cave summit overhang valley plain", 2.767, -2.95),
}
# The arguments, and the first and last cameras of four seconds at 30 frames a second.
AUTOPILOT = {
    "canyon": (
        {},
        (251.0, 22.879, 0.0, 2.986, -2.0, 4.645, 70.0),
        (198.58, 19.138, 404.6, 2.111, -1.469, 3.283, 70.0),
    ),
    "islands": (
        {"speed": 200, "clearance": 40, "start": -3000},
        (274.513, 40.0, -3000.0, -3.272, -3.135, -5.09, 70.0),
        (271.497, 40.0, -2206.667, 2.535, -3.135, 3.943, 70.0),
    ),
    "tour": (
        {"start": 1800},
        (294.125, 27.429, 1800.0, -4.544, -2.001, -7.068, 70.0),
        (295.659, 22.053, 2204.6, 1.022, -1.614, 1.59, 70.0),
    ),
}


def hashed(*arrays):
    whole = np.rint(np.concatenate(arrays) * 1024).astype("<i4")
    return hashlib.sha256(whole.tobytes()).hexdigest()[:16]


def digest(world):
    """Of the first ten curves, their inter-curves, and the tour's first border."""
    return hashed(*(world.strip(k) for k in (*range(9), 36)))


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
    names = "TERRAINS Camera FlybyError Leg Palette Renderer Route Terrain Track Weather World"
    names += " autopilot camera_path film follow"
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
    assert digest(flyby.World(terrain, 7, wraps=True)) == GROUND[terrain]


@pytest.mark.parametrize("terrain", COLOURS_AND_FAR_GROUND)
def test_a_seeds_colours_and_its_ground_behind_and_far_ahead_stay(terrain):
    world = flyby.World(terrain, 7, wraps=True)
    assert (
        hashed(world.colours(-10, 20), world.colours(1850, 20)),
        hashed(*(world.strip(k) for k in (-1, -40, 10**6, -(10**9), 10**12))),
    ) == COLOURS_AND_FAR_GROUND[terrain]


def test_a_world_wraps_sideways_if_it_is_told_to():
    world = flyby.World("mountains", 7, wraps=True)
    places = (-0.5, 10.25), (511.5, 10.25), (512, 300), (700.75, -20.5), (-3000.25, 5000)
    heights = [world.height(*place) for place in (*places, (1e9 + 0.5, 77))]
    assert heights == pytest.approx([38.166, 38.166, 44.613, 18.302, 74.741, 54.616], abs=1e-3)
    tops = world.highest(490, 540, 0, 60), world.highest(-700, -600, -30, 30)
    assert tops == pytest.approx((69.562, 82.024), abs=1e-3)


def open_land(terrain):
    """Beside the home lane, across a country and the tour's borders, and far away."""
    world = flyby.World(terrain, 7)
    places = (500, -40, 96), (-9000, -3000, 24, 777), (10**9, -(10**9), 32, 5)
    return hashed(*(world.tile(*place).ravel() for place in places))


@pytest.mark.parametrize("terrain", ERODED_LANDS)
def test_a_seeds_open_land_stays(terrain):
    assert open_land(terrain) == ERODED_LANDS[terrain]


@pytest.mark.parametrize("terrain", OPEN_LANDS)
def test_a_seeds_open_land_without_erosion_is_that_of_version_1_1(terrain):
    assert open_land(uncarved(terrain)) == OPEN_LANDS[terrain]


@pytest.mark.parametrize("name", [name for name in OPEN_LANDS if name != "tour"])
def test_two_lines_bring_back_a_terrains_land_of_version_1_1(name, tmp_path):
    (tmp_path / "old.toml").write_text(f'base = "{name}"\nerosion = 0', encoding="utf-8")
    assert open_land(tmp_path / "old.toml") == OPEN_LANDS[name]


@pytest.mark.parametrize("name", STORED_LANDS)
def test_what_version_1_1_stored_shows_the_open_land_that_it_was_made_on(name):
    path = VERSION_2 / name
    if path.suffix == ".toml":
        world = flyby.World(path, 7)
    elif path.suffix == ".png":
        world = open_screenshot(path).moment.shot.world
    else:
        world = open_recording(path).at(0).shot.world
    assert hashed(world.tile(-900, -300, 40, 64).ravel()) == STORED_LANDS[name]


def test_a_terrain_file_with_no_version_follows_its_base(tmp_path):
    (tmp_path / "a.toml").write_text('base = "canyon"', encoding="utf-8")
    assert open_land(tmp_path / "a.toml") == open_land("canyon") != OPEN_LANDS["canyon"]


def test_the_shapes_of_tiles_heights_and_steps_stay():
    world = flyby.World("canyon", 7, wraps=False)
    tile, heights = world.tile(900, 40, 3, 10), world.height([900, 910, 920], [[40], [50]])
    assert (tile.shape, tile.dtype, heights.dtype) == ((3, 3), np.float32, np.float64)
    assert heights.tolist() == np.maximum(tile[:2], 0).tolist()
    assert (world.wraps, flyby.World().wraps) == (False, False)
    rounds = [f"round {n}" for n in range(1, 9)]
    reliefs = "crags", "ridges", "gullies", "terraces"
    assert list(world.steps(0)) == ["outline", *rounds, *reliefs, "erosion"]
    assert {(step.shape, step.dtype.name) for step in world.steps(0).values()} == {
        ((512,), "float32")
    }


def test_a_seeds_valley_and_vertices_stay():
    world = flyby.World("mountains", 7, wraps=True)
    valley = [world.valley(distance) for distance in (-500.5, 0, 1234.5, 1e9)]
    assert valley == pytest.approx([196.531, 250.167, 212.612, 275.189], abs=1e-3)
    positions, heights = world.vertices(-3).T
    assert positions.tolist() == [99, 166, 222, 274, 335, 461, 492]
    assert heights == pytest.approx([96.627, 4.621, 8.268, 30.119, 43.832, 35.821, 51.41], abs=1e-3)


def test_a_route_with_a_period_stays():
    canyon, islands, desert = (flyby.TERRAINS[name] for name in ("canyon", "islands", "desert"))
    legs = flyby.Leg(0, (canyon,)), flyby.Leg(10, (islands, desert), 6)
    world, lap = flyby.World(flyby.Route(legs, period=24), 7, wraps=True), 24 * 51
    assert hashed(world.rows(-60, lap + 120)) == "99b24aea7558c9b4"
    assert hashed(world.colours(lap - 10, 20)) == "d8bc522165b2cbb3"


@pytest.mark.parametrize("terrain", AUTOPILOT)
def test_the_autopilots_cameras_stay(terrain):
    arguments, first, last = AUTOPILOT[terrain]
    cameras = flyby.autopilot(flyby.World(terrain, 7, wraps=True), 4, 30, **arguments)
    assert len(cameras) == 120
    assert dataclasses.astuple(cameras[0])[:7] == pytest.approx(first, abs=1e-3)
    assert dataclasses.astuple(cameras[-1])[:7] == pytest.approx(last, abs=1e-3)


@pytest.mark.parametrize("name, hour", {"dawn": 7, "noon": 12, "dusk": 17.5, "night": 23}.items())
def test_the_named_times_keep_their_hours(name, hour):
    clock = f"{int(hour)}:{int(hour % 1 * 60):02}"
    assert {Look(time_of_day=time).hour for time in (name, hour, clock)} == {hour}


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


@pytest.mark.parametrize("seed", PLANETS)
def test_a_planets_traits_rock_and_sites_stay(seed):
    planet, (traits, kinds, area, places) = make_planet(seed), PLANETS[seed]
    assert f"{planet.name} {planet.race} {planet.climate} {planet.defended}" == traits
    assert " ".join(site.kind for site in planet.sites) == kinds
    assert shapely.area(shapely.polygons(planet.triangles)).sum() == pytest.approx(area, abs=2e-3)
    figures = [site.position[0] + 2 * site.position[1] + site.difficulty for site in planet.sites]
    assert np.dot(figures, range(1, 7)) == pytest.approx(places, abs=0.05)


def test_a_version_1_logbook_opens_whole(logbook_file):
    logbook_file.write_bytes((VERSION_2 / "logbook.json").read_bytes())
    book, planet = Logbook(logbook_path()), make_planet(7)
    assert (book.passenger, book.page(7).flags, book.notices) == ("torka", {"angry", "met"}, [])
    assert book.best_time(planet, planet.sites[1]) == 61.25
    assert book.best_score(planet, planet.sites[0]) == 840
    assert book.page("torka") == Entry(destroyed=True, told=True, wanted="destroy")


def test_a_version_1_terrain_file_opens_with_the_same_ground():
    world = flyby.World(VERSION_1 / "terrain.toml", "torka", wraps=True)
    terrain = world.route.legs[0].terrains[0]
    assert digest(world) == "8d210aa539a935a0"
    assert (terrain.name, terrain.ceiling, terrain.colours.air) == ("Ondoya", 140, "#f0fff0")


def test_a_version_2_terrain_file_sets_the_sky_that_version_1_leaves_as_on_earth():
    def sky(folder):
        colours = flyby.World(VERSION_1.with_name(folder) / "terrain.toml").terrain_at(0).colours
        return colours.cloud_tint, colours.sun_tint, colours.haze, colours.glow

    assert sky("version-2") == ("#40302c", "#ffb080", 2.5, 0.8)
    assert sky("version-1") == ("#ffffff", "#ffffff", 1, 0)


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


def test_a_version_1_recording_that_steers_past_the_edge_is_lifted_by_ground_that_wraps():
    take = open_recording(VERSION_1 / "sideways.flight")
    cameras = [take.at(seconds).shot.camera for seconds in (1, 2, 3, 12)]
    assert [camera.x for camera in cameras] == [540, 650, 770, -100]
    altitudes = [camera.altitude for camera in cameras]
    assert altitudes == pytest.approx([88.006, 80.415, 20, 75.311], abs=1e-3)


def test_the_landing_that_came_with_version_1_still_plays():
    take = open_recording(VERSION_1 / "landing.flight")
    assert (take.duration, take.warning) == (pytest.approx(102.067, abs=1e-3), None)
    shot, end = take.at(70).shot, take.at(take.duration)
    camera, world = shot.camera, shot.world
    assert (camera.x, camera.altitude, camera.distance) == pytest.approx((193.475, 19.208, 7140))
    assert hashed(world.rows(7000, 60)) == "396639fd8e8a554e"
    assert hashed(world.colours(7000, 20)) == "259bd27597da59fe"
    assert (end.landing.phase, end.landing.hull, end.shot.face) == ("landed", None, None)
    assert [call.voice for call in take.calls(0, 103)] == ["ship", "ship", "antenna"]
    frames = (frame_of(moment, (640, 360), hud=True) for moment in (take.at(94), end))
    shown = {getattr(mark, "text", "") for frame in frames for mark in frame.marks}
    assert {"Landed in 1:33.0 with 0 scrapes", "howdy", "people"} <= shown


def test_a_version_2_landing_keeps_its_hull_beacon_and_face():
    take = open_recording(VERSION_2 / "landing.flight")
    start, end = take.at(0), take.at(1)
    assert (start.landing.hull, *start.landing.beacon) == pytest.approx((0.8, 232.8, 20.8, 1071))
    assert start.shot.face is None
    assert end.shot.face == Face("antenna", pytest.approx(0.57), 0.5, 0)


@pytest.mark.parametrize(
    ("seed", "flags", "errand"),
    [
        (7, "trusts asked", ("gentle", 381970, 111007, "It wants to be taken")),
        (0, "trusts asked paid", ("proud", 492963, 911926, "It has told you the way")),
        ("torka", "hurt sulks", ("proud", 125896, 324970, "It is offended")),
    ],
)
def test_a_logged_errand_keeps_its_planets_and_its_state(seed, flags, errand):
    book = Logbook()
    book.write(seed, flags=frozenset(flags.split()))
    talk = Conversation(seed, book)
    assert (talk.temper, talk.there.seed, talk.way.seed, talk.advice[: len(errand[3])]) == errand


def test_a_version_2_recording_opens_whole():
    take = open_recording(VERSION_2 / "flight.flight")
    turning, veiled, last = (take.at(seconds) for seconds in (3.25, 5.75, 7))
    camera, colours = turning.shot.camera, turning.shot.world.terrain_at(0).colours
    assert (camera.bank % 360, camera.pitch, camera.yaw % 360) == pytest.approx(
        (227.5, -57.5, 186.211), abs=1e-3
    )
    assert turning.shot.look.hour == pytest.approx(1 / 12, abs=1e-3)
    assert (colours.cloud_tint, colours.sun_tint) == ("#804030", "#ffb080")
    assert (colours.haze, colours.glow) == (2.5, 0.75)
    assert veiled.shot.look == Look(time_of_day="dusk", sun=(-90, 15), shadows=False)
    assert (veiled.shot.veil, veiled.free, veiled.shot.world.wraps) == (0.375, True, False)
    assert (last.free, last.shot.world.wraps) == (False, True)


def test_a_version_2_screenshot_opens_whole():
    shot = open_screenshot(VERSION_2 / "screenshot.png").moment.shot
    assert (shot.world.seed, shot.world.wraps, shot.look.hour) == ("torka", False, 23 + 2 / 3)
    assert (shot.camera.bank, shot.camera.pitch) == (140, -70)


def test_keyframes_keep_the_line_between_them():
    shot = open_recording(VERSION_2 / "keyframes.flight").at(3).shot
    assert (*dataclasses.astuple(shot.camera), shot.look.hour) == pytest.approx(
        (522.1, 1078.125, -267.188, 0, -26.719, 198.875, 52.188, 17.75), abs=1e-3
    )


def test_a_tiles_files_keep_their_names_and_layout(tmp_path):
    flags = "export --terrain canyon --seed 7 --tile 33 --corner 200,0 --range -10,245 --maps -o"
    command.main([*flags.split(), str(tmp_path / "a.r16")], standalone_mode=False)
    names = {path.name for path in tmp_path.iterdir()}
    assert names >= {"a.r16", "a.r16.json", "a-colour.png", "a-normal.png", "a-splat.png"}
    heights = np.fromfile(tmp_path / "a.r16", "<u2").reshape(33, 33) / 257 - 10
    assert heights[::-1] == pytest.approx(
        flyby.World("canyon", 7).rows(0, 33)[:, 200:233], abs=0.01
    )
    stored = json.loads((tmp_path / "a.r16.json").read_text(encoding="utf-8"))
    keys = "terrain seed tile corner step height_min height_max Blender Godot Unity Unreal"
    assert set(keys.split()) <= set(stored)


def test_a_version_3_recording_shows_the_heightmap_that_it_was_made_on():
    """Its guessed scale, its smoothed steps, a lake, the detail, and the country beyond."""
    world = open_recording(VERSION_2.with_name("version-3") / "ground.flight").at(0).shot.world
    heights = world.height([3, 40, 77, 110, -900, 5000], [5, 44, 61, 20, 300, -7000])
    assert heights == pytest.approx([21.795, 7.059, 16.649, 15.884, 19.464, 19.157], abs=0.002)
