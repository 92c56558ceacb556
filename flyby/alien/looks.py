"""How each race looks. The designs are flyby's own."""

import math
from collections.abc import Callable
from functools import cache

from flyby.alien.sculpture import BELLY, GLOW, HORN, Sculpture

# What an alien may glow with: all cold or sickly, but for embers.
_ICE, _MARSH, _VIOLET, _EMBER, _SULPHUR = "#8cc8f0", "#84d8b8", "#9c90f0", "#f0682c", "#d0c880"
_BONE, _SOOT, _BRUISE = "#b0a890", "#34363e", "#584050"


def _izwal() -> Sculpture:
    """A swollen head on too long a neck, and fingers raised to it."""
    c = Sculpture(
        "#a4b0b4", _BRUISE, _BONE, _ICE, iris=0.13, pupil=(0.01, 0.01), lids=0.62, veins=1
    )
    c.limp, c.ajar = 0.4, 0.25
    c.bust(0.09, 0.56)
    c.ball((0, 0.42, -0.02, 0.46), (1, 1.2, 1))
    c.ball((0.24, 0.74, -0.14, 0.38), melt=0.1)
    c.skull(0.33, -0.72)
    c.ridge((0, 0.3, 0.008), (0, 0.65, 0.03), (0, 0.95, 0.04), melt=-0.07)
    c.eye(0.21, 0.08, 0.15, 0.55, 0.17)
    c.nostrils(-0.24, 0.07)
    c.mouth(0, -0.47, 0.07, 0.016, 0.16)
    c.limb((0.75, -1.9, 0.3, 0.07), (0.62, -1.0, 0.35, 0.06), ribs=-0.012)
    for i in range(4):
        x, y = 0.5 + 0.115 * i, -0.62 - 0.02 * i * i
        knuckles = (x, y, 0.4, 0.036), (x + 0.04 * i, y + 0.36, 0.42, 0.03)
        tip = (x + 0.02 * i - 0.1, y + 0.64, 0.4, 0.012)
        c.jointed((0.62, -1.0, 0.35, 0.05), *knuckles, tip)
    return c


def _ondoyante() -> Sculpture:
    """A drowned mask among trailing weed."""
    c = Sculpture("#c0c4cc", "#484868", "#2c3448", _VIOLET, "#b8c0d0", 0.02, (0.01, 0.01), 0.5)
    c.limp, c.wrinkles, c.scales, c.ajar = 1.6, 0.15, (9, 0.1), 0.7
    c.bust(0.11, 0.55)
    c.ball((0, 0.28, 0, 0.4), (0.95, 1.25, 1))
    c.skull(0.31, -0.74)
    c.eye(0.16, 0.1, 0.085, -0.25, 0.115)
    c.ridge((0.16, 0.0, 0.012), (0.19, -0.2, 0.008), (0.14, -0.5, 0.004), melt=-0.02)
    c.ridge((0, 0.1, 0.012), (0, -0.17, 0.035))
    c.mouth(0, -0.36, 0.075, 0.018, 0.3)
    for i in range(7):
        out, z = 0.34 + 0.13 * i, 0.22 - 0.09 * i
        root, crown = (0.02, 0.7, z + 0.05, 0.06), (out + 0.32, 0.95 + 0.06 * i, z, 0.09)
        tip = (out + 0.03 * i + 0.1, -1.7 + 0.16 * i + 0.2 * (i % 2), z, 0.006)
        c.limb(root, crown, (out - 0.2, -0.3, z, 0.06), tip, stuff=HORN, melt=0.01, ribs=-0.014)
        c.ball((*tip[:3], 0.016), stuff=GLOW, melt=0.01)
    return c


