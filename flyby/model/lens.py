"""The camera's rays. Axes are the world's: x, up and distance."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pyrr import matrix33

from flyby.base.constants import RETRO_WIDTH
from flyby.base.size import Size
from flyby.ground.fractal.noise import Floats
from flyby.model.camera import Camera

_RETRO_FOCAL = 255.0  # the original scaled a curve by 255 / z
RETRO_RELIEF = 0.4  # of true heights: its land lay low, under a black sky
_RETRO_PITCH = 60.0  # degrees, the most by which its view shifts
_PANEL_ROWS = 16
# A hair short of straight down, so that no pixel's centre lies where all upright planes meet.
_STEEPEST = 89.9999


@dataclass(frozen=True)
class Lens:
    """Matrices for row vectors. Pixels count from the top left, and a ray reaches a depth of 1."""

    size: Size
    focal: float  # pixels per unit at depth 1
    to_ray: Floats  # from (x, y, 1)

    @cached_property
    def to_pixel(self) -> Floats:
        """From an offset from the eye to (x * depth, y * depth, depth)."""
        return np.linalg.inv(self.to_ray).astype(np.float64)

    @cached_property
    def from_centres(self) -> Floats:
        """Like `to_ray`, from a pixel's column and row to the ray through its centre."""
        shifted: Floats = np.array([[1, 0, 0], [0, 1, 0], [0.5, 0.5, 1]]) @ self.to_ray
        return shifted

    @cached_property
    def azimuths(self) -> tuple[float, float]:
        """The headings in view, in radians right of +distance: all, if it looks up or down."""
        (width, height), (x, y, depth) = self.size, self.to_pixel[1]
        places = [(width / 2, height / 2), (0, 0), (width, 0), (0, height), (width, height)]
        rays = [(*place, 1.0) for place in places] @ self.to_ray
        middle, *corners = np.arctan2(rays[:, 0], rays[:, 2]).tolist()
        if depth and -1 < x / depth < width + 1 and -1 < y / depth < height + 1:
            return middle - math.pi, middle + math.pi
        turns = [math.remainder(corner - middle, math.tau) for corner in corners]
        return middle + min(turns), middle + max(turns)


def _lens(size: Size, focal: float, axes: Floats, shift: float = 0.0) -> Lens:
    """`axes` holds the camera's right, up and ahead, and `shift` raises the view."""
    width, height = size
    in_camera = [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [-width / 2, height / 2 + shift * focal, focal]]
    return Lens(size, focal, np.array(in_camera) / focal @ axes)


def make_lens(camera: Camera, size: Size) -> Lens:
    pitch = min(max(camera.pitch, -_STEEPEST), _STEEPEST)
    axes = (
        matrix33.create_from_z_rotation(math.radians(camera.bank % 360), dtype=np.float64)
        @ matrix33.create_from_x_rotation(math.radians(pitch), dtype=np.float64)
        @ matrix33.create_from_y_rotation(math.radians(-camera.yaw % 360), dtype=np.float64)
    )
    return _lens(size, max(size) / 2 / math.tan(math.radians(camera.fov / 2)), axes)


def retro_lens(camera: Camera, size: Size) -> Lens:
    """For a size in its own pixels. It never turned: its view slides up and down to pitch."""
    pitch = min(max(camera.pitch, -_RETRO_PITCH), _RETRO_PITCH)
    axes = np.diag([1.0, 1.0 / RETRO_RELIEF, 1.0])
    return _lens(size, _RETRO_FOCAL, axes, RETRO_RELIEF * math.tan(math.radians(pitch)))


class RetroScreen(NamedTuple):
    """How the 1988 picture lies in a larger one. At 16:9 its view is the original's 256 by 128."""

    pixel: int  # the side of one of its own
    left: int  # the black border's width
    rows: int  # of its own pixels, down to the foot of the panel

    @classmethod
    def within(cls, size: Size) -> "RetroScreen":
        pixel = max(size[0] // RETRO_WIDTH, 1)
        return cls(pixel, (size[0] - pixel * RETRO_WIDTH) // 2, -(-size[1] // pixel))

    @property
    def view_rows(self) -> int:
        """Those above the instruments' panel."""
        return self.rows - min(_PANEL_ROWS, self.rows // 4)

    def lens(self, camera: Camera) -> Lens:
        return retro_lens(camera, (RETRO_WIDTH, self.rows))
