"""Where everything lies in a race: the board, the cards, and whose carpet is being checked."""

from collections.abc import Sequence
from typing import Literal

from magicfold.card import MAX_DJINN, Card
from magicfold.games.chance import Chance
from magicfold.games.magic_fold.board import Commentary, Meeple, Racecourse
from magicfold.games.magic_fold.components import RaceCard, RaceSet
from magicfold.games.magic_fold.folding import Folding
from magicfold.games.magic_fold.options import RaceOptions
from magicfold.games.state import State

Phase = Literal["ready", "fold", "check", "djinn", "push", "over", "take", "rider", "cobra"]
"""With the box's own cards, "take" and "rider" replace "ready" and "fold"; "cobra" asks which."""


class Position(State):
    board: Racecourse
    folding: Folding
    """The board is laid anew for each race, and the folding for each round."""

    def __init__(
        self, options: RaceOptions, box: RaceSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(names, chance)
        self.options = options
        self.box = box
        self.real_seats = [
            seat for seat in range(self.players) if options.table and seat not in options.simulated
        ]
        self.commentary = Commentary(self.log)
        self.phase: Phase = "ready"
        self.round = 0
        self.deck: list[RaceCard] = []
        self.discards: list[RaceCard] = []
        self.finishes: list[list[int]] = []
        self.places: tuple[int, ...] = ()
        """At the end, each player's place among the players, from 1. Equals share (M24)."""
        self.ranking: tuple[int | None, ...] = ()
        """The same among all meeples. A Shadow Rider that never arrived has no place."""
        self.last_round = False
        self.token = 0
        """The token being checked, or 0."""
        self.djinn_needed = 0
        self.outcomes: dict[int, str] = {}

    @property
    def checked(self) -> Meeple:
        return self.board.meeples[self.folding.claims[self.token]]

    @property
    def card(self) -> RaceCard:
        return self.folding.cards[self.token - 1]

    def spell(self, card: RaceCard) -> Card:
        return self.box.spells.get(card.card) or self.box.carpet_layout.card(card.card)

    def most_djinn(self, card: RaceCard) -> int:
        """The most Djinn that a card can take: one entry must be truly met (M5)."""
        if not card.card:  # A card from the box that nobody named.
            return MAX_DJINN
        return max(0, sum(not entry.is_wild for entry in self.spell(card).entries) - 1)

    def is_face_up(self, token: int) -> bool:
        return self.phase != "ready"

    @property
    def ranks_rider(self) -> bool:
        """Whether the Shadow Rider scores in a Championship (M20)."""
        return self.rules_version > 1

    @property
    def follows_table(self) -> bool:
        """Whether the board on the table is the truth (M26)."""
        return False

    @property
    def keeps_places(self) -> bool:
        """Whether the meeples' spaces and Djinn are known, which takes the table's own track."""
        return not (self.follows_table and self.box.track.stand_in) or self.options.printed_track

    @property
    def spendable_djinn(self) -> int:
        return min(self.checked.usable_djinn, self.most_djinn(self.card))

    @property
    def pushable(self) -> list[Meeple]:
        return [meeple for meeple in self.board.on_track if meeple is not self.checked]
