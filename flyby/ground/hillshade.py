"""Shaded relief: the ground from straight above, as a map shows it. It needs no OpenGL."""

import numpy as np
from numpy.typing import NDArray

from flyby.ground.source import Patch, Source

_BORDER = 4  # samples round a picture that its light depends on
# Lamps: right, ahead, up and strength. The main one stands to the north-west, or hills look hollow.
_LAMPS = np.array([[-0.52, 0.52, 0.68, 0.7], [-0.75, -0.1, 0.65, 0.15], [0.1, 0.75, 0.65, 0.15]])
_SUNLIGHT, _SKYLIGHT = np.array([1.42, 1.3, 1.08]), np.array([0.2, 0.25, 0.36])
_PAPER, _WASH = np.array([0.62, 0.58, 0.48]), 0.16  # lifts dark woods, so that relief shows in them
_SHALLOW, _DEEP, _SHORE = np.array([[0.2, 0.5, 0.62], [0.04, 0.19, 0.4], [0.03, 0.16, 0.3]])
_DEPTH = 7.0  # units of water that are half way to its deepest colour


def hillshade(
    source: Source, x: int, distance: int, width: int, length: int, step: int
) -> NDArray[np.uint8]:
    """(length, width, 3) in sRGB, with the far edge on top. `x` and `distance` are bottom left."""
    edge = _BORDER * step
    corner, size = (x - edge, distance - edge), (width + 2 * _BORDER, length + 2 * _BORDER)
    patch = source.patch(*corner, *size, step, smooth=step > 1)

    def shifted(values: NDArray[np.float32], right: int, ahead: int) -> NDArray[np.float32]:
        return values[_BORDER + ahead :][:length, _BORDER + right :][:, :width]

    def ring(values: NDArray[np.float32], reach: int) -> list[NDArray[np.float32]]:
        sides = ((-reach, 0), (reach, 0), (0, -reach), (0, reach))
        return [shifted(values, *side) for side in sides]

    surface, depths = patch.surface, patch.water - patch.ground
    left, right, near, far = ring(surface, 1)
    steeper = 0.6 * step**0.2 / step  # coarse ground has lost its steepest slopes
    normals = np.stack([(left - right) * steeper, (near - far) * steeper, np.ones_like(left)], -1)
    facing = (normals @ _LAMPS[:, :3].T).clip(0.0) @ _LAMPS[:, 3] / np.linalg.norm(normals, axis=-1)
    hollow = (sum(ring(surface, _BORDER)) / 4 - shifted(surface, 0, 0)) * steeper
    light = _SKYLIGHT + _SUNLIGHT * facing[..., None] ** 1.4
    light *= (1.0 - 0.3 * np.tanh(hollow))[..., None]

    inner = slice(_BORDER - 1, 1 - _BORDER)
    painted = Patch._make(np.ascontiguousarray(values[inner, inner]) for values in patch)
    paint = source.paint(painted, x, distance, step)[0, ..., :3]
    land = (paint + _WASH * (_PAPER - paint)) * light * 1.15

    depth, beside = shifted(depths, 0, 0), np.stack(ring(depths, 1))
    wet = (0.5 + depth / (0.5 * np.ptp(beside, axis=0) + 1e-4)).clip(0.0, 1.0)
    wet = np.where(depth > 0, np.maximum(wet, 0.75), wet * (beside > 0).any(axis=0))[..., None]
    deep = (depth.clip(0.0) / (depth.clip(0.0) + _DEPTH))[..., None]
    water = _SHALLOW + deep * (_DEEP - _SHALLOW)
    water += 0.5 * (beside <= 0).mean(axis=0)[..., None] * (_SHORE - water)
    linear = land + wet * (water - land)
    linear = linear / (1.0 + linear**4) ** 0.25  # snow keeps its shading
    picture: NDArray[np.uint8] = (255.0 * linear[::-1].clip(0.0) ** (1 / 2.2) + 0.5).astype(
        np.uint8
    )
    return picture
