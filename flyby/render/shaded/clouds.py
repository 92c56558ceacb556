"""Where the clouds lie, and the two tiling patterns that shape them."""

from functools import cache, lru_cache
from statistics import NormalDist

import moderngl
import numpy as np

from flyby.render.gl.resources import Owner
from flyby.render.shaded.atmosphere import Singles

CLOUD_TILE = 16_384.0  # units across the map of where clouds stand
BILLOWS_ACROSS, BILLOW_LAYERS = 96, 48  # voxels in the pattern of billows
_MAP_SIDE = 256


@lru_cache(maxsize=4)
def cloud_threshold(clouds: float) -> float:
    """Clouds stand where the map, in standard deviations, is above this."""
    share = float(np.interp(clouds, (0, 0.1, 0.5, 0.8, 1), (1e-9, 0.02, 0.2, 0.75, 0.9999)))
    return -NormalDist().inv_cdf(share)


@cache
def _map() -> Singles:
    """Heaps some hundreds of units wide, gathered into fields."""
    waves = np.hypot(np.fft.fftfreq(_MAP_SIDE)[:, None], np.fft.rfftfreq(_MAP_SIDE)) * _MAP_SIDE
    sizes = waves / (24.0 + waves * waves) * np.exp(-((waves / 34.0) ** 2)) / (1.0 + waves / 30.0)
    turns = np.random.RandomState(1).random_sample(sizes.shape)
    heaps = np.fft.irfft2(sizes * np.exp(2j * np.pi * turns))
    deviations: Singles = (heaps / heaps.std()).astype(np.float32)
    return deviations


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
def _billows() -> bytes:
    """Each texel holds its own layer and the next, so that one read serves between them.

    Red and green have all three sizes of billow. Blue and alpha lack what `fast` is too coarse for.
    """
    dice, whole = np.random.RandomState(2), (BILLOW_LAYERS, BILLOWS_ACROSS, BILLOWS_ACROSS)
    large, middle = _bubbles(whole, 24, dice), _bubbles(whole, 12, dice)
    small = np.tile(_bubbles((24, 48, 48), 6, dice), (2, 2, 2))
    texels = np.empty((*whole, 4), np.uint8)
    for channel, billows in ((0, large + 0.5 * middle + 0.24 * small), (2, large + 0.5 * middle)):
        texels[..., channel] = (128 + 225 * (billows - billows.mean())).clip(0, 255)
        texels[..., channel + 1] = np.roll(texels[..., channel], -1, axis=0)
    return texels.tobytes()


class CloudPatterns(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self.map = self.add(ctx.texture((_MAP_SIDE, _MAP_SIDE), 1, _map(), dtype="f4"))
        size = BILLOWS_ACROSS, BILLOWS_ACROSS, BILLOW_LAYERS
        self.billows = self.add(ctx.texture_array(size, 4, _billows()))