def _oorxx() -> Sculpture:
    """A fish of the deep, all jaw, under its own lure."""
    c = Sculpture(
        "#788898", "#504858", "#687880", _ICE, "#788890", 0.02, (0.01, 0.01), 0.7, gloss=1
    )
    c.limp, c.teeth, c.ajar, c.scales, c.wrinkles = 1.4, (0.3, 1.0), 0.8, (30, 0.3), 1.0
    c.limb((0, -0.3, -0.35, 0.3), (0, -1.1, -0.4, 0.1), (0, -2.0, -0.4, 0.07), ribs=0.03)
    for i in range(7):
        tip = (1.4 - 0.022 * i * i, 0.9 - 0.4 * i + 0.15 * (i % 2), -0.25, 0.003)
        bend = (0.95, 0.95 - 0.26 * i, -0.2, 0.012)
        c.limb((0.3, 0.3 - 0.1 * i, -0.1, 0.045), bend, tip, stuff=HORN, ribs=0.006)
    c.ball((0, 0.3, 0, 0.36), (1.05, 1.15, 1.1))
    c.ball((0, -0.35, 0, 0.42), (1, 1.3, 1), BELLY)
    c.limb((0.44, 0.1, 0.05, 0.07), (0.56, -0.5, 0.3, 0.05), (0, -0.95, 0.4, 0.05), melt=0.1)
    c.limb((0, 0.05, 0.42, 0.06), (0.35, 0.08, 0.36, 0.06), (0.52, -0.35, 0.15, 0.03), melt=0.08)
    c.ridge((0, 0.1, 0.03), (0, 0.45, 0.04), (0, 0.68, 0.04), ribs=0.015)
    c.limb((0, 0.6, 0.2, 0.03), (0, 1.5, 0.3, 0.012), (0, 0.85, 0.7, 0.008))
    c.ball((0, 0.8, 0.7, 0.03), (1, 1.6, 1), GLOW, 0.02)
    c.hollow(0.14, 0.5, 0.09, 1.8)
    c.eye(0.24, 0.24, 0.05, -0.5, 0.11)
    c.mouth(0, -0.2, 0.4, 0.02, 0.68)
    return c


def _antenna() -> Sculpture:
    """A blind pod that splits to speak. Its eyes are on its stalks."""
    c = Sculpture("#a0a488", "#604838", "#686450", _SULPHUR, iris=0.6, pupil=(0.07, 0.5), lids=0.55)
    c.limp, c.teeth, c.ajar = 1.3, (0.06, 1.0), 0.4
    c.bust(0.07, 0.42, 0.15)
    c.ball((0, 0.02, 0.05, 0.34), (1, 1.55, 1), ribs=-0.03)
    c.ball((0, -0.5, 0.12, 0.13), (1, 2, 1), melt=0.2)
    for i, (x, y) in enumerate(((0.3, 1.02), (0.74, 0.86), (1.08, 0.42), (0.92, -0.12))):
        root, bend = (0.1 + 0.05 * i, 0.42 - 0.16 * i, 0, 0.06), (0.45 * x, y + 0.25, 0, 0.012)
        c.limb(root, bend, (x, y, 0, 0.025), stuff=HORN, ribs=0.01)
        c.limb((x, y, 0, 0.014), (x + 0.08, y - 0.2, 0, 0.008), (x + 0.02, y - 0.5, 0, 0.003))
        c.eye(x, y, 0.06 - 0.005 * i)
    for i in range(4):
        c.hollow(0.2 - 0.012 * i * i, 0.2 - 0.16 * i, 0.045, 1.3, 1.0)
    c.mouth(0, -0.08, -0.4, 0.03, 0.2)
    return c


