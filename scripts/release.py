"""What the benchmarks share: a commit's tree beside this one, and the two run in turns.

A benchmark that is run in the other tree must keep to names that both have. Linux only.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[1]
SEED = 7


def command_line(doc: str) -> argparse.ArgumentParser:
    """It gives `trees`, the commit's and this one, `size` and `short`."""
    parser = argparse.ArgumentParser(description=doc, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", metavar="COMMIT", type=lambda commit: (unpacked(commit), ROOT))
    parser.add_argument("--size", type=lambda wh: [*map(int, wh.split("x"))], default="1280x720")
    parser.add_argument("--short", action="store_true", help="a minute or two, and less sure")
    return parser


def unpacked(commit: str) -> Path:
    """Kept between runs, with its compiled kernels."""
    git = ["git", "-C", ROOT]
    found = subprocess.run([*git, "rev-parse", "--verify", f"{commit}^0"], capture_output=True)
    if found.returncode:
        raise argparse.ArgumentTypeError(f"git knows no commit {commit!r}")
    folder = user_cache_path("flyby") / "releases" / found.stdout.decode().strip()
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output([*git, "archive", commit])
        unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
        subprocess.run(["tar", "-xC", unfinished], input=archive, check=True)
        unfinished.rename(folder)
    return folder


def environment(tree: Path, **changes: str) -> dict[str, str]:
    """For a Python that imports that tree's flyby, as a user's would."""
    return os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""} | changes


def in_turns(racers: Iterable[tuple[Path, list]], turns: int, **changes: str) -> list[list[float]]:
    """Runs this script as `--race JSON` for each tree and arguments, and gathers each one's times.

    A shared machine's speed drifts, so they take turns, and whatever one does in the background is
    stopped while another runs. The first turn loads and compiles, and is not counted.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with ExitStack() as stack:
        running = []
        for tree, arguments in racers:
            command = [sys.executable, sys.argv[0], "--race", json.dumps(arguments)]
            racer = subprocess.Popen(command, env=environment(tree, **changes), **pipes)
            running.append((stack.enter_context(racer), []))
            stack.callback(racer.kill)
        for turn in range(turns + 1):
            for racer, times in running:
                racer.send_signal(signal.SIGCONT)
                racer.stdin.write("\n")
                if not (line := racer.stdout.readline()):
                    sys.exit(f"{racer.args[-1]} ended early")
                racer.send_signal(signal.SIGSTOP)
                times += json.loads(line) if turn else []
    return [times for _, times in running]


def race_if_asked(racer) -> None:
    """`racer` takes the arguments given to `in_turns`, and yields the times of each turn."""
    if sys.argv[1:2] == ["--race"]:
        turns: Iterator[list[float]] = racer(*json.loads(sys.argv[2]))
        for _ in sys.stdin:
            print(json.dumps(next(turns)), flush=True)
        sys.exit()


def show(what: str, then: float, now: float, target: float | None, unit: str = "ms") -> None:
    """A figure in seconds over the one that it is held against."""
    scale, ratio = 1e3 if unit == "ms" else 1.0, now / then
    verdict = "" if target is None else f"  target {target:4.2f}{'  MISSED' * (ratio > target)}"
    figures = f"{scale * now:8.2f} over{scale * then:8.2f} {unit:2} ={ratio:5.2f}"
    print(f"{what:52}{figures}{verdict}", flush=True)
