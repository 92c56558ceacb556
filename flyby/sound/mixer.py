"""Mixes engine, scrape, crash and speech into one stream. Knows nothing of devices or clocks."""

import math
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from flyby.sound import effects
from flyby.sound.block import OUTPUT_RATE, Pcm, Signal, built_in_block, to_pcm
from flyby.sound.speech import alien_speech, ship_speech

_Curve = NDArray[np.float64]  # one value for each frame of a read

MOST_WAITING = 2  # sentences behind the one being said; older ones are stale and dropped
_TOP_SPEED = 6.0  # times cruise speed, beyond which the engine's pitch stays level
_PAUSE = 0.15  # seconds after a sentence

# Shares of full scale.
_ENGINE_LEVEL = 0.2
_SCRAPE_LEVEL = 0.5
_CRASH_LEVEL = 0.8
_VOICE_LEVEL = 0.75


class _Glide:
    """A value that approaches its target smoothly, since a jump would click."""

    def __init__(self, value: float, seconds: float, rate: int) -> None:
        self.value = self.target = value
        self._time_constant = seconds * rate  # frames

    def read(self, frames: int) -> _Curve:
        target = self.target
        curve = target + (self.value - target) * np.exp(
            np.arange(1, frames + 1) / -self._time_constant
        )
        self.value = float(curve[-1])
        return curve


class _Loop:
    """Samples played round and round at a changing pitch."""

    def __init__(self, samples: Signal) -> None:
        self._samples = samples.astype(np.float64)
        self._position = 0.0

    def read(self, steps: _Curve) -> _Curve:
        positions = (self._position + np.cumsum(steps)) % len(self._samples)
        self._position = float(positions[-1])
        # Interpolated, unlike speech: held samples would add a whistle that slides with speed.
        whole = positions.astype(np.intp)
        before = self._samples[whole]
        after = self._samples.take(whole + 1, mode="wrap")
        curve: _Curve = before + (after - before) * (positions - whole)
        return curve


class Mixer:
    """The same calls give the same samples, whoever reads them: a speaker or a video.

    One thread may call the setters while another reads.
    """

    def __init__(self, rate: int = OUTPUT_RATE) -> None:
        self.rate = rate
        # Told of each change as (method's name, arguments), so that a copy can follow this mixer.
        self.relay: Callable[[str, tuple[object, ...]], None] | None = None
        self._engine = _Loop(effects.engine_loop())
        self._engine_frequency = _Glide(effects.engine_frequency(0), 0.08, rate)
        self._engine_level = _Glide(0, 0.08, rate)
        self._scrape = _Loop(effects.scrape_loop())
        self._scrape_level = _Glide(0, 0.02, rate)
        self._volume = _Glide(1, 0.005, rate)
        self._sentences: deque[Signal] = deque(maxlen=MOST_WAITING)
        self._saying: Signal = np.zeros(0, np.float32)
        self._crash = effects.crash(rate)
        self._crashed = False
        self._ringing: list[Signal] = []
        self._started = False

    def set_engine(self, speed: float | None) -> None:
        """Follow `speed`, a multiple of cruise speed. None fades the engine out."""
        if speed is None:
            self._engine_level.target = 0
        else:
            speed = _within(abs(speed), _TOP_SPEED)
            self._engine_frequency.target = effects.engine_frequency(speed)
            self._engine_level.target = _ENGINE_LEVEL * (0.7 + 0.3 * min(speed, 2))
        self._tell("set_engine", speed)

    def set_scrape(self, strength: float) -> None:
        """Scrape with `strength`, from 0 to 1, until told otherwise."""
        strength = _within(strength, 1)
        self._scrape_level.target = _SCRAPE_LEVEL * strength
        self._tell("set_scrape", strength)

    def say(self, sentence: str) -> None:
        """Have the ship say `sentence` after what is being said."""
        self._queue(ship_speech(sentence).render(built_in_block(), self.rate))
        self._tell("say", str(sentence))

    def speak(self, race: str, symbols: Sequence[str]) -> None:
        """Have an alien of `race` say `symbols` after what is being said."""
        self._queue(alien_speech(race, symbols).render(built_in_block(), self.rate))
        self._tell("speak", race, tuple(symbols))

    def enqueue(self, speech: Signal) -> None:
        """Play `speech`, which is at this mixer's rate, after what is being said."""
        self._queue(speech)
        self._tell("enqueue", speech)

    def crash(self) -> None:
        self._crashed = True
        self._tell("crash")

    @property
    def muted(self) -> bool:
        """Whether the output is silenced. Speech runs on unheard, so none piles up."""
        return self._volume.target == 0

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._volume.target = 0 if muted else 1
        self._tell("__setattr__", "muted", bool(muted))

    @property
    def speaking(self) -> bool:
        """Whether speech is still to be read."""
        return bool(len(self._saying) or self._sentences)

    def read(self, frames: int) -> Pcm:
        """The next `frames` samples: mono, 16-bit."""
        if frames <= 0:
            return np.zeros(0, np.int16)
        if not self._started:  # a mixer that starts muted has nothing to fade out
            self._volume.value, self._started = self._volume.target, True
        engine = self._engine.read(self._engine_frequency.read(frames) / self.rate)
        scrape = self._scrape.read(np.full(frames, effects.SCRAPE_RATE / self.rate))
        mix = engine * self._engine_level.read(frames) + scrape * self._scrape_level.read(frames)
        self._add_speech(mix)
        self._add_crashes(mix)
        # tanh rounds off the peaks when everything sounds at once, where clipping would crackle.
        return to_pcm(np.tanh(mix) * self._volume.read(frames))

    def _queue(self, speech: Signal) -> None:
        self._sentences.append(np.pad(speech, (0, round(_PAUSE * self.rate))))

    def _add_speech(self, mix: _Curve) -> None:
        while len(mix) and self.speaking:
            if not len(self._saying):
                self._saying = self._sentences.popleft()
            count = min(len(mix), len(self._saying))
            mix[:count] += _VOICE_LEVEL * self._saying[:count]
            mix, self._saying = mix[count:], self._saying[count:]

    def _add_crashes(self, mix: _Curve) -> None:
        if self._crashed:
            self._crashed = False
            self._ringing.append(self._crash)
        for rest in self._ringing:
            mix[: len(rest)] += _CRASH_LEVEL * rest[: len(mix)]
        self._ringing = [rest[len(mix) :] for rest in self._ringing if len(rest) > len(mix)]

    def _tell(self, method: str, *arguments: object) -> None:
        if self.relay is not None:
            self.relay(method, arguments)


def _within(value: float, most: float) -> float:
    """`value` held between 0 and `most`. One NaN would stay in a glide for ever."""
    return 0.0 if math.isnan(value) else min(max(float(value), 0.0), most)
