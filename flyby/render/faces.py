"""Draws an alien over a picture. Its bust is sculpted and lit once, then moved like a puppet."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import moderngl
import numpy as np
from PIL import ImageColor

from flyby.alien.clay import MOST_EYES, MOST_MOUTHS, Clay, Knot, Part
from flyby.alien.looks import look_of
from flyby.base.constants import RETRO_WIDTH
from flyby.model.shot import Face, Shot, face_box
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner

_FRAME: dict[str, Any] = {"SIDE": 3.1, "TOP": 1.22}  # of a bust's square, in the clay's units
MOST_PARTS = 48  # in one tile; OpenGL 3.3 promises room for no more
_TILES = 12  # across the half that is sculpted
_OVERSAMPLING, _LARGEST = 1.3, 1440
_BLINK, _BLINKS_EVERY, _GLANCE = 0.22, 3.7, 1.7  # seconds


class Faces(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._sculpt = self.add(Pass(ctx, "alien/sculpt.frag", MOST_PARTS=MOST_PARTS, **_FRAME))
        self._skin = self.add(Pass(ctx, "alien/skin.frag", **_FRAME))
        self._puppets: dict[bool, Pass] = {}
        self._sculpture = self.add(Canvas(ctx, dtype="f4"))
        self._bust = self.add(Canvas(ctx, smooth=True))
        self._begun = ("", 0)
        self._work: Iterator[None] = iter(())

    def draw(self, shot: Shot, target: moderngl.Framebuffer, *, flipped: bool = False) -> None:
        """`flipped` is for a window, whose first row is its lowest."""
        face, retro, (width, height) = shot.face, shot.look.retro, target.viewport[2:]
        if face is None:
            return
        pixel = max(width // RETRO_WIDTH, 1) if retro else 1
        left, top, side = (round(value / pixel) * pixel for value in face_box((width, height)))
        left += max(width - pixel * RETRO_WIDTH, 0) // 2 % pixel
        clay, pixels = look_of(face.race), max(side // pixel, 1)
        step = 2 * _TILES * 4  # so that a window being resized seldom sculpts anew
        wanted = (face.race, min(math.ceil(pixels * _OVERSAMPLING / step) * step, _LARGEST))
        if wanted != self._begun:
            self._begun, self._work = wanted, self._make(*wanted)
        if face.beamed == 1.0:  # nothing shows yet, so the work is spread over frames
            next(self._work, None)
            return
        deque(self._work, 0)

        puppet = self._puppet(retro)
        _fill(puppet, "eyes", clay.eyes)
        _fill(puppet, "mouths", clay.mouths)
        with blending(self._ctx):
            puppet.set(given_shape=(0, 0, 0, 0), given_ink=(1, 1, 1, 1))
            puppet.draw(
                target,
                6,
                box=(left + side / 2, top + side / 2, side / 2, side / 2),
                angle=0.0,
                to_clip=(2 / width, (-2 if flipped else 2) / height, -1, 1 if flipped else -1),
                bust=self._bust.texture,
                pixels=pixels,
                pupil=clay.pupil,
                teeth=clay.teeth,
                limp=clay.limp,
                **_colours(clay, "glow iris white"),
                **_motion(face, clay, shot.clock),
            )

    def _puppet(self, retro: bool) -> Pass:
        if retro not in self._puppets:
            counts = {"MOST_EYES": MOST_EYES, "MOST_MOUTHS": MOST_MOUTHS, "RETRO": retro}
            puppet = Pass(self._ctx, "alien/face.frag", "hud/box.vert", **counts, **_FRAME)
            self._puppets[retro] = self.add(puppet)
        return self._puppets[retro]

    def _make(self, race: str, side: int) -> Iterator[None]:
        """A strip at a time."""
        half, tile = self._sculpture.sized((side // 2, side)), side // (2 * _TILES)
        for (row, column), parts in tiles_of(race).items():
            half.scissor = (column * tile, row * tile, tile, tile)
            _fill(self._sculpt, "parts", parts)
            self._sculpt.draw(half, count=len(parts))
            if column == _TILES - 1:
                yield
        clay, bust = look_of(race), self._bust.sized((side, side))
        for row in range(_TILES):
            bust.scissor = (0, 2 * row * tile, side, 2 * tile)
            self._skin.draw(
                bust,
                sculpture=self._sculpture.texture,
                scales=clay.scales,
                spots=clay.spots,
                gloss=clay.gloss,
                **_colours(clay, "skin belly horn glow"),
            )
            yield


@cache
def tiles_of(race: str) -> dict[tuple[int, int], list[Part]]:
    """By row and column, the parts that shape a tile."""
    parts, tile = look_of(race).parts, _FRAME["SIDE"] / (2 * _TILES)
    starts, ends, bows, forms, _ = np.array(parts).transpose(1, 0, 2)
    melt = np.abs(forms[:, 3:]) / forms[:, :3].min(axis=1, keepdims=True)
    reach = (np.maximum(starts[:, 3:], ends[:, 3:]) + 1.5 * melt) * forms[:, :2]
    reach += np.abs(bows[:, :2]) + np.abs(bows[:, 3:]) + 0.06
    low, high = np.minimum(starts, ends)[:, :2] - reach, np.maximum(starts, ends)[:, :2] + reach
    tiles = {}
    for row, column in product(range(2 * _TILES), range(_TILES)):
        corner = np.array([column * tile, _FRAME["TOP"] - (row + 1) * tile])
        near = np.flatnonzero(((low < corner + tile) & (high > corner)).all(axis=1))
        tiles[row, column] = [parts[index] for index in near]
    return tiles


def _fill(step: Pass, name: str, vectors: Sequence[Knot | Part]) -> None:
    """A uniform array of vec4, with zeros after those given."""
    array: Any = step.program[name]
    array.write(np.array(vectors, np.float32).tobytes().ljust(16 * array.array_length, b"\0"))


def _colours(clay: Clay, names: str) -> dict[str, tuple[float, ...]]:
    """As linear light."""
    return {
        name: tuple((byte / 255) ** 2.2 for byte in ImageColor.getrgb(getattr(clay, name)))
        for name in names.split()
    }


def _motion(face: Face, clay: Clay, clock: float) -> dict[str, object]:
    def wave(seconds: float) -> float:
        return math.sin(math.tau * (clock / seconds % 1.0))

    def look(glance: float) -> tuple[float, float]:
        """Every other glance is at the player."""
        return glance % 2 * 0.24 * math.sin(2.4 * glance), glance % 2 * 0.1 * math.sin(4.1 * glance)

    glance, into = divmod(clock / _GLANCE, 1.0)
    share = min(into * 12, 1.0)
    gaze = [a + (b - a) * share for a, b in zip(look(glance - 1), look(glance), strict=True)]
    blink = min(abs((clock + 1) % _BLINKS_EVERY * 2 / _BLINK - 1), 1.0)
    nod = 0.012 * wave(5.3) + 0.012 * face.mouth + 0.015 * face.mood
    tilt = 0.035 * wave(9.1) + 0.03 * max(face.mood, 0.0) * wave(2.9)
    return {
        "pose": (0.035 * wave(7.3), nod, tilt, 0.008 * wave(3.4) - 0.008),
        "state": (face.mouth, clay.lids * blink, face.mood, face.beamed),
        "gaze": (gaze[0], gaze[1] - 0.03),
        "drift": math.tau * (clock / 8.0 % 1.0),
    }
