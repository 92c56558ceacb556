"""A take's sound, read from start to end."""

import numpy as np

from flyby.flight.soundtrack import follow
from flyby.model.moment import Take
from flyby.sound.block import Pcm
from flyby.sound.mixer import Mixer
from flyby.video.job import SOUND_RATE

_STEP = SOUND_RATE // 60  # most samples between looks at the take, whatever the frame rate
_RUN_UP = SOUND_RATE  # samples in which a loop's engine reaches its pitch, unheard
_JOIN = SOUND_RATE // 4  # samples over which a loop's end fades into what led to its start


class SoundTrack:
    def __init__(self, take: Take, seconds: float, *, loop: bool) -> None:
        self._take = take
        self._mixer = Mixer(SOUND_RATE)
        self._position = 0
        self._length = round(seconds * SOUND_RATE)
        self._lead_in: Pcm | None = None
        if loop:
            follow(self._mixer, take.at(0.0), ())
            self._lead_in = self._mixer.read(_RUN_UP)[-min(_JOIN, self._length) :]

    def until(self, seconds: float) -> Pcm:
        """The samples that follow the last ones read."""
        first, last = self._position, round(seconds * SOUND_RATE)
        parts = []
        for start in range(first, last, _STEP):
            end = min(start + _STEP, last)
            calls = self._take.calls(start / SOUND_RATE, end / SOUND_RATE)
            follow(self._mixer, self._take.at(start / SOUND_RATE), calls)
            parts.append(self._mixer.read(end - start))
        self._position = last
        sound = np.concatenate(parts)
        if self._lead_in is not None:
            places = np.arange(first, last) - (self._length - len(self._lead_in))
            joining = places >= 0
            angle = np.pi / 2 * (places[joining] + 1) / len(self._lead_in)
            ours, theirs = sound[joining], self._lead_in[places[joining]]
            sound[joining] = np.round(np.cos(angle) * ours + np.sin(angle) * theirs)
        return sound
