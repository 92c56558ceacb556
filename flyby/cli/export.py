"""`flyby export`: writes a swath of the landscape for other programs."""

from pathlib import Path

import click

from flyby.base.constants import CURVES, SAMPLES
from flyby.base.files import replacing
from flyby.base.seeds import Seed
from flyby.cli.options import chosen_seed, seed_option, terrain_option
from flyby.export.formats import FORMATS, format_for
from flyby.terrain.builtin import TOUR
from flyby.terrain.lookup import find_route

_FORMATS_HELP = "\b\n" + "\n".join(
    f"{suffix}  {form.about}, {form.fewest} to {form.most:,} curves"
    for suffix, form in FORMATS.items()
)


@click.command(epilog=_FORMATS_HELP)
@terrain_option
@seed_option
@click.option(
    "--curves", type=int, default=CURVES, show_default=True, metavar="N", help="How many curves."
)
@click.option(
    "--first", type=int, default=0, show_default=True, metavar="K", help="The curve to start from."
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Its suffix chooses the format.",
)
def export(terrain: str | None, seed: Seed | None, curves: int, first: int, output: Path) -> None:
    """Export the ground as an array, a heightmap, a mesh or a drawing."""
    form = format_for(output, curves)

    from tqdm import tqdm

    from flyby.export.swath import Swath, check_first
    from flyby.terrain.world import World

    check_first(first)
    route = find_route(TOUR if terrain is None else terrain)
    with replacing(output) as scratch:
        world = World(route, chosen_seed(seed))
        # `disable=None` draws the bar on a terminal only.
        with tqdm(total=curves, unit="curve", leave=False, disable=None) as bar:
            swath = Swath(world, first, curves, bar.update)
            remark = form.write(swath, scratch)
    size = f"{swath.rows:,} x {SAMPLES} samples"
    click.echo(f"Wrote {click.format_filename(output)}: {size}, {remark}")
