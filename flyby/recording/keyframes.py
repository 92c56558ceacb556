"""A few chosen shots as a recording that is short enough to edit by hand."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from flyby.base.files import replacing
from flyby.director.path import CAMERA, in_order
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.recording.format import FIGURES, Table
from flyby.recording.glides import GLIDING
from flyby.recording.grounds import Grounds
from flyby.recording.log import Log
from flyby.recording.reader import Recording
from flyby.recording.routes import route_table
from flyby.recording.transcript import changes, header_table

# These are left unsaid.
_USUAL = {
    "sun": None,
    "shadows": True,
    "retro": False,
    "defended": False,
    "weather": None,
    "exposure": 0.0,
}


def keyframed(keys: Mapping[float, Shot]) -> Recording:
    """The take through shots at their seconds, exactly as `save_keyframes`' file replays."""
    grounds = Grounds()
    return Recording(Log(_lines(keys, grounds), "the keyframes", grounds))


def save_keyframes(path: str | os.PathLike[str], keys: Mapping[float, Shot]) -> None:
    """Writes a header and a line for each key. The camera follows `camera_path`'s line."""
    text = "".join(_lines(keys, Grounds(path)))
    with replacing(Path(path)) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _lines(keys: Mapping[float, Shot], grounds: Grounds) -> Iterator[str]:
    timed = in_order(keys, Shot)
    before = Moment(timed[0][1])
    header = grounds.named(header_table(before))
    header.update(route=route_table(before.shot.world.route, brief=True))
    header.update(clock=round(header["clock"], 2))
    del header["autopilot"], header["free"], header["landing"]
    clock_runs = len({shot.look.hour for _, shot in timed}) > 1
    if clock_runs:
        del header["time_of_day"]
    # What differs between keys stands on every one, so that it holds between two that agree.
    keyed = [name for name in GLIDING if len({getattr(shot.look, name) for _, shot in timed}) > 1]
    for name in keyed:
        del header[name]
    yield _line({key: value for key, value in header.items() if _USUAL.get(key, ...) != value})
    for seconds, shot in timed:
        pose = {"t": seconds} | {name: getattr(shot.camera, name) for name in CAMERA}
        if clock_runs:
            pose["hour"] = shot.look.hour
        event = grounds.named(changes(before, before := Moment(shot)))
        event.pop("time_of_day", None)
        event |= {name: value for name, value in header_table(before).items() if name in keyed}
        yield _line({name: round(pose[name], FIGURES[name].decimals) for name in pose} | event)


def _line(table: Table) -> str:
    return json.dumps(table) + "\n"
