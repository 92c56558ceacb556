"""The camera's matrices.

The sweep needs every column of pixels to be one upright plane through the world. So the lens never
turns: it shifts to pitch and to look into a turn, and shears to bank.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pyrr import matrix33, matrix44

from flyby.base.constants import DEPTH
from flyby.base.size import Size
from flyby.model.camera import Camera


@dataclass(frozen=True)
class Lens:
    """Matrices for row vectors. Pixels count from the top left; a ray is (right, up, 1 ahead)."""

    size: Size
    focal: float  # pixels per unit at depth 1
    to_pixel: NDArray[np.float64]
    to_ray: NDArray[np.float64]

    def uniforms(self) -> dict[str, object]:
        return {
            "size": self.size,
            "to_pixel": self.to_pixel.astype("f4").tobytes(),
            "to_ray": self.to_ray.astype("f4").tobytes(),
        }


def make_lens(camera: Camera, size: Size, focal: float | None = None, nudge: float = 0.0) -> Lens:
    """`focal` overrides the camera's field of view, and `nudge` moves the picture, in pixels."""
    width, height = size
    focal = focal or max(size) / 2 / math.tan(math.radians(camera.fov / 2))
    bank, pitch, yaw = (math.tan(math.radians(a)) for a in (camera.bank, camera.pitch, camera.yaw))
    right, up = width / 2 / focal, height / 2 / focal
    frustum = matrix44.create_perspective_projection_from_bounds(
        yaw - right, yaw + right, pitch - up, pitch + up, 1.0, float(DEPTH), dtype=np.float64
    )
    # GL looks down -z, and the sweep has no use for a depth buffer's row and column.
    to_clip = frustum[np.ix_((0, 1, 2), (0, 1, 3))] * [[1.0], [1.0], [-1.0]]
    shear = np.array([[1.0, bank, 0.0], [0.0, 1.0, 0.0], [0.0, -bank * yaw, 1.0]])
    viewport = matrix33.create_from_scale([width / 2, -height / 2, 1.0], dtype=np.float64)
    viewport[2, :2] = width / 2 + nudge, height / 2 + nudge
    to_pixel = matrix33.multiply(matrix33.multiply(shear, to_clip), viewport)
    return Lens(size, focal, to_pixel, matrix33.inverse(to_pixel))
