"""The shared suite: every game, in every mode, at every player count."""

import itertools

import pytest

from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.conformance import Nonconformance, check_game
from magicfold.games.fairy_tale import views
from magicfold.games.fairy_tale.state import FairyTale
from magicfold.games.match import Match
from magicfold.games.playing import play_bots


@pytest.mark.slow
@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_mode_and_player_count_keeps_the_interface(name):
    game = find_game(name)
    for number, mode in enumerate(game.modes):
        for players in mode.players:
            match = check_game(game, game.options(players, mode.name), 10 * number + players)
            assert match.state.result.summary


@pytest.mark.parametrize("name", GAME_NAMES)
def test_smart_bots_finish_every_mode_with_legal_moves_and_a_readable_table(name):
    game = find_game(name)
    for mode in game.modes:
        players = min(mode.players)
        match = Match(game, game.options(players, mode.name), seed=1, bots=["smart"] * players)
        assert "Player 1" in game.render(match.state.view(0))
        play_bots(match)
        assert match.state.result.finished
        assert "Player 1" in game.render(match.state.view(None))


def _peek(state, seat):
    return views.view(state, seat) | {"top": state.deck[-3:]}


def _lose_a_card(state, seat, move, advance=FairyTale.advance):
    advance(state, seat, move)
    state.set_aside.clear()


def _swap_hidden_cards(state, seat, rng):
    state.deck[:2] = state.deck[1::-1]


_TICKS = itertools.count()


@pytest.mark.parametrize(
    ("method", "fault", "finding"),
    [
        ("view", _peek, "can see a secret"),
        ("redeal", _swap_hidden_cards, "imagines tells a secret"),
        ("_twin", FairyTale._shallow_twin, "changed the|copy|secret"),
        ("disclose", lambda _: None, "tells a secret"),
        ("advance", _lose_a_card, "components changed"),
        ("view", lambda *_: {"luck": next(_TICKS)}, "changed the game"),
    ],
)
def test_the_suite_catches_a_broken_game(method, fault, finding, monkeypatch):
    monkeypatch.setattr(FairyTale, method, fault)
    game = find_game("fairy-tale")
    with pytest.raises(Nonconformance, match=finding):
        check_game(game, game.options(2), seed=1, probes=12)
