import numpy as np
import pytest

import flyby
from flyby.model.look import MODES
from tests.landscapes import LEVEL, shaped

PALETTE = "000000 0049FF 0092FF FF6D00 24246D 244992 2449D8 6D6DDB 6D92B6 6DB6DB"


@pytest.fixture(scope="module")
def native():
    with flyby.Renderer((256, 256), "fast") as renderer:
        yield renderer


@pytest.mark.parametrize("mode", MODES)
def test_it_is_256_whole_pixels_wide_in_the_ataris_palette_under_a_black_sky(mode):
    world = flyby.World("islands", 4, wraps=True)
    with flyby.Renderer((800, 450)) as renderer:
        picture = renderer.render(world, flyby.Camera(altitude=70), mode, retro=True)
    used = {bytes(colour).hex().upper() for colour in np.unique(picture.reshape(-1, 3), axis=0)}
    assert len(used) >= 3
    assert used <= set(PALETTE.split())
    view = picture[:, 16:-16]
    assert (view == view[::3, ::3].repeat(3, axis=0).repeat(3, axis=1)).all()
    assert not (picture[:, :16].any() or picture[:, -16:].any() or picture[:100].any())


@pytest.mark.parametrize("depth", [153, 204, 306, 357, 408])
def test_a_curve_shows_256_samples_scaled_by_255_over_its_depth(native, depth):
    picture = native.render(
        flyby.World(LEVEL, wraps=True), flyby.Camera(altitude=81), "wireframe", retro=True
    )
    row = int(128 + 71 * 0.4 * 255 / depth + 0.5)
    assert picture[row].any(axis=1).sum() == pytest.approx(min(256 * 255 / depth, 256), abs=2)


@pytest.mark.parametrize(("k", "zoomed"), [(2, True), (7, False)])
def test_a_zoomed_curve_is_interpolated_and_a_shrunk_one_skips_samples(native, k, zoomed):
    """The far curve is the skyline, because the ground rises towards it."""
    jagged = shaped((200,) * 7, roughness=22, hurst=0.1)
    world = flyby.World(flyby.Route((flyby.Leg(-30, LEVEL), flyby.Leg(-2, jagged))), 1, wraps=True)
    camera = flyby.Camera(300.25, world.curve(k).mean() - 5, 0)
    picture = native.render(world, camera, "wireframe", retro=True).any(axis=2)
    depth, columns = 51 * k, np.arange(70, 186)
    x = camera.x + (columns + 0.5 - 128) * depth / 255

    def share_lit(heights):
        rows = np.ceil(128 - (heights - camera.altitude) * 0.4 * 255 / depth - 0.5).astype(int)
        return (picture[rows, columns] & (zoomed | ~picture[rows - 1, columns])).mean()

    between = share_lit(np.interp(x, np.arange(512), world.curve(k)))
    skipping = share_lit(world.curve(k)[x.astype(int)])
    assert between == 1 > skipping if zoomed else skipping > between + 0.2


@pytest.mark.parametrize("mode", MODES)
def test_on_the_course_the_land_lies_low_between_a_black_sky_and_the_panel(mode):
    world = flyby.World("canyon", 58, wraps=True)
    with flyby.Renderer((256, 144)) as renderer:
        for camera in flyby.autopilot(world)[::300][:4]:
            lit = renderer.render(world, camera, mode, retro=True).any(axis=2)
            assert lit[:24].mean() < 0.05 < lit[72:128].mean() + 0.03
            assert not lit[128:].any()
