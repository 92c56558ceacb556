from dataclasses import replace

import numpy as np
import pytest
import shapely

from flyby.planet.galaxy import neighbours
from flyby.planet.palette import OFFSET_COLOUR, SITE_COLOURS, rgb
from flyby.planet.planet import make_planet
from flyby.planet.view import GalaxyView, Lander, OrbitView, Viewport
from flyby.render.gl.context import open_context
from flyby.render.space.backdrop import Shapes, Uniforms
from flyby.render.space.orbit import OrbitPainter

SIZE = (480, 360)


@pytest.fixture(scope="module")
def draw():
    ctx = open_context()
    painter = OrbitPainter(ctx)

    def picture(view, size=SIZE):
        framebuffer = ctx.simple_framebuffer(size)
        painter.draw(view, framebuffer)
        pixels = np.frombuffer(framebuffer.read(components=4), np.uint8)
        assert ctx.error == "GL_NO_ERROR"
        return pixels.reshape(size[1], size[0], 4).astype(int)

    picture.ctx = ctx
    yield picture
    painter.release()
    ctx.release()


@pytest.fixture(scope="module")
def orbit():
    return OrbitView(make_planet(9))


def at(picture, view, point):
    x, y = view.viewport.to_pixels(point, SIZE)
    return picture[int(y), int(x), :3]


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (201, 77)])
def test_any_size_is_filled_with_opaque_pixels(draw, orbit, size):
    for view in (replace(orbit, edges=True, selected=0), GalaxyView(neighbours(7), selected=0)):
        assert (draw(view, size)[..., 3] == 255).all()


def test_site_marks_lie_where_the_viewport_puts_their_labels(draw, orbit):
    view = replace(orbit, viewport=Viewport((0.1, -0.05), 1.1))
    picture = draw(view)
    for site in view.planet.sites:
        expected = np.multiply(rgb(SITE_COLOURS[site.kind]), 255)
        assert at(picture, view, site.position) == pytest.approx(expected, abs=40)


def test_selecting_highlights_that_site_or_planet(draw, orbit):
    chart = GalaxyView(neighbours(7))
    for view, places in ((orbit, orbit.planet.sites), (chart, chart.stars)):
        change = np.abs(draw(replace(view, selected=2)) - draw(view)).max(axis=2)
        rows, columns = np.nonzero(change > 60)
        pixels = [view.viewport.to_pixels(place.position, SIZE) for place in places]
        near = [(np.hypot(columns - x, rows - y) < 26).sum() for x, y in pixels]
        assert near.pop(2) > 2 * max(near)


def test_a_cave_is_darker_than_the_rock_around_it(draw, orbit):
    cave = np.array(orbit.planet.sites[0].position)
    view = replace(orbit, viewport=Viewport(tuple(cave), 8))
    picture = draw(view)
    points = cave + np.mgrid[-0.15:0.15:20j, -0.15:0.15:20j].reshape(2, -1).T
    solid = shapely.contains_xy(shapely.Polygon(orbit.planet.polygons[0]), points)
    light = np.array([at(picture, view, point).sum() for point in points])
    assert np.median(light[solid]) > 2 * np.median(light[~solid])


def test_edges_show_the_offset_surface(draw, orbit):
    point = orbit.planet.accessible[0][100]
    view = replace(orbit, viewport=Viewport(tuple(point), 6))

    def nearest_to_its_colour(view):
        patch = draw(view, (720, 720))[358:362, 358:362, :3]
        return np.abs(patch - np.multiply(rgb(OFFSET_COLOUR), 255)).max(axis=2).min()

    assert nearest_to_its_colour(replace(view, edges=True)) < 40 < nearest_to_its_colour(view)


def test_a_frame_does_not_depend_on_what_was_drawn_before(draw, orbit):
    first = draw(orbit)
    for other in (
        replace(orbit, edges=True),
        replace(orbit, clock=3.0),
        replace(orbit, viewport=Viewport(zoom=2)),
        OrbitView(make_planet(1)),
        GalaxyView(neighbours(9)),
    ):
        assert not np.array_equal(draw(other), first)
        assert np.array_equal(draw(orbit), first)


def test_blending_is_left_off(draw, orbit):
    draw(orbit)
    ctx = draw.ctx
    framebuffer = ctx.simple_framebuffer((1, 1))
    framebuffer.clear(1.0, 1.0, 1.0, 1.0)
    # This pass writes no opacity, so with blending on the white would stay.
    framebuffer.use()
    Shapes(ctx, "patch", "patch").draw(
        Uniforms((1, 1), (0.5, 0.5), 1, 0), span=1, picture=ctx.texture((1, 1), 4, bytes(4))
    )
    assert max(framebuffer.read()) <= 1


def test_a_picture_has_no_seams_between_its_patches(draw, orbit):
    """Four patches meet at the core, which is smooth."""
    core = draw(replace(orbit, viewport=Viewport(zoom=5)))[170:190, 230:250, :3]
    assert max(np.abs(np.diff(core, axis=axis)).max() for axis in (0, 1)) < 10


def test_the_rocket_its_flame_and_its_path_are_where_the_viewport_puts_them(draw, orbit):
    empty = replace(orbit, viewport=Viewport((1.8, 0), 5, (1, 0)))
    lander = Lander((1.8, 0), (1, 0), (1, 0), 2.6, ((1.8, 0.1), (1.8, 0.2)), 1.0)
    picture = draw(replace(empty, lander=lander))
    hull, flame, path = (at(picture, empty, p) for p in ((1.795, 0), (1.77, 0), (1.8, 0.15)))
    assert hull.sum() > 400 and flame[0] > 200 and path[0] > 2 * path[1]
    wreck = draw(replace(empty, lander=replace(lander, wrecked=10.0)))
    assert np.array_equal(wreck, draw(empty))


def test_a_destroyed_disc_cracks_in_place_and_then_flies_apart(draw, orbit):
    far = replace(orbit, viewport=Viewport(zoom=0.6))
    rows, columns = np.indices(SIZE[::-1])
    outside = np.hypot(columns - 240, rows - 180) > 1.5 * far.viewport.scale(SIZE)
    whole, cracked, flown = (
        draw(replace(far, burst=burst))[..., :3].sum(axis=2) for burst in (None, 0.8, 5.0)
    )
    assert cracked[~outside].mean() > 1.2 * whole[~outside].mean()
    assert np.abs(cracked - whole)[outside].max() < 10
    assert (np.abs(flown - whole)[outside] > 30).sum() > 200
    assert flown[~outside].mean() < 0.5 * whole[~outside].mean()
