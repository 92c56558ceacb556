"""The alien at a canyon's end, as the craft comes in."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import flyby
from flyby.alien.sighting import gloom, sighting
from flyby.flight.landing import Landing
from flyby.model.frame import Frame
from flyby.model.look import Look
from flyby.model.moment import LANDED, SETTLING
from flyby.model.shot import Face, Shot, face_box
from flyby.planet.planet import make_planet
from flyby.render.offscreen import Offscreen
from tests.landscapes import LEVEL, shaped

SIZE = (320, 180)


@pytest.fixture(scope="module")
def arrival():
    """Each moment from the canyon's exit to the halt, and what was heard meanwhile."""
    planet = make_planet(7)
    landing = Landing(planet, planet.sites[0], Look(), autopilot=True).again()
    moments, heard = [], []
    while landing.phase != LANDED:
        calls = landing.advance(1 / 30)
        if landing.phase in (SETTLING, LANDED):
            moments.append(landing.moment)
            heard += calls
    return moments, heard


def test_it_calls_out_grows_and_ends_where_it_talks(arrival):
    moments, heard = arrival
    seen = [sighting(moment.shot, moment.shot.face, SIZE) for moment in moments]
    assert [call.voice for call in heard] == ["antenna", "ship"]
    assert all(a.side < b.side + 0.2 < a.side + 8 for a, b in pairwise(seen))
    assert np.abs(np.diff([one.centre for one in seen], axis=0)).max() < 6
    left, top, side = face_box(SIZE)
    assert seen[0].side < side / 5
    assert (*seen[-1].centre, seen[-1].side) == (left + side / 2, top + side / 2, side)
    assert gloom(moments[0].shot) < 0.05 and gloom(moments[-1].shot) == 1


def test_it_is_in_the_picture_from_afar_and_the_land_darkens(arrival):
    moments, _ = arrival
    afar = next(moment.shot for moment in moments if moment.shot.face.away < 250)
    with Offscreen(SIZE, "fast") as offscreen:

        def draw(shot, **changes):
            return offscreen.picture(Frame(replace(shot, **changes))).astype(int)

        lines = Look("wireframe")
        assert (draw(afar, look=lines) != draw(afar, look=lines, face=None)).any(axis=2).sum() > 300
        last = moments[-2].shot
        assert draw(last)[:, 220:].mean() < 0.6 * draw(last, face=None)[:, 220:].mean()


@pytest.mark.parametrize(("ridge", "hidden"), [(10, False), (150, True)])
def test_nearer_ground_hides_it(ridge, hidden):
    legs = flyby.Leg(-30, LEVEL), flyby.Leg(0, shaped((ridge,) * 7)), flyby.Leg(8, LEVEL)
    shot = Shot(flyby.World(flyby.Route(legs), wraps=True), flyby.Camera(altitude=30))
    skyline = sighting(shot, Face("izwal", away=850), SIZE).skyline
    assert (skyline < 0).all() if hidden else (skyline > 0.85).all()
