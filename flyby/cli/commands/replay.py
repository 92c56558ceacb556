"""`flyby replay`: play a recording in the window."""

from pathlib import Path
from typing import Any

import click

from flyby.cli import options
from flyby.cli.commands.fly import fly
from flyby.cli.help import Grouped


@click.command(cls=Grouped)
@click.argument("file", type=Path)
@options.picture_options
@options.fullscreen_option
@options.mute_option
@click.pass_context
def replay(ctx: click.Context, /, **given: Any) -> None:
    """Play a recorded flight, with pause, seek and live switching of modes.

    This is the same as `flyby FILE`.
    """
    ctx.invoke(fly, **given)
