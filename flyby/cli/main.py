"""The entry point: finds the subcommand, and turns every known failure into a short message."""

import gc
import importlib
import io
import os
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from flyby.base import console
from flyby.base.compiling import reporting
from flyby.base.errors import FlybyError, InputError, choose
from flyby.base.interrupts import INTERRUPTED, interruptible
from flyby.cli.commands.fly import fly
from flyby.cli.help import Grouped
from flyby.cli.options import QUIET

# Each is the function of that name in the module of that name. Those modules import heavy
# libraries only inside their commands, so that `--help` answers at once.
COMMANDS = (
    "lab",
    "render",
    "scout",
    "replay",
    "export",
    "terrains",
    "planet",
    "say",
    "sfx",
    "bench",
    "doctor",
)


def _is_file(word: str) -> bool:
    """A command's name is the command, whatever files lie about."""
    like_a_path = any(mark in word for mark in (".", "/", os.sep))
    return word.strip().casefold() not in COMMANDS and (like_a_path or os.path.lexists(word))


class _Commands(Grouped, click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A file may stand in place of a command, anywhere among the options."""
        _, words, _ = self.make_parser(ctx).parse_args(list(args))
        if not (words and _is_file(words[0])):
            return super().parse_args(ctx, args)
        ctx.allow_interspersed_args = True
        file, *more = click.Command.parse_args(self, ctx, args)
        if more and not _is_file(more[0]):
            cure = f"flyby {more[0]} FILE" if more[0] in COMMANDS else "flyby FILE"
            raise InputError(f"{more[0]!r:.60} is one word too many. Write: {cure} [OPTIONS]")
        ctx.params["file"], ctx.args = Path(file), []
        ctx.params["adjoining"] = tuple(map(Path, more))
        return []

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = choose(cmd_name, COMMANDS, "command")
        module = importlib.import_module(f"flyby.cli.commands.{name}")
        command: click.Command = getattr(module, name)
        if QUIET not in command.params:
            command.params.append(QUIET)
        return command


@click.group(
    cls=_Commands,
    params=[*fly.params, QUIET],
    help=fly.help,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="flyby", message="flyby %(version)s")
@click.pass_context
def flyby(ctx: click.Context, /, **flags: Any) -> None:
    if ctx.invoked_subcommand is None:
        ctx.invoke(fly, **flags)
    elif any(ctx.get_parameter_source(flag) is ParameterSource.COMMANDLINE for flag in flags):
        raise InputError(f"put the options after the command: flyby {ctx.invoked_subcommand} ...")


class _CompileNotice:
    """Says once why the first launch is slow, and on a terminal shows how far it has got."""

    def __init__(self) -> None:
        self._told = False

    def __call__(self, share: float) -> None:
        text = "First launch: compiling the fractal engine"
        if console.watched():
            console.remark(f"{text}, {share:.0%}", end="\r")
        elif not self._told:
            console.remark(f"{text}.")
        self._told = True


def _run() -> int:
    try:
        with interruptible(), reporting(_CompileNotice()):
            return int(flyby.main(prog_name="flyby", standalone_mode=False) or 0)
    except click.ClickException as error:
        console.error(error.format_message())
        return error.exit_code
    except FlybyError as error:
        console.error(error)
        return error.exit_status
    except (click.Abort, KeyboardInterrupt) as stop:
        if isinstance(stop.__cause__, EOFError):  # click takes it for Ctrl-D, but nothing prompts
            raise stop.__cause__ from None
        return INTERRUPTED


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # a path that the locale cannot spell
    # flyby's matrices are 3 by 3, and idle BLAS threads would take cores from the rasteriser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing numba makes objects by the hundred thousand, and collecting often only slows that.
    gc.set_threshold(100_000)
    with console.standard_streams():
        sys.exit(_run())
