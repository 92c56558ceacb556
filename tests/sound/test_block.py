import itertools
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from flyby.base.errors import InputError
from flyby.sound.block import BLOCK_RATE, Cut, built_in_block, layout, play, syllable
from flyby.sound.words import WORDS
from tests import processes
from tests.sound.helpers import pitch, tone

BLOCK = built_in_block()
ROOT = Path(__file__).parents[2]


def test_seventeen_samples_fill_the_block_back_to_back():
    cuts = list(layout().samples.values())
    assert len(cuts) == 17
    assert tuple(layout().samples)[:14] == WORDS
    ends = list(itertools.accumulate(cut.length for cut in cuts))
    assert [cut.offset for cut in cuts] + [len(BLOCK)] == [0, *ends]


def test_every_sample_starts_and_ends_near_silence_and_is_loud_between():
    for cut in layout().samples.values():
        samples = cut.of(BLOCK)
        assert np.abs(samples[[0, -1]]).max() < 0.03 < 0.5 < np.abs(samples).max()


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.integers(0, 40_000), st.integers(0, 5000), st.booleans())
def test_at_the_output_rate_a_cut_is_the_blocks_own_bytes(offset, length, reverse):
    expected = BLOCK[offset : offset + length][:: -1 if reverse else 1]
    assert np.array_equal(play(BLOCK, Cut(offset, length, reverse), 8000, 8000) * 128, expected)


def test_bytes_are_held_and_not_interpolated():
    assert np.array_equal(play(BLOCK, Cut(2000, 99), 1000, 3000) * 128, BLOCK[2000:2099].repeat(3))


@pytest.mark.parametrize("frequency", [3000, 7500, 11111, 60000])
def test_frequency_sets_duration_and_pitch(frequency):
    block = np.rint(127 * tone(300, 4, BLOCK_RATE)).astype(np.int8)
    played = play(block, Cut(0, len(block)), frequency, 44100)
    assert len(played) == round(len(block) / frequency * 44100)
    assert pitch(played, 44100) == pytest.approx(300 * frequency / BLOCK_RATE, rel=0.005)


def test_a_syllable_is_1024_bytes_from_1437_times_its_index():
    assert syllable(3, True) == Cut(4311, 1024, reverse=True)


@pytest.mark.parametrize(
    ("cut", "frequency"),
    [(Cut(-1, 5), 7500), (Cut(len(BLOCK), 1), 7500), (Cut(9, -1), 7500), (Cut(0, 5), 0)],
)
def test_an_impossible_cut_or_frequency_is_refused(cut, frequency):
    with pytest.raises(InputError):
        play(BLOCK, cut, frequency)


def test_the_script_makes_the_block_that_ships(tmp_path):
    processes.run([sys.executable, ROOT / "scripts/make/sound_block.py", tmp_path], check=True)
    made, _ = soundfile.read(tmp_path / "block.wav")
    np.testing.assert_allclose(made * 128, BLOCK, atol=1)
    assert (tmp_path / "block.json").read_text() == (ROOT / "flyby/sound/block.json").read_text()
