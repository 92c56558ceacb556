"""`flyby.autopilot`: the cameras of a flight along the course."""

from collections.abc import Sequence
from functools import partial

from flyby.director.cameras import Cameras, frame_count
from flyby.flight.course import Course
from flyby.ground.world import World
from flyby.model import handling
from flyby.model.camera import Camera, check_number
from flyby.model.handling import CLEARANCE, CRUISE


def _on_course(course: Course, speed: float, start: float, frame: int, fps: float) -> Camera:
    return course.camera(start + speed * frame / fps, speed)


def autopilot(
    world: World,
    seconds: float = 10.0,
    fps: float = 60.0,
    *,
    speed: float = CRUISE,
    clearance: float = CLEARANCE,
    start: float = 0.0,
) -> Sequence[Camera]:
    """One camera for each frame of a low, smooth flight along the gorge or the valleys.

    `speed` is in world units a second, `clearance` is the least height above the ground, and
    `start` is the distance at which the flight begins.
    """
    course, frames = Course(world, clearance), range(frame_count(seconds, fps))
    speed = check_number("speed", speed, *handling.SPEED_RANGE)
    start = check_number("start", start, *handling.START_RANGE)
    return Cameras(partial(_on_course, course, speed, start), frames, float(fps))
