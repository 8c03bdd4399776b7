"""What a game of Voodoo can be set to."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from magicfold.games.data_file import DataFault
from magicfold.games.game import Options
from magicfold.games.voodoo.components import MAX_PLAYERS
from magicfold.words import tr


class VoodooOptions(Options):
    players: int = Field(ge=3, le=MAX_PLAYERS)
    first: int | None = Field(
        default=None, ge=0, description="The seat that starts; by default, by lot."
    )
    lapse_chance: float = Field(
        default=0.1, ge=0, le=1, description="How often a bot forgets a duty when it falls due."
    )
    turn_cap: int = Field(
        default=2000, ge=1, le=3000, description="The game stops unfinished after this many turns."
    )
    simulated: tuple[int, ...] = Field(
        default=(), max_length=MAX_PLAYERS, description="The bots' seats. A match fills this in."
    )

    def with_bots(self, seats: Sequence[int]) -> Self:
        return self.model_copy(update={"simulated": tuple(seats)})

    @model_validator(mode="after")
    def _first_is_a_seat(self) -> Self:
        if self.first is not None and self.first >= self.players:
            raise DataFault(("first",), tr("seats run from 0 to {last}", last=self.players - 1))
        return self
