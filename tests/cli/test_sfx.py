import errno
import os
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import soundfile

from flyby.sound.voices import VOICES
from tests.sound.helpers import gsm_decode, run_flyby, sfx_bytes, spoken_frames


@pytest.fixture
def sfx(monkeypatch, capfd, tmp_path):
    """Runs the command beside a folder `game` of two good files."""
    monkeypatch.chdir(tmp_path)
    Path("game/talan").mkdir(parents=True)
    Path("game/a.sfx").write_bytes(sfx_bytes(spoken_frames(), 16000))
    Path("game/talan/B.1.SFX").write_bytes(sfx_bytes(spoken_frames()))
    Path("game/notes.txt").write_text("not sound")
    return partial(run_flyby, monkeypatch, capfd, "sfx")


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


@pytest.mark.parametrize(
    ("destination", "target"), [("x.WAV", "x.WAV"), ("out", "out/a.wav"), ("v1.0/", "v1.0/a.wav")]
)
def test_a_file_becomes_a_mono_16_bit_wav_at_the_headers_rate(sfx, destination, target):
    assert sfx("game/a.sfx", "-o", destination)[0] == 0
    samples, rate = soundfile.read(target, dtype="int16")
    assert (rate, soundfile.info(target).subtype) == (16000, "PCM_16")
    assert np.array_equal(samples, gsm_decode(spoken_frames()))


def test_a_tree_is_mirrored(sfx):
    assert sfx("game", "-o", "out") == (0, "Converted 2 of 2 files.\n", "")
    assert files_in("out") == ["a.wav", "talan/B.1.wav"]


def test_the_attribute_files_that_macos_leaves_are_passed_over(sfx):
    Path("game/._a.sfx").write_bytes(b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X")
    assert sfx("game", "-o", "out") == (0, "Converted 2 of 2 files.\n", "")


def test_not_even_force_writes_over_the_source(sfx):
    Path("link.wav").symlink_to("game/a.sfx")
    before = Path("game/a.sfx").read_bytes()
    status, _, message = sfx("game/a.sfx", "-o", "link.wav", "--force")
    assert (status, Path("game/a.sfx").read_bytes()) == (2, before)
    assert "also the input" in message


def test_a_voice_needs_only_a_few_times_the_files_size(sfx):
    def peak(size):
        frames = spoken_frames()
        Path("long.sfx").write_bytes(sfx_bytes(frames * (size // len(frames))))
        tracemalloc.start()
        assert sfx("long.sfx", "-o", "long.wav", "--voice", "giant", "--force")[0] == 0
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak(400_000) - peak(100_000) < 8 * 300_000


def test_a_terminal_shows_progress(sfx, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2" in sfx("game", "-o", "out")[2]


def test_bad_files_are_named_and_counted_and_the_rest_converted(sfx):
    Path("game/0.sfx").write_bytes(sfx_bytes(spoken_frames())[:-1])
    Path("game/gone.sfx").symlink_to("nowhere")
    status, _, messages = sfx("game", "-o", "out")
    cut, gone, count = messages.splitlines()
    assert status == 2
    assert "0.sfx: the header promises" in cut
    assert "gone.sfx" in gone
    assert count == "flyby: converted 2 of 4 files; 2 failed."
    assert files_in("out") == ["a.wav", "talan/B.1.wav"]


def test_two_sources_never_share_one_wav(sfx):
    Path("game/a.SFX").write_bytes(sfx_bytes(spoken_frames()))
    status, _, messages = sfx("game", "-o", "out", "--force")
    assert status == 2
    assert "Rename one" in messages


@pytest.mark.parametrize("source", ["game", "game/a.sfx"])
def test_only_force_overwrites(sfx, source):
    Path("out").mkdir()
    Path("out/a.wav").write_text("mine")
    status, _, message = sfx(source, "-o", "out")
    assert (status, Path("out/a.wav").read_text()) == (2, "mine")
    assert "--force" in message
    assert sfx(source, "-o", "out", "--force")[0] == 0
    assert soundfile.info("out/a.wav").samplerate == 16000


def test_a_full_disk_stops_the_run_and_leaves_no_file(sfx, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("wave.Wave_write.writeframes", full)
    status, _, message = sfx("game", "-o", "out")
    assert (status, message.count("\n"), files_in("out")) == (1, 1, [])


def test_each_voice_is_in_the_help_and_writes_its_own_sound(sfx):
    for voice in VOICES:
        assert voice in sfx("--help")[1]
        assert sfx("game/a.sfx", "-o", f"{voice}.wav", "--voice", voice.upper())[0] == 0
    assert len({Path(f"{voice}.wav").read_bytes() for voice in VOICES}) == 3


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("missing.sfx -o out", "cannot read missing.sfx"),
        ("game/notes.txt -o out", "notes.txt"),
        ("game/a.sfx -o game/a.sfx --force", "ends in .wav"),
        ("game -o game/notes.txt", "is a file"),
        ("game -o game/notes.txt/out", "cannot write"),
        ("game -o out --voice robbot", "Did you mean 'robot'"),
        ("empty -o out", "no .sfx files"),
    ],
)
def test_bad_input_gets_one_line_of_advice_and_no_file(sfx, arguments, advice):
    Path("empty").mkdir()
    before = files_in(".")
    status, _, message = sfx(*arguments.split())
    assert (status, message.count("\n"), files_in(".")) == (2, 1, before)
    assert advice in message
