"""Writes WAV files."""

import wave
from collections.abc import Iterable
from pathlib import Path

from flyby.base.files import replacing
from flyby.sound.block import Pcm


def write_wav(path: Path, pieces: Iterable[Pcm], rate: int) -> None:
    """Write mono 16-bit samples: all of them, or no file."""
    # Not soundfile, which hides the cause of a failed write.
    with replacing(path) as scratch, scratch.open("wb") as file, wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(rate)
        for samples in pieces:
            sound.writeframes(samples.tobytes())
