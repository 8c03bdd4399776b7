"""A Voodoo bot that rerolls for the best expected turn, and spends its dice to the best effect."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from magicfold.games.moves import Move
from magicfold.games.state import View
from magicfold.games.voodoo.components import DRAW_COST, Dice, VoodooCards
from magicfold.games.voodoo.dice import in_order, keeps, outcomes, wild_payments, without
from magicfold.games.voodoo.moves import Cast, DrawArtifact, DrawCurse, Reroll, Stop, Use
from magicfold.games.voodoo.options import VoodooOptions

# Worths are in points. They were set by judgment, and checked by play against the random bot.
LAPSE_SHARE = 0.4  # of a curse's lapse points, which come late or never
DRAW_WORTH = (0.75, 0.7, 0.6, 0.5)  # of drawing a curse, by the number in hand
ARTIFACT_WORTH = 0.45
WORTH_USING = 0.3  # an artifact is kept unless it gains this much
WINNING = 100.0


class _Held(NamedTuple):
    needs: Dice
    wilds: int
    worth: float


class _Plan(NamedTuple):
    """What dice can buy this turn."""

    hand: frozenset[_Held]
    draw_worth: float
    faces: Dice


class VoodooBot:
    def __init__(self, options: VoodooOptions, cards: VoodooCards) -> None:
        self._cards = cards

    def __call__(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        hand = [curse["name"] for curse in view["hand"]["curses"]]
        draw_worth = DRAW_WORTH[len(hand)] if len(hand) < len(DRAW_WORTH) else 0.0
        held = frozenset(self._held(view, name) for name in hand)
        plan = _Plan(held, draw_worth if view["decks"]["curses"] else 0.0, self._cards.ingredients)
        return max(moves, key=lambda move: self._worth(view, plan, move))

    def _held(self, view: View, name: str) -> _Held:
        curse = self._cards.curse[name]
        wins = view["players"][view["seat"]]["score"] + curse.points >= view["winning_score"]
        worth = WINNING if wins else curse.points + LAPSE_SHARE * curse.lapse_points
        return _Held(curse.needs, curse.wilds, worth)

    def _worth(self, view: View, plan: _Plan, move: Move) -> float:
        """The worth of the whole turn, if it goes on with this move."""
        dice: Dice = tuple(view["dice"])
        match move:
            case Stop():
                return _spending(plan, dice)
            case Reroll(keep):
                return _rerolling(plan, keep, len(dice) - len(keep) - (not view["free_reroll"]))
            case DrawCurse(paid):
                return plan.draw_worth + _spending(plan, without(dice, paid) or ())
            case DrawArtifact(paid):
                return ARTIFACT_WORTH + _spending(plan, without(dice, paid) or ())
            case Cast(curse, target, wild):
                held = self._held(view, curse)
                left = without(dice, in_order(held.needs, wild)) or ()
                # One who holds no artifact cannot block it.
                risk = 0 if target is None else view["players"][target]["artifacts"]
                rest = _spending(plan._replace(hand=plan.hand - {held}), left)
                return held.worth + rest - 0.01 * risk
            case Use():
                return self._using(view, plan, move, dice)
        return 0.0

    def _using(self, view: View, plan: _Plan, move: Use, dice: Dice) -> float:
        effect = self._cards.artifact[move.artifact].effect
        match effect.kind:
            case "turn_die" | "conjure":
                left = without(dice, (move.die,) if move.die else ()) or ()
                return _spending(plan, in_order(left, [move.face or ""])) - WORTH_USING
            case "regain_dice":
                return _rerolling(plan, dice, 1) - WORTH_USING
            case "free_reroll":
                kept = keeps(dice, free=True)
                return max(_rerolling(plan, k, len(dice) - len(k)) for k in kept) - WORTH_USING
            case "spoil_die":
                # The only die of its kind is the likeliest to be missed.
                return 1 / dice.count(move.die or "") if len(dice) > 1 else -1.0
            case "steal_points":
                return 2 * WINNING + float(view["players"][move.target]["score"])
        return 2 * WINNING


@lru_cache(maxsize=20_000)
def _spending(plan: _Plan, dice: Dice) -> float:
    """The most that a finished bag buys."""
    best = len(dice) // DRAW_COST * max(plan.draw_worth, ARTIFACT_WORTH)
    for held in plan.hand:
        for wild in wild_payments(dice, held.needs, held.wilds):
            left = without(dice, in_order(held.needs, wild)) or ()
            best = max(best, held.worth + _spending(plan._replace(hand=plan.hand - {held}), left))
    return best


@lru_cache(maxsize=20_000)
def _rerolling(plan: _Plan, kept: Dice, rolled: int) -> float:
    """What a bag is expected to buy after one more roll."""
    bags = outcomes(kept, rolled, plan.faces)
    return sum(ways * _spending(plan, bag) for bag, ways in bags) / sum(ways for _, ways in bags)
