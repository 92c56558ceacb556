import numpy as np
import pytest

from flyby.base.errors import MachineError
from flyby.sound.device import PERIOD_MS, PERIODS, Speaker, describe
from flyby.sound.mixer import Mixer
from tests.sound.helpers import remove_sound_cards


@pytest.fixture(autouse=True)
def null_backend(monkeypatch):
    monkeypatch.setenv("FLYBY_AUDIO", "null")


def test_the_buffer_is_under_60_ms():
    assert PERIOD_MS * PERIODS < 60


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


def test_every_setter_reaches_the_device_and_muting_silences_them_all():
    mixer = Mixer()
    mixer.muted = True
    with Speaker(mixer) as speaker:
        mixer.set_engine(np.float32(2))
        mixer.set_scrape(0.5)
        mixer.crash()
        mixer.speak("antenna", ["me"])
        speaker.finish()
    assert speaker.played.frames > 0
    assert speaker.played.peak == 0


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
