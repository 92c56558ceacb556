"""The process that owns the sound card. `device.Speaker` starts it.

It reads pickles from standard input: a mixer, then calls to make on it. It writes two to standard
output: the device's name (None if there is no device), and at the end what it played.
"""

import os
import pickle
import sys
import time
from collections.abc import Generator
from typing import IO, Any

import miniaudio
import numpy as np

from flyby.sound.device import FINISH, PERIOD_MS, PERIODS, Played
from flyby.sound.mixer import Mixer

_STALLED = 2.0  # seconds without a callback, after which the device is taken to be gone


class _Stream:
    """Feeds a device from a mixer and keeps count."""

    def __init__(self, mixer: Mixer) -> None:
        self.mixer = mixer
        self.played = Played()
        self._asked_at = time.monotonic()

    def chunks(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            before, self._asked_at = self._asked_at, time.monotonic()
            samples = self.mixer.read(frames)
            self.played = Played(
                frames=self.played.frames + frames,
                peak=max(self.played.peak, int(np.abs(samples.astype(np.int32)).max())),
                longest_gap=max(self.played.longest_gap, self._asked_at - before),
            )
            frames = yield samples.tobytes()

    def finish_speech(self) -> None:
        while self.mixer.speaking and time.monotonic() - self._asked_at < _STALLED:
            time.sleep(PERIOD_MS / 1000)

    def fade_out(self) -> None:
        self.mixer.muted = True
        time.sleep(2 * PERIODS * PERIOD_MS / 1000)


def _open_device(rate: int) -> Any:
    """The default output of the first backend that has one, or None."""
    null = miniaudio.Backend.NULL
    if os.environ.get("FLYBY_AUDIO", "").strip().casefold() == "null":
        backends = [null]
    else:
        backends = sorted(miniaudio.get_enabled_backends() - {null}, key=lambda b: b.value)
    # One at a time: miniaudio itself stops at the first backend that loads, even if it has no card.
    for backend in backends:
        try:
            return miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=rate,
                buffersize_msec=PERIOD_MS,
                callback_periods=PERIODS,
                backends=[backend],
                app_name="flyby",
            )
        except miniaudio.MiniaudioError:
            continue
    return None


def _reply(replies: IO[bytes], message: object) -> None:
    pickle.dump(message, replies)
    replies.flush()


def _follow(calls: IO[bytes], stream: _Stream) -> None:
    """Make each call on the mixer, until the parent hangs up or dies."""
    while True:
        try:
            method, arguments = pickle.load(calls)
        except (EOFError, pickle.UnpicklingError):
            return
        if method == FINISH:
            stream.finish_speech()
            return
        getattr(stream.mixer, method)(*arguments)


def main() -> None:
    # Some drivers print to standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    mixer = pickle.load(sys.stdin.buffer)
    device = _open_device(mixer.rate)
    if device is None:
        _reply(replies, None)
        return
    with device:
        stream = _Stream(mixer)
        chunks = stream.chunks()
        next(chunks)
        device.start(chunks)
        _reply(replies, f"default output through {device.backend}")
        _follow(sys.stdin.buffer, stream)
        stream.fade_out()
    _reply(replies, stream.played)


if __name__ == "__main__":
    main()
