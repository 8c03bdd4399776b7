import contextlib
import io
import json
import shutil
import zipfile
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.api.events.views import event_view
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ORGANIZER
from magicfold.tournament.conduct.rulings import FoldOrigin, keep_ruling
from magicfold.tournament.log.actions import Action, Call
from magicfold.tournament.log.history import history
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.store.archive import archive_chunks, import_archive
from magicfold.tournament.store.database import FILE_NAME
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.links import Keyring
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.seasons import SeasonStore

BY_EYE = Call(by="eye", verdict="match", djinn_used=0, reason="", card=None, djinn=0, carpet=None)


@pytest.fixture
def other(tmp_path):
    with Log(tmp_path / "other laptop") as log:
        yield EventStore(log)


@pytest.fixture
def cup(hall):
    cup = hall(9)
    cup.play_round()
    cup.actor.add_carpet("ours", b"a carpet file")
    keep_ruling(cup.judge(), FoldOrigin(1, 1), BY_EYE, b"a photo")
    return cup


@pytest.fixture(scope="module")
def sample(formats):
    return (formats / "event-archive-v1.zip").read_bytes()


def packed(cup):
    return b"".join(archive_chunks(cup.store, cup.id))


def opened(store, data):
    return import_archive(store, io.BytesIO(data))


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    change(members)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in members.items():
            target.writestr(name, content)
    return file.getvalue()


def test_another_laptop_opens_the_whole_event_and_carries_on(cup, other):
    imported = opened(other, packed(cup))
    assert (imported.outcome, imported.event) == ("new", cup.event)
    (ruling,) = imported.event.rulings.values()
    assert other.log.blob(ruling.photo) == b"a photo"
    there = EventActor(other, imported.event.id).seat_round().event
    assert there.rounds[-1].tables == cup.actor.seat_round().event.rounds[-1].tables


def test_a_later_archive_updates_and_an_earlier_one_changes_nothing(cup, other):
    early = packed(cup)
    opened(other, early)
    cup.play_round()
    assert [opened(other, data).outcome for data in (packed(cup), early)] == [
        "updated",
        "unchanged",
    ]
    assert other.event("cup") == cup.event


def test_where_both_laptops_moved_on_both_events_are_kept(cup, other):
    opened(other, packed(cup))
    here = EventActor(other, "cup").add_players(["Here"]).event
    cup.actor.add_players(["There"])
    imported = opened(other, packed(cup))
    assert (imported.outcome, imported.event.id) == ("copy", "cup-2")
    assert imported.event.players[10].name == "There"
    assert other.event("cup") == here


def test_another_event_of_the_same_name_is_not_touched(cup, other):
    own = other.create("Cup", ["Ana"])
    imported = opened(other, packed(cup))
    assert (imported.outcome, imported.event.id, other.event("cup")) == ("new", "cup-2", own)


def test_join_links_stay_behind(cup):
    token = Keyring(cup.store.log, "token").add_link("organizer").token
    with zipfile.ZipFile(io.BytesIO(packed(cup))) as archive:
        assert not any(token.encode() in archive.read(name) for name in archive.namelist())


def header(**changes):
    def change(members):
        members["archive.json"] = json.dumps(json.loads(members["archive.json"]) | changes)

    return change


def log(old, new):
    return lambda members: members.update({"log.jsonl": members["log.jsonl"].replace(old, new)})


def last_file(content):
    def change(members):
        name = max(name for name in members if name.startswith("files/"))
        del members[name]
        members.update({name: content} if content else {})

    return change


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (header(version=4), "newer_version"),
        (header(format="other"), "bad_archive"),
        (log(b'"round_seated"', b'"teams_drawn"'), "newer_version"),
        (log(b'"table": 1', b'"table": 9'), "bad_archive"),
        (log(b'"stream": "event"', b'"stream": "access"'), "bad_archive"),
        (log(b'"seed": 1', b'"seed": ' + b"[" * 5000), "bad_archive"),
        (last_file(None), "bad_archive"),
        (last_file(b"another photo"), "bad_archive"),
        (lambda members: members.update({"log.jsonl": b"\n" * 20_000_000}), "archive_too_large"),
    ],
)
def test_an_unsound_archive_is_refused_and_adds_no_event(cup, other, refused, change, code):
    with refused(code):
        opened(other, repacked(packed(cup), change))
    assert other.log.streams() == []


