import itertools

import numpy as np
import pytest

from flyby.sound import sfx, voices
from flyby.sound.sfx import decode, decode_pieces
from flyby.sound.voices import VOICES
from tests.sound.helpers import SFX_RATE, gsm_encode, spoken_frames, tone


def as_frames(data):
    return np.frombuffer(data, np.uint8).reshape(-1, 33)


def decode_as(frames, voice):
    return np.concatenate(list(voices.decode_as(frames, voice)))


def octave_levels(samples):
    """Decibels, relative to the whole, in the octaves from 150 Hz to 4,800 Hz."""
    power = np.abs(np.fft.rfft(samples)) ** 2
    hertz = np.fft.rfftfreq(len(samples), 1 / SFX_RATE)
    octaves, _ = np.histogram(hertz, 150 * 2 ** np.arange(6), weights=power)
    return 10 * np.log10(octaves / power.sum())


@pytest.fixture(scope="module")
def said():
    frames = as_frames(spoken_frames())
    return {"plain": decode(frames)} | {name: decode_as(frames, VOICES[name]) for name in VOICES}


def test_three_voices_differ_from_each_other_and_from_the_original(said):
    assert len(said) == 4
    for one, other in itertools.combinations(said.values(), 2):
        assert np.abs(octave_levels(one) - octave_levels(other)).max() > 8
        assert np.corrcoef(one, other)[0, 1] < 0.75


def test_the_giant_is_darker_and_the_insect_brighter(said):
    giant, plain, insect = (octave_levels(said[name])[-1] for name in ("giant", "plain", "insect"))
    assert giant < plain < insect


def test_the_robot_drones_at_one_pitch(said):
    lag = VOICES["robot"].lag
    plain, robot = (np.corrcoef(said[n][lag:], said[n][:-lag])[0, 1] for n in ("plain", "robot"))
    assert robot > 0.5 > plain


@pytest.mark.parametrize("name", VOICES)
def test_a_voice_keeps_the_length_and_rhythm_of_the_speech(said, name):
    plain, alien = (said[n].reshape(-1, 160).std(axis=1) for n in ("plain", name))
    assert np.corrcoef(plain, alien)[0, 1] > 0.6
    assert alien.mean() > plain.mean() / 4


@pytest.mark.parametrize("name", VOICES)
@pytest.mark.parametrize("source", ["speech", "square", "noise", "silence"])
def test_the_decoder_does_not_clip_even_on_full_scale_input(monkeypatch, name, source):
    signals = {
        "square": np.sign(tone(200, 1, SFX_RATE)),
        "noise": np.random.default_rng(0).uniform(-1, 1, SFX_RATE),
        "silence": np.zeros(160),
    }
    frames = as_frames(spoken_frames() if source == "speech" else gsm_encode(signals[source]))
    decoded = []

    def noting(edited):
        if edited is not frames:
            decoded.append(decode(edited))
        return decode_pieces(edited)

    monkeypatch.setattr(voices, "decode_pieces", noting)
    # The last decoding as well as the result, since turning it down would hide flat tops.
    for samples in (decode_as(frames, VOICES[name]), decoded[-1]):
        assert np.mean(np.abs(samples.astype(int)) >= 32760) <= 0.001


@pytest.mark.parametrize("name", VOICES)
def test_working_in_pieces_leaves_no_seam(said, monkeypatch, name):
    monkeypatch.setattr(sfx, "_PIECE", 7)
    assert np.array_equal(decode_as(as_frames(spoken_frames()), VOICES[name]), said[name])
