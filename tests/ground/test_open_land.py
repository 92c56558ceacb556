"""Open land as it is grown. test_erosion.py has what water makes of it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from flyby import TERRAINS, Leg, Route, Terrain, World
from flyby.ground.source import at_sea_level
from flyby.ground.terrains.route import parting_curve
from tests.ground.helpers import uncarved

EVERYTHING = replace(
    TERRAINS["canyon"], ridges=30, dunes=20, spires=90, beaches=0.5, meander=150, skyline=1
)
LOOP = Route((Leg(0, (TERRAINS["mountains"], EVERYTHING), 12),), period=24)
FAR = 10**12

each_type = pytest.mark.parametrize("name", TERRAINS)
each_kind = pytest.mark.parametrize(
    "terrain", ["mountains", "tour", EVERYTHING, LOOP], ids=["one", "tour", "everything", "loop"]
)


def ground_patch(world, *where):
    return world.source.patch(*where, smooth=True).ground


def land(terrain, seed=7):
    return World(uncarved(terrain), seed)


def painted(world, x, distance, width, length, step):
    heights = ground_patch(world, x - step, distance - step, width + 2, length + 2, step)
    return heights[1:-1, 1:-1], *world.source.paint(at_sea_level(heights), x, distance, step)


@each_kind
@pytest.mark.parametrize("distance", [-30, 1800, FAR])
def test_the_home_lane_is_the_ground_that_wraps_bit_for_bit(terrain, distance):
    wrapping = World(terrain, 7, wraps=True)
    heights, colours, _ = painted(land(terrain), -150, distance, 800, 40, 1)
    rows = wrapping.rows(distance, 40)
    assert (heights[:, 150:663] == rows[:, np.arange(513) % 512]).all()
    assert np.abs(colours[:, 150:662] - wrapping.colours(distance, 40)).max() < 1e-6
    assert np.abs(heights[:, :50] - rows[:, -150:-100]).mean() > 0.5


def test_a_world_that_wraps_repeats_in_tiles_too():
    world = World(EVERYTHING, 7, wraps=True)
    assert (world.tile(-1030, 9, 20) == world.rows(9, 20)[:, np.arange(-6, 14)]).all()


@each_type
def test_no_column_betrays_the_edge_of_a_lane(name):
    for edge in (-1024, -512, 0, 512, 1024, 1536):
        ground = ground_patch(land(name), edge - 20, 0, 40, 5000, 1).astype(float)
        bends = np.abs(np.diff(ground, 2, axis=1)).mean(axis=0)
        assert bends[12:26].max() < 1.4 * np.median(bends)


@each_type
def test_open_land_is_not_ploughed(name):
    ground = land(name).tile(1500, -6000, 180, 64)
    along, across = (np.abs(np.diff(ground, axis=axis)).mean() for axis in (0, 1))
    assert 1 / 1.3 < along / across < 1.3


@each_type
def test_open_land_never_repeats_and_has_regions(name):
    ground = ground_patch(land(name), 1024, 0, 512, 512, 32)
    relief = np.diff(ground, axis=0)
    for lanes in (1, 2, 4):
        shifted = relief[:, 16 * lanes :].ravel(), relief[:, : -16 * lanes].ravel()
        assert abs(np.corrcoef(*shifted)[0, 1]) < 0.1
    regions = ground.reshape(16, 32, 16, 32).mean(axis=(1, 3))
    assert regions.std() > 0.4 * ground.std()


def test_each_terrain_is_a_country_of_its_own():
    maps = {name: ground_patch(land(name), 1024, 0, 600, 600, 32) for name in TERRAINS}
    water = {name: (ground < 0).mean() for name, ground in maps.items()}
    assert water["desert"] < 0.001 < 0.02 < water["mountains"] < 0.25 < 0.45 < water["islands"]
    assert maps["plains"].max() < 250 < 450 < maps["mountains"].max() < 720


def test_skyline_says_how_high_the_country_rises():
    peaks = [
        ground_patch(land(Terrain(skyline=skyline)), 1024, 0, 300, 300, 32).max()
        for skyline in (0, 0.5, 1)
    ]
    assert peaks[0] < 50 < 200 < peaks[1] < 0.6 * peaks[2]


def test_the_tallest_terrain_stays_far_below_a_craft_that_climbs():
    tall = replace(EVERYTHING, heights=(200, 200, 5, 0, 5, 200, 200), spread=(60,) * 7, spires=200)
    assert land(tall).tile(1024, 0, 300, 24).max() < 720


@each_kind
@pytest.mark.parametrize("step", [2, 3, 4, 7, 64])
def test_a_tile_holds_the_exact_ground_at_any_step(terrain, step):
    world, size = land(terrain), 200 // step + 2
    exact = ground_patch(world, 470, 1700, step * size, step * size, 1)
    tile = world.tile(470, 1700, size, step)
    assert (tile.shape, tile.dtype) == ((size, size), np.float32)
    assert (tile == exact[::step, ::step]).all()


def test_a_tile_with_the_longest_step_grows_only_its_samples():
    world = land("tour")
    assert world.tile(-65536, 0, 3, 65536)[2, 0] == world.tile(-65536, 131072, 1)[0, 0]


@each_kind
@pytest.mark.parametrize("wraps", [True, False])
def test_a_sample_depends_only_on_its_place_and_step(terrain, wraps):
    world, rng = World(terrain, 7, wraps=wraps), np.random.default_rng(1)
    for step in (1, 2, 4, 8, 16, 32, 64, 128):
        for x, distance in ((512 - 40 * step, 1792), (FAR // 128 * 128, -FAR // 128 * 128)):
            whole = painted(world, x, distance, 90, 90, step)
            for _ in range(6):
                (i, j), (width, length) = rng.integers(0, 60, 2), rng.integers(1, 30, 2)
                part = painted(world, x + i * step, distance + j * step, width, length, step)
                for small, large in zip(part, whole, strict=True):
                    assert (small == large[j : j + length, i : i + width]).all()


def test_threads_get_the_same_patches():
    world, corners = land("tour"), [(64 * k - 640, 256 * k) for k in range(24)]
    with ThreadPoolExecutor(4) as pool:
        patches = list(pool.map(lambda at: ground_patch(world, *at, 64, 64, 4), corners))
    for at, patch in zip(corners, patches, strict=True):
        assert (patch == ground_patch(land("tour"), *at, 64, 64, 4)).all()


@each_type
@pytest.mark.parametrize("x", [0, 2048])
def test_coarse_patches_look_like_the_average_of_the_fine(name, x):
    fine, colours, covers = painted(land(name), x, 0, 512, 1024, 1)
    assert np.allclose(covers.sum(axis=2), 1)
    assert covers.min() >= 0
    assert not covers[fine < 0, 2].any()
    for step in (2, 4, 8, 16):
        coarse, coarse_colours, coarse_covers = painted(
            land(name), x, 0, 512 // step, 1024 // step, step
        )
        inner = fine[step // 2 : -step // 2, step // 2 : -step // 2]
        mean = inner.reshape(1024 // step - 1, step, -1, step).mean(axis=(1, 3))
        error = coarse[1:, 1:] - mean
        assert abs(error.mean()) < 0.07 * step
        assert error.std() < 1 + 0.25 * step
        assert (coarse < 0).mean() == pytest.approx((fine < 0).mean(), abs=0.025)
        for small, large, near in (
            (coarse_covers, covers, 0.08),
            (coarse_colours[..., :3], colours[..., :3], 0.04),
        ):
            assert small.mean((0, 1), float) == pytest.approx(large.mean((0, 1), float), abs=near)


def test_blurring_drops_what_would_alias():
    world = land(Terrain(dunes=20, roughness=0, spread=(0,) * 7, heights=(20,) * 7, skyline=0))
    assert ground_patch(world, 0, 0, 8, 64, 64).std() < 0.35 * world.tile(0, 0, 8, 64).std()


def test_snow_and_trees_climb_with_the_uplands():
    heights, _, covers = painted(land("mountains"), 1024, 0, 400, 400, 16)
    colours = TERRAINS["mountains"].colours
    assert heights[covers[..., 2] > 0.5].max() > 3 * colours.high_from
    assert covers[(heights > 2 * colours.snow_from) & (heights < 160), 3].mean() < 0.4
    assert covers[heights > 400, 3].mean() > 0.7


@each_type
def test_ground_far_away_is_as_smooth_as_near(name):
    def finest(x, distance):
        return np.median(np.abs(np.diff(land(name).tile(x, distance, 400), 3, axis=1)))

    near = [finest(x, 0) for x in (-4000, 2000, 5000)]
    assert finest(FAR, -FAR) < 3 * max(near)


def test_open_land_with_a_period_repeats_without_a_seam():
    world = land(LOOP)
    ground = ground_patch(world, -3000, -10, 6000, 21, 1)
    assert np.abs(ground - ground_patch(world, -3000, 5 * 24 * 51 - 10, 6000, 21, 1)).max() < 1e-3
    bends = np.abs(np.diff(ground, 2, axis=0)).mean(axis=1)
    assert bends.max() < 1.3 * np.median(bends)


def test_a_border_wanders_and_leaves_the_ground_before_its_curve_alone():
    old = land("desert")
    new, other = land(old.route.then(Leg(20, (TERRAINS["canyon"],)))), land("canyon")
    maps = [ground_patch(world, -6400, 0, 800, 200, 16) for world in (old, new, other)]
    changed = (maps[0] != maps[1]).argmax(axis=0) * 16
    assert changed.min() >= parting_curve(old.route, new.route) * 51
    assert np.ptp(changed[:300]) > 300
    assert (maps[1][180:] == maps[2][180:]).all()


def test_a_border_has_no_step():
    ground = ground_patch(land("tour"), 3000, 1500, 300, 2000, 1)
    bends = np.abs(np.diff(ground, 2, axis=0)).mean(axis=1)
    around = np.lib.stride_tricks.sliding_window_view(bends, 17)
    assert (around[:, 8] / np.median(around, axis=1)).max() < 1.6


@pytest.mark.parametrize("wraps", [True, False])
@pytest.mark.parametrize("reach", [100, 1e6])
def test_heights_of_arrays_are_those_of_their_places(wraps, reach):
    world, rng = World(uncarved("islands"), 2, wraps=wraps), np.random.default_rng(0)
    xs, distances = rng.uniform(-reach, reach, (20, 1)), rng.uniform(-reach, reach, 15)
    heights = world.height(xs, distances)
    assert heights.tolist() == [[world.height(x, d) for d in distances] for x in xs[:, 0]]
    assert heights.min() == 0 < heights.max()
    assert type(world.height(np.float32(3), np.array(4))) is float
    assert world.height([], 0).shape == (0,)


def test_height_and_highest_agree_with_the_tile():
    world, rng = land("spires"), np.random.default_rng(0)
    tile = np.maximum(world.tile(-1100, -100, 256), 0)
    assert (world.height(np.arange(-1100, -844), np.arange(-100, 156)[:, None]) == tile).all()
    for (left, right), (near, far) in np.sort(rng.integers(0, 64, (200, 2, 2)) * 4):
        highest = world.highest(left - 1100, right - 1100, near - 100, far - 100)
        assert highest == tile[near : far + 1, left : right + 1].max()
