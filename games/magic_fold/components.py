"""All that is in the race's box: track, initiative tokens, cobra tokens and spell cards."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from magicfold.card import MAX_DJINN, Card
from magicfold.deck import MAX_DECK_CARDS, Deck, djinn_given
from magicfold.errors import MagicfoldError
from magicfold.games.data_file import Components, Data, DataFault, validate
from magicfold.games.magic_fold.track import Track
from magicfold.layout import Layout
from magicfold.solver.decks.own_deck import own_deck
from magicfold.words import tr, trn

TOKENS = 4
_MOST_AMOUNT = 12
UNGRADED_DIFFICULTY = 5.0


class Token(Data):
    """An initiative token."""

    clouds: Annotated[int, Field(ge=0, le=6)] = 0
    djinn: Annotated[int, Field(ge=0, le=3)] = 0
    push: Annotated[int, Field(ge=0, le=6)] = 0


class Cobra(Data):
    kind: Literal["move_back", "discard_djinn", "one_hand", "no_djinn"]
    amount: Annotated[int, Field(ge=1, le=_MOST_AMOUNT)] = 1
    hand: Literal["left", "right"] | None = None
    stand_in: bool = False

    @model_validator(mode="after")
    def _check_hand(self) -> Self:
        if self.kind == "one_hand" and self.hand is None:
            raise DataFault(("hand",), tr('say which hand, "left" or "right"'))
        return self

    @property
    def text(self) -> str:
        if self.kind == "move_back":
            return trn("Move back {count} space", "Move back {count} spaces", self.amount)
        if self.kind == "discard_djinn":
            return trn("Discard {count} Djinn", "Discard {count} Djinn", self.amount)
        if self.kind == "no_djinn":
            return tr("No Djinn next round")
        if self.hand == "left":
            return tr("Only the left hand next round")
        return tr("Only the right hand next round")

    @classmethod
    def kinds(cls) -> list[Self]:
        return [
            *(cls(kind="move_back", amount=spaces) for spaces in range(1, _MOST_AMOUNT + 1)),
            *(cls(kind="discard_djinn", amount=count) for count in range(1, MAX_DJINN + 1)),
            cls(kind="one_hand", hand="left"),
            cls(kind="one_hand", hand="right"),
            cls(kind="no_djinn"),
        ]

    def to_json(self) -> dict[str, Any]:
        return self.model_dump() | {"text": self.text}


Cobras = Annotated[tuple[Cobra, ...], Field(max_length=40)]


class GameBoard(Data):
    """The part of a box that its rulebook does not list: the track and the cobra tokens."""

    track: Track
    cobras: Cobras

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        _check_cobras(self.cobras, self.track)
        return self


def _check_cobras(cobras: tuple[Cobra, ...], track: Track) -> None:
    if len(cobras) < (spaces := len(track.cobra_spaces)):
        raise DataFault(
            ("cobras",),
            trn(
                "the track has {count} cobra space to fill",
                "the track has {count} cobra spaces to fill",
                spaces,
            ),
        )


class RaceCard(Data):
    card: str
    clouds: Annotated[int, Field(ge=1, le=3)]
    advanced: bool = False
    difficulty: Annotated[float, Field(ge=0, le=10)] = UNGRADED_DIFFICULTY
    solvable: bool = True

    @property
    def djinn(self) -> int:
        return djinn_given(self.clouds)


class RaceSet(Components):
    tokens: Annotated[tuple[Token, ...], Field(min_length=TOKENS, max_length=TOKENS)]
    cobras: Cobras
    track: Track
    layout: Annotated[str, Field(max_length=20_000)]
    """The text of the carpet's layout file."""
    cards: Annotated[tuple[RaceCard, ...], Field(min_length=TOKENS, max_length=MAX_DECK_CARDS)]

    @model_validator(mode="before")
    @classmethod
    def _fill_in_own_deck(cls, data: Any) -> Any:
        # Filled in as if typed, so that a saved match holds the very cards it was dealt from.
        if isinstance(data, dict) and not data.keys() >= {"cards", "layout"}:
            own = _fields_of(own_deck())
            return data if "layout" in data else own | data
        return data

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        _check_cobras(self.cobras, self.track)
        self.spells  # noqa: B018 (reading them checks them)
        return self

    @cached_property
    def carpet_layout(self) -> Layout:
        try:
            return Layout.parse(self.layout)
        except MagicfoldError as error:
            raise DataFault(("layout",), error.message) from None

    @cached_property
    def spells(self) -> dict[str, Card]:
        """The entries of each card, by its notation."""
        spells = {}
        for index, entry in enumerate(self.cards):
            try:
                spells[entry.card] = self.carpet_layout.card(entry.card)
            except MagicfoldError as error:
                raise DataFault(("cards", index, "card"), error.message) from None
        return spells

    @property
    def board(self) -> GameBoard:
        return GameBoard(track=self.track, cobras=self.cobras)

    def with_board(self, board: GameBoard) -> "RaceSet":
        """The same tokens and cards, on another board."""
        return self.model_copy(update=dict(board))

    def with_deck(self, deck: Deck) -> "RaceSet":
        """The same track and tokens, with a deck for any carpet."""
        fields = self.model_dump(exclude_unset=True) | _fields_of(deck)
        return validate(fields, RaceSet, source=tr("The race's deck"))


def _fields_of(deck: Deck) -> dict[str, Any]:
    cards = [
        {
            "card": str(spell.card),
            "clouds": spell.clouds,
            "advanced": spell.advanced,
            "difficulty": UNGRADED_DIFFICULTY if spell.difficulty is None else spell.difficulty,
            **({"solvable": False} if spell.solvable is False else {}),
        }
        for spell in deck
    ]
    return {"layout": str(deck.layout), "cards": cards}
