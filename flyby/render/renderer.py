"""The renderer that programs use."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError, truth
from flyby.base.size import DEFAULT_SIZE, Size
from flyby.ground.world import World
from flyby.model.camera import Camera, check_number
from flyby.model.frame import Frame
from flyby.model.hours import Sun, TimeOfDay
from flyby.model.look import FINE, RAYTRACED, Look
from flyby.model.shot import Shot
from flyby.model.weather import Weather, parse_weather
from flyby.render.gl.readback import Picture
from flyby.render.offscreen import Offscreen


def _check(method: str, world: object, camera: object) -> None:
    if not isinstance(world, World) or not isinstance(camera, Camera):
        raise InputError(f"{method} takes a World and a Camera, in that order.")


class Renderer:
    """Draws worlds into arrays, and needs no display. Close it, or use it in a `with` block.

    `quality` is "fast" or "fine". Use a renderer only on the thread that made it.
    """

    def __init__(self, size: Size = DEFAULT_SIZE, quality: str = FINE) -> None:
        self._offscreen = Offscreen(size, quality)

    def render(
        self,
        world: World,
        camera: Camera,
        mode: str = RAYTRACED,
        *,
        retro: bool = False,
        time_of_day: TimeOfDay = "noon",
        clock: float = 0.0,
        sun: Sun | None = None,
        shadows: bool = True,
        weather: Weather | str | None = None,
        exposure: float = 0.0,
    ) -> Picture:
        """A new (height, width, 3) array of uint8, top row first.

        `time_of_day` is a name, an hour, or text such as "18:30". `sun` overrides where that puts
        the sun: degrees right of +distance, and above the horizon. `clock` is the time in seconds
        that moves water and clouds. `weather` replaces the terrain's own, and `exposure` is in
        stops. The same arguments give the same pixels, whatever was drawn before.
        """
        _check("render", world, camera)
        retro, shadows = truth("retro", retro), truth("shadows", shadows)
        weather = None if weather is None else parse_weather(weather)
        look = Look(mode, time_of_day, retro, sun, shadows, weather, exposure)
        shot = Shot(world, camera, look, check_number("clock", clock, -1e12, 1e12))
        return self._offscreen.picture(Frame(shot))

    def depth(self, world: World, camera: Camera) -> NDArray[np.float32]:
        """(height, width): how far along the view's axis each pixel's ground or water lies.

        The sky's depth is infinite. Trees and clouds have none.
        """
        _check("depth", world, camera)
        return self._offscreen.depth(Shot(world, camera))

    def close(self) -> None:
        """Frees the GL context. Closing twice does no harm."""
        self._offscreen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
