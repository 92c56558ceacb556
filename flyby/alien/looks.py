"""How each race looks. The designs are flyby's own."""

import math
from collections.abc import Callable
from functools import cache

from flyby.alien.clay import BELLY, GLOW, HORN, Clay


def _izwal() -> Clay:
    c = Clay("#2f9c9a", "#bfe6c8", "#e8e2c0", "#7dfff0", "#3fd8ff", "#061020", (0.42, 0.42))
    c.scales, c.limp, c.lids = (40, 0.12), 0.7, 0.72
    c.bust(0.14, 0.62)
    c.ball((0, 0.35, 0, 0.6), (1.08, 1, 0.9))
    c.ball((0, -0.25, 0.14, 0.3), (0.95, 1.35, 1), BELLY, 0.3)
    c.limb((0.55, 0.2, 0, 0.1), (1.2, 0.5, 0, 0.2), (1.02, -0.4, 0.1, 0.02), flat=0.5)
    c.ball((1.02, -0.47, 0.1, 0.055), (1, 1.4, 1), GLOW, 0.02)
    for i in range(4):
        c.ball(c.on(0, 0.42 + 0.13 * i, 0.05 - 0.008 * i), stuff=GLOW, melt=0.02)
        c.ball(c.on(0.2 + 0.08 * i, 0.64 - 0.06 * i, 0.022), stuff=GLOW, melt=0.01)
    c.eye(0.28, 0.06, 0.2, 0.3)
    c.nostrils(0.035, -0.22, 0.018)
    c.mouth(0, -0.4, 0.12, 0.025, 0.1)
    return c


def _ondoyante() -> Clay:
    c = Clay("#b58ae0", "#f06aa8", "#3c2a9c", "#ffc8f4", "#20d0a0", pupil=(0.24, 0.24), lids=0.5)
    c.scales, c.limp, c.spots = (50, 0.05), 1.3, 0.1
    c.bust(0.15, 0.66)
    c.ball((0, 0.22, 0, 0.48), (0.98, 1.1, 1))
    c.ball((0, -0.24, 0.12, 0.28), (0.92, 1.35, 1), melt=0.3)
    c.ball((0.25, -0.1, 0.25, 0.12))
    for i in range(5):
        out, z = 0.62 + 0.17 * i, 0.15 - 0.14 * i
        tip = (out + 0.12, -0.75 + 0.27 * i, z, 0.02)
        c.limb(
            (0.04, 0.62, z + 0.1, 0.11), (out + 0.35, 0.85 + 0.13 * i, z, 0.15),
            (out - 0.45, -0.4 + 0.15 * i, z, 0.09), tip, stuff=HORN, melt=0.02,
        )  # fmt: skip
        c.ball((*tip[:3], 0.04), stuff=GLOW, melt=0.03)
    c.ball(c.on(0, 0.36, 0.05), (0.8, 1.5, 1), GLOW, 0.02)
    c.eye(0.21, 0.07, 0.135, 0.28)
    c.limb(c.on(0, 0.08, 0.02, -0.02), c.on(0, -0.17, 0.04, 0.03), melt=0.06)
    c.mouth(0, -0.36, 0.13, 0.038, 0.1)
    return c


