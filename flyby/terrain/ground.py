"""Runs the steps that make a terrain's ground, in their order."""

from flyby.terrain import relief
from flyby.terrain.kind import DISTRIBUTIONS, VALLEY, Terrain
from flyby.terrain.midpoint import displacement, outline
from flyby.terrain.noise import Floats, mix

MARGIN = relief.SLOPE_REACH


def grow_ground(terrain: Terrain, tracks: Floats, key: int, first_row: int, period: int) -> Floats:
    """Heights from `first_row` on. `tracks` has MARGIN more rows than that at either end."""
    inner = slice(MARGIN, -MARGIN)
    rows = outline(tracks, terrain.rounding)
    if terrain.crags:
        relief.add_crags(rows, mix(key, 1), first_row - MARGIN, period, terrain.crags)
    lively = relief.liveliness(rows, terrain.calm_below)
    if terrain.ridges:
        heights = terrain.ridges * lively
        relief.add_ridges(rows, mix(key, 2), first_row - MARGIN, period, heights)

    distribution = DISTRIBUTIONS.index(terrain.distribution)
    rough = displacement(tracks[inner], mix(key, 3), first_row, terrain.hurst, distribution, period)
    # Ridges and gullies have an H of about 0.9. For the ground to have a lower one, displacement
    # must outweigh them.
    outweighing = (0.5 * terrain.ridges + 3.0 * terrain.gullies) * max(0.8 - terrain.hurst, 0.0)
    rough *= terrain.roughness + outweighing
    if terrain.gullies:
        cuts = relief.gullies(rows, mix(key, 4), first_row, period)
        rough += terrain.gullies * cuts
    rows = rows[inner] + lively[inner] * rough

    if terrain.dunes:
        relief.add_dunes(rows, mix(key, 5), first_row, period, terrain.dunes)
    if terrain.spires:
        valley = tracks[inner, VALLEY, 0].copy()
        relief.add_spires(rows, mix(key, 6), first_row, period, terrain.spires, valley)
    if terrain.terraces:
        relief.add_terraces(rows, terrain.terraces)
    if terrain.beaches:
        relief.add_beaches(rows, terrain.beaches)
    return rows
