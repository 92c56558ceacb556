"""The poses of a recording: read quickly, kept compactly, and looked at between their times."""

import struct
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from flyby.model.camera import check_number
from flyby.model.handling import SPEED_RANGE
from flyby.recording.format import CAMERA, FIGURES, Table, check_flag, check_table

POSE_KEYS = (*FIGURES, "cut")
_NEEDED = tuple(name for name, figure in FIGURES.items() if figure.default is None)
# Time and place need double precision far from the start; the rest do not.
_CODES = ["d" if name in _NEEDED else "f" for name in FIGURES] + ["?"]
_ROW = np.dtype(list(zip(POSE_KEYS, _CODES, strict=True)))
pack_pose = struct.Struct("=" + "".join(_CODES)).pack

_IMPOSSIBLE_SPEED = 2 * SPEED_RANGE[1]


def _field(name: str) -> tuple[str, Any, Any]:
    low, high, _, default = FIGURES[name]
    kind = Annotated[float, msgspec.Meta(ge=low, le=high)]
    return name, kind, msgspec.NODEFAULT if default is None else default


_Pose = msgspec.defstruct(
    "Pose", [*map(_field, FIGURES), ("cut", bool, False)], forbid_unknown_fields=True, gc=False
)
_decode = msgspec.json.Decoder(_Pose).decode


def plain_pose(line: str) -> tuple[float, ...] | None:
    """The values of a line that is a faultless pose and nothing else, as nearly all lines are."""
    try:
        return msgspec.structs.astuple(_decode(line))
    except (msgspec.MsgspecError, ValueError):
        return None


def read_pose(table: Table) -> tuple[float, ...]:
    """The same values the slow way, which can say what is wrong."""
    check_table("a pose", table, POSE_KEYS, _NEEDED)
    values = [
        check_number(name, table[name], low, high) if name in table else default or 0.0
        for name, (low, high, _, default) in FIGURES.items()
    ]
    return (*values, check_flag("cut", table.get("cut", False)))


class Poses:
    """Made of one or more results of `pack_pose`, in the order of their times."""

    def __init__(self, packed: bytearray) -> None:
        self.rows: NDArray[Any] = np.frombuffer(packed, _ROW)
        self.times: NDArray[np.float64] = self.rows["t"].copy()
        steps, advances = np.diff(self.times), np.diff(self.rows["distance"])
        moved = np.hypot(advances, np.diff(self.rows["x"]))
        cuts = self.rows["cut"][1:] | (steps <= 1e-9) | (moved > _IMPOSSIBLE_SPEED * steps)
        # The first pose of each stretch between cuts, and the end of the last stretch.
        self._starts = np.concatenate([[0], np.flatnonzero(cuts) + 1, [len(self.rows)]])

    def index(self, seconds: float) -> int:
        """The last pose at or before a time, or else the first."""
        return max(int(self.times.searchsorted(seconds, "right")) - 1, 0)

    def stretch(self, index: int) -> tuple[int, int]:
        """The first and the last pose that no cut parts from this one."""
        after = self._starts.searchsorted(index, "right")
        return int(self._starts[after - 1]), int(self._starts[after]) - 1

    def at(self, seconds: float) -> dict[str, float]:
        index = self.index(seconds)
        first, last = self.stretch(index)
        before, a, b, after = (
            dict(zip(POSE_KEYS, self.rows[min(max(i, first), last)].item(), strict=True))
            for i in range(index - 1, index + 3)
        )
        pose = {**a, "t": seconds}
        step = b["t"] - a["t"]
        share = min(max((seconds - a["t"]) / step, 0.0), 1.0) if step else 0.0
        for name in FIGURES:
            if name in CAMERA and share:
                leaving, arriving = _slope(name, before, a, b), _slope(name, a, b, after)
                pose[name] = _hermite(a[name], b[name], leaving * step, arriving * step, share)
            elif name != "t" and b[name] == b[name]:  # NaN is a figure that is absent
                pose[name] += share * (b[name] - a[name])
        if pose["speed"] != pose["speed"]:
            leaving, arriving = _slope("distance", before, a, b), _slope("distance", a, b, after)
            pose["speed"] = leaving + share * (arriving - leaving)
        return pose


def _slope(name: str, a: dict[str, float], b: dict[str, float], c: dict[str, float]) -> float:
    """A figure's rate of change at `b`, held low enough that no curve overshoots a pose."""
    into, out = b["t"] - a["t"], c["t"] - b["t"]
    if not (into and out):
        return (c[name] - a[name]) / (into + out) if into + out else 0.0
    coming, going = (b[name] - a[name]) / into, (c[name] - b[name]) / out
    if coming * going <= 0.0:
        return 0.0
    slope = (coming * out + going * into) / (into + out)
    return min(slope, 3.0 * coming, 3.0 * going, key=abs)


def _hermite(a: float, b: float, leaving: float, arriving: float, u: float) -> float:
    rise = (b - a) * u * u * (3.0 - 2.0 * u) + u * (1.0 - u) * (leaving * (1.0 - u) - arriving * u)
    return min(max(a + rise, min(a, b)), max(a, b))  # rounding must not leave a camera's range
