"""Marks as they are drawn, from frame to frame."""

import numpy as np
import pytest

from flyby.hud.text import typesetting
from flyby.model.frame import Panel, Sprite, Text
from flyby.render.offscreen import Offscreen
from flyby.render.overlay import Overlay

SIZE, WHITE = (640, 200), (1.0, 1.0, 1.0, 1.0)


@pytest.fixture
def drawn():
    """The last of some frames of marks, all drawn by one new overlay."""

    def draw(*frames):
        overlay = Overlay(offscreen.ctx)
        for marks in frames:
            target.clear(0.5, 0.5, 0.5, 1.0)
            overlay.draw(marks, target)
        overlay.release()
        return np.frombuffer(target.read(), np.uint8).reshape(*SIZE[::-1], 3)

    with Offscreen(SIZE, "fast") as offscreen, offscreen.ctx:
        target = offscreen.ctx.simple_framebuffer(SIZE)
        yield draw


@pytest.mark.parametrize("size", [8, 15, 60])
def test_a_label_of_kept_letters_is_the_label_lettered_whole(size):
    text = "AVATAR fjord [Wy] -1,234 045° é/j"
    summed = typesetting.label_of(text, size, False).astype(int)
    whole = typesetting.label_of(f"{text} \N{GREEK SMALL LETTER ALPHA}", size, False)
    shared = len(summed) - typesetting.padding(size)
    assert abs(summed[:shared] - whole[:shared]).max() <= 8


def test_a_kept_mark_looks_the_same_however_often_the_atlas_fills(drawn):
    kept = Text("SPEED", (20, 30), 24, WHITE)
    frames = [(kept, Text(f"{n * 7919:,} m", (20, 130), 70, WHITE)) for n in range(90)]
    assert (drawn(*frames) == drawn(frames[-1])).all()


def test_more_labels_than_the_atlas_holds_are_all_drawn(drawn):
    hidden = [Text(f"{n * 7919:,} m", (-9000, 0), 300, WHITE) for n in range(12)]
    first, last = Text("first", (20, 30), 24, WHITE), Text("last", (20, 130), 24, WHITE)
    alone = drawn((first, last))
    assert alone.max() == 255
    assert (drawn((first, *hidden, last)) == alone).all()


def test_sprites_and_other_marks_keep_their_order(drawn):
    under, over = (Panel((x, 0), (40, 40), 1, WHITE) for x in (0, 60))
    picture = drawn((under, Sprite(b"\xff\0\0\xff", (1, 1), (0, 0), 100), over))
    assert (picture[20, 20].tolist(), picture[20, 80].tolist()) == ([255, 0, 0], [255, 255, 255])
