"""Loads every kernel before a flight, so that none is compiled in the middle of one."""

from dataclasses import replace

from flyby.terrain.builtin import TERRAINS
from flyby.terrain.world import World


def warm_up() -> None:
    everything = replace(TERRAINS["canyon"], ridges=1, dunes=1, spires=1, beaches=1)
    world = World(everything)
    world.colours(1, 2)
    world.valley(0.0)
