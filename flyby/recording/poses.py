"""The poses of a recording: read quickly, kept compactly, and looked at between their times."""

import math
import struct
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from flyby.base.errors import InputError
from flyby.director.path import CAMERA, Path, round_the_join
from flyby.director.spline import PERIODS, Floats
from flyby.recording.format import FIGURES, Table

POSE_KEYS = (*FIGURES, "cut")
# Time, place and what comes round again need double precision far from 0; the rest do not.
_CODES = ["d" if FIGURES[name].default is None or name in PERIODS else "f" for name in FIGURES]
_ROW = np.dtype(list(zip(POSE_KEYS, [*_CODES, "?"], strict=True)))
pack_pose = struct.Struct(f"={''.join(_CODES)}?").pack

_CURVED = (*CAMERA, "hour")  # the other figures go straight from pose to pose


def _field(name: str) -> tuple[str, Any, Any]:
    low, high, _, default = FIGURES[name]
    kind = Annotated[float, msgspec.Meta(ge=low, le=high)]
    return name, kind, msgspec.NODEFAULT if default is None else default


_Pose = msgspec.defstruct(
    "Pose", [*map(_field, FIGURES), ("cut", bool, False)], forbid_unknown_fields=True, gc=False
)
_decode = msgspec.json.Decoder(_Pose).decode


def read_pose(pose: str | Table) -> tuple[float, ...]:
    """The values of POSE_KEYS, from JSON or from a table."""
    try:
        read = _decode(pose) if isinstance(pose, str) else msgspec.convert(pose, _Pose)
    except (msgspec.MsgspecError, ValueError) as error:
        cause, _, key = str(error).replace("`float`", "a number").partition(" - at `$.")
        raise InputError(f"{key.rstrip('`') or 'the pose'} is wrong. {cause:.100}.") from None
    return msgspec.structs.astuple(read)


def unpack_poses(packed: bytearray) -> NDArray[Any]:
    """A row for each result of `pack_pose`, in the same memory."""
    return np.frombuffer(packed, _ROW)


class Poses:
    """Made of one or more rows from `unpack_poses`, in the order of their times."""

    def __init__(self, rows: NDArray[Any]) -> None:
        self.rows = rows
        self.times: NDArray[np.float64] = rows["t"].copy()
        cuts = rows["cut"][1:] | (np.diff(self.times) <= 1e-9)
        # The first pose of each stretch between cuts, and the end of the last stretch.
        self._starts = np.concatenate([[0], np.flatnonzero(cuts) + 1, [len(self.rows)]])

    def index(self, seconds: float) -> int:
        """The last pose at or before a time, or else the first."""
        return max(int(self.times.searchsorted(seconds, "right")) - 1, 0)

    def stretch(self, index: int) -> tuple[int, int]:
        """The first and the last pose that no cut parts from this one."""
        after = self._starts.searchsorted(index, "right")
        return int(self._starts[after - 1]), int(self._starts[after]) - 1

    def path(self, low: int, high: int, index: int) -> Path:
        """The camera's way from one pose to another, within the stretch of pose `index`.

        A figure that another pose lacks is as that one has it.
        """
        first, last = self.stretch(index)
        keys = self._keys(slice(max(low - 1, first), min(high + 1, last) + 1), index)
        if last - first > 1 and (low <= first or high >= last):
            ends = self._keys([first, first + 1, last - 1, last], index)
            if (beyond := round_the_join(_CURVED, ends)) is not None:
                keys = np.vstack(
                    [beyond[: int(low <= first)], keys, beyond[1 : 1 + (high >= last)]]
                )
        return Path(_CURVED, keys[:, 0], keys[:, 1:])

    def _keys(self, which: slice | list[int], index: int) -> Floats:
        rows, usual = self.rows[which], self.rows[index]
        keys = np.column_stack([rows[name] for name in ("t", *_CURVED)])
        return np.where(np.isnan(keys), [usual[name] for name in ("t", *_CURVED)], keys)

    def at(self, seconds: float) -> dict[str, float]:
        index = self.index(seconds)
        _, last = self.stretch(index)
        a, b = (
            dict(zip(POSE_KEYS, self.rows[i].item(), strict=True))
            for i in (index, min(index + 1, last))
        )
        pose = {**a, "t": seconds}
        step = b["t"] - a["t"]
        share = min(max((seconds - a["t"]) / step, 0.0), 1.0) if step else 0.0
        for name in FIGURES.keys() - {"t", *_CURVED}:
            if not math.isnan(b[name]):  # NaN is a figure that is absent
                pose[name] += share * (b[name] - a[name])

        path = self.path(index, index + 1, index)
        seconds = min(max(seconds, a["t"]), b["t"])
        pose.update(zip(_CURVED, path.at(seconds).tolist(), strict=True))
        if not 0.0 <= pose["hour"] <= 24.0:
            pose["hour"] %= 24.0
        if math.isnan(pose["speed"]):
            across, _, along, *_ = path.rates(seconds).tolist()
            pose["speed"] = math.hypot(across, along)
        return pose
