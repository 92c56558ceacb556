"""Made-up ground that lies on the Earth as map tiles, and tracks over it."""

import io
import math
from datetime import UTC, datetime
from functools import cache
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

import flyby
from flyby.ground.heightmap.earth import Frame, WebMercator

ALPS, DATE_LINE = Frame(46.5, 8.0), Frame(-17.0, 180.0)
MORNING = datetime(2024, 6, 21, 7, tzinfo=UTC).timestamp()


def river(north):
    return 2500 + 350 * np.sin(north / 420)


def ground(east, north):
    """Metres. A peak at (0, 0), hills, and to the east a winding gorge, 400 m deep."""
    peak = 900 * np.exp(-(east**2 + north**2) / 1000**2)
    hills = 70 * np.sin(east / 310) * np.sin(north / 370)
    return 1000 + peak + hills - 400 * np.exp(-(((east - river(north)) / 170) ** 2))


@cache
def tile(zoom, column, row, frame=ALPS):
    steps = (np.arange(256) + 0.5) / 256
    east, south = np.meshgrid((column + steps) / 2**zoom, (row + steps) / 2**zoom)
    heights = ground(*frame.from_degrees(*WebMercator().to_degrees(east, -south)))
    number = np.rint((heights + 32768) * 256).astype(int)
    picture = Image.fromarray(
        np.dstack([number >> 16, number >> 8 & 255, number & 255]).astype("u1")
    )
    picture.save(written := io.BytesIO(), "PNG", compress_level=1)
    return written.getvalue()


def write_tiles(folder, frame=ALPS, zoom=11):
    """Four, round the frame's middle."""
    east, north = WebMercator().from_degrees(frame.latitude, frame.longitude)
    folder.mkdir(exist_ok=True)
    for column in (round(east * 2**zoom) + step for step in (-1, 0)):
        for row in (round(-north * 2**zoom) + step for step in (-1, 0)):
            name = zoom, column % 2**zoom, row
            (folder / "{}_{}_{}.png".format(*name)).write_bytes(tile(*name, frame))
    return folder


def way(corners, step=1.3):
    """Places at even steps along straight lines, in metres."""
    corners = np.array(corners, float)
    along = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    steps = np.linspace(0, along[-1], round(along[-1] / step) + 1)
    return np.stack([np.interp(steps, along, axis) for axis in corners.T], axis=1)


def hairpins():
    """Up the peak in twelve, and straight down its far side."""
    turns = [(220 * (-1) ** n, -1500 + 115 * n) for n in range(12)]
    return way([(-900, -2000), *turns, (0, 0), (-500, 1800)], 4.0)


def gorge():
    north = np.arange(-3000, 3000, 10.0)
    return way(np.stack([river(north), north], axis=1), 5.0)


def flight():
    """Places and heights: a thermal from the peak, and a glide to the ground."""
    turns = np.arange(0, 60, 0.25)
    climb = np.stack([50 * np.sin(turns) - 3 * turns, 50 - 50 * np.cos(turns)], axis=1)
    glide = way([climb[-1], (-3000, 2500)], 11.0)
    top, end = ground(0, 0) + 600, ground(*glide[-1])
    heights = np.linspace(ground(0, 0), top, len(climb)), np.linspace(top, end, len(glide))
    return np.vstack([climb, glide]), np.concatenate(heights)


def points(places, heights="ground", times=1.0, frame=ALPS, tag="trkpt"):
    """`times` is the seconds from each point to the next, or each one's since the morning."""
    latitudes, longitudes = frame.to_degrees(*np.transpose(places))
    heights = ground(*np.transpose(places)) if isinstance(heights, str) else heights
    times = np.arange(len(places)) * times if isinstance(times, float) else times
    lines = []
    for n, (latitude, longitude) in enumerate(zip(latitudes, longitudes, strict=True)):
        inside = "" if heights is None else f"<ele>{heights[n]:.2f}</ele>"
        if times is not None and not math.isnan(times[n]):
            inside += f"<time>{datetime.fromtimestamp(MORNING + times[n], UTC).isoformat()}</time>"
        longitude = (longitude + 180) % 360 - 180
        lines.append(f'<{tag} lat="{latitude:.7f}" lon="{longitude:.7f}">{inside}</{tag}>\n')
    return "".join(lines)


def waypoint(name, east, north):
    latitude, longitude = ALPS.to_degrees(np.array(east * 1.0), np.array(north * 1.0))
    return f'<wpt lat="{latitude}" lon="{longitude}"><name>{escape(name)}</name></wpt>\n'


def gpx(*segments, name="A walk", before=""):
    parts = "".join(f"<trkseg>\n{segment}</trkseg>" for segment in segments)
    track = f"<trk><name>{escape(name)}</name>{parts}</trk>\n" if segments else ""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">\n{before}{track}</gpx>\n'
    )


def write(path, *segments, **more):
    path.write_text(gpx(*segments, **more), encoding="utf-8")
    return path


def read(folder, *segments, **more):
    return flyby.Track.read(write(folder / "walk.gpx", *segments, **more))
