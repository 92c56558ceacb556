from itertools import combinations

import numpy as np
import pytest

import flyby
from flyby.model.frame import Frame
from flyby.model.look import Look
from flyby.model.shot import Face, Shot
from flyby.render.faces import MOST_PARTS, tiles_of
from flyby.render.offscreen import Offscreen
from flyby.sound.words import RACES
from tests.landscapes import LEVEL

WORLD, SKY = (
    flyby.World(LEVEL, wraps=True),
    flyby.Camera(altitude=5000),
)  # where the lines draw nothing


@pytest.fixture(scope="module")
def draw():
    with Offscreen((192, 108), "fast") as offscreen:
        yield lambda face, clock=0.0: offscreen.picture(
            Frame(Shot(WORLD, SKY, Look("wireframe"), clock, face=face))
        ).astype(int)


def changed(a, b):
    return np.abs(a - b).max(axis=2) > 24


def test_every_race_has_a_shape_and_a_colouring_of_its_own(draw):
    empty, faces = draw(None), [draw(Face(race))[:64] for race in RACES]
    for a, b in combinations(faces, 2):
        shapes = changed(a, empty[:64]), changed(b, empty[:64])
        assert (shapes[0] ^ shapes[1]).sum() > 0.15 * (shapes[0] | shapes[1]).sum()
        assert changed(a, b).sum() > 0.6 * (shapes[0] | shapes[1]).sum()


def test_a_face_opens_its_mouth_shows_its_mood_stirs_and_beams_away(draw):
    still = draw(Face("migrax"))
    assert changed(still, draw(Face("migrax", mouth=1)))[40:66].sum() > 60
    assert changed(draw(Face("migrax", mood=-1)), draw(Face("migrax", mood=1))).sum() > 30
    assert changed(still, draw(Face("migrax"), 2.0)).sum() > 60
    assert (draw(Face("migrax", beamed=1)) == draw(None)).all()


def test_no_tile_has_more_parts_than_the_shader_holds():
    assert max(len(parts) for race in RACES for parts in tiles_of(race).values()) <= MOST_PARTS
