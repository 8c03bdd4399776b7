"""Spells: when one can be cast, the choices that it offers, and what it does."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from magicfold.games.fantastic_beasts.board import START
from magicfold.games.fantastic_beasts.components import TOKENS
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.fantastic_beasts.moves import Cast
from magicfold.games.fantastic_beasts.race_table import DIE_FACES, RaceTable
from magicfold.words import tr

ONLY_IN_PHASE = {"reveal_nearby": "after", "extra_move": "after", "choose_roll": "before"}

_made = lru_cache(maxsize=4096)(Cast)  # Looking a move up is quicker than building it.


class Aims(NamedTuple):
    """All that a caster could aim a spell at."""

    unseen: Sequence[int]
    nearby: Sequence[int]
    gates: Sequence[int]
    held_by: Mapping[int, Sequence[str]]
    """By opponent: their kinds of token."""
    held: Sequence[str]
    spent: Sequence[str]


def legal_casts(table: RaceTable) -> list[Cast]:
    seat = table.active
    if not table.spells_left or not table.hands[seat]:
        return []
    here = table.pawns[seat]
    aims = Aims(
        unseen=sorted(at for at, token in table.tokens.items() if not token.known_to(seat)),
        nearby=[square for square in table.box.board.beside[here] if square in table.tokens],
        gates=[square for square in sorted(table.box.board.apparition) if square != here],
        held_by={
            other: _held(table.purses[other])
            for other in table.seats_from(seat)[1:]
            if not table.warded[other]
        },
        held=_held(table.purses[seat]),
        spent=sorted(set(table.spent)),
    )
    found = []
    for spell in sorted(set(table.hands[seat])):
        kind = table.box.spell[spell].effect.kind
        if ONLY_IN_PHASE.get(kind, table.phase) == table.phase:
            found += _casts(spell, kind, aims)
    return found


def possible_casts(table: RaceTable) -> list[Cast]:
    squares, everyone = table.box.locations, dict.fromkeys(range(table.players), TOKENS)
    aims = Aims(squares, squares, sorted(table.box.board.apparition), everyone, TOKENS, TOKENS)
    return [cast for card in table.box.spells for cast in _casts(card.name, card.effect.kind, aims)]


def _held(purse: Mapping[str, int]) -> list[str]:
    return [token for token in TOKENS if purse.get(token)]


def _casts(spell: str, kind: str, aims: Aims) -> list[Cast]:
    match kind:
        case "peek":
            return [_made(spell, square) for square in aims.unseen]
        case "reveal_nearby":
            return [_made(spell, square) for square in aims.nearby]
        case "blink":
            return [_made(spell, square) for square in aims.gates]
        case "choose_roll":
            return [_made(spell, number=number) for number in DIE_FACES]
        case "recover":
            return [_made(spell, take=token) for token in aims.spent]
        case "slow" | "banish":
            return [_made(spell, target=target) for target in aims.held_by]
        case "steal" | "exchange":
            return [
                _made(spell, target=target, take=take, give=give)
                for target, theirs in aims.held_by.items()
                for take in theirs
                for give in (aims.held if kind == "exchange" else [None])
                if give != take
            ]
    return [_made(spell)]


def cast(table: RaceTable, move: Cast) -> None:
    seat, effect = table.active, table.box.spell[move.spell].effect
    table.disclose()
    table.hands[seat].remove(move.spell)
    table.spells_left -= 1
    table.say(tr("{name} casts {spell}.", name=table.names[seat], spell=table.aimed(move)))
    match effect.kind, move:
        case "peek", Cast(square=int(square)):
            _peek(table, square)
        case "peek_around", _:
            for square in table.box.board.beside[table.pawns[seat]]:
                _peek(table, square)
        case "reveal_nearby", Cast(square=int(square)):
            table.turn_over(square)
        case "blink", Cast(square=int(square)):
            table.pawns[seat] = square
        case "extra_move", _:
            roll(table)
        case "choose_roll", Cast(number=int(number)):
            table.start_moving(number)
        case "recover", Cast(take=str(token)):
            table.spent.remove(token)
            table.purses[seat][token] += 1
        case "steal" | "exchange", Cast(target=int(target), take=str(token)):
            _hand_over(table, target, seat, token)
            if move.give:
                _hand_over(table, seat, target, move.give)
        case "slow", Cast(target=int(target)):
            table.slowed[target] += effect.amount
        case "banish", Cast(target=int(target)):
            table.pawns[target] = START
        case "discount", _:
            table.discount += effect.amount
        case "ward", _:
            table.warded[seat] = True
        case "draw_spells", _:
            table.draw_spells(seat, effect.amount)
    table.spell_discards.append(move.spell)


def roll(table: RaceTable) -> None:
    seat = table.active
    number = table.chance.roll()
    table.start_moving(max(1, number - table.slowed[seat]))
    table.slowed[seat] = 0
    name, steps = table.names[seat], table.steps_left
    if steps < number:
        table.say(
            tr("{name} rolls {number}, slowed to {steps}.", name=name, number=number, steps=steps)
        )
    else:
        table.say(tr("{name} rolls {number}.", name=name, number=number))


def _peek(table: RaceTable, square: int) -> None:
    if token := table.tokens.get(square):
        table.tokens[square] = token._replace(peeked_by=token.peeked_by | {table.active})
        table.say(
            "",
            seat=table.active,
            secret=tr(
                "{place} hides: {token}.", place=table.box.place(square), token=resource(token.face)
            ),
        )


def _hand_over(table: RaceTable, giver: int, taker: int, token: str) -> None:
    table.purses[giver][token] -= 1
    table.purses[taker][token] += 1
