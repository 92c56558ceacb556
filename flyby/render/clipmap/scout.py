"""Grows the ground round a flight before it is seen, a little in each frame."""

import math
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import chain
from typing import NamedTuple

from flyby.ground.cache import TILE, Key, Tiles
from flyby.model.handling import clamp
from flyby.render.clipmap.rings import tiles_in_view
from flyby.render.clipmap.sector import SLACK, Sector, keys_of
from flyby.render.clipmap.tiles import COARSEST, around, heights_of, maps_of, trees_of
from flyby.render.clipmap.workers import Workers

_FORESIGHT, _SPREAD = 24, 10  # frames: a tile is asked for so early, and grown within so many
_FARTHEST_WAY, _WIDEST_SWING = 180.0, 0.5  # that are foreseen; more is a cut to another place
_ASIDE = 0.12  # radians either side of the view, for a turn that has not begun
_LOOK_EVERY = 12.0  # samples of flight
_LONGEST = 0.012  # seconds of a frame that it takes when there are none to spare
_FOR_THE_COMING = 0.006  # seconds more, while another view is prepared
_UNPACED = 0.1  # seconds without a frame, after which that goes on by itself
_NAP = 0.0007  # seconds
# Seconds. A coarse tile may take so much more than is spare that it is felt. The next then waits.
_FELT, _PUT_OFF = 0.004, 3.0
_AT_A_TIME = 16  # tiles of one level of the circle
_ALL_ROUND = -math.pi, math.pi


class Outlook(NamedTuple):
    """What a frame has loaded."""

    tiles: Tiles
    painted: bool
    wooded: bool
    sector: Sector

    @property
    def levels(self) -> range:
        """Beyond the sector's own, they cast shadows or are what the last blends into."""
        return range(COARSEST + 1 if self.painted else min(self.sector.levels, COARSEST) + 1)

    def ring(self, level: int, margin: float, headings: tuple[float, float]) -> list[Key]:
        sector, step = self.sector, 1 << level
        radius = self._radius(level) + margin
        found = tiles_in_view(sector.x / step, sector.z / step, 1, 1, radius, radius, *headings)
        return [(level, column, row) for _, column, row in found.tolist()]

    def remoteness(self, key: Key) -> float:
        """About how far the camera must fly for a tile to come into view, or turn as if it flew."""
        sector, side = self.sector, TILE << key[0]
        right, ahead = key[1] + 0.5 - sector.x / side, key[2] + 0.5 - sector.z / side
        turn = abs(math.remainder(math.atan2(right, ahead) - sector.heading, math.tau))
        away = math.hypot(right, ahead) + 1e-9
        aside = turn - (sector.headings[1] - sector.heading) - 0.7 / away
        return max((away - 0.7 - self._radius(key[0]) / TILE) * side, 130.0 * aside)

    def has(self, key: Key) -> bool:
        """Asking keeps it in the cache."""
        if self.painted and key[0] < self.sector.levels:
            return maps_of.holds(self.tiles, key)
        return all(heights_of.holds(self.tiles, beside) for beside in around(key))

    def grow(self, key: Key) -> Iterator[object]:
        for beside in around(key):
            if not heights_of.holds(self.tiles, beside):
                yield heights_of(self.tiles, beside)
        if self.painted and key[0] < self.sector.levels and not maps_of.holds(self.tiles, key):
            yield maps_of(self.tiles, key)
        if self.wooded and key[0] == 0 and not trees_of.holds(self.tiles, key):
            yield trees_of(self.tiles, key)

    def _radius(self, level: int) -> float:
        sector = self.sector
        sharp = sector.sharp_reach if level < sector.levels - 1 else math.inf
        return min(sharp, sector.reach / (1 << level))


