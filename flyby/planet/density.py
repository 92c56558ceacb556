"""A planet's rock as a field on a grid: positive inside, and roughly a distance near zero.

Changing any number here changes every seed's planet.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from flyby.base.seeds import Seed
from flyby.planet.chance import Field, noise, pick, uniform

EXTENT = 1.4  # the grid spans -EXTENT to EXTENT; the mean radius is about 1
_CEILING = 1.34  # no rock lies farther out, so every contour closes
_CORE = 0.4  # no cave goes deeper
_PEAKS = 13
_ZIGZAG = ((0.1, 1.0), (-0.45, -0.05))  # the heights of summits and of passes
_BLEND = 0.06  # how far past its edge a blob shapes the field; more than the roughness moves it


@dataclass(frozen=True)
class _Style:
    hills: float  # height of the broad relief
    peaks: float  # height of the sharp ridges
    crags: float  # height of the noise that is steep enough to overhang
    ledges: float  # how far hard strata stand out from soft ones
    towers: int = 0
    islets: int = 0


_STYLES = {
    "plains": _Style(hills=0.06, peaks=0.03, crags=0.075, ledges=0.006),
    "mountains": _Style(hills=0.06, peaks=0.24, crags=0.07, ledges=0.005),
    "desert": _Style(hills=0.06, peaks=0.05, crags=0.125, ledges=0.019, towers=2),
    "islands": _Style(hills=0.05, peaks=0.04, crags=0.085, ledges=0.010, islets=8),
    "spires": _Style(hills=0.05, peaks=0.03, crags=0.06, ledges=0.007, towers=15),
}


@dataclass(frozen=True)
class _Blob:
    """A disc, cut flat at the radii `floor` and `roof` so that there is somewhere to land."""

    angle: float
    radius: float
    size: float
    floor: float = 0.0
    roof: float = EXTENT


def grid_axis(grid: int) -> Field:
    """The coordinates of the grid's columns, and of its rows."""
    return np.linspace(-EXTENT, EXTENT, grid).astype(np.float32)


def density(seed: Seed, climate: str, grid: int) -> Field:
    """The field on `grid` x `grid` points."""
    style = _STYLES[climate]
    axis = grid_axis(grid)
    radius = np.sqrt(axis * axis + (axis * axis)[:, None])

    def octave(wavelength: float, height: float) -> Field:
        return noise(seed, f"rock {wavelength}", axis, wavelength) * np.float32(height)

    def solid(blobs: Iterator[_Blob]) -> Field:
        return _union(blobs, axis, radius)

    rock = 1 - radius + octave(0.31, style.hills) + octave(0.095, style.crags)
    rock += _peaks(seed, axis) * np.float32(style.peaks)
    if style.towers or style.islets:
        rock = np.where(rock > -_BLEND, rock, np.float32(-_BLEND))
        rock = np.maximum(rock, solid(_outcrops(seed, style)))
    rock += _strata(radius) * np.float32(style.ledges)
    hollow = solid(_caves(seed, mouth=1.12 + style.peaks / 2))
    # Past the blobs' reach `hollow` is flat and says nothing about the rock.
    rock = np.where(hollow > -_BLEND, np.minimum(rock, -hollow), rock)
    roughness = np.clip(0.75 + octave(0.17, 0.8), 0.25, 1.2)
    rock += roughness * (octave(0.043, 0.022) + octave(0.019, 0.011) + octave(0.009, 0.004))
    field: Field = np.minimum(rock, _CEILING - radius)
    return field


def _peaks(seed: Seed, axis: Field) -> Field:
    """A zigzag around the planet, of summits up to 1 and passes down to -0.45."""
    names, angles = zip(*_spread(seed, "peak", 2 * _PEAKS, 0.35), strict=True)
    heights = [uniform(seed, f"{name} height", *_ZIGZAG[i % 2]) for i, name in enumerate(names)]
    bearing = np.arctan2(axis[:, None], axis, dtype=np.float64)
    return np.interp(bearing, angles, heights, period=math.tau).astype(np.float32)


def _strata(radius: Field) -> Field:
    """A sawtooth in altitude: each layer widens upward, then ends in a level shelf."""
    phase = radius * 13
    phase -= np.floor(phase)
    teeth: Field = np.minimum(phase / 0.8, (1 - phase) / 0.2) * 2 - 1
    return teeth


