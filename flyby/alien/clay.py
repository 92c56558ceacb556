"""What a face is modelled from: balls and limbs that melt together, mirrored left and right.

A head is about 1.2 across, round the origin. x is right, y is up, and z is towards the viewer.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

SKIN, BELLY, HORN, GLOW = (0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
MOST_EYES, MOST_MOUTHS = 3, 2  # each of which is a pair, unless it is in the middle

Triple = tuple[float, float, float]
Knot = tuple[float, float, float, float]  # x, y, z and radius


class Part(NamedTuple):
    """A bent and tapered rod with round ends. The sculptor reads its fields as vectors."""

    start: Knot
    end: Knot
    bow: Knot  # how far its middle lies from halfway between the two
    form: Knot  # its stretch along x, y and z, and how far it melts in; less than 0 carves
    finish: Knot  # its shares of belly, horn and glow, and the depth of its ribs


@dataclass
class Clay:
    """Colours are as in CSS."""

    skin: str
    belly: str
    horn: str
    glow: str
    iris: str
    white: str = "#e8e0cc"  # of the eyes
    pupil: tuple[float, float] = (0.3, 0.3)  # its half width and height, in eye radii
    lids: float = 0.75  # how far they are open at rest
    scales: tuple[float, float] = (26.0, 0.3)  # how many go to a unit, and how proud they stand
    spots: float = 0.3
    gloss: float = 0.4
    teeth: tuple[float, float] = (0.0, 0.0)  # their length, and how pointed they are
    limp: float = 0.0  # how much its outer parts drift
    parts: list[Part] = field(default_factory=list)
    eyes: list[Knot] = field(default_factory=list)  # x, y, radius and slant
    mouths: list[Knot] = field(default_factory=list)  # x, y, half width and gape

    def ball(
        self, at: Knot, stretch: Triple = (1, 1, 1), stuff: Triple = SKIN, melt: float = 0.15
    ) -> None:
        self.parts.append(Part(at, at, (0, 0, 0, 0), (*stretch, melt), (*stuff, 0.0)))

    def limb(
        self,
        *knots: Knot,
        stuff: Triple = SKIN,
        melt: float = 0.08,
        ribs: float = 0,
        flat: float = 1,
    ) -> None:
        """Along the Bezier curve of its knots."""
        degree = len(knots) - 1
        shares = np.linspace(0, 1, 4 * degree - 1)
        weights = [
            [math.comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)]
            for t in shares
        ]
        line = np.array(weights) @ knots
        for start, middle, end in zip(line[:-1:2], line[1::2], line[2::2], strict=True):
            rod = map(tuple, (start, end, middle - (start + end) / 2))
            self.parts.append(Part._make((*rod, (1, 1, flat, melt), (*stuff, ribs))))
            melt = math.copysign(0.001, melt)  # or each joint would swell

    def on(self, x: float, y: float, radius: float, lift: float = 0.0) -> Knot:
        """A knot on the front of the balls so far."""
        front = 0.0
        for (bx, by, bz, size), end, _, (wide, tall, deep, melt), _ in self.parts:
            room = size**2 - ((x - bx) / wide) ** 2 - ((y - by) / tall) ** 2
            if room > 0 and melt > 0.05 and end == (bx, by, bz, size):
                front = max(front, bz + deep * math.sqrt(room))
        return x, y, front + lift, radius

    def eye(self, x: float, y: float, radius: float, slant: float = 0.0, bulge: float = 0) -> None:
        """It is modelled shut, and opened as it is drawn."""
        at = self.on(x, y, radius, (bulge - 0.35) * radius)
        self.ball((x, y, at[2] + 0.9 * radius, 1.02 * radius), melt=-0.5 * radius)
        self.ball((*at[:3], 1.1 * radius), melt=0.02)
        self.eyes.append((x, y, radius, slant))

    def brow(self, *knots: tuple[float, float, float], stuff: Triple = SKIN) -> None:
        """A ridge through places on the face, each with its radius."""
        self.limb(*(self.on(*knot) for knot in knots), stuff=stuff, melt=0.07)

    def mouth(self, x: float, y: float, half: float, lips: float, gape: float = 0.15) -> None:
        middle, corner = self.on(x, y, lips), self.on(x + half, y, 0.5 * lips, -0.3 * lips)
        for side in (1, -1):
            for end in (half, -half) if x else (half,):
                start = (x, y + 0.75 * side * lips, middle[2] + 0.015, lips)
                bow = (0, 0.19 * side * lips, (start[2] - corner[2]) / 4, lips / 8)
                lip = Part(start, (x + end, *corner[1:]), bow, (1, 1, 1, 0.04), (*BELLY, 0))
                self.parts.append(lip)
        self.mouths.append((x, y, half, gape))

    def nostrils(self, x: float, y: float, radius: float) -> None:
        self.ball(self.on(x, y, radius, 0.02), (0.8, 1.2, 2), melt=-0.025)

    def bust(self, neck: float, shoulders: float, ribs: float = 0.0) -> None:
        self.ball((0, -1.62, -0.25, 0.62), (shoulders / 0.75, 1.1, 0.75), melt=0.04)
        self.limb((0, -0.3, -0.25, neck), (0, -1.1, -0.2, 1.1 * neck), melt=0.2, ribs=ribs)
        self.limb((0.2, -1.05, -0.25, 0.18), (shoulders, -1.3, -0.25, 0.24), melt=0.2)
        self.limb((shoulders, -1.35, -0.2, 0.26), (shoulders + 0.12, -2.1, -0.2, 0.2), melt=0.06)
        self.limb((0, -0.6, neck - 0.3, 0.1), (0, -2, 0, 0.3), stuff=BELLY, melt=0.12, ribs=0.012)
