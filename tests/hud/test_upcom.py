from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

import flyby
from flyby.alien.conversation import Conversation
from flyby.alien.draft import Draft
from flyby.hud.cockpit import frame_of
from flyby.hud.game.console import LEAVE, SAY, Console
from flyby.hud.game.upcom import draw_speech
from flyby.hud.sheet import Sheet
from flyby.hud.text.font import SYMBOL_LETTERS, UPCOM, font
from flyby.model.frame import Panel, Stroke, Text
from flyby.model.moment import Moment, Progress
from flyby.model.shot import Shot
from flyby.planet.logbook import Logbook
from flyby.sound.words import SYMBOLS
from tests.landscapes import LEVEL

SIZES = [(640, 360), (1280, 720), (803, 601), (400, 700), (3840, 2160), (3440, 1440)]


def test_there_are_120_symbols_and_no_two_look_alike():
    def drawn(letter):
        image = Image.new("L", (32, 32))
        ImageDraw.Draw(image).text((0, 0), letter, 255, font(32, UPCOM))
        return np.asarray(image) > 127

    shapes = [drawn(letter) for letter in SYMBOL_LETTERS.values()]
    assert len(shapes) == 120
    assert min(shape.sum() for shape in shapes) > 25
    assert min((a ^ b).sum() for a, b in combinations(shapes, 2)) >= 4  # digits are the nearest


@pytest.mark.parametrize("size", SIZES)
def test_a_click_takes_the_symbol_that_is_drawn_there(size):
    console = Console(sheet := Sheet(size))
    console.draw(Draft(), None, (), set(SYMBOLS[::3]))
    found = []
    for mark in sheet.marks:
        if isinstance(mark, Text) and mark.symbols:
            face = font(round(mark.size), UPCOM)
            left = mark.at[0] - face.getlength(mark.text) / 2
            for index, letter in enumerate(mark.text):
                x = left + face.getlength(mark.text[:index]) + face.size / 2
                assert 0 < x < size[0]
                found.append(console.target_at((x, mark.at[1])))
                assert SYMBOL_LETTERS[found[-1]] == letter
        elif isinstance(mark, Text) and mark.text in (SAY, LEAVE):
            assert console.target_at(mark.at) == mark.text
    assert tuple(found) == SYMBOLS
    assert console.target_at((size[0] / 2, 5)) is console.target_at((-1, size[1] - 20)) is None


@pytest.mark.parametrize("size", SIZES)
def test_the_longest_speech_keeps_its_last_words_clear_of_the_console(size):
    sheet, words = Sheet(size), ("radioactivity",) * 7 + ("bye",)
    top = Console(sheet).top
    draw_speech(sheet, "tubular-brain", [words] * 3, top - 8, "It wants something. " * 7)
    panel, *texts = sheet.marks
    assert isinstance(panel, Panel)
    (left, upper), (width, height) = panel.corner, panel.size
    assert upper + height < top * sheet.scale + 4
    assert all(left < text.at[0] < left + width <= size[0] for text in texts)
    assert {"bye", SYMBOL_LETTERS["bye"]} <= {text.text for text in texts}


def test_the_symbols_are_of_one_colour_and_those_that_the_alien_does_not_know_are_dim():
    known = Conversation(7, Logbook()).vocabulary
    Console(sheet := Sheet((1280, 720))).draw(Draft(), None, (), known)
    inks = {c: m.colour for m in sheet.marks if isinstance(m, Text) and m.symbols for c in m.text}
    (bright,) = {inks[SYMBOL_LETTERS[symbol]] for symbol in known}
    (dim,) = {inks[SYMBOL_LETTERS[symbol]] for symbol in set(SYMBOLS) - known}
    assert dim[3] * max(dim[:3]) < 0.5 * bright[3] * max(bright[:3])


def test_a_beacon_is_a_hoop_where_it_stands():
    def hoop(beacon):
        shot = Shot(flyby.World(LEVEL, wraps=True), flyby.Camera(256, 30, 0, fov=90))
        marks = frame_of(Moment(shot, landing=Progress(beacon=beacon)), (800, 600), hud=True).marks
        rings = [m for m in marks if isinstance(m, Stroke) and m.hollow > 8]
        return [(*ring.start, ring.hollow) for ring in rings]

    assert hoop((306, 40, 200)) == [pytest.approx((500, 280, 24))]
    assert hoop((306 + 512, 40, 200)) == hoop((306, 40, 200))  # this world wraps
    assert hoop((256, 30, -50)) == []
