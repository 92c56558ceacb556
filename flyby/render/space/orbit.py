"""Drawing a planet from space, or the galaxy map, with the picture's top in GL's row 0."""

import moderngl

from flyby.model.frame import SpaceView
from flyby.planet.palette import PALETTES
from flyby.planet.view import GalaxyView, OrbitView
from flyby.render.gl.resources import Owner
from flyby.render.space.backdrop import Space, Uniforms, pen_width
from flyby.render.space.disc import Disc
from flyby.render.space.galaxy import StarChart
from flyby.render.space.lander import LanderPainter


class OrbitPainter(Owner):
    """Owns the GL objects of both views. A frame depends on its view alone."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._space = self.add(Space(ctx))
        self._disc = self.add(Disc(ctx))
        self._lander = self.add(LanderPainter(ctx))
        self._chart = self.add(StarChart(ctx))

    def draw(self, view: SpaceView, framebuffer: moderngl.Framebuffer) -> None:
        """Fills the framebuffer, and leaves blending off."""
        assert isinstance(view, OrbitView | GalaxyView)
        size, viewport = framebuffer.size, view.viewport
        uniforms = Uniforms(size, viewport.centre, viewport.scale(size), view.clock, viewport.up)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        try:
            if isinstance(view, OrbitView):
                uniforms = uniforms.of_planet(view.planet.seed, view.planet.tints)
                self._disc.prepare(view, uniforms)
                self._space.draw(framebuffer, uniforms)
                self._disc.draw(view, uniforms)
                if view.lander:
                    self._lander.draw(view.lander, view.planet.rocket_radius, uniforms)
            else:
                home = view.stars[0].seed if view.stars else 0
                # Violet, whatever the climate: it sets off all five.
                self._space.draw(framebuffer, uniforms.of_planet(home, PALETTES["spires"]))
                self._chart.draw(view, uniforms, pen_width(size))
        finally:
            self._ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
            self._ctx.enable_only(moderngl.NOTHING)
