"""What each quality draws."""

import math
from typing import NamedTuple

from flyby.model.look import FAST, FINE


class Quality(NamedTuple):
    plane_gap: float  # pixels between the sweep's planes
    shape_reach: float  # beyond this at the latest, the ground takes its shape from the next level
    # Light is shared by blocks of pixels, in one pass that also tone-maps. Otherwise each pixel is
    # lit into a linear frame, with reflections, shafts of light and standing trees.
    in_blocks: bool
    sky_shrink: float  # pixels to a texel of sky and cloud at 1280 across; twice that at 5120
    cloud_steps: int  # along a ray from under the clouds, at most


QUALITY = {
    FAST: Quality(3.0, 320.0, True, 5.3, 11),
    FINE: Quality(1.5, math.inf, False, 2.0, 48),
}
FOR_LINES = QUALITY[FAST]._replace(plane_gap=2.0, shape_reach=math.inf)
