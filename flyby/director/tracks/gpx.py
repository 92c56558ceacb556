"""Reads a GPX file's points as they were recorded."""

import math
import re
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from flyby.base.errors import InputError
from flyby.base.text import read_text
from flyby.ground.grid import Floats

if TYPE_CHECKING:
    from gpxpy.geo import Location
    from gpxpy.gpx import GPX

MOST_BYTES, MOST_POINTS = 100 * 2**20, 500_000
LATITUDE, LONGITUDE, HEIGHT, TIME = range(4)
_DECLARATION = re.compile(r"""\s*<\?xml(?:[^>]*?encoding\s*=\s*["']([\w.-]+))?[^>]*>""")


class Waypoint(NamedTuple):
    name: str
    latitude: float
    longitude: float


class Recorded(NamedTuple):
    name: str
    segments: list[Floats]  # rows of latitude, longitude, metres and POSIX seconds; NaN if absent
    waypoints: list[Waypoint]
    planned: bool  # a route, whose points lie only where it turns


def read_gpx(path: Path) -> Recorded:
    """Its tracks or, if it has none, its routes."""
    gpx = _parse(path)
    tracks = [(track.name, part.points) for track in gpx.tracks for part in track.segments]
    planned = sum(len(points) for _, points in tracks) < 2 and bool(gpx.routes)
    lines = [(route.name, route.points) for route in gpx.routes] if planned else tracks
    names = {_line(name) for name, points in lines if points} - {""}
    name = names.pop() if len(names) == 1 else _line(gpx.name) or _line(path.stem)
    segments = [np.array([_row(path, point) for point in points]) for _, points in lines if points]
    waypoints = [Waypoint(_line(each.name), *_row(path, each)[:2]) for each in gpx.waypoints]
    return Recorded(name, segments, waypoints, planned)


def _parse(path: Path) -> "GPX":
    import gpxpy.gpx

    text = _text(path)
    if (count := sum(map(text.count, ("<trkpt", "<rtept", "<wpt")))) > MOST_POINTS:
        raise InputError(
            f"{path} has {count:,} points, and the limit is {MOST_POINTS:,}. Split it, or thin it."
        )
    if not re.search(r"<gpx[\s>/]", text):
        what = "is not GPX" if text.strip() else "is empty"
        raise InputError(f"{path} {what}. Export the track again, as GPX.")
    if "<!ENTITY" in text:
        raise InputError(f"{path} defines XML entities, which GPX has none of. Export it again.")
    try:
        return gpxpy.parse(text)
    except (gpxpy.gpx.GPXException, ValueError, RecursionError) as error:
        cause = _line(re.sub(r"<gpxpy\S+ object at \w+>|Error parsing XML:", "", str(error)))
        how = "damaged" if "</gpx" in text else "cut off"
        raise InputError(f"{path} is {how}: {cause[:160]}. Export the track again.") from None


def _text(path: Path) -> str:
    """Without its XML declaration, which may name an encoding that nothing else would tell."""
    text = read_text(path, MOST_BYTES)
    if not (declared := _DECLARATION.match(text)):
        return text
    # An editor that saves a file as Unicode leaves the old declaration in it.
    if declared[1] and not declared[1].lower().startswith("utf") and not text.isascii():
        with suppress(LookupError, UnicodeError, OSError):
            content = path.read_bytes()
            if content.startswith(b"<?xml") and "\ufffd" in content.decode(errors="replace"):
                text = content.decode(declared[1])
    return "\n" * declared[0].count("\n") + text[text.index(">") + 1 :]


def _row(path: Path, point: "Location") -> tuple[float, float, float, float]:
    latitude, longitude, height = point.latitude, point.longitude, point.elevation
    if not (abs(latitude) <= 90 and abs(longitude) <= 360):
        raise InputError(
            f"{path} has a point at latitude {latitude:g}, longitude {longitude:g}, which is not"
            " on Earth. GPX holds degrees."
        )
    seconds = math.nan
    if time := getattr(point, "time", None):
        with suppress(ValueError, OverflowError):
            seconds = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return latitude, longitude, math.nan if height is None else height, seconds


def _line(text: str | None) -> str:
    """One line with no control characters, fit for a picture or a terminal."""
    return " ".join(re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", " ", text or "").split())
