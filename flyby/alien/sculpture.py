"""What a face is modelled from: balls and limbs that melt together, mirrored left and right.

A head is about 1.2 across, round the origin. x is right, y is up, and z is towards the viewer.
"""

import math
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

SKIN, BELLY, HORN, GLOW = (0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
MOST_EYES, MOST_MOUTHS = 5, 2  # each of which is a pair, unless it is in the middle

Triple = tuple[float, float, float]
Knot = tuple[float, float, float, float]  # x, y, z and radius


class Part(NamedTuple):
    """A bent and tapered rod with round ends. The sculptor reads its fields as vectors."""

    start: Knot
    end: Knot
    bow: Knot  # how far its middle lies from halfway between the two
    form: Knot  # its stretch along x, y and z, and how far it melts in; less than 0 carves
    finish: (
        Knot  # its shares of belly, horn and glow, and the depth of its ribs; less than 0 flutes
    )


@dataclass
class Sculpture:
    """Colours are as in CSS."""

    skin: str
    belly: str
    horn: str
    glow: str  # of its lamps, of its irises, and of the light that it stands in
    white: str = "#040406"  # of the eyes
    iris: float = 0.5  # its radius, in eye radii
    pupil: tuple[float, float] = (0.1, 0.1)  # its half width and height, likewise
    lids: float = 0.75  # how far they are open at rest
    scales: tuple[float, float] = (26.0, 0.2)  # how many go to a unit, and how proud they stand
    wrinkles: float = 0.6
    veins: float = 0.5
    gloss: float = 0.6
    teeth: tuple[float, float] = (0.0, 0.0)  # their length, and how pointed they are
    ajar: float = 0.1  # how far its mouth hangs open at rest
    limp: float = 0.0  # how much its outer parts drift
    parts: list[Part] = field(default_factory=list)
    eyes: list[Knot] = field(default_factory=list)  # x, y, radius and slant
    # x, y, half length and gape. One whose length is less than 0 stands upright.
    mouths: list[Knot] = field(default_factory=list)

    def ball(
        self,
        at: Knot,
        stretch: Triple = (1, 1, 1),
        stuff: Triple = SKIN,
        melt: float = 0.15,
        ribs: float = 0,
    ) -> None:
        self.parts.append(Part(at, at, (0, 0, 0, 0), (*stretch, melt), (*stuff, ribs)))

    def limb(
        self,
        *knots: Knot,
        stuff: Triple = SKIN,
        melt: float = 0.05,
        ribs: float = 0,
        flat: float = 1,
    ) -> None:
        """Along the Bezier curve of its knots."""
        degree = len(knots) - 1
        shares = np.linspace(0, 1, 2 * degree + 1)
        weights = [
            [math.comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)]
            for t in shares
        ]
        line = np.array(weights) @ knots
        for start, middle, end in zip(line[:-1:2], line[1::2], line[2::2], strict=True):
            rod = map(tuple, (start, end, middle - (start + end) / 2))
            self.parts.append(Part._make((*rod, (1, 1, flat, melt), (*stuff, ribs))))
            melt = math.copysign(min(abs(melt), 0.01), melt)  # or each joint would swell

    def jointed(self, *knots: Knot, stuff: Triple = SKIN) -> None:
        """A finger or a leg: straight bones, thin between their knuckles."""
        for start, end in pairwise(knots):
            waist = (0, 0, 0, -0.16 * (start[3] + end[3]))
            self.parts.append(Part(start, end, waist, (1, 1, 1, 0.012), (*stuff, 0.0)))

    def on(self, x: float, y: float, radius: float, lift: float = 0.0) -> Knot:
        """A knot on the front of the balls so far."""
        front = 0.0
        for (bx, by, bz, size), end, _, (wide, tall, deep, melt), _ in self.parts:
            room = size**2 - ((x - bx) / wide) ** 2 - ((y - by) / tall) ** 2
            if room > 0 and melt > 0.05 and end == (bx, by, bz, size):
                front = max(front, bz + deep * math.sqrt(room))
        return x, y, front + lift, radius

    def hollow(self, x: float, y: float, radius: float, tall: float = 1, deep: float = 0.5) -> None:
        """`deep` is a share of its radius."""
        at = self.on(x, y, radius, (1 - deep) * radius)
        self.ball(at, (1, tall, 1), melt=-0.55 * radius)

    def eye(self, x: float, y: float, radius: float, slant: float = 0, socket: float = 0) -> None:
        """It is modelled shut, and opened as it is drawn. It lies deep in a `socket` this wide."""
        front = self.on(x, y, radius)[2]
        if socket:
            at = (x, y, front + 0.6 * socket, socket)
            self.ball(at, (1, 0.92, 1.8), melt=-0.45 * socket)
        self.ball((x, y, front - socket - 0.45 * radius, 1.12 * radius), melt=0.03)
        self.eyes.append((x, y, radius, slant))

    def ridge(
        self, *knots: Triple, stuff: Triple = SKIN, melt: float = 0.06, ribs: float = 0
    ) -> None:
        """Through places on the face, each with its radius. With `melt` less than 0, a furrow."""
        self.limb(*(self.on(*knot) for knot in knots), stuff=stuff, melt=melt, ribs=ribs)

    def mouth(self, x: float, y: float, half: float, lips: float, gape: float = 0.15) -> None:
        middle = self.on(x, y, lips)
        for side, end in product((1, -1) if half > 0 else (1,), (1, -1) if x or half < 0 else (1,)):
            if half > 0:
                start = (x, y + 0.9 * side * lips, middle[2], lips)
                corner = (x + end * half, *self.on(x + half, y, 0.5 * lips, -0.3 * lips)[1:])
            else:
                start = (x + 1.1 * lips, y, middle[2], lips)
                corner = self.on(x, y + end * half, 0.5 * lips)
            bow = ((start[0] - x) / 4, (start[1] - y) / 4, (start[2] - corner[2]) / 4, lips / 8)
            self.parts.append(Part(start, corner, bow, (1, 1, 1, 0.04), (*BELLY, 0.004)))
        self.mouths.append((x, y, half, gape))

    def nostrils(self, y: float, length: float) -> None:
        """Two slits, as in a skull."""
        self.ridge((0.012, y + length, 0.008), (0.035, y, 0.026), melt=-0.025)

    def skull(self, wide: float, chin: float) -> None:
        """A starved face under whatever cranium is there, `wide` from its middle to a cheekbone."""
        self.ball((0, -0.08, 0.1, 0.3), (wide / 0.36, 1.15, 1), melt=0.16)
        self.ball((0, (chin - 0.1) / 2, 0.2, 0.19), (0.9, -(chin + 0.1) / 0.38, 1), melt=0.14)
        self.limb((wide - 0.04, -0.1, -0.05, 0.06), (0.05, chin + 0.06, 0.24, 0.055), melt=0.1)
        self.ball((0.8 * wide, -0.3, 0.36, 0.14), (0.9, 1.9, 1.5), melt=-0.09)
        cheek = (0.1, -0.1, 0.35, 0.025), (wide, -0.13, 0.36, 0.055), (wide + 0.04, 0.1, 0, 0.035)
        self.limb(*cheek, melt=0.07)
        self.ball((wide + 0.15, 0.24, 0.25, 0.13), (1, 1.5, 1.5), melt=-0.1)

    def bust(self, neck: float, shoulders: float, hunch: float = 0.0) -> None:
        """All tendon and bone. `hunch` raises the shoulders."""
        tip = (shoulders, hunch - 1.25, -0.25)
        self.ball((0, -1.8, -0.35, 0.6), (shoulders / 0.72, 1.2, 0.7), melt=0.04)
        self.limb((0, -0.2, -0.25, neck), (0, -1.3, -0.25, neck), melt=0.15, ribs=-0.012)
        self.limb((0.1, -0.75, -0.4, 0.07), (0.3, -1.2, -0.4, 0.16), (*tip, 0.09), melt=0.12)
        self.limb((*tip, 0.09), (shoulders + 0.05, -2.1, -0.2, 0.13), melt=0.1, ribs=-0.008)
        self.limb((neck + 0.07, -0.2, -0.1, 0.045), (0.06, -1.3, neck - 0.17, 0.03), ribs=-0.008)
        self.limb((0, -0.5, neck - 0.22, 0.06), (0, -1.9, 0.04, 0.05), stuff=BELLY, ribs=0.016)
        self.limb((0.08, -1.33, 0.02, 0.04), (0.45, -1.2, 0.08, 0.03), (*tip[:2], -0.1, 0.045))
        for y in (-1.52, -1.68, -1.84):
            rib = (0.5 * shoulders, y - 0.1, 0.1, 0.04), (0.8 * shoulders, y + 0.08, -0.2, 0.04)
            self.limb((0.04, y, 0.06, 0.03), *rib)
