"""Reads the lines of a recording, and names the line where one is wrong."""

from collections.abc import Iterable

from flyby.base.errors import InputError
from flyby.model.camera import check_number
from flyby.model.moment import Call
from flyby.recording.format import (
    FIGURES,
    LONGEST_LINE,
    MOST_EVENTS,
    MOST_POSES,
    NotJsonError,
    check_list,
    check_table,
    from_line,
)
from flyby.recording.glides import Glides
from flyby.recording.grounds import Grounds
from flyby.recording.migration import Migration
from flyby.recording.poses import POSE_KEYS, Poses, pack_pose, read_pose, unpack_poses
from flyby.recording.state import STATE_KEYS, State, read_call, read_header

_EVENT_KEYS = (*STATE_KEYS, "calls")
_MOST_CALLS = 16  # in one event
_BLANK = " \t\r\n\0\x1a\ufeff"  # a power cut can leave zeros at a file's end


class Log:
    """All that a recording says. `name` stands for it in messages."""

    def __init__(self, lines: Iterable[str], name: str, grounds: Grounds | None = None) -> None:
        self._grounds = grounds or Grounds(name)
        self._packed = bytearray()  # the poses
        self.states: list[tuple[float, State]] = []
        self.calls: list[tuple[float, Call]] = []
        self.end = 0.0  # seconds
        self.warning: str | None = None
        self._poses = self._events = 0

        numbered = enumerate(lines, 1)
        for number, line in numbered:
            try:
                self._add_line(line)
            except InputError as error:
                unfinished = isinstance(error, NotJsonError) and _is_unfinished(line)
                if not unfinished or any(rest.strip(_BLANK) for _, rest in numbered):
                    raise InputError(f"{name}, line {number}: {error}") from None
                self.warning = (
                    f"{name}, line {number}: the last line is cut off, so the flight ends before"
                    f" it, at {self.end:.1f} s."
                )
        if not self._packed:
            fault = "is cut off before its first pose" if self.warning else "holds no pose"
            raise InputError(f"{name} {fault}, so there is nothing to show. Record it again.")
        self.poses = Poses(self._migration.poses(unpack_poses(self._packed)))

    def _add_line(self, line: str) -> None:
        try:
            pose = read_pose(line) if self.states else None  # as nearly every line is
        except InputError:
            pose = None
        if pose:
            self._add_pose(pose)
        else:
            self._add_other(line)

    def _add_other(self, line: str) -> None:
        """The header, an event, a comment, or a pose that needs tidying or is wrong."""
        if len(line) > LONGEST_LINE:
            raise InputError(f"a line may have at most {LONGEST_LINE:,} characters.")
        if not (line := line.strip(_BLANK)) or line.startswith(("#", "//")):
            return
        if not self.states:
            self._migration = Migration(from_line(line) if line.startswith("{") else {})
            self.states.append((0.0, read_header(self._migration.header, self._grounds)))
            self.glides = Glides(self.states[0][1].look)
            return
        table = check_table("a line", from_line(line), (*POSE_KEYS, *_EVENT_KEYS), ("t",))
        event = self._migration.event({key: table.pop(key) for key in _EVENT_KEYS if key in table})
        if len(table) > 1 or not event:
            self._add_pose(read_pose(table))
        if event:
            seconds = check_number("t", table["t"], FIGURES["t"].low, FIGURES["t"].high)
            self._reach(seconds)
            self._events += 1
            if self._events > MOST_EVENTS:
                raise InputError(f"a recording may have at most {MOST_EVENTS:,} events.")
            for call in check_list("calls", event.pop("calls", []), _MOST_CALLS):
                self.calls.append((seconds, read_call(call)))
            if event:
                state = self.states[-1][1].after(self._grounds.opened(event), seconds)
                self.states.append((seconds, state))
                keyed = len(table) > 1 and not table.get("cut")
                self.glides.add(seconds, event, state.look, glides=keyed)

    def _add_pose(self, pose: tuple[float, ...]) -> None:
        self._reach(pose[0])
        self._poses += 1
        if self._poses > MOST_POSES:
            raise InputError(f"a recording may have at most {MOST_POSES:,} poses. Split it.")
        self._packed += pack_pose(*pose)

    def _reach(self, seconds: float) -> None:
        if seconds < self.end:
            raise InputError(
                f"t goes back from {self.end:.10g} to {seconds:.10g}. Put the lines in order."
            )
        self.end = seconds


def _is_unfinished(line: str) -> bool:
    line = line.strip(_BLANK)
    return line.startswith("{") and line.count("{") > line.count("}")
