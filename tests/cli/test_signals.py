"""Signals that strike at the worst moment, which each test's own command arranges."""

import os
import pty
import signal
import sys

import pytest

from flyby.base.interrupts import STOP_SIGNALS
from tests import processes
from tests.desktop import PATIENCE, environment, run, until

PROGRAM = """
import os, pathlib, signal, sys, time, weakref
from flyby.base.interrupts import postponed_interrupts
from flyby.base import console
import flyby.cli.commands.doctor, flyby.cli.main

def strike(*_):
    signal.raise_signal(signal.SIGINT)

def command():
{}

flyby.cli.commands.doctor.doctor.callback = command
sys.argv[1:] = ["doctor"]
flyby.cli.main.main()
"""
SWALLOWERS = {
    "a bare except": "try: strike()\nexcept BaseException: pass",
    "a finaliser": "weakref.finalize(set(), strike)",
}
AFTERWARDS = {
    "working": "while True: time.sleep(0.01)",
    "holding": "with postponed_interrupts() as stop:\n  while not stop.pending: time.sleep(0.01)",
}


def program(*parts):
    body = "\n".join(f"    {line}" for part in parts for line in part.split("\n"))
    return [sys.executable, "-c", PROGRAM.format(body)]


@pytest.mark.parametrize("afterwards", AFTERWARDS)
@pytest.mark.parametrize("swallower", SWALLOWERS)
def test_a_ctrl_c_that_is_swallowed_still_ends_the_command(swallower, afterwards):
    result = run(command=program(SWALLOWERS[swallower], AFTERWARDS[afterwards]))
    assert (result.returncode, result.stderr.strip()) == (130, "")


def test_tidying_up_after_ctrl_c_is_left_to_finish():
    result = run(command=program("try: strike()\nfinally: time.sleep(0.3); print('tidy')"))
    assert (result.returncode, result.stdout) == (130, "tidy\n")


def test_ctrl_c_inside_a_callback_of_the_first_imports_ends_it_quietly():
    code = """
import runpy, signal, sys, weakref
signal.signal(signal.SIGINT, signal.default_int_handler)
def hook(event, arguments):
    if event == "import" and arguments[0] == "click":
        weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
sys.addaudithook(hook)
runpy.run_module("flyby", run_name="__main__")
"""
    result = run("terrains", command=[sys.executable, "-c", code])
    assert (result.returncode, result.stdout, result.stderr) == (-signal.SIGINT, "", "")


@pytest.mark.parametrize("callback", ["loader", "resolve_includes", "make_uniform"])
def test_ctrl_c_inside_a_callback_from_moderngls_c_code_is_no_crash(display, callback):
    code = f"""
from flyby.render.gl.passes import Pass
from flyby.viewer.window import Window
sys.setprofile(lambda frame, event, _: frame.f_code.co_name == "{callback}" and strike())
Pass(Window((64, 64)).ctx, "post/split.frag")
"""
    result = run(command=program(code), DISPLAY=display)
    assert (result.returncode, result.stderr.strip()) == (130, "")


@pytest.mark.parametrize(
    "waiting",
    [
        "with postponed_interrupts() as stop:\n  ready()\n"
        "  while not stop.pending: time.sleep(0.01)\n"
        "  console.report('stopped'); pathlib.Path('kept').touch()",
        "try: ready(); time.sleep(999)\n"
        "finally: console.notice('stopped'); pathlib.Path('kept').touch()",
    ],
    ids=["holding", "working"],
)
def test_when_the_terminal_closes_the_command_tidies_up_and_printing_does_no_harm(
    tmp_path, waiting
):
    ours, theirs = pty.openpty()
    with processes.Popen(
        program("ready = pathlib.Path('ready').touch", waiting),
        cwd=tmp_path,
        env=environment(),
        preexec_fn=lambda: os.login_tty(theirs),
    ) as process:
        try:
            os.close(theirs)
            until((tmp_path / "ready").exists, "the command")
            os.close(ours)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()
    assert (tmp_path / "kept").exists()


def test_under_nohup_a_hang_up_is_ignored():
    result = run(*program("signal.raise_signal(signal.SIGHUP); print('on')"), command=["nohup"])
    assert (result.returncode, result.stdout) == (0, "on\n")


@pytest.mark.parametrize("number", STOP_SIGNALS)
def test_a_process_gets_the_signals_that_the_test_run_ignores(number):
    code = f"import signal; signal.raise_signal({number})"
    earlier = signal.signal(number, signal.SIG_IGN)
    try:
        assert run(command=[sys.executable, "-c", code]).returncode == -number
    finally:
        signal.signal(number, earlier)
