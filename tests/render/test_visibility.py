"""Both ways of finding each pixel's ground, against rays marched through the world itself."""

import numpy as np
import pytest

import flyby
from flyby import Camera, World
from flyby.model.frame import Frame
from flyby.model.lens import make_lens
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen
from flyby.render.visibility.finder import PATHS
from tests.conftest import SIZE
from tests.landscapes import LEVEL, WALL, difference
from tests.render.views import pixel

ISLANDS = World("islands", 7, wraps=False)
ATTITUDES = [
    (0, 0, 0),
    (37, -20, 25),
    (180, -55, 90),
    (-135, -90, 0),
    (45, -80, 160),
    (270, -12, 180),
]


@pytest.fixture(scope="module", params=PATHS)
def offscreen(request):
    with pytest.MonkeyPatch.context() as patch, Offscreen(SIZE, "fine") as offscreen:
        patch.setenv("FLYBY_PATH", request.param)
        offscreen.picture(Frame(Shot(World(LEVEL, wraps=True), Camera())))
        patch.undo()
        yield offscreen


def depths(offscreen, world, camera):
    """Of each pixel; the sky's is infinite."""
    offscreen.picture(Frame(Shot(world, camera)))
    with offscreen.ctx:
        hits = np.frombuffer(offscreen.stage.painter.seen.hits.read(), np.int32)
    width, height = offscreen.size
    with np.errstate(divide="ignore"):
        return 1 / (np.hstack(hits.reshape(-1, height, 4))[:, :width] & ~255).view(np.float32)


def rays(camera, size=SIZE):
    rows, columns = np.mgrid[: size[1], : size[0]]
    return np.stack([columns, rows, rows * 0 + 1], axis=2) @ make_lens(camera, size).from_centres


def test_yaw_pitch_and_bank_are_true_turns_in_that_order():
    def axes(**angles):
        right, down, _ = make_lens(Camera(**angles), (2, 2)).to_ray
        ahead = np.array([1, 1, 1]) @ make_lens(Camera(**angles), (2, 2)).to_ray
        return np.array([right / np.linalg.norm(right), -down / np.linalg.norm(down), ahead])

    assert axes(yaw=90) == pytest.approx(np.array([[0, 0, -1], [0, 1, 0], [1, 0, 0]]))
    assert axes(bank=90) == pytest.approx(np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]))
    turned = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
    assert axes(yaw=90, pitch=90, bank=90) == pytest.approx(turned, abs=1e-5)
    assert axes(yaw=400, bank=-700) == pytest.approx(axes(yaw=40, bank=20))


@pytest.mark.parametrize("quality", ["fast", "fine"])
@pytest.mark.parametrize(("yaw", "pitch", "bank"), [*ATTITUDES, (0, 90, 0), (10, 60, 45)])
def test_every_pixel_meets_level_ground_where_its_ray_does(offscreen, quality, yaw, pitch, bank):
    """Odd sides put a pixel's centre at the vanishing point, and on the diagonals."""
    offscreen.quality, offscreen.size = quality, (161, 91)
    camera = Camera(256, 110, 0, bank, pitch, yaw, fov=100)
    found, down = (
        depths(offscreen, World(LEVEL, wraps=True), camera),
        -rays(camera, offscreen.size)[..., 1],
    )
    offscreen.quality, offscreen.size = "fine", SIZE
    assert 1 / found[down > 0.1] == pytest.approx(down[down > 0.1] / 100, rel=0.05, abs=1e-5)
    assert np.isinf(found[down < -0.02]).all()


@pytest.mark.parametrize(("yaw", "pitch", "bank"), ATTITUDES)
def test_near_pixels_lie_on_the_worlds_own_ground_with_none_in_the_way(offscreen, yaw, pitch, bank):
    camera = Camera(-700.3, ISLANDS.height(-700.3, 90.6) + 25, 90.6, bank, pitch, yaw)
    found = depths(offscreen, ISLANDS, camera)[::7, ::7]
    offsets = (rays(camera)[::7, ::7] * np.minimum(found, 1e4)[..., None]).reshape(-1, 3)
    offsets = offsets[np.hypot(offsets[:, 0], offsets[:, 2]) < 110]
    x, y, z = (offsets * np.linspace(0.05, 1, 20)[:, None, None]).transpose(2, 0, 1)
    above = camera.altitude + y - ISLANDS.height(camera.x + x, camera.distance + z)
    assert len(offsets) > 30
    assert np.percentile(np.abs(above[-1]), 97) < 0.3
    assert np.percentile(above.min(axis=0), 3) > -0.5


@pytest.mark.parametrize("yaw", [0, 90, 200, 315])
def test_there_is_real_ground_far_beyond_4000_units_with_no_crack(offscreen, yaw):
    camera = Camera(256, 1000, 0, pitch=-24, yaw=yaw)
    found = depths(offscreen, ISLANDS, camera)
    down = -rays(camera)[..., 1]
    assert np.isfinite(found[down > 0.125]).all()
    far = np.isfinite(found) & (found > 5000)
    assert np.ptp(camera.altitude - down[far] * found[far]) > 30  # not a flat plane


def test_rising_through_the_levels_of_detail_nothing_pops(offscreen):
    """A hair's breadth of flight, across the place where every level's tiles change."""
    before, after = (
        offscreen.picture(Frame(Shot(ISLANDS, Camera(shift, 300, shift, pitch=-15, yaw=45))))
        for shift in (-0.001, 0.001)
    )
    assert (np.abs(before.astype(int) - after).max(axis=2) > 12).sum() < 12


@pytest.mark.parametrize("quality", ["fast", "fine"])
@pytest.mark.parametrize("bank", [0, 70, 200])
def test_silhouettes_are_smooth(offscreen, quality, bank):
    """Along a black wall's edge against the sky, pixels take shades in between."""
    black = dict.fromkeys(("rock", "layers", "low", "patches", "high", "scree"), "#000000")
    colours = flyby.Palette(**black, clouds=0, haze=0, wooded=0)
    world = World(flyby.Terrain(**vars(WALL) | {"colours": colours}), wraps=True)
    camera, offscreen.quality = Camera(270, 30, 0, bank, 10, 10), quality
    blue = offscreen.picture(Frame(Shot(world, camera)))[..., 2]
    offscreen.quality = "fine"
    between = []
    sky = blue > 100
    for row, column in np.argwhere(sky[1:-1, 1:-1] != sky[2:, 2:])[::3]:
        around = blue[row : row + 4, column : column + 4]
        # In linear light, a pixel that is a quarter covered still looks nine tenths as bright.
        between.append((np.abs(around / around.max() - 0.52) < 0.42).any())
    assert len(between) > 30
    assert np.mean(between) > 0.8


def test_a_veil_hides_far_ground_and_then_all(offscreen):
    camera = Camera(256, 200, 0, pitch=-15)

    def seen(terrain, veil):
        return offscreen.picture(Frame(Shot(World(terrain, 7, wraps=True), camera, veil=veil)))

    assert difference(seen("plains", 1.0), seen("islands", 1.0)) < 0.01
    plains, islands = seen("plains", 0.5), seen("islands", 0.5)
    far = pixel(camera, 256, 0, 480)[0]
    assert difference(plains[: far - 30], islands[: far - 30]) < 0.3 < difference(plains, islands)
