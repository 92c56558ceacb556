"""The lab's pages, drawn."""

import numpy as np
import pytest

from flyby.lab.gui import ORANGE
from flyby.model.frame import Frame
from flyby.render.offscreen import Offscreen
from tests.desktop import until
from tests.lab.student import Student

SIZE = (640, 360)


@pytest.fixture(scope="module")
def screen():
    with Offscreen(SIZE, "fast") as screen:
        yield screen


@pytest.fixture
def student():
    student = Student(size=SIZE)
    student.session.scene.shared.quality = "fast"
    return student


def depth(screen, student):
    box = student.lab.boxes["depth"]
    return screen.picture(Frame(student.page))[box.top : box.bottom, box.left : box.right]


def test_a_vertex_is_drawn_where_it_can_be_held(screen, student):
    picture = screen.picture(Frame(student.page))
    for vertex in range(7):
        x, y = map(round, student.place(f"vertex {vertex}"))
        assert picture[y, x] / 255 == pytest.approx(ORANGE, abs=0.01)


def test_shadows_darken_the_view_in_depth(screen, student):
    student.step(8)
    shaded = depth(screen, student).mean(axis=2)
    student.click("Shadows")
    change = shaded - depth(screen, student).mean(axis=2)
    assert (change < -15).mean() > 0.03 > 30 * (change > 5).mean()


def test_in_a_window_a_draft_comes_first_and_then_the_picture_that_a_file_gets(screen, student):
    student.step(7)
    inset_painter, shown = screen.stage.pages.inset_painter, []

    def present():
        student.do()
        with screen.ctx:
            screen.stage.pages.draw(student.page, SIZE, patient=False)
        shown.append(inset_painter.shown)
        return inset_painter.shown == student.page.inset

    for across in (0.1, 0.2, 0.3):  # each interrupts the ground of the one before
        student.click("high_from", across)
        present()
    until(present, "the whole picture")
    draft, whole = list(dict.fromkeys(shown))[-2:]
    assert (draft.shot.world, draft.shot.veil, whole.shot.veil) == (whole.shot.world, 0.5, 0)
    pieced = depth(screen, student)
    with screen.ctx:
        plain = screen.stage.picture(Frame(whole.shot), whole.size, "fast")
    assert np.abs(pieced.astype(int) - plain).max() <= 1
