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

from flyby.alien.looks import look_of
from flyby.alien.sculpture import MOST_EYES, MOST_MOUTHS, Knot, Part, Sculpture
from flyby.alien.sighting import COLUMNS, SIGHTED, sighting
from flyby.model.lens import RetroScreen
from flyby.model.shot import Face, Shot, face_box
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner

_FRAME: dict[str, Any] = {"SIDE": 3.1, "TOP": 1.22}  # of a bust's square, in the sculpture's units
MOST_PARTS = 48  # in one tile; OpenGL 3.3 promises room for no more
_TILES = 12  # across the half that is sculpted
_OVERSAMPLING, _LARGEST = 1.3, 1440
_PAINTS = ("skin", "belly", "horn", "glow")
_SHAFT = 7  # squares: the height of the light that it stands in
_BLINKS_EVERY, _HOLDS, _JERK = 7.3, 4.6, 0.16  # seconds
_BLINK_SPEED = 3.2  # across the face, in the sculpture's units a second


class Faces(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._sculpt = self.add(Pass(ctx, "alien/sculpt.frag", MOST_PARTS=MOST_PARTS, **_FRAME))
        self._skin = self.add(Pass(ctx, "alien/skin.frag", **_FRAME))
        self._passes: dict[tuple[str, bool], Pass] = {}
        self._skyline = self.add(Canvas(ctx, 1, "f4", smooth=True))
        self._sculpture = self.add(Canvas(ctx, dtype="f4"))
        self._bust = self.add(Canvas(ctx, smooth=True))
        self._begun = ("", 0)
        self._work: Iterator[None] = iter(())

    def draw(self, shot: Shot, target: moderngl.Framebuffer, *, flipped: bool = False) -> None:
        """`flipped` is for a window, whose first row is its lowest."""
        face, retro, size = shot.face, shot.look.retro, target.viewport[2:]
        if face is None:
            return
        screen = RetroScreen.within(size) if retro else RetroScreen(1, 0, 0)
        step = 2 * _TILES * 4  # so that a window being resized seldom sculpts anew
        pixels = face_box(size)[2] / screen.pixel * _OVERSAMPLING
        wanted = (face.race, min(math.ceil(pixels / step) * step, _LARGEST))
        if wanted != self._begun:
            self._begun, self._work = wanted, self._make(*wanted)
        if face.beamed == 1.0 or face.away >= SIGHTED:  # so the work is spread over frames
            next(self._work, None)
            return
        deque(self._work, 0)

        sculpture, seen = look_of(face.race), sighting(shot, face, size)
        (x, y), side, pixel = seen.centre, seen.side, screen.pixel
        if retro:  # on the picture's own pixels
            side = 2 * pixel * round(side / pixel / 2)
            x, y = screen.left + pixel * round((x - screen.left) / pixel), pixel * round(y / pixel)
        self._skyline.sized((COLUMNS, 1))
        self._skyline.texture.write(seen.skyline.astype(np.float32))
        shared = {
            "angle": seen.angle,
            "to_clip": (2 / size[0], (-2 if flipped else 2) / size[1], -1, 1 if flipped else -1),
            "given_ink": (*_linear(sculpture.glow), seen.shown),
            "skyline": self._skyline.texture,
            "pixels": max(side / pixel, 1),
        }
        puppet = self._pass("face", retro)
        _fill(puppet, "eyes", sculpture.eyes)
        _fill(puppet, "mouths", sculpture.mouths)
        with blending(self._ctx):
            if seen.afar:
                rise = (_SHAFT - 1) * side / 2
                middle = x + rise * math.sin(seen.angle), y - rise * math.cos(seen.angle)
                self._pass("shaft", retro).draw(
                    target,
                    6,
                    box=(*middle, side / 2, _SHAFT * side / 2),
                    given_shape=(seen.afar, shot.clock % 64, 0, 0),
                    **shared,
                )
            puppet.draw(
                target,
                6,
                box=(x, y, side / 2, side / 2),
                given_shape=(seen.afar, sculpture.limp, *sculpture.teeth),
                bust=self._bust.texture,
                iris=(sculpture.iris, *sculpture.pupil),
                white=_linear(sculpture.white),
                **shared,
                **_motion(face, sculpture, shot.clock),
            )

    def _pass(self, name: str, retro: bool) -> Pass:
        if (name, retro) not in self._passes:
            counts = {"MOST_EYES": MOST_EYES, "MOST_MOUTHS": MOST_MOUTHS, "SHAFT": _SHAFT}
            self._passes[name, retro] = self.add(
                Pass(
                    self._ctx, f"alien/{name}.frag", "hud/box.vert", RETRO=retro, **counts, **_FRAME
                )
            )
        return self._passes[name, retro]

    def _make(self, race: str, side: int) -> Iterator[None]:
        """A strip at a time."""
        half, tile = self._sculpture.sized((side // 2, side)), side // (2 * _TILES)
        for (row, column), parts in tiles_of(race).items():
            half.scissor = (column * tile, row * tile, tile, tile)
            _fill(self._sculpt, "parts", parts)
            self._sculpt.draw(half, count=len(parts))
            if column == _TILES - 1:
                yield
        sculpture, bust = look_of(race), self._bust.sized((side, side))
        for row in range(_TILES):
            bust.scissor = (0, 2 * row * tile, side, 2 * tile)
            self._skin.draw(
                bust,
                sculpture=self._sculpture.texture,
                scales=sculpture.scales,
                wrinkles=sculpture.wrinkles,
                veins=sculpture.veins,
                gloss=sculpture.gloss,
                **{name: _linear(getattr(sculpture, name)) for name in _PAINTS},
            )
            yield
        self._bust.texture.build_mipmaps()  # for when it is far off
        self._bust.texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR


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


def _linear(colour: str) -> tuple[float, ...]:
    return tuple((byte / 255) ** 2.2 for byte in ImageColor.getrgb(colour))


def _motion(face: Face, sculpture: Sculpture, clock: float) -> dict[str, object]:
    """It holds still too long, and then moves all at once. Its eyes stay on the player."""

    def wave(seconds: float) -> float:
        return math.sin(math.tau * (clock / seconds % 1.0))

    def held(pose: float) -> tuple[float, float]:
        return 0.05 * math.sin(2.4 * pose), 0.13 * math.sin(4.1 * pose) ** 3

    pose, into = divmod(clock / _HOLDS + 0.3 * wave(11.3) + 0.5, 1.0)
    share = 1.0 - (1.0 - min(into * _HOLDS / _JERK, 1.0)) ** 3
    turn, tilt = (a + (b - a) * share for a, b in zip(held(pose - 1), held(pose), strict=True))
    nod = 0.006 * wave(5.3) + 0.012 * face.mouth + 0.025 * face.mood
    ajar = sculpture.ajar * (1.0 + 0.12 * wave(4.4)) + 0.15 * abs(face.mood)
    return {
        "pose": (turn, nod, tilt + 0.01 * wave(9.1), 0.008 * wave(4.4) - 0.008),
        "state": (ajar + (1.1 - ajar) * face.mouth, sculpture.lids, face.mood, face.beamed),
        "gaze": (-2.0 * turn, -0.03),
        "blink": ((clock + 2.0) % _BLINKS_EVERY - 0.5) * _BLINK_SPEED,
        "drift": math.tau * (clock / 12.0 % 1.0),
    }
