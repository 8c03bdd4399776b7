import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import LimitError, MagicfoldError
from magicfold.text_files import Row, decode_text, read_text, table_rows


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Zoë\n김민준\n", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("김민준\n이서연\n", "utf-16-le"),
        ("Ann\nBob", "utf-16-be"),
        ("김민준\nAnn\n", "cp949"),
        ("José Müller\nO’Brien\nÅsa Gonçalves\nConceição\n", "cp1252"),
        ("Müßig\nGrüße\n", "cp1252"),
        ("José Müller\nZoë\n", "mac-roman"),
        ("Renée\n", "mac-roman"),
    ],
)
def test_common_encodings_give_the_same_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Ann\nЮлия Ильич", "cp1251"), ("Ann\n山田さくら", "shift-jis"), ("Ann\n王小明 张伟", "gbk")],
)
def test_other_code_pages_are_refused_rather_than_garbled(text, encoding):
    with pytest.raises(MagicfoldError, match=r"Line 2 .* Save it as UTF-8"):
        decode_text(text.encode(encoding))


@pytest.mark.parametrize(
    "data", [b"\xff\xd8\xff\xe0\x00\x10JFIF", b"red\0camel, blue lamp\n\n\n", b"%PDF"]
)
def test_a_file_that_is_not_text_says_so(data):
    with pytest.raises(MagicfoldError, match="not plain text"):
        decode_text(data)


def test_all_line_ends_become_one():
    assert decode_text(b"a\r\nb\rc\r\r\nd\n\x1a") == "a\nb\nc\nd\n"


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"a" * 101)
    with pytest.raises(LimitError, match="limit of 100 bytes"):
        read_text(tmp_path / "big", limit=100)


@pytest.mark.parametrize("mark", [",", ";", "\t", "|"])
def test_a_table_is_split_by_its_own_separator(mark):
    text = f'name{mark}club{mark}\n\n"Lee, Ann"{mark} North \n'
    assert table_rows(text) == [Row(1, ("name", "club")), Row(3, ("Lee, Ann", "North"))]


@given(st.binary())
def test_any_bytes_give_rows_or_a_clear_error(data):
    with contextlib.suppress(MagicfoldError):
        assert all(row.fields for row in table_rows(decode_text(data)))


def test_a_long_run_of_old_line_ends_keeps_its_count():
    assert decode_text(b"\r" * 999_999 + b"\n") == "\n" * 999_998
