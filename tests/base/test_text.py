import codecs
import os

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


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b"a\n" + "планета".encode("cp1251"), 2),
        ("a\nb\né".encode() + b" \xe9 \n", 3),
        (b"a\n\x81\n", 2),
        (codecs.BOM_UTF16_LE + b"a\0\n\0\x00\xd8a\0\n\0", 2),
        (b"PK\x03\x04\0\0\0\0", 1),
    ],
)
def test_bytes_that_are_no_known_text_name_their_line(path, content, line):
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"planète.txt, line {line}: .*UTF-8"):
        read_text(path, 1000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_character_keeps_its_lines(path, encoding):
    path.write_bytes("one\ntwo é€".encode(encoding)[:-1])
    with open_text(path, 1000) as lines:
        assert list(lines) == ["one\n", "two é\ufffd"]


def test_lines_arrive_before_later_damage_is_met(path):
    path.write_bytes(b"one\n\x81\n")
    with open_text(path, 1000) as lines:
        assert next(lines) == "one\n"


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
