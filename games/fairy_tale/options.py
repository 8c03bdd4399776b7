"""The size of a game of Fairy Tale, and what it can be set to."""

from typing import Literal, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import DataFault
from magicfold.games.game import Options
from magicfold.words import tr

MAX_PLAYERS = 5
ROUNDS = 4
HAND_SIZE = 5
REVEALS = 3
TABLEAU_SIZE = ROUNDS * REVEALS


class TaleOptions(Options):
    players: int = Field(ge=2, le=MAX_PLAYERS)
    deck: Literal["basic", "expert"] = Field(
        default="basic", description="The expert deck adds hunters and stories."
    )
    partnership: Literal["none", "partners", "garfield"] = Field(
        default="none",
        description="Partners sit opposite and add their scores. In Garfield's, Shadow cards swap.",
    )

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        if self.deck == "basic" and self.players == MAX_PLAYERS:
            raise DataFault(("deck",), tr("five players need the expert deck"))
        if self.partnership != "none" and self.players != 4:
            raise DataFault(("partnership",), tr("a partnership needs exactly four players"))
        return self
