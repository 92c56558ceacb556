"""Plays a mixer through the sound card.

A callback in this process would need the GIL, and an OpenGL call can hold that for a whole frame:
longer than the buffer lasts. So a copy of the mixer plays in a process of its own, `player`, and
is sent each change. That also keeps ALSA's and JACK's chatter off the terminal.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Self, cast

from flyby.base.errors import MachineError
from flyby.sound.mixer import Mixer

# The device's buffer is their product.
PERIOD_MS = 15
PERIODS = 3

FINISH = "finish"  # asks the player to stop once nothing is left to say

_PATIENCE = 15.0  # seconds for a sound system to open or close


@dataclass(frozen=True)
class Played:
    """What a device was given."""

    frames: int = 0
    peak: int = 0  # of 32,768
    longest_gap: float = 0.0  # seconds between two of the device's requests


class Speaker:
    """Plays `mixer` from now until closed. Raises MachineError if there is no sound card."""

    def __init__(self, mixer: Mixer) -> None:
        self.played = Played()  # known once closed
        self._mixer = mixer
        self._player = _start_player()
        self._calls = cast(IO[bytes], self._player.stdin)
        self._replies = cast(IO[bytes], self._player.stdout)
        try:
            name = self._ask_to_play()
            if not isinstance(name, str):
                raise MachineError("no sound card was found.")
        except BaseException:
            self._player.kill()
            self.close()
            raise
        self.name = name
        mixer.relay = lambda method, arguments: self._send((method, arguments))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def finish(self) -> None:
        """Wait until everything queued has been said, then close."""
        if not self._replies.closed:
            self._send((FINISH, ()))
            try:
                self._player.wait()
            finally:  # when interrupted, the player must not talk on
                self._player.kill()
                self.close()

    def close(self) -> None:
        """Fade out and release the sound card."""
        if self._replies.closed:
            return
        self._mixer.relay = None
        with suppress(OSError):
            self._calls.close()
        with suppress(subprocess.TimeoutExpired):
            self._player.wait(_PATIENCE)
        self._player.kill()
        self._player.wait()
        if isinstance(played := self._receive(), Played):
            self.played = played
        self._replies.close()

    def _ask_to_play(self) -> object:
        watchdog = threading.Timer(_PATIENCE, self._player.kill)
        watchdog.start()
        try:
            self._send(self._mixer)
            return self._receive()
        finally:
            watchdog.cancel()

    def _send(self, message: object) -> None:
        # If the player has died, the flight goes on in silence.
        with suppress(OSError):
            if self._player.poll() is None:
                self._calls.write(pickle.dumps(message))
                self._calls.flush()

    def _receive(self) -> object:
        try:
            return pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError):
            return None


def describe() -> str:
    """The output device in a few words. Raises MachineError if there is none."""
    with Speaker(Mixer()) as speaker:
        return speaker.name


def _start_player() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            # -P and PYTHONPATH: import the flyby that is running, not one in the current folder.
            [sys.executable, "-P", "-m", "flyby.sound.player"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise MachineError(f"cannot start the sound player: {error.strerror}.") from error
