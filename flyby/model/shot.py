"""An immutable description of one view of a landscape."""

from dataclasses import dataclass, field

from flyby.base.size import Size
from flyby.ground.world import World
from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.model.trail import Trace


@dataclass(frozen=True)
class Face:
    """An alien that stands before the camera, or that waits for it at a canyon's end."""

    race: str
    mouth: float = 0.0  # how far it is open, 0 to 1
    mood: float = 0.0  # from -1, angry, to 1, glad
    beamed: float = 0.0  # how far it is teleported away, 0 to 1
    away: float = 0.0  # the distance that is still to be flown to meet it


def face_box(size: Size) -> tuple[float, float, float]:
    """The left, top and side of the square that a Face fills. Its words go to the right."""
    width, height = size
    side = min(height, width)
    return 0.31 * width - side / 2, height - side, side


@dataclass(frozen=True)
class Shot:
    world: World
    camera: Camera
    look: Look = field(default_factory=Look)
    clock: float = 0.0  # seconds, for water and clouds
    painted: float | None = None  # 0 to 1 while the ray-traced picture paints in, near to far
    defended: bool = False  # the line modes draw a defended planet's ground in orange
    # Mist that hides a change of world: at 0.5 nothing shows beyond the tenth curve, at 1 nothing.
    veil: float = 0.0
    face: Face | None = None
    trace: Trace | None = None
    on_course: bool = False  # the line modes keep to the course's curves, wherever the camera is
