import json
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

from flyby import World
from flyby.base.png import write_png
from flyby.export import tile as tiles
from flyby.export.engines import heightmap_settings
from flyby.export.maps import MAPS
from tests.sound.helpers import run_flyby

SIZE, STEP, CORNER = 65, 7, (20, -120)
WORLD = World("islands", 7, wraps=False)
PLACE = "--tile {} --step {} --corner {},{}".format(SIZE, STEP, *CORNER)


@pytest.fixture(scope="module")
def ground():
    ground = WORLD.tile(*CORNER, SIZE, STEP)
    assert ground.min() < -2 < 2 < ground.max(), "the tile should have a shore"
    return ground


@pytest.fixture
def export(monkeypatch, capfd, tmp_path):
    """The command, made to work in several parts even on a small tile."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tiles, "_GROWN", 40)
    monkeypatch.setattr(tiles, "_WORKED", 40)
    run = partial(run_flyby, monkeypatch, capfd, "export", "--terrain", "islands", "--seed", 7)
    return lambda flags: run(*flags.split())


def picture(name):
    with Image.open(name) as image:
        return np.array(image)


def numbers(text):
    return [float(number) for number in re.findall(r"(?<![\w.])-?\d+\.?\d*", text)]


def test_the_array_is_the_worlds_tile(export, ground):
    assert export(f"{PLACE} -o a.npy")[0] == 0
    assert np.array_equal(np.load("a.npy"), ground)


def test_every_heightmap_is_a_map_with_the_far_edge_on_top(export, ground):
    for name in ("a.png", "a.r16", "a.RAW"):
        export(f"{PLACE} --range -100,155 -o {name}")
    greys = picture("a.png")
    assert np.abs(greys / 257 - 100 - ground[::-1]).max() < 0.51 / 257
    assert Path("a.r16").read_bytes() == Path("a.RAW").read_bytes() == greys.astype("<u2").tobytes()


def test_neighbours_with_one_range_share_their_edges_in_every_picture(export):
    for name, corner in {"a": "-64,0", "right": "0,0", "far": "-64,64"}.items():
        export(f"--tile 33 --step 2 --corner {corner} --range -90,300 --maps -o {name}.png")
    for kind in ("", "-colour", "-normal", "-splat"):
        a, right, far = (picture(f"{name}{kind}.png") for name in ("a", "right", "far"))
        assert np.array_equal(a[:, -1], right[:, 0])
        assert np.array_equal(a[0], far[-1])
    assert len(np.unique(picture("a.png")[0])) > 20


def test_swaths_with_one_range_share_their_row(export):
    for first in (0, 1):
        export(f"--curves 2 --first {first} --range -90,300 -o {first}.png")
    assert np.array_equal(picture("0.png")[-1], picture("1.png")[0])


def test_clipped_heights_are_counted_and_the_range_advised_holds_them(export, ground):
    status, _, notice = export(f"{PLACE} --range 0,900 -o a.png")
    assert status == 0
    assert f"{np.sum(ground < -0.5 * 900 / 65535):,} of 4,225 heights" in notice
    assert not picture("a.png")[ground[::-1] < 0].any()
    advice = re.search(r"--range -\S+", notice)[0]
    assert export(f"{PLACE} {advice} -o a.png")[2] == ""


def test_the_figures_for_each_program_give_the_ground_back_and_are_stored(export, ground):
    printed = export(f"{PLACE} -o a.r16")[1]
    export(f"{PLACE} -o a.png")
    stored = json.loads(Path("a.r16.json").read_text())
    with Image.open("a.png") as image:
        assert stored.items() <= image.text.items()
    engines = {name: stored[name] for name in ("Blender", "Godot", "Unity", "Unreal")}
    assert all(text in printed for text in engines.values())
    blender, godot, unity, unreal = map(numbers, engines.values())

    greys = np.fromfile("a.r16", "<u2").reshape(SIZE, SIZE)[::-1].astype(float)
    share, width = greys / 65535, (SIZE - 1) * STEP
    for heights in (
        blender[2] + blender[3] * share,
        godot[2] + (godot[3] - godot[2]) * share,
        unity[5] + unity[3] * share,
        (unreal[3] + unreal[2] * (greys - 32768) / 128) / 100,
    ):
        assert np.abs(heights - ground).max() < 0.005
    assert (blender[0], unity[2], unity[4]) == (width,) * 3
    assert (godot[4], unreal[0], unreal[1]) == (STEP, 100 * STEP, 100 * STEP)


def test_a_size_that_unity_cannot_take_is_said_to_be_so(export):
    assert "Unity:   needs a --tile of" in export("--tile 40 -o a.raw")[1]


def test_the_maps_line_up_with_the_heights(export, ground):
    export(f"{PLACE} --maps -o isle.npy")
    colour, normal, splat = (
        picture(f"isle-{name}.png")[::-1].astype(float) for name in ("colour", "normal", "splat")
    )
    normal = normal[1:-1, 1:-1] / 127.5 - 1
    ahead, right = (rise[1:-1, 1:-1] for rise in np.gradient(ground, STEP))
    upward = np.stack([-right, -ahead, np.ones_like(right)], axis=-1)
    assert np.abs(normal - upward / np.linalg.norm(upward, axis=-1, keepdims=True)).max() < 0.005
    blueness = colour[..., 2] - colour[..., 0]
    assert blueness[ground < -2].min() > 20 > blueness[ground > 1].max()
    assert (splat.shape, np.unique(splat.sum(axis=-1)).tolist()) == ((SIZE, SIZE, 4), [255])


@pytest.mark.parametrize(
    ("channel", "colours"),
    [(1, "wooded = 0"), (2, "wooded = 1"), (3, "snow_from = 0"), (0, "cliff_slope = 0.1")],
    ids=["soil", "woods", "snow", "rock"],
)
def test_the_splats_channels_are_rock_soil_woods_and_snow(export, channel, colours):
    heights = [20, 40, 60, 80, 60, 40, 20] if channel == 0 else [20] * 7
    Path("a.toml").write_text(f"heights = {heights}\n[colours]\n{colours}")
    export("--terrain a.toml --tile 65 --corner 100,0 --maps -o a.png")
    assert picture("a-splat.png").mean(axis=(0, 1)).argmax() == channel


def test_the_mesh_is_the_ground_under_its_texture_with_water_apart(export, ground):
    export(f"{PLACE} --maps -o a.glb")
    meshes = trimesh.load("a.glb", process=False).geometry
    land, water = meshes["islands"], meshes["water"]
    x, y, z = land.vertices.T
    rows, columns = np.rint([-z / STEP, x / STEP]).astype(int)
    assert np.array_equal(y, ground[rows, columns])
    assert land.face_normals[:, 1].min() > 0
    assert np.sum(land.vertex_normals[land.faces[:, 0]] * land.face_normals, axis=1).mean() > 0.95
    # trimesh counts v upwards from the picture's foot.
    assert np.allclose(land.visual.uv * SIZE - 0.5, np.column_stack([columns, rows]), atol=1e-3)
    assert np.array_equal(land.visual.material.baseColorTexture, picture("a-colour.png"))
    assert water.visual.material.alphaMode == "BLEND"
    assert water.face_normals[:, 1].min() > 0
    assert water.area == pytest.approx((ground < 0).mean() * (SIZE * STEP) ** 2, rel=0.2)
    assert len(water.faces) < 0.2 * len(land.faces)


def test_the_mesh_and_the_maps_have_each_river_at_its_height(export):
    world, xs = World("mountains", 7), 4 * np.arange(129)
    levels, ground = world.water(xs, 2400 + xs[:, None]), world.tile(0, 2400, 129, 4)
    wet = ~np.isnan(levels)
    assert np.nanmax(levels) > np.nanmin(levels) + 3 > 3
    export("--terrain mountains --tile 129 --step 4 --corner 0,2400 --maps -o a.glb")
    water = trimesh.load("a.glb", process=False).geometry["water"]
    x, y, z = water.vertices.T
    places = tuple(np.rint([-z / 4, x / 4]).astype(int))
    assert np.array_equal(y[wet[places]], levels[places][wet[places]])
    assert (y <= ground[places])[~wet[places]].all()
    covered = shapely.union_all(shapely.polygons(water.triangles[..., ::2] * (0.25, -0.25)))
    assert shapely.intersects_xy(covered, *np.nonzero(wet)[::-1]).all()
    depths, flows = picture("a-water.png")[::-1] / 256, picture("a-flow.png")[::-1]
    assert np.array_equal(depths > 0, wet)
    assert np.abs(ground + depths - levels)[wet].max() < 1.01 / 256
    assert np.allclose(2 ** (flows / 10), world.flow(xs, 2400 + xs[:, None]))
    slopes, deposit = np.hypot(*np.gradient(ground, 4)), picture("a-deposit.png")[::-1]
    assert np.median(slopes[deposit > 200]) < 0.2 < 0.4 < np.median(slopes[deposit == 0])


def test_land_without_erosion_has_no_maps_of_flow_and_deposit(export):
    export(f"{PLACE} --maps -o a.npy")
    assert Path("a-flow.png").exists()
    Path("old.toml").write_text('base = "islands"\nerosion = 0')
    export(f"{PLACE} --terrain old.toml --maps -o a.npy")
    names = {path.stem.removeprefix("a-") for path in Path().glob("a-*.png")}
    assert names == {"colour", "normal", "splat", "water"}


def test_dry_level_land_has_no_water_and_a_scale_above_zero(export):
    Path("a.toml").write_text(f"roughness = 0\nheights = {[5] * 7}\nspread = {[0] * 7}")
    export("--terrain a.toml --tile 33 -o a.glb")
    assert list(trimesh.load("a.glb").geometry) == ["a"]
    assert "strength 1.0000" in export("--terrain a.toml --tile 33 -o a.png")[1]


def test_a_failure_in_the_last_map_leaves_every_earlier_file(export, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    export("--tile 33 --maps -o a.r16")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setitem(MAPS, "splat", ("RGBA", interrupt))
    assert export("--tile 34 --maps -o a.r16")[0] == 130
    assert len(before) == len(MAPS) + 3
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def files():
    return {path.name for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("size", "words"),
    [(256, "size 256; import position 0, 0\n"), (257, "--tile 256 would"), (33, "--tile 256")],
)
def test_terrain3d_is_told_its_regions_and_a_size_that_fills_them(export, size, words, monkeypatch):
    monkeypatch.setattr(tiles, "_GROWN", 300)
    assert words in export(f"--tile {size} -o a.r16")[1]


@pytest.mark.parametrize("size", [4096, 4097, 8193])
def test_a_large_tile_fits_terrain3ds_sixteen_regions_from_its_origin(size):
    settings = heightmap_settings(tiles.Tile(WORLD, 0, 0, size), 0, 1)["Godot"]
    region = int(re.search(r"region size (\d+)", settings)[1])
    assert 8 * region < size <= 16 * region


def test_godot_is_told_to_leave_the_splat_alone_but_its_own_settings_stay(export):
    export("--tile 33 --maps -o a.r16")
    settings = Path("a-splat.png.import")
    assert "process/fix_alpha_border=false" in settings.read_text().split("[params]")[1]
    settings.write_text(own := "[params]\nprocess/fix_alpha_border=true\n")
    assert "Turn off Fix Alpha Border" in export("--tile 33 --maps -o a.r16")[2]
    export("--tile 34 -o a.r16")
    assert settings.read_text() == own


@pytest.mark.parametrize(
    ("again", "left"),
    [
        ("--tile 33 --seed 8 -o a.npy", {"a.npy", "a.npy.json"}),
        ("--tile 33 --terrain islands.toml -o a.npy", {"a.npy", "a.npy.json"}),
        ("--tile 34 -o a.png", {"a.png", "a.npy", "a.npy.json"}),
        ("--curves 1 -o a.npy", {"a.npy"}),
    ],
)
def test_exporting_other_ground_leaves_nothing_that_does_not_match(export, again, left):
    Path("islands.toml").write_text('base = "islands"\n[colours]\nlow = "#ff0000"')
    export("--tile 33 --maps -o a.npy")
    notices = export(again)[2]
    assert files() == {*left, "islands.toml"}
    assert "removed a-colour.png" in notices
    assert ("a.npy holds an earlier tile" in notices) == ("a.png" in left)


def test_the_same_tile_in_another_format_keeps_its_maps_and_drops_an_orphaned_description(export):
    export("--tile 33 --maps -o a.r16")
    before = files()
    assert export("--tile 33 -o a.png")[2] == export("--curves 2 -o a.svg")[2] == ""
    assert files() == {*before, "a.png", "a.svg"}
    Path("a.r16").unlink()
    export("--tile 33 -o a.png")
    assert files() == {*before, "a.png", "a.svg"} - {"a.r16", "a.r16.json"}


def test_files_that_are_not_flybys_own_maps_are_never_removed(export):
    export("--tile 33 --maps -o a.png")
    export("--tile 33 -o a-splat.png")  # a heightmap
    Image.new("RGB", (33, 33)).save("a-normal.png")
    with Image.open("a-colour.png") as painted:
        painted.putpixel((3, 32), (1, 2, 3))
        write_png(Path("a-colour.png"), painted, painted.text)
    Path("a.r16.json").write_text('{"seed": "mine"}')
    Path("a.raw.json").write_text("my notes")
    assert "a-colour.png shows an earlier tile" in export("--tile 34 -o a.png")[2]
    assert files() >= {"a-colour.png", "a-normal.png", "a-splat.png", "a.r16.json", "a.raw.json"}
