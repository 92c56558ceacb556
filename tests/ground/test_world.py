import pickle
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Leg, Route, World
from flyby.base.seeds import seed_key
from flyby.ground.fractal.vertices import place_vertices
from flyby.ground.terrains.kind import DISTRIBUTIONS
from flyby.ground.terrains.route import BLEND, parting_curve

every_terrain = pytest.mark.parametrize("name", [*TERRAINS, "tour"])


def bends(rows, lag, axis):
    rows = np.moveaxis(rows.astype(float), axis, 0)
    return np.moveaxis(rows[2 * lag :] + rows[: -2 * lag] - 2 * rows[lag:-lag], 0, axis)


def measured_hurst(world):
    curves, lags = np.array([world.curve(k) for k in range(80)]), [2, 4, 8, 16]
    sizes = [np.sqrt(np.mean(bends(curves, lag, 1) ** 2)) for lag in lags]
    return np.polyfit(np.log(lags), np.log(sizes), 1)[0]


@every_terrain
@pytest.mark.parametrize("k", [-3, 0, 36, 2_000_000])
def test_a_curve_passes_through_its_seven_vertices(name, k):
    world = World(name, 3, wraps=True)
    vertices, curve = world.vertices(k), world.curve(k)
    assert (vertices.shape, curve.shape, curve.dtype) == ((7, 2), (512,), np.float32)
    placed = place_vertices(world.route, seed_key(3, "vertices"), True, k)
    positions = placed[:, 0].astype(int) % 512
    assert vertices[:, 0].tolist() == sorted(set(positions))
    # Relief moves the ground at the vertices too, so look before it is added.
    displaced = [step for name, step in world.steps(k).items() if name.startswith("round")][-1]
    assert displaced[positions] == pytest.approx(placed[:, 1], abs=0.5 if name == "tour" else 1e-4)
    assert np.abs(displaced - world.steps(k)["outline"]).max() > 0.1


@every_terrain
@pytest.mark.parametrize("k", [-3, 36])
def test_the_steps_of_growth_each_change_the_curve_and_end_in_it(name, k):
    world = World(name, 3, wraps=True)
    steps = world.steps(k)
    assert list(steps)[:3] == ["outline", "round 1", "round 2"]
    assert (list(steps.values())[-1] == world.curve(k)).all()
    assert all((before != after).any() for before, after in pairwise(steps.values()))


def test_the_steps_name_the_terrains_own_relief():
    assert list(World("canyon", 1, wraps=True).steps(0))[-4:] == [
        "crags",
        "ridges",
        "gullies",
        "terraces",
    ]


def test_displacement_leaves_the_vertices_where_the_terrain_put_them():
    terrain = flyby.Terrain(roughness=9, spread=(0,) * 7, wander=0, meander=0)
    world = World(terrain, 1, wraps=True)
    assert np.allclose(world.vertices(5), np.transpose([terrain.positions, terrain.heights]))
    assert (
        np.abs(world.curve(5) - World(replace(terrain, roughness=0), 1, wraps=True).curve(5)).max()
        > 5
    )


@every_terrain
def test_a_strip_meets_both_its_curves(name):
    world = World(name, 3, wraps=True)
    strip = world.strip(35)
    assert strip.shape == (52, 512)
    assert (strip[0] == World(name, 3, wraps=True).curve(35)).all()
    assert (strip[-1] == World(name, 3, wraps=True).curve(36)).all()


@pytest.mark.parametrize("seed", [0, 7, "torka"])
@pytest.mark.parametrize("name", ["mountains", "plains"])
def test_the_stated_hurst_exponent_is_real(name, seed):
    assert measured_hurst(World(name, seed, wraps=True)) == pytest.approx(
        TERRAINS[name].hurst, abs=0.15
    )


@pytest.mark.parametrize("hurst", [0.3, 0.5, 0.7])
def test_any_hurst_exponent_is_real(hurst):
    world = World(replace(TERRAINS["mountains"], hurst=hurst), 1, wraps=True)
    assert measured_hurst(world) == pytest.approx(hurst, abs=0.15)


