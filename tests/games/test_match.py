import contextlib
import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import ConflictError, MagicfoldError, StorageError
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.fairy_tale.game import GAME
from magicfold.games.match import Match
from magicfold.games.playing import play_bots

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


def under_way(turns=6):
    match = Match(GAME, GAME.options(2), seed=5, names=["김민준", "<b>"], bots=[None, "random"])
    play_bots(match)
    for _ in range(turns):
        match.play(0, match.state.legal_moves(0)[0])
        play_bots(match)
    return match


def test_a_saved_match_goes_on_as_if_it_had_never_stopped(tmp_path):
    under_way(3).save(tmp_path / "match.json")
    match = Match.load(tmp_path / "match.json")
    for _ in range(9):
        match.play(0, match.state.legal_moves(0)[0])
        play_bots(match)
    assert match.to_json() == under_way(12).to_json()


def test_saving_overwrites_nothing_unasked(tmp_path):
    (path := tmp_path / "notes.json").write_text("mine")
    with pytest.raises(ConflictError):
        under_way().save(path)
    assert path.read_text() == "mine"


def test_undo_takes_back_a_persons_move_and_the_bots_answers():
    match = under_way(4)
    match.undo()
    assert match.steps == under_way(3).steps
    assert match.log(0)[:-1] == under_way(3).log(0)
    with pytest.raises(ConflictError, match="no move to undo"):
        under_way(0).undo()


def test_undoing_a_roll_cannot_fish_for_better_dice():
    game = find_game("voodoo")
    match = Match(game, game.options(3), seed=2)
    seat = match.state.to_move()[0]
    match.play(seat, {"type": "roll"})
    first = match.steps[0]
    match.undo()
    match.play(seat, {"type": "roll"})
    assert first.chance
    assert match.steps == [first]


def test_the_recorded_luck_outranks_the_seed():
    match = under_way()
    assert Match.from_json(match.to_json() | {"seed": 6}).state.view(0) == match.state.view(0)


def test_a_match_keeps_its_own_components():
    saved = under_way(0).to_json()
    for card in saved["components"]["cards"]:
        card["points"] = 11
    cards = Match.from_json(saved).state.view(0)["cards"].values()
    assert {card["points"] for card in cards} == {11}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_stored_samples_replay_to_the_same_story(name, formats):
    match = Match.load(formats / f"match-{name}-v1.json")
    expected = json.loads((formats / "match-results-v1.json").read_text())[name]
    assert {key: match.state.result.to_json()[key] for key in expected} == expected


@pytest.mark.parametrize("field", ["version", "rules_version"])
def test_a_match_from_a_newer_version_is_refused(field):
    with pytest.raises(StorageError) as refusal:
        Match.from_json(under_way().to_json() | {field: 2})
    assert refusal.value.code == "newer_version"


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": [{"seat": 0, "move": {"type": "play", "card": "Castle"}}]},
        {"setup_chance": [1000]},
        {"setup_chance": []},
        {"names": ["One"]},
        {"options": {"players": 9}},
    ],
)
def test_a_damaged_match_is_refused(damage):
    with pytest.raises(StorageError) as refusal:
        Match.from_json(under_way(0).to_json() | damage)
    assert refusal.value.code == "damaged_match"


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff\xfe\x00", b"[" * 100_000])
def test_other_files_are_not_matches(content, tmp_path):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(MagicfoldError, match="not a saved match"):
        Match.load(tmp_path / "file")


@pytest.mark.parametrize("name", ["", "a\nb", "\x1b[2J", "x" * 81, "\ud800"])
def test_a_name_is_one_short_line(name):
    with pytest.raises(MagicfoldError, match="A name is"):
        Match(GAME, GAME.options(2), names=[name, "Bo"])


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"type": "fly"}, "one of: pick, play"),
        ({"type": "pick"}, 'field "card"'),
        ({"type": "pick", "card": "Castle", "hard": True}, 'no field "hard"'),
    ],
)
def test_a_malformed_move_names_its_fault(move, message):
    with pytest.raises(MagicfoldError, match=message):
        under_way(0).play(0, move)


SAVED = under_way(2).to_json()


@given(st.sampled_from(sorted(SAVED)), JUNK)
def test_any_damage_gives_a_match_or_a_refusal(key, junk):
    with contextlib.suppress(MagicfoldError):
        assert Match.from_json(copy.deepcopy(SAVED) | {key: junk}).state.view(0)


@pytest.mark.parametrize("name", GAME_NAMES)
@given(data=st.data())
def test_any_move_is_made_or_refused_without_a_trace(name, data):
    game = find_game(name)
    match = Match(game, game.options(4, game.modes[-1].name), seed=1)
    for _ in range(data.draw(st.integers(0, 12))):
        seat = match.state.to_move()[0]
        match.play(seat, match.state.choices(seat)[0])
    kind = data.draw(st.sampled_from(game.moves))
    values = st.integers(-2, 40) | st.sampled_from(["", "Castle", ["skull"], [], True]) | JUNK
    move = data.draw(st.fixed_dictionaries(dict.fromkeys(kind.__slots__, values)))
    before, steps = match.state.view(0), len(match.steps)
    with contextlib.suppress(MagicfoldError):
        match.play(data.draw(st.integers(0, 3)), move | {"type": kind.type})
    assert len(match.steps) == steps + 1 or match.state.view(0) == before


def test_the_stored_sample_of_a_strict_match_with_an_undo_opens(formats):
    match = Match.load(formats / "match-strict-own-cards-v1.json")
    assert (match.strict, match.log()[0]) == (True, "Undo: Ana takes back a move.")
    assert [meeple.space for meeple in match.state.board.meeples] == [5, 5, 1]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_match_stays_under_the_rules_that_it_began_with(name, formats):
    match = Match.load(formats / f"match-{name}-v1.json")
    assert match.state.rules_version == match.to_json()["rules_version"] == 1
