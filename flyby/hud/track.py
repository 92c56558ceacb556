"""A track's overlay: its name, its figures, its profile, and the waypoints that it passes."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from flyby.hud.marker import INK, pixel_of
from flyby.hud.sheet import QUIET, WHITE, Sheet, faded
from flyby.model.lens import make_lens
from flyby.model.shot import Shot
from flyby.model.trail import Caption, Trace, Trail
from flyby.model.units import IMPERIAL

_MILE, _FOOT = 1609.344, 0.3048
_MARGIN = 34.0  # points
_PROFILE = (300.0, 52.0)
_LEAST_RELIEF = 60.0  # metres that a profile spans, so that a flat way looks flat
_FIGURE = 128.0  # from one to the next
_STEM = 34.0  # of a waypoint's sign
_LONGEST_NAME = 200  # letters


def _figures(trail: Trail, caption: Caption) -> dict[str, str]:
    distance, climb, height = trail.read(trail.figures, caption.counted).tolist()
    far, far_name, up, up_name = (
        (_MILE, "mi", _FOOT, "ft") if caption.units == IMPERIAL else (1000.0, "km", 1.0, "m")
    )
    decimals = 2 if trail.figures[-1, 0] < 3 * far else 1
    return {
        "DISTANCE": f"{distance / far:,.{decimals}f} {far_name}",
        "CLIMB": f"{climb / up:,.0f} {up_name}",
        "HEIGHT": f"{height / up:z,.0f} {up_name}",
    }


def draw_track(sheet: Sheet, shot: Shot, caption: Caption) -> None:
    """An upright picture keeps clear of its top and foot, where phones put their own buttons."""
    assert shot.trace
    upright = sheet.height > 1.2 * sheet.width
    zoom = 1.45 if upright else 1.0
    inset = 0.075 * sheet.height if upright else _MARGIN
    left, base = _MARGIN * zoom, sheet.height - inset - sheet.foot
    room = sheet.width - 2 * left
    _draw_signs(sheet, shot, caption, zoom)
    name = _fitted(sheet, shot.trace.trail.name, 26 * zoom, room)
    sheet.text(name, (left, inset + 10), 26 * zoom)

    width, height = (room, 1.5 * _PROFILE[1]) if upright else _PROFILE
    _draw_profile(sheet, shot.trace, (sheet.width - left - width, base - height), (width, height))
    line = base - height - 16 if upright else base
    for index, (label, figure) in enumerate(_figures(shot.trace.trail, caption).items()):
        x = left + index * (room / 2.75 if upright else _FIGURE)
        sheet.text(label, (x, line - 36 * zoom), 11.5 * zoom, QUIET)
        sheet.text(figure, (x, line - 11 * zoom), 24 * zoom)
    if caption.credit_shown:
        for index, words in enumerate(sheet.lines(caption.credit, 9.5 * zoom, room)):
            at = left, base + (13 + 13 * index) * zoom
            sheet.text(words, at, 9.5 * zoom, faded(QUIET, caption.credit_shown))


def _fitted(sheet: Sheet, text: str, size: float, room: float) -> str:
    kept = text[:_LONGEST_NAME]
    while len(kept) > 1 and (length := sheet.length(kept, size)) > room - size:
        kept = kept[: min(int(len(kept) * room / length), len(kept) - 1)]
    return text if kept == text else f"{kept.rstrip()}\N{HORIZONTAL ELLIPSIS}"


def _draw_signs(sheet: Sheet, shot: Shot, caption: Caption, zoom: float) -> None:
    if not caption.signs:
        return
    assert shot.trace
    lens, size, trail = make_lens(shot.camera, sheet.size), 16 * zoom, shot.trace.trail
    marker = pixel_of(trail.read(trail.places, shot.trace.along), shot.camera, lens)
    for sign, strength in caption.signs:
        if pixel := pixel_of(sign.place, shot.camera, lens):
            x, y = pixel[0] / sheet.scale, pixel[1] / sheet.scale
            # It fades at the picture's edge, so that its name can be kept within it until then.
            strength *= min(max(min(x, sheet.width - x, y, sheet.height - y) / 40, 0.0), 1.0)
            name, top = _fitted(sheet, sign.name, size, 0.6 * sheet.width), y - _STEM * zoom
            half = sheet.length(name, size) / 2 + 12
            sheet.line((x, y - 4), (x, top), faded(WHITE, strength), 1.2 * zoom)
            sheet.ring((x, y), 3.0 * zoom, faded(WHITE, strength), 1.5 * zoom)
            middle = min(max(x, half), sheet.width - half), top - 0.85 * size
            if marker:  # which shows through a name that it passes behind
                gaps = abs(np.divide(marker, sheet.scale) - middle) - (half, 0.85 * size)
                strength *= float(np.interp(gaps.max(), (2.0, 18.0 * zoom), (0.3, 1.0)))
            sheet.panel(middle, (2 * half, 1.7 * size), 0.75 * strength)
            sheet.text(name, middle, size, faded(WHITE, strength), 0.5)


def _draw_profile(
    sheet: Sheet, trace: Trace, corner: tuple[float, float], size: tuple[float, float]
) -> None:
    columns, rows = (max(round(side * sheet.scale), 2) for side in size)
    crest, ahead, behind = _profile(trace.trail, columns, rows, sheet.scale)
    figures = trace.trail.figures
    column = trace.trail.read(figures, trace.along)[0] / figures[-1, 0] * columns
    done = round(column)
    sheet.sprite(np.hstack([behind[:, :done], ahead[:, done:]]), corner)
    row = float(np.interp(column - 0.5, np.arange(columns), crest))
    at = corner[0] + column / sheet.scale, corner[1] + row / sheet.scale
    sheet.line(at, at, INK, 8.0)


@lru_cache(maxsize=2)
def _profile(
    trail: Trail, columns: int, rows: int, scale: float
) -> tuple[NDArray[np.float64], NDArray[np.uint8], NDArray[np.uint8]]:
    """The row of its line in each column, and its picture before and after the marker passes."""
    walked, _, heights = trail.figures.T
    places = (np.arange(4 * columns) + 0.5) / (4 * columns) * walked[-1]
    shares = (np.interp(places, walked, heights) - heights.min()) / max(
        np.ptp(heights), _LEAST_RELIEF
    )
    crest = (0.86 - 0.8 * shares.reshape(columns, 4).mean(axis=1)) * rows
    below = np.arange(rows)[:, None] + 0.5 - crest
    away = abs(below) / np.hypot(1.0, np.gradient(crest).clip(-3, 3))
    line, rim = (0.8 * scale + 0.5 - away).clip(0, 1), (1.0 - away / (3.0 * scale)).clip(0, 1)
    area = (below + 0.5).clip(0, 1)

    def picture(strength: float) -> NDArray[np.uint8]:
        inked = np.maximum(0.9 * line, strength * area)
        opacity = inked + (1.0 - inked) * 0.3 * np.maximum(area, rim)
        return np.asarray(255 * np.dstack([inked, inked, inked, opacity]) + 0.5, np.uint8)

    return crest, picture(0.08), picture(0.45)
