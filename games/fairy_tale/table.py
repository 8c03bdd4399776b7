"""Where every card lies in a game of Fairy Tale."""

from collections.abc import Sequence
from typing import Literal, Self

from magicfold.errors import MagicfoldError
from magicfold.games.chance import Chance
from magicfold.games.fairy_tale.cards import Card, CardSet
from magicfold.games.fairy_tale.options import HAND_SIZE, ROUNDS, TaleOptions
from magicfold.games.fairy_tale.scoring import Score, score_table
from magicfold.games.fairy_tale.seat import Seat
from magicfold.games.state import Remark, State
from magicfold.words import tr, trc

Phase = Literal["pick", "play", "open", "close", "swap", "over"]


class Table(State):
    def __init__(
        self, options: TaleOptions, cards: CardSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(names, chance)
        self.options = options
        self.cards = cards
        self.deck = cards.deck(expert=options.deck == "expert")
        if len(self.deck) < (needed := self.players * ROUNDS * HAND_SIZE):
            raise MagicfoldError(
                tr(
                    "{players} players use {needed} cards, and the {deck} deck has {cards}.",
                    players=self.players,
                    needed=needed,
                    deck=trc("deck", "expert")
                    if options.deck == "expert"
                    else trc("deck", "basic"),
                    cards=len(self.deck),
                ),
                code="bad_options",
            )
        chance.shuffle(self.deck)
        self.seats = [Seat() for _ in names]
        self.set_aside: list[str] = []
        self.round = 0
        self.phase: Phase = "pick"
        self.waiting: list[int] = []
        self.acting: dict[int, Card] = {}
        """By seat, the cards of this reveal that were not hunted."""
        self.swappers: list[int] = []

    def _twin(self, chance: Chance, log: list[Remark]) -> Self:
        twin = self._shallow_twin(chance, log)
        twin.seats = [seat.copy() for seat in self.seats]
        return twin

    @property
    def direction(self) -> str:
        return "left" if self.round % 2 else "right"

    def partner(self, seat: int) -> int | None:
        return None if self.options.partnership == "none" else (seat + 2) % 4

    def scores(self, *, explained: bool = True) -> list[Score]:
        return score_table(
            [seat.open_cards for seat in self.seats], self.cards, explained=explained
        )
