import numpy as np
import pytest

from flyby.base.errors import MachineError
from flyby.sound import player
from flyby.sound.device import Speaker, describe
from flyby.sound.mixer import Mixer
from tests.sound.helpers import remove_sound_cards


@pytest.fixture(autouse=True)
def null_backend(monkeypatch):
    monkeypatch.setenv("FLYBY_AUDIO", "null")


def test_the_device_is_opened_with_a_buffer_under_60_ms():
    with player._open_device(44100) as device:
        assert 0 < device._devconfig.periodSizeInMilliseconds * device._devconfig.periods < 60


def test_the_device_gets_the_mixers_samples_without_running_code_in_this_process(monkeypatch):
    reference = Mixer()
    reference.say("up")
    expected = np.trim_zeros(reference.read(44100))
    monkeypatch.delattr(Mixer, "read")  # so nothing that needs our GIL can be feeding the device
    mixer = Mixer()
    with Speaker(mixer) as speaker:
        mixer.say("up")
        speaker.finish()
    assert speaker.played.peak == np.abs(expected).max()
    assert speaker.played.frames > len(expected)


SOUNDS = {
    "engine": lambda mixer: mixer.set_engine(np.float32(2)),
    "scrape": lambda mixer: mixer.set_scrape(0.5),
    "crash": Mixer.crash,
    "speech": lambda mixer: mixer.speak("antenna", ["me"]),
}


def played(sounds, muted):
    mixer = Mixer()
    mixer.muted = muted
    with Speaker(mixer) as speaker:
        for sound in sounds:
            sound(mixer)
        mixer.enqueue(np.zeros(8000, np.float32))  # keeps the device open for a while
        speaker.finish()
    return speaker.played


@pytest.mark.parametrize("sound", SOUNDS)
def test_each_sound_reaches_the_device(sound):
    assert played([SOUNDS[sound]], muted=False).peak > 500


def test_muting_silences_them_all():
    heard = played(SOUNDS.values(), muted=True)
    assert (heard.frames > 8000, heard.peak) == (True, 0)


def test_unmuting_reaches_the_device():
    mixer = Mixer()
    mixer.muted = True
    with Speaker(mixer) as speaker:
        mixer.muted = False
        mixer.speak("antenna", ["me"])
        speaker.finish()
    assert speaker.played.peak > 5000


def test_the_flight_goes_on_if_the_player_dies():
    mixer = Mixer()
    with Speaker(mixer) as speaker:
        speaker._player.kill()
        for _ in range(5000):  # more than a pipe holds
            mixer.set_engine(1)
    speaker.close()
    assert mixer.relay is None
    assert mixer.read(1000).any()


def test_the_device_is_described_by_its_backend():
    assert "Null" in describe()


def test_the_null_backend_is_no_sound_card_unless_asked_for(monkeypatch, tmp_path, capfd):
    remove_sound_cards(monkeypatch, tmp_path)
    with pytest.raises(MachineError, match=r"^no sound card was found\.$"):
        describe()
    assert capfd.readouterr() == ("", "")
