"""Linear light, exposure, depth, water at a height of its own, and what stands on the ground."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby import TERRAINS, Camera, Leg, Route, World
from flyby.ground.cache import TILE
from flyby.model.frame import Frame
from flyby.model.lens import make_lens
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.render.clipmap.tiles import trees_of
from flyby.render.clipmap.woods import BOULDER, BUSH
from flyby.render.offscreen import Offscreen
from tests.conftest import SIZE
from tests.desktop import until
from tests.landscapes import LEVEL, WALL, difference
from tests.render.test_gl import rewrite
from tests.render.views import pixel

PLAIN = World(LEVEL, wraps=True)


@pytest.fixture(scope="module")
def fine():
    with Offscreen(SIZE, "fine") as offscreen:
        yield offscreen


def coloured(terrain, **colours):
    return replace(terrain, colours=replace(terrain.colours, **colours))


def test_a_stop_doubles_the_light_and_the_sun_is_far_brighter_than_white(fine):
    camera, sun = Camera(altitude=30, pitch=10), (0, 25)
    one, two = (
        fine.light([Shot(PLAIN, camera, Look(sun=sun, weather="clear", exposure=stops))])
        for stops in (0, 1)
    )
    assert two == pytest.approx(2 * one) and np.isfinite(one).all()
    assert one.max() > 10 > 1 > np.median(one)


def test_exposure_brightens_the_picture_alike_in_both_qualities(renderers):
    means = [
        [r.render(PLAIN, Camera(), exposure=stops).mean() for stops in (-1.5, 0, 1.5)]
        for r in renderers.values()
    ]
    assert (np.diff(means) > 30).all()
    assert means[0] == pytest.approx(means[1], abs=3)


def test_the_default_exposure_keeps_night_dark_but_readable(renderer):
    noon, night = (renderer.render(PLAIN, Camera(), time_of_day=t)[120:] for t in (12, 23))
    assert 15 < night.max(axis=2).mean() < 0.45 * noon.max(axis=2).mean()


def test_depth_is_along_the_axis_and_infinite_for_the_sky(renderer):
    camera = Camera(250, 40, 0, yaw=90)
    depth = renderer.depth(World(WALL, wraps=True), camera)
    assert (depth.dtype, depth.shape) == (np.float32, SIZE[::-1])
    # A wall that is square to the axis has one depth, however far off the axis it is seen.
    assert depth[90, ::20] == pytest.approx(45, abs=1.5)
    open_view = renderer.depth(PLAIN, camera)
    assert np.isinf(open_view[:88]).all()
    assert open_view[pixel(camera, 350, 10, 30)] == pytest.approx(100, rel=0.02)


def test_a_long_lens_gets_finer_ground(renderers, monkeypatch):
    """Beyond the first level's usual reach, its pixels still lie on the exact ground."""
    world = World("mountains", 7, wraps=True)
    camera = Camera(256, 200, 0, fov=5).looking_at(150, world.height(150, 170), 170)

    def error():
        depth = renderers["fine"].depth(world, camera)
        rows, columns = np.nonzero(np.isfinite(depth))
        pixels = np.stack([columns, rows, np.ones(len(rows))], axis=1)
        x, y, z = (pixels @ make_lens(camera, SIZE).from_centres * depth[rows, columns, None]).T
        return np.median(np.abs(200 + y - world.height(256 + x, z)))

    zoomed = error()
    monkeypatch.setattr("flyby.render.painter.zoom_of", lambda lens: 1.0)
    assert zoomed < 0.3 * error()


def test_a_lake_high_up_is_level_water_that_mirrors_its_shore(renderers):
    north, east = np.mgrid[-1:1:201j, -1:1:201j]
    bowl = 2000 + np.maximum(np.hypot(north, east) - 0.4, 0) * 900
    world = World.from_heightmap(bowl, "mountains", spacing=10)
    middle = 1000 / world.metres
    level = world.water(middle, middle)
    camera = Camera(middle, level + 6, middle - 50)
    row, column = pixel(camera, middle, level, middle)
    depth = renderers["fine"].depth(world, camera)
    assert depth[row, column] == pytest.approx(50, rel=0.05)
    # Only water changes with the clock, and only a mirror of the shore is not blue there.
    now, later = (
        renderers["fine"].render(world, camera, weather="clear", clock=clock) for clock in (0, 3)
    )
    assert difference(now[row:], later[row:]) > 0.1 and (now[:80] == later[:80]).all()
    assert now[row, :, 2].mean() < 0.8 * now[5, :, 2].mean()


