"""The ground that a painter draws from: rings for a view, and the threads that fill them."""

import moderngl

from flyby.ground.world import World
from flyby.render.clipmap.growth import Preparer
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.scout import Outlook, Scout
from flyby.render.clipmap.scroller import Scroller
from flyby.render.clipmap.sector import Grade, Sector
from flyby.render.clipmap.shadows import Light
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Textures


class Clipmap(Owner):
    def __init__(
        self, ctx: moderngl.Context, workers: Workers, *, flies: bool, meshed: bool
    ) -> None:
        """One that `flies` grows ground all round the camera, and keeps one grade of it."""
        super().__init__()
        self._ctx, self._workers, self._owned = ctx, workers, self.add(Owner())
        self._meshed = meshed
        self._scrollers: dict[Grade, Scroller] = {}
        self._flies, self._scout = flies, self.add(Scout(workers))
        self._preparer = self.add(Preparer(workers, self._scout))
        self._loaded: tuple[tuple[object, ...], Sector] | None = None
        self._light: Light | None = None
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
        in_window: bool,
        wooded: bool = False,
    ) -> Rings:
        """Heights, for the processor if `swept` and for any mesh; with a `light`, maps.

        `in_window` with no graphics card, new light and new ground take a few frames to catch up.
        """
        scroller, painted = self._of(sector.grade), light is not None
        on_card, what = self._meshed, (scroller, world.tiles, painted, swept)
        patient = on_card or not in_window
        if scroller.turn_to(world.tiles, sector, patient):
            self._loaded = None
        if not (self._loaded and self._loaded[0] == what and self._loaded[1].covers(sector)):
            self._loaded = self._light = None
            # A card takes the tiles of several frames almost as quickly as those of one.
            roomy = on_card and in_window and self._scout.is_ahead(world.tiles)
            view = sector.with_slack() if roomy else sector
            scroller.load(view, swept=swept, on_gpu=painted or on_card, painted=painted)
            self._loaded = what, view
        rings = scroller.rings(sector, altitude, swept)
        if light and light != self._light:
            self._light = None
            scroller.light(self._loaded[1], light, patient)
            self._light = light if patient else None
        if self._flies:
            self._scout.follow(Outlook(world.tiles, painted, wooded, sector))
            if not in_window:
                self._scout.work(None)
        self.textures = scroller.textures
        return rings

    def rest(self, seconds: float) -> None:
        self._scout.work(seconds)

    def _of(self, grade: Grade) -> Scroller:
        if grade not in self._scrollers:
            if self._flies:
                self._owned.release()
                self._scrollers.clear()
            self._scrollers[grade] = self._owned.add(
                Scroller(self._ctx, grade, self._workers, self._meshed)
            )
        return self._scrollers[grade]
