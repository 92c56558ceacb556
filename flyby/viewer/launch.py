"""What a window compiles, and in what order, so that a first launch flies before all is done."""

from typing import NamedTuple

from flyby.base.jit_pool import Compilation
from flyby.ground.grown import Grown
from flyby.ground.sketch import Sketch, sketch_of
from flyby.ground.world import World
from flyby.model.look import FINE, WIREFRAME, Look
from flyby.model.shot import Shot
from flyby.render.warmup import ground_uses, is_warm, jobs_for, picture_uses, window_uses


class Opening(NamedTuple):
    """The landscape that a window shows first, and the sketch that it may fly until it can."""

    world: World
    look: Look
    sketch: World | None = None


def sketch_for(world: World) -> World | None:
    """For open land that is not yet compiled. A world that wraps has its own ground soon."""
    is_open_land = isinstance(world.source, Grown) and not world.wraps
    return sketch_of(world) if is_open_land and not is_warm(ground_uses(world)) else None


class Launch:
    """First the wireframe, then the opening's own picture, then all else that a key may ask for.

    With no opening, nothing is shown until all is compiled.
    """

    def __init__(self, opening: Opening | None, path: str) -> None:
        self._path, rest = path, window_uses(path)
        first = wanted = rest
        if opening:
            first = wanted = picture_uses(opening.world, opening.look, FINE, path)
            if not is_warm(wanted):
                first = picture_uses(opening.sketch or opening.world, Look(WIREFRAME), FINE, path)
        self._first, self._wanted, self._rest = map(jobs_for, (first, wanted, rest))
        self._compilation = Compilation(self._first, self._wanted, spare=self._rest)

    @property
    def share(self) -> float:
        """Of what the opening's own picture needs, and then of the rest."""
        compilation = self._compilation
        return compilation.share(self._rest if compilation.has(self._wanted) else self._wanted)

    @property
    def done(self) -> bool:
        return self._compilation.done

    def wait(self) -> None:
        """Until there is something to show."""
        self._compilation.wait(self._first)

    def has_compiled(self, shot: Shot) -> bool:
        look = shot.look
        if isinstance(shot.world.source, Sketch):
            return look.mode == WIREFRAME and not look.retro
        if self.done:
            return True
        return self._compilation.has(jobs_for(picture_uses(shot.world, look, FINE, self._path)))

    def close(self) -> None:
        self._compilation.close()
