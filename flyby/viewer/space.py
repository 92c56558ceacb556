"""The scenes in space: a planet from orbit, and the galaxy map."""

import math
from abc import abstractmethod

from flyby.base.seeds import Seed, random_seed
from flyby.hud.charts import draw_galaxy_labels, draw_orbit_labels
from flyby.hud.sheet import Sheet
from flyby.model.frame import Point, View
from flyby.planet.galaxy import neighbours
from flyby.planet.planet import Planet
from flyby.planet.view import WORLD_RADIUS, GalaxyView, OrbitView, Viewport
from flyby.viewer.bindings import FLIGHT, LANDING, MAP, ORBIT
from flyby.viewer.events import Click, Drag, Hover, Motion, Wheel
from flyby.viewer.scene import Journey, Scene, SessionState

_ZOOM_STEP = 1.25
_GRASP = 0.04  # of the window's shorter side: how near a click must fall to a small target


class _ChartScene(Scene):
    """A plane that pans and zooms, with targets to choose from."""

    def __init__(self, shared: SessionState, targets: list[Point], radius: float) -> None:
        super().__init__(shared)
        self._targets, self._radius = targets, radius
        self._viewport = Viewport()
        self._selected: int | None = None
        self._clock = 0.0

    @abstractmethod
    def _choose(self, index: int) -> None: ...

    def act(self, action: str) -> None:
        if action in ("previous", "next"):
            step = 1 if action == "next" else -1
            self._selected = 0 if self._selected is None else self._selected + step
            self._selected %= len(self._targets)
        elif action == "choose":
            self._choose(self._selected or 0)

    def move(self, motion: Motion) -> None:
        match motion:
            case Drag(by=by):
                self._viewport = self._viewport.panned(by, self.shared.size)
            case Wheel(steps, at):
                self._viewport = self._viewport.zoomed(_ZOOM_STEP**steps, at, self.shared.size)
            case Hover(at):
                self._selected = self._target_at(at)
            case Click(at) if (index := self._target_at(at)) is not None:
                self._choose(index)

    def advance(self, seconds: float) -> None:
        self._clock += seconds

    def _target_at(self, pixel: Point) -> int | None:
        size = self.shared.size
        gaps = [math.dist(self._viewport.to_pixels(t, size), pixel) for t in self._targets]
        reach = max(self._radius * self._viewport.scale(size), _GRASP * min(size))
        return gaps.index(min(gaps)) if min(gaps) <= reach else None


class OrbitScene(_ChartScene):
    name = ORBIT

    def __init__(self, shared: SessionState, planet: Planet) -> None:
        super().__init__(shared, [site.position for site in planet.sites], planet.rocket_radius)
        self._planet, self._edges = planet, False

    @property
    def title(self) -> str:
        return f"planet {self._planet.name} - seed {self._planet.seed} - orbit"

    def act(self, action: str) -> None:
        seed = self._planet.seed
        if action == "wires":
            self._edges = not self._edges
        elif action == "jump":
            self.shared.journey = Journey(ORBIT, random_seed(), through_hyperspace=True)
        elif action in ("map", "fly"):
            self.shared.journey = Journey(MAP if action == "map" else FLIGHT, seed)
        else:
            super().act(action)

    def describe(self, sheet: Sheet) -> View:
        view = OrbitView(self._planet, self._viewport, self._edges, self._selected, self._clock)
        draw_orbit_labels(sheet, view)
        return view

    def _choose(self, index: int) -> None:
        self.shared.journey = Journey(LANDING, self._planet.seed, index)


class MapScene(_ChartScene):
    name = MAP

    def __init__(self, shared: SessionState, seed: Seed) -> None:
        self._stars = neighbours(seed)
        super().__init__(shared, [star.position for star in self._stars], WORLD_RADIUS)

    @property
    def title(self) -> str:
        return f"galaxy map - seed {self._stars[0].seed}"

    def act(self, action: str) -> None:
        if action == "map":
            self._choose(0)
        else:
            super().act(action)

    def describe(self, sheet: Sheet) -> View:
        view = GalaxyView(self._stars, self._viewport, self._selected, self._clock)
        draw_galaxy_labels(sheet, view)
        return view

    def _choose(self, index: int) -> None:
        self.shared.journey = Journey(ORBIT, self._stars[index].seed, through_hyperspace=index > 0)
