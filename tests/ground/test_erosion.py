"""Open land as water has shaped it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Leg, Route, Terrain, World
from flyby.flight.craft import Controls, Craft
from flyby.flight.pilot import Pilot
from flyby.ground.fractal.erosion.network import network_of
from flyby.ground.fractal.erosion.regime import DEPOSIT, STREAM, WETNESS
from flyby.ground.terrains.route import parting_curve
from flyby.ground.terrains.settings import rules
from tests.ground.helpers import drainage, flooded, lowest_neighbour, uncarved

MOUNTAINS = TERRAINS["mountains"]
EVERYTHING = replace(
    TERRAINS["canyon"], ridges=30, dunes=20, spires=90, beaches=0.5, meander=150, skyline=1
)
LOOP = Route((Leg(0, (MOUNTAINS, EVERYTHING), 12),), period=24)
MIXED = Route((Leg(0, (replace(MOUNTAINS, erosion=0.1), Terrain(), TERRAINS["islands"]), 12),))
FAR = 10**12

each_type = pytest.mark.parametrize("name", TERRAINS)
each_kind = pytest.mark.parametrize(
    "terrain", ["tour", EVERYTHING, LOOP, MIXED], ids=["tour", "everything", "loop", "mixed"]
)


def patch_of(terrain, *where, seed=7, smooth=False):
    return World(terrain, seed).source.patch(*where, smooth=smooth)


def painted(terrain, x, distance, width, length, step):
    """A patch, its colours and its covers."""
    around = patch_of(terrain, x - step, distance - step, width + 2, length + 2, step, smooth=True)
    paint = World(terrain, 7).source.paint(around, x, distance, step)
    return around._make(each[1:-1, 1:-1] for each in around), *paint


def slopes_of(ground, step=1):
    return np.hypot(*np.gradient(ground, step))


@pytest.mark.parametrize("name", ["mountains", "plains", "canyon", "islands"])
@pytest.mark.parametrize(("step", "seed"), [(6, 1), (16, "torka")])
def test_the_land_drains(name, step, seed):
    hollows, pits = drainage(patch_of(name, -1000, 0, 384, 384, step, seed=seed), step)
    assert hollows < 1
    assert pits < 2


def test_the_measure_finds_the_hollows_of_land_that_is_not_eroded():
    hollows, pits = drainage(patch_of(uncarved("mountains"), -1000, 0, 200, 200, 6), 6)
    assert min(hollows, pits) > 3


@pytest.mark.parametrize("name", ["mountains", "plains", "canyon"])
def test_water_only_ever_descends_and_its_banks_hold_it(name):
    ground, water, _ = patch_of(name, -300, 1500, 1000, 1000)
    wet = water > ground
    assert np.ptp(water[wet]) > 5
    levels = flooded(water.astype(float), water == 0, wet)
    joined = wet & np.isfinite(levels)
    assert joined.sum() > 0.97 * wet.sum()
    assert np.mean((levels - water)[joined] > 0.15) < 0.005
    lowest_bank = lowest_neighbour(np.where(wet, np.inf, ground))
    assert np.mean((water - lowest_bank)[wet] > 1) < 0.005


def test_a_river_widens_as_it_gathers_water():
    world, xs = World("mountains", 7), np.arange(-400, 900, 2)
    flows = world.flow(xs, 1500 + xs[:, None])
    ground, water, _ = world.source.patch(-400, 1100, len(xs), len(xs), 2)
    wet = water > ground
    midstream = wet & (lowest_neighbour(wet) > 0)
    brooks, rivers = wet & (flows < 2e5), wet & (flows > 1e6)
    assert midstream[brooks].mean() < 0.2 < 0.5 < midstream[rivers].mean()
    assert np.median(water[brooks]) > np.median(water[rivers])
    assert np.median(flows[~wet]) < 50 < 5e4 < np.median(flows[wet])


def test_the_home_river_gathers_flow_all_the_way_down():
    world, distances = World("mountains", 7), np.arange(1400, 2500, 50)
    xs = np.array([world.valley(d) for d in distances])[:, None] + np.arange(-30, 31)
    flows = world.flow(xs, distances[:, None]).max(axis=1)
    levels = np.nanmin(world.water(xs, distances[:, None]), axis=1)
    rises, gains = np.diff(levels), np.diff(flows)
    assert np.ptp(levels) > 5
    assert np.mean(rises * gains > 0) < 0.1  # but for where it meets another
    assert flows[levels.argmin()] > 2 * flows[levels.argmax()]


def test_lakes_lie_level_at_heights_of_their_own():
    ground, water, _ = patch_of("mountains", 0, 0, 600, 600, 12)
    levels, counts = np.unique(water[water > ground], return_counts=True)
    lakes = levels[counts > 60]
    assert len(lakes) > 4
    assert lakes.max() > 30


def test_flow_is_broadcast_and_refused_where_nothing_is_eroded():
    world = World("plains", 7)
    assert world.flow([1, 2, 3], [[4], [5]]).shape == (2, 3)
    assert world.flow(2.2, 4.9) == world.flow([2], [5])[0] >= 1
    assert type(world.flow(2, 5)) is float
    assert world.flow([], 0).shape == (0,)
    for other in (World("plains", wraps=True), World(uncarved("plains"))):
        with pytest.raises(flyby.FlybyError, match="erosion above 0"):
            other.flow(0, 0)


@each_kind
def test_a_sample_depends_only_on_its_place_and_step(terrain):
    rng = np.random.default_rng(1)
    for step in (1, 8, 32, 128):
        for x, distance in ((256 - 40 * step, 1792), (FAR // 128 * 128, -FAR // 128 * 128)):
            patch, *paint = painted(terrain, x, distance, 70, 70, step)
            network_of.cache_clear()
            for _ in range(2):
                (i, j), (width, length) = rng.integers(0, 50, 2), rng.integers(1, 20, 2)
                part, *own = painted(
                    terrain, x + i * step, distance + j * step, width, length, step
                )
                for small, large in zip((*part, *own), (*patch, *paint), strict=True):
                    assert (small == large[j : j + length, i : i + width]).all()


@each_kind
def test_a_tile_holds_the_exact_ground_at_any_step(terrain):
    exact = patch_of(terrain, 100, 1700, 330, 330)
    for step in (3, 16, 64):
        sparse = patch_of(terrain, 100, 1700, 329 // step + 1, 329 // step + 1, step)
        assert all((a == b[::step, ::step]).all() for a, b in zip(sparse, exact, strict=True))


def test_threads_get_the_same_patches():
    corners = [(64 * k - 640, 256 * k) for k in range(24)]
    with ThreadPoolExecutor(4) as pool:
        patches = list(pool.map(lambda at: patch_of("tour", *at, 64, 64, 4).surface, corners))
    network_of.cache_clear()
    for at, patch in reversed(list(zip(corners, patches, strict=True))):
        assert (patch == patch_of("tour", *at, 64, 64, 4).surface).all()


@pytest.mark.parametrize("name", ["mountains", "plains", "canyon"])
def test_rivers_and_ground_stay_in_place_from_level_to_level(name):
    fine, _, covers = painted(name, 0, 1024, 512, 768, 1)
    for step in (2, 4, 8, 16):
        coarse, _, coarse_covers = painted(name, 0, 1024, 512 // step, 768 // step, step)
        exact = fine._make(each[::step, ::step] for each in fine)
        error = coarse.surface - exact.surface
        assert abs(error.mean()) < 0.2 * step
        assert error.std() < 0.6 * step
        wet, held = exact.water > exact.ground, coarse.water > coarse.ground
        assert (held | (coarse.soil[..., STREAM] > 0))[wet].mean() > 0.9
        assert np.abs(coarse.water - exact.water)[wet & held].max(initial=0) < 0.5 + 0.2 * step
        assert coarse_covers.mean((0, 1)) == pytest.approx(covers.mean((0, 1)), abs=0.1)


@pytest.mark.parametrize("name", ["mountains", "plains", "canyon"])
def test_no_direction_of_the_lattice_shows(name):
    along, across = np.gradient(patch_of(name, 1500, -3000, 900, 900, 4, smooth=True).ground)
    steep = np.hypot(along, across) > 0.2
    angles = np.arctan2(along, across)[steep]
    assert max(abs(np.exp(1j * turns * angles).mean()) for turns in (4, 8)) < 0.05


def test_ground_far_away_is_as_smooth_as_near():
    def finest(x, distance):
        return np.median(np.abs(np.diff(patch_of("plains", x, distance, 300, 300).ground, 3)))

    assert finest(FAR, -FAR) < 3 * max(finest(x, 0) for x in (-4000, 2000, 5000))


@pytest.mark.parametrize("period", [1, 4, 24, 130])
def test_eroded_land_with_a_period_repeats_without_a_seam(period):
    loop = Route((Leg(0, (MOUNTAINS,)),), period=period)
    ground = patch_of(loop, -1500, -10, 3000, 21).ground
    assert (ground == patch_of(loop, -1500, 5 * period * 51 - 10, 3000, 21).ground).all()
    bends = np.abs(np.diff(ground, 2, axis=0)).mean(axis=1)
    assert bends.max() < 1.3 * np.median(bends)
    assert 20 < patch_of(loop, -6000, 0, 500, 100, 24).ground.max() < 1000


def test_a_change_of_terrain_leaves_the_ground_before_its_curve_alone():
    old = World("mountains").route
    new = old.then(Leg(20, (TERRAINS["canyon"],)))
    before, after, other = (patch_of(each, -1600, 0, 200, 200, 16) for each in (old, new, "canyon"))
    changed = (before.surface != after.surface).any(axis=1).argmax() * 16
    assert changed >= parting_curve(old, new) * 51
    assert (after.surface[180:] == other.surface[180:]).all()


def test_a_border_has_no_step_and_no_water_that_hangs():
    ground, water, _ = patch_of("tour", 0, 1500, 600, 900)
    assert np.abs(np.diff(ground, axis=0)).mean(axis=1).max() < 1.5
    wet = water > ground
    assert np.mean((water - lowest_neighbour(np.where(wet, np.inf, ground)))[wet] > 1) < 0.005


def test_erosion_runs_smoothly_from_the_ground_as_it_is_grown():
    def ground(erosion):
        return patch_of(replace(MOUNTAINS, erosion=erosion), -500, 0, 150, 150, 10).ground

    assert 0 < np.abs(ground(0.0001) - ground(0)).mean() < 0.5
    assert np.abs(ground(0.1999) - ground(0.2)).mean() < 0.5
    light, deep = (np.abs(np.diff(ground(erosion), 2)).mean() for erosion in (0.2, 1))
    assert deep > 1.1 * light


@pytest.mark.parametrize(
    "key", ["heights", "roughness", "ridges", "gullies", "terraces", "skyline"]
)
def test_the_terrains_keys_still_shape_it(key):
    value = getattr(MOUNTAINS, key)
    value = tuple(0.5 * each for each in value) if key == "heights" else 0.5 * value + 0.2
    before, after = (
        patch_of(terrain, 0, 0, 100, 100, 10).ground
        for terrain in (MOUNTAINS, replace(MOUNTAINS, **{key: value}))
    )
    assert np.abs(after - before).mean() > 0.02


@pytest.mark.parametrize("seed", range(12))
def test_any_terrain_gives_land_of_a_sane_height_with_a_low_valley(seed):
    rng, keys = np.random.default_rng(seed), {"erosion": 1.0}
    for key, rule in rules(Terrain).items():
        if rule.kind in ("number", "numbers") and key not in ("positions", "erosion"):
            keys[key] = rng.choice(
                [rule.low, rule.high, (rule.low + rule.high) / 2], rule.count or None
            )
    world = World(Terrain(**keys), seed)
    for step in (20, 64):
        ground, water, _ = world.source.patch(-100 * step, 0, 200, 150, step, smooth=True)
        assert np.isfinite(water).all()
        assert -400 < ground.min() <= ground.max() < 1400
    assert all(0 < world.valley(distance) < 512 for distance in range(0, 6000, 100))


@each_type
def test_the_home_valley_winds_within_the_lane_and_stays_under_the_ceiling(name):
    world, distances = World(name, 3), np.arange(-2000, 7000, 16)
    line = np.array([world.valley(distance) for distance in distances])
    assert 20 < line.min() < 100 < 412 < line.max() < 492
    assert np.abs(np.diff(line)).max() / 16 < 0.8
    surface = world.source.patch(0, -2000, 32, len(distances), 16).surface
    floor = surface[np.arange(len(line)), np.rint(line / 16).astype(int)]
    assert floor.max() < TERRAINS[name].ceiling - 35
    assert floor.mean() < 0.5 * surface.mean() + 5


@each_type
def test_a_flight_starts_in_the_middle_of_the_lane_and_the_default_camera_in_the_open(name):
    for seed in range(4):
        world, camera = World(name, seed), flyby.Camera()
        assert all(abs(world.valley(distance) - 256) < 60 for distance in range(0, 500, 50))
        assert world.height(camera.x, camera.distance) < camera.altitude


def test_the_home_lane_is_no_trench():
    """Its columns are not much lower than those of other valleys."""
    ground = patch_of("mountains", -4096, 0, 136, 300, 64, smooth=True).surface
    columns = ground.mean(axis=0)
    assert columns[64:72].min() > 0.4 * np.median(columns)


@pytest.mark.parametrize("name", ["canyon", "tour"])
def test_the_cards_controls_can_fly_the_valley(name):
    """Sideways and up only, under the ceiling, with no turn."""
    craft = Craft(World(name, 5), 1500.0)
    pilot = Pilot(craft)
    while craft.distance < 4500:
        wanted = pilot.controls(102.0)
        craft.advance(Controls(wanted.sideways, wanted.upward), 1 / 20)
        assert not craft.scraping


def test_curves_strips_and_steps_are_the_carved_ground():
    world = World("canyon", 3)
    steps, tile = world.steps(9), world.tile(0, 9 * 51, 512)
    assert list(steps)[-2:] == ["terraces", "erosion"]
    assert (steps["erosion"] == world.curve(9)).all()
    assert (world.strip(9) == tile[:52]).all()
    for name in ("outline", "erosion"):
        assert steps[name][round(world.valley(9 * 51))] < 8 < 60 < steps[name].max()


def test_woods_follow_the_wet_and_snow_the_heights():
    patch, _, covers = painted("mountains", 0, 0, 400, 400, 8)
    low = (patch.ground > patch.water) & (patch.ground < 90) & (patch.soil[..., DEPOSIT] < 30)
    damp = patch.soil[..., WETNESS] > 110
    assert covers[low & damp, 2].mean() > covers[low & ~damp, 2].mean() + 0.1
    assert covers[patch.ground < 90, 3].mean() < 0.01 < 0.5 < covers[patch.ground > 330, 3].mean()
    assert not covers[patch.water > patch.ground, 2].any()


def test_beaches_come_and_go_and_steep_shores_are_rock():
    patch, colours, covers = painted("islands", -500, 0, 700, 700, 2)
    shore, slopes = (patch.ground > 0) & (patch.ground < 1), slopes_of(patch.ground, 2)
    sandy = colours[..., 0] > 0.45
    assert 0.2 < sandy[shore].mean() < 0.85
    assert covers[shore & (slopes > 0.8), 0].mean() > 0.6


def test_scrub_grows_on_the_canyons_tops():
    patch, _, covers = painted("canyon", 0, 0, 500, 500, 2)
    assert 0.08 < covers[(patch.ground > 60) & (slopes_of(patch.ground, 2) < 0.2), 2].mean() < 0.6


def test_the_desert_has_dune_fields_with_dry_level_ground_between():
    ground, water, soil = patch_of("desert", 1000, 0, 600, 600, 6)
    assert (water <= ground).all()
    slopes, pans = slopes_of(ground, 6), soil[..., DEPOSIT] > 200
    assert pans.mean() > 0.005
    assert np.median(slopes[pans]) < 0.03
    fields = slopes.reshape(15, 40, 15, 40).mean(axis=(1, 3))
    assert np.percentile(fields, 90) > 3 * np.percentile(fields, 10)


def test_spires_cluster_and_vary():
    bare, full = (replace(TERRAINS["spires"], spires=tall, skyline=0) for tall in (0.001, 92))
    spires = np.subtract(*(patch_of(each, 1000, 0, 750, 750, 2).ground for each in (full, bare)))
    tips = np.argwhere((-spires < lowest_neighbour(-spires)) & (spires > 12))
    gaps = np.sort(np.hypot(*(tips[:, None] - tips).T), axis=1)[:, 1]
    assert gaps.mean() < 0.8 * 0.5 * 750 / np.sqrt(len(tips))  # that of places strewn at random
    assert np.ptp(np.percentile(spires[tuple(tips.T)], [10, 90])) > 35
