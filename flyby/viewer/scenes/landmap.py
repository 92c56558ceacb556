"""The map of the land, over a flight that waits for it."""

import math
from collections import Counter
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from flyby.director.composition import compose
from flyby.director.places import Place
from flyby.flight.craft import approach
from flyby.flight.veil import FAR
from flyby.ground.world import World
from flyby.hud import landmap
from flyby.hud.landmap import MapView
from flyby.hud.sheet import Sheet
from flyby.model.camera import Camera
from flyby.model.frame import Point, View
from flyby.model.handling import START_RANGE, clamp
from flyby.viewer.input.bindings import FLIGHT, LAND_MAP
from flyby.viewer.input.events import Click, Drag, Hover, Motion, Wheel
from flyby.viewer.scenes.map_tiles import MapTiles
from flyby.viewer.scenes.scene import Journey, Scene

if TYPE_CHECKING:
    from flyby.viewer.scenes.flying import FlightScene

_SPAN, _SPANS = 7000.0, (500.0, 48_000.0)  # units across the window: at first, and the limits
_NOTCH, _ZOOM_LAG = 1.3, 0.07  # for a step of the wheel, and the seconds that it takes
_PANNING = 0.7  # windows a second, by the keys
_ROOM, _ABOVE = 120.0, 45.0  # a craft arrives this far above all the ground that is this near


def _above(world: World, x: float, distance: float, yaw: float) -> Camera:
    top = world.highest(x - _ROOM, x + _ROOM, distance - _ROOM, distance + _ROOM)
    return Camera(x, top + _ABOVE, distance, pitch=-8.0, yaw=yaw)


class LandMapScene(Scene):
    name = LAND_MAP

    def __init__(self, origin: "FlightScene", tiles: MapTiles | None = None) -> None:
        """An earlier map's `tiles` save work, if the world is still the same."""
        super().__init__(origin.shared)
        self._origin, self._shot = origin, origin.moment.shot
        world, camera, size = self._shot.world, self._shot.camera, self.shared.size
        self.tiles = tiles if tiles and tiles.world is world else MapTiles(world)
        self.view = MapView(camera.x, camera.distance, _SPAN / max(size), size)
        self._scale = self.view.scale  # that a zoom is on its way to
        self._pointer: Point | None = None
        self._about = self._middle
        self._spread = lru_cache(1)(landmap.spread)
        self.places: list[Place] = []  # those that are shown
        self._going: Future[Camera] | None = None

    @property
    def title(self) -> str:
        return f"map - seed {self._shot.world.seed}"

    def act(self, action: str) -> None:
        if action == "close":
            self._leave()
        elif action == "go":
            self._go(self._middle)
        elif action in ("zoom in", "zoom out"):
            self._zoom(2 if action == "zoom in" else -2, self._middle)

    def move(self, motion: Motion) -> None:
        match motion:
            case Drag(at=at, by=by):
                self.view, self._pointer = self.view.dragged(by), at
            case Wheel(steps, at):
                self._zoom(steps, at)
            case Hover(at):
                self._pointer = at
            case Click(at):
                self._go(at)

    def advance(self, seconds: float) -> None:
        shared, view = self.shared, replace(self.view, size=self.shared.size)
        right = shared.axis("left", "right") + shared.pad.right
        up = shared.axis("down", "up") + shared.pad.up
        if right or up:
            way = _PANNING * max(view.size) * seconds
            view, self._pointer = view.dragged((-way * right, way * up)), None
        self._zoom(8.0 * shared.pad.faster * seconds, self._about)
        if seconds > 0 and view.scale != self._scale:
            scale = approach(view.scale, self._scale, _ZOOM_LAG, seconds)[0]
            arrived = math.isclose(scale, self._scale, rel_tol=0.002)
            view = view.zoomed(self._scale if arrived else scale, self._about)
        x, distance = (clamp(at, START_RANGE[1]) for at in (view.x, view.distance))
        self.view = replace(view, x=x, distance=distance)

        if self._going is None:
            self.tiles.work(replace(self.view, scale=self._scale), shared.begin)
        elif self._going.done():
            there = replace(self._shot, camera=self._going.result(), veil=FAR)
            if shared.is_ready(there):
                self._origin.go_to(there.camera)
                self._leave()
        found = tuple(sorted(self.tiles.places(self.view), key=lambda place: place.merit))
        self.places = self._spread(found, self._scale * Sheet(view.size).scale)

    def describe(self, sheet: Sheet) -> View:
        view, world, pointer = self.view, self._shot.world, self._pointer or self._middle
        landmap.draw_extent(sheet, view, world)
        landmap.draw_trail(sheet, view, self._origin.wake.runs)
        landmap.draw_places(sheet, view, world, self.places, self._place_at(pointer))
        landmap.draw_craft(sheet, view, self._shot.camera)
        landmap.draw_scale(sheet, view, world)
        if self._pointer is None:
            sheet.ring(sheet.centre, 14.0)
        landmap.draw_pointed_at(sheet, world, *view.ground(pointer))
        return self.tiles.page(view)

    def leave(self) -> str | None:
        return self._origin.leave()

    @property
    def _middle(self) -> Point:
        return self.shared.size[0] / 2, self.shared.size[1] / 2

    def _zoom(self, steps: float, about: Point) -> None:
        least, most = (span / max(self.shared.size) for span in _SPANS)
        self._scale, self._about = min(max(self._scale / _NOTCH**steps, least), most), about

    def _place_at(self, pixel: Point) -> Place | None:
        """Its sign or its name."""
        sheet, world = Sheet(self.view.size), self._shot.world
        for place in self.places:
            if landmap.is_on_label(sheet, self.view, world, place, pixel):
                return place
        return None

    def _go(self, pixel: Point) -> None:
        """To a composed view of a place, or else to the very spot."""
        shot, (width, height) = self._shot, self.view.size
        place, (x, distance) = self._place_at(pixel), self.view.ground(pixel)

        def camera() -> Camera:
            if place is None:
                return _above(shot.world, x, distance, shot.camera.yaw)
            view = compose(shot.world, place, width / height, Counter(), shot.look.hour)
            return view.camera

        self.tiles.rest()
        self._going, self.shared.notice = self.shared.begin(camera), "On the way"

    def _leave(self) -> None:
        self.tiles.rest()
        self.shared.journey = Journey(
            FLIGHT, self._shot.world.seed, scene=self._origin, detour=True
        )
