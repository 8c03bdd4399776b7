"""Voodoo's legal moves now, and all the moves that a game could ever offer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from magicfold.games.moves import Move
from magicfold.games.voodoo.artifacts import legal_uses, uses
from magicfold.games.voodoo.components import DRAW_COST, MAX_ARTIFACT_PRICE, Dice, VoodooCards
from magicfold.games.voodoo.dice import keeps, picks, wild_payments
from magicfold.games.voodoo.moves import (
    ANSWERS,
    DECLINE,
    PASS_DOLL,
    ROLL,
    STOP,
    VOTES,
    Cast,
    DrawArtifact,
    DrawCurse,
    Reroll,
)
from magicfold.games.voodoo.table import Table

_CACHED = 8192  # above the count of all bags of up to seven dice


def turn_moves(table: Table, seat: int) -> list[Move]:
    """The moves of the seat that the game waits for."""
    if table.responders:
        return [DECLINE, *legal_uses(table, seat)]
    if table.phase == "ready":
        return [ROLL]
    if table.phase == "rolling":
        rerolls = () if table.rerolls_left() == 0 else _rerolls(table.dice, table.free_rerolls > 0)
        return [STOP, *rerolls, *legal_uses(table, seat)]
    moves = [*_casts(table, seat), *legal_uses(table, seat)]
    if table.curse_deck:
        moves += _draws(DrawCurse, table.dice, DRAW_COST)
    if table.artifact_deck:
        moves += _draws(DrawArtifact, table.dice, table.artifact_price(seat))
    return [*moves, PASS_DOLL]


def _casts(table: Table, seat: int) -> list[Move]:
    moves: list[Move] = []
    for name in table.seats[seat].curses:
        curse = table.cards.curse[name]
        for wild in wild_payments(table.dice, curse.needs, curse.wilds):
            if curse.everyone:
                moves.append(Cast(name, None, wild))
            else:
                targets = [other for other in table.opponents(seat) if other != table.target_card]
                moves += [Cast(name, target, wild) for target in targets]
    return moves


@lru_cache(maxsize=_CACHED)
def _rerolls(dice: Dice, free: bool) -> tuple[Move, ...]:
    return tuple(Reroll(kept) for kept in keeps(dice, free=free))


@lru_cache(maxsize=_CACHED)
def _draws(kind: type[DrawCurse | DrawArtifact], dice: Dice, price: int) -> tuple[Move, ...]:
    return tuple(kind(paid) for paid in picks(dice, price))


@lru_cache(maxsize=16)
def possible_moves(cards: VoodooCards, players: int) -> Sequence[Move]:
    def handfuls(*sizes: int) -> list[Dice]:
        faces = cards.ingredients
        return [dice for size in sizes for dice in combinations_with_replacement(faces, size)]

    moves: list[Move] = [ROLL, STOP, DECLINE, PASS_DOLL]
    moves += map(Reroll, handfuls(*range(cards.dice)))
    moves += map(DrawCurse, handfuls(DRAW_COST))
    moves += map(DrawArtifact, handfuls(*range(DRAW_COST, MAX_ARTIFACT_PRICE + 1)))
    for curse in cards.curses:
        for target in [None] if curse.everyone else range(players):
            moves += [Cast(curse.name, target, wild) for wild in handfuls(curse.wilds)]
    for artifact in cards.artifacts:
        faces = cards.ingredients
        moves += uses(artifact, dice=faces, faces=faces, targets=range(players), curses=cards.curse)
    return (*moves, *ANSWERS, *VOTES)
