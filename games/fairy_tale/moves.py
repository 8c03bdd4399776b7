"""The moves of Fairy Tale. Copies of a card are alike, so a name is enough to point at one."""

from dataclasses import dataclass
from typing import ClassVar

from magicfold.games.moves import Move


@dataclass(frozen=True, slots=True)
class Pick(Move):
    type: ClassVar[str] = "pick"
    card: str


@dataclass(frozen=True, slots=True)
class Play(Move):
    type: ClassVar[str] = "play"
    card: str


@dataclass(frozen=True, slots=True)
class Open(Move):
    """Open a card to meet the Open of that kind."""

    type: ClassVar[str] = "open"
    card: str
    kind: str


@dataclass(frozen=True, slots=True)
class Close(Move):
    """Close a card to meet the Close of that kind."""

    type: ClassVar[str] = "close"
    card: str
    kind: str


@dataclass(frozen=True, slots=True)
class Swap(Move):
    """Trade with the partner. Both are positions in a tableau, from 0."""

    type: ClassVar[str] = "swap"
    give: int
    take: int
