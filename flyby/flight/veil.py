"""The mist behind which one world is swapped for another."""

from collections.abc import Callable

FAR, ALL = 0.5, 1.0  # what it hides: the ground beyond the tenth curve, or everything
RISE, _FALL = 0.5, 1.5  # seconds


class Veil:
    def __init__(self) -> None:
        self.level = 0.0
        self._depth = 0.0
        self._changes: list[Callable[[], None]] = []

    def hide(self, depth: float, change: Callable[[], None]) -> None:
        """Makes the change once the mist is that deep."""
        self._depth = max(depth, self._depth if self._changes else self.level)
        self._changes.append(change)

    def advance(self, seconds: float) -> None:
        if not self._changes:
            self.level = max(self.level - self._depth * seconds / _FALL, 0.0)
            return
        self.level = min(self.level + self._depth * seconds / RISE, self._depth)
        while self._changes and self.level == self._depth:
            self._changes.pop(0)()
