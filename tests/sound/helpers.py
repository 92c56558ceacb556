"""Fixtures and measurements shared by the sound tests. GSM goes through Debian's libgsm-tools."""

import struct
import sys
from functools import cache

import numpy as np

from flyby.sound.block import built_in_block
from flyby.sound.speech import ship_speech
from flyby.sound.words import Sentence
from tests import processes

SFX_START = bytes.fromhex("32 54 76 98 01 00 00 00 00 00 80 3F")
SFX_RATE = 22050


def _libgsm(program, data):
    return processes.run([program, "-l", "-c"], input=data, capture_output=True, check=True).stdout


def gsm_encode(signal):
    return _libgsm("toast", np.rint(signal * 32767).astype(np.int16).tobytes())


def gsm_decode(frames):
    return np.frombuffer(_libgsm("untoast", frames), np.int16)


@cache
def spoken_frames():
    """A sentence at full scale, as GSM frames."""
    speech = ship_speech(Sentence.GALAXY_MAP).render(built_in_block(), SFX_RATE)
    return gsm_encode(np.convolve(speech, np.ones(3) / 3))


def sfx_bytes(frames, rate=SFX_RATE, count=None):
    return SFX_START + struct.pack("<II", len(frames) if count is None else count, rate) + frames


def tone(hertz, seconds, rate):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def pitch(samples, rate):
    """The strongest frequency, in Hz."""
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples))))
    return np.argmax(spectrum) * rate / len(samples)


def largest_step(samples):
    return np.abs(np.diff(samples.astype(float))).max()


def run_flyby(monkeypatch, capfd, *arguments):
    """The exit status, standard output and standard error of the real entry point."""
    from flyby.cli.main import main

    monkeypatch.setattr(sys, "argv", ["flyby", *map(str, arguments)])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    try:
        main()
    except SystemExit as end:
        return (end.code or 0, *capfd.readouterr())
    raise AssertionError("main() did not exit")


def remove_sound_cards(monkeypatch, folder):
    """Make player processes find no backend, whatever this machine has."""
    (folder / "sitecustomize.py").write_text(
        "import miniaudio\nminiaudio.get_enabled_backends = lambda: {miniaudio.Backend.NULL}\n"
    )
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delenv("FLYBY_AUDIO", raising=False)
