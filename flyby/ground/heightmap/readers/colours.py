"""Heights that are kept in a picture's channels: greys, Terrarium or Terrain-RGB."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.ground.grid import Heights
from flyby.ground.heightmap.raster import Values, bands

Pixels = Callable[[slice], NDArray[Any]]  # some rows, as (rows, columns, channels)

# The metres of one step in red, green and blue, of black, and the reds that ground can have.
_TERRARIUM = (256.0, 1.0, 1 / 256), -32768.0, (84, 163)
_TERRAIN_RGB = (6553.6, 25.6, 0.1), -10000.0, (0, 2)


def decode(name: str, pixels: Pixels, out: Heights, *, web_tile: bool = False) -> Values:
    """A clear pixel is a void. A `web_tile` may be so coarse that neighbours are unlike."""
    rows = np.unique(np.linspace(0, len(out) - 1, 48).astype(int)).tolist()
    trial = np.vstack([pixels(slice(j, j + 1)) for j in rows])
    white, channels = float(np.iinfo(trial.dtype).max), trial.shape[2]
    shown = trial[..., -1] > 0 if channels in (2, 4) else np.ones(trial.shape[:2], bool)
    trial = trial[..., :3].astype(int)
    weights, offset, values = (1.0, 0.0, 0.0), 0.0, Values(white, 1.0)
    if channels > 2 and np.ptp(trial[shown], axis=-1).max(initial=0) > 1:
        weights, offset = _encoding(name, trial, shown, white, 0.3 if web_tile else 0.7)
        values = Values(0.0, weights[2] if trial[..., 2].any() else weights[1], 1.0)
    for band in bands(*out.shape):
        part = pixels(band)
        out[band] = sum(w * part[..., i] for i, w in enumerate(weights) if w) + offset
        if channels in (2, 4):
            out[band][part[..., -1] == 0] = np.nan
        if offset:
            out[band][~part[..., :3].any(axis=-1)] = np.nan
    return values


def _encoding(
    name: str, trial: NDArray[Any], shown: NDArray[np.bool_], white: float, least: float
) -> tuple[tuple[float, float, float], float]:
    """In a number, green wraps round as red steps up. In a photograph they rise together."""
    shown = shown & trial.any(axis=-1)
    red, green = np.diff(trial[..., 0]), np.diff(trial[..., 1])
    stepping = (red != 0) & shown[:, 1:] & shown[:, :-1]
    wrapping = (red * green < 0) | (abs(green) > 60)
    reds = trial[..., 0][shown]
    if white == 255 and wrapping[stepping].sum() >= least * stepping.sum():
        for weights, offset, (low, high) in (_TERRARIUM, _TERRAIN_RGB):
            if ((reds >= low) & (reds <= high)).mean() > 0.995:
                return weights, offset
    raise InputError(
        f"{name} is a colour picture, not heights. To drape it over ground, give it with --image."
    )
