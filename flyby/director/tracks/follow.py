"""`flyby.follow`: the cameras of a track's film."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flyby.director.cameras import Cameras, frame_count
from flyby.director.tracks.chase import FOV, chase
from flyby.director.tracks.cleaning import to_space
from flyby.director.tracks.drape import drape
from flyby.director.tracks.filters import lengths, resample
from flyby.director.tracks.pace import Pace, seconds_for
from flyby.director.tracks.track import Track
from flyby.ground.grid import Floats
from flyby.ground.world import World
from flyby.model.camera import Camera, check_number
from flyby.model.handling import LONGEST_FLIGHT, short_way
from flyby.model.hours import Sun
from flyby.model.weather import WEATHERS, Weather, cloud_layer

_FAIR = Weather(clouds=0.35, haze=0.6)
_HEADROOM = 50.0  # units
_ASPECTS = (0.1, 10.0)
_ACROSS = 3600.0  # units that a route may span, for the whole of it to be seen with ground behind


def unit_for(track: Track) -> float:
    """The fewest metres to a unit at which the whole route is within the reach of a picture."""
    places = to_space(track.latitudes, track.longitudes)
    end = places[lengths(places - places[0]).argmax()]
    return float(lengths(places - end).max()) / _ACROSS


class Flyover:
    """A track's film, planned for one shape of picture."""

    def __init__(self, world: World, track: Track, seconds: float | None, aspect: float) -> None:
        aspect = check_number("aspect", aspect, *_ASPECTS)
        if seconds is not None:
            seconds = check_number("seconds", seconds, 0.001, LONGEST_FLIGHT)
        self.world, self.track, trail = world, track, drape(world, track)
        self.pace = Pace(trail, seconds or seconds_for(trail))
        beats = chase(world, self.pace, aspect)
        self._beats = np.pad(beats, ((1, 2), (0, 0)), "reflect", reflect_type="odd")

    @property
    def sun(self) -> Sun:
        """Fairly low, and over the camera's shoulder for most of the film: that shows relief."""
        yaws = np.radians(self._beats[:, 4])
        ahead = math.degrees(math.atan2(np.sin(yaws).sum(), np.cos(yaws).sum()))
        return short_way(ahead - 110.0), 30.0

    @property
    def weather(self) -> Weather:
        """A few clouds if the camera always stays below them, and otherwise none."""
        below = self._beats[:, 1].max() < cloud_layer(self.world, _FAIR).base - _HEADROOM
        return _FAIR if below else WEATHERS["clear"]

    def __call__(self, frame: int, fps: float) -> Camera:
        return self.camera(frame / fps)

    def camera(self, seconds: float) -> Camera:
        """On a cubic B-spline through the beats, so that even its acceleration has no steps."""
        beat, t = divmod(float(self.pace.beat(seconds)), 1.0)
        s = 1.0 - t
        weights = np.array([s**3, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t**3]) / 6
        x, altitude, distance, pitch, yaw = (weights @ self._beats[int(beat) :][:4]).tolist()
        return Camera(x, altitude, distance, 0.0, pitch, yaw, FOV)


@dataclass(frozen=True, eq=False)
class Following(Cameras):
    at: Flyover

    @cached_property
    def markers(self) -> Floats:
        """(frames, 3): the marker's x, altitude and distance."""
        pace, seconds = self.at.pace, np.array(self.frames, float) / self.fps
        return resample(pace.along_at(seconds), pace.trail.along, pace.trail.places)


def follow(
    world: World,
    track: Track,
    seconds: float | None = None,
    fps: float = 60,
    aspect: float = 16 / 9,
) -> Following:
    """A camera for each frame of a film that shows the whole track, and follows a marker along it.

    `seconds` defaults to what suits the track, and `aspect` is the picture's width over its height.
    """
    frame_count(1.0, fps)  # a bad rate is refused before the work
    flyover = Flyover(world, track, seconds, aspect)
    return Following(flyover, range(frame_count(flyover.pace.duration, fps)), float(fps))