def _yukas() -> Sculpture:
    """A carrion bird's skull, in a cowl of spines."""
    c = Sculpture(
        "#a8a08c", "#403038", "#585048", _SULPHUR, iris=0.45, pupil=(0.12, 0.12), lids=0.8
    )
    c.scales, c.gloss = (12, 0.25), 0.3
    c.bust(0.15, 0.85, 0.45)
    c.ball((0, 0.05, -0.5, 0.8), (0.95, 1.15, 0.3), BELLY, 0.04, -0.04)
    for i in range(7):
        x, y, reach = math.sin(0.14 + 0.3 * i), math.cos(0.14 + 0.3 * i), 1.2 - 0.14 * (i % 2)
        tip = (reach * x, reach * y - 0.03, -0.2, 0.004)
        c.limb((0.3 * x, 0.3 * y, -0.3, 0.06), tip, stuff=HORN, melt=0.02, ribs=0.01)
    c.ball((0, 0.27, 0, 0.38), (1, 1.15, 1))
    c.skull(0.33, -0.5)
    c.eye(0.21, 0.12, 0.065, 0.3, 0.14)
    c.ridge((0.04, 0.14, 0.03), (0.2, 0.33, 0.045), (0.4, 0.3, 0.02))
    beak = (0, 0.12, 0.33, 0.08), (0, -0.25, 0.72, 0.15), (0, -1.15, 0.6, 0.004)
    c.limb(*beak, melt=0.08, ribs=-0.008)
    c.limb((0.05, -0.05, 0.58, 0.012), (0.06, -0.22, 0.66, 0.022), melt=-0.02)
    c.mouths.append((0, -0.62, -0.34, 0.07))
    return c


def _sinox() -> Sculpture:
    """A hammerhead, all gills below."""
    c = Sculpture("#8494a4", _BRUISE, _SOOT, _MARSH, iris=0.9, pupil=(0.62, 0.12), lids=0.7)
    c.teeth, c.ajar = (0.05, 1.0), 0.3
    c.bust(0.13, 0.7)
    c.limb((0, 0.3, 0, 0.24), (0, 0.7, -0.1, 0.12), (0, 1.18, -0.3, 0.01), ribs=-0.03)
    c.ball((0, -0.15, 0.08, 0.27), (1, 2.1, 1), melt=0.2)
    c.limb(
        (0, 0.2, 0.1, 0.22), (0.5, 0.42, 0.1, 0.05), (0.95, 0.12, 0, 0.1), melt=0.14, ribs=-0.025
    )
    c.limb((0.15, -0.4, 0, 0.05), (0.35, 0.05, 0, 0.02), (0.9, 0.05, 0, 0.03), melt=0.08)
    c.ball((0.98, 0.08, 0.03, 0.13), (1, 1.3, 1), melt=0.08)
    for i in range(5):
        c.ridge((0.06, 0.02 - 0.085 * i, 0.01), (0.23, 0.1 - 0.095 * i, 0.022), melt=-0.02)
    for x in (0.5, 0.68, 0.98):
        c.limb((x, 0.1, 0, 0.02), (x + 0.05, -0.3, 0, 0.01), (x - 0.04, -0.3 - 0.5 * x, 0, 0.003))
    c.eye(0.98, 0.08, 0.075, 0.1, 0.09)
    c.eye(0, 0.3, 0.05, 0, 0.08)
    c.mouth(0, -0.5, 0.13, 0.018, 0.16)
    return c


def _tricephal() -> Sculpture:
    """Three heads that never came apart, each with its jaw hanging."""
    c = Sculpture(
        "#b09c90", "#582c30", _BONE, _EMBER, "#181410", 0.3, (0.1, 0.1), 0.6, wrinkles=0.9
    )
    c.teeth, c.ajar = (0.04, 0.2), 0.65
    c.bust(0.2, 0.85)
    c.limb((0.1, -1.2, -0.25, 0.15), (0.55, -0.3, -0.2, 0.13), melt=0.12, ribs=-0.02)
    c.ball((0, 0.42, 0, 0.38), (0.95, 1.45, 1))
    c.ball((0.58, 0.16, -0.1, 0.35), (1, 1.25, 1), melt=0.1)
    c.ball((0.62, -0.35, 0, 0.19), (0.95, 2.1, 1), melt=0.14)
    c.skull(0.3, -0.8)
    c.hollow(0.82, -0.3, 0.1, 2)
    c.eye(0.15, 0.16, 0.055, -0.2, 0.11)
    c.eye(0.5, 0.02, 0.045, 0.2, 0.09)
    c.eye(0.74, -0.02, 0.045, -0.3, 0.09)
    c.nostrils(-0.13, 0.12)
    c.ridge((0.62, -0.1, 0.008), (0.62, -0.2, 0.028), melt=-0.025)
    c.mouth(0, -0.34, 0.1, 0.016, 0.36)
    c.mouth(0.62, -0.38, 0.08, 0.014, 0.3)
    return c


