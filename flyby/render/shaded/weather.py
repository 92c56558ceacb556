"""What a shot's hour, terrain and clock make of the air, the clouds and the water."""

from functools import lru_cache

import numpy as np

from flyby.base.constants import DEPTH, SAMPLES, SPACING
from flyby.base.seeds import Seed, seed_key
from flyby.ground.fractal.noise import Floats
from flyby.ground.paint import linear
from flyby.ground.terrains.kind import Palette
from flyby.model.shot import Shot
from flyby.render.clipmap.sector import place_of
from flyby.render.gl.uniforms import Vec3, Weather
from flyby.render.shaded.daylight import Daylight
from flyby.render.shaded.heavens import darkness, direction

CLOUD_TILE = 14_000.0  # world units
_CLOUD_BASE, _LEAST_HEADROOM = 2700.0, 900.0  # the layer rises before a camera can reach it
_CLOUD_SECONDS = 900.0  # for the wind to move the clouds by one tile
_CLOUD_SHADOW = 0.62
_NIGHT_CLEARING = 0.45  # of the clouds, so that the moons are seen
_WAVE_SECONDS = 16.0  # for the waves to cross their tile
_HAZE, _WRAPPING_HAZE = 1 / 2600, 1 / 1100  # the thicker keeps a world's repeats discreet
_MIST = 1 / 50
_BROAD_TILE = 16 * SPACING


@lru_cache(maxsize=32)
def _blending(colours: Palette) -> Floats:
    """The palette's numbers that blend across a border between terrains."""
    tints = [linear(tint) for tint in (colours.air, colours.sun_tint, colours.cloud_tint)]
    numbers = colours.clouds, colours.haze, colours.glow, colours.strata, colours.ripples
    return np.concatenate([*tints, colours.glow * linear(colours.deep), numbers])


@lru_cache(maxsize=4)
def _sky_of(seed: Seed) -> float:
    return seed_key(seed, "sky") % 4096 / 4096


def _rgb(colour: Floats) -> Vec3:
    red, green, blue = colour.tolist()
    return red, green, blue


def weather_of(shot: Shot, light: Daylight, altitude: float) -> Weather:
    world = shot.world
    x, distance = place_of(world, shot.camera)
    blend = world.blend_at(distance + DEPTH / 2)
    blended = np.sum([share * _blending(terrain.colours) for terrain, share in blend], axis=0)
    air, sun_tint, cloud_tint, shine = blended[:12].reshape(4, 3)
    clouds, haze, glow, strata, ripples = blended[12:].tolist()
    sunlight, skylight, zenith, horizon, sunward = light.colours

    sun = direction(light.sun)
    period, own = world.description.period, _sky_of(world.seed)
    broad = period / max(round(period / _BROAD_TILE), 1) if period else _BROAD_TILE
    # A looping world is shorter than the clouds' tile, so there they keep pace with the craft.
    across, along = (0.0, 0.0) if period else (x / CLOUD_TILE, distance / CLOUD_TILE)
    return Weather(
        sun=sun,
        light_from=direction(light.light_from),
        sunlight=_rgb(sunlight * sun_tint),
        skylight=_rgb(skylight + 0.3 * shine),
        zenith=_rgb(zenith * air),
        horizon=_rgb(horizon * air + 0.09 * shine),
        sunward=_rgb(sunward * air * np.sqrt(sun_tint) + 0.09 * shine),
        cloud_tint=_rgb(cloud_tint),
        cloud_cover=clouds * (1.0 - _NIGHT_CLEARING * darkness(sun)),
        cloud_height=max(_CLOUD_BASE - altitude, _LEAST_HEADROOM) / CLOUD_TILE,
        cloud_origin=((own + across + shot.clock / _CLOUD_SECONDS) % 1, (61 * own + along) % 1),
        cloud_shadow=_CLOUD_SHADOW if shot.look.shadows and not period else 0.0,
        haze=haze * (_WRAPPING_HAZE if world.wraps else _HAZE),
        mist=_MIST * light.mist * min(2.0 * clouds, 1.0),
        veil=shot.veil,
        water_glow=glow,
        wave_phase=shot.clock / _WAVE_SECONDS % 1,
        strata=strata,
        ripples=ripples,
        grain_origin=(x * 10 / SAMPLES % 1, altitude / SPACING % 1, distance / SPACING % 1),
        broad_origin=(x / (2 * SAMPLES) % 1, distance / broad % 1),
        broad_tiles=(1 / (2 * SAMPLES), 1 / broad),
    )
