"""What the search knows of Voodoo: it plays the turn out, and counts points held and to come."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from magicfold.games.moves import Move
from magicfold.games.search import Guide
from magicfold.games.voodoo.components import DRAW_COST, Curse, Dice
from magicfold.games.voodoo.dice import in_order, keeps, without
from magicfold.games.voodoo.moves import Cast, DrawArtifact, DrawCurse, Reroll, Stop, Use
from magicfold.games.voodoo.table import Table

if TYPE_CHECKING:
    from magicfold.games.voodoo.best_turn import BestTurn

# In points. Cards' worths were fitted to the next five turns' scores in play against itself.
POINTS_A_TURN = 1.4  # the leader's pace, which tells how many turns are left
IN_HAND = 0.48  # of a curse's points, if it is the only one
CROWDING = 0.7  # the share of that which is left for each other curse in the hand
AT_ONCE = 0.05  # for the chance to cast a curse in the turn in which it is drawn
ARTIFACT = 0.45
WORTH_USING = 0.25  # an artifact is kept unless it gains this much
RIVALRY = 0.5  # what a point of the best rival costs
WIN = 4.0
LAST_TURNS = 3.0  # With fewer turns left than this, cards in hand lose their worth.


class VoodooGuide(Guide[Table]):
    margin = 0.25
    trust = 2.0

    def __init__(self, start: Table, seat: int) -> None:
        super().__init__(start, seat)
        lead = max(player.score for player in start.seats)
        turns_left = (start.cards.winning_score - lead) / POINTS_A_TURN
        self._lasting = min(1.0, turns_left / LAST_TURNS)
        self._usual_points = fmean(curse.points for curse in start.cards.curses)
        self._no_lapse = (1 - start.options.lapse_chance) ** turns_left

    def worths(self, state: Table, seat: int, moves: Sequence[Move]) -> Sequence[float]:
        if seat != state.active:
            return [self._answering(state, move) for move in moves]
        turn = self._turn(state)
        return [self._worth(state, turn, move) for move in moves]

    def is_far_enough(self, state: Table) -> bool:
        return state.turn > self.start.turn

    def standing(self, state: Table) -> float:
        points = [
            player.score + self._hand(state, player.curses) + self._artifact * len(player.artifacts)
            for player in state.seats
        ]
        for laid in state.hexes.values():
            points[laid.caster] += self._lapses(state.cards.curse[laid.curse], len(laid.victims))
        for winner in state.result.winners if state.result else ():
            points[winner] += WIN
        return points.pop(self.seat) - RIVALRY * max(points)

    @property
    def _artifact(self) -> float:
        return ARTIFACT * self._lasting

    def _hand(self, state: Table, curses: Sequence[str]) -> float:
        points = sorted((state.cards.curse[name].points for name in curses), reverse=True)
        return sum(self._holding(each, others) for others, each in enumerate(points))

    def _holding(self, points: float, others: int) -> float:
        return IN_HAND * points * CROWDING**others * self._lasting

    def _lapses(self, curse: Curse, victims: int) -> float:
        return float(curse.lapse_points * (1 - self._no_lapse**victims))

    def _casting(self, state: Table, name: str) -> float:
        """A curse's points, less what it was worth in the hand."""
        curse, player = state.cards.curse[name], state.seats[state.active]
        wins = player.score + curse.points >= state.cards.winning_score
        held = self._holding(curse.points, len(player.curses) - 1)
        lapses = self._lapses(curse, state.players - 1 if curse.everyone else 1)
        return curse.points + lapses + WIN * wins - held

    def _drawing(self, state: Table, more: int = 1) -> float:
        held = len(state.seats[state.active].curses)
        return self._holding(self._usual_points, held + more - 1) + AT_ONCE

    def _turn(self, state: Table, *, cast: str | None = None) -> "BestTurn":
        from magicfold.games.voodoo.best_turn import Purchase, best_turn  # It needs NumPy.

        cards, price = state.cards, state.artifact_price(state.active)
        hand = [cards.curse[name] for name in state.seats[state.active].curses if name != cast]
        purchases = [Purchase(c.needs, c.wilds, self._casting(state, c.name)) for c in hand]
        most = max(cards.dice, len(state.dice) + (state.phase == "acting"))
        for more in range(1, most // DRAW_COST + 1):
            if len(state.curse_deck) >= more:
                purchases.append(Purchase((), DRAW_COST, self._drawing(state, more - bool(cast))))
            if len(state.artifact_deck) >= more:
                purchases.append(Purchase((), price, self._artifact))
        return best_turn(tuple(purchases), cards.ingredients, most)

    def _worth(self, state: Table, turn: "BestTurn", move: Move) -> float:
        """The worth of the rest of the turn, if it goes on with this move."""
        dice = state.dice
        match move:
            case Stop():
                return turn.spending(dice)
            case Reroll(keep):
                return self._rerolling(state, turn, keep, len(dice) - (not state.free_rerolls))
            case DrawCurse(paid):
                return self._drawing(state) + turn.spending(without(dice, paid) or ())
            case DrawArtifact(paid):
                return self._artifact + turn.spending(without(dice, paid) or ())
            case Cast(curse, target, wild):
                left = without(dice, in_order(state.cards.curse[curse].needs, wild)) or ()
                # One who holds no artifact cannot block it.
                risk = 0 if target is None else len(state.seats[target].artifacts)
                rest = self._turn(state, cast=curse).spending(left) if len(left) > 1 else 0.0
                return self._casting(state, curse) * (1 - min(risk, 5) / 20) + rest
            case Use():
                return self._using(state, turn, move)
        return 0.0

    def _rerolling(self, state: Table, turn: "BestTurn", kept: Dice, size: int) -> float:
        limit = state.rerolls_left()
        return turn.rolling(kept, size, None if limit is None else max(0, limit - 1))

    def _using(self, state: Table, turn: "BestTurn", move: Use) -> float:
        dice, effect = state.dice, state.cards.artifact[move.artifact].effect
        price = WORTH_USING * self._lasting
        match effect.kind:
            case "turn_die" | "conjure":
                left = without(dice, (move.die,) if move.die else ()) or ()
                return turn.spending(in_order(left, [move.face or ""])) - price
            case "regain_dice":
                size = min(len(dice) + min(effect.amount, state.dice_given_up), state.cards.dice)
                return turn.rolling(dice, size, state.rerolls_left()) - price
            case "free_reroll":
                kept = keeps(dice, free=True)
                return max(self._rerolling(state, turn, k, len(dice)) for k in kept) - price
        return 2 * WIN + self._answering(state, move)

    def _answering(self, state: Table, move: Move) -> float:
        """An artifact that needs no dice. Its playouts say more."""
        if not isinstance(move, Use):
            return 0.0
        if move.die:  # The only die of its kind is the likeliest to be missed.
            return self.margin / state.dice.count(move.die) if len(state.dice) > 1 else -1.0
        if move.curse:
            return self._lapses(state.cards.curse[move.curse], 1) / 4
        leads = 0 if move.target is None else state.seats[move.target].score
        return self.margin / 2 + leads / state.cards.winning_score
