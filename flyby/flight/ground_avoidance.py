"""Off the course nothing is known to be clear, so the craft watches its path and pulls up."""

from dataclasses import replace

import numpy as np

from flyby.flight.craft import HULL, Controls, Craft, approach
from flyby.ground.fractal.noise import Floats
from flyby.model.handling import CRUISE, STEEP, clamp, full_deflection

_TIMES = 2.0 * np.linspace(0.0, 1.0, 32) ** 1.3  # seconds ahead, closer together near the craft
_HULL_POINTS = np.array([[4.0], [-3.0 - 4.0j], [-3.0 + 4.0j]])  # the nose and the wing tips
_ANSWER = 0.4  # seconds in which it makes up a lack of height
_RELEASE = 0.45  # seconds in which it lets go, so that rough ground does not shake it


class GroundAvoidance:
    def __init__(self, craft: Craft) -> None:
        self._craft = craft
        self._pull = -STEEP  # the least upward deflection that is safe

    def guarded(self, controls: Controls, seconds: float, *, wary: bool) -> Controls:
        """The controls, with as much more climb and as much less speed as the ground demands.

        It acts late and lets a pilot skim the ground, unless it is `wary`.
        """
        craft = self._craft
        margin, effort = (
            (12.0 + 0.1 * craft.speed, 0.35) if wary else (HULL + 2.0 + 0.025 * craft.speed, 0.6)
        )
        full = full_deflection(craft.speed)[1]
        rises = self._ground_ahead(controls.speed) + margin - craft.altitude
        reach = STEEP * full * np.maximum(_TIMES - _ANSWER, 0.0)

        def pull_for(effort: float) -> float:
            """Ground that this share of the steepest climb would still clear asks for nothing."""
            return float((rises - effort * reach).max()) / _ANSWER / full

        pull = clamp(pull_for(effort), 1.3 * STEEP)
        self._pull = max(pull, approach(self._pull, pull, _RELEASE, seconds)[0])
        if self._pull <= controls.upward:
            return controls
        haste = 1.0 - clamp(max(pull_for(0.8) / STEEP - 0.7, 0.0) / 0.8)
        return replace(
            controls,
            upward=min(self._pull, STEEP),
            speed=controls.speed * haste,
            heeds_ceiling=False,
        )

    def rest(self) -> None:
        self._pull = -STEEP

    def _ground_ahead(self, throttle: float) -> Floats:
        """The highest ground under the craft at each time, if the turn goes on for a second."""
        craft = self._craft
        headings = np.radians(craft.heading + craft.turning * np.tanh(_TIMES))
        speed = max(craft.speed, (craft.speed + throttle) / 2, 0.2 * CRUISE)
        # Complex numbers hold distance + i x, so that a turn is a product.
        facing = np.exp(1j * headings)
        velocity = facing * complex(speed, craft.sideways)
        places = np.cumsum(velocity * np.diff(_TIMES, prepend=0.0)) + facing * _HULL_POINTS
        heights = craft.world.height(craft.x + places.imag, craft.distance + places.real)
        return np.asarray(heights.max(axis=0))
