import math

import pytest

from flyby.planet.view import HALF_VIEW, MAX_ZOOM, MIN_ZOOM, Viewport

SIZE = (800, 600)


def test_the_planet_fits_the_shorter_side_with_y_up():
    assert Viewport().to_pixels((0, HALF_VIEW), SIZE) == (400, 0)
    assert Viewport().to_pixels((HALF_VIEW, 0), (600, 800)) == (600, 400)


@pytest.mark.parametrize("size", [SIZE, (1, 1), (0, 0)])
def test_pixels_and_points_convert_both_ways(size):
    view = Viewport((0.3, -0.2), 5)
    assert view.from_pixels(view.to_pixels((1, 0.5), size), size) == pytest.approx((1, 0.5))


def test_the_picture_follows_a_drag():
    assert Viewport().panned((30, -20), SIZE).to_pixels((0, 0), SIZE) == pytest.approx((430, 280))


@pytest.mark.parametrize("factor", [0.8, 3, 1e9])
def test_zooming_holds_the_point_under_the_pointer(factor):
    point = Viewport().from_pixels((500, 200), SIZE)
    zoomed = Viewport().zoomed(factor, (500, 200), SIZE)
    assert zoomed.to_pixels(point, SIZE) == pytest.approx((500, 200))


def test_the_planet_cannot_be_lost():
    assert Viewport().zoomed(math.inf, (0, 0), SIZE).zoom == MAX_ZOOM
    assert Viewport().zoomed(0, (0, 0), SIZE).zoom == MIN_ZOOM
    assert math.hypot(*Viewport().panned((1e9, 1e9), SIZE).centre) == pytest.approx(HALF_VIEW)