def test_each_distribution_gives_other_ground():
    curves = {
        World(flyby.Terrain(distribution=d), wraps=True).curve(0).tobytes() for d in DISTRIBUTIONS
    }
    assert len(curves) == len(DISTRIBUTIONS)


@pytest.mark.parametrize("name", TERRAINS)
def test_no_row_betrays_where_the_curves_lie(name):
    rows = World(name, 5, wraps=True).rows(-1, 51 * 200 + 2)
    for roughness in (bends(rows, 1, 0), bends(rows[1:-1], 1, 1)):
        by_row = np.abs(roughness).mean(axis=1).reshape(200, 51).mean(axis=0)
        assert by_row.max() < 1.2 * by_row.min()


@pytest.mark.parametrize("name", ["mountains", "plains", "islands"])
@pytest.mark.parametrize("lag", [1, 4, 16])
def test_ground_is_as_rough_along_the_flight_as_across_it(name, lag):
    rows = World(name, 5, wraps=True).rows(0, 51 * 40)
    assert 0.75 < bends(rows, lag, 0).std() / bends(rows, lag, 1).std() < 1.33


@every_terrain
def test_the_wrap_leaves_no_seam(name):
    steps = np.abs(
        np.diff(np.roll(World(name, 2, wraps=True).rows(0, 1000), 8, axis=1)[:, :16])
    ).mean(axis=0)
    assert steps[7] < 1.3 * np.median(steps)


@pytest.mark.parametrize("seed", range(4))
def test_the_canyon_is_one_winding_gorge_that_can_be_flown_below_its_rim(seed):
    world = World("canyon", seed, wraps=True)
    rows = world.rows(0, 51 * 60)
    line = np.array([world.valley(d) for d in range(len(rows))])
    aside = (np.rint(line).astype(int)[:, None] + np.arange(-120, 121)) % 512
    across = np.take_along_axis(rows, aside, axis=1)
    assert across[:, 110:131].max() < 12
    assert min(across[:, :90].max(axis=1).min(), across[:, 150:].max(axis=1).min()) > 50
    assert np.ptp(line) > 70


def test_height_is_the_ground_or_the_water_above_it():
    world = World("islands", 1, wraps=True)
    rows = world.rows(100, 2)
    assert rows.min() < 0 < rows.max()
    assert [world.height(x, 100) for x in range(512)] == np.maximum(rows[0], 0).tolist()
    x = rows[0].argmax()
    assert world.height(x + 0.5 - 1024, 100.5) == pytest.approx(rows[:, x : x + 2].mean())


def test_ground_does_not_depend_on_what_was_asked_before():
    world = World("tour", 9, wraps=True)
    first = world.strip(40)
    world.rows(10**6, 4000)
    world.strip(40)[:] = 0
    assert (world.strip(40) == first).all()


def test_numpys_small_numbers_do_not_overflow():
    world = World("plains", np.int8(7), wraps=True)
    assert (world.curve(np.uint8(200)) == World("plains", 7, wraps=True).curve(200)).all()
    assert flyby.autopilot(world, 1, np.float32(51), start=1e8)[1].distance == 1e8 + 2


def test_a_seed_has_one_spelling():
    curve = World("plains", 7, wraps=True).curve(0)
    assert (World("FLAT", " 007", wraps=True).curve(0) == curve).all()
    assert (
        World("plains", "Torka", wraps=True).curve(0)
        == World("plains", "torka", wraps=True).curve(0)
    ).all()
    assert (World("plains", 8, wraps=True).curve(0) != curve).any()


@pytest.mark.parametrize("seed", ["", " ", "a\nb", "x" * 101, 1.5, None, True, 10**101])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(flyby.FlybyError, match="seed"):
        World("plains", seed, wraps=True)


def test_the_tour_crosses_every_terrain_without_a_step():
    world = World(seed=4, wraps=True)
    assert {world.terrain_at(51 * k).name for k in range(0, 200, 8)} == set(TERRAINS)
    rise = np.abs(np.diff(world.rows(51 * 28, 51 * 16), axis=0)).mean(axis=1)
    assert rise.max() < 2.5 * np.median(rise[:150])


