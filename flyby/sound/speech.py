"""Sentences and alien speech, as cuts of the block played one after another."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from flyby.base.errors import choose
from flyby.sound.block import (
    BLOCK_RATE,
    OUTPUT_RATE,
    Block,
    Cut,
    Signal,
    built_in_block,
    layout,
    play,
)
from flyby.sound.words import SYMBOLS, parse_words, race_frequency

_EDGE = 12  # bytes faded at each end of a cut: a syllable starts in mid-wave and would click
_EAR, _LOUD = 200, 0.25  # bytes to each side over which loudness is taken, and a full one


@dataclass(frozen=True)
class Utterance:
    cuts: tuple[Cut, ...]
    frequency: float  # bytes a second

    @property
    def seconds(self) -> float:
        return sum(cut.length for cut in self.cuts) / self.frequency

    def loudness(self, seconds: float) -> float:
        """From 0 to 1, at a time from its start, in the built-in block."""
        at = seconds * self.frequency
        for cut in self.cuts:
            if at < cut.length:
                heard = cut.of(built_in_block())[max(int(at) - _EAR, 0) : int(at) + _EAR]
                swell = math.sqrt(math.sin(math.pi * at / cut.length))
                return min(float(heard.std()) / _LOUD, 1.0) * swell
            at -= cut.length
        return 0.0

    def reversed(self) -> Self:
        """The same from end to start."""
        cuts = tuple(replace(cut, reverse=not cut.reverse) for cut in self.cuts[::-1])
        return replace(self, cuts=cuts)

    def render(self, block: Block, rate: int = OUTPUT_RATE) -> Signal:
        edge = _EDGE * rate / self.frequency
        parts = [_faded(play(block, cut, self.frequency, rate), edge) for cut in self.cuts]
        return np.concatenate([np.zeros(0, np.float32), *parts])


def ship_speech(sentence: str) -> Utterance:
    return Utterance(tuple(layout().samples[word] for word in parse_words(sentence)), BLOCK_RATE)


def alien_speech(race: str, symbols: Iterable[str]) -> Utterance:
    frequency = race_frequency(race)
    pairs = (layout().symbols[choose(symbol, SYMBOLS, "symbol")] for symbol in symbols)
    return Utterance(tuple(cut for pair in pairs for cut in pair), frequency)


def _faded(signal: Signal, edge: float) -> Signal:
    steps = np.arange(len(signal), dtype=np.float32)
    faded: Signal = signal * np.minimum(np.minimum(steps, steps[::-1]) / edge, 1)
    return faded