def _croolis_ulv() -> Sculpture:
    """A flayed ram."""
    c = Sculpture("#988478", "#501c1c", "#484038", _EMBER, iris=0.55, pupil=(0.4, 0.09), lids=0.6)
    c.teeth, c.ajar, c.scales = (0.1, 0.7), 0.45, (14, 0.35)
    c.bust(0.26, 1.0, 0.35)
    c.ball((0, 0.3, 0, 0.4), (1.1, 0.95, 1))
    c.skull(0.42, -0.9)
    c.ball((0, -0.35, 0.32, 0.19), (1, 2.3, 1), melt=0.12, ribs=-0.015)
    c.limb(
        (0.25, 0.52, 0, 0.17), (0.9, 1.5, -0.1, 0.17), (1.75, 0.5, 0, 0.12),
        (1.0, -0.35, 0.2, 0.07), (0.72, 0.1, 0.3, 0.005), stuff=HORN, melt=0.03, ribs=0.02,
    )  # fmt: skip
    c.eye(0.27, 0.13, 0.06, 0.45, 0.125)
    c.ridge((0.04, 0.1, 0.04), (0.22, 0.32, 0.06), (0.45, 0.3, 0.03))
    c.ridge((0, 0.25, 0.01), (0, 0.62, 0.02), melt=-0.04)
    c.nostrils(-0.4, 0.24)
    c.mouth(0, -0.56, 0.17, 0.015, 0.22)
    return c


def _croolis_var() -> Sculpture:
    """A crested hunter whose face opens down the middle."""
    c = Sculpture(
        "#5c6c5c", "#503030", "#787860", _MARSH, iris=0.95, pupil=(0.1, 0.8), lids=0.5, gloss=1
    )
    c.teeth, c.ajar, c.scales = (0.1, 1.0), 0.45, (20, 0.5)
    c.bust(0.17, 0.8, 0.25)
    for i in range(5):
        tip = (0.14 + 0.27 * i, 1.18 - 0.035 * i * i, -0.35, 0.005)
        bend = (0.12 + 0.17 * i, 0.55 - 0.06 * i, -0.15, 0.17)
        c.limb((0.05 * i, 0.15, 0, 0.16), bend, tip, ribs=0.018, flat=0.6)
    c.ball((0, 0.2, 0.03, 0.38), (1.15, 1, 1))
    c.skull(0.4, -0.8)
    for i in range(3):
        c.eye(0.15 + 0.085 * i, 0.06 + 0.135 * i, 0.058 - 0.008 * i, 0.6, 0.07)
        root, bend = (
            (0.27, -0.15 - 0.14 * i, 0.2, 0.05),
            (0.62 - 0.1 * i, -0.5 - 0.15 * i, 0.4, 0.035),
        )
        c.limb(root, bend, (0.13, -0.55 - 0.22 * i, 0.55, 0.004), stuff=HORN, melt=0.03)
    c.mouth(0, -0.36, -0.32, 0.022, 0.2)
    return c


def _duplicate() -> Sculpture:
    """A dead man, kept going by hoses."""
    c = Sculpture("#b4b0a8", _BRUISE, _SOOT, _EMBER, "#302c28", 0.26, (0.1, 0.1), 0.65, veins=0.9)
    c.teeth, c.ajar = (0.055, 0.0), 0.45
    c.bust(0.14, 0.82)
    for i in range(4):
        c.limb(
            (0.3, 0.65 - 0.2 * i, -0.1, 0.05), (1.3 - 0.22 * i, 0.95 - 0.35 * i, -0.2, 0.05),
            (0.85 - 0.18 * i, -1.3, -0.3, 0.05), stuff=HORN, melt=0.02, ribs=0.008,
        )  # fmt: skip
    c.ball((0, 0.36, 0, 0.44), (0.98, 1.15, 1))
    c.skull(0.37, -0.72)
    c.eye(0.18, 0.09, 0.068, -0.05, 0.135)
    c.ridge((0.03, 0.19, 0.03), (0.2, 0.29, 0.04), (0.36, 0.18, 0.025))
    c.ridge((0, 0.35, 0.008), (0, 0.6, 0.012), (0, 0.84, 0.01), stuff=HORN, melt=0.01, ribs=0.01)
    c.nostrils(-0.17, 0.13)
    c.mouth(0, -0.37, 0.16, 0.012, 0.17)
    return c


