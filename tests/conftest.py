import os
import subprocess

import pytest

import flyby
from flyby.render.warmup import warm_up
from tests import processes
from tests.desktop import Desktop
from tests.slow import SlowTests

SIZE = (320, 180)


def pytest_addoption(parser):
    parser.addoption("--new-goldens", action="store_true", help="redraw tests/render/golden/")
    parser.addoption("--new-slow", action="store_true", help="rewrite tests/slow.txt from this run")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: named in tests/slow.txt")
    config.pluginmanager.register(SlowTests())


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Or whichever test came first would see the first launch's notice."""
    warm_up()


@pytest.fixture(autouse=True)
def logbook_file(monkeypatch, tmp_path_factory):
    """Each test's own, so that none touches the user's."""
    path = tmp_path_factory.mktemp("data") / "logbook.json"
    monkeypatch.setenv("FLYBY_LOGBOOK", str(path))
    return path


@pytest.fixture(scope="session")
def renderers():
    """One renderer for each quality. Without GL this fails, and so does each test that draws."""
    with flyby.Renderer(SIZE, "fast") as fast, flyby.Renderer(SIZE, "fine") as fine:
        yield {"fast": fast, "fine": fine}


@pytest.fixture(params=["fast", "fine"])
def renderer(request, renderers):
    return renderers[request.param]


@pytest.fixture(scope="session")
def display():
    """A virtual X display of the tests' own."""
    ours, theirs = os.pipe()
    command = ["Xvfb", "-displayfd", str(theirs), "-screen", "0", "1024x768x24", "-noreset"]
    server = processes.Popen(command, limit=24 * 3600, pass_fds=[theirs], stderr=subprocess.DEVNULL)
    os.close(theirs)
    with os.fdopen(ours) as pipe:
        number = pipe.readline().strip()
    assert number, "Xvfb did not start"
    yield f":{number}"
    server.terminate()
    server.wait()


@pytest.fixture
def desktop(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    yield desktop
    desktop.close()
