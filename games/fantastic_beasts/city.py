"""What all three games share: pawns, purses, turns, and paying for a beast."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from magicfold.errors import MagicfoldError
from magicfold.games.chance import Chance
from magicfold.games.data_file import unknown_name
from magicfold.games.fantastic_beasts import moves
from magicfold.games.fantastic_beasts.bill import Bill
from magicfold.games.fantastic_beasts.board import START
from magicfold.games.fantastic_beasts.components import TOKENS, BeastsSet, Character
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.fantastic_beasts.options import BeastsOptions
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import Remark, Result, State, View
from magicfold.words import component, joined, sentences, tr, trc


class City(State):
    """Decks and piles are drawn from the front, and discards go to the back."""

    def __init__(
        self, options: BeastsOptions, box: BeastsSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(names, chance)
        self.level = options.level
        self.box = box
        self.characters = self._seat_characters(options.characters)
        self.first = chance.below(self.players) if options.first is None else options.first
        self.active = self.first
        self.pawns = [START] * self.players
        self.purses: list[Counter[str]] = [Counter() for _ in names]
        self.bill: Bill | None = None
        """A capture that has been partly paid. It must be finished before anything else."""
        self.say(tr("{name} was at a zoo last, and starts.", name=self.names[self.first]))

    def _seat_characters(self, chosen: Sequence[str] | None) -> list[Character]:
        if chosen is None:
            return self.shuffled(self.box.characters)[: self.players]
        by_name = {character.name.casefold(): character for character in self.box.characters}
        for name in chosen:
            if name.casefold() not in by_name:
                known = [character.name for character in self.box.characters]
                raise MagicfoldError(
                    sentences(
                        unknown_name(name, known, tr("a character")),
                        tr("They are {known}.", known=joined(known)),
                    ),
                    code="bad_options",
                )
        return [by_name[name.casefold()] for name in chosen]

    def _twin(self, chance: Chance, log: list[Remark]) -> Self:
        twin = self._shallow_twin(chance, log)
        twin.purses = [purse.copy() for purse in self.purses]
        twin.bill = self.bill and replace(self.bill, colors=self.bill.colors.copy())
        return twin

    def shuffled(self, things: Iterable[Any]) -> list[Any]:
        pile = list(things)
        self.chance.shuffle(pile)
        return pile

    def to_move(self) -> Sequence[int]:
        return () if self.result else (self.active,)

    def next_seat(self, seat: int) -> int:
        """Seats are numbered clockwise, and play goes to the right (B1)."""
        return (seat - 1) % self.players

    def finish(self, winners: Iterable[int], scores: Iterable[int], summary: str) -> None:
        self.result = Result(tuple(winners), tuple(scores), summary)
        self.say(summary)

    # Paying for a beast

    @abstractmethod
    def new_bill(self, beast: str) -> Bill: ...

    @abstractmethod
    def payers(self, beast: str) -> list[int]: ...

    @abstractmethod
    def spent_on_capture(self, token: str) -> None: ...

    @abstractmethod
    def captured(self, beast: str) -> None: ...

    def pooled(self, beast: str) -> Counter[str]:
        pool: Counter[str] = Counter()
        for payer in self.payers(beast):
            pool.update(self.purses[payer])
        return pool

    def capture_moves(self, beast: str) -> list[Move]:
        bill = self.bill or self.new_bill(beast)
        if bill.beast != beast or bill.shortfall(self.pooled(beast)):
            return []
        payments = [
            moves.Pay(beast, payer, token)
            for payer in self.payers(beast)
            for token in TOKENS
            if self.purses[payer][token] and bill.accepts(token)
        ]
        return [moves.Capture(beast), *payments]

    def pay_for(self, move: moves.Capture | moves.Pay) -> None:
        self.bill = bill = self.bill or self.new_bill(move.beast)
        if isinstance(move, moves.Pay):
            self._pay(bill, [move.payer], move.token)
            self.say(
                tr(
                    "{name} pays a {token} token for the {beast}.",
                    name=self.names[move.payer],
                    token=resource(move.token),
                    beast=component(move.beast),
                )
            )
        while isinstance(move, moves.Capture) and bill.left > 0:
            self._pay(bill, self.payers(move.beast), bill.cheapest(self.pooled(move.beast)))
        if bill.left <= 0:
            self.bill = None
            self.captured(move.beast)

    def _pay(self, bill: Bill, payers: list[int], token: str) -> None:
        """The poorest who can pays, which leaves the tokens in few hands for the next beast."""
        purses = [self.purses[payer] for payer in payers if self.purses[payer][token]]
        min(purses, key=Counter.total)[token] -= 1
        bill.pay(token)
        self.spent_on_capture(token)

    def why_not_paid(self, move: moves.Capture | moves.Pay) -> IllegalMove:
        """For a beast that is within reach."""
        bill = self.bill or self.new_bill(move.beast)
        rule = "B21" if self.level == "certified" else "B9"
        if short := bill.shortfall(self.pooled(move.beast)):
            price = spoken(self.box.beast[move.beast].price)
            return IllegalMove(
                tr(
                    "The {beast} costs {price}. The tokens on its square are {short} short.",
                    beast=component(move.beast),
                    price=price,
                    short=short,
                ),
                rule=rule,
            )
        if isinstance(move, moves.Pay) and move.payer not in self.payers(move.beast):
            return IllegalMove(tr("Only those who capture the beast pay for it."), rule=rule)
        return IllegalMove(tr("Pay with a token that is both held and still owed."), rule=rule)

    def possible_captures(self) -> list[Move]:
        beasts, seats = self.box.beast, range(self.players)
        payments = [moves.Pay(b, seat, token) for b in beasts for seat in seats for token in TOKENS]
        return [*map(moves.Capture, beasts), *payments]

    # What people see

    def label(self, move: Move) -> str:
        place = self.box.place
        match move:
            case moves.Roll():
                if self.level == "certified":
                    return tr("Roll against the Salem token")
                return trc("die", "Roll")
            case moves.Step(to):
                if to in self.box.board.beside[self.pawns[self.active]]:
                    return tr("Step to {place}", place=place(to))
                return tr("Apparate to {place}", place=place(to))
            case moves.Go(to):
                return tr("Go to {place}", place=place(to))
            case moves.Capture(beast):
                return tr("Capture the {beast}", beast=component(beast))
            case moves.Pay(beast, payer, token):
                return tr(
                    "Pay {name}'s {token} for the {beast}",
                    name=self.names[payer],
                    token=resource(token),
                    beast=component(beast),
                )
            case moves.LetGo():
                return tr("Let the beast go")
            case moves.Cast():
                return tr("Cast {spell}", spell=self.aimed(move))
            case moves.Collect(square):
                return tr("Collect at {place}", place=place(square))
            case moves.Lure(beast):
                return tr("Lure the {beast} here", beast=component(beast))
            case moves.Summon(target):
                return tr("Summon {name}", name=self.names[target])
        return tr("End the turn")

    def aimed(self, cast: moves.Cast) -> str:
        """A spell's name with the choices that were made for it."""
        spell = component(cast.spell)
        if cast.square is not None:
            return tr("{spell} on {place}", spell=spell, place=self.box.place(cast.square))
        if cast.number is not None:
            return tr("{spell} for a {number}", spell=spell, number=cast.number)
        if cast.target is not None:
            spell = tr("{spell} on {name}", spell=spell, name=self.names[cast.target])
        if cast.take is None:
            return spell
        take = resource(cast.take)
        if cast.give is None:
            return tr("{spell}, taking {take}", spell=spell, take=take)
        return tr(
            "{spell}, taking {take} for {give}", spell=spell, take=take, give=resource(cast.give)
        )

    def shared_view(self, seat: int | None) -> View:
        box, bill = self.box, self.bill
        return {
            "seat": seat,
            "level": self.level,
            "active": self.active,
            "squares": [{"name": square.name, "at": list(square.at)} for square in box.squares],
            "links": [list(link) for link in box.links],
            "apparition": list(box.apparition),
            "players": [
                {
                    "name": self.names[number],
                    "character": self.characters[number].name,
                    "square": self.pawns[number],
                    "tokens": {token: self.purses[number][token] for token in TOKENS},
                }
                for number in range(self.players)
            ],
            "paying": bill
            and {
                "beast": bill.beast,
                "left": bill.left,
                "colors": dict(bill.colors),
                "jokers": bill.jokers,
            },
        }

    def shared_features(self, seat: int) -> list[int]:
        """Seats come in playing order, from the viewer."""
        order = self.seats_from(seat)
        bill = self.bill or Bill("", Counter())
        numbers = [seat, order.index(self.active), bill.any_color, bill.jokers]
        numbers += [bill.colors[token] for token in TOKENS]
        for other in order:
            numbers += [self.pawns[other], *(self.purses[other][token] for token in TOKENS)]
        return numbers

    def seats_from(self, seat: int) -> list[int]:
        return [(seat - step) % self.players for step in range(self.players)]


def spoken(tokens: Mapping[str, int]) -> str:
    held = [
        trc("tokens", "{number} {token}", number=count, token=resource(token))
        for token, count in tokens.items()
        if count
    ]
    return joined(held) if held else tr("no tokens")
