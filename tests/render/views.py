"""The views that the golden pictures show. Run as a module, it draws them into a folder."""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

import flyby
from flyby.hud.cockpit import frame_of
from flyby.model.frame import Frame
from flyby.model.lens import make_lens
from flyby.model.look import MODES, Look
from flyby.model.moment import Moment, Progress
from flyby.model.shot import Shot
from flyby.planet.galaxy import neighbours
from flyby.planet.planet import make_planet
from flyby.planet.view import GalaxyView, OrbitView
from flyby.render.offscreen import Offscreen
from flyby.render.visibility.finder import drawing_path

SIZE = (256, 144)
_TILE = 4  # pixels


def pixel(camera, x, height, distance, size=(320, 180)):
    offset = [x - camera.x, height - camera.altitude, distance - camera.distance]
    right, down, depth = offset @ make_lens(camera, size).to_pixel
    return int(down / depth), int(right / depth)


def worst_tile(a, b):
    """The mean difference in the small square where two pictures differ most."""
    apart = np.abs(a.astype(int) - b)
    return apart.reshape(len(a) // _TILE, _TILE, -1, _TILE * 3).mean(axis=(1, 3)).max()


@cache
def world(terrain):
    return flyby.World(terrain, 7, wraps=False)


def shot(terrain, *look, camera=(), **more):
    pose = replace(flyby.autopilot(world(terrain))[333], **dict(camera))
    return Shot(world(terrain), pose, Look(*look), 2.0, **more)


def frames(quality):
    yield "canyon", Frame(shot("canyon"))
    yield "islands-dusk", Frame(shot("islands", "raytraced", 18.1, camera={"altitude": 120}))
    yield "spires-night", Frame(shot("spires", "raytraced", "night", camera={"altitude": 110}))
    turn = {"altitude": 600, "yaw": 140, "pitch": -20, "bank": 35}
    yield "high-turn", Frame(shot("mountains", camera=turn))
    above = {"altitude": 620, "yaw": 40, "pitch": -10}
    weather = "raytraced", 8, False, None, True, "inversion"
    yield "inversion", Frame(shot("mountains", *weather, camera=above))
    if quality == "fine":
        yield "storm", Frame(shot("islands", *weather[:-1], "storm", camera={"altitude": 40}))
        yield "plains-dawn", Frame(shot("plains", "raytraced", "dawn"))
        yield "desert", Frame(shot("desert"))
        yield "orbit", Frame(OrbitView(make_planet(7)))
        yield "map", Frame(GalaxyView(neighbours(7)))
        return
    for retro in (False, True):
        for mode in MODES:
            yield "retro-" * retro + mode, Frame(shot("mountains", mode, "noon", retro))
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
