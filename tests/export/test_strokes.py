import numpy as np

from flyby.export.strokes import in_order


def test_every_stroke_is_drawn_once_and_the_pen_always_goes_to_the_nearest_end():
    strokes = list(np.random.default_rng(0).integers(0, 30, (200, 3, 2)).astype(float))
    left, pen = [stroke.tolist() for stroke in strokes], np.zeros(2)
    for stroke in in_order(strokes):
        ends = np.array(left)[:, [0, -1]]
        assert np.linalg.norm(stroke[0] - pen) == np.linalg.norm(ends - pen, axis=-1).min()
        left.remove(stroke.tolist() if stroke.tolist() in left else stroke[::-1].tolist())
        pen = stroke[-1]
    assert left == []