def _union(blobs: Iterator[_Blob], axis: Field, radius: Field) -> Field:
    """How far each point lies inside any of the blobs."""
    inside = np.full_like(radius, -_BLEND)
    for blob in blobs:
        x, y = blob.radius * math.cos(blob.angle), blob.radius * math.sin(blob.angle)
        reach = blob.size + _BLEND
        columns = slice(*np.searchsorted(axis, (x - reach, x + reach)))
        rows = slice(*np.searchsorted(axis, (y - reach, y + reach)))
        depth = blob.size - np.sqrt((axis[columns] - x) ** 2 + (axis[rows, None] - y) ** 2)
        height = radius[rows, columns]
        # Doubling the slope at a cut halves the bumps that roughness raises on it.
        depth = np.minimum(depth, 2 * np.minimum(height - blob.floor, blob.roof - height))
        np.maximum(inside[rows, columns], depth, out=inside[rows, columns])
    return inside


def _spread(seed: Seed, purpose: str, count: int, jitter: float) -> Iterator[tuple[str, float]]:
    """A name and an angle for each of `count` features around the planet."""
    start = uniform(seed, purpose, 0, math.tau)
    for index in range(count):
        name = f"{purpose} {index}"
        yield name, start + math.tau * (index + uniform(seed, name, -jitter, jitter)) / count


def _outcrops(seed: Seed, style: _Style) -> Iterator[_Blob]:
    """Leaning towers, some with a flat cap, and flat-topped rocks that float."""
    for name, angle in _spread(seed, "tower", style.towers, 0.4):
        top = uniform(seed, f"{name} top", 1.14, 1.3)
        lean = uniform(seed, f"{name} lean", -0.13, 0.13)
        for rise in np.linspace(0, 1, 24).tolist():
            width = 0.014 + 0.06 * (1 - rise) ** 1.5
            yield _Blob(angle + lean * rise**2, 0.9 + (top - 0.9) * rise, width, roof=top)
        if uniform(seed, f"{name} cap") < 0.45:
            yield _Blob(angle + lean, top + 0.02, 0.07, roof=top + 0.005)
    for name, angle in _spread(seed, "islet", style.islets, 0.3):
        top = uniform(seed, f"{name} top", 1.22, 1.3)
        size = uniform(seed, f"{name} size", 0.045, 0.08)
        for side, share in ((-1, 0.6), (0, 1.0), (0.9, 0.7)):
            yield _Blob(angle + side * size * 0.7, top, size * share, roof=top)


def _caves(seed: Seed, mouth: float) -> Iterator[_Blob]:
    """Tunnels that wind down from radius `mouth`, fork, and end in flat-floored chambers."""
    for name, angle in _spread(seed, "cave", pick(seed, "caves", (4, 4, 5, 5)), 0.22):
        side = pick(seed, f"{name} side", (-1, 1))
        length = mouth - 1 + uniform(seed, f"{name} length", 0.25, 0.85)
        trunk = list(_tunnel(seed, name, angle, mouth, side, length))
        yield from trunk
        if uniform(seed, f"{name} forks") < 0.6:
            fork = trunk[len(trunk) * 3 // 5]
            length = uniform(seed, f"{name} fork length", 0.22, 0.4)
            yield from _tunnel(seed, f"{name} fork", fork.angle, fork.radius, -side, length)


def _tunnel(
    seed: Seed, name: str, angle: float, radius: float, side: int, length: float
) -> Iterator[_Blob]:
    step = 0.02
    bend, swell = (uniform(seed, f"{name} {what}", 0, math.tau) for what in ("bend", "swell"))
    for index in range(int(length / step)):
        along = index * step
        yield _Blob(angle, radius, 0.046 + 0.008 * math.sin(swell + 21 * along))
        # From straight down. Tunnels dive through the crust and level out below it.
        slant = (0.2 if radius > 0.86 else 0.8) + 0.75 * math.sin(bend + 13 * along)
        angle += side * step * math.sin(slant) / radius
        radius = max(radius - step * math.cos(slant), _CORE + 0.05)
    size = uniform(seed, f"{name} chamber", 0.08, 0.12)
    for ahead, share in ((0.3, 1.0), (1.1, 0.75)):
        centre = angle + side * ahead * size / radius
        yield _Blob(centre, radius - 0.015, size * share, floor=radius - 0.045)
