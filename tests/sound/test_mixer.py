import numpy as np
import pytest

from flyby.base.errors import InputError
from flyby.sound.mixer import Mixer
from tests.sound.helpers import largest_step, pitch

RATE = 44100


def cruising(speed=1.0, rate=RATE):
    mixer = Mixer(rate)
    mixer.set_engine(speed)
    mixer.read(rate)
    return mixer


def everything_said(mixer):
    chunks = []
    while mixer.speaking:
        chunks.append(mixer.read(4096))
    return np.trim_zeros(np.concatenate(chunks))


def saying(*sentences):
    mixer = Mixer()
    for sentence in sentences:
        mixer.say(sentence)
    return mixer


def busy():
    mixer = saying("up com")
    mixer.speak("izwal", ["me"])
    mixer.set_engine(4)
    mixer.set_scrape(1)
    mixer.crash()
    return mixer


def test_a_new_mixer_gives_16_bit_silence_of_the_length_asked():
    samples = Mixer().read(735)
    assert (samples.dtype, samples.shape, samples.any()) == (np.int16, (735,), False)
    assert len(Mixer().read(0)) == 0


@pytest.mark.parametrize("rate", [RATE, 48000])
@pytest.mark.parametrize(("speed", "hertz"), [(0, 45), (1, 75), (2, 105), (4, 165)])
def test_the_engines_pitch_follows_speed(speed, hertz, rate):
    assert pitch(cruising(speed, rate).read(rate), rate) == pytest.approx(hertz, abs=1)


def test_sudden_changes_of_speed_and_muting_do_not_click():
    steady = largest_step(cruising(4).read(RATE))
    mixer, chunks = Mixer(), []
    for step, speed in enumerate([4, 0, None, 3, 0.5, None, 4] * 6):
        mixer.set_engine(speed)
        mixer.muted = step % 5 == 3
        chunks.append(mixer.read(3001))
    assert largest_step(np.concatenate(chunks)) <= steady < 2500


def test_the_engine_fades_to_silence():
    mixer = cruising()
    mixer.set_engine(None)
    fading = mixer.read(RATE)
    assert fading[:1000].std() > 1000
    assert not fading[-1000:].any()


def test_a_scrape_is_as_loud_as_it_is_strong():
    mixer, levels = Mixer(), []
    for strength in (1, 0.5, 0):
        mixer.set_scrape(strength)
        levels.append(mixer.read(RATE)[RATE // 2 :].std())
    assert levels[0] > cruising().read(RATE).std()
    assert levels[1:] == pytest.approx([levels[0] / 2, 0], rel=0.1)


def test_a_crash_is_loud_and_dies_away():
    mixer = Mixer()
    mixer.crash()
    assert mixer.read(RATE // 4).std() > 2 * cruising().read(RATE).std()
    assert not mixer.read(2 * RATE)[-RATE // 4 :].any()


def test_sentences_wait_their_turn():
    first, second = (everything_said(saying(word)) for word in ("map", "up"))
    both = everything_said(saying("map", "up"))
    assert np.array_equal(both[: len(first)], first)
    assert np.array_equal(both[-len(second) :], second)


def test_a_flood_of_sentences_keeps_the_one_begun_and_the_latest():
    flooded, calm = saying("galaxy"), saying("galaxy")
    for mixer, words in ((flooded, ["space"] * 30 + ["map", "up"]), (calm, ["map", "up"])):
        mixer.read(100)
        for word in words:
            mixer.say(word)
    assert np.array_equal(everything_said(flooded), everything_said(calm))


def test_a_mixer_muted_from_the_start_is_silent_and_keeps_time():
    muted, heard = busy(), busy()
    muted.muted = True
    assert not muted.read(9000).any()
    muted.muted = False
    np.testing.assert_allclose(muted.read(9000)[4000:], heard.read(18000)[13000:], atol=1)


def test_the_samples_do_not_depend_on_how_they_are_read():
    mixer = busy()
    pieces = np.concatenate([mixer.read(frames) for frames in [1, 735, 4096, 13] * 20])
    np.testing.assert_allclose(pieces, busy().read(len(pieces)), atol=1)


def test_everything_at_once_does_not_clip():
    assert np.abs(busy().read(RATE).astype(int)).max() < 32767


@pytest.mark.parametrize("wild", [float("nan"), float("inf"), -3.0])
def test_a_wild_value_leaves_no_trace(wild):
    mixer = Mixer()
    mixer.set_engine(wild)
    mixer.set_scrape(wild)
    mixer.read(1000)
    mixer.set_engine(1)
    mixer.set_scrape(0)
    assert pitch(mixer.read(2 * RATE)[RATE:], RATE) == 75


def test_an_unknown_word_is_refused_when_it_is_queued():
    with pytest.raises(InputError, match="'galaxy'"):
        Mixer().say("galaxi")
