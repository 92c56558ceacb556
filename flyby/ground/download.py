"""Fetches elevation tiles for a route: fine along it, and coarse out to the horizon.

This is the only module that uses the network.
"""

import hashlib
import io
import math
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
import requests
import urllib3
from PIL import Image
from platformdirs import user_cache_path

from flyby.base import console
from flyby.base.errors import InputError, MachineError
from flyby.base.files import replacing, write_error
from flyby.ground.grid import Floats
from flyby.ground.heightmap.earth import WebMercator
from flyby.ground.heightmap.readers.colours import decode

TERRARIUM = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png"
# In the words that the data's makers ask for.
CREDIT = (
    "Elevation: Mapzen Terrain Tiles. ArcticDEM terrain data DEM(s) were created from DigitalGlobe,"
    " Inc., imagery and funded under National Science Foundation awards 1043681, 1559691, and"
    " 1542736; Australia terrain data © Commonwealth of Australia (Geoscience Australia) 2017;"
    " Austria terrain data © offene Daten Österreichs \N{EN DASH} Digitales Geländemodell (DGM)"
    " Österreich; Canada terrain data contains information licensed under the Open Government"
    " Licence \N{EN DASH} Canada; Europe terrain data produced using Copernicus data and"
    " information funded by the European Union - EU-DEM layers; Global ETOPO1 terrain data U.S."
    " National Oceanic and Atmospheric Administration; Mexico terrain data source: INEGI,"
    " Continental relief, 2016; New Zealand terrain data Copyright 2011 Crown copyright (c) Land"
    " Information New Zealand and the New Zealand Government (All rights reserved); Norway terrain"
    " data © Kartverket; United Kingdom terrain data © Environment Agency copyright and/or database"
    " right 2015. All rights reserved; United States 3DEP (formerly NED) and global GMTED2010 and"
    " SRTM terrain data courtesy of the U.S. Geological Survey."
)
SHORT_CREDIT = (
    "Elevation: Mapzen Terrain Tiles, from USGS, NOAA, Copernicus EU-DEM, ArcticDEM, Geoscience"
    " Australia, DGM Österreich, Canada's CDEM, INEGI, LINZ, Kartverket and the Environment Agency"
)
TIMEOUT, RETRIES = 15.0, 2  # seconds of silence; further tries of one request
_EQUATOR = 40_075_016.7  # metres
# Shares of the world's map. Ground is laid out flat, which much more of the globe cannot be.
_MOST_HORIZON, _WIDEST = 0.011, 1 / 30
_POLAR = 84.0  # degrees, beyond which there are no tiles
_FINEST_SPACING = 9.0  # metres between samples; little of the data is finer
_MOST_ZOOM = 15
# Of the finest zoom: the tiles, and those of the rectangle round them, which is held in memory.
_MOST_FINE, _MOST_SPANNED = 150, 600
_MARGIN = 1.0  # tiles to either side of the route
_ZOOM_STEP = 2
_MOST_BYTES = 4 * 2**20
_CONNECTIONS = 4


class Tile(NamedTuple):
    zoom: int
    column: int
    row: int

    def __str__(self) -> str:
        return "{}/{}/{}".format(*self)


class _FailedError(Exception):
    """Its text is the cause."""


def check_source(source: str) -> str:
    """Its host, which is all of it that is ever shown: the rest may hold a key."""
    try:
        parts = urlsplit(source)
        sound = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        sound = False
    if not (sound and parts.hostname and all(f"{{{axis}}}" in source for axis in "zxy")):
        raise InputError(
            "--download takes an http or https address with {z}, {x} and {y} in it, or nothing."
            " Name the track before it."
        )
    return parts.hostname


def tiles_for(latitudes: Floats, longitudes: Floats, horizon: float) -> list[list[Tile]]:
    """For each zoom, the coarsest first. That one reaches `horizon` metres beyond the route."""
    if abs(latitudes).max() > _POLAR:
        raise InputError(f"no tiles lie beyond {_POLAR:g} degrees of latitude. Give --ground.")
    east, north = WebMercator().from_degrees(latitudes, np.unwrap(longitudes, period=360.0))
    route = np.stack([east, -north], axis=1)
    lap = _EQUATOR * math.cos(math.radians(abs(latitudes).mean()))
    horizon = min(horizon, _MOST_HORIZON * lap)
    if np.ptp(route, axis=0).max() > _WIDEST:
        raise InputError(
            f"the track spans more than {_WIDEST * lap / 1000:,.0f} km, which at its latitude is"
            " too much of the globe to lie flat. Split it."
        )
    zoom = min(int(math.log2(lap / 256 / _FINEST_SPACING)), _MOST_ZOOM)
    while zoom and (
        np.prod(np.ptp(route, axis=0) * 2**zoom + 2 * _MARGIN + 1) > _MOST_SPANNED
        or len(_near(route, zoom, _MARGIN)) > _MOST_FINE
    ):
        zoom -= 1
    zooms = []
    while zoom >= _ZOOM_STEP and horizon / lap * 2**zoom > 3 * _MARGIN:
        zooms.append(_near(route, zoom, _MARGIN))
        zoom -= _ZOOM_STEP
    low, high = route.min(axis=0), route.max(axis=0)
    box = low + np.mgrid[0:1:33j, 0:1:33j].reshape(2, -1).T * (high - low)
    return [_near(box, zoom, max(horizon / lap * 2**zoom, _MARGIN), joined=False), *zooms[::-1]]


