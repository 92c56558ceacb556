"""An alien on the screen: it speaks its lines in turn, moves its mouth to them, and beams away."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from flyby.model.moment import Call
from flyby.model.shot import Face
from flyby.sound.speech import Utterance, alien_speech, ship_speech

SHIP = "ship"
# Seconds: to beam in or out, to change its mood, and for a sentence and each symbol to be read.
_BEAMING, _MOOD_LAG, _PAUSE, _READING = 0.8, 0.3, 0.6, 0.16


@dataclass(frozen=True)
class Line:
    """One sentence. A new `voice` beams the last speaker out, and an empty one leaves nobody."""

    voice: str  # a race, or SHIP
    words: tuple[str, ...] = ()
    mood: float = 0.0  # from -1, angry, to 1, glad


class Presence:
    def __init__(self, lines: Iterable[Line], host: str = "") -> None:
        """A `host` is there from the first. Without one, the first speaker beams in."""
        self._waiting = deque(lines)
        self.race = host or next((line.voice for line in self._waiting if line.voice != SHIP), "")
        self.said: tuple[str, ...] = ()  # of its latest sentence, so far
        self.before: tuple[tuple[str, ...], ...] = ()  # the earlier sentences of the same answer
        self.mouth, self.mood, self.beamed = 0.0, 0.0, 0.0 if host else 1.0
        self.silent_for = 0.0  # seconds since it ran out of lines
        self._answering = False  # whether its next sentence begins an answer
        self._away = 0.0  # seconds until a new speaker begins to beam in
        self._line, self._speech = Line(""), Utterance((), 1.0)
        self._spoken = math.inf  # seconds since the line began

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._spoken < self._speech.seconds

    @property
    def face(self) -> Face | None:
        return Face(self.race, self.mouth, self.mood, self.beamed) if self.race else None

    def say(self, lines: Iterable[Line]) -> None:
        """After the sentence that is being spoken, and instead of any that wait."""
        self._waiting, self.silent_for = deque(lines), 0.0
        self._answering = True

    def advance(self, seconds: float) -> list[Call]:
        """Returns what began to sound."""
        line, speech = self._line, self._speech
        self._spoken += seconds
        self.silent_for = 0.0 if self.busy else self.silent_for + seconds
        self.mood += (line.mood - self.mood) * -math.expm1(-seconds / _MOOD_LAG)
        pause = 0.0
        if line.voice not in ("", SHIP):
            share = min(self._spoken / speech.seconds, 1.0)
            self.said = line.words[: 1 + int(share * len(line.words))]
            self.mouth = speech.loudness(self._spoken)
            pause = 0.0 if self._answering else _PAUSE + _READING * len(line.words)
        if self._waiting and self._spoken >= speech.seconds + pause:
            return self._begin(self._waiting[0], seconds)
        self._appear(seconds)
        return []

    def _begin(self, line: Line, seconds: float) -> list[Call]:
        if line.voice not in (SHIP, self.race):
            self.beamed = min(self.beamed + seconds / _BEAMING, 1.0)
            if self.beamed == 1.0:
                self.race, self.said, self.before, self._line = line.voice, (), (), Line("")
                self._away = _BEAMING
            return []
        if line.voice == self.race != "" and self.beamed:
            self._appear(seconds)
            return []
        self._waiting.popleft()
        if not line.voice:
            return []
        self._line, self._spoken = line, 0.0
        if line.voice == SHIP:
            self._speech = ship_speech(" ".join(line.words))
        else:
            self._speech = alien_speech(line.voice, line.words)
            self.before = () if self._answering or not self.said else (*self.before, self.said)
            self.said, self._answering = line.words[:1], False
        return [Call(line.voice, line.words)]

    def _appear(self, seconds: float) -> None:
        self._away -= seconds
        if self.race and self._away <= 0:
            self.beamed = max(self.beamed - seconds / _BEAMING, 0.0)
