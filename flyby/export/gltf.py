"""Gathers meshes, or a camera, into a glTF file."""

from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray

_POINTER = "KHR_animation_pointer"  # glTF itself cannot animate a lens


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
        rows, columns, _ = attributes["POSITION"].shape
        near_left = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)[:-1, :-1]
        squares = near_left.reshape(-1, 1) + np.array(
            [0, 1, columns + 1, 0, columns + 1, columns], np.uint32
        )
        flat = {key: values.reshape(rows * columns, -1) for key, values in attributes.items()}
        return self.add_mesh(name, material, facts, squares, **flat)

    def add_mesh(
        self,
        name: str,
        material: gltf.Material,
        facts: dict[str, str],
        corners: NDArray[np.uint32],
        **attributes: NDArray[Any],
    ) -> int:
        """The same for any vertices. Every three `corners` are a triangle, anticlockwise."""
        document = self._document
        numbers = {
            key: self._accessor(values, gltf.ARRAY_BUFFER) for key, values in attributes.items()
        }
        primitive = gltf.Primitive(
            attributes=gltf.Attributes(**numbers),
            indices=self._accessor(corners.ravel(), gltf.ELEMENT_ARRAY_BUFFER),
            material=len(document.materials),
        )
        document.materials.append(material)
        document.scenes[0].nodes.append(len(document.nodes))
        document.nodes.append(gltf.Node(mesh=len(document.meshes), name=name, extras=facts))
        document.meshes.append(gltf.Mesh(name=name, primitives=[primitive]))
        return corners.size // 3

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

    def add_camera(
        self,
        lens: gltf.Perspective,
        facts: dict[str, str],
        times: NDArray[Any],
        places: NDArray[Any],
        rotations: NDArray[Any],
        fields: NDArray[Any],
    ) -> None:
        """Each array has a row for each time. `fields` holds the lens's `yfov`."""
        document = self._document
        node, camera = len(document.nodes), len(document.cameras)
        document.cameras.append(gltf.Camera(name="camera", type="perspective", perspective=lens))
        first = {"translation": places[0].tolist(), "rotation": rotations[0].tolist()}
        document.nodes.append(gltf.Node(name="camera", camera=camera, extras=facts, **first))
        document.scenes[0].nodes.append(node)
        driven = [
            (gltf.AnimationChannelTarget(node=node, path="translation"), places),
            (gltf.AnimationChannelTarget(node=node, path="rotation"), rotations),
        ]
        if np.ptp(fields):
            document.extensionsUsed.append(_POINTER)
            pointer = {_POINTER: {"pointer": f"/cameras/{camera}/perspective/yfov"}}
            driven.append((gltf.AnimationChannelTarget(path="pointer", extensions=pointer), fields))
        shot, seconds = gltf.Animation(name="shot"), self._keys(times)
        for target, values in driven:
            shot.channels.append(gltf.AnimationChannel(sampler=len(shot.samplers), target=target))
            shot.samplers.append(gltf.AnimationSampler(input=seconds, output=self._keys(values)))
        document.animations.append(shot)

    def save(self, path: Path) -> None:
        """A `.gltf` is text with its data inside, and any other name is binary."""
        document = self._document
        document.buffers.append(gltf.Buffer(byteLength=len(self._blob)))
        document.set_binary_blob(self._blob)
        if path.suffix.lower() == ".gltf":
            document.convert_buffers(gltf.BufferFormat.DATAURI)
            path.write_text(document.gltf_to_json(), encoding="utf-8")
        else:
            document.save_binary(str(path))

    def _view(self, data: memoryview, target: int | None = None) -> int:
        views, start = self._document.bufferViews, len(self._blob)
        views.append(gltf.BufferView(buffer=0, byteOffset=start, byteLength=data.nbytes))
        views[-1].target = target
        self._blob += data
        self._blob += bytes(-len(self._blob) % 4)
        return len(views) - 1

    def _keys(self, values: NDArray[Any]) -> int:
        return self._accessor(np.ascontiguousarray(values, np.float32), None)

    def _accessor(self, values: NDArray[Any], target: int | None) -> int:
        """Of vectors, or of a flat list of numbers."""
        self._document.accessors.append(
            gltf.Accessor(
                bufferView=self._view(values.data, target),
                componentType=gltf.FLOAT if values.dtype == np.float32 else gltf.UNSIGNED_INT,
                type=f"VEC{values.shape[1]}" if values.ndim == 2 else gltf.SCALAR,
                count=len(values),
                min=values.min(axis=0).ravel().tolist(),
                max=values.max(axis=0).ravel().tolist(),
            )
        )
        return len(self._document.accessors) - 1