class Scout:
    """It works on one of the frame's own threads: a third on two cores would stall the others."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._job: Future[None] | None = None
        self._released = False
        self._now: Outlook | None = None
        self._frames = 0  # since the last plan
        self._planned: Outlook | None = None
        self._foreseen: set[Key] = set()
        self._soon: deque[Key] = deque()
        self._cost = 0.002  # seconds, of a tile lately
        self._spent = 0.0  # on the first of those
        self._coming: Iterator[object] | None = None
        self._urged = self._awaited = False  # in this frame, and in the last
        self._worked = -math.inf  # when a frame last set it to work
        self._circle: Iterator[object] | None = None
        self._felt = False  # the last step
        self._dear, self._put_off = (
            COARSEST,
            0.0,
        )  # from which level up the circle waits, and until when
        self._circled: dict[int, Sector] = {}  # from where each level was last whole

    def is_ahead(self, tiles: Tiles) -> bool:
        """Whether it has little left to grow round the view of this ground."""
        now = self._planned
        return bool(now and now.tiles is tiles and self._foreseen and len(self._soon) < _AT_A_TIME)

    def follow(self, outlook: Outlook) -> None:
        self._now, self._frames = outlook, self._frames + 1

    @property
    def preparing(self) -> bool:
        return self._coming is not None

    def prepare(self, coming: Outlook) -> None:
        """Grows another view too, coarse ground first. It gives up the one before."""
        keys = keys_of(coming.sector.with_ancestors)[::-1]
        self._coming = chain.from_iterable(coming.grow(k) for k in keys if k[0] in coming.levels)

    def work(self, spare: float | None) -> None:
        """Sets about a frame's share of what will soon be seen, and returns at once.

        A window may turn at any time, so the seconds that it has to `spare` go to the whole circle.
        """
        self._worked = time.perf_counter()
        self._awaited, self._urged = self._urged, False
        if self._is_busy():
            return
        now, then, frames = self._now, self._planned, self._frames
        if now and not (then and now[:3] == then[:3] and now.sector.grade == then.sector.grade):
            # One picture needs no more than it shows, so this starts at a world's second.
            self._planned, self._frames, self._circle, self._circled = now, 0, None, {}
            self._foreseen, self._soon = set(), deque()
        elif (
            now and then and frames and (not self._foreseen or _has_moved(then.sector, now.sector))
        ):
            self._planned, self._frames = now, 0
            self._job = self._workers.begin(self._run, spare, (now, then.sector, frames))
        elif self._soon or self._coming or (self._circle and spare is not None):
            self._job = self._workers.begin(self._run, spare)

    def urge(self) -> None:
        """The coming view has a share of a frame only while somebody waits for it."""
        self._urged = True
        if self._coming and time.perf_counter() > self._worked + _UNPACED and not self._is_busy():
            self._job = self._workers.begin(self._run, _UNPACED)

    def release(self) -> None:
        self._released = True

    def _is_busy(self) -> bool:
        """Raises what the last job raised."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()
        return self._job is not None

    def _run(self, spare: float | None, flown: tuple[Outlook, Sector, int] | None = None) -> None:
        began, worked = time.perf_counter(), time.thread_time()
        if spare and spare > 5 * _NAP:
            time.sleep(_NAP)  # the frame needs the interpreter a moment longer, to be shown
        if flown:
            self._plan(*flown)
            # A long lens's circle would not fit into the cache.
            if not self._circle and spare is not None and flown[0].sector.zoom <= 1.0:
                self._circle = self._go_round()
        share = len(self._soon) * self._cost / _SPREAD + _FOR_THE_COMING * self._awaited
        # The share is by the thread's own clock, since it may wait long for the interpreter.
        enough, until = worked + min(share, _LONGEST), began + (spare or 0.0)
        last, wall = time.thread_time(), time.perf_counter()
        for _ in self._steps(all_round=spare is not None):
            # By the lesser of two clocks: a thread's own is coarse on Windows.
            clocks = time.thread_time(), time.perf_counter()
            step, (last, wall) = min(clocks[0] - last, clocks[1] - wall), clocks
            self._felt = step > max(spare or 0.0, 0.0) + _FELT
            # The next step is likely to take as long as this one.
            if self._released or (wall + step > until and last + step / 2 >= enough):
                return

    def _plan(self, now: Outlook, before: Sector, frames: int) -> None:
        sector, (left, right) = now.sector, now.sector.headings
        way = math.hypot(sector.x - before.x, sector.z - before.z) * _FORESIGHT / frames
        way = min(way, _FARTHEST_WAY) + _LOOK_EVERY
        turn = math.remainder(sector.heading - before.heading, math.tau)
        swing = clamp(turn * _FORESIGHT / frames, _WIDEST_SWING)
        headings = left - _ASIDE + min(swing, 0.0), right + _ASIDE + max(swing, 0.0)
        foreseen = {
            key for n in now.levels for key in now.ring(n, way / (1 << n) + SLACK + 4.0, headings)
        }
        new = [key for key in foreseen - self._foreseen if not now.has(key)]
        wanted = foreseen.intersection(self._soon).union(new)
        self._foreseen, self._soon = foreseen, deque(sorted(wanted, key=now.remoteness))

    def _steps(self, all_round: bool) -> Iterator[object]:
        while self._soon and (now := self._planned):
            began = time.thread_time()
            for _ in now.grow(self._soon[0]):
                self._spent += time.thread_time() - began
                yield None
                began = time.thread_time()
            self._soon.popleft()
            self._cost, self._spent = 0.95 * self._cost + 0.05 * self._spent, 0.0
        while coming := self._coming:
            if next(coming, None) is not None:
                yield None
            elif coming is self._coming:
                self._coming = None
        if all_round and self._circle:
            for _ in self._circle:
                yield None
            self._circle = None

    def _may_circle(self, level: int) -> bool:
        return level < self._dear or time.perf_counter() > self._put_off

    def _go_round(self) -> Iterator[object]:
        """A few tiles of each level in turn, from the view outwards, until all are whole."""
        while True:
            assert self._now
            now, circled = self._now, self._circled
            sector = now.sector
            levels = [n for n in now.levels if n not in circled or _has_left(circled[n], sector, n)]
            if not any(map(self._may_circle, levels)):
                return
            for level in filter(self._may_circle, reversed(levels)):  # coarse tiles last longest
                for key in now.ring(level, 2.0 * TILE, _ALL_ROUND):
                    heights_of.holds(now.tiles, key)
                missing = [key for key in now.ring(level, TILE / 2, _ALL_ROUND) if not now.has(key)]
                yield None
                whole = len(missing) <= _AT_A_TIME
                first = sorted(missing, key=now.remoteness)[:_AT_A_TIME]
                for _ in chain.from_iterable(map(now.grow, first)):
                    yield None
                    if self._felt:
                        self._dear, self._put_off = level, time.perf_counter() + _PUT_OFF
                        whole = False
                        break
                if whole:
                    circled[level] = sector


def _has_left(then: Sector, now: Sector, level: int) -> bool:
    far = math.hypot(now.x - then.x, now.z - then.z) > _LOOK_EVERY * (1 << level)
    return far or not 0.9 < now.reach * now.zoom / (then.reach * then.zoom) < 1.1


def _has_moved(then: Sector, now: Sector) -> bool:
    (left, right), (was_left, was_right) = now.headings, then.headings
    return _has_left(then, now, 0) or max(abs(left - was_left), abs(right - was_right)) > _ASIDE / 2
