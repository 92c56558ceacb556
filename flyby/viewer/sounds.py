"""The session's sound. It opens in the background, and only once the first frame is out."""

import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from flyby.base.errors import MachineError
from flyby.model.moment import Call, Moment

if TYPE_CHECKING:
    from flyby.sound.device import Speaker
    from flyby.sound.mixer import Mixer


class Sounds:
    """Nothing of the sound libraries is loaded until the sound is first wanted."""

    def __init__(self, muted: bool, tell: Callable[[str], None]) -> None:
        self.muted = muted
        self._tell = tell
        self._begun = False
        self._opening: threading.Thread | None = None
        self._mixer: Mixer | None = None
        self._speaker: Speaker | None = None
        self._waiting: list[Call] = []

    def play(self, moment: Moment | None, calls: Iterable[Call], thrust: float = 0.0) -> None:
        first_frame, self._begun = not self._begun, True
        if self._opening is None and not self.muted and not first_frame:
            self._opening = threading.Thread(target=self._open, daemon=True)
            self._opening.start()
        if (first_frame and not self.muted) or (self._opening and self._opening.is_alive()):
            self._waiting += calls
        elif self._mixer is not None:
            from flyby.flight.soundtrack import follow

            if self._mixer.muted != self.muted:
                self._mixer.muted = self.muted
            follow(self._mixer, moment, [*self._waiting, *calls])
            self._waiting.clear()
            if thrust:
                self._mixer.set_engine(0.5 * thrust)
                self._mixer.set_scrape(0.2 * thrust)

    def close(self) -> None:
        if self._opening is not None:
            self._opening.join()
        if self._speaker is not None:
            self._speaker.close()

    def _open(self) -> None:
        from flyby.sound.device import Speaker
        from flyby.sound.mixer import Mixer

        mixer = Mixer()
        try:
            self._speaker, self._mixer = Speaker(mixer), mixer
        except MachineError as error:
            self._tell(f"{error} Flying silently.")