def _migrax() -> Sculpture:
    """A mound of slack flesh, with eyes lost in it."""
    c = Sculpture(
        "#9c9480", "#583838", "#686050", _SULPHUR, iris=0.6, pupil=(0.2, 0.2), wrinkles=1.2
    )
    c.teeth, c.ajar, c.limp, c.gloss, c.scales = (0.08, 1.0), 0.45, 0.6, 1.0, (17, 0.45)
    c.ball((0, -1.3, -0.35, 0.75), (1.5, 1.4, 0.7))
    c.ball((0.62, -0.05, -0.35, 0.42), (1, 1.3, 0.8), melt=0.2)
    c.ball((0, 0.25, 0, 0.44), (1.05, 1.2, 1), melt=0.1)
    c.ball((0, -0.22, 0.05, 0.42), (1.25, 1, 1))
    for i in range(3):
        y, wide = -0.62 - 0.27 * i, 0.5 + 0.2 * i
        sag = (0.7 * wide, y - 0.1, 0.25, 0.14), (wide, -0.15, -0.1, 0.05)
        c.limb((0, y, 0.28 - 0.05 * i, 0.13), *sag, melt=0.07, ribs=-0.012)
    for x, y in ((0.24, 0.56), (0.66, 0.22), (0.82, 0.02), (0.62, 0.4), (0.74, -0.22)):
        c.hollow(x, y, 0.055, 1.4, 1.2)
    for x, y, radius in ((0.16, 0.12, 0.035), (0.33, 0.03, 0.024), (0.09, 0.36, 0.02)):
        c.eye(x, y, radius, -0.4, 2.4 * radius)
    c.ridge((0.04, 0.22, 0.03), (0.34, 0.22, 0.06), (0.5, -0.35, 0.07), melt=0.04)
    for x in (0.07, 0.19, 0.3, 0.4):
        c.limb(c.on(x, -0.1, 0.02), (x + 0.1, -0.4, 0.7, 0.012), (x, -1.3 + 1.5 * x, 0.55, 0.003))
    c.mouth(0, -0.22, 0.36, 0.03, 0.3)
    return c


def _buggol() -> Sculpture:
    """A spider, drawn up on its legs."""
    c = Sculpture("#585468", "#402838", "#3c3844", _VIOLET, iris=0.3, pupil=(0.01, 0.01), lids=1.1)
    c.gloss, c.limp, c.teeth, c.scales, c.ajar = 1.0, 0.5, (0.05, 1.0), (9, 0.4), 0.4
    c.bust(0.2, 0.55)
    for i in range(4):
        knee = (0.62 + 0.24 * i, 1.1 - 0.33 * i, -0.15, 0.06)
        ankle = (1.12 + 0.09 * i - 0.05 * i * i, 0.25 - 0.42 * i, 0.05 * i, 0.04)
        tip = (0.95 - 0.17 * i, -0.55 - 0.35 * i, 0.3, 0.005)
        c.jointed((0.3, 0.1 - 0.14 * i, -0.25, 0.1), knee, ankle, tip)
    c.ball((0, 0.22, 0, 0.42), (1.05, 1.15, 1), ribs=-0.012)
    c.ball((0, -0.2, 0.12, 0.27), (1.1, 1.2, 1))
    c.limb((0.17, -0.14, 0.32, 0.1), (0.2, -0.5, 0.42, 0.085), ribs=0.012, melt=0.03)
    c.limb(
        (0.2, -0.52, 0.42, 0.05), (0.24, -0.85, 0.5, 0.03), (0.05, -0.98, 0.5, 0.003), stuff=HORN
    )
    for x, y, radius in (
        (0.105, 0.12, 0.085), (0.29, 0.17, 0.055), (0.2, 0.32, 0.042), (0.065, 0.33, 0.03),
        (0.33, 0.38, 0.028),
    ):  # fmt: skip
        c.eye(x, y, radius)
    c.mouth(0, -0.25, -0.2, 0.018, 0.1)
    return c


