import json
import sys
from pathlib import Path

import pytest

from flyby.planet.logbook import Entry, Logbook, logbook_path
from flyby.planet.planet import make_planet
from tests import processes

VERSION_1 = json.loads((Path(__file__).parents[1] / "version-2" / "logbook.json").read_bytes())


@pytest.fixture(scope="module")
def planet():
    return make_planet(7)


def test_version_1_is_written_and_read_as_pinned(logbook_file, planet):
    book = Logbook(logbook_path())
    book.log_time(planet, planet.sites[1], 61.25)
    book.log_score(planet, planet.sites[0], 840)
    book.write("007", flags=frozenset({"met", "angry"}))
    book.write("Torka", destroyed=True, told=True, wanted="destroy")
    book.passenger = "torka"
    assert json.loads(logbook_file.read_bytes()) == VERSION_1
    again = Logbook(logbook_file)
    assert again.pages() == book.pages() and set(again.pages()) == {7, "torka"}
    assert (again.passenger, again.best_time(planet, planet.sites[1])) == ("torka", 61.25)
    assert again.notices == []


def test_only_the_best_is_kept_though_two_windows_write(logbook_file, planet):
    one, other, site = Logbook(logbook_file), Logbook(logbook_file), planet.sites[0]
    assert other.page(7) == Entry()
    assert one.log_time(planet, site, 50) and not other.log_time(planet, site, 60)
    assert other.log_score(planet, site, 500) and not one.log_score(planet, site, 400)
    assert one.log_time(planet, site, 40)
    assert Logbook(logbook_file).page(7) == Entry({"0@0.02": 40}, {"0@0.02": 500})


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00",
        b'{"version": 1, "planets": {"7": {"tim',
        b'{"version": 1, "planets": {"7": {"times": {"0@0.02": -1}}}}',
        b'{"version": 1, "planets": {"": {}}}',
        b'{"version": 1, "passenger": " "}',
        b'{"version": 1, "notes": "mine"}',
        pytest.param(b'{"a":' + b"[" * 100_000, id="deep"),
    ],
)
def test_a_damaged_one_is_set_aside_each_time(logbook_file, content):
    for number in (1, 2):
        logbook_file.write_bytes(content)
        book = Logbook(logbook_file)
        book.write(7, told=True)
        kept = logbook_file.with_name(f"logbook-damaged-{number}.json")
        assert kept.read_bytes() == content
        assert len(book.notices) == 1 and str(kept) in book.notices[0]
        assert Logbook(logbook_file).page(7).told


def test_one_from_a_later_version_is_left_alone(logbook_file):
    logbook_file.write_text(later := '{"version": 2, "planets": []}')
    book = Logbook(logbook_file)
    book.start_afresh()
    book.write(7, told=True)
    assert book.page(7).told and logbook_file.read_text() == later
    assert len(book.notices) == 1 and "later flyby" in book.notices[0]


def test_a_folder_that_cannot_be_written_costs_one_notice(logbook_file):
    logbook_file.touch()
    book = Logbook(logbook_file / "logbook.json")
    book.write(7, told=True)
    book.write(8, told=True)
    assert set(book.pages()) == {7, 8} and len(book.notices) == 1


def test_starting_afresh_keeps_the_old_one(logbook_file):
    logbook_file.write_text(json.dumps(VERSION_1))
    book = Logbook(logbook_file)
    book.start_afresh()
    assert book.pages() == Logbook(logbook_file).pages() == {} and book.passenger is None
    assert json.loads(logbook_file.with_name("logbook-old-1.json").read_bytes()) == VERSION_1


def test_a_death_while_saving_loses_only_that_entry(logbook_file):
    logbook_file.write_text(json.dumps(VERSION_1))
    dying = (
        "import os; from flyby.planet.logbook import *; os.fsync = lambda _: os._exit(9);"
        "Logbook(logbook_path()).write(8, told=True)"
    )
    assert processes.run([sys.executable, "-c", dying]).returncode == 9
    assert json.loads(logbook_file.read_bytes()) == VERSION_1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_an_editor_saved_opens(logbook_file, encoding):
    logbook_file.write_text(json.dumps(VERSION_1, indent=1), encoding, newline="\r\n")
    book = Logbook(logbook_file)
    assert (book.passenger, book.notices) == ("torka", [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_it_lives_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("FLYBY_LOGBOOK")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    Logbook(logbook_path()).write(7, told=True)
    assert [*tmp_path.rglob("*.*")] == [tmp_path / "flyby" / "logbook.json"]
