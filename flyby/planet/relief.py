"""Smooth maps over a planet's plane, from which the shaders paint its rock and caves."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw

from flyby.planet.chance import Field, lattice, noise
from flyby.planet.outline import Points
from flyby.planet.planet import Planet

RELIEF_EXTENT = 1.5  # the maps span this far each way from the planet's centre

RELIEF_SIDE = 640  # texels
_TEXEL = 2 * RELIEF_EXTENT / RELIEF_SIDE
_OVERSAMPLE = 4
_FAULTS = 17
_WIDEST_CAVE = 0.2  # a narrower gap has rock behind it, not sky


@dataclass(frozen=True, eq=False)
class Relief:
    """Two (side, side, 4) maps, indexed [y, x]."""

    rock: Field  # the stratum's own radius, soil, facing the sun, depth from 0 to 1
    air: Field  # the stratum's own radius, back wall, shadow on that wall, depth


@lru_cache(maxsize=1)
def relief_of(planet: Planet) -> Relief:
    """The maps of one planet. The last are kept, so that another thread may make them early."""
    axis = ((np.arange(RELIEF_SIDE) + 0.5) * _TEXEL - RELIEF_EXTENT).astype(np.float32)
    radius = np.hypot(axis, axis[:, None])
    bevel, near = _blurs(_coverage(planet.polygons), 0.013, 0.035)
    wall, bulk = _blurs(_coverage(_back_wall(planet)), 0.035, 0.12)

    def mottle(wavelength: float) -> Field:
        return noise(planet.seed, f"relief {wavelength}", axis, wavelength)

    # Strata are circles, folded by noise and drawn up into the high ground.
    layer = radius + 0.3 * (1 - bulk)
    layer += 0.05 * mottle(0.3) + 0.02 * mottle(0.08) + 0.007 * mottle(0.025)
    # Faults shift them along lines that run roughly down to the core.
    bearing = np.arctan2(axis[:, None], axis) + 0.12 * mottle(0.23) + 0.012 * mottle(0.03)
    throw = lattice(planet.seed, "faults", (1, _FAULTS))[0]
    blocks = throw[np.floor(bearing * (_FAULTS / math.tau)).astype(int) % _FAULTS]
    layer += 0.03 * _blurs(blocks, 0.003)[0] * np.clip(radius * 3 - 1, 0, 1)

    # The cut face is lit as if it bulged from its edges and were broken into facets.
    facets = 0.16 * np.abs(mottle(0.07)) + 0.075 * np.abs(mottle(0.028)) + 0.02 * mottle(0.012)
    rise_y, rise_x = np.gradient(bevel + 0.9 * near + 1.6 * facets, _TEXEL)
    sunward = -(0.86 * rise_x + 0.51 * rise_y) / 40
    rise_y, rise_x = np.gradient(bevel, _TEXEL)
    upward = -(rise_x * axis + rise_y * axis[:, None]) / radius / (np.hypot(rise_x, rise_y) + 3)
    # Above 0 in a band under ground that faces up, and the band thins as the slope grows.
    soil = 0.3 + 0.66 * np.clip(upward * 1.5, -1, 1) - bevel
    return Relief(
        rock=np.dstack([layer, soil, sunward, bulk * (0.6 + 0.4 * near)]).astype(np.float32),
        air=np.dstack([layer, wall, bevel + 0.5 * near + 3 * facets, bulk]).astype(np.float32),
    )


def _back_wall(planet: Planet) -> tuple[Points, ...]:
    """The rock with its narrow gaps closed."""
    rock = shapely.MultiPolygon([shapely.Polygon(ring) for ring in planet.polygons])
    closed = rock.simplify(0.004).buffer(_WIDEST_CAVE / 2).buffer(-_WIDEST_CAVE / 2)
    return tuple(shapely.get_coordinates(part.exterior) for part in shapely.get_parts(closed))


def _coverage(rings: tuple[Points, ...]) -> Field:
    """How much of each texel lies inside the rings."""
    image = Image.new("L", (RELIEF_SIDE * _OVERSAMPLE,) * 2)
    for ring in rings:
        pixels = (ring + RELIEF_EXTENT) * (_OVERSAMPLE / _TEXEL)
        ImageDraw.Draw(image).polygon(pixels.ravel().tolist(), fill=255)
    return np.asarray(image.reduce(_OVERSAMPLE), np.float32) / np.float32(255)


def _blurs(image: Field, *widths: float) -> list[Field]:
    """Gaussian blurs with these standard deviations. Pillow's have only 8 bits, which bands."""
    spectrum = np.fft.rfft2(image)
    squared = (
        np.fft.fftfreq(RELIEF_SIDE, _TEXEL)[:, None] ** 2
        + np.fft.rfftfreq(RELIEF_SIDE, _TEXEL) ** 2
    )
    gains = (np.exp(np.maximum(-2 * (np.pi * width) ** 2 * squared, -30)) for width in widths)
    return [np.fft.irfft2(spectrum * gain.astype(np.float32)).astype(np.float32) for gain in gains]
