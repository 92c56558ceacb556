"""Places on the Earth, and the flat frame of metres in which one ground is laid out."""

import math
from dataclasses import dataclass

import numpy as np

from flyby.ground.grid import Floats

_RADIUS, _ECCENTRICITY = 6_378_137.0, 0.00669437999014  # WGS 84; the second is squared


@dataclass(frozen=True)
class Degrees:
    """Coordinates that are longitude and latitude already."""

    def to_degrees(self, east: Floats, north: Floats) -> tuple[Floats, Floats]:
        return north, east

    def from_degrees(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
        return longitude, latitude


@dataclass(frozen=True)
class WebMercator:
    """As map tiles have it: 0 to 1 from 180 degrees west, and -1 to 0 from the south."""

    def to_degrees(self, east: Floats, north: Floats) -> tuple[Floats, Floats]:
        return np.degrees(np.arctan(np.sinh(np.pi * (1.0 + 2.0 * north)))), 360.0 * east - 180.0

    def from_degrees(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
        north = (np.arcsinh(np.tan(np.radians(latitude))) / np.pi - 1.0) / 2.0
        return (longitude + 180.0) / 360.0, north


@dataclass(frozen=True)
class Frame:
    """Metres east and north of a place, by a stereographic projection about it.

    It keeps shapes, and lengths to a thousandth within 400 km.
    """

    latitude: float
    longitude: float

    def from_degrees(self, latitude: Floats, longitude: Floats) -> tuple[Floats, Floats]:
        sine, cosine, across, along = self._terms
        north, east = np.radians(latitude), np.radians(longitude - self.longitude)
        up, out = np.sin(north), np.cos(north) * np.cos(east)
        scale = 2.0 / np.maximum(1.0 + sine * up + cosine * out, 1e-4)
        return (
            across * scale * np.cos(north) * np.sin(east),
            along * scale * (cosine * up - sine * out),
        )

    def to_degrees(self, east: Floats, north: Floats) -> tuple[Floats, Floats]:
        """The longitude is within 180 degrees of the frame's own."""
        sine, cosine, across, along = self._terms
        u, v = east / (2.0 * across), north / (2.0 * along)
        inward = 1.0 - u * u - v * v
        up, out = sine * inward + 2.0 * v * cosine, cosine * inward - 2.0 * v * sine
        latitude = np.degrees(np.arctan2(up, np.hypot(out, 2.0 * u)))
        return latitude, self.longitude + np.degrees(np.arctan2(2.0 * u, out))

    @property
    def _terms(self) -> tuple[float, float, float, float]:
        """The latitude's sine and cosine, and the Earth's radii of curvature east and north."""
        sine, cosine = math.sin(math.radians(self.latitude)), math.cos(math.radians(self.latitude))
        squash = 1.0 - _ECCENTRICITY * sine * sine
        across = _RADIUS / math.sqrt(squash)
        return sine, cosine, across, across * (1.0 - _ECCENTRICITY) / squash
