"""Reads Outcast's SFX files: a 20-byte header, then GSM 06.10 frames."""

import io
import stat
import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.sound.block import Pcm

Frames = NDArray[np.uint8]  # (count, FRAME_BYTES)

FRAME_BYTES = 33
FRAME_SAMPLES = 160
RATES = range(1000, 384_001)  # Hz; anything else is a damaged header

_HEADER = struct.Struct("<12sII")  # fixed start, byte count, rate
_START = bytes.fromhex("32547698 01000000 0000803f")  # an ID, one channel, the float 1.0
_SIGNATURE = 0xD  # the top four bits of every frame
_PIECE = 1024  # frames
_DAMAGED = "Extract it from the game again."


@dataclass(frozen=True, eq=False)
class Sfx:
    frames: Frames
    rate: int  # Hz


def read_sfx(path: Path) -> Sfx:
    """The file's frames, checked here because the decoder passes over every fault."""
    size = file_size(path)
    try:
        with path.open("rb") as file:
            count, rate = _parse_header(file.read(_HEADER.size), size)
            data = file.read(count)
        return Sfx(_parse_frames(data, count), rate)
    except OSError as error:
        raise read_error(path, error) from error
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None


def decode(frames: Frames) -> Pcm:
    return np.concatenate(list(decode_pieces(frames)))


def decode_pieces(frames: Frames) -> Iterator[Pcm]:
    """The frames' samples. They go through one decoder, which carries state between them."""
    memory = io.BytesIO(frames.tobytes())
    raw = {"format": "RAW", "subtype": "GSM610", "channels": 1}
    rate = 8000  # required, but of no effect on the samples
    # soundfile reads memory through Python callbacks, and a Ctrl-C that lands in one is swallowed
    # along with a frame. Signals are handled only on the main thread, so decode on another.
    with ExitStack() as opened, ThreadPoolExecutor(1) as thread:
        sound = thread.submit(soundfile.SoundFile, memory, samplerate=rate, **raw).result()
        opened.enter_context(sound)
        for piece in pieces(frames):
            yield thread.submit(sound.read, len(frames[piece]) * FRAME_SAMPLES, "int16").result()


def pieces(frames: Frames) -> list[slice]:
    """Stretches short enough that working on one takes little memory."""
    return [slice(first, first + _PIECE) for first in range(0, len(frames), _PIECE)]


def file_size(path: Path) -> int:
    """The size in bytes of a regular file. Opening a pipe would wait for ever."""
    try:
        status = path.stat()
    except OSError as error:
        raise read_error(path, error) from error
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path}: not a regular file. Give a sound file.")
    return status.st_size


def read_error(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot read {path}: {error.strerror}. Check the name and permissions.")


def _parse_header(header: bytes, file_size: int) -> tuple[int, int]:
    if len(header) < _HEADER.size:
        raise InputError(f"{len(header)} bytes are too few for an SFX header. {_DAMAGED}")
    start, count, rate = _HEADER.unpack(header)
    if start != _START:
        raise InputError(
            f"not an Outcast SFX file: its header starts {start.hex(' ')}."
            f" Give one that starts {_START.hex(' ')}."
        )
    present = file_size - _HEADER.size
    if count != present:
        fault = f"the header promises {count:,} bytes of sound but {present:,} follow"
    elif count % FRAME_BYTES:
        fault = f"{count:,} bytes of sound are not a whole number of {FRAME_BYTES}-byte frames"
    elif count == 0:
        fault = "it holds no sound"
    elif rate not in RATES:
        fault = f"the header's sample rate, {rate:,} Hz, is not from {RATES[0]:,} to {RATES[-1]:,}"
    else:
        return count, rate
    raise InputError(f"{fault}. {_DAMAGED}")


def _parse_frames(data: bytes, count: int) -> Frames:
    if len(data) != count:
        raise InputError("it shrank while being read. Try again.")
    frames = np.frombuffer(data, np.uint8).reshape(-1, FRAME_BYTES)
    unsigned = np.flatnonzero(frames[:, 0] >> 4 != _SIGNATURE)
    if len(unsigned):
        first = int(unsigned[0])
        raise InputError(
            f"frame {first + 1} of {len(frames)}, at byte {_HEADER.size + first * FRAME_BYTES},"
            f" lacks the GSM signature. {_DAMAGED}"
        )
    return frames
