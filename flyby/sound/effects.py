"""The sounds of flight that are not speech: engine, scrape and crash."""

from functools import cache

import numpy as np

from flyby.sound.block import (
    BLOCK_RATE,
    ENGINE_LONG,
    ENGINE_SECOND_HALF,
    Signal,
    built_in_block,
    layout,
    play,
)

SCRAPE_RATE = 11025  # Hz at which the scrape loop is played


def engine_loop() -> Signal:
    return layout().samples[ENGINE_LONG].of(built_in_block())


def engine_frequency(speed: float) -> float:
    """Bytes a second at a multiple of cruise speed: the block's own rate when cruising."""
    return BLOCK_RATE * (0.6 + 0.4 * speed)


@cache
def scrape_loop() -> Signal:
    """A second of hiss that judders like a hull on rock."""
    noise = np.random.default_rng(0)
    knots = np.arange(0, SCRAPE_RATE, 105)  # samples: about a hundred bumps a second
    bumps = noise.uniform(0.4, 1, len(knots)) ** 2
    judder = np.interp(np.arange(SCRAPE_RATE), knots, bumps, period=SCRAPE_RATE)
    return (noise.uniform(-1, 1, SCRAPE_RATE) * judder).astype(np.float32)


@cache
def crash(rate: int) -> Signal:
    """The dying engine at three pitches at once, under a burst of the scrape."""
    dying = layout().samples[ENGINE_SECOND_HALF]
    layers = [play(built_in_block(), dying, BLOCK_RATE * pitch, rate) for pitch in (0.3, 0.55, 1)]
    seconds = np.arange(len(layers[0])) / rate
    mix = scrape_loop().take((seconds * SCRAPE_RATE).astype(np.intp), mode="wrap")
    mix *= np.exp(-seconds / 0.18) * np.minimum(seconds / 0.003, 1)
    for layer in layers:
        mix[: len(layer)] += 0.6 * layer
    return mix
