"""The HUD, as it is drawn."""

from dataclasses import replace

import numpy as np
import pytest

import flyby
from flyby.hud.cockpit import frame_of
from flyby.hud.messages import draw_help, draw_notice
from flyby.hud.sheet import Sheet
from flyby.hud.text.font import font
from flyby.hud.text.lettering import lettered
from flyby.model.frame import Frame, Panel, Text
from flyby.model.lens import RetroScreen
from flyby.model.look import Look
from flyby.model.moment import APPROACH, CANYON, CAUGHT, LANDED, Moment, Progress
from flyby.model.shot import Shot
from flyby.render.offscreen import Offscreen
from flyby.viewer.input.bindings import bindings_in
from tests.landscapes import LEVEL

SKY = flyby.Camera(altitude=5000)  # where the 1988 picture is black
RETRO = Moment(
    Shot(flyby.World(LEVEL, wraps=True), SKY, Look("wireframe", retro=True)), stick=(0.25, -1)
)
PALETTE = {"000000", "24246d", "244992", "6d6ddb", "6db6db", "0092ff", "ff6d00"}


@pytest.fixture(scope="module")
def offscreen():
    with Offscreen((640, 360), "fast") as offscreen:
        yield offscreen


def test_at_640x360_the_widest_gap_in_a_line_is_its_space(offscreen):
    offscreen.size = (640, 360)
    for size in (11, 12, 16):
        sheet = Sheet(offscreen.size)
        sheet.text("try again", (100, 100), size)
        lit = offscreen.picture(Frame(RETRO.shot, sheet.marks)).max(axis=(0, 2)) > 90
        gaps = np.diff(np.flatnonzero(lit)) - 1
        assert np.sort(gaps)[-1] >= max(np.sort(gaps)[-2] + 1, 2)


def test_accents_are_kept():
    sheet = Sheet((640, 360))
    draw_notice(sheet, "Désert Łódź Ω Я", 1.0)
    assert sheet.marks[-1].text == "Désert Łódź Ω Я"
    shapes = [bytes(font(16).getmask(letter)) for letter in "eéŁźΩЯ\ue999"]  # the last is a box
    assert len(set(shapes)) == len(shapes)


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (800, 600), (400, 700)])
@pytest.mark.parametrize("scene", ["flight", "replay"])
@pytest.mark.parametrize("paused", [False, True])
def test_the_help_fits(size, scene, paused):
    sheet = Sheet(size)
    draw_help(sheet, [(b.heading, b.label, b.meaning) for b in bindings_in(scene, paused)])
    panel, *texts = sheet.marks
    assert isinstance(panel, Panel)
    assert min(panel.corner) >= -0.5
    assert all(0 < text.at[1] < size[1] for text in texts)


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (803, 601)])
@pytest.mark.parametrize(
    "landing",
    [
        None,
        Progress(APPROACH, aside=40, remaining=2073, detection=0.4),
        Progress(APPROACH, hull=0.2, beacon=(266, 5010, 90)),
        Progress(CAUGHT, detection=1),
        Progress(LANDED, race="izwal", greeting=("information", "reproduction") * 4),
    ],
)
def test_the_1988_hud_is_in_whole_pixels_and_that_pictures_colours(offscreen, size, landing):
    offscreen.size, scale = size, {640: 2, 1280: 3, 803: 2}[size[0]]
    frame = frame_of(replace(RETRO, landing=landing), size, hud=True)
    picture = offscreen.picture(frame)
    left, rows = size[0] % 256 // 2, size[1] // scale
    inside = picture[: rows * scale, left : left + size[0] // 256 * 256 // scale * scale]
    small = inside[::scale, ::scale]
    assert (inside == small.repeat(scale, axis=0).repeat(scale, axis=1)).all()
    assert inside.sum() == picture.sum() > 0
    assert {bytes(colour).hex() for colour in np.unique(small.reshape(-1, 3), axis=0)} <= PALETTE
    assert not any(isinstance(mark, Text) for mark in frame.marks)
    assert len(frame.marks) <= 36


def test_the_1988_readouts_are_the_originals():
    moment = replace(RETRO, landing=Progress(APPROACH, remaining=2073.2))
    texts = [mark.text for mark in frame_of(moment, (640, 360), hud=True).marks if mark.text]
    assert texts[:5] == ["To start of canyon", "2073", "Heading", "+0.250 -1.000", "Speed"]


@pytest.mark.parametrize("size", [(256, 144), (640, 360), (1280, 720), (803, 601), (3440, 1440)])
@pytest.mark.parametrize("landing", [None, Progress(CANYON, remaining=2073, hull=1, seconds=610)])
def test_the_1988_instruments_lie_side_by_side_below_the_view(size, landing):
    screen = RetroScreen.within(size)
    marks = frame_of(replace(RETRO, landing=landing, autopilot=True), size, hud=True).marks
    words = np.zeros(size[::-1], int)
    for mark in (mark for mark in marks if mark.text):
        (x, y), (width, height), rim = mark.corner, mark.size, mark.scale
        words[y + rim : y + (height - 1) * rim, x + rim : x + (width - 1) * rim] += 1
    assert words.max() == 1
    assert not words[: screen.view_rows * screen.pixel].any()
    assert not words[-1].any()


def test_each_1988_letter_has_a_shape_of_its_own():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:+-/[]?"
    assert len({(lettered(c).shape, lettered(c).tobytes()) for c in letters}) == len(letters)
    assert (lettered("dé砂") == lettered("DE?")).all()
