"""The board, beasts, characters and decks of Fantastic Beasts, as a data file holds them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args

from pydantic import Field, model_validator

from magicfold.games.data_file import Components, Data, DataFault, require_unique
from magicfold.games.fantastic_beasts.board import START, Board
from magicfold.games.fantastic_beasts.effects import (
    Effect,
    EventEffect,
    Power,
    SalemerEffect,
    SpellEffect,
    Token,
)
from magicfold.games.stand_in import NamedEntry, check_stand_in
from magicfold.words import component, tr

TOKENS: tuple[str, ...] = get_args(Token)
JOKER = "joker"
COLORS = tuple(token for token in TOKENS if token != JOKER)
MAX_PLAYERS = 6
FEWEST_SQUARES = 18  # Start, and a square each for 4 beasts and 12 Salem tokens, and one to spare

Count = Annotated[int, Field(ge=0, le=30)]
Place = Annotated[float, Field(ge=0, le=20)]


class Square(NamedEntry):
    at: tuple[Place, Place]
    """Where it is drawn: the column, and the row from the top."""


class Cost(Data):
    red: Count = 0
    blue: Count = 0
    yellow: Count = 0
    green: Count = 0


class Supply(Cost):
    joker: Count = 0


class Beast(NamedEntry):
    cost: Cost

    @cached_property
    def price(self) -> dict[str, int]:
        return {color: count for color, count in self.cost if count}


class Character(NamedEntry):
    actions: Annotated[int, Field(ge=1, le=10)]
    power: Power


EffectT = TypeVar("EffectT", bound=Effect)


class Card(NamedEntry, Generic[EffectT]):
    copies: Annotated[int, Field(ge=1, le=20)] = 1
    effect: EffectT

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.effect.kind,
            "amount": self.effect.amount,
            "text": self.effect.text,
            "stand_in": bool(self.stand_in),
        }


class BeastsSet(Components):
    stand_in: bool | tuple[str, ...] = False
    resources: Supply
    orange_spaces: Annotated[tuple[Annotated[int, Field(ge=1, le=11)], ...], Field(max_length=11)]
    apparition: Annotated[tuple[int, ...], Field(max_length=10)]
    links: Annotated[tuple[tuple[int, int], ...], Field(max_length=200)]
    squares: Annotated[tuple[Square, ...], Field(min_length=FEWEST_SQUARES, max_length=60)]
    beasts: Annotated[tuple[Beast, ...], Field(min_length=4, max_length=16)]
    characters: Annotated[tuple[Character, ...], Field(min_length=MAX_PLAYERS, max_length=20)]
    spells: Annotated[tuple[Card[SpellEffect], ...], Field(max_length=60)]
    events: Annotated[tuple[Card[EventEffect], ...], Field(min_length=1, max_length=60)]
    salemers: Annotated[tuple[Card[SalemerEffect], ...], Field(max_length=20)]
    decks: ClassVar[tuple[str, ...]] = ("beasts", "characters", "spells", "events", "salemers")

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        check_stand_in(self.stand_in, type(self))
        for section in ("beasts", "characters", "spells", "events", "salemers"):
            require_unique([entry.name for entry in getattr(self, section)], section)
        for index, beast in enumerate(self.beasts):
            if beast.name in TOKENS:
                raise DataFault(("beasts", index, "name"), tr("a resource has this name"))
            if not beast.price:
                raise DataFault(("beasts", index, "cost"), tr("a beast costs at least one token"))
        if len(self.tokens) <= len(self.locations):
            raise DataFault(
                ("resources",), tr("with the beasts, they must outnumber the locations")
            )
        self._check_board()
        return self

    def _check_board(self) -> None:
        numbers = range(len(self.squares))
        for index, (one, other) in enumerate(self.links):
            if one == other or one not in numbers or other not in numbers:
                raise DataFault(
                    ("links", index),
                    tr("a link joins two squares from 0 to {last}", last=numbers[-1]),
                )
        for index, square in enumerate(self.apparition):
            if square not in numbers:
                raise DataFault(
                    ("apparition", index), tr("there is no square {square}", square=square)
                )
        for square in numbers:
            if square not in self.board.distances(START):
                raise DataFault(
                    ("links",), tr("none leads from Start to square {square}", square=square)
                )

    @cached_property
    def board(self) -> Board:
        return Board(len(self.squares), self.links, self.apparition)

    @cached_property
    def locations(self) -> range:
        """Every square but Start."""
        return range(START + 1, len(self.squares))

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """The tokens of the two races: a beast's name or a resource."""
        return (*self.beast, *(token for token, count in self.resources for _ in range(count)))

    @cached_property
    def beast(self) -> dict[str, Beast]:
        return {beast.name: beast for beast in self.beasts}

    @cached_property
    def spell(self) -> dict[str, Card[SpellEffect]]:
        return {card.name: card for card in self.spells}

    @cached_property
    def event(self) -> dict[str, Card[EventEffect]]:
        return {card.name: card for card in self.events}

    @cached_property
    def salemer(self) -> dict[str, Card[SalemerEffect]]:
        return {card.name: card for card in self.salemers}

    def place(self, square: int) -> str:
        return self._places[square]

    @cached_property
    def _places(self) -> list[str]:
        start, *others = (component(square.name) for square in self.squares)
        return [start, *(name + f" ({number})" for number, name in enumerate(others, start=1))]


def deck_of(cards: Sequence[Card[Any]]) -> list[str]:
    return [card.name for card in cards for _ in range(card.copies)]
