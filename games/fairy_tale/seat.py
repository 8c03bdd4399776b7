"""All that lies in front of one player."""

from dataclasses import dataclass, field
from typing import NamedTuple

from magicfold.games.fairy_tale.moves import Swap


class Played(NamedTuple):
    name: str
    open: bool = True


@dataclass(slots=True)
class Seat:
    hand: list[str] = field(default_factory=list)
    """The cards being passed round in a draft."""
    picks: list[str] = field(default_factory=list)
    chosen: str | None = None
    """Face down, until everyone has chosen."""
    tableau: list[Played] = field(default_factory=list)
    duties: list[str] = field(default_factory=list)
    """The kind of each card that is still to be opened or closed in this step."""
    flips: list[int] = field(default_factory=list)
    """Positions chosen in this step. They are secret, and turn over when it ends (F15)."""
    swap: Swap | None = None

    def copy(self) -> "Seat":
        piles = self.hand[:], self.picks[:]
        return Seat(*piles, self.chosen, self.tableau[:], self.duties[:], self.flips[:], self.swap)

    @property
    def open_cards(self) -> list[str]:
        return [played.name for played in self.tableau if played.open]
