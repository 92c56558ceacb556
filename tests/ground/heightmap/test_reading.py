import sys

import numpy as np
import OpenEXR
import pytest
import rasterio
from PIL import Image
from rasterio import Affine

from flyby import FlybyError, World
from flyby.cli.main import flyby as command
from tests.ground.heightmap.helpers import (
    degrees_of,
    hills,
    places,
    samples,
    write_colours,
    write_tiff,
)

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
HILLS = hills()
UTM = "EPSG:32632", Affine(30, 0, 400_000, 0, -30, 5_150_000)


def on_earth(source, path, **options):
    world = World.from_heightmap(source, "plains", detail=0, **options)
    return world.elevation(*world.locate(*degrees_of(path)))


def refusal(source, **options):
    with pytest.raises(FlybyError) as caught:
        World.from_heightmap(source, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("dtype", ["int16", "uint16", "int32", "uint32", "float32", "float64"])
def test_a_geotiff_of_any_number_type_gives_its_samples(tmp_path, dtype):
    path = write_tiff(tmp_path / "a.tif", HILLS.astype(dtype), *UTM)
    assert on_earth(path, path) == pytest.approx(HILLS.astype(dtype), abs=0.01)


GRIDS = {
    "degrees": ("EPSG:4326", Affine(1 / 1800, 0, -147.7, 0, -1 / 3600, 64.8)),
    "date line": ("EPSG:4326", Affine(0.001, 0, 179.96, 0, -0.001, -16.8)),
    "south up": ("EPSG:32718", Affine(30, 0, 627_000, 0, 30, 4_850_000)),
    "rotated": (UTM[0], UTM[1] @ Affine.rotation(25)),
    "mercator": ("EPSG:3857", Affine(60, 0, 1e6, 0, -60, 8.4e6)),
    "equal area": ("EPSG:3035", Affine(25, 0, 3_471_100, 0, -25, 3_572_700)),
    "polar": ("EPSG:3031", Affine(50, 0, -2000, 0, -50, 1500)),
}


@pytest.mark.parametrize("grid", GRIDS)
def test_any_projection_keeps_its_samples_its_proportions_and_north(tmp_path, grid):
    path = write_tiff(tmp_path / "a.tif", HILLS, *GRIDS[grid])
    assert on_earth(path, path) == pytest.approx(HILLS, abs=0.02)
    if grid != "polar":
        world, (latitude, longitude) = (
            World.from_heightmap(path),
            np.array(degrees_of(path))[:, 30, 40],
        )
        east = longitude + 0.01 / np.cos(np.radians(latitude))
        x, distance = world.locate([latitude, latitude + 0.01, latitude], [longitude] * 2 + [east])
        moves = world.metres * np.array([x[1:] - x[0], distance[1:] - distance[0]])
        assert moves == pytest.approx(np.array([[0, 1113], [1113, 0]]), abs=8)


def test_an_hgt_lies_where_its_name_says(tmp_path):
    heights = hills(121, 121).astype(">i2")
    heights.tofile(tmp_path / "S34W071.hgt")
    world = World.from_heightmap(tmp_path / "S34W071.hgt", detail=0)
    corners = world.elevation(*world.locate([[-33], [-34]], [-71, -70]))
    assert corners == pytest.approx(heights[::120, ::120], abs=0.05)


def asc(heights, header="xllcorner 1000\nyllcorner 2000\ncellsize 30\nNODATA_value -1\n"):
    rows = "\n".join(" ".join(f"{h:.2f}" for h in row) for row in heights)
    return f"ncols {heights.shape[1]}\nnrows {len(heights)}\n{header}{rows}\n"


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.upper().replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(".", ",").replace(" ", "\t").encode("utf-16"),
    ],
)
def test_an_ascii_grid_reads_alike_however_it_was_saved(tmp_path, saved):
    (tmp_path / "a.asc").write_bytes(saved(asc(HILLS)))
    world = World.from_heightmap(tmp_path / "a.asc", detail=0)
    assert world.elevation(*places(world, HILLS.shape, 30)) == pytest.approx(HILLS, abs=0.01)


def test_an_ascii_grid_is_placed_by_the_prj_beside_it(tmp_path):
    path = tmp_path / "a.asc"
    path.write_text(asc(HILLS, "xllcenter 400015\nyllcenter 5148215\ncellsize 30\n"))
    path.with_suffix(".prj").write_text(
        rasterio.CRS.from_string(UTM[0]).to_wkt(version="WKT1_ESRI")
    )
    twin = write_tiff(tmp_path / "twin.tif", HILLS, *UTM)
    assert on_earth(path, twin) == pytest.approx(HILLS, abs=0.02)


def test_sixteen_bit_greys_span_the_heights_given(tmp_path):
    Image.fromarray(np.rint(HILLS / 2000 * 65535).astype(np.uint16)).save(tmp_path / "a.png")
    assert samples(tmp_path / "a.png", heights=(0, 2000)) == pytest.approx(HILLS, abs=0.02)


