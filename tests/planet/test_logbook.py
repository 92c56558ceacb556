import json
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

import pytest

from flyby.planet.logbook import Entry, Logbook, logbook_path
from flyby.planet.logbook_file import locked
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
    ("right", "slip"),
    [
        ('"destroyed": true', '"destroyed": true,,'),
        ('"wanted": "destroy"', '"wanted": "destroy",'),
        ('"wanted": "destroy"', '"wanted": "hug"'),
        ('"told": true', '"tolled": true'),
        ('"told": true', '"told": True'),
        ('"scores": {', '"scores": {"1@0.02": -1,'),
        ('"torka": {', '"": {'),
        ('"passenger": "torka"', '"passenger": " "'),
        ('"version": 1', '"notes": "mine", "version": 1'),
        pytest.param("{", "[" * 100_000, id="deep"),
    ],
)
def test_a_slip_is_named_by_its_line_and_left_to_be_mended(logbook_file, right, slip):
    text = json.dumps(VERSION_1, indent=1, sort_keys=True)
    line = text[: text.index(right)].count("\n") + 1
    logbook_file.write_text(slipped := text.replace(right, slip, 1))
    book = Logbook(logbook_file)
    book.write(8, told=True)
    book.write(9, told=True)
    (notice,) = book.notices
    assert f"{logbook_file}, line {line}: " in notice
    assert logbook_file.read_text() == slipped

    logbook_file.write_text(text)
    book.write(10, told=True)
    assert set(Logbook(logbook_file).pages()) == {7, 8, 9, 10, "torka"}


def test_an_empty_file_is_an_empty_logbook(logbook_file):
    logbook_file.touch()
    book = Logbook(logbook_file)
    book.write(7, told=True)
    assert (book.notices, set(Logbook(logbook_file).pages())) == ([], {7})


def test_every_change_of_several_flybys_at_once_is_kept(logbook_file, tmp_path):
    (link := tmp_path / "link.json").symlink_to(logbook_file)
    code = (
        "import sys; from flyby.planet.logbook import *; from pathlib import Path\n"
        "book = Logbook(Path(sys.argv[1])); print(flush=True); input()\n"
        "for n in range(50): book.flag(7, [f'{sys.argv[2]} {n}'], [])"
    )
    with ExitStack() as stack:
        writers = [
            stack.enter_context(
                processes.Popen([sys.executable, "-c", code, path, name], stdin=PIPE, stdout=PIPE)
            )
            for path, name in zip((logbook_file, link) * 2, "abcd", strict=True)
        ]
        for writer in writers:
            writer.stdout.readline()
        for writer in writers:
            writer.stdin.write(b"\n")
            writer.stdin.flush()
    assert len(Logbook(logbook_file).page(7).flags) == 200


def test_a_change_that_another_flyby_holds_up_is_saved_with_the_next(logbook_file, monkeypatch):
    monkeypatch.setattr("flyby.planet.logbook_file.PATIENCE", 0.01)
    book = Logbook(logbook_file)
    with locked(logbook_file):
        book.write(7, told=True)
    assert "another flyby" in book.notices[0] and not logbook_file.exists()
    book.write(8, told=True)
    assert set(Logbook(logbook_file).pages()) == {7, 8}


@pytest.mark.parametrize("content", [json.dumps(VERSION_1), "{,"])
def test_starting_afresh_writes_through_a_link(logbook_file, tmp_path, content):
    (real := tmp_path / "synced" / "book.json").parent.mkdir()
    real.write_text(content)
    logbook_file.symlink_to(real)
    book = Logbook(logbook_file)
    book.start_afresh()
    book.write(8, told=True)
    assert logbook_file.is_symlink() and set(Logbook(real).pages()) == {8}
    assert real.with_name("book-old-1.json").read_text() == content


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
    logbook_file.write_text(
        json.dumps(VERSION_1, indent=1).replace("840", "840.0"), encoding, newline="\r\n"
    )
    book = Logbook(logbook_file)
    assert (book.passenger, book.notices) == ("torka", [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_it_lives_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("FLYBY_LOGBOOK")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    Logbook(logbook_path()).write(7, told=True)
    assert [*tmp_path.rglob("*.json")] == [tmp_path / "flyby" / "logbook.json"]
