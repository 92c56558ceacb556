import math
from functools import partial

import numpy as np
import pytest

from flyby.export import ridgelines
from flyby.export.ridgelines import ELEVATION

LINE_EVERY = 3
Ridgelines = partial(ridgelines.Ridgelines, every=LINE_EVERY)
RISE = math.sin(ELEVATION)  # up the picture, for each row of level ground


def wall():
    """Level ground with a wall across columns 20 to 39 of row 12."""
    ground = np.ones((91, 60), np.float32)
    ground[12, 20:40] = 20
    return ground


def crossings(strokes, column):
    """How far up the picture each stroke passes a column."""
    return sorted(up for stroke in strokes for right, up in stroke if right == column)


def test_open_ground_shows_every_line_whole():
    strokes = Ridgelines(np.ones((2 * LINE_EVERY + 1, 60), np.float32)).ridges()
    assert [(stroke[0, 0], stroke[-1, 0]) for stroke in strokes] == [(0, 59)] * 3


def test_a_wall_hides_just_the_lines_behind_it():
    strokes = Ridgelines(wall()).ridges()
    foot, top = (12 * RISE + height * math.cos(ELEVATION) for height in (1, 20))
    in_the_open = [up for up in crossings(strokes, 5) if not foot - 0.01 < up < top]
    assert crossings(strokes, 30) == pytest.approx(sorted([*in_the_open, top]))
    assert len(in_the_open) < len(crossings(strokes, 5)) - 5


def test_a_crest_is_outlined_unless_a_nearer_one_hides_it():
    ground = wall()
    ground[16, 24:36] = 6
    ups = crossings(Ridgelines(ground).outlines(), 30)
    assert max(ups) == pytest.approx(12 * RISE + 20 * math.cos(ELEVATION))
    assert not any(13 * RISE + 1 < up < max(ups) for up in ups)


def test_water_is_level_and_takes_over_from_the_land_at_the_shore():
    view = Ridgelines(np.tile(np.arange(60, dtype=np.float32) - 29.5, (13, 1)))
    assert min(stroke[:, 0].min() for stroke in view.ridges()) == pytest.approx(29.5)
    assert max(stroke[:, 0].max() for stroke in view.water()) == pytest.approx(29.5)
    assert crossings(view.water(), 0) == crossings(view.water(), 20) != []
