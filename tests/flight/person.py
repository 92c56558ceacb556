"""A pilot who flies as a person does: by the arrow keys, late, and from what can be seen."""

import math
import random
from collections import deque

from flyby.flight.course import Course

STEP = 1 / 30
TAPS = 16  # a smaller miss gets taps, and a larger one a key held down
BEGINNER, PRACTISED = (0.4, 6), (0.25, 2)  # their delay and slack


def fly_hands_off(landing, throttle=1):
    landing.throttle(throttle)
    while landing.phase in ("approach", "canyon") and landing.clock < 200:
        landing.advance(0.5)
    return landing.moment.landing


def fly_by_hand(landing, delay, slack, seed=0):
    """Keys answer what was seen `delay` seconds ago, misjudged by about `slack` units."""
    dice, craft = random.Random(seed), landing.craft
    keys, error = deque([(0, 0)] * round(delay / STEP)), 0.0
    for frame in range(round(200 / STEP)):
        if landing.phase not in ("approach", "canyon"):
            break
        if frame % 15 == 0:
            error, course = dice.gauss(0, slack), Course(craft.world)
        if frame % 3 == 0:  # fingers are no quicker
            foresight = delay + 0.2
            x, altitude = course.point(craft.distance + foresight * craft.speed)
            right = craft.offset_to(x) + error - 0.8 * foresight * craft.sideways
            up = altitude - craft.altitude - 0.8 * foresight * craft.upward
            pressed = [
                math.copysign(abs(miss) > dice.uniform(2, TAPS), miss) for miss in (right, up)
            ]
        keys.append(pressed)
        landing.steer(*keys.popleft())
        landing.advance(STEP)
    return landing.moment.landing
