from functools import partial

import numpy as np
import pytest
import soundfile

from flyby.sound.block import BLOCK_RATE, built_in_block, layout
from flyby.sound.device import Speaker
from flyby.sound.words import RACES, SYMBOLS, WORDS, Sentence
from tests.sound.helpers import gsm_encode, pitch, remove_sound_cards, run_flyby, sfx_bytes, tone


@pytest.fixture
def say(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    return partial(run_flyby, monkeypatch, capfd, "say")


@pytest.fixture
def written(say):
    def samples(*arguments):
        assert say(*arguments, "-o", "out.wav") == (0, "Wrote out.wav\n", "")
        info = soundfile.info("out.wav")
        assert (info.samplerate, info.channels, info.subtype) == (44100, 1, "PCM_16")
        return soundfile.read("out.wav")[0]

    return samples


def test_a_sentence_lasts_as_long_as_its_words(written):
    length = sum(layout().samples[word].length for word in ("oorxx", "landing", "activated"))
    assert len(written("oorxx landing activated")) == pytest.approx(length / 7500 * 44100, abs=2)


def test_case_quoting_and_spelling_make_no_difference(written):
    assert np.array_equal(written("Up", "DISINTEGRATE"), written("up desintegrate"))


def test_rate_and_reverse_expose_the_primitive(written):
    backward = layout().samples["map"].of(built_in_block())[::-1]
    np.testing.assert_allclose(written("map", "--rate", 44100, "--reverse"), backward, atol=0.01)


def test_a_race_sets_the_frequency_unless_rate_does(written):
    alien = ("--race", "Izwal", "me like you")
    assert len(written(*alien)) == pytest.approx(6 * 1024 / RACES["izwal"] * 44100, abs=3)
    assert len(written(*alien, "--rate", 22050)) == 6 * 1024 * 2


@pytest.mark.parametrize("name", ["bank.SFX", "bank.wav"])
def test_a_bank_supplies_the_syllables_at_its_own_pitch(written, tmp_path, name):
    (tmp_path / "bank.SFX").write_bytes(sfx_bytes(gsm_encode(tone(440, 1, 22050))))
    soundfile.write("bank.wav", np.outer(tone(440, 0.5, 48000), [0, 0.1]), 48000, "PCM_24")
    spoken = written("--race", "yukas", "--bank", name, "torka")
    assert pitch(spoken, 44100) == pytest.approx(440 * RACES["yukas"] / BLOCK_RATE, abs=4)
    assert np.abs(spoken).max() > 0.5


def test_the_list_shows_everything_that_can_be_said(say):
    status, listing, _ = say("--list")
    assert status == 0
    assert {*WORDS, *RACES, *SYMBOLS} <= set(listing.split())
    assert all(sentence in listing for sentence in Sentence)


def test_it_speaks_through_the_device(say, monkeypatch):
    monkeypatch.setenv("FLYBY_AUDIO", "null")
    speakers = []
    monkeypatch.setattr(
        "flyby.sound.device.Speaker", lambda mixer: speakers.append(Speaker(mixer)) or speakers[0]
    )
    assert say("up") == (0, "", "")
    assert speakers[0].played.peak > 5000


def test_with_no_sound_card_it_says_what_to_do(say, monkeypatch, tmp_path):
    remove_sound_cards(monkeypatch, tmp_path)
    status, _, message = say("up")
    assert (status, message.count("\n")) == (1, 1)
    assert "-o FILE.wav" in message


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("", "--list"),
        ("galaxi", "Did you mean 'galaxy'"),
        ("me like you", "--race"),
        ("--race iswal me", "Did you mean 'izwal'"),
        ("--race izwal frend", "Did you mean 'friend'"),
        ("up --rate 0", "--rate"),
        ("galaxy " * 20 + "--rate 100", "raise --rate"),
        ("up -o out.mp3", "ends in .wav"),
        ("up -o missing/out.wav", "folder that exists"),
        ("up --bank short.wav", "--race"),
        ("me --race izwal --bank missing.wav", "cannot read missing.wav"),
        ("me --race izwal --bank .", "not a regular file"),
        ("me --race izwal --bank text.wav", "not a sound file"),
        ("me --race izwal --bank short.wav", "shorter than one syllable"),
        ("me --race izwal --bank silent.wav", "is silent"),
        ("me --race izwal --bank short.wav -o ./short.wav", "would be lost"),
    ],
)
def test_bad_input_gets_one_line_of_advice_and_no_file(say, tmp_path, arguments, advice):
    (tmp_path / "text.wav").write_text("not sound")
    soundfile.write("short.wav", tone(440, 0.1, 8000), 8000)
    soundfile.write("silent.wav", np.zeros(8000), 8000)
    status, _, message = say("-o", "out.wav", *arguments.split())
    assert (status, message.count("\n")) == (2, 1)
    assert advice in message
    assert len(list(tmp_path.iterdir())) == 3
