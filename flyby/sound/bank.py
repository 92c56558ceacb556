"""Turns a user's recording into a block from which syllables can be cut."""

import math
import os
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.sound import sfx
from flyby.sound.block import BLOCK_RATE, SYLLABLE_LENGTH, Block, built_in_block

_Recording = tuple[NDArray[np.float64], int]  # mono samples, and their rate in Hz

_SILENCE = 1 / 1000  # of full scale


def load_bank(path: Path) -> Block:
    """The start of an SFX or WAV file at the built-in block's rate, level and length."""
    length = len(built_in_block())
    read = _read_sfx if path.suffix.casefold() == ".sfx" else _read_wav
    samples, rate = read(path, length / BLOCK_RATE)
    count = round(len(samples) * BLOCK_RATE / rate)
    if count < SYLLABLE_LENGTH:
        raise InputError(
            f"{path} is shorter than one syllable."
            f" Give at least {SYLLABLE_LENGTH / BLOCK_RATE:.2f} s of sound."
        )
    # Cutting the spectrum short resamples without aliasing.
    spectrum = np.fft.rfft(np.nan_to_num(samples - samples.mean()), norm="forward")
    resampled = np.fft.irfft(spectrum, count, norm="forward")
    peak = np.abs(resampled).max()
    if peak < _SILENCE:
        raise InputError(
            f"{path} is silent for its first {count / BLOCK_RATE:.1f} s."
            " Give a recording that starts with sound."
        )
    return np.resize(np.rint(resampled * (127 / peak)).astype(np.int8), length)


def _read_sfx(path: Path, seconds: float) -> _Recording:
    sound = sfx.read_sfx(path)
    needed = math.ceil(seconds * sound.rate / sfx.FRAME_SAMPLES)
    return sfx.decode(sound.frames[:needed]) / 32768, sound.rate


def _read_wav(path: Path, seconds: float) -> _Recording:
    sfx.file_size(path)
    try:
        # By descriptor, so that soundfile goes by the content and not by the name.
        with path.open("rb") as file, soundfile.SoundFile(os.dup(file.fileno())) as sound:
            channels = sound.read(math.ceil(seconds * sound.samplerate), always_2d=True)
            return channels.mean(axis=1), sound.samplerate
    except OSError as error:
        raise sfx.read_error(path, error) from error
    except soundfile.SoundFileError as error:
        raise InputError(f"{path} is not a sound file. Give a .wav or an .sfx file.") from error
