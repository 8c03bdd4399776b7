"""The moves of Fantastic Beasts. Squares and seats are named by number."""

from dataclasses import dataclass
from typing import ClassVar

from magicfold.games.moves import Move


@dataclass(frozen=True, slots=True)
class Roll(Move):
    """In a race, roll to move. In the co-operative game, roll against a Salem token."""

    type: ClassVar[str] = "roll"


@dataclass(frozen=True, slots=True)
class Step(Move):
    """One step, on foot or by Apparition."""

    type: ClassVar[str] = "step"
    to: int


@dataclass(frozen=True, slots=True)
class Go(Move):
    """All the steps that are left of a roll, by any legal way."""

    type: ClassVar[str] = "go"
    to: int


@dataclass(frozen=True, slots=True)
class Capture(Move):
    """Capture a beast, and pay what is still owed with as few jokers as will do."""

    type: ClassVar[str] = "capture"
    beast: str


@dataclass(frozen=True, slots=True)
class Pay(Move):
    """Choose one token of a capture's payment. The last one captures the beast."""

    type: ClassVar[str] = "pay"
    beast: str
    payer: int
    token: str


@dataclass(frozen=True, slots=True)
class LetGo(Move):
    type: ClassVar[str] = "let_go"


@dataclass(frozen=True, slots=True)
class Cast(Move):
    """Play a spell, with the choices that its effect asks for."""

    type: ClassVar[str] = "cast"
    spell: str
    square: int | None = None
    target: int | None = None
    take: str | None = None
    give: str | None = None
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Collect(Move):
    type: ClassVar[str] = "collect"
    square: int


@dataclass(frozen=True, slots=True)
class Lure(Move):
    type: ClassVar[str] = "lure"
    beast: str


@dataclass(frozen=True, slots=True)
class Summon(Move):
    type: ClassVar[str] = "summon"
    target: int


@dataclass(frozen=True, slots=True)
class EndTurn(Move):
    type: ClassVar[str] = "end_turn"


MOVES = (Roll, Step, Go, Capture, Pay, LetGo, Cast, Collect, Lure, Summon, EndTurn)
ROLL, LET_GO, END_TURN = Roll(), LetGo(), EndTurn()
