import pickle
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from rasterio import Affine

import flyby
from flyby import FlybyError, World
from flyby.ground.world import world_of
from tests import processes
from tests.ground.heightmap.helpers import hills, places, samples, write_tiff

HILLS = hills()
UTM = "EPSG:32632", Affine(30, 0, 400_000, 0, -30, 5_150_000)


def world_over(heights, terrain="mountains", **options):
    return World.from_heightmap(heights, terrain, **{"spacing": 30} | options)


def painted(world, x, distance, side, step=1):
    patch = world.source.patch(x - step, distance - step, side + 2, side + 2, step, smooth=True)
    return world.source.paint(patch, x, distance, step)


def slopes(ground, step=1):
    return np.hypot(*np.gradient(ground, step))


def test_an_arrays_bottom_left_sample_is_the_origin_and_heights_are_true():
    world = world_over(HILLS, detail=0)
    assert world.metres == 5
    assert 5 * world.tile(0, 0, 60, 6)[::-1] == pytest.approx(HILLS[:, :60], abs=0.001)
    assert world_over(HILLS / 30, spacing=1).metres == 1


def test_exaggeration_raises_the_ground_but_not_its_elevation():
    plain, tall = world_over(HILLS), world_over(HILLS, exaggerate=2.5)
    assert tall.height(100, 90) == pytest.approx(2.5 * plain.height(100, 90))
    assert tall.elevation(100, 90) == plain.elevation(100, 90)
    assert plain.elevation(100, 90) == pytest.approx(5 * plain.height(100, 90))


@pytest.mark.parametrize("terrain", flyby.TERRAINS)
def test_detail_moves_no_sample_by_a_tenth_of_the_spacing(terrain):
    world = world_over(3 * HILLS, terrain, detail=4)
    moves = abs(world.elevation(*places(world, HILLS.shape, 30)) - 3 * HILLS)
    assert 1.0 < moves.max() <= 3.0


def test_detail_is_rough_on_cliffs_and_smooth_on_flats_and_follows_the_seed():
    heights = np.tile(np.cumsum(np.where(np.arange(80) < 40, 0.5, 35.0)), (60, 1))
    added = world_over(heights).tile(0, 0, 350) - world_over(heights, detail=0).tile(0, 0, 350)
    assert added[:, 260:].std() > 20 * added[:, :200].std() > 0
    other = World.from_heightmap(heights, "mountains", 1, spacing=30)
    assert other.height(300, 50) != world_over(heights).height(300, 50)


def test_ground_and_paint_depend_on_the_place_alone():
    world = world_over(HILLS)
    whole = world.tile(-100, -100, 300)  # over the data's corner
    assert np.array_equal(world.tile(-7, 13, 40), whole[113:153, 93:133])
    assert np.array_equal(world.tile(-100, -100, 100, 3), whole[::3, ::3])
    assert np.array_equal(painted(world, -8, 0, 20), painted(world, -48, -40, 90)[:, 40:60, 40:60])
    assert np.array_equal(pickle.loads(pickle.dumps(world)).tile(-100, -100, 300), whole)
    assert np.isfinite(world.tile(10**12, -(10**12), 9)).all()


def test_coarse_levels_agree_with_the_ground():
    source = world_over(hills(200, 200)).source
    for x in (100, 5000):
        exact, smooth = (source.patch(x, 100, 60, 60, 8, smooth=s).ground for s in (False, True))
        assert (exact - smooth).std() < 0.1 * exact.std()


@pytest.mark.parametrize("void", [np.nan, -32768, -9999, 65535, -3.4e38, np.ma.masked])
def test_voids_are_filled_from_their_edges_and_the_rest_is_untouched(void):
    ramp = 500.0 + np.add.outer(2.0 * np.arange(60), 5.0 * np.arange(80))
    holed = np.ma.array(ramp, copy=True)
    holed[20:29, 31:43] = void
    errors = abs(samples(holed) - ramp)
    assert errors.max() < 4
    errors[20:29, 31:43] = 0
    assert errors.max() < 0.001


def test_eight_bit_steps_do_not_show_as_terraces(tmp_path):
    j, i = np.mgrid[:200, :200]
    greys = 100 + 0.06 * i + 5 * np.sin(j / 40)
    Image.fromarray(np.rint(greys).astype(np.uint8)).save(tmp_path / "a.png")
    found = samples(tmp_path / "a.png", (200, 200), heights=(0, 2550)) / 10
    assert abs(found - greys)[8:-8, 8:-8].max() < 0.5
    across = np.diff(found, axis=1)[8:-8, 8:-8]  # rounding leaves 0 or 1
    assert 0.02 < np.quantile(across, 0.02) < np.quantile(across, 0.98) < 0.1


