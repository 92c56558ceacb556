"""Drawing a planet from space, or the galaxy map, with the picture's top in GL's row 0."""

from functools import partial

import moderngl
import numpy as np

from flyby.base.size import Size
from flyby.planet.outline import Points
from flyby.planet.palette import OFFSET_COLOUR, SITE_COLOURS, rgb
from flyby.planet.planet import Planet
from flyby.planet.relief import RELIEF_EXTENT, RELIEF_SIDE, relief_of
from flyby.planet.view import GalaxyView, OrbitView
from flyby.render.space.backdrop import Shapes, Space, Uniforms, pen_width
from flyby.render.space.galaxy import Chart

_EDGE_INK = (0.6, 0.85, 1.0, 0.5)
_SMALLEST_MARK = 8  # pen widths; a larger mark has the rocket's true size


class OrbitPainter:
    """Owns the GL objects of both views. A frame depends on its view alone."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._space = Space(ctx)
        self._disc = _Disc(ctx)
        self._chart = Chart(ctx)

    def draw(self, view: OrbitView | GalaxyView, framebuffer: moderngl.Framebuffer) -> None:
        """Fills the framebuffer, and leaves blending off."""
        size = framebuffer.size
        uniforms = Uniforms(size, view.viewport.centre, view.viewport.scale(size), view.clock)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        try:
            if isinstance(view, OrbitView):
                uniforms = uniforms.of_planet(view.planet.seed, view.planet.climate)
                paint = partial(self._disc.draw_scenery, view, uniforms, pen_width(size))
                self._space.draw(framebuffer, uniforms, (view.planet, view.edges), paint)
                self._disc.draw_sites(view, uniforms, size)
            else:
                home = view.stars[0].seed if view.stars else 0
                # Violet, whatever the climate: it sets off all five.
                self._space.draw(framebuffer, uniforms.of_planet(home, "spires"))
                self._chart.draw(view, uniforms, pen_width(size))
        finally:
            self._ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
            self._ctx.enable_only(moderngl.NOTHING)

    def release(self) -> None:
        for part in (self._space, self._disc, self._chart):
            part.release()


class _Disc:
    """One planet at a time, without the stars behind it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._air = Shapes(ctx, "square", "air")
        self._rock = Shapes(ctx, "rock", "rock")
        self._outline = Shapes(ctx, "segment", "outline")
        self._edges = Shapes(ctx, "segment", "line")
        self._offset = Shapes(ctx, "segment", "line")
        self._site = Shapes(ctx, "square", "site")
        self._air_map = ctx.texture((RELIEF_SIDE, RELIEF_SIDE), 4, dtype="f4")
        self._rock_map = ctx.texture((RELIEF_SIDE, RELIEF_SIDE), 4, dtype="f4")
        self._planet: Planet | None = None

    def draw_scenery(self, view: OrbitView, uniforms: Uniforms, pen: float) -> None:
        if view.planet != self._planet:
            self._load(view.planet)
        # Both lie at one depth, so the test spares shading the air behind the rock.
        self._ctx.enable_only(moderngl.DEPTH_TEST)
        self._ctx.depth_func = "<"
        self._rock.draw(uniforms, relief=self._rock_map)
        self._ctx.enable(moderngl.BLEND)
        self._air.draw(uniforms, relief=self._air_map, place=(0, 0), reach=RELIEF_EXTENT)
        self._ctx.disable(moderngl.DEPTH_TEST)
        self._outline.draw(uniforms, relief=self._rock_map, half_width=max(0.8 * pen, 0.8))
        if view.edges:
            self._edges.draw(uniforms, ink=_EDGE_INK, half_width=0.4 * pen)
            self._offset.draw(uniforms, ink=(*rgb(OFFSET_COLOUR), 1), half_width=0.7 * pen)

    def draw_sites(self, view: OrbitView, uniforms: Uniforms, size: Size) -> None:
        planet, pen, scale = view.planet, pen_width(size), view.viewport.scale(size)
        radius = max(planet.rocket_radius * scale, _SMALLEST_MARK * pen)
        for index, site in enumerate(planet.sites):
            self._site.draw(
                uniforms,
                place=site.position,
                radius=radius,
                reach=(1.3 * radius + 20 * pen) / scale,
                half_width=pen,
                ink=rgb(SITE_COLOURS[site.kind]),
                selected=float(index == view.selected),
            )

    def _load(self, planet: Planet) -> None:
        relief = relief_of(planet)
        self._air_map.write(relief.air.tobytes())
        self._rock_map.write(relief.rock.tobytes())
        self._rock.load(planet.triangles)
        self._outline.load(np.concatenate([_sides(ring) for ring in planet.polygons]))
        self._offset.load(np.concatenate([_sides(ring) for ring in planet.accessible]))
        # Two triangles share each inner edge, in opposite directions: draw it once.
        edges = _sides(planet.triangles)
        self._edges.load(edges[edges[:, 0, 0] < edges[:, 1, 0]])
        self._planet = planet

    def release(self) -> None:
        for shapes in (self._air, self._rock, self._outline, self._edges, self._offset, self._site):
            shapes.release()
        self._air_map.release()
        self._rock_map.release()


def _sides(rings: Points) -> Points:
    """(n, 2, 2): the segments of one ring, or of an array of rings."""
    return np.stack([rings, np.roll(rings, -1, axis=-2)], axis=-2).reshape(-1, 2, 2)