@pytest.mark.parametrize("whole", [(HILLS * 4 + 32768) * 256, (HILLS * 4 + 10000) * 10])
def test_terrarium_and_terrain_rgb_are_told_apart(tmp_path, whole):
    assert samples(write_colours(tmp_path / "a.png", whole)) == pytest.approx(4 * HILLS, abs=0.06)


def test_map_tiles_are_placed_and_joined_by_their_names(tmp_path):
    heights = hills(256, 512)
    for k in (0, 1):
        write_colours(tmp_path / f"11/{385 + k}/803.png", (np.hsplit(heights, 2)[k] + 32768) * 256)
    world, (j, i) = World.from_heightmap(tmp_path, detail=0), np.mgrid[:256, :512] + 0.5
    latitude = np.degrees(np.arctan(np.sinh(np.pi * (1 - (803 + j / 256) / 1024))))
    found = world.elevation(*world.locate(latitude, (385 + i / 256) / 2048 * 360 - 180))
    assert found == pytest.approx(heights, abs=0.02)


@pytest.mark.parametrize("dtype", ["<u2", ">u2"])
def test_raw_is_read_in_the_byte_order_that_is_not_noise(tmp_path, capsys, dtype):
    heights = hills(64, 64)
    np.rint(heights / 2000 * 65535).astype(dtype).tofile(tmp_path / "a.raw")
    found = samples(tmp_path / "a.raw", (64, 64), heights=(0, 2000))
    assert found == pytest.approx(heights, abs=0.02)
    assert ("big" if dtype[0] == ">" else "little") in capsys.readouterr().err


def test_npy_and_exr_hold_metres_or_shares_of_a_range(tmp_path):
    np.save(tmp_path / "a.npy", np.asfortranarray(HILLS))
    assert samples(tmp_path / "a.npy") == pytest.approx(HILLS, abs=0.001)
    for scale, options in ((1, {}), (2000, {"heights": (0, 2000)})):
        OpenEXR.File({}, {"Y": (HILLS / scale).astype("f4")}).write(str(tmp_path / "a.exr"))
        assert samples(tmp_path / "a.exr", **options) == pytest.approx(HILLS, abs=0.001)


def test_feet_are_taken_from_a_flag_or_from_a_map_in_feet(tmp_path, capsys):
    assert samples(HILLS, feet=True) == pytest.approx(HILLS * 0.3048, abs=0.001)
    path = write_tiff(tmp_path / "a.tif", HILLS, "EPSG:2227", Affine(90, 0, 6e6, 0, -90, 2.1e6))
    assert on_earth(path, path) == pytest.approx(HILLS * 0.3048, abs=0.02)
    assert "for feet" in capsys.readouterr().err


def test_guesses_are_printed_with_the_flags_that_change_them(tmp_path, capsys):
    Image.fromarray((HILLS / 6).astype(np.uint8)).save(tmp_path / "a.png")
    world = World.from_heightmap(tmp_path / "a.png")
    said = capsys.readouterr().err
    assert "--spacing" in said
    assert "--heights" in said
    assert 0.1 < np.hypot(*np.gradient(world.tile(0, 0, 110))).mean() < 0.6
    World.from_heightmap(tmp_path / "a.png", spacing=5, heights=(0, 100))
    assert not capsys.readouterr().err


def test_adjoining_files_are_the_ground_of_the_whole(tmp_path):
    whole = write_tiff(tmp_path / "whole.tif", HILLS, *UTM)
    (tmp_path / "parts").mkdir()
    for j, i in ((0, 0), (0, 40), (30, 0), (30, 40)):
        moved = UTM[1] @ Affine.translation(i, j)
        write_tiff(tmp_path / f"parts/{j}-{i}.tif", HILLS[j : j + 30, i : i + 40], UTM[0], moved)
    tiles = (World.from_heightmap(s).tile(-300, -300, 200, 3) for s in (whole, tmp_path / "parts"))
    assert np.array_equal(*tiles)


def test_a_fine_file_lies_over_a_coarse_one_with_no_step(tmp_path):
    fine = write_tiff(tmp_path / "fine.tif", HILLS, *UTM)
    wide = UTM[1] @ Affine.translation(-160, -170) @ Affine.scale(4)
    level = 850 + 0.01 * np.mgrid[:100, :100].sum(axis=0)
    coarse = write_tiff(tmp_path / "coarse.tif", level, UTM[0], wide)
    assert on_earth([fine, coarse], fine)[15:-15, 15:-15] == pytest.approx(
        HILLS[15:-15, 15:-15], abs=0.02
    )
    assert on_earth([fine, coarse], coarse)[:30] == pytest.approx(level[:30], abs=0.02)
    ground = World.from_heightmap([coarse, fine], detail=0).tile(-400, -400, 800)
    assert np.hypot(*np.gradient(ground)).max() < 1.5


