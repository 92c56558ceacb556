"""Times a moving flight in each mode and quality."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from flyby.base.constants import DEPTH, SAMPLES, SPACING
from flyby.base.size import Size
from flyby.bench.flights import HIGH_TURN, VALLEY
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.frame import Frame
from flyby.model.look import FAST, FINE, INTERPOLATED, RAYTRACED, WIREFRAME, Look
from flyby.model.shot import Shot
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.offscreen import Offscreen
from flyby.render.visibility.finder import drawing_path

# The most that a frame may cost on llvmpipe at 1280x720, in floors. Lines have one quality.
TARGETS = {
    (VALLEY, WIREFRAME, FAST): 2.5,
    (VALLEY, INTERPOLATED, FAST): 3.5,
    (VALLEY, RAYTRACED, FAST): 3.3,
    (VALLEY, RAYTRACED, FINE): 36.0,
    (HIGH_TURN, RAYTRACED, FAST): 5.2,
}
HITCH_TARGET = 1.25
_NEIGHBOURS = 4  # frames either side of a curve's arrival that it is compared with
_FLOOR_EVERY, _PASSES_EVERY = 3, 5  # frames


@dataclass(frozen=True)
class Timing:
    """Times are in milliseconds."""

    terrain: str
    mode: str
    quality: str
    median_ms: float
    p99_ms: float
    floor_ms: float
    floors: float
    target: float
    hitch: float | None  # frames on which a curve arrives, over the frames around them
    passes_ms: dict[str, float]
    flight: str


class Floor(Owner):
    """One bilinear full-screen draw of a texture as large as the ground in view."""

    def __init__(self, offscreen: Offscreen) -> None:
        super().__init__()
        ctx = self._ctx = offscreen.ctx
        pixels = np.random.default_rng(0).bytes(4 * SAMPLES * (DEPTH + 1))
        with ctx:
            self._noise = self.add(ctx.texture((SAMPLES, DEPTH + 1), 4, pixels))
            self._target = self.add(Canvas(ctx)).sized(offscreen.size)
            self._pass = self.add(Pass(ctx, "post/floor.frag"))

    def seconds(self) -> float:
        """The second of two draws, so that the caches are as warm as in a loop of them."""
        with self._ctx:
            for _ in range(2):
                began = time.perf_counter()
                self._pass.draw(self._target, noise=self._noise)
                self._ctx.finish()
            return time.perf_counter() - began


def time_frame(offscreen: Offscreen, frame: Frame) -> float:
    """What `Renderer.render` takes, read-back included."""
    began = time.perf_counter()
    offscreen.picture(frame)
    return time.perf_counter() - began


def describe_gl(size: Size) -> dict[str, object]:
    with Offscreen((1, 1), FAST) as offscreen:
        ctx = offscreen.ctx
        return {
            "renderer": ctx.info["GL_RENDERER"],
            "gl_version": ctx.info["GL_VERSION"],
            "path": drawing_path(ctx),
            "size": list(size),
        }


def time_flight(
    name: str, world: World, cameras: Sequence[Camera], size: Size, case: tuple[str, str, str]
) -> Timing:
    flight, mode, quality = case
    frames = [Frame(Shot(world, c, Look(mode), i / 60)) for i, c in enumerate(cameras)]
    with Offscreen(size, quality) as offscreen:
        floor = Floor(offscreen)
        offscreen.picture(frames[0])
        times, floors = [], []
        for i, frame in enumerate(frames):
            times.append(time_frame(offscreen, frame))
            if i % _FLOOR_EVERY == 0:  # in between, because a shared machine's speed drifts
                floors.append(floor.seconds())
        passes = _time_passes(offscreen, frames[: max(len(frames) // _PASSES_EVERY, 2)])
    typical, least = median(times), median(floors)
    return Timing(
        name,
        mode,
        quality,
        round(1e3 * typical, 2),
        round(1e3 * float(np.percentile(times, 99)), 2),
        round(1e3 * least, 2),
        round(typical / least, 2),
        TARGETS[case],
        _hitch(cameras, times),
        passes,
        flight,
    )


def _hitch(cameras: Sequence[Camera], times: list[float]) -> float | None:
    curves = [math.floor(camera.distance / SPACING) for camera in cameras]
    ratios = [
        times[i] / median(times[i - _NEIGHBOURS : i] + times[i + 1 : i + 1 + _NEIGHBOURS])
        for i in range(_NEIGHBOURS, len(times) - _NEIGHBOURS)
        if curves[i] != curves[i - 1]
    ]
    return round(median(ratios), 2) if ratios else None


def _time_passes(offscreen: Offscreen, frames: list[Frame]) -> dict[str, float]:
    """The mean of each pass, as terrain and light cost nothing on most frames."""
    stopwatch = offscreen.stage.painter.stopwatch
    offscreen.picture(frames[0])
    stopwatch.start()
    for frame in frames[1:]:
        offscreen.picture(frame)
        with offscreen.ctx:
            stopwatch.lap("read-back")
    return {name: round(1e3 * s / len(frames[1:]), 2) for name, s in stopwatch.stop().items()}
