"""The camera's rays. Axes are the world's: x, up and distance."""

import math
from typing import NamedTuple

import numpy as np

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


_Vector = tuple[float, float, float]


class Lens:
    """Matrices for row vectors. Pixels count from the top left, and a ray reaches a depth of 1."""

    def __init__(
        self, size: Size, focal: float, axes: tuple[_Vector, ...], shift: float = 0.0
    ) -> None:
        """`axes` are the camera's right, up and ahead, at right angles. `shift` raises the view."""
        self.size, self.focal = size, focal  # the latter in pixels per unit at depth 1
        across, down = size[0] / 2, size[1] / 2 + shift * focal  # where `ahead` points
        squared = sum(part * part for part in axes[1])  # the 1988 lens stretches heights
        rays, pixels = [], []
        for right, up, ahead in zip(*axes, strict=True):
            corner = ahead + (down * up - across * right) / focal
            rays.append((right / focal, -up / focal, corner, corner + (right - up) / (2 * focal)))
            pixels.append(
                (focal * right + across * ahead, down * ahead - focal * up / squared, ahead)
            )
        rightwards, downwards, first, centred = zip(*rays, strict=True)
        both: Floats = np.array(
            [rightwards, downwards, first, rightwards, downwards, centred, *pixels]
        )
        self.to_ray = both[:3]  # from (x, y, 1)
        self.from_centres = both[3:6]  # from a pixel's column and row to the ray through its centre
        self.to_pixel = both[6:]  # from an offset from the eye to (x * depth, y * depth, depth)
        self.azimuths = _azimuths(size, rays[0], rays[2], pixels[1])


def _azimuths(
    size: Size, east: tuple[float, ...], north: tuple[float, ...], zenith: _Vector
) -> tuple[float, float]:
    """The headings in view, in radians right of +distance: all, if it looks up or down."""
    (width, height), (x, y, depth) = size, zenith
    middle, *corners = [
        math.atan2(i * east[0] + j * east[1] + east[2], i * north[0] + j * north[1] + north[2])
        for i, j in ((width / 2, height / 2), (0, 0), (width, 0), (0, height), (width, height))
    ]
    if depth and -1 < x / depth < width + 1 and -1 < y / depth < height + 1:
        return middle - math.pi, middle + math.pi
    turns = [math.remainder(corner - middle, math.tau) for corner in corners]
    return middle + min(turns), middle + max(turns)


def make_lens(camera: Camera, size: Size) -> Lens:
    bank, yaw = math.radians(camera.bank % 360), math.radians(camera.yaw % 360)
    pitch = math.radians(min(max(camera.pitch, -_STEEPEST), _STEEPEST))
    sin, cos, rise, run = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
    dip, level = math.sin(bank), math.cos(bank)
    axes = (
        (level * cos + dip * rise * sin, -dip * run, dip * rise * cos - level * sin),
        (dip * cos - level * rise * sin, level * run, -level * rise * cos - dip * sin),
        (run * sin, rise, run * cos),
    )
    return Lens(size, max(size) / 2 / math.tan(math.radians(camera.fov / 2)), axes)


def retro_lens(camera: Camera, size: Size) -> Lens:
    """For a size in its own pixels. It never turned: its view slides up and down to pitch."""
    pitch = min(max(camera.pitch, -_RETRO_PITCH), _RETRO_PITCH)
    axes = (1.0, 0.0, 0.0), (0.0, 1.0 / RETRO_RELIEF, 0.0), (0.0, 0.0, 1.0)
    return Lens(size, _RETRO_FOCAL, axes, RETRO_RELIEF * math.tan(math.radians(pitch)))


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
