import json
import math

from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.moment import Moment
from flyby.model.shot import Shot
from flyby.recording.reader import open_recording
from flyby.recording.writer import Recorder

WORLD = World("canyon", 7, wraps=True)
HIGH = 900.0  # above any ground
HEADER = {
    "format": "flyby-flight",
    "version": 1,
    "seed": 7,
    "route": {"legs": [{"first_curve": 0, "terrains": [{"base": "canyon"}]}]},
}


def weaving(t, start=0.0, world=WORLD, **shot):
    camera = Camera(
        256 + 30 * math.sin(2 * t), HIGH + 9 * math.cos(t), start + 102 * t, 8 * math.sin(3 * t)
    )
    return Moment(Shot(world, camera, clock=40 + t, **shot))


def recorded(path, frames):
    with Recorder(path) as recorder:
        for frame in frames:
            recorder.write(*frame)
    assert recorder.failure is None
    return open_recording(path)


def pose(t, **figures):
    return {"t": t, "x": 256, "altitude": HIGH, "distance": 100 * t, **figures}


def text_of(*lines, header=HEADER):
    return "".join(f"{x if isinstance(x, str) else json.dumps(x)}\n" for x in (header, *lines))


def opened(folder, *lines, header=HEADER):
    path = folder / "by hand.flight"
    path.write_text(text_of(*lines, header=header))
    return open_recording(path)
