"""`subprocess` for tests: each process has a time limit, and the signals that a terminal gives.

A child would inherit what the test run ignores: a hang-up under nohup, and Ctrl-C after `&`.
"""

import signal
import subprocess
import threading
from functools import partial

from flyby.base.interrupts import STOP_SIGNALS

LIMIT = 300  # seconds; for a hang, and no measure of speed


def _prepare(then):
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    if then:
        then()


class Popen(subprocess.Popen):
    """Is killed after `limit` seconds, or by a failure in its `with` block."""

    def __init__(self, command, *, limit=LIMIT, preexec_fn=None, **options):
        super().__init__(command, preexec_fn=partial(_prepare, preexec_fn), **options)
        self._watch = threading.Timer(limit, self.kill)
        self._watch.daemon = True
        self._watch.start()

    def wait(self, timeout=None):
        status = super().wait(timeout)
        self._watch.cancel()
        return status

    def __exit__(self, kind, *exception):
        if kind:
            self.kill()
        return super().__exit__(kind, *exception)


def run(command, *, timeout=LIMIT, preexec_fn=None, **options):
    prepare = partial(_prepare, preexec_fn)
    return subprocess.run(command, timeout=timeout, preexec_fn=prepare, **options)


def check_output(command, **options):
    return run(command, stdout=subprocess.PIPE, check=True, **options).stdout
