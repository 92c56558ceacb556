"""Lays an image over the paint. Below its pixels, fractal grain and the ground's own shape show."""

import numpy as np

from flyby.base.jit import jit
from flyby.ground.fractal.noise import clamp, ramp
from flyby.ground.grid import Heights
from flyby.ground.heightmap.detail import SOIL_OFFSETS, SOIL_SCALES
from flyby.ground.heightmap.image import Image
from flyby.ground.heightmap.paint import mottle
from flyby.ground.heightmap.sampling import locate, taps, through
from flyby.ground.source import Patch

_FEATHER = 0.03  # of the image's shorter side, over which it gives way to the paint


@jit
def drape(
    image: Image, key: int, metres: float, patch: Patch, x: int, z: int, step: int, paint: Heights
) -> None:
    """Changes `paint`, of which the arguments are as for `paint_cover`."""
    length, width, pixels = paint.shape[1], paint.shape[2], image.pixels
    count, level, size = length * width, 0, image.spacing / metres
    while level < len(image.levels) - 1 and size * (2 << level) <= 1.5 * step:
        level += 1
    start, rows, columns = image.levels[level, 0], image.levels[level, 1], image.levels[level, 2]
    xs, zs, easts, norths = np.empty(count), np.empty(count), np.empty(count), np.empty(count)
    for n in range(count):
        xs[n], zs[n] = x + n % width * step, z + n // width * step
        easts[n], norths[n] = xs[n] * metres, zs[n] * metres
    places = locate(image.box, image.terms, image.slopes, easts, norths)
    grain = mottle(key, xs, zs, clamp(1.3 * size, 2.5, 90.0), 4 if size > 14.0 else 2, step)
    other = mottle(key ^ 1, xs, zs, clamp(0.5 * size, 2.5, 30.0), 3 if size > 14.0 else 1, step)
    blurry = ramp(0.7, 12.0, size)  # how much there is for the grain to do
    first_rows, first_columns = image.levels[0, 1], image.levels[0, 2]
    feather = _FEATHER * (first_rows if first_rows < first_columns else first_columns)

    for n in range(count):
        j, i = n // width, n % width
        column, row = places[0, n], places[1, n]
        beyond = clamp(abs(column - 0.5 * (first_columns - 1)) - 0.5 * first_columns, 0.0, np.inf)
        beyond += clamp(abs(row - 0.5 * (first_rows - 1)) - 0.5 * first_rows, 0.0, np.inf)
        depth = patch.water[j + 1, i + 1] - patch.ground[j + 1, i + 1]
        share = ramp(0.0, 1.0, 1.0 - beyond / feather) * (1.0 - ramp(0.0, 0.6, depth + 0.0))
        if not share:
            continue
        crease = patch.soil[j + 1, i + 1, 2] / SOIL_SCALES[2] - SOIL_OFFSETS[2]
        # A large pixel's edges are frayed, which makes shapes of what would be a blur.
        column += 0.3 * blurry * (grain[n] + 0.8 * crease)
        row += 0.3 * blurry * (other[n] + 0.8 * crease)
        across, u = taps(column, 1.0 / (1 << level), columns)
        down, v = taps(row, 1.0 / (1 << level), rows)
        red = green = blue = opacity = 0.0
        for b in range(4):
            for a in range(4):
                at = start + columns * down[b] + across[a]
                weight = through(u)[a] * through(v)[b] * pixels[at, 3]
                red, green = red + weight * pixels[at, 0], green + weight * pixels[at, 1]
                blue, opacity = blue + weight * pixels[at, 2], opacity + weight
        if opacity < 8.0:
            continue
        share *= ramp(8.0, 250.0, opacity)
        scale = 1.0 / (255.0 * opacity)
        srgb = red * scale, green * scale, blue * scale

        # What is dark and green is woods: some of it is under trees, and the rest is lighter.
        light = 0.3 * srgb[0] + 0.5 * srgb[1] + 0.2 * srgb[2]
        leafy = ramp(-0.07, -0.02, srgb[1] - srgb[0]) * ramp(-0.02, 0.02, srgb[1] - srgb[2])
        rock = paint[1, j, i, 0] + 0.0
        wooded = leafy * (1.0 - ramp(0.3, 0.55, light)) * (1.0 - 0.7 * rock)
        woods = ramp(0.4, 0.6, wooded + blurry * wooded * (1.0 - wooded) * (other[n] - crease))
        tone = 1.0 + (0.04 + 0.07 * blurry) * other[n] + 0.15 * blurry * crease
        tone *= 1.0 - 0.6 * blurry * (woods - wooded)
        tone *= 1.0 / (1.0 + 0.5 * light * light)  # a picture's white is sunlit, and would glare
        for k in range(3):
            c = clamp(srgb[k], 0.0, 1.0)
            linear = c * (0.0125 + c * (0.6822 + 0.3053 * c))
            linear *= 1.0 + blurry * woods * (-0.25, 0.05, -0.3)[k]  # the air greys woods from afar
            paint[0, j, i, k] += share * (clamp(tone * linear, 0.0, 1.0) - paint[0, j, i, k])
        own_grain = clamp(paint[0, j, i, 3] + 0.0, 0.0, 1.0) * (1.0 - woods) - woods
        paint[0, j, i, 3] += share * (own_grain - paint[0, j, i, 3])
        woods *= 1.0 - rock
        shares = rock, 1.0 - rock - woods, woods, 0.0
        for k in range(4):
            paint[1, j, i, k] += share * (shares[k] - paint[1, j, i, k])
