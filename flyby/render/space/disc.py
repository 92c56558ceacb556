"""Drawing one planet, whole or in pieces, without the stars behind it."""

import math

import moderngl
import numpy as np

from flyby.planet.outline import Points
from flyby.planet.palette import OFFSET_COLOUR, SITE_COLOURS, rgb
from flyby.planet.planet import Planet
from flyby.planet.relief import RELIEF_EXTENT, RELIEF_SIDE, relief_of
from flyby.planet.view import CRACKING, OrbitView
from flyby.render.gl.resources import Owner
from flyby.render.space.backdrop import Shapes, Uniforms, pen_width
from flyby.render.space.patches import Patches

_EDGE_INK = (0.6, 0.85, 1.0, 0.5)
_SMALLEST_MARK = 8  # pen widths; a larger mark has the rocket's true size
_BLAST = 4.0  # seconds


class _Parts:
    """Triangles or segments, of which a picture takes only those that are near it."""

    def __init__(self, shapes: Points) -> None:
        self._shapes = shapes.astype(np.float32)
        self._low, self._high = shapes.min(axis=1).T.copy(), shapes.max(axis=1).T.copy()

    def near(self, view: Uniforms) -> Points:
        (width, height), (sin, cos) = view.size, np.abs(view.up)
        reach = np.array([[width * cos + height * sin], [width * sin + height * cos]])
        reach = (reach / 2 + 4 * pen_width(view.size) + 8) / view.scale
        centre = np.array(view.centre)[:, None]
        near = (self._low < centre + reach) & (self._high > centre - reach)
        shapes: Points = self._shapes[near[0] & near[1]]
        return shapes


class Disc(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._patches = self.add(Patches(ctx))
        self._air = self.add(Shapes(ctx, "square", "air"))
        self._rock = self.add(Shapes(ctx, "rock", "rock"))
        self._shards = self.add(Shapes(ctx, "shard", "shard"))
        self._blast = self.add(Shapes(ctx, "square", "blast"))
        self._outline = self.add(Shapes(ctx, "segment", "outline"))
        self._line = self.add(Shapes(ctx, "segment", "line"))
        self._site = self.add(Shapes(ctx, "square", "site"))
        self._air_map = self.add(ctx.texture((RELIEF_SIDE, RELIEF_SIDE), 4, dtype="f4"))
        self._rock_map = self.add(ctx.texture((RELIEF_SIDE, RELIEF_SIDE), 4, dtype="f4"))
        self._planet: Planet | None = None

    def prepare(self, view: OrbitView, uniforms: Uniforms) -> None:
        """Does all that draws into framebuffers of its own."""
        if view.planet != self._planet:
            self._load(view.planet)
        if _is_whole(view):
            pen = pen_width(uniforms.size)
            subject = (view.planet, view.edges)
            self._patches.prepare(subject, uniforms, lambda at: self._paint(at, pen, view.edges))

    def draw(self, view: OrbitView, uniforms: Uniforms) -> None:
        pen = pen_width(uniforms.size)
        if _is_whole(view):
            self._patches.draw(uniforms)
            if view.edges:
                self._line.load(self._offset.near(uniforms))
                self._line.draw(uniforms, ink=(*rgb(OFFSET_COLOUR), 1), half_width=0.7 * pen)
        if view.burst is None:
            self._draw_sites(view, uniforms, pen)
            return
        self._shards.draw(uniforms, relief=self._rock_map, burst=view.burst)
        if 0 < (age := view.burst - CRACKING) < _BLAST:
            self._blast.draw(uniforms, place=(0, 0), reach=3.4, age=age, ink=uniforms.core)

    def _paint(self, uniforms: Uniforms, pen: float, edges: bool) -> None:
        # Both lie at one depth, so the test spares shading the air behind the rock.
        self._ctx.enable_only(moderngl.DEPTH_TEST)
        self._ctx.depth_func = "<"
        self._rock.load(self._triangles.near(uniforms))
        self._rock.draw(uniforms, relief=self._rock_map)
        self._ctx.enable(moderngl.BLEND)
        self._air.draw(uniforms, relief=self._air_map, place=(0, 0), reach=RELIEF_EXTENT)
        self._ctx.disable(moderngl.DEPTH_TEST)
        self._outline.load(self._coast.near(uniforms))
        self._outline.draw(uniforms, relief=self._rock_map, half_width=max(0.8 * pen, 0.8))
        if edges:
            self._line.load(self._edges.near(uniforms))
            self._line.draw(uniforms, ink=_EDGE_INK, half_width=0.4 * pen)

    def _draw_sites(self, view: OrbitView, uniforms: Uniforms, pen: float) -> None:
        planet, scale = view.planet, uniforms.scale
        radius = max(planet.rocket_radius * scale, _SMALLEST_MARK * pen)
        for index, site in enumerate(planet.sites):
            gap = math.dist(site.position, view.lander.place) if view.lander else math.inf
            self._site.draw(
                uniforms,
                place=site.position,
                radius=radius,
                reach=(1.3 * radius + 20 * pen) / scale,
                half_width=pen,
                ink=rgb(SITE_COLOURS[site.kind]),
                selected=float(index == view.selected),
                opacity=min(0.15 + 0.25 * gap * scale / radius, 1.0),  # it makes way for the rocket
            )

    def _load(self, planet: Planet) -> None:
        relief = relief_of(planet)
        self._air_map.write(relief.air.tobytes())
        self._rock_map.write(relief.rock.tobytes())
        self._shards.load(planet.triangles)
        self._triangles = _Parts(planet.triangles)
        self._coast = _Parts(np.concatenate([_sides(ring) for ring in planet.polygons]))
        self._offset = _Parts(np.concatenate([_sides(ring) for ring in planet.accessible]))
        # Two triangles share each inner edge, in opposite directions: draw it once.
        edges = _sides(planet.triangles)
        self._edges = _Parts(edges[edges[:, 0, 0] < edges[:, 1, 0]])
        self._planet = planet


def _is_whole(view: OrbitView) -> bool:
    """Its air lasts until the blast's flash hides it."""
    return view.burst is None or view.burst < CRACKING + 0.1


def _sides(rings: Points) -> Points:
    """(n, 2, 2): the segments of one ring, or of an array of rings."""
    return np.stack([rings, np.roll(rings, -1, axis=-2)], axis=-2).reshape(-1, 2, 2)