def _robhead() -> Sculpture:
    """A head without a body, hung in its cables."""
    c = Sculpture(
        "#8890a0", "#282c34", _SOOT, _ICE, iris=0.5, pupil=(0.22, 0.22), lids=1.1, gloss=1
    )
    c.scales, c.wrinkles, c.veins, c.teeth, c.ajar = (5, 0.5), 0, 0, (0.09, 0.0), 0.65
    for i in range(6):
        x, end = 0.05 + 0.07 * i, 0.04 + 0.035 * i * i
        c.limb(
            (x, -0.3, -0.15, 0.05), (x - 0.05, -1.1, -0.1, 0.04),
            (end, -1.9, -0.1 - 0.05 * i, 0.05 - 0.006 * i), stuff=HORN, melt=0.01, ribs=0.008,
        )  # fmt: skip
    for i in range(3):
        loop = (0.95 + 0.3 * i, 1.0 + 0.25 * i, -0.3, 0.04), (1.0 + 0.2 * i, -1.9, -0.4, 0.04)
        c.limb((0.25, 0.3 + 0.2 * i, -0.2, 0.06), *loop, stuff=HORN, melt=0.01, ribs=0.008)
    c.ball((0, 0.36, 0, 0.48), (1.05, 1, 0.95))
    c.skull(0.42, -0.66)
    c.limb((0.42, 0.05, 0.05, 0.13), (0.6, 0.05, 0.05, 0.09), stuff=HORN, melt=0.01, ribs=0.03)
    c.jointed((0.5, 0, 0.15, 0.04), (0.36, -0.52, 0.2, 0.04), (0.08, -0.64, 0.3, 0.035), stuff=HORN)
    for x in (0.0, 0.13):
        c.ridge(
            (x, 0.36, 0.025), (x, 0.65, 0.04), (x, 0.8, 0.04), stuff=HORN, melt=0.01, ribs=0.016
        )
    c.eye(0.21, 0.1, 0.06, 0, 0.15)
    c.nostrils(-0.16, 0.12)
    c.mouth(0, -0.33, 0.19, 0.008, 0.2)
    return c


def _kingpak() -> Sculpture:
    """A bloated infant with far too many teeth."""
    c = Sculpture(
        "#c0b0a8", "#684048", _BONE, _MARSH, iris=0.22, pupil=(0.01, 0.01), lids=1.0, veins=1
    )
    c.teeth, c.ajar, c.wrinkles = (0.1, 0.05), 0.6, 0.5
    c.bust(0.08, 0.45, 0.2)
    c.ball((0, 0.38, -0.1, 0.62), (1.12, 1.1, 0.9))
    c.ball((0, -0.25, 0.08, 0.4), (1.35, 0.95, 1))
    c.ball((0.42, -0.04, 0.26, 0.13), melt=0.1)
    c.ball((0, -0.58, 0.2, 0.11), melt=0.16)
    c.hollow(0, 0.75, 0.2, 1.3, 0.2)
    c.hollow(0.62, 0.25, 0.16, 1.4, 0.4)
    c.eye(0.23, 0.15, 0.05, -0.3, 0.125)
    c.nostrils(-0.04, 0.05)
    c.ridge((0.1, 0.0, 0.008), (0.42, -0.1, 0.016), (0.5, -0.32, 0.008), melt=-0.03)
    c.mouth(0, -0.22, 0.46, 0.014, 0.24)
    return c


