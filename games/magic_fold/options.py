"""What a race can be set to."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from magicfold.deck import MAX_DECK_CARDS
from magicfold.games.data_file import DataFault
from magicfold.games.game import Options
from magicfold.words import tr

FULL_TABLE = 4
RACES = 3

Stack = Annotated[tuple[Annotated[int, Field(ge=0)], ...], Field(max_length=MAX_DECK_CARDS)]


class RaceOptions(Options):
    players: int = Field(ge=2, le=FULL_TABLE)
    table: bool = Field(
        default=False, description="People fold real carpets. Otherwise every fold is simulated."
    )
    own_cards: bool = Field(
        default=False,
        description="At a table: people deal the box's cards, and say what they took.",
    )
    printed_track: bool = Field(
        default=False,
        description="With the box's cards: keep places on the track that magicfold prints.",
    )
    rainbow_start: bool = Field(default=False, description="Start on the Rainbow Cloud.")
    basic_only: bool = Field(default=False, description="Leave out the advanced cards.")
    championship: bool = Field(default=False, description="Three races, scored 5, 3, 2 and 1.")
    play_out: bool = Field(
        default=False, description="Finish the last round, as in an event, so that all are placed."
    )
    stacks: tuple[Stack, ...] = Field(
        default=(),
        max_length=RACES,
        description="A fixed deal: for each race, the cards' places in the deck from 0, top first.",
    )
    simulated: tuple[int, ...] = Field(
        default=(), max_length=FULL_TABLE, description="The bots' seats. A match fills this in."
    )

    secret: ClassVar[frozenset[str]] = frozenset({"stacks"})

    @model_validator(mode="after")
    def _own_cards_lie_on_a_table(self) -> Self:
        if self.own_cards and (self.stacks or not self.table):
            raise DataFault(("own_cards",), tr("it needs real carpets, and takes no fixed deal"))
        return self

    def with_bots(self, seats: Sequence[int]) -> Self:
        return self.model_copy(update={"simulated": tuple(seats)})
