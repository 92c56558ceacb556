from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from rasterio import Affine

from flyby import World
from flyby.hud.readouts import length, place_name
from flyby.recording.screenshot import open_screenshot
from tests.ground.heightmap.helpers import hills, write_tiff
from tests.sound.helpers import run_flyby

SMALL = ("--size", "96x54", "--quality", "fast")


@pytest.fixture
def flyby(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, west in (("a.tif", 10.0), ("b.tif", 10.08)):
        write_tiff(name, 3 * hills(), "EPSG:4326", Affine(0.001, 0, west, 0, -0.001, -46))
    return partial(run_flyby, monkeypatch, capfd)


def test_a_picture_of_several_files_takes_the_flags_and_can_be_drawn_again(flyby):
    flags = "--terrain canyon --exaggerate 2 --detail 0.5 --feet"
    assert flyby("render", "a.tif", "b.tif", *flags.split(), *SMALL, "-o", "one.png")[0] == 0
    shot = open_screenshot("one.png").moment.shot
    same = World.from_heightmap(["a.tif", "b.tif"], "canyon", exaggerate=2, detail=0.5, feet=True)
    assert np.array_equal(shot.world.tile(0, 0, 50), same.tile(0, 0, 50))
    assert shot.camera.altitude > same.height(shot.camera.x, shot.camera.distance) + 20
    assert flyby("render", "one.png", "-o", "two.png")[0] == 0
    assert np.array_equal(Image.open("one.png"), Image.open("two.png"))


@pytest.mark.parametrize(
    "flags", ["--mode wireframe --at 1", "--mode interpolated --move circle", "--retro --hud"]
)
def test_modes_and_moves_show_the_ground(flyby, flags):
    assert flyby("render", "a.tif", *flags.split(), "--size", "320x200", "-o", "a.png")[0] == 0
    assert np.asarray(Image.open("a.png"))[70:120].std() > 8


def test_a_tile_is_exported_from_where_the_data_is(flyby):
    status, _, err = flyby("export", "a.tif", "--tile", 33, "--maps", "-o", "tile.npy")
    assert status == 0
    assert "5 m" in err
    back, world = World.from_heightmap("tile.npy"), World.from_heightmap("a.tif")
    x, distance = map(round, world.source.focus(0))
    assert back.height(x, distance) == pytest.approx(world.height(x, distance))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("render --spacing 3 -o a.png", "without an elevation file"),
        ("render a.tif --wrap -o a.png", "--wrap"),
        ("render a.tif --land -o a.png", "--land"),
        ("render a.tif --heights 9,1 -o a.png", "black and then of white"),
        ("render a.tif --image map.png -o map.png", "also the input"),
        ("render a.tif map.toml -o a.png", "only heightmaps join"),
        ("export a.tif --image map.png -o map.png", "also the input"),
    ],
)
def test_what_makes_no_sense_is_refused_and_nothing_is_lost(flyby, words, cause):
    Image.new("RGB", (4, 4), "red").save("map.png")
    Path("map.toml").write_text('base = "canyon"')
    status, _, err = flyby(*words.split())
    assert (status, cause in err) == (2, True)
    assert Image.open("map.png").size == (4, 4)


def test_the_cockpit_reads_in_metres_and_degrees(flyby):
    world = World.from_heightmap("a.tif", exaggerate=2)
    assert length(world, 800, upright=True) == "2,000 m"
    assert place_name(world, *world.locate(-46.0123, 10.05)) == "46.0123° S     10.0500° E"
    assert place_name(World(), 1200, 3) == "X  1,200     DISTANCE  3"
