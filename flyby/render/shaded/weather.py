"""What a shot's hour, weather, terrain and clock make of the air, the clouds and the water."""

import math
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

import numpy as np

from flyby.base.constants import DEPTH, SAMPLES, SPACING
from flyby.base.seeds import Seed, seed_key
from flyby.ground.grid import Floats
from flyby.ground.paint import linear
from flyby.ground.terrains.kind import Palette
from flyby.ground.world import World
from flyby.model.look import Look
from flyby.model.shot import Shot
from flyby.model.weather import Weather, cloud_layer, own_weather
from flyby.render.clipmap.sector import place_of
from flyby.render.gl.uniforms import Conditions, Vec3
from flyby.render.shaded.atmosphere import RISES
from flyby.render.shaded.clouds import CLOUD_TILE, cloud_threshold
from flyby.render.shaded.daylight import LUMINANCE, daylight
from flyby.render.shaded.heavens import darkness, direction

SKY_SIZE = (32, 63)  # of the table that shaders read; see shaders/shaded/air.glsl

_CLOUD_SECONDS = 2400.0  # for the wind to move the clouds by one tile
_NIGHT_CLEARING = 0.4  # of a terrain's own clouds, so that the moons are seen
_WAVE_SECONDS = 16.0  # for the waves to cross their tile
# For each unit at the lowest ground. The thicker dust keeps a wrapping world's repeats discreet.
_AIR, _DUST, _WRAPPING_DUST, _MIST = 1 / 15_000, 1 / 6000, 1 / 1400, 1 / 210
_BROAD_TILE = 16 * SPACING

_Lights = tuple[tuple[Vec3, ...], bytes]


@lru_cache(maxsize=4)
def _blended(blend: tuple[tuple[Palette, float], ...]) -> tuple[float, ...]:
    """The palettes' numbers, across a border between terrains: four tints, glow and ripples."""

    def numbers(colours: Palette) -> Floats:
        tints = [linear(tint) for tint in (colours.air, colours.sun_tint, colours.cloud_tint)]
        shine = colours.glow * linear(colours.deep)
        return np.concatenate([*tints, shine, (colours.glow, colours.ripples)])

    return tuple(np.sum([share * numbers(colours) for colours, share in blend], axis=0).tolist())


@lru_cache(maxsize=4)
def _sky_of(seed: Seed) -> float:
    return seed_key(seed, "sky") % 4096 / 4096


def _ramp(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)


@lru_cache(maxsize=4)
def _lights(
    when: tuple[float, tuple[float, float], Seed],
    tints: tuple[float, ...],
    weather: Weather,
    under: float,
    misted: float,
) -> _Lights:
    """Sunlight and skylight on the ground, the same on clouds, and the sky's table.

    `under` is how far the eye lies under a closed sky, and `misted` the mist straight above it.
    """
    day = daylight(*when)
    air, sun_tint, cloud_tint, shine = np.array(tints, np.float32).reshape(4, 3)
    sunlight, sky = day.sunlight * sun_tint, day.sky * air
    on_level = sunlight * max(direction(day.light_from)[1], 0.0)
    # What a deck of cloud lets through is the sun's light and the sky's, stirred together.
    grey = 0.62 * day.skylight + 0.19 * on_level
    grey = (0.4 * grey + 0.6 * (grey @ LUMINANCE)) * (0.96, 1.0, 1.07) * (1.0 - 0.5 * weather.rain)
    skylight = day.skylight + under * (1.55 * grey - day.skylight) + 0.3 * shine

    horizon = sky[0]
    thick = (0.012 * weather.haze**2 + misted) / (RISES + 0.02)
    sky = horizon + (sky - horizon) / (1.0 + thick)[:, None, None]
    # Looking down, the air's light is the horizon's, less and less of it from the sun's side.
    sinking = (RISES[:0:-1] / (RISES[:0:-1] + 0.13))[:, None, None]
    table = np.concatenate(
        [horizon + sinking * (0.42 * horizon.mean(0) + 0.3 * skylight - horizon), sky]
    )
    low = 1.0 / (1.0 + 40.0 * np.concatenate([0.0 * RISES[1:], RISES]) ** 2)[:, None, None]
    milk = (
        0.55 * table
        + 0.25 * (table @ LUMINANCE)[..., None]
        + air * (0.4 * skylight + 0.05 * sunlight)
    )
    table += min(weather.mist + 0.12 * max(weather.haze - 1.0, 0.0), 1.0) * low * (milk - table)
    table += (
        under
        * (1.0 - 0.1 * (1.0 - weather.rain) * low)
        * (grey * air * (1.0 + 0.9 * weather.rain * low) - table)
        + 0.09 * shine * low
    )

    dim = cloud_tint * (1.0 - 0.55 * weather.rain * under)
    on_clouds = (
        day.on_clouds * sun_tint * dim,
        (0.5 * day.skylight + 0.2 * day.sky[5:16].mean((0, 1)) + 0.05 * on_level + 0.1 * shine)
        * dim,
    )
    texels = np.ones((*table.shape[:2], 4), np.float32)
    texels[..., :3] = table
    return tuple(tuple(c.tolist()) for c in (sunlight, skylight, *on_clouds)), texels.tobytes()


