"""What a game of Fantastic Beasts can be set to."""

from typing import Literal, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import DataFault
from magicfold.games.fantastic_beasts.components import MAX_PLAYERS
from magicfold.games.game import Options
from magicfold.words import tr


class BeastsOptions(Options):
    players: int = Field(ge=2, le=MAX_PLAYERS)
    level: Literal["learning", "apprentice", "certified"] = Field(
        default="learning", description="Which of the rulebook's three games is played."
    )
    first: int | None = Field(
        default=None, ge=0, description="The seat that starts; by default, by lot."
    )
    characters: tuple[str, ...] | None = Field(
        default=None, description="A character for each seat; by default, by lot."
    )

    @model_validator(mode="after")
    def _fits_the_seats(self) -> Self:
        if self.first is not None and self.first >= self.players:
            raise DataFault(("first",), tr("seats run from 0 to {last}", last=self.players - 1))
        if self.characters is not None:
            different = {name.casefold() for name in self.characters}
            if not len(different) == len(self.characters) == self.players:
                raise DataFault(
                    ("characters",), tr("name {number} different ones", number=self.players)
                )
        return self
