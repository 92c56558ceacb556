"""The rules of the Oorxx's landing."""

import math
from collections.abc import Iterator
from dataclasses import replace

from flyby.alien.conversation import Conversation
from flyby.alien.presence import Presence
from flyby.alien.sighting import AWAITED
from flyby.base.constants import SPACING
from flyby.base.seeds import Seed
from flyby.flight.approach import FIRST_RUN, Approach, beacons
from flyby.flight.craft import Controls
from flyby.flight.flight import Flight, announcement
from flyby.flight.veil import ALL, FAR
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.route import Route
from flyby.ground.world import World
from flyby.model.handling import CRUISE
from flyby.model.look import Look
from flyby.model.moment import (
    APPROACH,
    BEACON_RADIUS,
    CANYON,
    CAUGHT,
    CRASHED,
    LANDED,
    SETTLING,
    Call,
    Moment,
    Progress,
)
from flyby.planet.logbook import Logbook
from flyby.planet.planet import Planet, Site, make_planet
from flyby.sound.words import Sentence

# On a defended planet the craft is unseen while it is this low, or this slow.
LOW, SLOW = 34.0, 0.6 * CRUISE
HARD_IMPACT = 1.2 * CRUISE  # the speed into the rock that loses the Oorxx, whatever its hull

# Shares of the hull: what the descent leaves, and what a beacon mends.
_SCORCHED, _MENDED = 0.7, 0.1
# What a scrape costs: at once, for each unit of its speed into the rock, and each second for each
# second that it has lasted, so that a pilot who pulls away pays little.
_TOUCH, _BLOW, _GRIND = 0.02, 0.001, 0.45
_HARDEST = 2.2  # times as much, at the hardest site
_DROP = 75.0  # how far above its course the craft arrives
_GRACE = 4 * SPACING  # past the mouth, in which the craft may still dive in
_SINKING_RUN = 60.0
_HAIL = ("oorxx", "?")  # what the alien calls out as the craft leaves the canyon
_NEW_SCRAPE = 0.5  # seconds in the clear after which a touch counts as another scrape
# Seconds.
_DESCENT, _TO_BE_CAUGHT, _TO_BE_FORGOTTEN, _PAINTING, _LINGER = 4.0, 7.0, 4.0, 3.0, 2.0


