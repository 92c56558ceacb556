"""What a command prints never costs its result."""

import os
import pty
import subprocess
import termios
from contextlib import suppress

import pytest

from tests import processes
from tests.desktop import FLYBY, environment, run
from tests.video.helpers import pictures_of

# Each prints a seed before its work, and the film a notice of its odd size.
FILM = "render --mode wireframe --quality fast --size 33x18 --seconds 0.05 -o a.mp4"
EXPORT = "export --curves 2 -o a.npy"


@pytest.mark.parametrize(
    ("command", "fault"),
    [(FILM, "broken"), (FILM, "closed"), (EXPORT, "full"), ("planet -o a.svg", "broken")],
)
def test_a_result_is_made_when_nothing_can_be_printed(tmp_path, command, fault):
    def spoil():
        reading, writing = os.pipe()
        os.close(reading)
        for stream in (1, 2):
            os.dup2(os.open("/dev/full", os.O_WRONLY) if fault == "full" else writing, stream)
        if fault == "closed":
            os.closerange(0, 3)

    words = command.split()
    result = processes.run([*FLYBY, *words], cwd=tmp_path, env=environment(), preexec_fn=spoil)
    assert (result.returncode, [path.name for path in tmp_path.iterdir()]) == (0, words[-1:])
    assert command != FILM or len(pictures_of(tmp_path / "a.mp4")) == 3


@pytest.mark.parametrize("quiet", [(), ("--quiet",)])
def test_a_terminal_gets_a_progress_bar_unless_it_asks_for_quiet(tmp_path, quiet):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = {"stdout": theirs, "stderr": subprocess.STDOUT}
    processes.run([*FLYBY, *FILM.split(), *quiet], cwd=tmp_path, check=True, **streams)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert shown == b"" if quiet else all(word in shown for word in (b"Seed", b"3/3", b"Wrote"))


def test_a_redirected_stream_gets_notices_and_no_bar(tmp_path):
    said = run(*FILM.split(), "--seed", 1, cwd=tmp_path).stderr
    assert said == "flyby: video needs an even size, so this one is 34x18.\n"


@pytest.mark.parametrize("words", ["--quiet terrains canyn", "terrains -q canyn", "-q --mode x"])
def test_errors_are_never_quiet(words):
    result = run(*words.split())
    assert (result.returncode, result.stderr[:14]) == (2, "flyby: unknown")
