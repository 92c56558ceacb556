"""The marker at the head of a track's trail."""

import math

import numpy as np
from numpy.typing import ArrayLike

from flyby.base.size import Size
from flyby.model.camera import Camera
from flyby.model.frame import Ink, Mark, Point, Stroke
from flyby.model.lens import Lens, make_lens
from flyby.model.shot import Shot

INK: Ink = (1.0, 0.28, 0.05, 1.0)


def pen_for(size: Size) -> float:
    """Half the trail's width, in pixels."""
    return max(math.sqrt(size[0] * size[1]) / 480, 1.0)


def pixel_of(place: ArrayLike, camera: Camera, lens: Lens) -> Point | None:
    """None for a place behind the camera."""
    offset = np.subtract(place, (camera.x, camera.altitude, camera.distance))
    x, y, depth = (offset @ lens.to_pixel).tolist()
    return (x / depth, y / depth) if depth > 0.5 else None


def marker_of(shot: Shot, size: Size) -> list[Mark]:
    """A dot at the start, and the marker. In the air a plumb line shows what it is over."""
    if not (trace := shot.trace) or shot.look.retro:
        return []
    trail, lens, pen = trace.trail, make_lens(shot.camera, size), pen_for(size)
    x, altitude, distance = trail.read(trail.places, trace.along)
    floor = trail.read(trail.floors, trace.along)
    places = trail.places[0], (x, altitude, distance), (x, floor, distance)
    start, marker, below = (pixel_of(place, shot.camera, lens) for place in places)
    marks: list[Mark] = [Stroke(start, start, 4.4 * pen, (1.0, 1.0, 1.0, 1.0))] if start else []
    if marker and below and trail.flown:
        marks.append(Stroke(marker, below, 0.5 * pen, (1.0, 1.0, 1.0, 0.6)))
    if marker:
        discs = ((15.0, (*INK[:3], 0.22)), (8.4, (1.0, 1.0, 1.0, 1.0)), (5.6, INK))
        marks += [Stroke(marker, marker, width * pen, ink) for width, ink in discs]
    return marks
