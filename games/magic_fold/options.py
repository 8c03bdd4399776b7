"""What a race can be set to."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from magicfold.games.game import Options

FULL_TABLE = 4


class RaceOptions(Options):
    players: int = Field(ge=2, le=FULL_TABLE)
    table: bool = Field(
        default=False, description="People fold real carpets. Otherwise every fold is simulated."
    )
    rainbow_start: bool = Field(default=False, description="Start on the Rainbow Cloud.")
    basic_only: bool = Field(default=False, description="Leave out the advanced cards.")
    championship: bool = Field(default=False, description="Three races, scored 5, 3, 2 and 1.")
    play_out: bool = Field(
        default=False, description="Finish the last round, as in an event, so that all are placed."
    )
    simulated: tuple[int, ...] = Field(
        default=(), max_length=FULL_TABLE, description="The bots' seats. A match fills this in."
    )

    def with_bots(self, seats: Sequence[int]) -> Self:
        return self.model_copy(update={"simulated": tuple(seats)})
