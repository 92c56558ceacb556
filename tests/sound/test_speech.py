import numpy as np
import pytest

from flyby.sound.block import BLOCK_RATE, built_in_block, layout
from flyby.sound.speech import alien_speech, ship_speech
from flyby.sound.words import RACES, SYMBOLS

BLOCK = built_in_block()


def rendered(symbol):
    return alien_speech("izwal", [symbol]).render(BLOCK, RACES["izwal"])


def test_a_sentence_is_its_words_in_order():
    words = [layout().samples[word].of(BLOCK) for word in ("map", "up", "map")]
    spoken = ship_speech("map up map").render(BLOCK, BLOCK_RATE)
    np.testing.assert_allclose(spoken, np.concatenate(words), atol=0.01)


def test_reversed_speech_runs_from_end_to_start():
    speech = alien_speech("yukas", ["me", "like", "you"])
    forward, backward = (s.render(BLOCK, RACES["yukas"]) for s in (speech, speech.reversed()))
    assert np.array_equal(backward, forward[::-1])


def test_every_symbol_is_two_audible_syllables_of_the_block_with_no_click_at_their_ends():
    assert tuple(layout().symbols) == SYMBOLS
    for symbol, cuts in layout().symbols.items():
        for cut, samples in zip(cuts, rendered(symbol).reshape(2, 1024), strict=True):
            assert cut.offset % 1437 == 0
            assert np.array_equal(samples[20:-20], cut.of(BLOCK)[20:-20])
            assert samples[0] == samples[-1] == 0
            assert samples.std() > 0.1


def test_no_two_symbols_sound_alike():
    windows = np.array([rendered(symbol) for symbol in SYMBOLS]).reshape(120, 8, 256)
    power = np.abs(np.fft.rfft(windows * np.hanning(256)))[..., 1:] ** 2
    decibels = 10 * np.log10(power.reshape(120, -1, 8).mean(axis=2) + 0.01)
    apart = np.sqrt(((decibels[:, None] - decibels[None]) ** 2).mean(axis=2))
    assert apart[np.triu_indices(120, 1)].min() > 4


@pytest.mark.parametrize("race", RACES)
def test_a_symbol_lasts_2048_bytes_at_its_races_frequency(race):
    spoken = alien_speech(race, ["howdy"]).render(BLOCK, 44100)
    assert len(spoken) == pytest.approx(2048 / RACES[race] * 44100, abs=1)
