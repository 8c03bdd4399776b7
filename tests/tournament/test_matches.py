import json

import pytest

from magicfold.errors import ConflictError, StorageError
from magicfold.games.fairy_tale.game import GAME
from magicfold.games.match import Match
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.matches import MatchStore


@pytest.fixture
def log(tmp_path):
    with Log(tmp_path) as log:
        yield log


def start(store):
    return store.create(Match(GAME, GAME.options(2), seed=1, bots=[None, "smart"]))


def saved(store, tokens):
    with store.open(tokens.match_id) as stored:
        return stored.match.to_json()


def move(store, tokens):
    with store.open(tokens.match_id) as stored:
        first = stored.match.state.legal_moves(0)[0]
    store.move(tokens.match_id, tokens.seats[0], first)


def test_the_log_alone_rebuilds_moves_and_undos(log):
    store = MatchStore(log)
    tokens = start(store)
    for _ in range(9):
        move(store, tokens)
    for _ in range(3):
        store.undo(tokens.match_id, tokens.host)
    move(store, tokens)
    assert saved(MatchStore(log), tokens) == saved(store, tokens)
    assert sum(step["seat"] == 0 for step in saved(store, tokens)["steps"]) == 7


def test_tokens_are_stored_only_as_hashes(log):
    tokens = start(MatchStore(log))
    text = str(log.entries(f"match/{tokens.match_id}"))
    assert tokens.host not in text
    assert tokens.seats[0] not in text
    assert tokens.seats[1] is None


def test_a_move_that_missed_the_disk_did_not_happen(log, monkeypatch):
    store = MatchStore(log)
    tokens = start(store)
    before = saved(store, tokens)

    def full(*_, **__):
        raise StorageError("The disk is full.", code="disk_full")

    monkeypatch.setattr(log, "append", full)
    with pytest.raises(StorageError):
        move(store, tokens)
    assert saved(store, tokens) == before


def test_a_store_notices_what_another_has_written(log):
    one, other = MatchStore(log), MatchStore(log)
    tokens = start(one)
    saved(one, tokens)
    move(other, tokens)
    assert saved(one, tokens) == saved(other, tokens)
    one.undo(tokens.match_id, tokens.host)
    with pytest.raises(ConflictError, match="no move to undo"):
        other.undo(tokens.match_id, tokens.host)


def test_the_stored_sample_of_a_match_stream_opens(log, formats):
    for entry in json.loads((formats / "match-stream-v1.json").read_text()):
        log.append("match/sample", entry["kind"], entry["body"])
    with MatchStore(log).open("sample") as stored:
        assert [step.seat for step in stored.match.steps] == [1, 0, 1]


def test_undos_and_strictness_outlast_a_restart(log):
    store = MatchStore(log)
    tokens = start(store)
    move(store, tokens)
    store.undo(tokens.match_id, tokens.seats[0])
    log.append(f"match/{tokens.match_id}", "made_strict", {"by": None})  # as version 0.1 wrote
    move(store, tokens)
    with MatchStore(log).open(tokens.match_id) as stored:
        assert sum(line.startswith("Undo") for line in stored.match.log()) == 1
        assert (stored.may_undo(tokens.seats[0]), stored.may_undo(tokens.host)) == (False, True)
