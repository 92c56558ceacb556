"""`python -m flyby` is the `flyby` command."""

from flyby.cli.main import main

main()
