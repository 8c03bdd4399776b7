"""What a photo showed: every fold with the cards that may be its claim, each with its doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from magicfold.box.carpet import Carpet
from magicfold.card import Card
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.words import tr


@dataclass(frozen=True, eq=False)
class Box:
    """What a table plays with: a carpet, and the deck by which its cards are known.

    Without `reads_cards`, every card is named by a person.
    """

    carpet: Carpet
    deck: Deck | None = None
    reads_cards: bool = True


@dataclass(frozen=True)
class CardsBeside:
    """The cards that may be a fold's claim, nearest first. If `settled`, there is just one."""

    cards: Sequence[SeenCard] = ()
    settled: bool = False

    @property
    def card(self) -> Card | None:
        """The claimed card, if both its place and its name are sure."""
        return self.cards[0].card if self.settled and self.cards[0].sure else None

    @property
    def refusal(self) -> MagicfoldError | None:
        """What is wrong with the printed codes, which no better photo would mend."""
        if self.settled:
            return self.cards[0].refusal
        if (coded := sum(seen.source == "code" for seen in self.cards)) > 1:
            return MagicfoldError(
                tr(
                    "{coded} different cards are in view. Keep only the claimed card beside the "
                    "carpet, or name it.",
                    coded=coded,
                ),
                code="several_cards",
            )
        return None


@dataclass(frozen=True)
class SeenFold:
    """A fold of the carpet of `box`. `place` is that box's, among those that were tried.

    `other_carpet` is the saved carpet that it is of, where it is of none of them.
    """

    box: Box
    reading: Reading
    beside: CardsBeside = field(default_factory=CardsBeside)
    place: int = 0
    other_carpet: Carpet | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    """A photo's folds in rows from the top left, and the upright picture to keep or draw on."""

    image_rgb: Array
    folds: tuple[SeenFold, ...]

    @property
    def middle(self) -> SeenFold:
        """The one fold of a photo that is no whole table. Its reading may say that none shows."""
        (fold,) = self.folds
        return fold