def _oorxx() -> Clay:
    c = Clay("#2450b8", "#dfe9f2", "#9fd0ff", "#60e0ff", "#ffc030", pupil=(0.4, 0.4), gloss=0.9)
    c.scales, c.limp, c.spots = (18, 0.2), 1.6, 0.7
    c.limb((0, -0.3, -0.3, 0.4), (0, -1.2, -0.4, 0.3), (0, -2.1, -0.4, 0.06), ribs=0.01)
    c.ball((0, 0.12, 0, 0.5), (1.35, 0.9, 1))
    c.ball((0, -0.22, 0.1, 0.42), (1.3, 0.8, 1), BELLY)
    for i in range(5):
        tip = (1.42 - 0.035 * i * i, 0.6 - 0.33 * i, -0.2, 0.02)
        c.limb((0.4, 0, -0.15, 0.26), (1.0, 0.3 - 0.14 * i, -0.2, 0.24), tip, flat=0.4, melt=0.1)
        c.ball((*tip[:3], 0.035), stuff=GLOW, melt=0.03)
    c.limb((0, 0.4, 0.2, 0.09), (0, 0.75, 0, 0.08), (0, 1.05, -0.3, 0.01), stuff=HORN)
    c.limb((0.45, -0.3, 0.35, 0.06), (0.75, -0.55, 0.5, 0.04), (0.5, -0.8, 0.5, 0.012), stuff=HORN)
    c.eye(0.38, 0.17, 0.16, -0.1, 0.3)
    c.nostrils(0.08, 0.0, 0.022)
    c.mouth(0, -0.22, 0.36, 0.03, 0.17)
    return c


def _antenna() -> Clay:
    c = Clay("#8cc030", "#f4eea0", "#e07828", "#fff070", "#8a4a18", pupil=(0.4, 0.4), lids=0.92)
    c.limp, c.teeth = 1.6, (0.03, 0.0)
    c.bust(0.1, 0.42, 0.015)
    c.ball((0, -0.05, 0, 0.48), (1.15, 0.95, 1))
    c.ball((0.27, -0.27, 0.24, 0.19), stuff=BELLY, melt=0.12)
    for knots in (
        ((0.15, 0.35, 0, 0.055), (0.15, 1.15, 0, 0.03), (0.62, 0.92, 0.1, 0.02)),
        ((0.38, 0.22, 0, 0.05), (0.7, 0.8, 0, 0.03), (1.02, 0.42, 0.1, 0.02)),
        ((0.5, -0.05, 0, 0.045), (0.85, 0.2, 0, 0.025), (0.98, -0.15, 0.1, 0.015)),
    ):
        c.limb(*knots, stuff=HORN, ribs=0.008)
        c.ball((*knots[-1][:3], 2 * knots[0][3]), stuff=GLOW, melt=0.03)
    c.eye(0.22, 0.05, 0.19, -0.12, 0.15)
    c.mouth(0, -0.31, 0.13, 0.025, 0.11)
    return c


def _yukas() -> Clay:
    c = Clay("#c8902c", "#9c1830", "#f6e6b8", "#40e0ff", "#30c8e8", pupil=(0.1, 0.5), lids=0.42)
    c.scales, c.limp = (20, 0.45), 0.3
    c.bust(0.2, 0.8, 0.02)
    for i in range(6):
        x, y = math.sin(0.2 + 0.38 * i), math.cos(0.2 + 0.38 * i)
        c.limb((0.3 * x, 0.3 * y, -0.4, 0.2), (0.8 * x, 0.8 * y, -0.4, 0.19), stuff=BELLY, flat=0.2)
        c.limb((0, 0, -0.3, 0.06), (1.16 * x, 1.14 * y, -0.34, 0.012), stuff=HORN, melt=0.02)
    c.ball((0, 0.18, 0, 0.42), (1, 1.3, 1))
    c.ball((0, -0.3, 0.14, 0.28), (0.95, 1.2, 1), melt=0.2)
    c.limb((0.14, -0.16, 0.33, 0.05), (0.42, 0.02, 0.12, 0.06), melt=0.1)
    c.limb((0, -0.55, 0.28, 0.08), (0, -0.95, 0.35, 0.015), stuff=HORN, ribs=0.012)
    c.ball(c.on(0, 0.45, 0.06), (0.8, 1.4, 1), GLOW, 0.02)
    c.eye(0.2, 0.1, 0.12, 0.3)
    c.brow((0.06, 0.19, 0.035), (0.25, 0.32, 0.05), (0.42, 0.36, 0.02))
    c.limb(c.on(0, 0.2, 0.03), (0, -0.02, 0.62, 0.08), (0, -0.22, 0.52, 0.02), stuff=HORN)
    c.mouth(0, -0.38, 0.16, 0.024, 0.11)
    return c


