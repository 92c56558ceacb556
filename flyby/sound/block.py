"""The sample block, and the one primitive that plays any part of it."""

import json
import wave
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError

Block = NDArray[np.int8]
Pcm = NDArray[np.int16]
Signal = NDArray[np.float32]  # full scale is -1 to 1

BLOCK_RATE = 7500  # Hz at which the block sounds as it was recorded
OUTPUT_RATE = 44100  # Hz
SYLLABLE_STRIDE = 1437  # bytes
SYLLABLE_LENGTH = 1024  # bytes

ENGINE_LONG = "engine (long)"
ENGINE_FIRST_HALF = "engine (first half)"
ENGINE_SECOND_HALF = "engine (second half)"


@dataclass(frozen=True)
class Cut:
    """A stretch of a block, in bytes, and the direction in which to play it."""

    offset: int
    length: int
    reverse: bool = False

    def of(self, block: Block) -> Signal:
        """The stretch's samples in playing order."""
        if not 0 <= self.offset <= self.offset + self.length <= len(block):
            raise InputError(f"{self} does not lie within the block's {len(block)} bytes.")
        samples = (block[self.offset : self.offset + self.length] / 128).astype(np.float32)
        return samples[::-1] if self.reverse else samples


def syllable(index: int, reverse: bool) -> Cut:
    return Cut(index * SYLLABLE_STRIDE, SYLLABLE_LENGTH, reverse)


@dataclass(frozen=True)
class BlockLayout:
    """Where the block's 17 samples and each symbol's two syllables lie."""

    samples: Mapping[str, Cut]
    symbols: Mapping[str, tuple[Cut, ...]]


@cache
def layout() -> BlockLayout:
    table = json.loads(files("flyby.sound").joinpath("block.json").read_text(encoding="utf-8"))
    return BlockLayout(
        samples={name: Cut(*span) for name, span in table["samples"].items()},
        symbols={
            name: tuple(syllable(index, reverse) for index, reverse in pair)
            for name, pair in table["symbols"].items()
        },
    )


@cache
def built_in_block() -> Block:
    with files("flyby.sound").joinpath("block.wav").open("rb") as file, wave.open(file) as sound:
        unsigned = np.frombuffer(sound.readframes(sound.getnframes()), np.uint8)
    block = (unsigned.astype(np.int16) - 128).astype(np.int8)
    block.flags.writeable = False
    return block


def play(block: Block, cut: Cut, frequency: float, rate: int = OUTPUT_RATE) -> Signal:
    """`cut` played at `frequency` bytes a second, as `rate` samples a second.

    Each byte is held until the next, as on the Atari ST, which gives the voice its metallic edge.
    """
    if not 0 < frequency < np.inf:
        raise InputError(f"cannot play at {frequency} Hz: give a frequency above 0.")
    count = round(cut.length * rate / frequency)
    held = ((np.arange(count) + 0.5) * (frequency / rate)).astype(np.intp)
    return cut.of(block).take(held, mode="clip")


def to_pcm(signal: NDArray[np.floating]) -> Pcm:
    pcm: Pcm = np.clip(np.rint(signal * 32768), -32768, 32767).astype(np.int16)
    return pcm