def bowl(floor, level):
    j, i = np.mgrid[:80, :80]
    return np.maximum(floor + 6.0 * np.hypot(i - 40, j - 39), level)


def test_level_water_in_the_data_is_a_lake_at_its_own_height_with_no_detail():
    world = world_over(bowl(1900, 2000), "canyon")
    x, distance = np.meshgrid(*[np.arange(190.0, 290.0, 3.3)] * 2)
    assert 5 * world.water(x, distance) == pytest.approx(2000)
    assert 5 * world.height(x, distance) == pytest.approx(2000)
    assert world.elevation(x, distance) == pytest.approx(2000)
    assert world.tile(240, 240, 1) < 399
    assert np.isnan(world.water([100, 380, -100], 240)).all()


def test_a_huge_grid_is_kept_in_half_the_room_and_whole_metres_stay_exact(monkeypatch):
    heights = np.rint(bowl(1900, 2000))
    plain = world_over(heights)
    monkeypatch.setattr("flyby.ground.heightmap.layer.MOST_FLOATS", 0)
    packed = world_over(heights)
    layers = (world.description.heightmap.layers[0] for world in (plain, packed))
    sizes = [layer.heights.nbytes + layer.packed.nbytes for layer in layers]
    assert sizes[0] == 2 * sizes[1]
    assert samples(heights, (80, 80)) == pytest.approx(heights, abs=1e-6)
    assert packed.tile(-50, -50, 400) == pytest.approx(plain.tile(-50, -50, 400), abs=0.02)


