"""An immutable description of one view of a landscape."""

from dataclasses import dataclass, field

from flyby.model.camera import Camera
from flyby.model.look import Look
from flyby.terrain.world import World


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
