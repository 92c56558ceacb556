"""The views that the golden pictures show. Run as a module, it draws them into a folder."""

import sys
from pathlib import Path

from PIL import Image

import flyby
from flyby.hud.cockpit import frame_of
from flyby.model.frame import Frame
from flyby.model.look import MODES, Look
from flyby.model.moment import Moment, Progress
from flyby.model.shot import Shot
from flyby.planet.galaxy import neighbours
from flyby.planet.planet import make_planet
from flyby.planet.view import GalaxyView, OrbitView
from flyby.render.offscreen import Offscreen
from flyby.render.visibility.finder import drawing_path

SIZE = (256, 144)


def shot(terrain, *look, **more):
    world = flyby.World(terrain, 7)
    return Shot(world, flyby.autopilot(world)[333], Look(*look), 2.0, **more)


def frames(quality):
    yield "canyon", Frame(shot("canyon"))
    yield "islands-dusk", Frame(shot("islands", "raytraced", "dusk"))
    yield "spires-night", Frame(shot("spires", "raytraced", "night"))
    if quality == "fine":
        yield "plains-dawn", Frame(shot("plains", "raytraced", "dawn"))
        yield "desert", Frame(shot("desert"))
        yield "orbit", Frame(OrbitView(make_planet(7)))
        yield "map", Frame(GalaxyView(neighbours(7)))
        return
    for mode in MODES:
        yield mode, Frame(shot("mountains", mode))
        yield f"retro-{mode}", Frame(shot("mountains", mode, "noon", True))
    painting = Moment(shot("canyon", painted=0.4, defended=True), landing=Progress(detection=0.4))
    yield "cockpit", frame_of(painting, SIZE, hud=True)


def draw_all(folder):
    """Returns the drawing path that was used."""
    for quality in ("fast", "fine"):
        with Offscreen(SIZE, quality) as offscreen:
            for name, frame in frames(quality):
                Image.fromarray(offscreen.picture(frame)).save(folder / f"{quality}-{name}.png")
                with offscreen.ctx:
                    assert offscreen.ctx.error == "GL_NO_ERROR", name
            path = drawing_path(offscreen.ctx)
    return path


if __name__ == "__main__":
    print(draw_all(Path(sys.argv[1])))
