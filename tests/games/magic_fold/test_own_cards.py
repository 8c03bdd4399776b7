"""A race with the box's own cards."""

import pytest

from magicfold.errors import MagicfoldError
from magicfold.games.magic_fold.components import RaceSet
from magicfold.games.magic_fold.game import GAME
from magicfold.games.magic_fold.moves import (
    CallVerdict,
    ClaimCard,
    LastRound,
    RiderCard,
    Spend,
    Take,
    TimeUp,
)
from magicfold.games.match import Match

CARD, WRONG = "red camel, blue moon", "red camel, yellow lamp"
BOX = RaceSet.model_validate(
    {
        "tokens": GAME.own_components.tokens,
        "cobras": GAME.own_components.cobras,
        "track": {"palace": 30, "rainbow_cloud": 9},
        "layout": "red camel, blue moon\nyellow lamp, purple palace",
        "cards": [{"card": CARD, "clouds": 3}] * 4,
    }
)


def start(players=4, **more):
    return Match(GAME, GAME.options(players, "box"), seed=1, components=BOX, **more)


def spaces(match):
    return [meeple["space"] for meeple in match.state.view(None)["meeples"]]


def test_faces_are_judged_in_token_order_and_rewards_come_from_the_deck():
    match = start()
    match.play(0, Take(4, card="blue moon, red camel", face=CARD))
    match.play(1, Take(3, card=CARD, face=WRONG))
    match.play(2, Take(2, clouds=2, card="yellow, red", face=WRONG))
    assert spaces(match) == [0] * 4
    match.play(3, TimeUp())
    assert (spaces(match), match.state.phase) == ([0, 0, 3, 0], "djinn")
    match.play(1, Spend(True))
    assert (spaces(match), match.state.round, match.state.phase) == ([6, 5, 3, 0], 2, "take")
    assert "Player 4 has no card." in match.log()
    assert Match.from_json(match.to_json()).state.view(None) == match.state.view(None)


def test_the_rider_gets_the_lowest_token_left_and_a_fold_with_no_face_is_checked_by_eye():
    match = start(2)
    match.play(0, Take(1, clouds=2))
    match.play(1, Take(3, card=CARD, face=CARD))
    assert (match.state.phase, match.state.view(None)["meeples"][2]["token"]) == ("rider", 2)
    match.play(0, RiderCard(3))
    assert (match.state.phase, match.state.to_move()) == ("check", (0,))
    match.play(0, CallVerdict(False))
    assert spaces(match) == [0, 5, 4]


def test_a_verdict_may_stand_for_a_face_and_a_miss_needs_no_reward():
    match = start()
    match.play(0, Take(3, clouds=1, matched=True))
    match.play(1, Take(4, matched=False))
    match.play(1, TimeUp())
    assert (spaces(match), match.state.round) == ([3, 0, 0, 0], 2)


def test_at_a_time_limit_the_round_on_the_table_is_still_entered():
    match = start()
    match.play(0, LastRound())
    match.play(1, Take(4, card=CARD, face=CARD))
    match.play(1, TimeUp())
    assert match.state.result.winners == (1,)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Take(1, card=CARD), "Player 2 has that card"),
        (Take(2, card="red, blue"), "Say how many clouds"),
        (Take(2, clouds=4), "1, 2 or 3"),
        (Take(2, clouds=1, face=CARD), "name the card"),
        (Take(2, card=CARD, face="red camle"), "camel"),
        (Take(2, card=CARD, at=(0.5, 0.5)), "whose it is"),
        (ClaimCard(2), "which token each player took"),
    ],
)
def test_a_refused_take_changes_nothing(move, message):
    match = start()
    match.play(1, Take(1, card=CARD))
    before = match.state.view(None), match.log()
    with pytest.raises(MagicfoldError, match=message):
        match.play(0, move)
    assert (match.state.view(None), match.log()) == before


def test_a_bot_cannot_take_real_cards():
    with pytest.raises(MagicfoldError, match="every seat needs a person"):
        start(2, bots=[None, "smart"])
