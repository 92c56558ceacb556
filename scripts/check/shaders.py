"""Runs glslangValidator on every shader, expanded as flyby compiles it.

It draws every kind of frame on both drawing paths, collects the programs that they compile, and
fails if a file in shaders/ was in none of them.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unittest import mock

import moderngl
import numpy as np

import flyby
from flyby.bench.frames import Floor
from flyby.hud.cockpit import frame_of
from flyby.model.frame import Frame
from flyby.model.look import FAST, FINE, MODES, Look
from flyby.model.moment import Moment
from flyby.model.page import Page
from flyby.model.shot import Face, Shot
from flyby.model.trail import Trace, Trail
from flyby.planet.galaxy import neighbours
from flyby.planet.planet import make_planet
from flyby.planet.rocket import Rocket
from flyby.planet.view import GalaxyView, OrbitView
from flyby.render.gl import source as gl
from flyby.render.offscreen import Offscreen

SIZE = (64, 36)


def frames() -> Iterator[Frame]:
    world, camera = flyby.World("canyon", wraps=True), flyby.Camera()
    for look in product((*MODES, "compare"), ("dusk", "night"), (False, True)):
        yield Frame(Shot(world, camera, Look(*look)))
    yield frame_of(Moment(Shot(world, camera, painted=0.5)), SIZE, hud=True)
    places = np.array([[256.0, 30.0, 50.0], [256.0, 30.0, 99.0]])
    way = places[:, 2], places, places[:, 1] - 9, np.ones(2, bool), places, None
    yield Frame(Shot(world, camera, trace=Trace(Trail("", *way, (), flown=True), 70.0)))
    planet = make_planet(0)
    yield Frame(OrbitView(planet, edges=True, lander=Rocket(planet).lander()))
    yield Frame(OrbitView(planet, burst=2.0))
    for retro in (False, True):
        yield Frame(Shot(world, camera, Look(retro=retro), face=Face("izwal", away=99)))
    yield Frame(GalaxyView(neighbours(0)))
    yield Frame(Page(b"", b"", ()))


def draw_everything() -> None:
    for quality, path in ((FAST, "sweep"), (FINE, "mesh")):
        with mock.patch.dict(os.environ, FLYBY_PATH=path), Offscreen(SIZE, quality) as offscreen:
            for frame in frames():
                offscreen.picture(frame)
            for mode in (MODES[0], MODES[2]):
                offscreen.light([Shot(flyby.World(wraps=True), flyby.Camera(), Look(mode))])
            Floor(offscreen)
            with offscreen.ctx:
                screen = offscreen.ctx.simple_framebuffer(SIZE)
                for scale in (1.0, 0.5):
                    offscreen.stage.present(frame, screen, SIZE, FAST, scale)


def main() -> int:
    context = moderngl.Context
    with (
        mock.patch.object(context, "program", autospec=True, side_effect=context.program) as made,
        mock.patch.object(gl, "shader_text", wraps=gl.shader_text) as read,
    ):
        draw_everything()
    programs = {(("vert", call.args[1]), ("frag", call.args[2])) for call in made.call_args_list}

    root = Path(str(gl.shader_folder()))
    files = {path.relative_to(root).as_posix() for path in root.rglob("*.*")}
    faults = [f"{name} is never used" for name in files - {c.args[0] for c in read.call_args_list}]
    with tempfile.TemporaryDirectory() as folder:
        for stages in programs:
            paths = [Path(folder, f"shader.{stage}") for stage, _ in stages]
            for path, (_, source) in zip(paths, stages, strict=True):
                path.write_text(source, encoding="utf-8")
            run = subprocess.run(["glslangValidator", "-l", *paths], capture_output=True, text=True)
            if run.returncode:
                about = next(line for line in source.splitlines() if line.startswith("//"))
                faults.append(f"{about}\n{run.stdout}")
    print("\n".join(faults) or f"{len(files)} shader files are valid in {len(programs)} programs")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
