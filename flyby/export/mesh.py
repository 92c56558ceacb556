"""The surface as a binary glTF mesh: one vertex a sample, Y up, the flight along -Z."""

from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray

from flyby.base.constants import SAMPLES
from flyby.export.swath import Swath, height_range


def write(swath: Swath, path: Path) -> str:
    positions, normals, colours = _vertices(swath)
    corners = _triangles(swath.rows)
    document = gltf.GLTF2(
        asset=gltf.Asset(generator="flyby"),
        scene=0,
        scenes=[gltf.Scene(nodes=[0])],
        nodes=[gltf.Node(mesh=0, name=swath.name, extras=swath.facts)],
        # Without a material, glTF makes a surface metallic.
        materials=[
            gltf.Material(
                name="ground",
                pbrMetallicRoughness=gltf.PbrMetallicRoughness(metallicFactor=0, roughnessFactor=1),
            )
        ],
    )
    blob = bytearray()
    primitive = gltf.Primitive(
        attributes=gltf.Attributes(
            POSITION=_add(document, blob, positions),
            NORMAL=_add(document, blob, normals),
            COLOR_0=_add(document, blob, colours),
        ),
        indices=_add(document, blob, corners.ravel()),
        material=0,
    )
    document.meshes.append(gltf.Mesh(name=swath.name, primitives=[primitive]))
    document.buffers.append(gltf.Buffer(byteLength=len(blob)))
    document.set_binary_blob(blob)
    document.save_binary(str(path))
    heights = positions[:, 1]
    return f"{len(corners):,} triangles, {height_range(heights.min(), heights.max())}"


def _vertices(swath: Swath) -> NDArray[np.float32]:
    """(3, vertices, 3): positions, unit normals and linear RGB. Water is level, as it is drawn."""
    vertices = np.empty((3, swath.rows, SAMPLES, 3), np.float32)
    positions, normals, colours = vertices
    # From the export's own first row: float32 could not hold a distance far into a flight.
    positions[..., 0] = np.arange(SAMPLES)
    positions[..., 2] = -np.arange(swath.rows)[:, None]
    for place, distance, count in swath.pieces():
        # A row more at either end, so that the normals of two exports agree where they meet.
        around = np.maximum(swath.world.rows(distance - 1, count + 2), 0.0)
        surface = around[1:-1]
        rise_right = (np.roll(surface, -1, axis=1) - np.roll(surface, 1, axis=1)) / 2
        rise_ahead = (around[2:] - around[:-2]) / 2
        upward = np.stack([-rise_right, np.ones_like(surface), rise_ahead], axis=-1)
        positions[place, :, 1] = surface
        normals[place] = upward / np.linalg.norm(upward, axis=-1, keepdims=True)
        colours[place] = np.clip(swath.world.colours(distance, count)[..., :3], 0.0, 1.0)
    return vertices.reshape(3, -1, 3)


def _triangles(rows: int) -> NDArray[np.uint32]:
    """(triangles, 3): two to each square of samples, anticlockwise from above."""
    near_left = np.arange(rows * SAMPLES, dtype=np.uint32).reshape(rows, SAMPLES)[:-1, :-1]
    square = np.array([0, 1, SAMPLES + 1, 0, SAMPLES + 1, SAMPLES], np.uint32)
    return (near_left[..., None] + square).reshape(-1, 3)


def _add(document: gltf.GLTF2, blob: bytearray, values: NDArray[Any]) -> int:
    """Appends vectors, or a flat list of indices, and returns their accessor's number."""
    vectors = values.ndim == 2
    view = gltf.BufferView(
        buffer=0,
        byteOffset=len(blob),
        byteLength=values.nbytes,
        target=gltf.ARRAY_BUFFER if vectors else gltf.ELEMENT_ARRAY_BUFFER,
    )
    accessor = gltf.Accessor(
        bufferView=len(document.bufferViews),
        componentType=gltf.FLOAT if vectors else gltf.UNSIGNED_INT,
        type=gltf.VEC3 if vectors else gltf.SCALAR,
        count=len(values),
        min=values.min(axis=0).ravel().tolist(),
        max=values.max(axis=0).ravel().tolist(),
    )
    blob += values.data
    document.bufferViews.append(view)
    document.accessors.append(accessor)
    return len(document.accessors) - 1
