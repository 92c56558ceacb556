from pathlib import Path

import pytest

from flyby.base.errors import InputError
from flyby.ground.terrains.watch import TerrainWatcher

FPS = 60


class Flight:
    """Polls a watcher once a frame, on a clock of its own."""

    def __init__(self, path):
        self.path, self.now = path, 0.0
        self.watcher = TerrainWatcher(path, lambda: self.now)

    def fly(self, seconds=1.0):
        """The Hurst exponent, or the error, of each save that was reported."""
        reports = []
        for _ in range(round(seconds * FPS)):
            self.now += 1 / FPS
            try:
                if terrain := self.watcher.poll():
                    reports.append(terrain.hurst)
            except InputError as error:
                reports.append(str(error))
        return reports


@pytest.fixture
def flight(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("hurst = 1")
    return Flight(path)


def test_a_save_is_reported_once_within_half_a_second(flight):
    assert flight.fly() == []
    flight.path.write_text("hurst = 0.4")
    assert flight.fly(0.5) == [0.4]
    assert flight.fly() == []


def test_a_broken_save_is_reported_once_and_so_is_its_undoing(flight):
    flight.path.write_text("hurst = 0,4")
    (error,) = flight.fly(3)
    assert "mine.toml, line 1" in error
    flight.path.write_text("hurst = 1")
    assert flight.fly() == [1]


@pytest.mark.parametrize("clear", [Path.unlink, lambda path: path.write_text("")])
def test_an_editor_may_remove_or_empty_the_file_first(flight, clear):
    clear(flight.path)
    assert flight.fly(0.5) == []
    flight.path.write_text("hurst = 0.4")
    assert flight.fly() == [0.4]


def test_a_save_by_rename_is_seen_even_at_the_same_size(flight):
    draft = flight.path.with_suffix(".tmp")
    draft.write_text("hurst=0.4")
    draft.replace(flight.path)
    assert flight.fly() == [0.4]


def test_a_file_that_is_still_growing_is_not_read(flight):
    for part in ("hur", "hurst =", "hurst = 0.", "hurst = 0.4"):
        flight.path.write_text(part)
        assert flight.fly(0.1) == []
    assert flight.fly() == [0.4]


def test_a_file_that_stays_away_is_reported_once(flight):
    flight.path.unlink()
    (error,) = flight.fly(3)
    assert "cannot read" in error


def test_the_disk_is_asked_only_a_few_times_a_second(flight, monkeypatch):
    looks, stat = [], Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **how: looks.append(path) or stat(path, **how))
    flight.fly()
    assert 3 <= len(looks) <= 8