def _sinox() -> Clay:
    c = Clay("#8fa4c4", "#dcc8d8", "#20284c", "#ffb040", "#ff9020", "#181018", (0.5, 0.12), 0.55)
    c.scales, c.spots = (12, 0.15), 0.45
    c.bust(0.13, 0.7)
    for i in range(4):
        c.limb(
            (0.1, -1.2, 0, 0.16),
            (0.5 + 0.15 * i, -0.45 - 0.16 * i, -0.4, 0.06),
            stuff=HORN,
            melt=0.01,
        )
    c.ball((0, 0.55, -0.05, 0.42), (1, 1.35, 1))
    c.ball((0, -0.25, 0.08, 0.27), (1, 1.5, 1), melt=0.3)
    c.limb((0, 0.1, 0.1, 0.25), (0.4, 0.08, 0.1, 0.1), (0.75, 0.18, 0.1, 0.12), melt=0.15)
    c.ball((0.78, 0.18, 0.12, 0.17), melt=0.1)
    for i in range(3):
        c.limb(
            c.on(0.04, -0.02 - 0.08 * i, 0.014, 0.04),
            c.on(0.17, 0.03 - 0.08 * i, 0.012, 0.04),
            melt=-0.02,
        )
        c.ball(c.on(0.14, 0.62 + 0.13 * i, 0.028), stuff=GLOW, melt=0.01)
    c.eye(0.78, 0.18, 0.135, 0.1)
    c.eye(0, 0.36, 0.12)
    c.mouth(0, -0.4, 0.14, 0.022, 0.11)
    return c


def _tricephal() -> Clay:
    c = Clay("#d8602c", "#f6cf90", "#482828", "#ffe070", "#58c838", lids=0.62, teeth=(0.03, 0.6))
    c.limp = 1.1
    c.bust(0.15, 0.72, 0.015)
    c.limb((0.3, -1.2, -0.2, 0.18), (0.85, -0.9, -0.2, 0.1), (0.82, -0.2, -0.1, 0.12), ribs=0.015)
    c.limb((0, -0.4, -0.2, 0.15), (0, 0.2, -0.1, 0.13), ribs=0.015)
    for x, y, size in ((0, 0.42, 0.38), (0.82, 0.0, 0.32)):
        c.ball((x, y, 0, size), (1, 1.05, 1), melt=0.06)
        c.ball((x, y - 0.75 * size, 0.1, 0.68 * size), (1.1, 0.9, 1), BELLY)
        for lean in (-0.6, 0, 0.6) if x else (0, 0.6):
            root, tip = ((x + lean * k * size, y + (k - 0.3 * lean**2) * size) for k in (0.9, 1.65))
            c.limb((*root, 0, 0.07), (*tip, 0, 0.008), stuff=HORN, melt=0.02)
        c.eye(x, y + 0.1 * size, 0.52 * size)
        c.mouth(x, y - 0.85 * size, 0.45 * size, 0.02, 0.1)
    return c


