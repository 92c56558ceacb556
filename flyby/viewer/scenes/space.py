"""The scenes in space: a planet from orbit, and the galaxy map."""

import math
from abc import abstractmethod
from dataclasses import replace

from flyby.base.seeds import Seed, random_seed
from flyby.flight.flight import announcement
from flyby.hud.game import charts
from flyby.hud.sheet import Sheet
from flyby.model.frame import Point, View
from flyby.model.moment import Call
from flyby.planet.galaxy import Star, neighbours
from flyby.planet.planet import Planet
from flyby.planet.relief import relief_of
from flyby.planet.traits import traits_of
from flyby.planet.view import CRACKING, WORLD_RADIUS, GalaxyView, OrbitView, Viewport, point_of
from flyby.sound.words import Sentence
from flyby.viewer.input.bindings import FLIGHT, LANDING, MAP, ORBIT, ROCKET
from flyby.viewer.input.events import Click, Drag, Hover, Motion, Wheel
from flyby.viewer.scenes.scene import Journey, Scene, SessionState

_ZOOM_STEP = 2 ** (1 / 3)
_CLOSE, _PULLED_BACK = 4.0, 0.72  # zooms: on a site, and on a planet that bursts
_GLIDE, _ARMED, _LONG_AGO = 1.2, 5.0, 100.0  # seconds
_GRASP = 0.04  # of the window's shorter side: how near a click must fall to a small target


class _ChartScene(Scene):
    """A plane that pans and zooms, with targets to choose from."""

    def __init__(self, shared: SessionState, targets: list[Point], radius: float) -> None:
        super().__init__(shared)
        self._targets, self._radius = targets, radius
        self._choices = len(targets)
        self._viewport = Viewport()
        self._selected: int | None = None
        self._clock = 0.0

    @abstractmethod
    def _choose(self, index: int) -> None: ...

    def act(self, action: str) -> None:
        if action in ("previous", "next"):
            step = 1 if action == "next" else -1
            self._selected = 0 if self._selected is None else self._selected + step
            self._selected %= self._choices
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
        if shared.background:  # where this is being made, so the first frame need not wait
            relief_of(planet)
        self._glide: tuple[Viewport, Viewport, float] | None = None  # from, to, and since when
        self._armed_until = 0.0
        self._burst: float | None = None
        if shared.logbook.page(planet.seed).destroyed:
            self._burst, self._viewport = _LONG_AGO, Viewport(zoom=_PULLED_BACK)
            self._mourn()

    @property
    def title(self) -> str:
        return f"planet {self._planet.name} - seed {self._planet.seed} - orbit"

    def act(self, action: str) -> None:
        seed, armed = self._planet.seed, self._clock < self._armed_until
        self._armed_until = 0.0
        if action == "wires":
            self._edges = not self._edges
        elif action == "jump":
            self.shared.journey = Journey(ORBIT, random_seed(), through_hyperspace=True)
        elif action == "map":
            self.shared.journey = Journey(MAP, seed)
        elif self._burst is not None:
            self._mourn()
        elif action in ("fly", "rocket"):
            to = FLIGHT if action == "fly" else ROCKET
            self.shared.journey = Journey(to, seed, self._selected)
        elif action == "vision":
            self._change_vision()
        elif action == "destroy" and armed:
            self._destroy()
        elif action == "destroy":
            self._armed_until, key = self._clock + _ARMED, self.shared.letter("X")
            self.shared.notice = f"Press {key} again to destroy {self._planet.name} for good"
        else:
            super().act(action)
            if action != "choose" and self._is_close:
                self._glide_to(self._close_up())

    def move(self, motion: Motion) -> None:
        if isinstance(motion, Drag | Wheel):
            self._glide = None
        super().move(motion)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self._glide:
            start, end, since = self._glide
            self._viewport = start.towards(end, (self._clock - since) / _GLIDE)
        if self._burst is not None:
            if self._burst < CRACKING <= self._burst + seconds:
                self.shared.calls.append(Call("crash"))
            self._burst += seconds

    def describe(self, sheet: Sheet) -> View:
        view = OrbitView(
            self._planet,
            self._viewport,
            self._edges,
            self._selected,
            self._clock,
            None,
            self._burst,
        )
        charts.draw_orbit_labels(sheet, view, self.shared.logbook)
        return view

    def _choose(self, index: int) -> None:
        if self._burst is None:
            self.shared.journey = Journey(LANDING, self._planet.seed, index)

    @property
    def _is_close(self) -> bool:
        return self._glide is not None and self._glide[1].zoom == _CLOSE

    def _close_up(self) -> Viewport:
        self._selected = self._selected or 0
        place = complex(*self._targets[self._selected])
        return Viewport(point_of(place), _CLOSE, point_of(place / abs(place)))

    def _change_vision(self) -> None:
        back = self._is_close or (self._glide is None and self._viewport.zoom > 1.5)
        self._glide_to(Viewport() if back else self._close_up())
        vision = Sentence.VISION_SPACE if back else Sentence.VISION_PLANET
        self.shared.calls.append(announcement(vision))

    def _glide_to(self, end: Viewport) -> None:
        self._glide = (self._viewport, end, self._clock)

    def _destroy(self) -> None:
        self._burst = 0.0
        self._glide_to(Viewport(zoom=_PULLED_BACK))
        shared, seed = self.shared, self._planet.seed
        shared.logbook.write(seed, destroyed=True)
        shared.calls.append(announcement(Sentence.DESTROY_PLANET))
        owed = " Go back to the alien who asked for it." * (
            shared.logbook.page(seed).wanted == "destroy"
        )
        shared.notice = f"{self._planet.name} is destroyed.{owed}"

    def _mourn(self) -> None:
        cure = "`flyby planet --new-logbook` brings it back"
        self.shared.notice = f"Nothing is left of {self._planet.name}. {cure}."


class MapScene(_ChartScene):
    name = MAP

    def __init__(self, shared: SessionState, seed: Seed) -> None:
        self._stars = tuple(
            replace(star, traits=replace(star.traits, land=shared.land_of(star.seed)))
            for star in neighbours(seed)
        )
        super().__init__(shared, [star.position for star in self._stars], WORLD_RADIUS)
        self._viewport = Viewport((0.0, -0.08), 0.9)  # so that the lowest names fit
        known = shared.logbook.known({star.seed for star in self._stars})[: charts.LISTED]
        self._known = tuple(Star(other, traits_of(other), (0.0, 0.0)) for other in known)
        self._choices += len(self._known)

    @property
    def title(self) -> str:
        return f"galaxy map - seed {self._stars[0].seed}"

    def act(self, action: str) -> None:
        if action == "map":
            self._choose(0)
        else:
            super().act(action)

    def describe(self, sheet: Sheet) -> View:
        logbook, chosen = self.shared.logbook, self._selected
        gone = frozenset(star.seed for star in self._stars if logbook.page(star.seed).destroyed)
        view = GalaxyView(self._stars, self._viewport, chosen, self._clock, gone)
        charts.draw_galaxy_labels(sheet, view, logbook)
        seed = None if chosen is None else self._seed(chosen)
        charts.draw_known_planets(sheet, self._known, logbook, seed)
        return view

    def _seed(self, index: int) -> Seed:
        return (*self._stars, *self._known)[index].seed

    def _target_at(self, pixel: Point) -> int | None:
        row = charts.known_row_at(Sheet(self.shared.size), pixel)
        if row is not None and row < len(self._known):
            return len(self._stars) + row
        return super()._target_at(pixel)

    def _choose(self, index: int) -> None:
        self.shared.journey = Journey(ORBIT, self._seed(index), through_hyperspace=index > 0)
