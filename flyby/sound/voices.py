"""Alien voices, made by editing the linear-prediction parameters of GSM frames before decoding."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyby.sound.block import Pcm
from flyby.sound.sfx import FRAME_SAMPLES, Frames, decode_pieces, pieces

_Codes = NDArray[np.int64]
_Reals = NDArray[np.float64]


@dataclass(frozen=True)
class Voice:
    formants: float  # factor on the frequencies of the vocal tract's resonances
    ring: float  # where a further resonance lies, from 0 to 1 of half the sample rate
    width: float  # of that resonance, on the same scale
    growl: float = 0.0  # depth, 0 to 1, of a fast flutter in the pulses that drive the tract
    hold: int = 1  # frames for which the vocal tract keeps one shape
    lag: int | None = None  # a fixed pitch period in samples, 40 to 120


VOICES = {
    "giant": Voice(formants=0.6, ring=0.0, width=0.25, growl=0.9),
    "insect": Voice(formants=1.8, ring=0.28, width=0.04),
    "robot": Voice(formants=1.0, ring=0.11, width=0.01, hold=4, lag=110),
}

MOST_CLIPPED = 0.001  # share of samples

# A frame's fields in bits: the signature, the vocal tract as eight log area ratios, then four
# times a pitch lag, its gain, a grid position, the pulses' maximum and 13 pulses.
_WIDTHS = np.array([4, 6, 6, 5, 5, 4, 4, 3, 3, *[7, 2, 2, 6, *[3] * 13] * 4])
_TRACT = slice(1, 9)
_LAG, _GAIN, _MAXIMUM = (slice(first, None, 17) for first in (9, 10, 12))
_STARTS = np.cumsum(_WIDTHS) - _WIDTHS
_FIELD_OF_BIT = np.repeat(np.arange(len(_WIDTHS)), _WIDTHS)
_PLACE_OF_BIT = np.concatenate([np.arange(width)[::-1] for width in _WIDTHS])
_STEADY_GAIN = 2  # the code for 0.65; the next, 1.0, never dies away

# From GSM 06.10: a tract code is `ratio * _SCALE + _OFFSET`; a ratio is piecewise linear in the
# reflection coefficient; and a maximum's code is linear up to 15, then eight to the octave.
_SCALE = np.array([20, 20, 20, 20, 13.637, 15, 8.334, 8.824])
_OFFSET = np.array([0, 0, 4, -5, 0.184, -3.5, -0.666, -2.235]) + 2 ** (_WIDTHS[_TRACT] - 1)
_RATIOS = (-1.625, -1.225, -0.675, 0.675, 1.225, 1.625)
_REFLECTIONS = (-0.9999, -0.95, -0.675, 0.675, 0.95, 0.9999)
_MAXIMA = np.array([c + 1 if c < 16 else (c % 8 + 9) << (c // 8 - 1) for c in range(64)])

_BINS = 257  # of the tract's spectrum, from 0 to half the sample rate
_RING_FLOOR = 1e-4  # -40 dB: what a ring leaves of the rest, so that words survive it
_SHARPEST = 0.997  # reflection; nearer to 1, even the softest pulses make a tract clip
_GROWL_PERIOD = 12  # quarter frames: 46 Hz at 22,050 samples a second
_CEILING = 32760  # the decoder's samples have 13 bits, so this is as high as they go
_ATTEMPTS = 9


def decode_as(frames: Frames, voice: Voice) -> Iterator[Pcm]:
    """The frames' samples in another voice, as loud as the original if the peaks allow."""
    numbers, edited = np.arange(len(frames)), np.empty_like(frames)
    reshaped = np.empty((len(frames), len(_SCALE)))
    for piece in pieces(frames):
        held = frames[numbers[piece] // voice.hold * voice.hold]
        reshaped[piece] = _reshape(_reflections(_unpack(held)[:, _TRACT]), voice)

    # The decoder clips inside its filters, where no later scaling can undo it. So drive it ever
    # more softly, and in the end blunt the resonances too, until it has room.
    for attempt in range(_ATTEMPTS):
        for piece in pieces(frames):
            edited[piece] = _edit(frames[piece], numbers[piece], reshaped[piece], voice, attempt)
        level = _measure(edited)
        if level.clipped <= MOST_CLIPPED / 10:
            break
    as_loud = _measure(frames).deviation / max(level.deviation, 1)
    gain = min(as_loud, 0.98 * _CEILING / max(level.peak, 1))
    return (np.rint(samples * gain).astype(np.int16) for samples in decode_pieces(edited))


def _edit(frames: Frames, numbers: _Codes, tract: _Reals, voice: Voice, attempt: int) -> Frames:
    """Some frames, by their numbers in the file, with a new tract and the voice's pulses."""
    codes = _unpack(frames)
    quarters = 4 * numbers[:, None] + np.arange(4)
    flutter = 1 - voice.growl * np.sin(np.pi * quarters / _GROWL_PERIOD) ** 2
    loudness = _MAXIMA[codes[:, _MAXIMUM]] * _amplification(_reflections(codes[:, _TRACT]))
    codes[:, _TRACT] = _tract_codes(tract * min(1, (_ATTEMPTS - 1 - attempt) / 4))
    maxima = loudness * flutter / _amplification(_reflections(codes[:, _TRACT])) / 2**attempt
    codes[:, _MAXIMUM] = np.rint(np.interp(maxima, _MAXIMA, np.arange(len(_MAXIMA))))
    if voice.lag is not None:
        codes[:, _LAG], codes[:, _GAIN] = voice.lag, _STEADY_GAIN
    if attempt == _ATTEMPTS - 1:  # a pitch gain of 1 builds up however softly it is driven
        codes[:, _GAIN] = np.minimum(codes[:, _GAIN], _STEADY_GAIN)
    return _pack(codes)


class _Level(NamedTuple):
    deviation: float
    peak: float
    clipped: float  # share of samples


def _measure(frames: Frames) -> _Level:
    sums, peak = np.zeros(3), 0.0
    for piece in decode_pieces(frames):
        sizes = np.abs(piece, dtype=np.float64)
        sums += piece.sum(dtype=np.float64), np.sum(sizes**2), np.sum(sizes >= _CEILING)
        peak = max(peak, sizes.max())
    mean, power, clipped = sums / (len(frames) * FRAME_SAMPLES)
    return _Level(max(power - mean**2, 0) ** 0.5, peak, clipped)


def _unpack(frames: Frames) -> _Codes:
    return np.add.reduceat(np.unpackbits(frames, axis=1) << _PLACE_OF_BIT, _STARTS, axis=1)


def _pack(codes: _Codes) -> Frames:
    return np.packbits(codes[:, _FIELD_OF_BIT] >> _PLACE_OF_BIT & 1, axis=1)


def _reflections(codes: _Codes) -> _Reals:
    reflections: _Reals = np.interp((codes - _OFFSET) / _SCALE, _RATIOS, _REFLECTIONS)
    return reflections


def _tract_codes(reflections: _Reals) -> _Codes:
    codes = np.rint(np.interp(reflections, _REFLECTIONS, _RATIOS) * _SCALE + _OFFSET)
    clipped: _Codes = np.clip(codes, 0, 2 ** _WIDTHS[_TRACT] - 1).astype(np.int64)
    return clipped


def _amplification(reflections: _Reals) -> _Reals:
    """How much louder each frame's tract makes white noise, as a column."""
    column: _Reals = np.prod(1 - reflections**2, axis=1, keepdims=True) ** -0.5
    return column


def _lengthened(predictor: _Reals, reflection: _Reals) -> _Reals:
    """The predictor of the next order: one step of Levinson's recursion."""
    padded = np.pad(predictor, ((0, 0), (0, 1)))
    return padded + reflection[:, None] * padded[:, ::-1]


def _reshape(reflections: _Reals, voice: Voice) -> _Reals:
    """The tracts nearest to those given once their formants are moved and the ring is added."""
    predictor = np.ones((len(reflections), 1))
    for reflection in reflections.T:
        predictor = _lengthened(predictor, reflection)
    band = np.linspace(0, 1, _BINS)
    # This warp scales low frequencies by the factor and leaves the band's ends in place.
    sources = 2 * np.arctan(np.tan(band * np.pi / 2) / voice.formants)
    ring = 1 / (1 + ((band - voice.ring) / voice.width) ** 2) ** 2 + _RING_FLOOR
    response = predictor @ np.exp(-1j * np.outer(np.arange(predictor.shape[1]), sources))
    correlation = np.fft.irfft(ring / (np.abs(response) ** 2 + 1e-6))

    shifted = np.empty_like(reflections)
    predictor, error = np.ones((len(reflections), 1)), correlation[:, 0]
    for order in range(reflections.shape[1]):
        reflection = -np.sum(predictor * correlation[:, order + 1 : 0 : -1], axis=1) / error
        shifted[:, order] = reflection
        predictor, error = _lengthened(predictor, reflection), error * (1 - reflection**2)
    return np.clip(shifted, -_SHARPEST, _SHARPEST)
