"""The keyframes dropped in a paused window. Their file is kept up to date, so none is lost."""

import math
from pathlib import Path

from flyby.model.handling import short_way
from flyby.model.moment import Take
from flyby.model.shot import Shot
from flyby.recording.captures import new_capture

_SHORTEST_MOVE, _CHANGE_OF_WEATHER = 2.0, 5.0  # seconds


def _seconds_between(a: Shot, b: Shot) -> float:
    """What a calm move takes, to the half second. From high up the ground passes more slowly."""
    start, end = a.camera, b.camera
    way = math.dist((start.x, start.altitude, start.distance), (end.x, end.altitude, end.distance))
    turn = math.hypot(
        short_way(end.yaw - start.yaw), end.pitch - start.pitch, short_way(end.bank - start.bank)
    )
    needs = (
        way / (60.0 + 0.1 * max(start.altitude + end.altitude, 0.0)),
        turn / 20.0,
        abs(end.fov - start.fov) / 15.0,
        abs(math.remainder(b.look.hour - a.look.hour, 24.0)) / 0.75,
        _CHANGE_OF_WEATHER * (a.look.weather != b.look.weather),
    )
    return round(2.0 * max(*needs, _SHORTEST_MOVE)) / 2.0


class Keyframes:
    def __init__(self) -> None:
        self.path: Path | None = None
        self._shots: dict[float, Shot] = {}

    def __len__(self) -> int:
        return len(self._shots)

    @property
    def duration(self) -> float:
        return max(self._shots, default=0.0)

    def take(self) -> Take:
        from flyby.recording.keyframes import keyframed

        return keyframed(self._shots)

    def add(self, shot: Shot) -> None:
        """Keeps the keyframe even if saving fails, so that the next one can save it."""
        last = self._shots.get(self.duration)
        self._shots[self.duration + _seconds_between(last, shot) if last else 0.0] = shot
        self._save()

    def remove_last(self) -> None:
        del self._shots[self.duration]
        self._save()

    def _save(self) -> None:
        from flyby.recording.keyframes import save_keyframes

        if not self._shots:
            self.path = None  # its file stays, as the one view that it holds
        elif self.path:
            save_keyframes(self.path, self._shots)
        else:
            with new_capture(".flight") as path:
                save_keyframes(path, self._shots)
            self.path = path