def _croolis_ulv() -> Clay:
    c = Clay("#8c2420", "#c87850", "#e8d8b0", "#ff8020", "#ffb010", "#401008", (0.2, 0.2), 0.55)
    c.scales, c.teeth = (17, 0.6), (0.06, 1.0)
    c.bust(0.36, 0.98)
    c.ball((0, 0.2, 0, 0.48), (1.05, 0.95, 1))
    c.ball((0, -0.33, 0.14, 0.38), (1.35, 0.9, 1))
    c.limb(
        (0.36, 0.42, 0, 0.17), (1.15, 0.3, 0, 0.15), (1.25, 0.85, 0.1, 0.08),
        (0.72, 1.1, 0.2, 0.008), stuff=HORN, melt=0.03, ribs=0.012,
    )  # fmt: skip
    c.limb((0.48, 0.05, 0, 0.1), (0.85, 0.1, -0.1, 0.015), flat=0.5)
    c.limb((0.8, -1.15, -0.1, 0.12), (1.1, -0.7, -0.1, 0.008), stuff=HORN, melt=0.03)
    c.eye(0.22, 0.12, 0.105, 0.3)
    c.brow((0.05, 0.17, 0.06), (0.25, 0.3, 0.09), (0.44, 0.3, 0.05))
    c.ball(c.on(0, -0.08, 0.11), (1.5, 0.8, 1), BELLY, 0.08)
    c.nostrils(0.08, -0.1, 0.04)
    c.mouth(0, -0.35, 0.3, 0.04, 0.18)
    c.limb(
        (0.36, -0.45, 0.4, 0.07),
        (0.56, -0.3, 0.55, 0.06),
        (0.5, 0.0, 0.55, 0.006),
        stuff=HORN,
        melt=0.03,
    )
    return c


def _croolis_var() -> Clay:
    c = Clay("#2c6c34", "#c8c860", "#e85820", "#d0ff40", "#ffe020", "#c87010", (0.08, 0.62), 0.55)
    c.scales, c.teeth, c.gloss = (15, 0.8), (0.075, 1.0), 0.7
    c.bust(0.28, 0.85, 0.012)
    c.ball((0, 0.22, 0, 0.46), (1.15, 1, 1))
    c.ball((0, -0.22, 0.3, 0.32), (1.15, 0.95, 1.3), melt=0.25)
    c.ball((0, -0.48, 0.3, 0.22), (1.2, 0.85, 1.3), BELLY, 0.08)
    for i in range(6):
        x, y, reach = math.sin(0.4 * i), math.cos(0.4 * i), 0.98 + 0.14 * (i % 2)
        root = (0.42 * x, 0.15 + 0.42 * y, -0.1, 0.11)
        bend = (0.85 * x, 0.1 + 0.7 * y, -0.1, 0.06)
        c.limb(root, bend, (reach * x, 0.3 + 0.78 * y, -0.1, 0.005), stuff=HORN, melt=0.05)
    c.eye(0.3, 0.13, 0.125, 0.4)
    c.eye(0.16, 0.4, 0.07, 0.4)
    c.brow((0.1, 0.14, 0.04), (0.28, 0.31, 0.06), (0.5, 0.32, 0.03))
    c.nostrils(0.08, -0.12, 0.03)
    c.mouth(0, -0.34, 0.31, 0.024, 0.2)
    return c


def _duplicate() -> Clay:
    c = Clay("#c4bcb0", "#86707c", "#23252e", "#ff3020", "#ff2818", "#0c0408", (0.14, 0.14), 0.6)
    c.scales, c.teeth, c.spots = (9, 0.12), (0.045, 0.1), 0.4
    c.bust(0.17, 0.8)
    c.limb((0.1, -1.25, 0, 0.2), (0.95, -1.2, -0.1, 0.26), stuff=HORN, melt=0.02, ribs=0.02)
    for i in range(3):
        c.limb(
            (0.4, 0.55 - 0.22 * i, -0.1, 0.05), (1.25 - 0.25 * i, 0.75 - 0.3 * i, -0.2, 0.05),
            (0.75 - 0.2 * i, -1.1, -0.3, 0.05), stuff=HORN, melt=0.02, ribs=0.012,
        )  # fmt: skip
    c.ball((0, 0.33, 0, 0.5), (0.98, 1.08, 1))
    c.ball((0, -0.27, 0.14, 0.28), (1, 1.45, 1), melt=0.2)
    c.limb((0.2, -0.06, 0.36, 0.06), (0.41, 0.04, 0.15, 0.06), melt=0.08)
    c.ball((0.35, -0.3, 0.36, 0.13), (1, 1.4, 1), melt=-0.1)
    c.ball(c.on(0.2, 0.12, 0.12, 0.03), (1.15, 0.95, 1), BELLY, -0.06)
    c.eye(0.2, 0.12, 0.1, 0.15, -0.4)
    c.brow((0.05, 0.22, 0.04), (0.22, 0.31, 0.05), (0.38, 0.24, 0.03))
    c.limb(c.on(0, 0.17, 0.025), c.on(0, -0.13, 0.05, 0.06), melt=0.06)
    for i in range(3):
        c.ball(c.on(0.3 + 0.05 * i, 0.66 - 0.11 * i, 0.03), stuff=GLOW, melt=0.01)
    c.mouth(0, -0.36, 0.17, 0.022, 0.13)
    return c


