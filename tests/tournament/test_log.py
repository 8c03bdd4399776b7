"""A failing disk or file gives a clear error, and loses nothing."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from magicfold.tournament.store.database import FILE_NAME, connect, server_lock
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.links import Keyring
from magicfold.tournament.store.log import Log


@pytest.fixture
def file(tmp_path):
    with Log(tmp_path) as log:
        for number in range(200):
            log.append("a", "note", {"text": f"entry {number} " * 20})
        log.put_blob(b"a photo")
    return tmp_path / FILE_NAME


def test_the_file_itself_refuses_to_change_an_entry(file):
    with closing(sqlite3.connect(file)) as connection:
        for statement in (
            "UPDATE entries SET kind = 'x'",
            "DELETE FROM entries",
            "DELETE FROM blobs",
        ):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                connection.execute(statement)


def test_a_transaction_that_fails_keeps_nothing(file):
    with Log(file.parent) as log:
        with pytest.raises(ZeroDivisionError), log.transaction():
            log.append("a", "note", {"n": log.append("a", "note", {}).number / 0})
        assert log.length("a") == 200


def test_a_reader_neither_waits_for_a_write_nor_sees_it_early(file):
    with Log(file.parent) as log, ThreadPoolExecutor(1) as other:
        with log.transaction():
            log.append("a", "note", {})
            assert (log.length("a"), other.submit(log.length, "a").result(60)) == (201, 200)
        assert other.submit(log.length, "a").result(60) == 201


def test_a_commit_reaches_the_disk_itself_on_macos_too(file):
    with closing(connect(file)) as connection:
        settings = [
            connection.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")
        ]
    assert settings == [(2,), (1,)]


def test_a_full_disk_refuses_the_entry_and_takes_it_once_there_is_room(hall, refused):
    cup = hall(4)
    cup.actor.seat_round()
    before, connection = cup.event, cup.store.log._connection
    connection.execute("PRAGMA max_page_count = 1")  # SQLite's own full disk.
    with refused("disk_full", "Free some space"):
        cup.actor.add_carpet("big", bytes(100_000))
    assert cup.event == before
    connection.execute("PRAGMA max_page_count = 100000")
    assert cup.actor.add_carpet("big", bytes(100_000)).entry == before.version + 1


def test_a_folder_that_cannot_be_made_is_named(tmp_path, refused):
    (tmp_path / "file").touch()
    with refused("cannot_write", "file"):
        Log(tmp_path / "file" / "data")


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="permissions do not bind here")
def test_a_read_only_folder_is_named(tmp_path, refused):
    tmp_path.chmod(0o500)
    with refused("cannot_write"):
        Log(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + bytes(8192) + data[16384:],
        lambda data: data.replace(b"entry 77 ", b"entry 78 "),
    ],
    ids=["replaced", "cut short", "zeroed", "one digit"],
)
def test_a_damaged_database_is_noticed_and_left_as_it_is(file, refused, damage):
    file.write_bytes(damaged := damage(file.read_bytes()))
    with refused("damaged_database", "left as it is"), Log(file.parent) as log:
        log.check()
        log.entries("a")
    assert file.read_bytes() == damaged


def test_a_changed_photo_is_noticed(file, refused):
    with Log(file.parent) as log:
        digest = log.put_blob(b"a photo")
    file.write_bytes(file.read_bytes().replace(b"a photo", b"a fraud"))
    with Log(file.parent) as log, refused("damaged_database"):
        log.blob(digest)


@pytest.mark.parametrize(
    ("pragma", "code"),
    [("user_version = 4", "newer_version"), ("application_id = 7", "damaged_database")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(file, refused, pragma, code):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(f"PRAGMA {pragma}")
    before = file.read_bytes()
    with refused(code):
        Log(file.parent)
    assert file.read_bytes() == before


def test_an_entry_from_a_newer_version_is_not_passed_over(hall, refused):
    cup = hall(4)
    cup.store.log.append(f"event/{cup.id}", "teams_drawn", {})
    with refused("newer_version"):
        cup.actor.seat_round()


def test_one_server_holds_a_folder_at_a_time(tmp_path, refused):
    with server_lock(tmp_path), refused("server_running"), server_lock(tmp_path):
        pass
    with server_lock(tmp_path):
        pass


def test_the_first_database_format_still_opens(formats, tmp_path):
    shutil.copy(formats / "database-v1.sqlite", tmp_path / FILE_NAME)
    with Log(tmp_path) as log:
        event, keys = EventStore(log).event("spring-cup"), Keyring(log, "token")
        assert (event.over, len(event.players), len(event.rulings)) == (True, 6, 1)
        assert [(link.role, link.revoked) for link in keys.links] == [
            ("judge", True),
            ("spectator", False),
        ]
        assert [(phone.name, phone.revoked) for phone in keys.phones] == [("Judge", True)]
        assert keys.admit(keys.links[1].token).person.role == "spectator"


def test_an_old_database_is_marked_as_newer_only_once_it_is_written_to(formats, tmp_path):
    shutil.copy(formats / "database-v1.sqlite", tmp_path / FILE_NAME)
    with Log(tmp_path) as log, closing(sqlite3.connect(log.path)) as connection:
        EventStore(log).event("spring-cup")
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
        Keyring(log, "token").add_link("judge")
        assert connection.execute("PRAGMA user_version").fetchone() == (3,)
