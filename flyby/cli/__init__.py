"""The `flyby` command: one module for each subcommand."""