def _migrax() -> Clay:
    c = Clay("#7c7428", "#e8c888", "#ffc030", "#40ff90", "#f0a818", "#584010", (0.55, 0.16), 0.5)
    c.scales, c.spots, c.gloss = (11, 0.9), 0.7, 0.8
    c.bust(0.5, 0.95)
    c.ball((0, 0.05, 0, 0.52), (1.45, 0.9, 1))
    c.ball((0, -0.4, 0.1, 0.42), (1.6, 0.75, 1), BELLY, 0.1)
    c.ball((0, -0.72, 0.05, 0.34), (1.6, 0.65, 1), BELLY, 0.04)
    c.ball((0.68, -0.22, 0.05, 0.24), melt=0.1)
    c.ball((0.38, 0.5, 0.12, 0.25), melt=0.12)
    for i in range(6):
        c.ball((0.135 * i, -1.12 + 0.015 * i * i, 0.36 - 0.03 * i, 0.075), stuff=HORN, melt=0.005)
    for x, top in ((0, 1.0), (0.13, 0.92)):
        c.limb((0.6 * x, 0.5, 0, 0.08), (x, top, 0, 0.015), stuff=HORN, melt=0.02)
        c.ball((x, top, 0, 0.04), stuff=GLOW, melt=0.01)
    c.eye(0.38, 0.5, 0.18, -0.1)
    c.nostrils(0.09, 0.14, 0.028)
    c.mouth(0, -0.15, 0.56, 0.045, 0.22)
    return c


def _buggol() -> Clay:
    c = Clay("#4c2890", "#28b0a8", "#181828", "#70ffb0", "#30e878", "#086040", (0.1, 0.1), 1.0)
    c.scales, c.gloss, c.limp, c.teeth = (7, 0.35), 1.0, 0.6, (0.04, 1.0)
    c.bust(0.17, 0.7, 0.03)
    c.ball((0, 0.22, 0, 0.44), (1.25, 1, 1))
    c.ball((0, -0.25, 0.15, 0.25), (1, 1.3, 1), melt=0.25)
    c.limb(
        c.on(0, 0.55, 0.05),
        c.on(0, 0.2, 0.08, 0.06),
        c.on(0, -0.17, 0.07),
        stuff=BELLY,
        ribs=0.018,
        melt=0.03,
    )
    c.limb(
        (0.15, 0.55, 0.1, 0.045),
        (0.3, 1.3, 0, 0.03),
        (0.9, 1.15, 0, 0.03),
        (1.15, 0.65, 0, 0.012),
        stuff=BELLY,
        ribs=0.012,
    )
    c.limb(
        (0.26, -0.18, 0.2, 0.1),
        (0.68, -0.55, 0.35, 0.09),
        (0.1, -0.8, 0.45, 0.008),
        stuff=HORN,
        melt=0.03,
    )
    c.limb((0.38, -0.52, 0.35, 0.04), (0.22, -0.56, 0.42, 0.005), stuff=HORN, melt=0.02)
    c.eye(0.4, 0.2, 0.25, 0.5, 0.1)
    c.eye(0.15, 0.52, 0.055, 0, 0.4)
    c.mouth(0, -0.37, 0.13, 0.025, 0.13)
    return c


