"""The promises of the game interface, checked on one random game. Every game must keep them."""

import copy
import json
import random
from collections.abc import Sequence
from typing import Any

from magicfold.games.data_file import Data
from magicfold.games.game import AnyGame, Options
from magicfold.games.match import Match
from magicfold.games.moves import IllegalMove, Move, parse_move
from magicfold.games.state import State

_MOVES_IN_STEP = 25


class Nonconformance(AssertionError):
    """A game broke a promise of the interface."""


def check_game(game: AnyGame, options: Options, seed: int, *, probes: int = 4) -> Match:
    """Play a random game to its end, replay it, and look hard at `probes` points along the way."""
    rng = random.Random(seed)
    match = Match(game, options, seed=seed)
    state, seats = match.state, range(options.players)
    census = state.census()
    while state.result is None:  # Match.play stops a game that would never end.
        waited_for = state.to_move()
        _require(bool(waited_for), "nobody is to move, yet there is no result")
        if happening := state.unprompted(seats, rng):
            match.play(*happening)
        else:
            seat = rng.choice(waited_for)
            moves = state.choices(seat)
            _require(bool(moves), f"seat {seat} is to move, but has no move")
            match.play(seat, rng.choice(moves))
        # Plain dicts compare several times faster, and differ from Counters only in zero counts.
        if dict(counted := state.census()) != dict(census) and counted != census:
            raise Nonconformance(f"components changed after {match.steps[-1]}")
    _check_end(state)

    again = Match(game, options, seed=seed)
    points = set(rng.sample(range(len(match.steps)), min(probes, len(match.steps))))
    for index, step in enumerate(match.steps):
        if index in points:
            _probe(again, rng)
        again.play(step.seat, step.move)
    _require(again.steps == match.steps, "the same seed gave other luck")
    _require(_sights(again.state) == _sights(state), "the same seed and moves gave another game")
    return match


def _check_end(state: State) -> None:
    seats = range(state.players)
    _require(not state.to_move(), "a seat is to move after the end")
    _require(not any(map(state.legal_moves, seats)), "a move is legal after the end")
    assert state.result is not None
    _require(len(state.result.scores) == state.players, "there is not one score a seat")
    _require(set(state.result.winners) <= set(seats), "a winner is not a seat")


def _probe(match: Match, rng: random.Random) -> None:
    before = _sights(match.state)
    _require(json.loads(json.dumps(before)) == before, "a view is not plain JSON")
    _check_moves(match, rng)
    _require(_sights(match.state) == before, "a refused move changed the game")
    _check_imagining(match.state, rng)
    _check_copy(match.state, rng)
    _check_disclosure(match.state, rng)

    loaded = Match.from_json(json.loads(json.dumps(match.to_json())))
    _require(_sights(loaded.state) == before, "saving and loading changed the game")
    seat = loaded.state.to_move()[0]
    loaded.play(seat, rng.choice(loaded.state.legal_moves(seat)))
    loaded.undo()
    _require(_sights(loaded.state) == before, "undo did not restore the game")


def _check_moves(match: Match, rng: random.Random) -> None:
    state = match.state
    possible = state.possible_moves()
    known = set(possible)
    fresh = match.game.start(match.options, match.seed + 1)
    _require(list(possible) == list(fresh.possible_moves()), "the possible moves are not fixed")
    for seat in range(state.players):
        legal = state.legal_moves(seat)
        _require(len(set(legal)) == len(legal), "a move is listed twice")
        _require(set(state.choices(seat)) <= known & set(legal), "a choice is not a possible move")
        _require(len(state.features(seat)) == len(fresh.features(0)), "features changed length")
        for move in legal:
            data = json.loads(json.dumps(move.to_json()))
            _require(parse_move(data, match.game.moves) == move, f"JSON changed {move}")
            _require(bool(state.label(move)), f"{move} has no label")
        for move in rng.sample(possible, min(8, len(possible))):
            if move not in legal:
                try:
                    match.play(seat, move)
                except IllegalMove:
                    continue
                raise Nonconformance(f"{move} is not listed for seat {seat}, yet was accepted")


def _check_imagining(state: State, rng: random.Random) -> None:
    """Two games that look the same from a seat must lead it to imagine the same one."""
    for seat in (None, rng.randrange(state.players)):
        twin = state.imagine(seat, rng)
        _require(twin.census() == state.census(), "imagining changed the components")
        _require(_sight(twin, seat) == _sight(state, seat), f"seat {seat} can see a secret")
        seed = rng.getrandbits(52)
        one, other = (each.imagine(seat, random.Random(seed)) for each in (state, twin))
        _require(_contents(one) == _contents(other), f"what seat {seat} imagines tells a secret")
        _play_on([one, other], rng)


def _check_copy(state: State, rng: random.Random) -> None:
    before = _contents(state)
    _require(_contents(state.copy()) == before, "a copy differs from its original")
    _play_on([state.copy(), copy.deepcopy(state)], rng)
    _require(_contents(state) == before, "playing on in a copy changed the original")


def _play_on(twins: Sequence[State], rng: random.Random) -> None:
    for _ in range(_MOVES_IN_STEP):
        if waited_for := twins[0].to_move():
            seat = rng.choice(waited_for)
            move = rng.choice(twins[0].choices(seat))
            for twin in twins:
                twin.apply(seat, move)
    _require(_contents(twins[0]) == _contents(twins[1]), "a copy fell out of step")


def _contents(thing: object) -> object:
    """All that a state holds, secrets and luck included, as values that can be compared."""
    match thing:
        case str() | int() | float() | frozenset() | Data() | Move() | None:
            return thing
        case random.Random():
            return thing.getstate()
        case set():
            return frozenset(thing)
        case list() | tuple():
            return [_contents(part) for part in thing]
        case dict():
            return [(key, _contents(value)) for key, value in thing.items()]
    names = getattr(thing, "__slots__", None) or vars(thing)
    return {name: _contents(getattr(thing, name)) for name in names}


def _check_disclosure(state: State, rng: random.Random) -> None:
    """A move that discloses nothing must look the same, whatever the secrets are."""
    mover, watcher = rng.choice(state.to_move()), rng.randrange(state.players)
    move = rng.choice(state.choices(mover))
    for seat in {mover, watcher}:
        real, twin = state.copy(), state.imagine(seat, rng)
        real.apply(mover, move)
        if real.chance.outcomes != state.chance.outcomes or real.disclosures > state.disclosures:
            return
        if twin.allows(mover, move):
            twin.apply(mover, move)
            _require(_sight(twin, seat) == _sight(real, seat), f"{move} tells a secret unmarked")


def _sight(state: State, seat: int | None) -> list[Any]:
    if seat is None:
        return [state.view(None), list(state.to_move())]
    moves = [[move.to_json(), state.label(move)] for move in state.legal_moves(seat)]
    return [state.view(seat), state.features(seat), moves]


def _sights(state: State) -> list[Any]:
    sights = [_sight(state, seat) for seat in (None, *range(state.players))]
    return [sights, [list(remark) for remark in state.log]]


def _require(promise: bool, broken: str) -> None:
    if not promise:
        raise Nonconformance(broken)
