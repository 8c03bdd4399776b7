"""For a roll and a hand: what can be cast now, and the exact odds of each reroll."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.data_file import unknown_name
from magicfold.games.voodoo.components import WILD, Dice, VoodooCards
from magicfold.games.voodoo.dice import in_order, keeps, outcomes, wild_payments
from magicfold.games.voodoo.game import GAME
from magicfold.words import component, joined, tr

MAX_HAND = 36
MAX_GROUPS = 100  # a real hand has a few; 36 one-die costs would have 376,992
_BOOK_NAMES = {"ghost mousse": "ghost", "crow foot": "crow", "bat wing": "bat", "star": "toad"}


@dataclass(frozen=True)
class Wanted:
    """A curse in hand. One that was given by its cost alone is named after the cost."""

    name: str
    cost: tuple[str, ...]
    stand_in: bool = False
    """Whether we made up this cost."""

    def payable(self, dice: Dice) -> bool:
        needs = in_order(part for part in self.cost if part != WILD)
        return bool(wild_payments(dice, needs, len(self.cost) - len(needs)))


@dataclass(frozen=True)
class Chances:
    """The odds of being able to cast."""

    at_once: Fraction
    """Straight after this reroll."""
    in_the_end: Fraction
    """After this reroll and the best further ones."""

    def to_json(self) -> dict[str, Any]:
        return {
            name: {"fraction": f"{odds.numerator}/{odds.denominator}", "chance": float(odds)}
            for name, odds in (("at_once", self.at_once), ("in_the_end", self.in_the_end))
        }


@dataclass(frozen=True)
class RerollOdds:
    keep: Dice
    rolled: int
    any_curse: Chances
    by_curse: tuple[Chances, ...]
    """In the order of the hand."""


@dataclass(frozen=True)
class Odds:
    dice: Dice
    hand: tuple[Wanted, ...]
    castable: tuple[Wanted, ...]
    together: tuple[tuple[Wanted, ...], ...]
    """The largest groups, of two curses or more, that the dice pay for at once."""
    rerolls: tuple[RerollOdds, ...]
    """The best first: by the odds of casting something in the end, then at once."""

    def to_json(self) -> dict[str, Any]:
        return {
            "dice": list(self.dice),
            "hand": [
                {"name": curse.name, "cost": list(curse.cost), "stand_in": curse.stand_in}
                for curse in self.hand
            ],
            "castable": [curse.name for curse in self.castable],
            "together": [[curse.name for curse in group] for group in self.together],
            "rerolls": [
                {
                    "keep": list(reroll.keep),
                    "rolled": reroll.rolled,
                    "any_curse": reroll.any_curse.to_json(),
                    "by_curse": [chances.to_json() for chances in reroll.by_curse],
                }
                for reroll in self.rerolls
            ],
        }


def reckon(
    dice: Sequence[str],
    hand: Sequence[str],
    components: VoodooCards | None = None,
    *,
    free_reroll: bool = False,
    rerolls_left: int | None = None,
) -> Odds:
    """Dice are ingredients. A curse is a name, or a cost such as "skull + pumpkin + *".

    With `free_reroll` the next reroll costs no die, and `rerolls_left` limits their number.
    """
    cards = components or GAME.own_components
    if not 1 <= len(dice) <= cards.dice:
        raise MagicfoldError(
            tr("A roll has 1 to {dice} dice, not {number}.", dice=cards.dice, number=len(dice)),
            code="bad_dice",
        )
    if not hand:
        raise MagicfoldError(tr("Name at least one curse, or a cost."), code="bad_hand")
    if len(hand) > MAX_HAND:
        raise LimitError(
            tr("A hand holds at most {max_hand} curses.", max_hand=MAX_HAND), code="hand_too_large"
        )
    bag = in_order(_ingredient(die, cards) for die in dice)
    wanted = tuple(_wanted(text, cards) for text in hand)
    allowed = cards.dice if rerolls_left is None else min(rerolls_left, cards.dice)
    goals = [
        _chances_of(frozenset(curse.cost for curse in group), cards.ingredients)
        for group in (wanted, *([curse] for curse in wanted))
    ]
    rerolls = []
    for kept in keeps(bag, free=free_reroll) if allowed > 0 else ():
        rolled = len(bag) - len(kept) - (not free_reroll)
        overall, *each = (goal(kept, rolled, allowed - 1) for goal in goals)
        rerolls.append(RerollOdds(kept, rolled, overall, tuple(each)))
    rerolls.sort(key=lambda odds: (-odds.any_curse.in_the_end, -odds.any_curse.at_once))
    castable = tuple(curse for curse in wanted if curse.payable(bag))
    return Odds(bag, wanted, castable, _together(castable, bag), tuple(rerolls))


@lru_cache(maxsize=128)
def _chances_of(
    costs: frozenset[tuple[str, ...]], faces: Dice
) -> Callable[[Dice, int, int], Chances]:
    """The odds of paying any of these costs, by dice kept, dice rolled and further rerolls."""
    curses = [Wanted("", cost) for cost in costs]
    fewest_dice = min(map(len, costs))

    @cache
    def best(dice: Dice, further: int) -> Fraction:
        if any(curse.payable(dice) for curse in curses):
            return Fraction(1)
        if not further or len(dice) <= fewest_dice:
            return Fraction(0)
        return max(after(kept, len(dice) - len(kept) - 1, further - 1) for kept in keeps(dice))

    @cache
    def after(kept: Dice, rolled: int, further: int) -> Fraction:
        bags = outcomes(kept, rolled, faces)
        total = sum(ways * odds for bag, ways in bags if (odds := best(bag, further)))
        return Fraction(total, len(faces) ** rolled)

    return lambda kept, rolled, further: Chances(
        after(kept, rolled, 0), after(kept, rolled, further)
    )


def _together(castable: tuple[Wanted, ...], dice: Dice) -> tuple[tuple[Wanted, ...], ...]:
    def pays(group: tuple[int, ...]) -> bool:
        return Wanted("", sum((castable[index].cost for index in group), ())).payable(dice)

    groups: list[tuple[int, ...]] = [(index,) for index in range(len(castable))]
    largest: list[tuple[int, ...]] = []
    while groups := [
        (*group, index)
        for group in groups
        for index in range(group[-1] + 1, len(castable))
        if pays((*group, index))
    ][:MAX_GROUPS]:
        largest = groups
    return tuple(tuple(castable[index] for index in group) for group in largest)


def _ingredient(text: str, cards: VoodooCards) -> str:
    name = " ".join(text.casefold().split())
    as_shown = {str(component(face)).casefold(): face for face in cards.ingredients}
    for spelling in (name, name.removesuffix("s")):
        for known in (spelling, _BOOK_NAMES.get(spelling), as_shown.get(spelling)):
            if known in cards.ingredients:
                return known
    words = unknown_name(text, cards.ingredients, tr("an ingredient"))
    raise MagicfoldError(
        tr(
            "{words} The dice show {ingredients}.",
            words=words,
            ingredients=joined(map(component, cards.ingredients)),
        ),
        code="unknown_ingredient",
    )


def _wanted(text: str, cards: VoodooCards) -> Wanted:
    for curse in cards.curses:
        if _plain(text) in (_plain(curse.name), _plain(str(component(curse.name)))):
            ours = curse.stand_in if isinstance(curse.stand_in, bool) else "cost" in curse.stand_in
            return Wanted(curse.name, curse.cost, ours)
    parts = [part.strip() for part in text.split("+")]
    if len(parts) == 1 and _plain(text) not in cards.ingredients:
        words = unknown_name(text, cards.curse, tr("a curse of this set"))
        raise MagicfoldError(
            tr("{words} A cost will do too: skull+bat+*.", words=words), code="unknown_curse"
        )
    if len(parts) > cards.dice:
        raise MagicfoldError(
            tr("A cost has at most {dice} dice.", dice=cards.dice), code="bad_hand"
        )
    cost = tuple(
        WILD if part.casefold() in (WILD, "any", "?") else _ingredient(part, cards)
        for part in parts
    )
    return Wanted(" + ".join(cost), cost)


def _plain(name: str) -> str:
    """A name without its case, accents, apostrophes and spaces."""
    return re.sub(r"[^\w+*]", "", unicodedata.normalize("NFKD", name).casefold())
