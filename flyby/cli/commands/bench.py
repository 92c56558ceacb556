"""`flyby bench`: frame times on this machine."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from flyby.base import console
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import options

if TYPE_CHECKING:
    from flyby.bench.frames import Timing

_SEED = 7


@click.command()
@click.option(
    "--terrain",
    "terrains",
    metavar="NAME|FILE",
    multiple=True,
    default=["canyon"],
    help="May be given several times.  [default: canyon]",
)
@click.option("--seed", type=options.SEED, default=_SEED, help=f"[default: {_SEED}]")
@options.size_option
@click.option("--frames", type=click.IntRange(2, 100_000), default=240, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def bench(terrains: tuple[str, ...], seed: Seed, size: Size, frames: int, as_json: bool) -> None:
    """Time a flight in each mode and quality, and a high turn, against a full-screen floor."""
    from flyby.bench.flights import cameras_of
    from flyby.bench.frames import HITCH_TARGET, TARGETS, describe_gl, time_flight
    from flyby.ground.terrains.lookup import find_route
    from flyby.ground.world import World

    routes = {name: find_route(name) for name in terrains}
    machine = describe_gl(size)
    timings = []
    cases = [(name, case) for name in routes for case in TARGETS]
    for name, case in console.progress(cases, unit="case"):
        cameras = cameras_of(case[0], World(routes[name], seed, wraps=False), frames)
        # A new world, so that growing the ground is part of what is timed.
        world = World(routes[name], seed, wraps=False)
        timings.append(time_flight(name, world, cameras, size, case))
    if as_json:
        report = machine | {"hitch_target": HITCH_TARGET, "cases": [*map(asdict, timings)]}
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(f"{machine['renderer']}, {machine['path']} path, {size[0]}x{size[1]}")
        _print_table(timings)
        click.echo(f"Targets are for llvmpipe at 1280x720. The hitch's is {HITCH_TARGET}.")


def _print_table(timings: "list[Timing]") -> None:
    columns = ("median ms", "p99 ms", "floor ms", "x floor", "target", "hitch")
    click.echo(f"\n{'':38}" + "".join(f"{column:>10}" for column in columns))
    for t in timings:
        figures = (t.median_ms, t.p99_ms, t.floor_ms, t.floors, t.target, t.hitch)
        cells = "".join(f"{'-':>10}" if f is None else f"{f:10.2f}" for f in figures)
        click.echo(f"{f'{t.terrain} {t.flight} {t.mode} {t.quality}':38}{cells}")
        click.echo("    ms: " + ", ".join(f"{name} {ms:.2f}" for name, ms in t.passes_ms.items()))