class Landing(Flight):
    """`terrains` replace the planet's own. One that `follows` a loss starts at the funnel."""

    def __init__(
        self,
        planet: Planet,
        site: Site,
        look: Look,
        *,
        autopilot: bool = False,
        wraps: bool = True,
        terrains: tuple[Terrain, ...] = (),
        follows: "Landing | None" = None,
    ) -> None:
        self.planet, self.site, self.terrains = planet, site, terrains
        self._approach = Approach(planet, site, terrains)
        self._run = self._approach.run(FIRST_RUN)
        world = World(Route((self._approach.overland(), *self._run.legs)), planet.seed, wraps=wraps)
        if follows:
            world.tiles.take_over(follows.craft.world.tiles)
        start = self._run.funnel if follows else 0.0
        super().__init__(world, look, autopilot=autopilot, distance=start)
        self.alien = Presence(Conversation(planet.seed, Logbook()).open(), planet.race)
        self.assisted = False  # whether the autopilot has flown any of it
        self.mended = 0  # by this many beacons
        self._calls = [announcement(Sentence.OORXX_LANDING)]
        self._in_phase = 0.0  # seconds
        self._first_touch = self._last_touch = -math.inf
        self._beacons = [] if follows else beacons(world)
        self._earned: float = follows._earned if follows else _SCORCHED  # the hull, bar scrapes
        self._progress = Progress(hull=self._earned)
        if follows:
            # The clock runs on, and an early loss is no short cut.
            self._update(seconds=max(follows._progress.seconds, start / SLOW))
            self.assisted = follows.assisted
        else:
            self.craft.altitude += _DROP

    @property
    def phase(self) -> str:
        return self._progress.phase

    @property
    def seconds(self) -> float:
        """The landing's time, which stops at the canyon's end."""
        return self._progress.seconds

    @property
    def lost(self) -> bool:
        return self.phase in (CAUGHT, CRASHED)

    @property
    def painted(self) -> float | None:
        return min(self._in_phase / _PAINTING, 1.0) if self.phase == LANDED else None

    @property
    def over(self) -> bool:
        """Whether there is nothing more to see or hear."""
        if self.phase == LANDED:
            return self.alien.silent_for > _LINGER
        return self.lost and self._in_phase > _LINGER

    @property
    def moment(self) -> Moment:
        moment, craft, run, alien = super().moment, self.craft, self._run, self.alien
        goal = run.mouth if self.phase == APPROACH else run.end
        remaining = max(goal - craft.distance, 0.0)
        awaited = self.phase != APPROACH and remaining < AWAITED
        face = replace(alien.face, away=remaining) if awaited and alien.face else None
        progress = replace(
            self._progress,
            aside=craft.offset_to(craft.world.valley(goal)) if self.phase == APPROACH else 0.0,
            remaining=remaining,
            beacon=self._beacons[0] if self._beacons else None,
            race=alien.race if face else "",
            greeting=alien.said,
        )
        shot = replace(moment.shot, painted=self.painted, defended=self.planet.defended, face=face)
        return replace(moment, shot=shot, landing=progress)

    def again(self) -> "Landing":
        """A new Oorxx, at the funnel."""
        return Landing(
            self.planet,
            self.site,
            self.look,
            autopilot=self.autopilot,
            wraps=self.craft.world.wraps,
            terrains=self.terrains,
            follows=self,
        )

    def _controls(self) -> Controls:
        craft, progress = self.craft, self._progress
        if self.phase == SETTLING:
            left = self._run.end - craft.distance
            speed = min(1.3 * CRUISE, 1.1 * left + 5.0)
            controls = self._pilot.controls(speed)
            if left > _SINKING_RUN:
                return controls
            above = craft.altitude - craft.floor(craft.x, craft.distance)
            return replace(controls, upward=min(max((6.0 - above) / 14.0, -0.8), 0.5), speed=speed)
        self.assisted |= self.autopilot
        if self.autopilot and progress.detection > 0.3:
            return self._pilot.controls(min(self._throttle, 0.9 * SLOW))
        controls = super()._controls()
        if progress.seconds < _DESCENT and not self.autopilot and not controls.upward:
            return replace(controls, upward=self._pilot.controls(controls.speed).upward)
        return controls

    def _step(self, seconds: float) -> None:
        self._in_phase += seconds
        if self.phase == LANDED and self._in_phase > _PAINTING:
            self._calls += self.alien.advance(seconds)
        elif self.phase in (APPROACH, CANYON, SETTLING):
            super()._step(seconds)
            self._update(seconds=self._progress.seconds + seconds)
            self._follow_route()
        if self.phase in (APPROACH, CANYON):
            self._pass_beacon()
            self._take_blows(seconds)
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
        elif self.phase == CANYON and craft.distance >= run.exit:
            if inside:
                self._calls.append(Call(self.planet.race, _HAIL))
                self._enter(SETTLING)
            else:
                self._miss()
        elif self.phase == SETTLING and craft.distance >= run.end:
            self._halt(LANDED, announcement(Sentence.UP_COM))

    def _miss(self) -> None:
        self._run = self._approach.rerun(self._first_hidden_curve)
        self._extend(ALL if self._off_course else FAR, *self._run.legs)
        self._update(misses=self._progress.misses + 1)
        self._enter(APPROACH)

    def _pass_beacon(self) -> None:
        craft = self.craft
        if self._beacons and craft.distance >= self._beacons[0][2]:
            x, altitude, _ = self._beacons.pop(0)
            if math.hypot(craft.offset_to(x), altitude - craft.altitude) < BEACON_RADIUS:
                self._earned = round(self._earned + _MENDED, 6)
                self.mended += 1
                self._change_hull(_MENDED)

    def _take_blows(self, seconds: float) -> None:
        craft, now = self.craft, self._progress.seconds
        if not craft.scraping:
            return
        damage = 0.0
        if now - self._last_touch > _NEW_SCRAPE:
            damage, self._first_touch = _TOUCH + _BLOW * craft.impact, now
            self._update(scrapes=self._progress.scrapes + 1)
        damage += _GRIND * (now - self._first_touch) * seconds
        self._last_touch = now
        self._change_hull(-damage * (1.0 + (_HARDEST - 1.0) * self.site.difficulty))
        if craft.impact > HARD_IMPACT or not self._progress.hull:
            self._halt(CRASHED, Call("crash"))

    def _change_hull(self, by: float) -> None:
        self._update(hull=min(max(round((self._progress.hull or 0.0) + by, 6), 0.0), 1.0))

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

    def _halt(self, phase: str, *calls: Call) -> None:
        self.craft.speed, self.craft.scraping = 0.0, False
        self._calls += calls
        self._enter(phase)

    def _enter(self, phase: str) -> None:
        self._update(phase=phase)
        self._in_phase = 0.0

    def _update(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)  # type: ignore[arg-type]


def like_a_landing(wraps: bool) -> World:
    """Ground that takes the same kernels as any landing's, which water has not shaped."""
    return World(Terrain(erosion=0.0), wraps=wraps)


def autopilot_landing(
    seed: Seed, look: Look, wraps: bool = True, terrains: tuple[Terrain, ...] = ()
) -> Iterator[tuple[float, Moment, tuple[Call, ...]]]:
    """A whole landing at the planet's best site: the time, the moment, and what began to sound."""
    planet = make_planet(seed)
    landing = Landing(planet, planet.sites[0], look, autopilot=True, wraps=wraps, terrains=terrains)
    yield 0.0, landing.moment, landing.advance(0.0)
    while not landing.over:
        calls = landing.advance(1 / 30)
        yield landing.clock, landing.moment, calls
