"""The mist behind which one world is swapped for another."""

FAR, ALL = 0.5, 1.0  # what it hides: the ground beyond the tenth curve, or everything
RISE, FALL = 0.5, 1.5  # seconds


class Veil:
    def __init__(self) -> None:
        self.level = 0.0
        self.depth = 0.0  # at which it hides the change
        self._raised = False

    def hide(self, depth: float) -> None:
        self.depth = max(depth, self.depth if self._raised else self.level)
        self._raised = True

    def advance(self, seconds: float, ready: bool) -> bool:
        """Returns whether to make the change now. Until it is `ready`, near ground still shows."""
        if not self._raised:
            self.level = max(self.level - self.depth * seconds / FALL, 0.0)
            return False
        top = self.depth if ready else max(FAR, self.level - seconds / FALL)
        self.level = min(self.level + self.depth * seconds / RISE, top)
        self._raised = not (ready and self.level == self.depth)
        return not self._raised
