"""The sun's disc, and the stars, moons and planets that a seed puts in the night."""

import colorsys
import math
import random
from functools import lru_cache
from typing import NamedTuple

import moderngl
import numpy as np

from flyby.base.seeds import Seed, seed_key
from flyby.model.hours import Sun
from flyby.model.lens import Lens
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Owner
from flyby.render.gl.uniforms import Textures, Vec3, Weather

_STARS = 9000  # in the sky above the horizon
_SUN_RADIUS = 0.0135  # radians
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


def direction(angles: Sun) -> Vec3:
    azimuth, elevation = map(math.radians, angles)
    level = math.cos(elevation)
    return level * math.sin(azimuth), math.sin(elevation), level * math.cos(azimuth)


def darkness(sun: Vec3) -> float:
    """0 by day, and 1 once all the stars are out."""
    return float(np.interp(sun[1], _TWILIGHT, (1.0, 0.0)))


def has_lights(weather: Weather, lens: Lens) -> bool:
    """Whether `Heavens.draw` may change the picture."""
    x, y, depth = weather.sun @ lens.to_pixel
    (width, height), margin = lens.size, 0.2 * lens.focal
    in_view = all(
        -margin * depth < at < (side + margin) * depth for at, side in ((x, width), (y, height))
    )
    return in_view or darkness(weather.sun) > 0.0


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
        self, target: moderngl.Framebuffer, textures: Textures, weather: Weather, seed: Seed
    ) -> None:
        with blending(self._ctx):
            self._sun.draw(target, 6, textures, toward=weather.sun, radius=_SUN_RADIUS)
            if dark := darkness(weather.sun):
                salt = seed_key(seed, "stars") % 2**20
                self._stars.draw(target, 3 * _STARS, textures, salt=salt, darkness=dark)
                for moon in moons_of(seed):
                    looks = moon._asdict()
                    toward = direction(looks.pop("place"))
                    self._moon.draw(
                        target, 6, textures, toward=toward, salt=salt, darkness=dark, **looks
                    )
