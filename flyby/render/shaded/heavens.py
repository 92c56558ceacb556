"""The sun's disc, and the stars, moons and planets that a seed puts in the night."""

import colorsys
import math
import random
from functools import lru_cache
from typing import NamedTuple

import moderngl
import numpy as np
from pyrr import matrix33

from flyby.base.seeds import Seed, seed_key
from flyby.ground.grid import Floats
from flyby.model.hours import Sun
from flyby.model.lens import Lens
from flyby.model.shot import Shot
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Conditions, Textures, Vec3

_STARS = 18_000  # in the whole sky
_SUN_RADIUS = 0.0135  # radians
# The night sky turns about this axis, so many degrees in an hour. The pole stands high behind the
# flight, so the first moon crosses the view and stays up nearly all night.
_POLE, _TURN, _AS_PLACED = (180.0, 76.0), 8.0, 23.0
_TWILIGHT = (math.sin(math.radians(-11.0)), math.sin(math.radians(1.0)))


class Moon(NamedTuple):
    place: Sun
    radius: float  # radians
    colour: Vec3  # for display
    belts: float  # 0 for a cratered moon, 1 for a planet of gas
    ring: float  # how far it is opened towards the eye; 0 for none
    tilt: float  # radians
    phase: float  # radians from full


@lru_cache(maxsize=4)
def moons_of(seed: Seed) -> tuple[Moon, ...]:
    """One to three. The first is the largest, stands ahead of the flight and lights the night."""
    chance = random.Random(seed_key(seed, "moons")).random

    def between(low: float, high: float) -> float:
        return low + (high - low) * chance()

    def moon(azimuth: float, elevation: float, radius: float) -> Moon:
        belts = float(chance() < 12 * radius)
        red, green, blue = colorsys.hsv_to_rgb(chance(), between(0.04, 0.14 + 0.3 * belts), 0.97)
        ring = between(0.16, 0.42) if belts and chance() < 0.6 else 0.0
        looks = (red, green, blue), belts, ring, between(-0.6, 0.6), between(-1.3, 1.3)
        return Moon((azimuth, elevation), radius, *looks)

    first = between(-24, 24)
    moons = [moon(first, between(10, 15), between(0.032, 0.07))]
    for side in (-math.copysign(1, first), math.copysign(1, first))[: int(3 * chance())]:
        moons.append(moon(first + side * between(14, 40), between(7, 26), between(0.008, 0.024)))
    return tuple(moons)


@lru_cache(maxsize=2)
def _turned(hour: float) -> Floats:
    """For row vectors. It leaps back at noon, when nothing shows."""
    angle = math.radians(_TURN * ((hour - 12.0) % 24.0 + 12.0 - _AS_PLACED))
    turn: Floats = matrix33.create_from_axis_rotation(direction(_POLE), angle, dtype=np.float64)
    return turn


@lru_cache(maxsize=4)
def moons_at(seed: Seed, hour: float) -> tuple[Moon, ...]:
    def moved(moon: Moon) -> Moon:
        x, up, ahead = (direction(moon.place) @ _turned(hour)).tolist()
        return moon._replace(
            place=(math.degrees(math.atan2(x, ahead)), math.degrees(math.asin(up)))
        )

    return tuple(map(moved, moons_of(seed)))


def direction(angles: Sun) -> Vec3:
    azimuth, elevation = map(math.radians, angles)
    level = math.cos(elevation)
    return level * math.sin(azimuth), math.sin(elevation), level * math.cos(azimuth)


def darkness(sun: Vec3) -> float:
    """0 by day, and 1 once all the stars are out."""
    return min(max((_TWILIGHT[1] - sun[1]) / (_TWILIGHT[1] - _TWILIGHT[0]), 0.0), 1.0)


def has_lights(conditions: Conditions, lens: Lens) -> bool:
    """Whether `Heavens.draw` may change the picture."""
    (east, up, north), (a, b, c) = conditions.sun, lens.to_pixel.tolist()
    x, y, depth = [east * a[axis] + up * b[axis] + north * c[axis] for axis in range(3)]
    (width, height), margin = lens.size, 0.2 * lens.focal
    in_view = -margin * depth < x < (width + margin) * depth
    in_view &= -margin * depth < y < (height + margin) * depth
    return in_view or darkness(conditions.sun) > 0.0


class Heavens(Owner):
    """Adds its lights to a picture, wherever neither ground nor cloud hides them."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self._stars, self._moon, self._sun = (
            self.add(Pass(ctx, f"heavens/{name}.frag", f"heavens/{vertex}.vert"))
            for name, vertex in (("star", "star"), ("moon", "disc"), ("sun", "disc"))
        )

    def draw(
        self,
        target: moderngl.Framebuffer,
        textures: Textures,
        conditions: Conditions,
        shot: Shot,
        *,
        for_display: bool,
        rehearsal: bool,
    ) -> None:
        """The target holds linear light, or colours `for_display`.

        A `rehearsal` draws the night's lights by day too, unseen, so that the driver compiles them.
        """
        seed, hour = shot.world.seed, shot.look.hour
        for each in (self._sun, self._stars, self._moon):
            each.set(for_display=for_display)
        with blending(self._ctx):
            self._sun.draw(
                target, 6, textures, toward=conditions.sun, radius=_SUN_RADIUS, extent=4.0
            )
            if (dark := darkness(conditions.sun)) or rehearsal:
                night = {"salt": seed_key(seed, "stars") % 2**20, "darkness": dark}
                turned = tuple(_turned(hour).flat)
                self._stars.draw(target, 3 * _STARS, textures, turned=turned, **night)
                for moon in moons_at(seed, hour):
                    looks = {**moon._asdict(), **night, "extent": 2.35 if moon.ring else 1.0}
                    del looks["place"]
                    self._moon.draw(target, 6, textures, toward=direction(moon.place), **looks)
