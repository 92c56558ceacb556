"""A shot's camera as a glTF animation, in the frame of the meshes: Y up, the flight along -Z."""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray

from flyby.base.files import replacing
from flyby.base.size import Size
from flyby.director.path import CAMERA
from flyby.export.gltf import Model
from flyby.model.camera import Camera

_NEAR, _FAR = 0.1, 100_000.0  # units; all that flyby draws lies between them


def write_camera(
    path: Path, cameras: Iterable[Camera], fps: float, size: Size, corner: tuple[int, int]
) -> None:
    """A key for each frame. The origin is at height 0 over `corner`, a tile's `x` and distance."""
    figures = np.fromiter(map(astuple, cameras), (float, len(CAMERA)))
    x, altitude, distance, bank, pitch, yaw, fov = figures.T
    places = np.column_stack([x - corner[0], altitude, corner[1] - distance])
    width, height = size
    upright = 2.0 * np.arctan(np.tan(np.radians(fov) / 2.0) * height / max(size))
    lens = gltf.Perspective(aspectRatio=width / height, yfov=upright[0], znear=_NEAR, zfar=_FAR)
    facts = {"corner": "{},{}".format(*corner), "size": f"{width}x{height}", "fps": f"{fps:g}"}
    model = Model()
    times = np.arange(len(figures)) / fps
    model.add_camera(lens, facts, times, places, _rotations(yaw, pitch, bank), upright)
    with replacing(path) as scratch:
        model.save(scratch)


def _rotations(*angles: NDArray[np.float64]) -> NDArray[np.float64]:
    """Quaternions (x, y, z, w) for yaw, pitch and bank, of a camera that looks along -Z."""
    halves = np.radians(np.remainder(angles, 360.0)) * np.array([[-0.5], [0.5], [-0.5]])
    (sy, sx, sz), (cy, cx, cz) = np.sin(halves), np.cos(halves)
    turns = np.column_stack(
        [
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
        ]
    )
    # A turn and its negative are one attitude, but some programs blend them the long way round.
    turns[1:] *= np.cumprod(np.copysign(1.0, np.vecdot(turns[:-1], turns[1:])))[:, None]
    return turns
