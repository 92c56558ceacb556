import pytest

import flyby
from tests.director.tracks.helpers import hairpins, points, read, waypoint, write_tiles
from tests.director.tracks.server import TileServer


@pytest.fixture(scope="package")
def tiles(tmp_path_factory):
    return write_tiles(tmp_path_factory.mktemp("ground"))


@pytest.fixture(scope="package")
def world(tiles):
    return flyby.World.from_heightmap(tiles, "mountains")


@pytest.fixture(scope="package")
def climb(tmp_path_factory):
    signs = waypoint("Summit", 5, 5) + waypoint("Elsewhere", 3000, 3000)
    return read(tmp_path_factory.mktemp("climb"), points(hairpins(), times=4.0), before=signs)


@pytest.fixture
def server(monkeypatch, tmp_path):
    """With a cache of the test's own, and no proxy between."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = TileServer()
    yield server
    server.end()
