"""Ground for a track, from a server on loopback."""

import numpy as np
import pytest

import flyby
from flyby.ground import download as downloads
from flyby.ground.download import Tile, download, tiles_for
from flyby.ground.heightmap.earth import Frame, WebMercator
from tests.director.tracks.helpers import ALPS, DATE_LINE, ground, way

COARSE, FINE, OTHER = Tile(9, 267, 181), Tile(12, 2139, 1448), Tile(12, 2139, 1449)
ZOOMS = [[COARSE], [FINE, OTHER]]
FAULTS = [404, 403, 503, "slow", "cut off", "short", "page", "photograph"]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(downloads, "RETRIES", 1)


def cached(folder):
    return {Tile(*map(int, path.with_suffix("").parts[-3:])) for path in folder.rglob("*.png")}


def holds(tiles, frame, places):
    east, north = WebMercator().from_degrees(*frame.to_degrees(*np.transpose(places)))
    side = 2 ** tiles[0].zoom
    under = zip((east * side).astype(int) % side, (-north * side).astype(int), strict=True)
    return set(under) <= {tile[1:] for tile in tiles}


@pytest.mark.parametrize("frame", [ALPS, DATE_LINE, Frame(69.0, 19.0)])
@pytest.mark.parametrize(("length", "spacing"), [(3e3, 20), (40e3, 40), (400e3, 400)])
def test_tiles_are_fine_along_the_route_and_reach_the_horizon(frame, length, spacing):
    corners = np.array([(-1, -1), (1, 0.5), (0, 1)]) * length / 2
    horizon = min(max(60e3, 3 * length), 150e3)
    zooms = tiles_for(*frame.to_degrees(*corners.T), horizon)
    assert holds(zooms[-1], frame, way(corners, 100.0))
    assert 156_543 * np.cos(np.radians(frame.latitude)) / 2 ** zooms[-1][0].zoom < spacing
    assert holds(zooms[0], frame, 0.8 * horizon * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]))
    assert sum(map(len, zooms)) < 300


def test_a_track_too_wide_to_lie_flat_is_refused():
    with pytest.raises(flyby.FlybyError, match="spans more than 945 km"):
        tiles_for(np.array([45.0, 45.0]), np.array([0.0, 13.0]), 60e3)


def test_a_second_run_needs_no_network(server, capsys, tmp_path):
    files = download(server.url, ZOOMS)
    said = capsys.readouterr().err
    assert "downloading 3 of 3 tiles from 127.0.0.1" in said
    assert "secret" not in said
    assert files[0].parents[2].stat().st_mode & 0o077 == 0
    server.end()
    assert download(server.url, ZOOMS) == files
    assert (sorted(server.asked), capsys.readouterr().err) == ([COARSE, FINE, OTHER], "")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fine_tile_that_fails_is_neither_kept_nor_a_hole(
    server, capsys, tmp_path, monkeypatch, fault
):
    download(server.url, [[COARSE], [OTHER]])
    monkeypatch.setattr(downloads, "TIMEOUT", 0.2 if fault == "slow" else 15.0)
    server.fault = lambda name: fault
    world = flyby.World.from_heightmap(download(server.url, ZOOMS), detail=0)
    assert f"1 of the finer tiles did not come ({FINE}: the " in capsys.readouterr().err
    assert cached(tmp_path) == {COARSE, OTHER}
    places = way([(500, 500), (1500, 4000)], 50.0).T
    found = world.elevation(*world.locate(*ALPS.to_degrees(*places)))
    assert abs(found - ground(*places)).max() < 25

    monkeypatch.setattr(downloads, "TIMEOUT", 15.0)
    server.fault, server.asked = lambda name: None, []
    assert (len(download(server.url, ZOOMS)), server.asked) == (3, [FINE])


@pytest.mark.parametrize("fault", [503, "cut off"])
def test_a_passing_fault_is_tried_again(server, fault):
    server.fault = lambda name: fault if server.asked.count(name) == 1 else None
    assert len(download(server.url, ZOOMS)) == 3


def test_without_the_coarsest_tiles_there_is_no_ground(server, tmp_path):
    server.fault = lambda name: 404
    with pytest.raises(flyby.FlybyError, match=f"tile {COARSE} from 127.0.0.1: .* answered 404"):
        download(server.url, ZOOMS)
    assert (server.asked, cached(tmp_path)) == ([COARSE], set())


def test_a_damaged_tile_in_the_cache_is_fetched_again(server):
    path = download(server.url, ZOOMS)[1]
    whole = path.read_bytes()
    path.write_bytes(whole[:3000])
    download(server.url, ZOOMS)
    assert path.read_bytes() == whole


@pytest.mark.parametrize("source", ["hike.gpx", "file:///{z}/{x}/{y}.png", "http://127.0.0.1/{z}"])
def test_a_source_must_be_a_web_address_of_tiles(source):
    with pytest.raises(flyby.FlybyError, match="http or https address"):
        downloads.check_source(source)