def _robhead() -> Clay:
    c = Clay("#8c98a8", "#303640", "#d09030", "#30d0ff", "#30d0ff", "#04101c", (0.2, 0.2), 0.85)
    c.scales, c.gloss, c.spots, c.teeth = (3.2, 0.22), 1.0, 0.15, (0.08, 0.0)
    c.limb((0, -0.3, -0.1, 0.17), (0, -1.5, -0.1, 0.17), stuff=BELLY, ribs=0.03)
    c.ball((0, -1.75, -0.1, 0.6), (1.6, 1, 1), melt=0.01)
    c.limb(
        (0.35, -0.3, -0.1, 0.04),
        (0.7, -0.8, 0, 0.04),
        (0.4, -1.3, 0.1, 0.04),
        stuff=HORN,
        ribs=0.01,
    )
    c.ball((0, 0.25, 0, 0.56), (1.05, 1, 0.9), melt=0.06)
    c.ball((0, -0.32, 0.1, 0.34), (1.25, 0.9, 1.1), melt=0.06)
    c.limb((0, 0.16, 0.38, 0.19), (0.32, 0.16, 0.3, 0.2), stuff=BELLY, melt=0.01)
    c.limb((0.55, 0.15, 0, 0.2), (0.66, 0.15, 0, 0.14), stuff=HORN, melt=0.01, ribs=0.03)
    c.limb((0.72, 0.2, 0, 0.025), (0.82, 0.95, 0, 0.012), melt=0.01)
    c.ball((0.82, 0.95, 0, 0.05), stuff=GLOW, melt=0.01)
    c.limb(
        (0, 0.48, 0.42, 0.07),
        (0, 0.85, 0.3, 0.09),
        (0, 0.85, -0.1, 0.07),
        stuff=HORN,
        melt=0.01,
        ribs=0.02,
    )
    for x, y in ((0.2, 0.55), (0.36, 0.48), (0.34, -0.33)):
        c.ball(c.on(x, y, 0.032), stuff=HORN, melt=0.005)
    c.eye(0.27, 0.16, 0.135, 0, 0.7)
    c.mouth(0, -0.31, 0.23, 0.03, 0.15)
    return c


def _kingpak() -> Clay:
    c = Clay("#f04c88", "#ffd860", "#40c8e8", "#a0fff0", "#2878e8", "#fff8f0", (0.26, 0.26), 0.95)
    c.teeth, c.limp, c.spots = (0.08, 0.0), 1.5, 0.8
    c.bust(0.2, 0.55)
    c.ball((0, -0.1, 0, 0.55), (1.2, 0.95, 1))
    c.ball((0.46, -0.08, 0.3, 0.16), stuff=BELLY, melt=0.1)
    c.limb((0.2, 0.3, 0, 0.1), (0.2, 0.65, 0, 0.05), (0.46, 0.75, 0.05, 0.07), ribs=0.008)
    c.ball((0.48, 0.78, 0.08, 0.21), melt=0.06)
    for i in range(3):
        tip = (1.0 - 0.04 * i * i, 0.2 - 0.3 * i, -0.1, 0.06)
        c.limb((0.55, -0.1 * i, -0.1, 0.04), tip, stuff=HORN)
    c.limb((0, 0.4, 0, 0.05), (0, 0.72, 0, 0.015), stuff=HORN)
    c.ball(c.on(0, 0.1, 0.1, 0.03), stuff=HORN, melt=0.03)
    c.eye(0.48, 0.78, 0.175, -0.15)
    c.mouth(0, -0.2, 0.38, 0.05, 0.26)
    return c


