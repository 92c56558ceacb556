"""`--help`, with its flags under headings, so that the few that everyone needs come first."""

import click

# A command lists the flags that it has, in this order. Those named nowhere come last.
HEADINGS = {
    "To begin with": "--output --terrain --seed --mode --time --weather --size --seconds",
    "The picture": "--quality --exposure --sun --retro --hud --no-hud",
    "The flight": (
        "--view --autopilot --ambient --free --land --move --start --speed --clearance --fov"
        " --loop --smooth --wrap --rocket --radius"
    ),
    "Real ground": (
        "--ground --download --image --spacing --heights --feet --exaggerate --detail --sea --units"
    ),
    "Frames and files": "--at --fps --shutter --camera --corner --record",
    "The window": "--fullscreen --monitor --invert",
}
_REST = "Other options"
_LONGEST_FLAG = 30  # letters; the help of a longer one begins on the next line


class Grouped(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = {
            max(param.opts, key=len): row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx))
        }
        sections = {
            heading: [left.pop(flag) for flag in flags.split() if flag in left]
            for heading, flags in HEADINGS.items()
        }
        for heading, rows in (sections | {_REST: list(left.values())}).items():
            if rows:
                with formatter.section(heading):
                    padded = [(flag.ljust(_LONGEST_FLAG), text) for flag, text in rows]
                    formatter.write_dl(padded, _LONGEST_FLAG)
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)
