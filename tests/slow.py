"""Marks as `slow` the tests named in slow.txt, which a whole run with `--new-slow` rewrites."""

from collections import Counter
from pathlib import Path

import pytest

LIST = Path(__file__).with_name("slow.txt")
QUICK_SHARE = 1 / 7  # of the tests' time. Collecting and shared fixtures bring it to a fifth.


def function_of(test):
    return test.nodeid.partition("[")[0]


def slowest(seconds):
    """All but the quickest tests, among which is one of every package."""
    left, packages = QUICK_SHARE * sum(seconds.values()), set()
    for name in sorted(seconds, key=seconds.get):
        left -= seconds[name]
        package = Path(name.partition("::")[0]).parent
        if left < 0 and package in packages:
            yield name
        packages.add(package)


class SlowTests:
    def __init__(self):
        self._seconds = Counter()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        names = set(LIST.read_text(encoding="utf-8").split())
        for item in items:
            if function_of(item) in names:
                item.add_marker("slow")

    def pytest_runtest_logreport(self, report):
        self._seconds[function_of(report)] += report.duration

    def pytest_sessionfinish(self, session):
        # Under xdist, only the controller has every report.
        if session.config.getoption("--new-slow") and not hasattr(session.config, "workerinput"):
            lines = "".join(f"{name}\n" for name in sorted(slowest(self._seconds)))
            LIST.write_text(lines, encoding="utf-8")
