import errno
import os
from pathlib import Path

import pytest

from flyby.base.errors import InputError, MachineError
from flyby.base.files import check_not_input, check_writable, replacing


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("exists", [True, False])
def test_a_symbolic_link_is_written_through(tmp_path, exists):
    (tmp_path / "far").mkdir()
    if exists:
        (tmp_path / "far/target").write_text("old")
    link = tmp_path / "link.npy"
    link.symlink_to("far/target")
    write(link, "new")
    assert link.is_symlink()
    assert contents(tmp_path / "far") == {"target": "new"}


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "a").touch(0o600)
    write(tmp_path / "a", "new")
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("act", [check_writable, lambda path: write(path, "new")])
def test_what_is_no_ordinary_file_is_refused_and_left_alone(tmp_path, act):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    (tmp_path / "loop").symlink_to("loop")
    causes = {"link": "a pipe", "loop": "symbolic links", "": "a folder", "no/a": "No such"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"cannot write .*{cause}"):
            act(tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "loop", "pipe"]
    assert (tmp_path / "pipe").is_fifo()


def test_a_failure_or_a_mere_check_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    check_writable(tmp_path / "a")
    with pytest.raises(MachineError, match="Free some space"), replacing(tmp_path / "a"):
        raise OSError(errno.ENOSPC, "full")
    assert contents(tmp_path) == {"a": "old"}


def test_a_finished_file_that_cannot_take_its_place_is_kept_and_named(tmp_path, monkeypatch):
    def as_on_windows(self, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    (tmp_path / "a.mp4").write_text("playing")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    for number in (2, 3):
        with pytest.raises(MachineError, match=rf"kept as .*a-{number}\.mp4"):
            write(tmp_path / "a.mp4", f"take {number}")
    assert contents(tmp_path) == {"a.mp4": "playing", "a-2.mp4": "take 2", "a-3.mp4": "take 3"}


def test_an_input_is_known_by_any_of_its_names(tmp_path):
    source = tmp_path / "source"
    source.touch()
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in ("source", "soft", "hard"):
        with pytest.raises(InputError, match="also the input"):
            check_not_input(tmp_path / name, None, tmp_path / "missing", source)
    check_not_input(tmp_path / "other", source)