def _tromp() -> Clay:
    c = Clay("#7880c0", "#f0a8b0", "#fff0d0", "#ffe080", "#c87020", pupil=(0.36, 0.36))
    c.scales, c.limp = (22, 0.4), 1.0
    c.bust(0.28, 0.8)
    c.ball((0.82, 0.35, -0.2, 0.46), (1, 1.25, 0.25), melt=0.04)
    c.ball((0.72, -0.15, -0.2, 0.26), (1, 1.3, 0.35), melt=0.05)
    c.ball((0.84, 0.3, -0.05, 0.35), (1, 1.3, 0.35), BELLY, -0.05)
    c.ball((0, 0.3, 0, 0.5), (1, 1.05, 1))
    c.ball((0.22, -0.1, 0.12, 0.27))
    c.limb((0, 0.2, 0.35, 0.17), (0, -0.1, 0.7, 0.11), (0, -0.4, 0.7, 0.1), ribs=0.014, melt=0.12)
    c.ball((0, -0.47, 0.74, 0.17), (1.2, 0.9, 0.7), melt=0.08)
    c.limb(
        (0.28, -0.22, 0.3, 0.06),
        (0.4, -0.6, 0.45, 0.05),
        (0.62, -0.48, 0.5, 0.008),
        stuff=HORN,
        melt=0.02,
    )
    for x in (0, 0.1):
        c.limb((x, 0.78, 0, 0.03), (2.2 * x, 1.02 - x, 0, 0.012), melt=0.04)
        c.ball((2.2 * x, 1.02 - x, 0, 0.04), stuff=GLOW, melt=0.01)
    c.eye(0.27, 0.3, 0.125, -0.2, 0.1)
    c.mouth(0, -0.46, 0.14, 0.035, 0.12)
    return c


def _tubular_brain() -> Clay:
    c = Clay("#48789c", "#f08c98", "#d8f0e8", "#c880ff", "#b050f0", pupil=(0.26, 0.26), lids=0.85)
    c.gloss, c.limp, c.teeth = 0.9, 0.9, (0.035, 0.0)
    c.bust(0.12, 0.5, 0.02)
    c.ball((0, 0.5, -0.1, 0.52), (1.3, 0.95, 0.9), BELLY)
    for i in range(7):
        x, y = math.sin(0.13 + 0.27 * i), math.cos(0.13 + 0.27 * i)
        knots = [
            c.on(1.3 * out * x + sway * y, 0.42 + out * y - sway * x, 0.075)
            for out, sway in ((0.12, 0), (0.26, 0.26), (0.4, -0.26), (0.56, 0.03))
        ]
        c.limb(*knots, stuff=BELLY, melt=0.005)
    for out in (0.0, 0.22):
        tip = (0.62 + 2 * out, -0.62 + out, 0, 0.035)
        c.limb(
            (0.6, 0.25, -0.1, 0.06),
            (1 + out, 0.1, 0, 0.05),
            (0.45 + out, -0.3, 0, 0.04),
            tip,
            stuff=BELLY,
            ribs=0.008,
            melt=0.02,
        )
        c.ball((*tip[:3], 0.06), stuff=GLOW, melt=0.02)
    c.ball((0, -0.08, 0.15, 0.4), (1.05, 1.15, 1), melt=0.06)
    c.eye(0, 0.03, 0.22)
    c.mouth(0, -0.35, 0.16, 0.028, 0.11)
    return c


_MODELLERS: dict[str, Callable[[], Clay]] = {
    "izwal": _izwal, "ondoyante": _ondoyante, "oorxx": _oorxx, "antenna": _antenna,
    "yukas": _yukas, "sinox": _sinox, "tricephal": _tricephal, "croolis-ulv": _croolis_ulv,
    "croolis-var": _croolis_var, "duplicate": _duplicate, "migrax": _migrax, "buggol": _buggol,
    "robhead": _robhead, "kingpak": _kingpak, "tromp": _tromp, "tubular-brain": _tubular_brain,
}  # fmt: skip


@cache
def look_of(race: str) -> Clay:
    return _MODELLERS[race]()
