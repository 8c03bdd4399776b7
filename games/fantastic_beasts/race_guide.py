"""What the search knows of the two races: it plays the turn out, and sees who is nearer the end."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from magicfold.games.fantastic_beasts.bill import shortfall
from magicfold.games.fantastic_beasts.components import COLORS, TOKENS
from magicfold.games.fantastic_beasts.moves import Capture, Cast, EndTurn, Go, Roll
from magicfold.games.fantastic_beasts.race_table import BEASTS_TO_WIN, DIE_FACES, RaceTable
from magicfold.games.moves import Move
from magicfold.games.search import Guide

# In tokens. They were tuned by play against the smart bot, on seeds that no benchmark uses.
FINDING = 3.0  # a beast whose square is not known
REACHING = 2.5  # a beast whose square is known
NEXT_ROLL = 0.7  # how much of that is done if the next roll is sure to get there
SPARE_TOKEN = 0.3  # beside what it does for the nearest beasts
SECOND_PLAN = 0.3  # the share of the second best choice of beasts
RIVALRY = 0.7
WIN = 15.0
SPELL = 0.1
SPELLS = {"reveal_nearby": 0.6, "extra_move": 0.6, "choose_roll": 0.9, "steal": 1.0}
SPELLS |= {"discount": 0.9, "recover": 0.8, "exchange": 0.5, "blink": 0.2}
"""The worth of holding a spell, where it is not SPELL."""
SEEING = 0.15  # knowing one more token
WARD = 0.35
_NEVER = -99.0

Purse = tuple[int, ...]
"""In the order of TOKENS."""


class RaceGuide(Guide[RaceTable]):
    margin = 1.2
    trust = 0.2

    def __init__(self, start: RaceTable, seat: int) -> None:
        super().__init__(start, seat)
        self._lacking = cache(self._lack)
        self._plans = cache(self._plan)
        self._reaching = cache(self._reach)

    def is_far_enough(self, state: RaceTable) -> bool:
        return state.active != self.seat

    def standing(self, state: RaceTable) -> float:
        if state.result is not None:
            return WIN if self.seat in state.result.winners else -WIN
        own = self._progress(state, self.seat)
        own += sum(self._spell(state, spell) for spell in state.hands[self.seat])
        own += SEEING * sum(self.seat in token.peeked_by for token in state.tokens.values())
        own += WARD * state.warded[self.seat]
        rivals = [
            self._progress(state, rival) - self._progress(self.start, rival)
            for rival in state.seats_from(self.seat)[1:]
        ]
        return own - RIVALRY * sum(rivals) / len(rivals)

    def _spell(self, state: RaceTable, name: str) -> float:
        return SPELLS.get(state.box.spell[name].effect.kind, SPELL)

    def _lairs(self, state: RaceTable, seat: int) -> dict[str, int]:
        """By beast, the squares that a seat is sure of."""
        beasts, tokens = state.box.beast, state.tokens.items()
        return {t.face: at for at, t in tokens if t.face in beasts and t.known_to(seat)}

    def _progress(self, state: RaceTable, seat: int) -> float:
        """Minus the tokens' worth of work that is left to a seat."""
        lairs, purse = self._lairs(state, seat), _purse(state.purses[seat])
        payable = tuple(at for beast, at in lairs.items() if not self._lacking((beast,), purse))
        chance = self._reaching(state.pawns[seat], state.slowed[seat], payable)
        return self._outlook(state, seat, lairs, purse) + REACHING * NEXT_ROLL * chance

    def _outlook(self, state: RaceTable, seat: int, lairs: dict[str, int], purse: Purse) -> float:
        wanted = BEASTS_TO_WIN[state.level] - len(state.caught[seat])
        caught = frozenset(beast for beasts in state.caught for beast in beasts)
        return self._plans(wanted, caught, frozenset(lairs), purse)

    def _plan(
        self, wanted: int, caught: frozenset[str], known: frozenset[str], purse: Purse
    ) -> float:
        """Known beasts, and the likeliest of the unknown ones, are tried in every combination."""
        free = [beast for beast in self.start.box.beast if beast not in caught]
        hidden = sorted(set(free) - known, key=lambda b: (self._lacking((b,), purse), b))
        usual = hidden[len(hidden) // 3 :][:wanted] if len(hidden) > wanted + 1 else hidden
        choices = [beast for beast in free if beast in known] + usual
        work = sorted(
            self._lacking(beasts, purse)
            + sum(REACHING + FINDING * (beast not in known) for beast in beasts)
            for beasts in combinations(choices, min(wanted, len(choices)))
        )
        left = (1 - SECOND_PLAN) * work[0] + SECOND_PLAN * work[min(1, len(work) - 1)]
        return SPARE_TOKEN * (sum(purse) + purse[-1] - 6 * wanted) - left

    def _lack(self, beasts: tuple[str, ...], purse: Purse) -> int:
        if not self.start.with_spells:
            return 0
        prices = [self.start.box.beast[beast].price for beast in beasts]
        price = {color: sum(each.get(color, 0) for each in prices) for color in COLORS}
        return shortfall(price, dict(zip(TOKENS, purse, strict=True)))

    def _reach(self, start: int, slowed: int, squares: tuple[int, ...]) -> float:
        """The chance that one roll can end on one of those squares."""
        ends = (self.start.box.board.ends(start, None, max(1, n - slowed)) for n in DIE_FACES)
        return sum(not set(squares).isdisjoint(each) for each in ends) / len(DIE_FACES)

    def worths(self, state: RaceTable, seat: int, moves: Sequence[Move]) -> Sequence[float]:
        lairs, purse = self._lairs(state, seat), _purse(state.purses[seat])
        now, here = self._outlook(state, seat, lairs, purse), state.pawns[seat]
        gains = {
            token: self._outlook(state, seat, lairs, _with(purse, token)) - now
            if state.with_spells
            else 0.0
            for token in TOKENS
        }
        short = {at: self._lacking((b,), purse) - state.discount for b, at in lairs.items()}
        payable = tuple(at for at, lacks in short.items() if lacks <= 0)
        unseen = sum(gains[color] for color in COLORS) / len(COLORS) + SEEING
        catching = 2 * REACHING
        gone = {*lairs, *(beast for beasts in state.caught for beast in beasts)}
        hiding = sum(not self._lacking((b,), purse) for b in state.box.beast if b not in gone)
        unseen += (catching + FINDING) * hiding / (len(state.tokens) + len(state.spare))

        def turning(square: int) -> float:
            if square in payable:
                return catching
            token = state.tokens.get(square)
            return (
                0.0 if not token else gains.get(token.face, 0.0) if token.known_to(seat) else unseen
            )

        def landing(square: int) -> float:
            near = self._reaching(square, 0, payable) if payable else 0.0
            return turning(square) + REACHING * NEXT_ROLL * near * (square not in payable)

        def rolling(start: int) -> float:
            return unseen + (catching - unseen) * self._reaching(start, 0, payable)

        def casting(cast: Cast) -> float:
            effect, before = state.box.spell[cast.spell].effect, state.phase == "before"
            match effect.kind, cast:
                case _, Cast(take=str(take)):
                    after = _with(_with(purse, take), cast.give, -1)
                    hurts = 0 if cast.target is None or cast.give else RIVALRY
                    return self._outlook(state, seat, lairs, after) - now + hurts
                case "reveal_nearby", Cast(square=int(square)):
                    return turning(square)
                case "extra_move", _:
                    return rolling(here)
                case "choose_roll", Cast(number=int(number)):
                    ends = state.box.board.ends(here, None, number)
                    return max(map(turning, ends)) - rolling(here)
                case "blink", Cast(square=int(square)):
                    return rolling(square) - rolling(here)
                case "discount", _:
                    near = tuple(at for at, lacks in short.items() if 0 < lacks <= effect.amount)
                    return catching * self._reaching(here, 0, near) * (1 if before else 0.1)
                case "ward", _:
                    return WARD * (not before and not state.warded[seat])
                case "draw_spells", _:
                    return effect.amount / 2
                case "peek" | "peek_around", _:
                    return SEEING * before
            return 0.0

        def worth(move: Move) -> float:
            match move:
                case Go(to):
                    return landing(to)
                case Cast():
                    return casting(move) - self._spell(state, move.spell)
                case Capture():
                    return catching
                case Roll() | EndTurn():
                    return 0.0
            return _NEVER

        return [worth(move) for move in moves]


def _purse(tokens: Counter[str]) -> Purse:
    return tuple(tokens.get(token, 0) for token in TOKENS)


def _with(purse: Purse, token: str | None, count: int = 1) -> Purse:
    return tuple(held + count * (kind == token) for kind, held in zip(TOKENS, purse, strict=True))
