"""Drawing the rocket, the path ahead of it, and its end."""

import moderngl

from flyby.planet.view import Lander
from flyby.render.gl.resources import Owner
from flyby.render.space.backdrop import Shapes, Uniforms, pen_width

_PATH_INKS = {
    None: (0.75, 0.88, 1.0),
    0.0: (0.45, 1.0, 0.55),
    0.5: (1.0, 0.85, 0.3),
    1.0: (1.0, 0.3, 0.2),
}
_SMALLEST = 9  # pen widths of radius
_BLAST = 3.0  # seconds


class LanderPainter(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._path = self.add(Shapes(ctx, "segment", "line"))
        self._rocket = self.add(Shapes(ctx, "square", "lander"))
        self._blast = self.add(Shapes(ctx, "square", "blast"))

    def draw(self, lander: Lander, radius: float, uniforms: Uniforms) -> None:
        pen = pen_width(uniforms.size)
        radius = max(radius, _SMALLEST * pen / uniforms.scale)
        if lander.wrecked is None:
            self._path.load(list(zip(lander.path[::2], lander.path[1::2], strict=False)))
            self._path.draw(uniforms, ink=(0.0, 0.0, 0.05, 0.35), half_width=2 * pen)
            self._path.draw(uniforms, ink=(*_PATH_INKS[lander.danger], 0.9), half_width=pen)
            self._rocket.draw(uniforms, **_pose(lander), radius=radius, reach=4.2 * radius)
        elif (age := lander.wrecked) < _BLAST:
            fire = (1.0, 0.45, 0.12)
            self._blast.draw(
                uniforms, place=lander.place, reach=9 * radius, age=1.4 * age, ink=fire
            )


def _pose(lander: Lander) -> dict[str, object]:
    return {name: getattr(lander, name) for name in ("place", "nose", "stance", "flame")}
