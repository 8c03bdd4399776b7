import os

import pytest

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.text import decode_text, decodings, read_text, read_up_to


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
        ("Łukasz Wójcik\nMałgorzata Dąb\n", "cp1250"),
        ("Ann\nЮлия", "cp1251"),
        ("Renée\n", "mac-roman"),
        ("Ann\n山田さくら", "shift-jis"),
        ("Ann\n王小明 张伟", "gbk"),
    ],
)
def test_common_encodings_give_the_same_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_guessed_code_page_is_named_and_another_can_be_chosen():
    data = "Ann\nЮлия".encode("cp1251")
    assert "was read as Cyrillic" in decodings(data)[0].note
    assert decodings(data, encoding="cp1252") == [("Ann\nÞëèÿ", None)]
    assert decodings("Юлия".encode()) == [("Юлия", None)]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zdeňka", "cp1250"), ("Bøe", "cp1252"), ("Çağla", "cp1254")]
)
def test_one_short_name_leaves_the_right_spelling_among_those_offered(name, encoding):
    text = f"Name;Age\n{name};7\nAna;9\n"
    assert text in [found.text for found in decodings(text.encode(encoding))]


@pytest.mark.parametrize("names", ["José Müller", "Zoë", "Renée\nBjörn"])
def test_a_spelling_that_no_name_has_is_not_asked_about(names):
    text = f"Name\n{names}\nAna\n"
    assert [found.text for found in decodings(text.encode("cp1252"))] == [text]


def test_a_guess_is_logged_where_a_file_has_no_notes(caplog):
    decode_text("Müßig\nGrüße\n".encode("cp1252"))
    assert "Windows-1252" in caplog.text


@pytest.mark.parametrize(("encoding", "words"), [("klingon", "not an"), ("utf-8", "Line 2 ")])
def test_an_encoding_that_does_not_fit_is_refused(encoding, words):
    with pytest.raises(MagicfoldError, match=words):
        decodings("Ann\nZoë\n".encode("cp1252"), encoding=encoding)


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


@pytest.mark.skipif(os.name == "nt", reason="a pipe has no path there")
@pytest.mark.parametrize(("limit", "read"), [(3, b"came"), (99, b"camel")])
def test_a_pipe_states_no_size_and_is_still_read_up_to_the_limit(limit, read):
    out, into = os.pipe()
    os.write(into, b"camel")
    os.close(into)
    assert read_up_to(f"/dev/fd/{out}", limit) == read
    os.close(out)


def test_a_long_run_of_old_line_ends_keeps_its_count():
    assert decode_text(b"\r" * 999_999 + b"\n") == "\n" * 999_998
