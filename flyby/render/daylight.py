"""The light at each time of day, and the air that a terrain gives it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from flyby.base.constants import DEPTH, SAMPLES, SPACING
from flyby.base.seeds import Seed, seed_key
from flyby.model.hours import NAMED_HOURS
from flyby.model.shot import Shot
from flyby.terrain.kind import Terrain
from flyby.terrain.noise import Floats
from flyby.terrain.paint import linear

Colour = tuple[float, float, float]  # linear light

RANGES = {"FIRST_RANGE": 520, "SECOND_RANGE": 760}  # how far ahead the backdrop's hills stand
_WAVE_SECONDS = 16.0  # for the waves to cross their tile
_CLOUD_TILE = 30_000.0  # world units
_CLOUD_SECONDS = 900.0  # for the wind to move the clouds by one tile


@dataclass(frozen=True)
class Daylight:
    azimuth: float  # degrees right of the flight; within 90, as the scroller keeps no ground behind
    elevation: float  # degrees
    sunlight: Colour
    skylight: Colour
    zenith: Colour
    horizon: Colour
    sunward: Colour  # the horizon below the sun

    @property
    def sun(self) -> tuple[float, float, float]:
        """A unit vector: right, up, ahead."""
        azimuth, elevation = math.radians(self.azimuth), math.radians(self.elevation)
        level = math.cos(elevation)
        return level * math.sin(azimuth), math.sin(elevation), level * math.cos(azimuth)


DAYLIGHTS = {
    "dawn": Daylight(
        azimuth=-22,
        elevation=12,
        sunlight=(3.0, 1.9, 1.15),
        skylight=(0.40, 0.42, 0.60),
        zenith=(0.06, 0.19, 0.5),
        horizon=(0.52, 0.46, 0.52),
        sunward=(1.25, 0.80, 0.48),
    ),
    "noon": Daylight(
        azimuth=68,
        elevation=42,
        sunlight=(1.95, 1.78, 1.50),
        skylight=(0.30, 0.39, 0.56),
        zenith=(0.025, 0.17, 0.62),
        horizon=(0.42, 0.66, 0.98),
        sunward=(0.85, 1.0, 1.15),
    ),
    "dusk": Daylight(
        azimuth=20,
        elevation=9,
        sunlight=(3.3, 1.35, 0.50),
        skylight=(0.34, 0.27, 0.42),
        zenith=(0.05, 0.07, 0.24),
        horizon=(0.40, 0.20, 0.27),
        sunward=(1.35, 0.46, 0.13),
    ),
    "night": Daylight(
        azimuth=17,
        elevation=13,
        sunlight=(0.2, 0.3, 0.52),
        skylight=(0.036, 0.066, 0.15),
        zenith=(0.0012, 0.0025, 0.010),
        horizon=(0.010, 0.019, 0.046),
        sunward=(0.024, 0.040, 0.080),
    ),
}


@lru_cache(maxsize=32)
def _air(terrain: Terrain) -> Floats:
    """Numbers that blend across a border: the tint, the far land, the weather, the patterns."""
    colours = terrain.colours
    level = float(np.median(terrain.heights) if np.mean(terrain.heights) > 0 else -5.0)
    land = linear(colours.high if level > colours.high_from else colours.low)
    weather = colours.clouds, terrain.skyline
    return np.array([*linear(colours.air), *land, level, *weather, colours.strata, colours.ripples])


@lru_cache(maxsize=4)
def _sky_of(seed: Seed) -> float:
    return seed_key(seed, "sky") % 4096 / 4096


def air_uniforms(shot: Shot) -> dict[str, object]:
    """What shaders/scene.vert hands to the passes that shade."""
    camera, light = shot.camera, DAYLIGHTS[nearest_name(shot.look.hour)]
    blend = shot.world.blend_at(camera.distance + DEPTH / 2)
    air = np.sum([share * _air(terrain) for terrain, share in blend], axis=0)
    tint, beyond, (clouds, skyline), patterns = air[:3], air[3:7], air[7:9], air[9:]
    # A looping world is shorter than the clouds' tile, so there they keep pace with the craft.
    flown = 0.0 if shot.world.route.period else camera.distance / _CLOUD_TILE
    valleys = (shot.world.valley(camera.distance + depth) % SAMPLES for depth in RANGES.values())
    own = _sky_of(shot.world.seed)
    return {
        "given_sun": light.sun,
        "given_sunlight": light.sunlight,
        "given_skylight": light.skylight,
        "given_zenith": tuple(light.zenith * tint),
        "given_horizon": tuple(light.horizon * tint),
        "given_sunward": tuple(light.sunward * tint),
        "given_patterns": (*patterns, *valleys),
        "given_beyond": tuple(beyond),
        "given_weather": (
            clouds,
            skyline,
            shot.clock / _WAVE_SECONDS % 1.0,
            camera.distance / SPACING % 1.0,
        ),
        "given_drift": ((own + shot.clock / _CLOUD_SECONDS) % 1.0, (own * 61 + flown) % 1.0, own),
    }


def nearest_name(hour: float) -> str:
    return min(NAMED_HOURS, key=lambda name: abs(NAMED_HOURS[name] - hour))
