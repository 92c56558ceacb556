"""`flyby lab`: the engine step by step, and a terrain designed by hand."""

from typing import TYPE_CHECKING

import click

from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import options
from flyby.lab import check_widgets
from flyby.model.look import AUTO, QUALITIES

if TYPE_CHECKING:
    from flyby.viewer.session import Session


@click.command()
@click.option(
    "--terrain",
    metavar="NAME|FILE",
    help="A name from `flyby terrains`, or a TOML file.  [default: rugged mountains]",
)
@options.seed_option
@options.size_option
@click.option("--quality", type=options.name_of("quality", QUALITIES), help="[default: auto]")
@options.fullscreen_option
@options.wrap_option
@options.mute_option
def lab(
    *,
    terrain: str | None,
    seed: Seed | None,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    wrap: bool,
    mute: bool,
) -> None:
    """See how the landscape grows, step by step, and design a terrain by hand."""
    check_widgets()

    from flyby.ground.terrains.lookup import find_terrains
    from flyby.lab.design import FIRST_TERRAIN

    first = FIRST_TERRAIN if terrain is None else find_terrains(terrain)[0]
    chosen = options.chosen_seed(seed)

    from flyby.planet.logbook import Logbook, logbook_path
    from flyby.viewer.loop import run
    from flyby.viewer.scenes.lab import LabScene
    from flyby.viewer.scenes.scene import SessionState
    from flyby.viewer.session import Session

    def make_session() -> "Session":
        shared = SessionState(wraps=wrap, logbook=Logbook(logbook_path()), terrain=terrain)
        return Session(LabScene(shared, first, chosen), options.notice, muted=mute)

    run(make_session, size, quality or AUTO, fullscreen)
