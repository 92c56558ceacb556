"""The rules of the Oorxx's landing."""

import math
from collections.abc import Iterator
from dataclasses import replace

from flyby.base.constants import CURVES, SPACING
from flyby.base.seeds import Seed
from flyby.flight.approach import FIRST_RUN, Approach
from flyby.flight.craft import Controls
from flyby.flight.flight import Flight, announcement
from flyby.flight.veil import ALL, FAR, RISE
from flyby.model.handling import CRUISE
from flyby.model.look import Look
from flyby.model.moment import (
    APPROACH,
    CANYON,
    CAUGHT,
    CRASHED,
    LANDED,
    SETTLING,
    Call,
    Moment,
    Progress,
)
from flyby.planet.planet import Planet, Site, make_planet
from flyby.sound.words import RACES, Sentence, greeting
from flyby.terrain.route import Route
from flyby.terrain.world import World

# On a defended planet the craft is unseen while it is this low, or this slow.
LOW, SLOW = 34.0, 0.6 * CRUISE
HARD_IMPACT = 64.0  # the speed into the rock that loses the Oorxx

_DROP = 75.0  # how far above its course the craft arrives
_GRACE = 4 * SPACING  # past the mouth, in which the craft may still dive in
_SETTLING_RUN = 150.0
_NEW_SCRAPE = 0.5  # seconds in the clear after which a touch counts as another scrape
# Seconds.
_DESCENT, _TO_BE_CAUGHT, _TO_BE_FORGOTTEN, _PAINTING, _LINGER = 4.0, 7.0, 4.0, 4.0, 5.0
_SYMBOL_BYTES = 2400  # of the sample block that one symbol and its pause last