def _tromp() -> Sculpture:
    """A face that has grown into a breathing mask."""
    c = Sculpture(
        "#8c909c", "#484050", "#70706c", _ICE, "#506070", 0.02, (0.01, 0.01), 0.7, wrinkles=1
    )
    c.limp, c.teeth, c.ajar = 0.6, (0.03, 1.0), 0.3
    c.bust(0.2, 0.9, 0.2)
    for i in range(4):
        rise = (0.8 + 0.12 * i, -0.3, -0.4, 0.07), (0.42 + 0.2 * i, 1.0 - 0.25 * i, -0.4, 0.05)
        c.limb((0.2 + 0.16 * i, -1.3, -0.4, 0.1), *rise, stuff=HORN, melt=0.02, ribs=0.012)
    c.ball((0, 0.42, 0, 0.43), (1, 1.35, 1), ribs=-0.015)
    c.skull(0.4, -0.55)
    c.eye(0.23, 0.14, 0.07, -0.5, 0.15)
    c.limb(
        (0, 0.2, 0.33, 0.06), (0, -0.25, 0.65, 0.15), (0, -0.9, 0.5, 0.08), (0, -1.7, 0.1, 0.09),
        ribs=0.022, melt=0.08,
    )  # fmt: skip
    tusk = (0.2, -0.25, 0.3, 0.05), (0.42, -0.7, 0.4, 0.04), (0.28, -1.15, 0.5, 0.004)
    c.limb(*tusk, stuff=HORN, melt=0.03)
    c.mouths.append((0, -0.4, -0.2, 0.1))
    return c


def _tubular_brain() -> Sculpture:
    """A knot of gut round one eye, adrift on its nerves."""
    c = Sculpture(
        "#a09498", "#403038", "#605868", _VIOLET, "#504840", 0.55, (0.1, 0.1), 0.55, gloss=1
    )
    c.limp, c.teeth, c.veins, c.ajar, c.wrinkles = 1.8, (0.04, 1.0), 1.0, 0.3, 0.3
    c.ball((0, 0.42, -0.1, 0.56), (1.35, 1, 0.9), BELLY)
    c.ball((0, -0.12, 0.05, 0.3), (1, 1.5, 1), BELLY)
    for i in range(8):
        x, y = math.sin(0.14 + 0.3 * i), math.cos(0.14 + 0.3 * i)
        knots = [
            c.on(1.3 * out * x + sway * y, 0.28 + (out * y - sway * x) * 1.15, 0.07)
            for out, sway in ((0.2, 0), (0.32, 0.24), (0.46, -0.28), (0.62, 0.03))
        ]
        c.limb(*knots, melt=0.005, ribs=0.006)
    for i in range(6):
        x, z, sway = 0.06 + 0.13 * i, 0.1 - 0.06 * i, 0.2 * (-1) ** i
        c.limb(
            (x, -0.3 + 0.07 * i, z, 0.055), (x + sway, -0.7, z, 0.03), (x - sway, -1.2, z, 0.02),
            (1.2 * x, -1.9, z, 0.01), stuff=HORN, ribs=0.01, melt=0.02,
        )  # fmt: skip
    c.eye(0, 0.2, 0.15)
    c.mouth(0, -0.25, -0.17, 0.022, 0.12)
    return c


_MODELLERS: dict[str, Callable[[], Sculpture]] = {
    "izwal": _izwal, "ondoyante": _ondoyante, "oorxx": _oorxx, "antenna": _antenna,
    "yukas": _yukas, "sinox": _sinox, "tricephal": _tricephal, "croolis-ulv": _croolis_ulv,
    "croolis-var": _croolis_var, "duplicate": _duplicate, "migrax": _migrax, "buggol": _buggol,
    "robhead": _robhead, "kingpak": _kingpak, "tromp": _tromp, "tubular-brain": _tubular_brain,
}  # fmt: skip


@cache
def look_of(race: str) -> Sculpture:
    return _MODELLERS[race]()