class _Climate:
    """What follows from a look and the terrains in view, wherever the eye is among them."""

    def __init__(self, world: World, look: Look, distance: float) -> None:
        blend = world.blend_at(distance + DEPTH / 2)
        self.cause = look, blend
        *tints, glow, ripples = _blended(tuple((kind.colours, share) for kind, share in blend))
        when = look.hour, look.sun_angles, world.seed
        day = daylight(*when)
        sun, heading = direction(day.sun), math.radians(day.sun[0])
        weather = self.weather = look.weather or own_weather(world, distance, look.hour)
        self.lights = partial(_lights, when, tuple(tints), weather)
        clouds = weather.clouds * (1.0 if look.weather else 1.0 - _NIGHT_CLEARING * darkness(sun))
        (lowest, highest), self.layer = world.source.bounds, cloud_layer(world, weather)
        low_sun = _ramp(sun[1], 0.5, 0.15)
        dust = (_WRAPPING_DUST if world.wraps else _DUST) * weather.haze * (1.0 + 0.9 * low_sun)
        period = world.description.period
        self.lowest, self.closed, self.own = lowest, _ramp(clouds, 0.6, 0.95), _sky_of(world.seed)
        self.mist_height = max(highest - lowest, 120.0) * (0.1 + 0.2 * weather.mist)
        self.broad = period / max(round(period / _BROAD_TILE), 1) if period else _BROAD_TILE
        # A looping world is shorter than the clouds' tile, so there they keep pace with the craft.
        self.cloud_tile = math.inf if period else CLOUD_TILE
        self.cirrus = min(0.7 * clouds, 0.3)
        self.shafts = look.shadows * low_sun * _ramp(sun[1], -0.03, 0.02) * min(weather.haze, 2.0)
        self.conditions = partial(
            Conditions,
            sun=sun,
            sun_heading=(math.sin(heading), math.cos(heading)),
            light_from=direction(day.light_from),
            cloud_shape=(cloud_threshold(clouds), 0.35 + 0.9 * weather.heaped),
            cloud_shadow=(float(look.shadows and not period), self.closed),
            haze=(_AIR * min(weather.haze, 1.0), dust, _MIST * weather.mist),
            mist_height=self.mist_height,
            rain=weather.rain,
            wind=weather.wind,
            exposure=2.0**look.exposure,
            water_glow=glow,
            ripples=ripples,
            broad_tiles=(1 / (2 * SAMPLES), 1 / self.broad),
        )


_climates: WeakKeyDictionary[World, _Climate] = WeakKeyDictionary()  # the last of each


def conditions_of(shot: Shot, altitude: float) -> tuple[Conditions, bytes]:
    """What shaders are told, and the sky's table."""
    world, clock = shot.world, shot.clock
    x, distance = place_of(world, shot.camera)
    climate = _climates.get(world)
    if not climate or climate.cause != (shot.look, world.blend_at(distance + DEPTH / 2)):
        climate = _climates[world] = _Climate(world, shot.look, distance)
    weather, (base, thickness), own = climate.weather, climate.layer, climate.own
    in_mist = min(max(1.0 - (altitude - climate.lowest) / climate.mist_height, 0.0), 1.0)
    misted = 0.5 * _MIST * weather.mist * climate.mist_height * in_mist**2
    under = climate.closed * _ramp(altitude, base + 0.8 * thickness, base)
    (sunlight, skylight, cloud_sun, cloud_sky), table = climate.lights(under, misted)
    across, along = x / climate.cloud_tile, distance / climate.cloud_tile
    conditions = climate.conditions(
        sunlight=sunlight,
        skylight=skylight,
        cloud_sun=cloud_sun,
        cloud_sky=cloud_sky,
        cloud_origin=((own + across + clock / _CLOUD_SECONDS) % 1, (61 * own + along) % 1),
        cloud_layer=(base - altitude, thickness),
        cloud_haze=(1 + 1.6 * under) * (0.3 + 0.7 * weather.haze) / 21_000 + misted / 1200,
        cirrus=climate.cirrus * (1.0 - under),
        over_floor=altitude - climate.lowest,
        shafts=climate.shafts * (1 - under),
        veil=shot.veil,
        wave_phase=clock / _WAVE_SECONDS % 1,
        grain_origin=(x * 10 / SAMPLES % 1, altitude / SPACING % 1, distance / SPACING % 1),
        broad_origin=(x / (2 * SAMPLES) % 1, distance / climate.broad % 1),
    )
    return conditions, table
