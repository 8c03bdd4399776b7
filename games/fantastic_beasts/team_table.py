"""Where everything lies in the co-operative game, and how the Second Salemers close in."""

from collections import Counter
from collections.abc import Sequence

from magicfold.games.chance import Chance
from magicfold.games.fantastic_beasts.bill import Bill
from magicfold.games.fantastic_beasts.city import City
from magicfold.games.fantastic_beasts.components import COLORS, JOKER, BeastsSet, deck_of
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.fantastic_beasts.options import BeastsOptions
from magicfold.words import component, tr

FRIEZE = ("joker", "blue", "green", "yellow", "red")
"""The location frieze from left to right. The Salem space lies beyond the red one."""
LOWEST_GOOD_ROLL = 3

# By the number of players, where four stands for four or more.
BEASTS_TO_CATCH = {2: 2, 3: 3, 4: 4}
STARTING_SALEM = {2: 10, 3: 10, 4: 12}
LOSING_TOKEN = {2: 7, 3: 9, 4: 11}


class TeamTable(City):
    def __init__(
        self, options: BeastsOptions, box: BeastsSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(options, box, names, chance)
        self.event_deck: list[str] = self.shuffled(deck_of(box.events))
        self.salemer_deck: list[str] = self.shuffled(deck_of(box.salemers))
        self.salemers: list[str] = []
        self.last_event: str | None = None
        self.caught: list[str] = []
        self.losing_token = LOSING_TOKEN[min(self.players, 4)]
        self.salem_frieze = 0
        self.furthest = 0
        """The Salem frieze at its highest. Under version 1 of the rules, only a new high counts."""
        self.round = 1
        self.set_up(self.shuffled(box.beast), self.shuffled(box.locations))
        self.begin_turn(self.first)

    def set_up(self, beast_deck: Sequence[str], location_deck: Sequence[int]) -> None:
        size = min(self.players, 4)
        self.location_deck = list(location_deck)
        self.beasts = {name: self.turn_location() for name in beast_deck[: BEASTS_TO_CATCH[size]]}
        self.salem = {self.turn_location() for _ in range(STARTING_SALEM[size])}
        self.frieze: list[int | None] = [self.location_deck.pop(0) for _ in FRIEZE]

    def turn_location(self) -> int:
        """Turn over a location card, and put it under the deck."""
        self.location_deck.append(self.location_deck.pop(0))
        return self.location_deck[-1]

    def menace(self, kind: str) -> int:
        """The Second Salemer cards of one kind, added up (B26)."""
        effects = [self.box.salemer[name].effect for name in self.salemers]
        return sum(effect.amount for effect in effects if effect.kind == kind)

    def power(self, kind: str) -> int:
        """The amount of the active character's power, if it is of this kind."""
        power = self.characters[self.active].power
        return power.amount if power.kind == kind else 0

    def needed_roll(self) -> int:
        """A 6 always succeeds."""
        return min(6, LOWEST_GOOD_ROLL + self.menace("harder_rolls") - self.power("roll_bonus"))

    def step_cost(self, to: int) -> int:
        on_foot = to in self.box.board.beside[self.pawns[self.active]]
        return 1 if on_foot else 1 + self.menace("dearer_apparition")

    def is_free(self, square: int) -> bool:
        return square not in self.salem and square not in self.beasts.values()

    def begin_turn(self, seat: int) -> None:
        self.active = seat
        slowed = self.menace("slow_starter") if seat == self.first else 0
        self.actions = max(1, self.characters[seat].actions - slowed)
        self.has_collected = False

    def end_round(self) -> None:
        """Pack the frieze to the right, deal up to the Salem space, and place its token (B22)."""
        self.disclose()
        cards = [card for card in self.frieze if card is not None]
        while len(cards) <= len(FRIEZE):
            cards.insert(0, self.location_deck.pop(0))
        self.frieze = [*cards[:-1]]
        self.location_deck.append(cards[-1])
        self.say(tr("Round {round} ends.", round=self.round))
        # A card that this round's token reveals takes effect from the next round.
        extra, strays = self.menace("extra_salem"), self.menace("restless_beasts")
        self.salem_due(cards[-1])
        self.salem_from_deck(extra)
        if not self.result:
            for _ in range(strays):
                self._stray()
            self.round += 1

    def _stray(self) -> None:
        beast = self.chance.choice(list(self.beasts))
        beside = self.box.board.beside[self.beasts[beast]]
        if free := [at for at in beside if at in self.box.locations and self.is_free(at)]:
            self.move_beast(beast, self.chance.choice(free))

    def move_beast(self, beast: str, square: int) -> None:
        self.beasts[beast] = square
        self.say(
            tr(
                "The {beast} moves to {place}.",
                beast=component(beast),
                place=self.box.place(square),
            )
        )

    def salem_from_deck(self, count: int) -> None:
        for _ in range(count):
            if not self.result:
                self.salem_due(self.turn_location())

    def salem_due(self, square: int) -> None:
        if self.is_free(square):
            self.salem.add(square)
            self.say(tr("A Salem token appears at {place}.", place=self.box.place(square)))
        else:
            self.say(
                tr("A Salem token is due at {place}, which is taken.", place=self.box.place(square))
            )
            self.advance_frieze()

    def advance_frieze(self) -> None:
        self.salem_frieze += 1
        self.say(
            tr(
                "The Salem frieze holds {salem_frieze} of {losing_token}.",
                salem_frieze=self.salem_frieze,
                losing_token=self.losing_token,
            )
        )
        if self.salem_frieze >= self.losing_token:
            self._end([], tr("The Second Salemers expose the wizards: the team loses."))
        elif self.rules_version > 1 or self.salem_frieze > self.furthest:
            self.furthest = max(self.furthest, self.salem_frieze)
            if self.salem_frieze in self.box.orange_spaces and self.salemer_deck:  # B26
                self.salemers.append(self.salemer_deck.pop(0))
                card = self.box.salemer[self.salemers[-1]]
                self.say(
                    tr(
                        "A Second Salemer appears: {salemer}. {text}",
                        salemer=component(card.name),
                        text=card.effect.text,
                    )
                )

    def lose_tokens(self, count: int) -> None:
        """The active player loses from the color that they hold most, and a joker last."""
        purse = self.purses[self.active]
        for _ in range(min(count, purse.total())):
            color = max(COLORS, key=purse.__getitem__)
            token = color if purse[color] else JOKER
            purse[token] -= 1
            self.say(
                tr(
                    "{name} loses a {token} token.",
                    name=self.names[self.active],
                    token=resource(token),
                )
            )

    def new_bill(self, beast: str) -> Bill:
        price = Counter(self.box.beast[beast].price)
        return Bill(beast, price, any_color=self.menace("dearer_captures"))

    def payers(self, beast: str) -> list[int]:
        return [seat for seat, square in enumerate(self.pawns) if square == self.beasts[beast]]

    def spent_on_capture(self, token: str) -> None:
        """It goes back to a supply that has no limit (B20)."""

    def captured(self, beast: str) -> None:
        team = ", ".join(self.names[seat] for seat in self.payers(beast))
        self.say(tr("The {beast} is captured by {team}.", beast=component(beast), team=team))
        del self.beasts[beast]
        self.caught.append(beast)
        if not self.beasts:
            self._end(
                range(self.players),
                tr("All {number} beasts are safe: the team wins.", number=len(self.caught)),
            )

    def _end(self, winners: Sequence[int], summary: str) -> None:
        self.finish(winners, [len(self.caught)] * self.players, summary)
