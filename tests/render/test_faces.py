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

WORLD, SKY = flyby.World(LEVEL, wraps=True), flyby.Camera(pitch=80)  # where there are no lines


@pytest.fixture(scope="module")
def draw():
    with Offscreen((384, 216), "fast") as offscreen:
        yield lambda face, clock=0.0: offscreen.picture(
            Frame(Shot(WORLD, SKY, Look("wireframe"), clock, face=face))
        ).astype(int)


def changed(a, b):
    return np.abs(a - b).max(axis=2) > 6


def test_every_race_has_a_shape_and_a_colouring_of_its_own(draw):
    empty, faces = draw(None), [draw(Face(race))[:128] for race in RACES]
    for a, b in combinations(faces, 2):
        shapes = changed(a, empty[:128]), changed(b, empty[:128])
        assert (shapes[0] ^ shapes[1]).sum() > 0.15 * (shapes[0] | shapes[1]).sum()
        assert changed(a, b).sum() > 0.6 * (shapes[0] | shapes[1]).sum()


def test_a_face_opens_its_mouth_shows_its_mood_stirs_and_beams_away(draw):
    still = draw(Face("kingpak"))
    assert changed(still, draw(Face("kingpak", mouth=1)))[80:132].sum() > 60
    assert changed(draw(Face("kingpak", mood=-1)), draw(Face("kingpak", mood=1))).sum() > 30
    assert changed(still, draw(Face("kingpak"), 2.0)).sum() > 60
    assert (draw(Face("kingpak", beamed=1)) == draw(None)).all()


def test_no_tile_has_more_parts_than_the_shader_holds():
    assert max(len(parts) for race in RACES for parts in tiles_of(race).values()) <= MOST_PARTS


def test_every_race_is_dimly_lit_and_has_little_colour(draw):
    for race in RACES:
        picture = draw(Face(race))
        lit = picture[picture.any(axis=2)]
        assert 10 < lit.mean() < 45, race
        assert (lit.max(axis=1) > 160).mean() < 0.01, race
        assert np.ptp(lit, axis=1).mean() < 24, race
