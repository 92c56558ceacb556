"""Made-up ground, and files that hold it."""

import numpy as np
import rasterio
from PIL import Image

from flyby import World


def hills(rows=60, columns=80):
    """Metres, with north on top. No two corners are alike, so a mirror image would show."""
    j, i = np.mgrid[:rows, :columns]
    waves = 90 * np.sin(i / 7) * np.cos(j / 5) + 40 * np.sin((i + 2 * j) / 4.3)
    return 800 + 3.0 * i - 2.0 * j + waves


def places(world, shape, spacing):
    """Of an array's samples."""
    j, i = np.mgrid[: shape[0], : shape[1]]
    return i * spacing / world.metres, (shape[0] - 1 - j) * spacing / world.metres


def samples(source, shape=(60, 80), spacing=30.0, **options):
    world = World.from_heightmap(source, "plains", spacing=spacing, detail=0, **options)
    return world.elevation(*places(world, shape, spacing))


def write_tiff(path, heights, crs=None, transform=None, **profile):
    bands = heights if heights.ndim == 3 else heights[None]
    count, height, width = bands.shape
    with rasterio.open(
        path, "w", "GTiff", width, height, count, crs, transform, heights.dtype, **profile
    ) as file:
        file.write(bands)
    return path


def degrees_of(path):
    """The latitude and longitude of each sample's centre."""
    from rasterio.warp import transform

    with rasterio.open(path) as file:
        j, i = np.mgrid[: file.height, : file.width] + 0.5
        east, north = file.transform @ (i.ravel(), j.ravel())
        longitude, latitude = transform(file.crs, "EPSG:4326", east, north)
    return np.reshape(latitude, j.shape), np.reshape(longitude, j.shape)


def write_colours(path, whole):
    """A number for each sample, in a PNG's 24 bits."""
    whole = np.rint(whole).astype(int)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.dstack([whole >> 16, whole >> 8, whole]).astype(np.uint8)).save(path)
    return path
