"""A race that follows the board on the table (M26)."""

import json

import pytest

from magicfold.api.matches import new_match
from magicfold.errors import MagicfoldError
from magicfold.games.magic_fold.components import GameBoard
from magicfold.games.magic_fold.game import GAME
from magicfold.games.match import Match

CARD, NEARLY = "red camel, blue moon", "red camel, yellow lamp"
BOARD = GameBoard.model_validate(
    {
        "track": {"palace": 20, "rainbow_cloud": 9, "cobra_spaces": [2, 5]},
        "cobras": [{"kind": "move_back", "amount": 3}, {"kind": "no_djinn"}],
    }
)
BACK_3, NO_DJINN = ({"type": "cobra", "cobra": place} for place in range(2))


def start(board=None, players=4, **options):
    return new_match("magic-fold", players, mode="box", board=board, options=options, seed=1)


def told(*folds, round=1):
    return {"type": "round", "round": round, "folds": list(folds)}


def fold(seat, token, clouds=2, **more):
    return {"seat": seat, "token": token, "clouds": clouds, "matched": True, **more}


def play(match, *moves):
    for move in moves:
        match.play(match.state.to_move()[0], move)
    again = Match.from_json(json.loads(json.dumps(match.to_json())))
    assert (again.state.view(None), again.log()) == (match.state.view(None), match.log())
    return match.state.view(None)


def of(view, fact):
    return [meeple[fact] for meeple in view["meeples"]]


def test_m26_with_no_board_described_nobody_moves_and_the_table_names_the_winner():
    match = start()
    far = {"card": CARD, "matched": True, "djinn": 1, "clouds": 3}
    view = play(match, *(told(far, {}, round=number) for number in range(1, 21)))
    assert (view["round"], view["track"], of(view, "space")) == (20, None, [None] * 4)
    assert match.state.result is None
    play(match, told(far | {"clouds": 1}, round=20))
    assert match.log()[-2:] == [
        "Round 20 is corrected.",
        f"Fold 1 matches {CARD}. It needs 1 Djinn. The card shows 1 cloud.",
    ]
    assert play(match, {"type": "arrive", "meeples": [2]})["places"] == [2, 2, 1, 2]
    assert match.state.result.summary == "Player 3 wins the race."


def test_m21_a_championship_says_what_broke_a_tie():
    match = start(championship=True)
    view = play(match, *({"type": "arrive", "meeples": order} for order in ([0], [2], [1])))
    assert match.state.result.summary == (
        "Player 2 takes the Championship with 5 points. "
        "The better place in the last race broke the tie."
    )
    assert view["places"] == [3, 1, 2, 4]
    assert [bool(rule) and "before" in rule for rule in view["tie_breaks"]] == [0, 0, 1, 0]


def test_m26_each_cobra_is_asked_for_before_the_race_goes_on():
    match = start(BOARD)
    view = play(match, told(fold(0, 3, clouds=3), fold(1, 4)))
    assert (view["phase"], view["bitten"], of(view, "space")) == ("cobra", 0, [5, 0, 0, 0])
    view = play(match, BACK_3)
    assert (view["phase"], view["bitten"], of(view, "space")) == ("cobra", 0, [2, 0, 0, 0])
    view = play(match, NO_DJINN)
    assert (view["round"], view["cobras"], of(view, "space")) == (2, [], [2, 5, 0, 0])
    assert of(view, "no_djinn") == [True, False, False, False]


def test_m26_a_pushed_meeples_cobra_comes_before_the_pushers_flight():
    match = start(BOARD)
    play(match, {"type": "correct", "meeple": 1, "space": 6})
    view = play(match, told(fold(0, 1)), {"type": "push", "meeple": 1}, BACK_3)
    assert (view["bitten"], of(view, "space")) == (1, [0, 2, 0, 0])
    view = play(match, {"type": "cobra"})
    assert (view["phase"], of(view, "space")) == ("take", [2, 2, 0, 0])


def test_m26_corrected_djinn_decide_the_fold_that_is_being_checked():
    match = start(BOARD)
    needs_one = fold(0, 4, clouds=3, card=CARD, face=NEARLY, djinn=1)
    assert play(match, told(needs_one))["phase"] == "djinn"
    view = play(match, {"type": "correct", "meeple": 0, "djinn": 0})
    assert (view["round"], of(view, "space")[0], of(view, "djinn")[0]) == (2, 0, 1)
    assert match.state.census()["Djinn"] == 12


@pytest.mark.parametrize(
    ("board", "move", "message"),
    [
        (BOARD, told(fold(0, 1), fold(0, 2)), "one fold only"),
        (BOARD, told(fold(0, 1), fold(1, 1)), "one fold only"),
        (BOARD, told(fold(0, 1), {"matched": True, "clouds": 2}), "whose each fold is"),
        (BOARD, told(fold(0, 1), fold(1, 2, None, card="red, ?, ?")), "how many clouds"),
        (BOARD, told(fold(0, 1), fold(1, 2, card=CARD, face="red camle")), "camel"),
        (BOARD, told(fold(0, 1), round=2), "in round 1"),
        (BOARD, told(fold(0, 1, cloud=2)), "folds"),
        (BOARD, {"type": "correct", "meeple": 0, "space": 20}, "from 0 to 19"),
        (BOARD, {"type": "correct", "meeple": 0, "djinn": 4}, "0 to 3"),
        (BOARD, BACK_3, "which token"),
        (None, {"type": "correct", "meeple": 0, "space": 3}, "keeps no places"),
        (None, {"type": "take", "token": 1, "clouds": 2}, "keeps no places"),
        (None, {"type": "arrive", "meeples": [1, 1]}, "each once"),
    ],
)
def test_a_refused_move_changes_nothing(board, move, message):
    match = start(board)
    before = match.state.view(None), match.log()
    with pytest.raises(MagicfoldError, match=message):
        match.play(0, move)
    assert (match.state.view(None), match.log()) == before


def test_only_a_race_on_our_track_speaks_of_a_stand_in():
    assert "stand-in" in GAME.render(start(printed_track=True).state.view(None))
    assert "stand-in" not in GAME.render(start(BOARD).state.view(None))


@pytest.mark.parametrize("name", ["match-box-race-rules-v2", "match-box-race-rules-v3"])
def test_a_stored_box_race_replays_as_it_was(formats, name):
    log = (formats / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert any("meets a cobra" in line for line in log)
    assert Match.load(formats / f"{name}.json").log() == log


def test_racers_of_one_name_are_told_apart():
    assert new_match("magic-fold", ["Ana", "Bo", "ana "]).names == ("Ana 1", "Bo", "ana 3")
