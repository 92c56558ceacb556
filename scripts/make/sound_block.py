"""Make flyby/sound/block.wav and block.json. Needs flite: `apt install flite`.

python scripts/make/sound_block.py [FOLDER]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from flyby.sound.block import (
    BLOCK_RATE,
    ENGINE_FIRST_HALF,
    ENGINE_LONG,
    ENGINE_SECOND_HALF,
    SYLLABLE_LENGTH,
    SYLLABLE_STRIDE,
    syllable,
)
from flyby.sound.words import SYMBOLS, WORDS

SPELLINGS = {"oorxx": "orks", "desintegrate": "disintegrate"}  # as flite should read them
GAP = 450  # bytes of silence after a word
FADE = 30  # bytes
HUM = 75  # Hz: the engine's fundamental at the block's rate
QUIETEST_SYLLABLE = 0.12  # RMS, of full scale


def faded(samples):
    steps = np.arange(len(samples))
    return samples * np.minimum(np.minimum(steps, steps[::-1]) / FADE, 1)


def normalised(samples):
    return samples / np.abs(samples).max()


def word(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "word.wav")
        subprocess.run(["flite", "-voice", "rms", "-t", text, "-o", path], check=True)
        samples, rate = soundfile.read(path)
    count = round(len(samples) * BLOCK_RATE / rate)
    samples = normalised(np.fft.irfft(np.fft.rfft(samples), count))
    audible = np.flatnonzero(np.abs(samples) > 0.015)
    samples = samples[max(audible[0] - FADE, 0) : audible[-1] + FADE]
    return np.pad(faded(normalised(np.tanh(samples))), (0, GAP))  # tanh: louder in 8 bits


def engine_loop(noise):
    """A hum over a rumble. Made from its spectrum, so its end runs into its start."""
    hertz = np.fft.rfftfreq(BLOCK_RATE, 1 / BLOCK_RATE)
    strength = 0.035 * hertz / (hertz + 40) / (1 + (hertz / 450) ** 2)
    for harmonic, level in enumerate((1, 0.6, 0.45, 0.25, 0.2, 0.1), start=1):
        strength[HUM * harmonic] = level
    loop = normalised(np.fft.irfft(strength * np.exp(2j * np.pi * noise.random(len(hertz)))))
    # Start where it crosses zero gently, so that it also joins its neighbours in the block.
    return np.roll(loop, -np.argmin(np.abs(loop) + np.abs(np.roll(loop, 1))))


def engine_halves(noise):
    """One swell of the engine, cut at its height: the spooling up and the dying away."""
    half = BLOCK_RATE // 2
    swell = np.concatenate([np.linspace(0, 1, half), np.linspace(1, 0, half)])
    phase = 2 * np.pi * np.cumsum(HUM * (0.5 + 1.5 * swell)) / BLOCK_RATE
    tone = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 7))
    roar = np.convolve(noise.normal(size=2 * half), np.hanning(8), "same")
    return [faded(part) for part in np.split(normalised((tone + 0.7 * roar) * swell**1.5), 2)]


def fingerprint(samples):
    """Decibels in 16 bands at 8 moments: roughly what an ear keeps of a syllable."""
    power = np.abs(np.fft.rfft(samples.reshape(8, -1) * np.hanning(len(samples) // 8))) ** 2
    return 10 * np.log10(power[:, 1:].reshape(8, 16, -1).mean(axis=2) + 0.01).ravel()


def choose_syllables(block, speech_end):
    """Two syllables for each symbol: every time, the pair least like any pair already taken."""
    indices = range((speech_end - SYLLABLE_LENGTH) // SYLLABLE_STRIDE + 1)
    loud = [i for i in indices if syllable(i, False).of(block).std() >= QUIETEST_SYLLABLE]
    choices = [(index, reverse) for index in loud for reverse in (False, True)]
    prints = np.array([fingerprint(syllable(*choice).of(block)) for choice in choices])
    apart = ((prints[:, None] - prints[None]) ** 2).mean(axis=2)
    index_of = np.array([index for index, _ in choices])
    # Distance from each (first, second) to the nearest pair taken; -1 rules a pair out.
    nearest = np.where(index_of[:, None] == index_of[None], -1, np.inf)
    pairs = []
    for _ in SYMBOLS:
        first, second = np.unravel_index(np.argmax(nearest), nearest.shape)
        pairs.append([choices[first], choices[second]])
        nearest = np.minimum(nearest, apart[first][:, None] + apart[second][None])
        nearest[np.outer(index_of == index_of[first], index_of == index_of[second])] = -1
    return dict(zip(SYMBOLS, pairs, strict=True))


def as_json(tables):
    """One entry to a line."""

    def rows(table):
        return ",\n".join(f"    {json.dumps(key)}: {json.dumps(row)}" for key, row in table.items())

    body = ",\n".join(f'  "{name}": {{\n{rows(table)}\n  }}' for name, table in tables.items())
    return f"{{\n{body}\n}}\n"


def main(folder):
    noise = np.random.default_rng(1988)
    samples = {name: word(SPELLINGS.get(name, name)) for name in WORDS}
    samples[ENGINE_LONG] = engine_loop(noise)
    samples[ENGINE_FIRST_HALF], samples[ENGINE_SECOND_HALF] = engine_halves(noise)

    block = np.rint(127 * np.concatenate(list(samples.values()))).astype(np.int8)
    spans, offset = {}, 0
    for name, sample in samples.items():
        spans[name] = [offset, len(sample)]
        offset += len(sample)
    tables = {"samples": spans, "symbols": choose_syllables(block, spans[ENGINE_LONG][0])}

    soundfile.write(folder / "block.wav", block.astype(np.int16) << 8, BLOCK_RATE, "PCM_U8")
    (folder / "block.json").write_text(as_json(tables), encoding="utf-8")
    print(f"{len(block)} bytes, {len(block) / BLOCK_RATE:.1f} s, in {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "flyby" / "sound")
