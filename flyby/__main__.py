"""The `flyby` command, and `python -m flyby`."""

import gc
import signal


def main() -> None:
    # Outside flyby's handler, Ctrl-C just ends the process. Python's would raise inside
    # an import, which prints a traceback or, in one of importlib's callbacks, is swallowed.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from flyby.cli import main

    try:
        main.main()
    finally:
        gc.freeze()  # or Python would collect all of numba on its way out, for 0.15 s


if __name__ == "__main__":
    main()
