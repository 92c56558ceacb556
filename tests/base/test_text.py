import os
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flyby.base.errors import InputError
from flyby.base.text import open_text, read_text

TEXT = "# café crème\n\nname = 1\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ma planète.txt"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_unicode_encoding_and_line_end_reads_alike(path, encoding, mark, end):
    path.write_bytes((mark + TEXT.replace("\n", end)).encode(encoding))
    assert read_text(path, 1000) == TEXT


def test_western_ansi_reads_as_it_was_typed(path):
    path.write_bytes(TEXT.encode("cp1252"))
    assert read_text(path, 1000) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("word", ["Ñandú", "£5 €", "™©®", "à", "ÉÈÀ"])
@pytest.mark.parametrize("before", [0, 100_000])
def test_a_short_odd_word_is_read_rightly_however_late_it_comes(path, encoding, word, before):
    text = "x = 1\n" * before + f"# {word}\n"
    path.write_bytes(text.encode(encoding))
    assert read_text(path, 10**7) == text


def test_bytes_that_are_no_known_text_are_refused(path):
    path.write_bytes(bytes(range(1, 256)))
    with pytest.raises(InputError, match=r"planète\.txt is not text.*UTF-8"):
        read_text(path, 1000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("lost", [b"", b"\0" * 5000], ids=["cut", "zeros"])
def test_a_file_that_ends_inside_a_character_keeps_its_lines(path, encoding, lost):
    path.write_bytes("été\ntwo é€".encode(encoding)[:-1] + lost)
    with open_text(path, 10_000) as lines:
        first, second = lines
    assert (first, second[:5]) == ("été\n", "two é")


def test_lines_in_two_encodings_still_open(path):
    path.write_bytes("name = 1\n".encode("utf-8-sig") + "# é\nx = 1\n".encode("cp1252"))
    assert read_text(path, 1000).splitlines() == ["name = 1", "# é", "x = 1"]


def test_a_long_file_is_not_held_while_its_lines_are_read(path):
    path.write_bytes((b"x" * 99 + b"\n") * 100_000 + "é\n".encode())
    read_text(path, 10**8)  # so that the library is loaded
    tracemalloc.start()
    with open_text(path, 10**8) as lines:
        next(lines)
        tracemalloc.reset_peak()
        count = 1 + sum(1 for _ in lines)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 2_000_000) == (100_001, True)


def test_the_size_limit_is_exact(path):
    path.write_bytes(b"12345")
    assert read_text(path, 5) == "12345"
    with pytest.raises(InputError, match="too large: 5 bytes, and the limit is 4"):
        read_text(path, 4)


def test_a_missing_file_a_folder_and_a_pipe_are_told_apart(path, tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*planète"):
        read_text(path, 10)
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path, 10)
    os.mkfifo(path)
    with pytest.raises(InputError, match="is a device or a pipe"):
        read_text(path, 10)


@settings(derandomize=True, deadline=None, database=None)
@given(content=st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_an_error_that_names_the_file(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(content)
    try:
        assert b"\r" not in read_text(path, 1000).encode()
    except InputError as error:
        assert str(error).startswith(str(path))