class Landing(Flight):
    def __init__(
        self, planet: Planet, site: Site, look: Look, *, autopilot: bool = False, wraps: bool = True
    ) -> None:
        self.planet, self.site = planet, site
        self._approach = Approach(planet, site)
        self._run = self._approach.run(FIRST_RUN)
        route = Route((*self._approach.overland(), *self._run.legs))
        super().__init__(World(route, planet.seed, wraps=wraps), look, autopilot=autopilot)
        self.craft.altitude += _DROP
        self._calls = [announcement(Sentence.OORXX_LANDING)]
        self._greeting = greeting(planet.race, planet.sites.index(site) + len(planet.name))
        self._progress = Progress()
        self._in_phase = 0.0  # seconds
        self._last_touch = -math.inf

    @property
    def phase(self) -> str:
        return self._progress.phase

    @property
    def over(self) -> bool:
        """Whether there is nothing more to see or hear."""
        wait = _PAINTING + _LINGER if self.phase == LANDED else 2.0
        return self.phase in (LANDED, CAUGHT, CRASHED) and self._in_phase > wait

    @property
    def moment(self) -> Moment:
        moment, craft, run = super().moment, self.craft, self._run
        goal = run.mouth if self.phase == APPROACH else run.end
        progress = replace(
            self._progress,
            aside=craft.offset_to(craft.world.valley(goal)) if self.phase == APPROACH else 0.0,
            remaining=max(goal - craft.distance, 0.0),
        )
        painted = min(self._in_phase / _PAINTING, 1.0) if self.phase == LANDED else None
        shot = replace(moment.shot, painted=painted, defended=self.planet.defended)
        return replace(moment, shot=shot, landing=progress)

    def _controls(self) -> Controls:
        craft, progress = self.craft, self._progress
        if self.phase == SETTLING:
            left = self._run.end - craft.distance
            speed = min(craft.speed + 20.0, 1.1 * left + 3.0)
            controls = self._pilot.controls(speed)
            above = craft.altitude - craft.floor(craft.x, craft.distance)
            sink = min(max((6.0 - above) / 14.0, -0.8), 0.5)
            return (
                controls
                if left > 0.4 * _SETTLING_RUN
                else replace(controls, upward=sink, speed=speed)
            )
        if self.autopilot and progress.detection > 0.3:
            return self._pilot.controls(min(self._throttle, 0.9 * SLOW))
        controls = super()._controls()
        if progress.seconds < _DESCENT and not self.autopilot and not controls.upward:
            return replace(controls, upward=self._pilot.controls(controls.speed).upward)
        return controls

    def _step(self, seconds: float) -> None:
        self._in_phase += seconds
        if self.phase == LANDED:
            self._greet()
        elif self.phase in (APPROACH, CANYON, SETTLING):
            super()._step(seconds)
            self._update(seconds=self._progress.seconds + seconds)
            self._follow_route()
        if self.phase in (APPROACH, CANYON):
            self._count_blows()
            self._be_watched(seconds)

    def _follow_route(self) -> None:
        craft, run = self.craft, self._run
        aside = craft.offset_to(craft.world.valley(craft.distance))
        inside = self._approach.in_gorge(aside, craft.altitude)
        if self.phase == APPROACH and craft.distance >= run.mouth:
            if inside:
                self._enter(CANYON)
            elif craft.distance > run.mouth + _GRACE:
                self._miss()
        elif self.phase == CANYON and craft.distance >= run.end - _SETTLING_RUN:
            if inside:
                self._enter(SETTLING)
            else:
                self._miss()
        elif self.phase == SETTLING and craft.distance >= run.end:
            self._halt(LANDED, announcement(Sentence.UP_COM))

    def _miss(self) -> None:
        meanwhile = math.ceil(RISE * self.craft.speed / SPACING)
        run = self._run = self._approach.rerun(self._curve + meanwhile + CURVES)
        self.veil.hide(ALL if self._off_course else FAR, lambda: self._extend(*run.legs))
        self._update(misses=self._progress.misses + 1)
        self._enter(APPROACH)

    def _count_blows(self) -> None:
        if self.craft.scraping:
            now = self._progress.seconds
            self._update(scrapes=self._progress.scrapes + (now - self._last_touch > _NEW_SCRAPE))
            self._last_touch = now
            if self.craft.impact > HARD_IMPACT:
                self._halt(CRASHED, Call("crash"))

    def _be_watched(self, seconds: float) -> None:
        craft = self.craft
        if not self.planet.defended or self._progress.seconds < _DESCENT or self.phase == CRASHED:
            return
        seen = craft.altitude - craft.world.height(craft.x, craft.distance) > LOW
        seen = seen and craft.speed > SLOW
        change = seconds / _TO_BE_CAUGHT if seen else -seconds / _TO_BE_FORGOTTEN
        self._update(detection=min(max(self._progress.detection + change, 0.0), 1.0))
        if self._progress.detection == 1.0:
            self._halt(CAUGHT, Call("crash"), announcement(Sentence.DESINTEGRATE))

    def _greet(self) -> None:
        race, spoken = self.planet.race, self._in_phase - _PAINTING
        if spoken >= 0:
            if not self._progress.greeting:
                self._calls.append(Call(race, self._greeting))
            symbols = 1 + int(spoken * RACES[race] / _SYMBOL_BYTES)
            self._update(race=race, greeting=self._greeting[:symbols])

    def _halt(self, phase: str, *calls: Call) -> None:
        self.craft.speed, self.craft.scraping = 0.0, False
        self._calls += calls
        self._enter(phase)

    def _enter(self, phase: str) -> None:
        self._update(phase=phase)
        self._in_phase = 0.0

    def _update(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)  # type: ignore[arg-type]


def autopilot_landing(
    seed: Seed, look: Look, wraps: bool = True
) -> Iterator[tuple[float, Moment, tuple[Call, ...]]]:
    """A whole landing at the planet's best site: the time, the moment, and what began to sound."""
    planet = make_planet(seed)
    landing = Landing(planet, planet.sites[0], look, autopilot=True, wraps=wraps)
    yield 0.0, landing.moment, landing.advance(0.0)
    while not landing.over:
        calls = landing.advance(1 / 30)
        yield landing.clock, landing.moment, calls
