"""Every texel is drawn by a pass that suits all that lies under it."""

import numpy as np
import pytest

from flyby.render.gl.squares import ANYTHING, CELL, sort_squares


@pytest.mark.parametrize("seed", range(30))
def test_the_squares_cover_the_target_and_hold_no_more_than_their_group_allows(seed):
    dice = np.random.default_rng(seed)
    width, height = dice.integers(1, 400, 2).tolist()
    shrink, side = [(1, 64), (4, 16), (5.3, 8)][seed % 3]
    target = max(round(width / shrink), 1), max(round(height / shrink), 1)
    scale = width / target[0], height / target[1]
    shape = -(-height // CELL), -(-width // CELL)
    survey = (dice.integers(ANYTHING + 1, size=shape) * (dice.random(shape) < 0.1)).astype(np.uint8)

    squares, counts = sort_squares(survey, np.arange(ANYTHING + 1), target, scale, side, 0.0)

    rows, columns = (
        (np.arange(n) + 0.5) * s for n, s in zip(target[::-1], scale[::-1], strict=True)
    )
    held = survey[np.ix_(rows.astype(int) // CELL, columns.astype(int) // CELL)]
    covered = np.zeros(held.shape, bool)
    for group, count in enumerate(counts):
        for x, y, own in squares[group, :count].astype(int):
            assert x <= target[0] and y <= target[1]
            area = np.s_[max(y - own // 2, 0) : y + own // 2, max(x - own // 2, 0) : x + own // 2]
            assert not (held[area] & ~np.uint8(group)).any()
            covered[area] = True
    assert covered.all()


def test_a_square_is_split_only_round_what_differs():
    survey = np.zeros((8, 8), np.uint8)
    survey[0, 0] = 1
    squares, counts = sort_squares(survey, np.arange(ANYTHING + 1), (32, 32), (4.0, 4.0), 16, 0.0)
    assert squares[1, : counts[1]].tolist() == [[2, 2, 4]]
    assert sorted(squares[0, : counts[0], 2]) == [4] * 3 + [8] * 3 + [16] * 3
