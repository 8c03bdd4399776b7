import errno
import os
from pathlib import Path

import pytest

from magicfold.errors import ConflictError, StorageError
from magicfold.files import storage
from magicfold.files.storage import write_atomically


def test_text_bytes_and_chunks_are_written_into_new_folders(tmp_path):
    for name, data in {
        "text": "김",
        "bytes": "김".encode(),
        "chunks": [b"\xea", b"\xb9\x80"],
    }.items():
        assert write_atomically(tmp_path / "new" / name, data).read_bytes() == "김".encode()
    assert len(list((tmp_path / "new").iterdir())) == 3


def test_nothing_is_overwritten_unasked(tmp_path):
    path = write_atomically(tmp_path / "file", "old")
    with pytest.raises(ConflictError, match="already exists"):
        write_atomically(path, "new")
    assert path.read_text() == "old"
    assert write_atomically(path, "new", overwrite=True).read_text() == "new"


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_during_the_write_is_kept(tmp_path, monkeypatch, has_links):
    def no_links(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    def chunks():
        (tmp_path / "file").write_text("theirs")
        yield b"ours"

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    with pytest.raises(ConflictError):
        write_atomically(tmp_path / "file", chunks())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]
    assert write_atomically(tmp_path / "other", "ours").read_text() == "ours"


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write_atomically(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left"):
        write_atomically(path, "new", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_folder_is_never_replaced(tmp_path):
    with pytest.raises(StorageError, match="not a file"):
        write_atomically(tmp_path, "text", overwrite=True)


def test_the_folders_come_from_the_environment_or_the_platform(tmp_path, monkeypatch):
    monkeypatch.setenv("MAGICFOLD_DATA", str(tmp_path))
    monkeypatch.delenv("MAGICFOLD_CACHE")
    assert storage.data_dir() == tmp_path
    assert "magicfold" in storage.cache_dir().parts