@pytest.mark.parametrize("name", ["a.r16", "a.png", "a.npy"])
def test_an_exported_tile_comes_back_at_its_place_and_scale(tmp_path, name):
    flags = "export --terrain canyon --seed 7 --tile 65 --corner 600,-200 --step 4 -o"
    command.main([*flags.split(), str(tmp_path / name)], standalone_mode=False)
    world = World.from_heightmap(tmp_path / name, detail=0)
    expected = World("canyon", 7).tile(600, -200, 65, 4)
    assert world.tile(600, -200, 65, 4) == pytest.approx(expected, abs=0.01)
    assert world.terrain_at(0).name == "canyon"


def photograph():
    j, i = np.mgrid[:64, :64]
    light = 20 * np.sin(i / 5) * np.cos(j / 7) + np.random.default_rng(1).normal(0, 2, j.shape)
    return (light[..., None] + (125, 140, 90)).astype(np.uint8)


def test_bad_files_get_one_line_that_names_the_cause(tmp_path):
    Image.fromarray(photograph()).save(tmp_path / "photo.png")
    write_tiff(tmp_path / "photo.tif", np.moveaxis(photograph(), -1, 0), *UTM)
    write_tiff(tmp_path / "void.tif", np.full((9, 9), -32768, "i2"), *UTM)
    write_tiff(tmp_path / "globe.tif", HILLS, "EPSG:4326", Affine(4.5, 0, -180, 0, -3, 90))
    (tmp_path / "empty.hgt").touch()
    (tmp_path / "word.asc").write_text(asc(HILLS).replace("825.03", "oops"))
    causes = {
        "photo.png": "--image", "photo.tif": "--image", "void.tif": "void", "empty.hgt": "empty",
        "globe.tif": "--spacing", "word.asc": "'oops'", "none.tif": "No such file",
    }  # fmt: skip
    for name, cause in causes.items():
        assert cause in refusal(tmp_path / name)
        assert name in refusal(tmp_path / name)
    assert "does not say where" in refusal([tmp_path / "void.tif", tmp_path / "photo.png"])


def test_a_file_that_is_cut_off_is_refused_in_every_format(tmp_path, capfd):
    square = hills(64, 64)
    write_tiff(tmp_path / "a.tif", square, *UTM)
    Image.fromarray((square * 40).astype(np.uint16)).save(tmp_path / "a.png")
    np.save(tmp_path / "a.npy", square)
    square.astype(">i2").tofile(tmp_path / "N10E010.hgt")
    square.astype("<u2").tofile(tmp_path / "a.r16")
    (tmp_path / "a.asc").write_text(asc(square))
    OpenEXR.File({}, {"Y": square.astype("f4")}).write(str(tmp_path / "a.exr"))
    for path in list(tmp_path.iterdir()):
        whole = path.read_bytes()
        for kept in (len(whole) * 2 // 3, 30):
            path.write_bytes(whole[:kept])
            assert path.name in refusal(path)
    assert capfd.readouterr() == ("", "")


def test_a_file_beyond_the_limit_is_refused_from_its_header(tmp_path):
    (tmp_path / "a.asc").write_text(
        "ncols 20000\nnrows 20000\nxllcorner 0\nyllcorner 0\ncellsize 1"
    )
    rasterio.open(
        tmp_path / "a.tif", "w", "GTiff", 99_000, 99_000, 1, *UTM, "float32", sparse_ok=True
    ).close()
    for name in ("a.asc", "a.tif"):
        assert "limit is 300,000,000" in refusal(tmp_path / name)


def test_a_tiff_never_leads_on_to_another_file(tmp_path):
    real = write_tiff(tmp_path / "real.tif", HILLS, *UTM)
    (tmp_path / "a.tif").write_text(
        '<VRTDataset rasterXSize="80" rasterYSize="60"><VRTRasterBand dataType="Float64" band="1">'
        f"<SimpleSource><SourceFilename>{real}</SourceFilename></SimpleSource>"
        "</VRTRasterBand></VRTDataset>"
    )
    assert "not a sound TIFF" in refusal(tmp_path / "a.tif")


def test_without_rasterio_the_message_gives_the_command(tmp_path, monkeypatch):
    path = write_tiff(tmp_path / "a.tif", HILLS, *UTM)
    monkeypatch.setitem(sys.modules, "rasterio", None)
    assert "pip install rasterio" in refusal(path)


ODD = [
    None,
    True,
    -1,
    np.nan,
    10**400,
    "7",
    b"7",
    (),
    (2, 1),
    [[1], [2, 3]],
    {},
    np.ones((3, 3, 3)),
]


@pytest.mark.parametrize(
    "name",
    [
        "source",
        "terrain",
        "seed",
        "spacing",
        "heights",
        "feet",
        "exaggerate",
        "detail",
        "image",
        "sea",
    ],
)
def test_an_odd_argument_works_or_is_refused(name):
    refused = 0
    for value in ODD:
        try:
            world = World.from_heightmap(**{"source": HILLS, name: value})
            assert np.isfinite(world.height(3, 4))
        except FlybyError:
            refused += 1
    assert refused
