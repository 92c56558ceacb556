"""The one declared shape of what a picture of the ground tells its shaders.

Every shader may use these names. They reach the GPU in one buffer, and a vertex shader's
`hand_on()` passes them to its fragment shader as flat varyings, because llvmpipe reads a uniform
anew for every eight pixels, at twelve times the cost of a multiplication.
"""

import struct
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, get_args

import moderngl
import numpy as np
from numpy.typing import NDArray

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]


class Viewpoint(NamedTuple):
    """Axes are the world's: x, up and distance. Pixels count from the top left."""

    size: Vec2  # of the picture
    # The ray through a pixel is corner + x * right + y * down. It reaches a depth of 1.
    ray_corner: Vec3
    ray_right: Vec3
    ray_down: Vec3
    pixel_angle: float
    # The eye's x and distance are remainders: float32 would shake after a long flight.
    eye: Vec3
    past_curve: float  # the distance from the curve behind the eye
    ring_side: float  # texels across each level of the scroller
    lit_rows: Vec3  # see shaders/lib/maps.glsl
    sharp_reach: float  # how far off the maps' first level is used; each next, twice as far
    map_reach: float  # the last level ends at this many times that
    reach: float  # no ground is drawn beyond it
    odd_share: float  # see read_skyline in shaders/lib/texels.glsl
    sea: float  # no surface is lower


class Conditions(NamedTuple):
    """The hour and the weather. Colours are linear light."""

    sun: Vec3  # towards it, also when it is down
    sun_heading: Vec2
    light_from: Vec3  # the sun, or at night the moon
    sunlight: Vec3  # of whichever that is
    skylight: Vec3
    cloud_sun: Vec3  # the same two, as clouds send them back
    cloud_sky: Vec3
    cloud_origin: Vec2  # the eye's place in the clouds' map
    cloud_layer: Vec2  # its base over the eye, and its thickness
    cloud_shape: Vec2  # the map's value at a cloud's edge, and how much more gives half the height
    cloud_haze: float  # for each unit to a cloud
    cloud_shadow: Vec2  # whether clouds cast their own shadows, and how closed the sky is
    cirrus: float
    haze: Vec3  # air, dust and mist, for each unit of distance at the lowest ground
    mist_height: float
    over_floor: float  # the eye's height over that ground
    shafts: float  # how strongly shadows show in the air
    rain: float
    wind: float
    veil: float
    exposure: float
    water_glow: float
    wave_phase: float
    ripples: float
    grain_origin: Vec3  # the eye's place in a tile of the detail texture
    broad_origin: Vec2  # the same, where that texture is spread over far ground
    broad_tiles: Vec2  # of those to a unit


class Textures(NamedTuple):
    """What a frame has drawn or loaded so far. A pass takes those that it declares."""

    hits: moderngl.Texture | None = None  # see shaders/lib/hits.glsl
    survey: NDArray[np.uint8] | None = None  # see squares.py; only of swept hits
    shape: moderngl.TextureArray | None = None  # see shaders/lib/texels.glsl
    paint: moderngl.TextureArray | None = None
    lit: moderngl.Texture | None = None
    skylines: moderngl.Texture | None = None
    heights: moderngl.TextureArray | None = None
    height_span: Vec2 = (1.0, 0.0)  # see shaders/lib/heights.glsl
    detail: moderngl.TextureArray | None = None
    sky: moderngl.Texture | None = None  # see shaders/shaded/air.glsl
    cloud_map: moderngl.Texture | None = None
    billows: moderngl.TextureArray | None = None
    large_billows: moderngl.TextureArray | None = None
    clouds: moderngl.Texture | None = None
    shaded_air: moderngl.Texture | None = None
    backdrop: moderngl.Texture | None = None
    mirror: moderngl.Texture | None = None
    tree_shadows: moderngl.Texture | None = None


_GLSL = {float: "float", Vec2: "vec2", Vec3: "vec3"}
_BLOCKS = (Viewpoint, Conditions)


def _members(block: Any) -> dict[str, Any]:
    """In the buffer's order: the vectors, and then the numbers."""
    return dict(sorted(block.__annotations__.items(), key=lambda member: member[1] is float))


def declarations(words: set[str], handed: set[str]) -> tuple[str, str]:
    """GLSL for a vertex and a fragment shader, which use `words`; the latter uses `handed`."""
    vertex, fragment, copies = [], [], []
    for block in _BLOCKS:
        kinds = {name: _GLSL[kind] for name, kind in _members(block).items()}
        if words & set(kinds):
            members = " ".join(f"{kind} given_{name};" for name, kind in kinds.items())
            vertex.append(f"layout(std140) uniform {block.__name__} {{ {members} }};")
        for name, kind in kinds.items():
            if name in words:
                vertex.append(f"{'flat out ' if name in handed else ''}{kind} {name};")
                copies.append(f"{name} = given_{name};")
            if name in handed:
                fragment.append(f"flat in {kind} {name};")
    return "\n".join([*vertex, f"void hand_on() {{ {' '.join(copies)} }}"]), "\n".join(fragment)


def binding(block_name: str) -> int:
    return [block.__name__ for block in _BLOCKS].index(block_name)


class UniformBuffer:
    """Holds one of the blocks above, laid out by the std140 rules."""

    def __init__(self, ctx: moderngl.Context, block: type[Viewpoint | Conditions]) -> None:
        layout, members = "=", _members(block)
        self._vectors = attrgetter(*(name for name in members if members[name] is not float))
        self._numbers = attrgetter(*(name for name in members if members[name] is float))
        for kind in members.values():
            floats = len(get_args(kind)) or 1
            layout += "x" * (-struct.calcsize(layout) % (16 if floats == 3 else 4 * floats))
            layout += f"{floats}f"
        self._layout = struct.Struct(layout + "x" * (-struct.calcsize(layout) % 16))
        self._buffer = ctx.buffer(reserve=self._layout.size, dynamic=True)
        self._binding = binding(block.__name__)

    def write(self, values: Viewpoint | Conditions) -> None:
        self._buffer.orphan()  # or the write would wait for the draws that read the old values
        self._buffer.write(
            self._layout.pack(*chain(*self._vectors(values)), *self._numbers(values))
        )
        self._buffer.bind_to_uniform_block(self._binding)

    def release(self) -> None:
        self._buffer.release()