def test_a_change_of_terrain_agrees_before_its_curve_and_is_whole_after_the_border():
    old = World("desert", 2, wraps=True)
    new = World(old.route.then(Leg(20, (TERRAINS["canyon"],))), 2, wraps=True)
    assert parting_curve(old.route, new.route) == 20
    assert (new.rows(0, 51 * 20 - 2) == old.rows(0, 51 * 20 - 2)).all()
    assert (new.strip(20 + BLEND + 3) == World("canyon", 2, wraps=True).strip(20 + BLEND + 3)).all()


@pytest.mark.parametrize("name", TERRAINS)
def test_a_world_with_a_period_repeats_without_a_seam(name):
    world = World(Route((Leg(0, (TERRAINS[name],)),), period=13), 6, wraps=True)
    assert (world.strip(2) == world.strip(15)).all()
    assert (world.colours(5, 3) == world.colours(5 + 13 * 51, 3)).all()
    steps = np.abs(np.diff(world.rows(-10, 21), axis=0)).mean(axis=1)
    assert steps[9] < 1.3 * max(steps[7], steps[11])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Route(()),
        lambda: Leg(0, ()),
        lambda: Leg(0.5, TERRAINS["canyon"]),
        lambda: Route((Leg(3, TERRAINS["canyon"]), Leg(3, TERRAINS["desert"]))),
        lambda: Route((Leg(0, TERRAINS["canyon"]),), period=0),
        lambda: World().height(float("nan"), 0),
        lambda: World(3),
        lambda: World(wraps="no"),
        lambda: Route(None),
        lambda: World().route.then(3),
        lambda: World().colours(0, 0),
        lambda: World().curve(3.0),
        lambda: World().tile(0, 0, 0),
        lambda: World().tile(0.5, 0, 4),
        lambda: World().tile(0, 0, 4, step=0),
        lambda: World().highest(5, 0, 0, 1),
        lambda: World(wraps=False).highest(0, 1e9, 0, 1e9),
        lambda: World().height([1, 2], [1, 2, 3]),
        lambda: World().height([1, float("nan")], 0),
    ],
)
def test_nonsense_is_refused(make):
    with pytest.raises(flyby.FlybyError):
        make()


@pytest.mark.parametrize(
    "bad", [float("nan"), float("inf"), None, "3", 1j, ["a"], 10**5000, 1e300], ids=range(8)
)
def test_every_argument_of_every_method_is_checked(bad):
    world = World("plains", wraps=False)
    methods = dict.fromkeys(("vertices", "curve", "steps", "strip", "valley", "blend_at"), 1)
    methods |= {"terrain_at": 1, "rows": 2, "colours": 2, "height": 2, "highest": 4, "tile": 4}
    methods |= {"water": 2, "flow": 2}
    named = {n for n in dir(world) if n[0] != "_" and callable(getattr(world, n))}
    assert set(methods) == named - {"from_heightmap", "locate", "elevation"}
    for name, count in methods.items():
        for i in range(count):
            with pytest.raises(flyby.FlybyError):
                getattr(world, name)(*[bad if j == i else 1 for j in range(count)])


@pytest.mark.parametrize("wraps", [True, False])
def test_a_world_pickles_without_the_ground_that_it_remembers(wraps):
    world = World("canyon", "torka", wraps=wraps)
    world.rows(0, 100)
    copy = pickle.loads(pickle.dumps(world))
    assert (copy.wraps, copy.height(900, 5)) == (wraps, world.height(900, 5))
    assert len(pickle.dumps(world)) < 5000


def test_water_is_the_surface_where_the_ground_lies_under_it_and_nan_elsewhere():
    world = World("islands", 7)
    x, distance = np.meshgrid(np.arange(0, 600, 8), np.arange(0, 600, 8))
    water, ground = world.water(x, distance), world.tile(0, 0, 75, 8)
    wet = ~np.isnan(water)
    assert 0.1 < wet.mean() < 0.9
    assert (water[wet] > ground[wet]).all()
    assert np.array_equal(world.height(x, distance), np.where(wet, water, ground))
    assert np.isnan(world.water(int(x[~wet][0]), int(distance[~wet][0])))
