"""The ground that a painter draws from: rings for a view, and the threads that fill them."""

import moderngl

from flyby.ground.world import World
from flyby.render.clipmap.growth import Preparer, Scout
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.scroller import Scroller
from flyby.render.clipmap.sector import Grade, Sector
from flyby.render.clipmap.shadows import Light
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Textures


class Clipmap(Owner):
    def __init__(self, ctx: moderngl.Context, workers: Workers, *, flies: bool) -> None:
        """One that `flies` grows ground all round the camera, and keeps one grade of it."""
        super().__init__()
        self._ctx, self._workers, self._owned = ctx, workers, self.add(Owner())
        self._scrollers: dict[Grade, Scroller] = {}
        self._preparer = self.add(Preparer(workers))
        self._scout = self.add(Scout()) if flies else None
        self._loaded: tuple[object, ...] | None = None
        self.textures = Textures()

    def prepare(self, world: World, sector: Sector, painted: bool, hurry: bool) -> bool:
        """Whether `load` would have little to grow. If not, that is begun in the background."""
        if (scroller := self._scrollers.get(sector.grade)) and scroller.tiles:
            world.tiles.take_over(scroller.tiles)
        return self._preparer.ready(world.tiles, sector, painted, hurry)

    def load(
        self,
        world: World,
        sector: Sector,
        altitude: float,
        light: Light | None,
        *,
        swept: bool,
        meshed: bool,
        in_window: bool,
        wooded: bool = False,
    ) -> Rings:
        """Heights, for the processor if `swept` and the GPU if `meshed`; with a `light`, maps.

        `in_window` with no graphics card, tiles lit from elsewhere take a few frames to catch up.
        """
        scroller, painted = self._of(sector.grade, meshed), light is not None
        # On most frames no tile has come into view.
        view = scroller, world.tiles, sector.with_ancestors.tobytes(), painted, swept, meshed
        if view != self._loaded:
            self._loaded = None
            scroller.grow(world.tiles, sector, painted)
            scroller.load(
                world.tiles, sector, swept=swept, on_gpu=painted or meshed, painted=painted
            )
            self._loaded = view
        rings = scroller.rings(sector, altitude, swept)
        if light:
            scroller.light(light, meshed or not in_window)
        if self._scout:
            self._scout.follow(world.tiles, sector, painted, wooded, in_window)
        self.textures = scroller.textures
        return rings

    def _of(self, grade: Grade, meshed: bool) -> Scroller:
        if grade not in self._scrollers:
            if self._scout:
                self._owned.release()
                self._scrollers.clear()
            self._scrollers[grade] = self._owned.add(
                Scroller(self._ctx, grade, self._workers, meshed)
            )
        return self._scrollers[grade]
