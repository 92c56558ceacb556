"""The entry point: finds the subcommand, and turns every known failure into a short message."""

import importlib
import signal
import sys

import click

from flyby.errors import FlybyError, choose

# Each is the function of that name in the module of that name. Those modules import heavy
# libraries only inside their commands, so that `--help` answers at once.
COMMANDS = ("render", "export", "terrains", "say", "sfx")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = choose(cmd_name, COMMANDS, "command")
        command: click.Command = getattr(importlib.import_module(f"flyby.cli.{name}"), name)
        return command


@click.group(cls=_Commands)
def flyby() -> None:
    """Fly over an endless fractal landscape."""


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(flyby.main(prog_name="flyby", standalone_mode=False))
    except click.ClickException as error:
        click.echo(f"flyby: {error.format_message()}", err=True)
        sys.exit(error.exit_code)
    except FlybyError as error:
        click.echo(f"flyby: {error}", err=True)
        sys.exit(error.exit_status)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