def _near(places: Floats, zoom: int, margin: float, *, joined: bool = True) -> list[Tile]:
    """The tiles within a margin of places or, if they are `joined`, of the line through them."""
    side, places = 2**zoom, places * 2**zoom
    if joined:
        along = np.append(0.0, np.cumsum(np.hypot(*np.diff(places, axis=0).T)))
        some = np.linspace(0.0, along[-1], int(8 * along[-1]) + 2)
        places = np.stack([np.interp(some, along, axis) for axis in places.T], axis=1)
    spans = np.unique(np.floor(np.hstack([places - margin, places + margin])).astype(int), axis=0)
    return sorted(
        {
            Tile(zoom, column % side, row)
            for left, top, right, bottom in spans.tolist()
            for column in range(left, right + 1)
            for row in range(max(top, 0), min(bottom + 1, side))
        }
    )


def download(source: str, zooms: list[list[Tile]]) -> list[Path]:
    """The tiles' files. Where a finer one cannot be had, the coarsest zoom stands in for it."""
    host, every = check_source(source), [tile for tiles in zooms for tile in tiles]
    folder = user_cache_path("flyby") / "tiles" / hashlib.sha256(source.encode()).hexdigest()[:16]
    paths = {tile: folder / f"{tile}.png" for tile in every}
    wanted = {tile for tile in every if not _is_kept(paths[tile])}
    if not wanted:
        return list(paths.values())
    try:  # the tiles' names tell where their owner has been
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from None
    console.notice(f"downloading {len(wanted)} of {len(every)} tiles from {host} into {folder}.")

    with _Fetcher(source, paths, len(wanted)) as fetcher:
        if failed := fetcher.fetch([tile for tile in zooms[0] if tile in wanted], needed=True):
            tile, cause = next(iter(failed.items()))
            raise MachineError(
                f"cannot get tile {tile} from {host}: {cause}. The tiles so far are kept, so try"
                " again, or give --ground FILE."
            )
        failed = fetcher.fetch([tile for tile in every[len(zooms[0]) :] if tile in wanted])
    if failed:
        tile, cause = next(iter(failed.items()))
        console.error(
            f"{len(failed)} of the finer tiles did not come ({tile}: {cause}), so the ground is"
            " coarser there. The next run asks for them again."
        )
    return [path for tile, path in paths.items() if tile not in failed]


def _is_kept(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as image:
            image.verify()
    except (OSError, SyntaxError, ValueError):
        return False
    return True


class _Fetcher(requests.Session):
    def __init__(self, source: str, paths: dict[Tile, Path], count: int) -> None:
        super().__init__()
        self._source, self._paths = source, paths
        self._bar = console.progress(total=count, unit="tile")
        self._silences, self._given_up = 0, ""
        retries = urllib3.Retry(
            RETRIES,
            backoff_factor=0.3,
            status_forcelist=(429, 500, 502, 503, 504),
            raise_on_status=False,
            retry_after_max=30,
        )
        for scheme in ("http://", "https://"):
            self.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retries))
        self.headers["User-Agent"] = "flyby"

    def close(self) -> None:
        self._bar.close()
        super().close()

    def fetch(self, tiles: list[Tile], *, needed: bool = False) -> dict[Tile, str]:
        """Those that failed, with the cause. If they are all `needed`, it stops at the first."""

        def attempt(tile: Tile) -> str:
            try:
                if not self._given_up:
                    self._keep(tile)
                    return ""
            except _FailedError as failure:
                if needed or self._silences >= _CONNECTIONS:
                    self._given_up = str(failure)
                return str(failure)
            return self._given_up

        failed, pool = {}, ThreadPoolExecutor(_CONNECTIONS)
        try:
            for tile, cause in zip(tiles, pool.map(attempt, tiles), strict=True):
                self._bar.update()
                if cause:
                    failed[tile] = cause
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return failed

    def _keep(self, tile: Tile) -> None:
        content, path = _as_png(self._content(tile, RETRIES)), self._paths[tile]
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise write_error(path, error) from None
        with replacing(path) as scratch:
            scratch.write_bytes(content)

    def _content(self, tile: Tile, tries: int) -> bytes:
        address = self._source
        for axis, number in zip("zxy", tile, strict=True):
            address = address.replace(f"{{{axis}}}", str(number))
        try:
            with self.get(address, timeout=TIMEOUT, stream=True) as reply:
                self._silences = 0
                if reply.status_code != 200:
                    raise _FailedError(f"the server answered {reply.status_code}")
                content, deadline = bytearray(), time.monotonic() + 4 * TIMEOUT
                while part := reply.raw.read1(2**16, decode_content=True):
                    content += part
                    if len(content) > _MOST_BYTES:
                        raise _FailedError("the reply is too large for a tile")
                    if time.monotonic() > deadline:
                        raise _FailedError("the reply is too slow")
                return bytes(content)
        # The library's own words would show the whole address.
        except requests.RequestException as error:
            self._silences += 1
            insecure = isinstance(error, requests.exceptions.SSLError)
            cause = "no secure connection can be made" if insecure else "the server does not answer"
            raise _FailedError(cause) from None
        except urllib3.exceptions.HTTPError:  # the library's retries end once a reply has begun
            if tries:
                return self._content(tile, tries - 1)
            raise _FailedError("the reply was cut off") from None


def _as_png(content: bytes) -> bytes:
    """Only what reads as a whole tile of heights."""
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "WEBP"]) as image:
            if image.size not in ((256, 256), (512, 512)):
                raise _FailedError("the reply is not a tile of 256 or 512 pixels a side")
            colours = image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise _FailedError("the reply is not a whole PNG or WebP picture") from None
    pixels, heights = np.asarray(colours), np.empty(colours.size, np.float32)
    try:
        if decode("", pixels.__getitem__, heights, web_tile=True).white or np.isnan(heights).all():
            raise InputError
    except InputError:
        raise _FailedError("the picture holds no Terrarium or Terrain-RGB heights") from None
    colours.save(written := io.BytesIO(), "PNG", compress_level=3)
    return written.getvalue()
