"""Where everything lies in the two races, and what turning over a token does."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from magicfold.games.chance import Chance
from magicfold.games.fantastic_beasts.bill import Bill, shortfall
from magicfold.games.fantastic_beasts.city import City
from magicfold.games.fantastic_beasts.components import TOKENS, BeastsSet, deck_of
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.fantastic_beasts.options import BeastsOptions
from magicfold.games.state import Remark
from magicfold.words import component, sentences, tr

Phase = Literal["before", "moving", "found", "after"]
"""Before the roll, on the way, facing a beast that can be paid for, and after the move."""

BEASTS_TO_WIN = {"learning": 3, "apprentice": 2}
STARTING_SPELLS = 2
SPELLS_A_TURN = 3
DIE_FACES = range(1, 7)


class Hidden(NamedTuple):
    """A face-down token, and who would know it with a perfect memory."""

    face: str
    public: bool = False
    peeked_by: frozenset[int] = frozenset()

    def known_to(self, seat: int | None) -> bool:
        return self.public or seat in self.peeked_by


class RaceTable(City):
    def __init__(
        self, options: BeastsOptions, box: BeastsSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(options, box, names, chance)
        self.with_spells = self.level == "apprentice"
        pile = self.shuffled(map(Hidden, box.tokens))
        self.tokens: dict[int, Hidden] = dict(zip(box.locations, pile, strict=False))
        self.spare: list[Hidden] = pile[len(box.locations) :]
        self.spent: list[str] = []
        self.caught: list[list[str]] = [[] for _ in names]

        self.spell_deck: list[str] = self.shuffled(deck_of(box.spells)) if self.with_spells else []
        self.spell_discards: list[str] = []
        self.hands: list[list[str]] = [[] for _ in names]
        self.slowed = [0] * self.players
        self.warded = [False] * self.players

        self.phase: Phase = "before"
        self.steps_left = 0
        self.came_from: int | None = None
        self.found_at: int | None = None
        self.spells_left = 0
        self.discount = 0
        for seat in range(self.players):
            self.draw_spells(seat, STARTING_SPELLS)
        self.begin_turn(self.first)

    def _twin(self, chance: Chance, log: list[Remark]) -> Self:
        twin = super()._twin(chance, log)
        twin.caught = [beasts[:] for beasts in self.caught]
        twin.hands = [hand[:] for hand in self.hands]
        return twin

    def begin_turn(self, seat: int) -> None:
        self.active, self.phase = seat, "before"
        self.spells_left = SPELLS_A_TURN if self.with_spells else 0
        self.discount = 0
        self.warded[seat] = False
        self.draw_spells(seat, 1)

    def end_turn(self) -> None:
        if self.with_spells and self._is_deadlocked():
            self.disclose()
            self._most_beasts_win(tr("No resource is left to find, and nobody can pay."))
        else:
            self.begin_turn(self.next_seat(self.active))

    def draw_spells(self, seat: int, count: int) -> None:
        for _ in range(count):
            if not self.spell_deck:
                self.spell_deck, self.spell_discards = self.shuffled(self.spell_discards), []
            if self.spell_deck:
                self.disclose()
                self.hands[seat].append(self.spell_deck.pop(0))
                self.say(
                    "",
                    seat=seat,
                    secret=tr(
                        "{name} draws {spell}.",
                        name=self.names[seat],
                        spell=component(self.hands[seat][-1]),
                    ),
                )

    def start_moving(self, steps: int) -> None:
        self.phase, self.steps_left, self.came_from = "moving", steps, None

    def turn_over(self, square: int) -> None:
        """Show a square's token to all (B5), and let the active player have what they can."""
        self.phase = "after"
        name, place = self.names[self.active], self.box.place(square)
        if square in self.tokens:
            self.disclose()
        if (token := self.tokens.get(square)) is None:
            self.say(tr("{name} finds nothing at {place}.", name=name, place=place))
        elif token.face in TOKENS:
            del self.tokens[square]
            self._refill()
            if self.with_spells:
                self.purses[self.active][token.face] += 1
                self.say(
                    tr(
                        "{name} takes a {token} token at {place}.",
                        name=name,
                        token=resource(token.face),
                        place=place,
                    )
                )
            else:
                self.spare.append(Hidden(token.face, public=True))
                self.say(
                    tr(
                        "{name} finds only a {token} token at {place}.",
                        name=name,
                        token=resource(token.face),
                        place=place,
                    )
                )
        else:
            self._face_beast(square, token.face)

    def _face_beast(self, square: int, beast: str) -> None:
        self.tokens[square] = Hidden(beast, public=True)
        name, found, place = self.names[self.active], component(beast), self.box.place(square)
        if self.with_spells and self.new_bill(beast).shortfall(self.purses[self.active]):
            self.say(
                tr(
                    "{name} finds the {beast} at {place}, but cannot pay for it.",
                    name=name,
                    beast=found,
                    place=place,
                )
            )
            return
        self.say(tr("{name} finds the {beast} at {place}!", name=name, beast=found, place=place))
        self.phase, self.found_at = "found", square
        if not self.with_spells:
            self.captured(beast)

    def _refill(self) -> None:
        """Give every empty location a token, from the spent ones if need be (B11)."""
        if len(self.tokens) == len(self.box.locations):
            return
        for square in self.box.locations:
            if square not in self.tokens:
                if not self.spare:
                    self.spare, self.spent = self.shuffled(map(Hidden, self.spent)), []
                if not self.spare:
                    return
                self.tokens[square] = self.spare.pop(0)

    def new_bill(self, beast: str) -> Bill:
        return Bill(beast, Counter(self.box.beast[beast].price), jokers=self.discount)

    def payers(self, beast: str) -> list[int]:
        return [self.active]

    def spent_on_capture(self, token: str) -> None:
        self.spent.append(token)

    def captured(self, beast: str) -> None:
        assert self.found_at is not None
        del self.tokens[self.found_at]
        self._refill()
        self.phase, self.found_at, self.discount = "after", None, 0
        mine, name = self.caught[self.active], self.names[self.active]
        mine.append(beast)
        self.say(tr("{name} captures the {beast}.", name=name, beast=component(beast)))
        if len(mine) >= BEASTS_TO_WIN[self.level]:
            summary = tr("{name} wins with {number} beasts.", name=name, number=len(mine))
            self.finish([self.active], map(len, self.caught), summary)
        elif sum(map(len, self.caught)) == len(self.box.beasts):
            self._most_beasts_win(tr("Every beast is caught."))

    def _is_deadlocked(self) -> bool:
        if any(token.face in TOKENS for token in self.tokens.values()):
            return False
        prices = [self.box.beast[token.face].price for token in self.tokens.values()]
        return all(shortfall(price, purse) for price in prices for purse in self.purses)

    def _most_beasts_win(self, why: str) -> None:
        scores = [len(beasts) for beasts in self.caught]
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        names = ", ".join(self.names[seat] for seat in winners)
        self.finish(
            winners, scores, sentences(why, tr("The most beasts: {winners}.", winners=names))
        )