def test_a_mesa_a_terrace_and_a_plain_are_dry():
    terraced = np.tile(np.arange(80) // 10 * 20.0 + 100, (80, 1))
    for heights in (4000 - bowl(1900, 2000), terraced, np.full((80, 80), 50.0), np.zeros((80, 80))):
        world = world_over(heights)
        assert np.isnan(world.water(*places(world, (80, 80), 30))).all()


def test_enlarged_or_rounded_data_has_no_false_lakes():
    noisy = np.random.default_rng(1).normal(500, 9, (16, 16))
    for heights in (noisy.repeat(5, 0).repeat(5, 1), np.round(hills(80, 80) / 200) * 0.3):
        world = world_over(heights)
        assert np.isnan(world.water(*places(world, (80, 80), 30))).all()


def test_a_sea_that_is_left_void_is_sea_but_a_void_on_a_mountain_is_not(tmp_path):
    island = 150 - bowl(0, 0)
    island[island < 0] = island[36:43, 36:43] = np.nan
    world = World.from_heightmap(write_tiff(tmp_path / "a.tif", island, *UTM))
    assert world.water([-200, 200, 0], [0, 0, 220]) == pytest.approx(0)
    assert world.elevation(0, 0) > 110


def test_country_beyond_a_land_of_lakes_has_lakes():
    world = world_over(bowl(1900, 2000))
    wet = ~np.isnan(world.water(*np.meshgrid(*[np.arange(2000, 8000, 200)] * 2)))
    assert 0.02 < wet.mean() < 0.4


def test_the_sea_is_found_in_the_data_or_set():
    for floor in (0, -500):
        island = np.maximum(150 - bowl(0, 0), floor)
        assert world_over(island).water(10, 10) == 0
    assert np.isnan(world_over(island - 999).water(10, 10))  # a survey of the sea bed alone
    assert np.isnan(world_over(island, sea=-300).water(10, 10))
    assert world_over(island, sea=100).water(140, 240) == 20


def test_a_hollow_below_sea_level_that_is_shut_in_is_dry(tmp_path):
    world = World.from_heightmap(write_tiff(tmp_path / "a.tif", bowl(-80, -999), *UTM))
    assert np.isnan(world.water(0, 0))
    assert world.height(0, 0) < -12


@pytest.mark.parametrize("collar", [0, 60])
def test_beyond_the_edge_is_country_of_like_height_and_roughness_with_no_cliff(collar):
    data = 5.0 * World("mountains", 3, wraps=True).tile(0, 0, 200, 4) + 1000
    world = world_over(np.pad(data, collar, constant_values=np.nan), spacing=20)
    ground = world.tile(4 * collar - 1600, 4 * collar - 1600, 1000, 4)
    inside, far = np.s_[400:600, 400:600], np.s_[:, :300]
    assert abs(ground[far].mean() - ground[inside].mean()) < ground[inside].std()
    assert 0.5 < ground[far].std() / ground[inside].std() < 1.6
    steep = slopes(ground, 4)
    assert 0.5 < steep[far].mean() / steep[inside].mean() < 1.6
    assert steep[400:600, 595:605].max() < 1.2 * steep[inside].max()
    # A smear would not vary away from the edge as it does along it.
    along, away = (abs(slope).mean() for slope in np.gradient(ground[400:600, 610:650]))
    assert 0.5 < away / along < 2


def test_tree_and_snow_lines_fall_towards_the_pole(tmp_path):
    def shares(latitude):
        grid = Affine(0.0004, 0, 10, 0, -0.0004, latitude)
        path = write_tiff(tmp_path / "a.tif", HILLS / 2 + 1500, "EPSG:4326", grid)
        return painted(World.from_heightmap(path, "mountains"), -100, -100, 100, 2)[1].mean((0, 1))

    (_, _, woods, snow), (_, _, arctic_woods, arctic_snow) = shares(10), shares(68)
    assert woods > 0.4 > 0.01 > snow
    assert arctic_snow > 0.4 > 0.01 > arctic_woods


def test_the_terrain_is_chosen_by_the_ground_and_can_be_changed(tmp_path):
    utah = write_tiff(tmp_path / "a.tif", HILLS, "EPSG:4326", Affine(3e-4, 0, -113, 0, -3e-4, 37))
    grounds = {"mountains": HILLS, "plains": HILLS / 20, "islands": HILLS - 900}
    for name, heights in grounds.items():
        assert world_over(heights, None).terrain_at(0).name == name
    world = World.from_heightmap(utah)
    assert world.terrain_at(0).name == "canyon"
    other = world_of(replace(world.description, route=World("plains").route))
    assert np.array_equal(other.tile(0, 0, 9), World.from_heightmap(utah, "plains").tile(0, 0, 9))


def test_an_image_is_stretched_over_the_ground_with_grain(tmp_path):
    corners = np.array([[(200, 30, 30), (30, 30, 200)], [(200, 200, 30), (200, 30, 200)]], np.uint8)
    Image.fromarray(corners.repeat(8, 0).repeat(8, 1)).save(tmp_path / "a.png")
    world = world_over(HILLS, image=tmp_path / "a.png")
    for (j, i), place in {(0, 0): (60, 280), (0, 1): (380, 280), (1, 0): (60, 40)}.items():
        colours = painted(world, *place, 30)[0, ..., :3]
        assert 255 * colours.mean((0, 1)) ** (1 / 2.2) == pytest.approx(corners[j, i], abs=20)
        assert 0.02 < (colours.std((0, 1)) / colours.mean((0, 1))).max() < 0.4


def test_a_georeferenced_image_lies_by_its_own_extent(tmp_path):
    ground = write_tiff(tmp_path / "ground.tif", HILLS, *UTM)
    blue = np.broadcast_to(np.array([0, 0, 255], np.uint8)[:, None, None], (3, 90, 50))
    east = write_tiff(tmp_path / "a.tif", blue, UTM[0], UTM[1] @ Affine.translation(50, -10))
    world = World.from_heightmap(ground, "desert", image=east)
    assert painted(world, 120, 0, 8)[0, ..., 0].max() < 0.01
    assert painted(world, -60, 0, 8)[0, ..., 0].min() > 0.1
    far = write_tiff(tmp_path / "b.tif", blue, UTM[0], UTM[1] @ Affine.translation(5000, 0))
    with pytest.raises(FlybyError, match="another place"):
        World.from_heightmap(ground, image=far)


def test_the_autopilot_follows_the_valley_clear_of_the_ground():
    j, i = np.mgrid[:300, :120]
    world = world_over(2000 + 12 * abs(i - 60 - 15 * np.sin(j / 45)))
    for camera in flyby.autopilot(world, 14, 4, start=150):
        assert camera.altitude >= world.height(camera.x, camera.distance) + 16
        assert world.elevation(camera.x, camera.distance) < 2120


def test_what_only_one_kind_of_ground_has_is_refused_by_the_other():
    array = world_over(HILLS)
    for call in (World().elevation, World().locate, array.locate, lambda *_: array.vertices(0)):
        with pytest.raises(FlybyError):
            call(0, 0)
    assert array.colours(0, 3).shape == (3, 512, 4)
    assert array._repr_png_().startswith(b"\x89PNG")


def test_fractal_land_imports_none_of_this():
    program = (
        "import sys, flyby.cli.main, flyby.recording.reader; flyby.World().height(0, 0);"
        "print(*(name for name in sys.modules if name.endswith(('rasterio', '.heightmap.layer'))))"
    )
    assert processes.check_output([sys.executable, "-c", program]).strip() == b""