def test_an_id_in_an_archive_cannot_name_another_stream(cup, other):
    assert opened(other, repacked(packed(cup), header(id="../Access"))).event.id == "access"
    assert Keyring(other.log, "token").links == []


def test_the_first_archive_format_still_opens_with_every_kind_of_entry(sample, other):
    event = opened(other, sample).event
    kinds = {step.action.kind for step in other.timeline(event.id).steps}
    assert len(kinds & {action.kind for action in get_args(Action)}) == 18
    assert [(line.player.name, line.points) for line in standings(event)] == [
        ("Ana", 5),
        ("Dee", 5),
        ("Bo", 3),
        ("=1+1", 3),
        ("김민준", 3),
        ("Cy", 0),
    ]
    assert other.log.length(f"match/{event.rounds[0].tables[1].match}") == 1


def test_the_second_formats_still_open_with_every_newer_kind_of_entry(
    sample, formats, tmp_path, other
):
    shutil.copy(formats / "database-v2.sqlite", tmp_path / FILE_NAME)
    event = opened(other, (formats / "event-archive-v2.zip").read_bytes()).event
    with Log(tmp_path) as log:
        assert EventStore(log).event(event.id) == event
    steps = other.timeline(event.id).steps + other.timeline(opened(other, sample).event.id).steps
    assert {step.action.kind for step in steps} == {action.kind for action in get_args(Action)}
    assert [(line.rank, line.player.name, line.points) for line in standings(event)] == [
        (1, "Ana", 7),
        (2, "Bo", 7),
        (3, "Émile", 4),
        (4, "Dee", 3),
        (5, "Cy", 3),
        (6, "Fay", 1),
        (7, "Gus", 1),
        (1, "김민준", 7),
        (2, "Ivo", 1),
    ]
    seasons = SeasonStore(other)
    assert seasons.ledger("league").lines()[0].points == 7


@given(st.data())
def test_a_damaged_file_opens_or_is_refused(sample, other, data):
    at = data.draw(st.integers(0, 3000) | st.integers(len(sample) - 600, len(sample) - 1))
    damaged = (
        sample[:at]
        + data.draw(st.binary(max_size=4))
        + sample[at + data.draw(st.sampled_from([1, 4, 10**6])) :]
    )
    with contextlib.suppress(MagicfoldError):
        assert opened(other, damaged).event.name == "Spring Cup"


VALUES = st.sampled_from(
    [0, 1, -1, 2, 7, 10**30, None, "", "x", True, [], [1], [[1, 1]], [99, 1], {}]
)


@given(st.data())
def test_an_edited_log_gives_an_event_that_can_be_shown_or_is_refused(formats, other, data):
    sample = (formats / f"event-archive-v{data.draw(st.sampled_from([1, 2]))}.zip").read_bytes()

    def edit(members):
        lines = [json.loads(line) for line in members["log.jsonl"].splitlines()]
        body = data.draw(st.sampled_from([line["body"] for line in lines if line["body"]]))
        body[data.draw(st.sampled_from(sorted(body)))] = data.draw(VALUES)
        members["log.jsonl"] = "\n".join(map(json.dumps, lines))

    try:
        event = opened(other, repacked(sample, edit)).event
    except MagicfoldError as error:
        assert error.code in ("bad_archive", "newer_version")  # noqa: PT017
    else:
        assert event_view(event).version == len(
            history(other.timeline(event.id), ORGANIZER, most=99)
        )


@pytest.mark.parametrize("time", ["1970-01-01T00:00:07+00:00", "1969-12-31T23:00:00+00:00"])
def test_an_entry_made_with_a_flat_clock_battery_does_not_spoil_the_archive(cup, other, time):
    cup.store.log.append(f"event/{cup.id}", "clock_started", {"round": 1, "minutes": 5}, time=time)
    assert opened(other, packed(cup)).event == cup.event
