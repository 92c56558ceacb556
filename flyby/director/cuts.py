"""Tells a cut from a move, in cameras that follow each other frame by frame."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from flyby.director.path import CAMERA
from flyby.director.spline import short_rises
from flyby.model.camera import Camera

_SLIGHT_MOVE = 4.0  # units
_SLIGHT_TURN = _SLIGHT_ZOOM = 0.03  # of the field of view
_ALIKE = 0.8  # two steps of one move differ by less than this share of the longer


def cuts(cameras: Sequence[Camera]) -> list[bool]:
    """For each step from a camera to the next: does it jump, in place, attitude or zoom?

    A jump is a step that is neither slight nor like the one before or after it, or a turn that
    leaves none of the picture in view.
    """
    figures = np.array([astuple(camera) for camera in cameras])
    steps = short_rises(CAMERA, np.diff(figures, axis=0))
    fov = np.minimum(figures[:-1, -1], figures[1:, -1])
    moves, turns, zooms = np.split(steps, [3, 6], axis=1)
    jumps = np.linalg.norm(turns[:, 1:], axis=1) > np.maximum(figures[:-1, -1], figures[1:, -1])
    for part, slight in (
        (moves, _SLIGHT_MOVE),
        (turns, _SLIGHT_TURN * fov),
        (zooms, _SLIGHT_ZOOM * fov),
    ):
        sizes, changes = (np.linalg.norm(v, axis=1) for v in (part, np.diff(part, axis=0)))
        alike = np.pad(changes < _ALIKE * np.maximum(sizes[:-1], sizes[1:]), 1)
        jumps |= (sizes > slight) & ~alike[:-1] & ~alike[1:]
    return [bool(jump) for jump in jumps]
