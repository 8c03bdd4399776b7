"""People's own bots, the search bot, hints and simulations."""

import gc
import random
import sys

import pytest

import magicfold
from magicfold.errors import MagicfoldError
from magicfold.games import simulation
from magicfold.games.bots import BotError, SeatView
from magicfold.games.catalog import find_game
from magicfold.games.fairy_tale.moves import Pick
from magicfold.games.match import Match
from magicfold.games.search import search
from magicfold.games.state import State
from magicfold.games.voodoo.best_turn import BestTurn, Purchase

SEARCHED = [
    (name, mode)
    for name in ("fairy-tale", "voodoo", "fantastic-beasts")
    for mode in find_game(name).modes
]


def first(view, moves, rng):
    return moves[0]


def as_json(view, moves, rng):
    return moves[0].to_json()


def divides(view, moves, rng):
    return 1 / 0


def cheats(view, moves, rng):
    moves.append(Pick("Joker"))
    return moves[-1]


@pytest.mark.parametrize("bot", [first, as_json, f"{__name__}:first"])
def test_any_function_is_a_bot(bot):
    match = magicfold.new_match("fairy-tale", 2, bots=[bot, "random"], seed=1)
    hand = match.state.view(0)["you"]["hand"]
    magicfold.play_bots(match)
    assert match.steps[0].move == Pick(hand[0])
    assert match.state.result.finished


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (divides, r"test_bots:divides in seat 0 raised ZeroDivisionError at .*test_bots.py, line"),
        (cheats, r"test_bots:cheats in seat 0 chose Pick\(card='Joker'\), which is not among"),
        (lambda view, moves, rng: None, "<lambda> in seat 0 chose None"),
        (lambda view, moves, rng: sys.exit(0), "<lambda> in seat 0 raised SystemExit"),
        (lambda view: None, r"must take \(view, moves, rng\)"),
    ],
)
def test_a_bot_that_fails_is_named(bot, words):
    with pytest.raises(BotError, match=words):
        magicfold.simulate("fairy-tale", 2, games=1, bots=[bot, "random"])


@pytest.mark.parametrize(
    ("game", "bot", "words"),
    [
        ("voodoo", "nowhere.at_all:choose", "No module named 'nowhere'"),
        ("voodoo", "math:pi", "is not a function"),
        ("voodoo", 7, "A bot is a function"),
        ("voodoo", "clever", "It has random, smart, search"),
        ("magic-fold", "search", 'Magic Fold has no bot "search"'),
    ],
)
def test_what_is_no_bot_is_refused(game, bot, words):
    with pytest.raises(MagicfoldError, match=words):
        magicfold.simulate(game, games=1, bots=[bot])


def test_a_saved_match_names_a_bot_but_never_runs_it():
    saved = magicfold.new_match("fairy-tale", 2, bots=[None, first], seed=1).to_json()
    assert saved["bots"] == [None, f"{__name__}:first"]
    with pytest.raises(MagicfoldError, match="no saved match brings its code"):
        magicfold.play_bots(Match.from_json(saved))


def test_a_view_holds_nothing_of_the_real_game():
    state = magicfold.new_match("fairy-tale", 2, seed=1).state
    view = SeatView(state, 0)
    (held,) = (thing for thing in gc.get_referents(vars(view)) if isinstance(thing, State))
    assert held.view(0) == view == state.view(0)
    assert held.deck != state.deck
    assert held.seats[1].hand != state.seats[1].hand


def test_an_imagined_race_does_not_know_a_fixed_deal():
    game = find_game("magic-fold")
    races = [
        game.start(game.options(2, "table", stacks=[stack]), 1)
        for stack in (list(range(8)), list(range(8, 16)))
    ]
    one, other = (race.imagine(0, random.Random(1)) for race in races)
    assert (one.deck, one.folding.cards) == (other.deck, other.folding.cards)
    assert one.options.stacks == ()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "mode"), SEARCHED, ids=lambda each: getattr(each, "name", each))
def test_the_search_plays_every_mode_from_the_view_alone(name, mode):
    game, rng = find_game(name), random.Random(1)
    state = game.start(game.options(min(mode.players), mode.name), 1)
    for step in range(10_000):
        if state.result:
            break
        seat = state.to_move()[0]
        moves = state.choices(seat)
        if step % 9 or step > 250:
            state.apply(seat, rng.choice(moves))
            continue
        real, twin = (
            search(game.guide, SeatView(each, seat), moves, random.Random(step), playouts=4)
            for each in (state, state.imagine(seat, rng))
        )
        assert real == twin
        state.apply(seat, real)
    assert state.result.finished


def test_the_best_turn_is_exact():
    """One toad is wanted from two dice, with one reroll of the last die."""
    faces = ("toad", "bat", "crow")
    turn = BestTurn([Purchase(("toad",), 0, 1.0)], faces, 2)
    assert turn.rolling((), 2, 0) == pytest.approx(5 / 9)
    assert turn.rolling((), 2, None) == pytest.approx(5 / 9 + 4 / 9 / 3)
    assert turn.rolling(("bat",), 2, None) == pytest.approx(1 / 3 + 2 / 3 / 3)


def test_a_hint_is_a_legal_move_that_repeats_and_changes_nothing():
    match = magicfold.new_match("fairy-tale", 2, seed=3)
    before = match.to_json()
    assert magicfold.hint(match, 1) == magicfold.hint(match, 1) in match.state.legal_moves(1)
    assert match.to_json() == before
    with pytest.raises(MagicfoldError, match="no other person in a strict match"):
        magicfold.hint(magicfold.new_match("fairy-tale", 2, strict=True), 0)


def test_rotation_credits_a_win_to_the_bot_and_to_the_seat():
    seats = []

    def watches(view, moves, rng):
        seats.append(view["seat"])
        return game.smart_bot(game.options(3), game.own_components)(view, moves, rng)

    game = find_game("fairy-tale")
    result = magicfold.simulate(
        "fairy-tale", 3, games=3, bots=["random", watches, "random"], rotate=True, jobs=1
    )
    assert list(dict.fromkeys(seats)) == [1, 2, 0]
    assert [record.wins for record in result.by_bot] == [0, 3, 0]
    assert result.wins == (1, 1, 1)
    assert result.by_bot[1].interval == pytest.approx((0.4385, 1), abs=1e-4)


@pytest.mark.slow
def test_other_processes_play_the_same_games_and_report_a_bots_fault(monkeypatch):
    def run(bot, jobs):
        ticks = []
        result = magicfold.simulate(
            "fantastic-beasts", 2, games=4, bots=[bot], jobs=jobs, progress=lambda: ticks.append(1)
        )
        assert len(ticks) == 4
        return result

    def any_move(view, moves, rng):
        return rng.choice(moves)

    monkeypatch.setattr(simulation, "_ALONE_SECONDS", 0)
    assert run(any_move, 2) == run(any_move, 1)
    with pytest.raises(BotError, match=r"<lambda> in seat . raised KeyError"):
        run(lambda view, moves, rng: view["nothing"], 2)
