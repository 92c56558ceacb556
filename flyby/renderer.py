"""The renderer that programs use."""

from typing import Self

from flyby.camera import Camera, check_number
from flyby.errors import InputError
from flyby.frame import Frame
from flyby.look import DEFAULT_SIZE, FINE, RAYTRACED, Look, Size
from flyby.render.offscreen import Offscreen
from flyby.render.readback import Picture
from flyby.shot import Shot
from flyby.terrain.world import World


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
        time_of_day: str = "noon",
        clock: float = 0.0,
    ) -> Picture:
        """A new (height, width, 3) array of uint8, top row first.

        `clock` is the time in seconds that moves water and clouds. The same arguments give the
        same pixels, whatever was drawn before.
        """
        if not isinstance(world, World) or not isinstance(camera, Camera):
            raise InputError("render takes a World and a Camera, in that order.")
        look = Look(mode, time_of_day, bool(retro))
        shot = Shot(world, camera, look, check_number("clock", clock, -1e12, 1e12))
        return self._offscreen.picture(Frame(shot))

    def close(self) -> None:
        """Frees the GL context. Closing twice does no harm."""
        self._offscreen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
