"""Gathers meshes into a binary glTF file."""

from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray


def matt(name: str, **colour: Any) -> gltf.Material:
    """Without a material, glTF makes a surface metallic."""
    surface = gltf.PbrMetallicRoughness(metallicFactor=0, roughnessFactor=1, **colour)
    return gltf.Material(name=name, pbrMetallicRoughness=surface)


class Model:
    def __init__(self) -> None:
        asset, scenes = gltf.Asset(generator="flyby"), [gltf.Scene(nodes=[])]
        self._document = gltf.GLTF2(asset=asset, scene=0, scenes=scenes)
        self._blob = bytearray()

    def add_grid(
        self, name: str, material: gltf.Material, facts: dict[str, str], **attributes: NDArray[Any]
    ) -> int:
        """Adds a mesh, and counts its triangles. Attributes are (rows, columns, components)."""
        document = self._document
        rows, columns, _ = attributes["POSITION"].shape
        numbers = {
            key: self._accessor(values.reshape(rows * columns, -1))
            for key, values in attributes.items()
        }
        # Two triangles to each square, anticlockwise from above.
        near_left = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)[:-1, :-1]
        square = np.array([0, 1, columns + 1, 0, columns + 1, columns], np.uint32)
        primitive = gltf.Primitive(
            attributes=gltf.Attributes(**numbers),
            indices=self._accessor((near_left[..., None] + square).ravel()),
            material=len(document.materials),
        )
        document.materials.append(material)
        document.scenes[0].nodes.append(len(document.nodes))
        document.nodes.append(gltf.Node(mesh=len(document.meshes), name=name, extras=facts))
        document.meshes.append(gltf.Mesh(name=name, primitives=[primitive]))
        return 2 * near_left.size

    def add_texture(self, name: str, png: bytes) -> gltf.TextureInfo:
        document, number = self._document, len(self._document.textures)
        document.images.append(
            gltf.Image(name=name, mimeType="image/png", bufferView=self._view(memoryview(png)))
        )
        clamped = {"wrapS": gltf.CLAMP_TO_EDGE, "wrapT": gltf.CLAMP_TO_EDGE}
        document.samplers.append(
            gltf.Sampler(magFilter=gltf.LINEAR, minFilter=gltf.LINEAR_MIPMAP_LINEAR, **clamped)
        )
        document.textures.append(gltf.Texture(sampler=number, source=number))
        return gltf.TextureInfo(index=number)

    def save(self, path: Path) -> None:
        self._document.buffers.append(gltf.Buffer(byteLength=len(self._blob)))
        self._document.set_binary_blob(self._blob)
        self._document.save_binary(str(path))

    def _view(self, data: memoryview, target: int | None = None) -> int:
        views, start = self._document.bufferViews, len(self._blob)
        views.append(gltf.BufferView(buffer=0, byteOffset=start, byteLength=data.nbytes))
        views[-1].target = target
        self._blob += data
        self._blob += bytes(-len(self._blob) % 4)
        return len(views) - 1

    def _accessor(self, values: NDArray[Any]) -> int:
        """Of vectors, or of a flat list of indices."""
        vectors = values.ndim == 2
        target = gltf.ARRAY_BUFFER if vectors else gltf.ELEMENT_ARRAY_BUFFER
        self._document.accessors.append(
            gltf.Accessor(
                bufferView=self._view(values.data, target),
                componentType=gltf.FLOAT if vectors else gltf.UNSIGNED_INT,
                type=f"VEC{values.shape[1]}" if vectors else gltf.SCALAR,
                count=len(values),
                min=values.min(axis=0).ravel().tolist(),
                max=values.max(axis=0).ravel().tolist(),
            )
        )
        return len(self._document.accessors) - 1
