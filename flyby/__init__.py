"""A real-time fractal flight viewer, modelled on Captain Blood (1988).

The names in `__all__` are the public interface. Every module is private and may change.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flyby.base.errors import FlybyError
    from flyby.director.autopilot import autopilot
    from flyby.director.path import camera_path
    from flyby.director.tracks.follow import follow
    from flyby.director.tracks.track import Track
    from flyby.ground.terrains.builtin import TERRAINS
    from flyby.ground.terrains.kind import Palette, Terrain
    from flyby.ground.terrains.route import Leg, Route
    from flyby.ground.world import World
    from flyby.model.camera import Camera
    from flyby.model.weather import Weather
    from flyby.render.renderer import Renderer
    from flyby.video.film import film

__all__ = [
    "TERRAINS",
    "Camera",
    "FlybyError",
    "Leg",
    "Palette",
    "Renderer",
    "Route",
    "Terrain",
    "Track",
    "Weather",
    "World",
    "autopilot",
    "camera_path",
    "film",
    "follow",
]

# Loaded on first use: numba and GL take a second to import, which `flyby --help` must not pay.
_HOMES = {
    "TERRAINS": "ground.terrains.builtin",
    "Camera": "model.camera",
    "FlybyError": "base.errors",
    "Leg": "ground.terrains.route",
    "Palette": "ground.terrains.kind",
    "Renderer": "render.renderer",
    "Route": "ground.terrains.route",
    "Terrain": "ground.terrains.kind",
    "Track": "director.tracks.track",
    "Weather": "model.weather",
    "World": "ground.world",
    "autopilot": "director.autopilot",
    "camera_path": "director.path",
    "film": "video.film",
    "follow": "director.tracks.follow",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'flyby' has no attribute {name!r}")
    return getattr(importlib.import_module(f"flyby.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *globals()})
