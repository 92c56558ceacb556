"""Draws the figures of docs/engine.md and docs/lab.md, as the lab shows `World.steps`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.world import World
from flyby.lab import lesson
from flyby.lab.design import FIRST_TERRAIN, Design
from flyby.lab.lab import Lab
from flyby.lab.state import LabState
from flyby.model.frame import Frame
from flyby.render.offscreen import Offscreen

FOLDER = Path(__file__).parents[2] / "docs" / "figures"
SIZE, SEED, CURVE = (1280, 720), 7, 3


def page(screen, step, *parts, terrain=FIRST_TERRAIN, rounds=lesson.MOST_ROUNDS, **settings):
    """The lab once a step has unfolded: the named parts one above the other, or all of it."""
    lab = Lab(LabState(Design(terrain), SEED, CURVE, **settings))
    lab.state.lesson.go_to(step)
    lab.state.lesson.round = rounds
    for _ in range(4):
        drawn = lab.page(SIZE, 10.0)
    stages = World(terrain, SEED, wraps=True).steps(CURVE).values()
    assert any(np.array_equal(lab.state.curve, stage) for stage in stages), "still unfolding"
    picture = screen.picture(Frame(drawn))
    boxes = [lab.boxes[part] for part in parts]
    return np.vstack([picture[b.top : b.bottom, b.left : b.right] for b in boxes] or [picture])


def save(name, picture):
    Image.fromarray(picture).save(FOLDER / name, optimize=True, quality=88)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with Offscreen(SIZE, "fine") as screen:
        save("lab.png", page(screen, lesson.MIDPOINTS, rounds=2))
        save("vertices.png", page(screen, lesson.VERTICES, "plot"))
        rounds = [page(screen, lesson.MIDPOINTS, "plot", rounds=number) for number in (1, 3, 9)]
        save("samples.png", np.vstack(rounds))
        save("curves.png", page(screen, lesson.TEN_CURVES, "depth", "plot"))
        save("inter-curves.png", page(screen, lesson.INTER_CURVES, "depth", "plot"))
        spires = TERRAINS["spires"]
        spires = replace(spires, colours=replace(spires.colours, clouds=0))
        pair = [
            page(screen, lesson.SHADOWS, "depth", "plot", terrain=spires, sun=(-90, 38), shadows=on)
            for on in (False, True)
        ]
        save("shadows.jpg", np.hstack(pair))