def test_trees_take_their_colour_from_the_land_that_they_stand_on():
    """Far from the home lane, a border between terrains lies later than in it."""
    red, blue = (coloured(LEVEL, wooded=1, woods=c) for c in ("#802010", "#102080"))
    world, late = World(Route((Leg(0, red), Leg(4, blue))), 3), 0
    for column in range(20, 200, 9):
        key = x, distance = column * TILE, 12 * TILE
        paint = world.source.paint(world.source.patch(x - 1, distance - 1, 66, 66), *key, 1)[0]
        trees = trees_of(world.tiles, (0, column, 12))
        trees = trees[trees[:, 4] < BUSH]
        ratio = np.log(paint[..., 0].mean() / paint[..., 2].mean())
        if len(trees) > 500 and abs(ratio) > 1:
            assert (trees[:, 5].mean() > trees[:, 7].mean()) == (ratio > 0)
            late += ratio > 0
    assert late and world.terrain_at(12 * TILE) == blue


def test_bushes_and_boulders_stand_on_dry_ground():
    world = World("canyon", 7, wraps=True)
    things = np.concatenate(
        [trees_of(world.tiles, (0, i, 0)) + np.eye(8)[0] * i * TILE for i in range(8)]
    )
    assert (things[:, 4] >= BOULDER).sum() > 20 < (things[:, 4] // 2 == BUSH // 2).sum()
    assert np.isnan(world.water(things[:, 0], things[:, 2])).mean() > 0.99


def test_from_above_no_crown_cuts_another_off(monkeypatch):
    """Whatever cards cover without any depth test, they cover with it."""
    woods = World(coloured(LEVEL, wooded=1, woods="#207020"), wraps=True)
    frame = Frame(Shot(woods, Camera(altitude=19, pitch=-90), Look(weather="clear")))
    rewrite(monkeypatch, "trees/card.frag", "vec4(light + hazy, 1.0)", "vec4(9.0, 0.0, 0.0, 1.0)")
    with Offscreen(SIZE, "fine") as offscreen:
        tested = offscreen.picture(frame)[..., 0] > 200
    monkeypatch.setattr("flyby.render.shaded.trees.depth_test", lambda *_: nullcontext())
    with Offscreen(SIZE, "fine") as offscreen:
        untested = offscreen.picture(frame)[..., 0] > 200
    assert untested.mean() > 0.3 and (untested & ~tested).mean() < 0.01


def test_a_moving_sun_grows_and_paints_nothing_again(renderers, monkeypatch):
    world, camera = World("desert", 5, wraps=True), Camera(altitude=60)
    with Offscreen(SIZE, "fast") as offscreen:
        monkeypatch.setattr("flyby.render.clipmap.scout.Scout.follow", lambda *_: None)
        offscreen.picture(Frame(Shot(world, camera)))
        for name in ("patch", "paint"):
            monkeypatch.setattr(world.source, name, None)
        moved = [
            offscreen.picture(Frame(Shot(world, camera, Look(time_of_day=h)))) for h in (7.1, 17.2)
        ]
    monkeypatch.undo()
    assert (moved[1] == renderers["fast"].render(world, camera, time_of_day=17.2)).all()


def test_what_a_picture_grew_answers_the_worlds_questions_too(renderers, monkeypatch):
    world = World(TERRAINS["plains"], 11, wraps=True)
    renderers["fast"].render(world, Camera(256, 60, 0, pitch=-90), "wireframe")
    wanted = world.source.patch(0, 51, 512, 1).ground[0]
    monkeypatch.setattr(world.source, "patch", None)
    assert (world.curve(1) == wanted).all() and world.height(9, 51) == max(wanted[9], 0)


def test_a_painter_grows_ground_in_the_background_when_asked(fine):
    shot = Shot(flyby.World("islands", 12, wraps=True), Camera())
    with fine.ctx:
        painter = fine.stage.painter
    assert not painter.prepare(shot, SIZE)
    until(lambda: painter.prepare(shot, SIZE), "the ground")
