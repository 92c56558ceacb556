"""What the orbit view and the galaxy map both draw with: shapes in the plane, and the stars."""

from collections.abc import Callable
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from flyby.base.seeds import Seed, seed_key
from flyby.base.size import Size
from flyby.planet.palette import PALETTES, rgb
from flyby.planet.relief import RELIEF_EXTENT
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner

_NEBULA_SIDE = 320  # texels
_STARS = 2200  # in a square as wide as the picture's longer side


class Uniforms(NamedTuple):
    """What every shader in shaders/orbit/ may declare."""

    size: Size
    centre: tuple[float, float]
    scale: float
    clock: float
    salt: int = 0  # varies a planet's patterns
    crust: tuple[float, ...] = ()
    pale_rock: tuple[float, ...] = ()
    dark_rock: tuple[float, ...] = ()
    air: tuple[float, ...] = ()
    core: tuple[float, ...] = ()

    def of_planet(self, seed: Seed, climate: str) -> "Uniforms":
        colours: dict[str, Any] = {
            name: rgb(tint) for name, tint in vars(PALETTES[climate]).items()
        }
        return self._replace(salt=seed_key(seed, "patterns") % 2**30, **colours)


def pen_width(size: tuple[int, int]) -> float:
    """Half the width of an ordinary line, in pixels."""
    return max(min(size) / 720, 0.6)


class Shapes:
    """A pass of `shaders/orbit/` with its geometry, drawn into the framebuffer in use."""

    def __init__(self, ctx: moderngl.Context, vertex: str, fragment: str) -> None:
        self._pass = Pass(
            ctx, f"orbit/{fragment}.frag", f"orbit/{vertex}.vert", RELIEF_EXTENT=RELIEF_EXTENT
        )
        self._buffer = ctx.buffer(reserve=16)
        layout = {"rock": ("2f", "corner"), "segment": ("4f/i", "ends")}.get(vertex)
        content = [(self._buffer, *layout)] if layout else []
        self._array = ctx.vertex_array(self._pass.program, content)
        self._triangles = vertex == "rock"
        self.count = 1

    def load(self, shapes: ArrayLike) -> None:
        """Takes (n, 3, 2) triangles or (n, 2, 2) segments."""
        data = np.asarray(shapes, np.float32)
        self._buffer.orphan(max(data.nbytes, 16))
        self._buffer.write(data.tobytes())
        self.count = len(data)

    def draw(self, uniforms: Uniforms, **more: object) -> None:
        self._pass.set(uniforms, **more)
        if self._triangles:
            self._array.render(moderngl.TRIANGLES, vertices=3 * self.count)
        elif self.count:
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=self.count)

    def release(self) -> None:
        self._array.release()
        self._buffer.release()
        self._pass.release()


class Space(Owner):
    """A nebula, twinkling stars, and the still scenery in front of them.

    The scenery costs most of a frame, so it is kept until its subject or the viewport changes.
    """

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._clouds = self.add(Pass(ctx, "orbit/nebula.frag"))
        self._backdrop = self.add(Pass(ctx, "orbit/space.frag"))
        self._copy = self.add(Pass(ctx, "orbit/scenery.frag"))
        self._stars = self.add(Shapes(ctx, "star", "star"))
        self._stars.count = _STARS
        self._nebula = self.add(Canvas(ctx, smooth=True))
        self._scenery = self.add(Canvas(ctx, depth=True))
        self._nebula_shows: object = None
        self._scenery_shows: object = None

    def draw(
        self,
        target: moderngl.Framebuffer,
        uniforms: Uniforms,
        subject: object = None,
        paint: Callable[[], None] | None = None,
    ) -> None:
        """Covers `target` and leaves it in use. `paint` draws the scenery that `subject` names."""
        self._ctx.enable_only(moderngl.NOTHING)
        if self._nebula_shows != (gas := (uniforms.salt, uniforms.air)):
            self._clouds.draw(self._nebula.sized((_NEBULA_SIDE, _NEBULA_SIDE)), 3, uniforms)
            self._nebula_shows = gas
        if self._scenery_shows != (still := (subject, uniforms._replace(clock=0))):
            scenery = self._scenery.sized(target.size)
            scenery.clear()
            self._backdrop.draw(scenery, nebula=self._nebula.texture, size=target.size)
            if paint:
                paint()
            self._scenery_shows = still
        self._ctx.enable_only(moderngl.NOTHING)
        self._copy.draw(target, scenery=self._scenery.texture)
        self._ctx.enable(moderngl.BLEND)
        self._stars.draw(uniforms, scenery=self._scenery.texture)
