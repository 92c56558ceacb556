"""Keeps the window from waiting: for kernels that are being compiled, or for ground that grows."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from flyby.base.constants import CURVES, SPACING
from flyby.flight.course import Course
from flyby.flight.veil import ALL, FALL, FAR
from flyby.ground.cache import TILE, patch_of
from flyby.ground.world import World
from flyby.model.frame import View
from flyby.model.look import RAYTRACED, WIREFRAME
from flyby.model.shot import Shot

_PATIENCE = 4.0  # seconds, after which a frame waits after all: a fast turn may outrun the ground
_UNSEEN = 0.25  # seconds
_PAINTING = 1.2  # seconds
_LONGEST_STEP = 0.1  # of the clock, so that a slow frame skips nothing
_LONGEST_PAUSE = 0.03  # seconds, between two tiles
_THINNER = {ALL: FAR, FAR: 0.0}
_ROUND = (0, 1, -1, 2, -2)  # tiles either side of the craft's
_COURSE_AHEAD = range(3 * SPACING, 9 * SPACING, TILE // 2)


def _kind(shot: Shot) -> tuple[World, str, bool]:
    """What cannot change without work."""
    return shot.world, shot.look.mode, shot.look.retro


def _survey(shot: Shot, before: "View | None") -> None:
    """Asks a world what a flight will, so that it has the answers at hand."""
    if isinstance(before, Shot):
        shot.world.tiles.take_over(before.world.tiles)
    distance, course = shot.camera.distance, Course(shot.world)
    _grow_ahead(shot, gently := before is not None)
    for curve in range(CURVES):
        with _paced(gently):
            course.point(distance + curve * SPACING)


def _grow_ahead(shot: Shot, gently: bool = True) -> None:
    """The tiles round the craft, and those that it looks over on its heading and its course."""
    world, x, distance = shot.world, shot.camera.x, shot.camera.distance
    sin, cos = math.sin(math.radians(shot.camera.yaw)), math.cos(math.radians(shot.camera.yaw))
    places = [(x + right * TILE, distance + on * TILE) for right, on in product(_ROUND, _ROUND)]
    for ahead in _COURSE_AHEAD:
        middle = world.valley(distance + ahead)
        places += [(x + sin * ahead, distance + cos * ahead)]
        places += [(middle + side * TILE / 2, distance + ahead) for side in (-1, 1)]
    for column, row in dict.fromkeys((int(x // TILE), int(z // TILE)) for x, z in places):
        if not patch_of.holds(world.tiles, key := (0, column, row)):
            with _paced(gently):
                patch_of(world.tiles, key)


@contextmanager
def _paced(gently: bool) -> Iterator[None]:
    """`gently`, the work takes a third of a core, so that frames go on evenly beside it."""
    began = time.thread_time()
    yield
    time.sleep(gently * min(2.0 * (time.thread_time() - began), _LONGEST_PAUSE))


class Preloader:
    """`compiled` tells if a shot's kernels are there. `prepare` sets its ground growing, and tells
    if it has grown. Neither waits.
    """

    def __init__(
        self,
        compiled: Callable[[Shot], bool],
        prepare: Callable[[Shot], bool],
        background: Executor,
    ) -> None:
        self._compiled, self._prepare, self._background = compiled, prepare, background
        self._shown: View | None = None
        self._needed = self._mist = 0.0  # the veil that the shown ground needs, and that it has
        self._clock, self._painted = 0.0, 1.0
        self._busy = False  # with a coming world in this frame: only one view grows at a time
        self._asked: dict[object, float] = {}  # since when
        self._surveyed: tuple[World, Future[None]] | None = None
        self._ahead: tuple[object, Future[None]] | None = None  # from which tile

    def is_ready(self, shot: Shot) -> bool:
        """Whether a flight can enter a shot's world, and the shot be drawn, without a wait."""
        if not self._compiled(shot):
            return False
        if not self._surveyed or self._surveyed[0] is not shot.world:
            self._surveyed = shot.world, self._background.submit(_survey, shot, self._shown)
        self._busy = not (self._surveyed[1].done() and self._has_grown(shot))
        return not self._busy

    def show(self, view: View, seconds: float) -> View:
        """The nearest thing to a view that can be drawn at once.

        Ground that is still growing is hidden in mist. Failing that, the last look is kept, or
        in another world the last picture. A first launch starts in wireframe.
        """
        seconds = min(seconds, _LONGEST_STEP)
        self._clock += seconds
        if isinstance(view, Shot):
            self._look_ahead(view)
            self._mist = max(self._mist - seconds / FALL, self._needed)
            view = self._dressed(view, seconds) if self._takes_up(view) else self._stand_in(view)
        self._shown, self._busy = view, False
        return view

    def _look_ahead(self, shot: Shot) -> None:
        """Keeps the ground that a flight asks about from growing in its frames."""
        x, distance = shot.camera.x, shot.camera.distance
        tile = shot.world.tiles.owner, x // TILE, distance // TILE
        due = not self._ahead or (self._ahead[0] != tile and self._ahead[1].done())
        if due and self._compiled(shot):
            self._ahead = tile, self._background.submit(_grow_ahead, shot)

    def _takes_up(self, shot: Shot) -> bool:
        """Whether it can be drawn, in mist if need be."""
        last = self._shown
        if isinstance(last, Shot) and _kind(last) == _kind(shot):
            self._thin(shot)
        elif not self._compiled(shot):
            self._painted = 0.0
            return False
        elif self._has_grown(replace(shot, veil=ALL), self._patience_for(shot.world)):
            self._asked.clear()
            self._needed = ALL
            self._thin(shot)
            self._mist = self._needed
        else:
            return False
        return True

    def _patience_for(self, world: World) -> float:
        """In another world the flight would go on unseen, behind the last picture."""
        last = self._shown
        if isinstance(last, Shot) and last.world is world:
            return _PATIENCE
        was_announced = self._surveyed and self._surveyed[0] is world
        return 0.0 if last is None or was_announced else _UNSEEN

    def _dressed(self, shot: Shot, seconds: float) -> Shot:
        """After a wait for the compiler, the ray-traced picture paints in over the wireframe."""
        self._painted += seconds / _PAINTING
        if self._painted < 1.0 and shot.look.mode == RAYTRACED and not shot.look.retro:
            shot = replace(shot, painted=self._painted)
        return replace(shot, veil=self._mist) if self._mist > shot.veil else shot

    def _stand_in(self, shot: Shot) -> View:
        last = self._shown
        if last is None:
            return replace(shot, look=replace(shot.look, mode=WIREFRAME, retro=False))
        if isinstance(last, Shot) and last.world is shot.world:
            look = replace(shot.look, mode=last.look.mode, retro=last.look.retro)
            return replace(shot, look=look, veil=max(shot.veil, self._mist))
        return last

    def _thin(self, shot: Shot) -> None:
        while self._needed and not self._busy:
            if not self._has_grown(replace(shot, veil=_THINNER[self._needed])):
                return
            self._needed = _THINNER[self._needed]

    def _has_grown(self, shot: Shot, patience: float = _PATIENCE) -> bool:
        since = self._asked.setdefault((*_kind(shot), shot.veil), self._clock)
        return self._clock >= since + patience or self._prepare(shot)
