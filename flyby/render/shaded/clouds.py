"""Where the clouds lie, and the two tiling patterns that shape them."""

from functools import cache, lru_cache
from statistics import NormalDist

import moderngl
import numpy as np

from flyby.render.clipmap.maps import Singles
from flyby.render.gl.resources import Owner

CLOUD_TILE = 16_384.0  # units across the map of where clouds stand
BILLOWS_ACROSS, BILLOW_LAYERS = 96, 48  # voxels in the pattern of billows
MAP_SIDE, MAP_RANGE = 256, 4.0  # texels, and the deviations either way that 8 bits span


@lru_cache(maxsize=4)
def cloud_threshold(clouds: float) -> float:
    """Clouds stand where the map, in standard deviations, is above this."""
    share = float(np.interp(clouds, (0, 0.1, 0.5, 0.8, 1), (1e-9, 0.02, 0.2, 0.75, 0.9999)))
    return -NormalDist().inv_cdf(share)


@cache
def _map() -> bytes:
    """Heaps some hundreds of units wide, gathered into fields. A texel has its cell's corners."""
    waves = np.hypot(np.fft.fftfreq(MAP_SIDE)[:, None], np.fft.rfftfreq(MAP_SIDE)) * MAP_SIDE
    sizes = waves / (24.0 + waves * waves) * np.exp(-((waves / 34.0) ** 2)) / (1.0 + waves / 30.0)
    turns = np.random.RandomState(1).random_sample(sizes.shape)
    heaps = np.fft.irfft2(sizes * np.exp(2j * np.pi * turns))
    corners = [np.roll(heaps, (-down, -right), (0, 1)) for down in (0, 1) for right in (0, 1)]
    return _bytes(np.stack(corners, -1) * (127.5 / MAP_RANGE / heaps.std()))


def _bytes(levels: Singles) -> bytes:
    """From either side of 0."""
    return (levels + 128).clip(0, 255).astype(np.uint8).tobytes()


def _bubbles(shape: tuple[int, int, int], cell: int, dice: np.random.RandomState) -> Singles:
    """A dome round a random point in each cell: 1 at its heart, and about 0.5 where two meet."""
    reach = np.arange(-cell, cell + 1, dtype=np.float32) / cell
    nearest = np.ones([side + 2 * cell for side in shape], np.float32)
    dome = reach[:, None, None] ** 2 + reach[:, None] ** 2 + reach**2
    corners = np.argwhere(np.ones([side // cell for side in shape])) * cell
    for corner in (corners + dice.randint(cell, size=corners.shape)).tolist():
        part = nearest[tuple(slice(at, at + len(reach)) for at in corner)]
        np.minimum(part, dome, out=part)
    for axis, side in enumerate(shape):  # what overhangs comes round
        folded = nearest.swapaxes(0, axis)
        np.minimum(folded[: 2 * cell], folded[side:], out=folded[: 2 * cell])
        nearest = folded[:side].swapaxes(0, axis)
    return 1.0 - nearest


@cache
def _billows() -> tuple[bytes, bytes]:
    """All three sizes, and then the two larger alone. See shaders/shaded/clouds.glsl."""
    dice, whole = np.random.RandomState(2), (BILLOW_LAYERS, BILLOWS_ACROSS, BILLOWS_ACROSS)
    large = 225 * (_bubbles(whole, 24, dice) + 0.5 * _bubbles(whole, 12, dice))
    every = large + 54 * np.tile(_bubbles((24, 48, 48), 6, dice), (2, 2, 2))
    large, every = large - large.mean(), every - every.mean()
    layers = every, np.roll(every, -1, 0), large, np.roll(large, -1, 0)
    slopes = (np.roll(large, -1, axis) - np.roll(large, 1, axis) for axis in (2, 0, 1))
    return _bytes(np.stack(layers, -1)), _bytes(np.stack([*slopes, large], -1)[::2, ::2, ::2])


class CloudPatterns(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        every, large = _billows()
        across, layers = BILLOWS_ACROSS, BILLOW_LAYERS
        self.map = self.add(ctx.texture((MAP_SIDE, MAP_SIDE), 4, _map()))
        self.billows = self.add(ctx.texture_array((across, across, layers), 4, every))
        halved = across // 2, across // 2, layers // 2
        self.large_billows = self.add(ctx.texture_array(halved, 4, large))
        self.map.filter = self.large_billows.filter = moderngl.NEAREST, moderngl.NEAREST
