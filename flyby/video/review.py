"""Watches a film's frames for what cannot be shown as it was asked for."""

from collections.abc import Iterator

from flyby.model.handling import short_way
from flyby.model.moment import Moment

_MOST_LISTED = 4
_ASIDE = 45.0  # degrees of yaw; the autopilot's glances are less


class Review:
    def __init__(self) -> None:
        self._underground, self._turned = _Stretches(), _Stretches()

    def see(self, seconds: float, moment: Moment) -> None:
        shot = moment.shot
        self._underground.add(seconds, moment.underground)
        self._turned.add(seconds, shot.look.retro and abs(short_way(shot.camera.yaw)) > _ASIDE)

    def notices(self) -> Iterator[str]:
        if when := str(self._underground):
            yield (
                f"the camera's path is under the ground {when}, and is drawn from just above it."
                " Raise it there, with another key."
            )
        if when := str(self._turned):
            yield (
                f"the camera is turned aside {when}, but the retro picture only faces ahead."
                " Film it without retro."
            )


class _Stretches:
    """The times at which something holds."""

    def __init__(self) -> None:
        self._listed: list[list[float]] = []
        self._count, self._holds = 0, False

    def add(self, seconds: float, holds: bool) -> None:
        if holds and not self._holds:
            self._count += 1
            if self._count <= _MOST_LISTED:
                self._listed.append([seconds, seconds])
        if holds and self._count <= _MOST_LISTED:
            self._listed[-1][1] = seconds
        self._holds = holds

    def __str__(self) -> str:
        said = [
            f"at {start:.1f} s" if end - start < 0.1 else f"from {start:.1f} to {end:.1f} s"
            for start, end in self._listed
        ]
        if more := self._count - len(said):
            said.append(f"at {more:,} more {'places' if more > 1 else 'place'}")
        return " and ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))
