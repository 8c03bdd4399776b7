"""The cards as data. A "kind" is a card's name, a faction, a category or "any" (F22)."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import Components, Data, DataFault, require_unique, unknown_name
from magicfold.names import tidy
from magicfold.words import component, listed, sentences, tr, trc, trn

ANY = "any"
MAX_ALMIGHTY = 2  # scoring tries every name for each of them
_KIND_FIELDS = ("swapping", "faction", "category", "per", "most", "hunt", "kind")

Name = Annotated[str, Field(min_length=1, max_length=60)]


class Flip(Data):
    """An Open or a Close ability."""

    kind: str
    count: Annotated[int, Field(ge=1, le=4)] = 1
    everyone: bool = False

    def opening(self) -> str:
        cards = self._cards()
        if self.everyone:
            return tr("Everyone opens {cards}.", cards=cards)
        return tr("Open {cards} of yours.", cards=cards)

    def closing(self) -> str:
        cards = self._cards()
        if self.everyone:
            return tr("Everyone closes {cards}.", cards=cards)
        return tr("Close {cards} of yours.", cards=cards)

    def _cards(self) -> str:
        if self.kind == ANY:
            return trn("{count} card", "{count} cards", self.count)
        return trn(
            "{count} {kind} card", "{count} {kind} cards", self.count, kind=kind_name(self.kind)
        )


def kind_name(kind: str) -> str:
    return trc("kind of card", "any") if kind == ANY else component(kind)


class Card(Data):
    name: Name
    faction: str
    category: str
    count: Annotated[int, Field(ge=1, le=20)]
    expert: bool = False
    points: Annotated[int, Field(ge=-50, le=50)]
    per: str | None = None
    needs: dict[str, Annotated[int, Field(ge=1, le=12)]] = Field(default_factory=dict)
    most: str | None = None
    hunt: str | None = None
    open: Flip | None = None
    close: Flip | None = None
    almighty: bool = False
    stand_in: tuple[str, ...] = ()

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset((self.name, self.faction, self.category, ANY))

    def kinds_named(self) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each kind that the card speaks of, with its field."""
        for field, kind in (("per", self.per), ("most", self.most), ("hunt", self.hunt)):
            if kind is not None:
                yield (field,), kind
        for field, flip in (("open", self.open), ("close", self.close)):
            if flip is not None:
                yield (field, "kind"), flip.kind
        for kind in self.needs:
            yield ("needs",), kind

    @cached_property
    def text(self) -> str:
        """What the card does, in words."""
        return sentences(
            self._worth_in_words(),
            self.hunt
            and tr("Hunt: closes the {kind} cards revealed with it.", kind=kind_name(self.hunt)),
            self.open.opening() if self.open else None,
            self.close.closing() if self.close else None,
            tr("Also counts as the named card that helps you most.") if self.almighty else None,
        )

    def _worth_in_words(self) -> str:
        worth = trn("{points} point", "{points} points", abs(self.points), points=self.points)
        if self.per:
            worth = tr(
                "{points} for each open {kind} card of yours",
                points=worth,
                kind=kind_name(self.per),
            )
        conditions = [
            trc("condition", "{number} {kind}", number=count, kind=kind_name(kind))
            for kind, count in self.needs.items()
        ]
        if self.most:
            conditions.append(tr("the most {kind} cards", kind=kind_name(self.most)))
        if conditions:
            return tr(
                "{points} if you end with {cards} open.", points=worth, cards=listed(conditions)
            )
        return worth + "."

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "faction": self.faction,
            "category": self.category,
            "points": self.points,
            "scoring": "per" if self.per else "if" if self.needs or self.most else "fixed",
            "text": self.text,
        }


class CardSet(Components):
    factions: Annotated[tuple[Name, ...], Field(min_length=1, max_length=8)]
    categories: Annotated[tuple[Name, ...], Field(min_length=1, max_length=8)]
    swapping: str
    cards: Annotated[tuple[Card, ...], Field(min_length=1, max_length=100)]
    decks: ClassVar[tuple[str, ...]] = ("cards",)

    def with_decks(self, decks: Mapping[str, list[dict[str, Any]]]) -> dict[str, Any]:
        """A box in another language has factions and categories of its own."""
        fields = super().with_decks(decks)
        for field, column in (("factions", "faction"), ("categories", "category")):
            typed = {tidy(card[column]): card[column] for card in decks["cards"]}
            if len(typed) <= len(fields[field]):  # One more than the box has is a misspelling.
                ours = {tidy(name): name for name in fields[field]}
                fields[field] = [ours.get(key, name) for key, name in typed.items()]
        if self.swapping not in fields["factions"]:
            fields["swapping"] = fields["factions"][-1]
        return fields

    @model_validator(mode="before")
    @classmethod
    def _respell_kinds(cls, data: Any) -> Any:
        """A kind may be typed in any letter case, and with either kind of apostrophe."""
        try:
            cards = [card["name"] for card in data["cards"]]
            names = (ANY, *cards, *data["factions"], *data["categories"])
            spellings = {tidy(name): name for name in names}
            return _respelled(data, spellings)
        except (AttributeError, KeyError, TypeError, RecursionError):
            return data  # The checks that follow name the fault.

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        require_unique([tidy(card.name) for card in self.cards], "cards")
        if self.swapping not in self.factions:
            raise DataFault(
                ("swapping",), unknown_name(self.swapping, self.factions, tr("a faction"))
            )
        types = (*self.factions, *self.categories, ANY)
        kinds = (*types, *self.by_name)
        almighty = 0
        for index, card in enumerate(self.cards):
            if card.name in types:
                raise DataFault(("cards", index, "name"), tr("a faction or category has that name"))
            checks = [
                (("faction",), card.faction, self.factions, tr("a faction")),
                (("category",), card.category, self.categories, tr("a category")),
                *((field, kind, kinds, tr("a kind of card")) for field, kind in card.kinds_named()),
                *(
                    (("stand_in",), f, tuple(Card.model_fields), tr("a field"))
                    for f in card.stand_in
                ),
            ]
            for field, value, known, what in checks:
                if value not in known:
                    raise DataFault(("cards", index, *field), unknown_name(value, known, what))
            almighty += card.count * card.almighty
            if almighty > MAX_ALMIGHTY:
                raise DataFault(
                    ("cards", index, "almighty"),
                    tr("at most {most} cards may be almighty", most=MAX_ALMIGHTY),
                )
        return self

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    def to_json(self) -> dict[str, Any]:
        cards = [card.model_dump(mode="json") | card.to_json() for card in self.cards]
        return super().to_json() | {"cards": cards}

    def deck(self, *, expert: bool) -> list[str]:
        cards = (card for card in self.cards if expert or not card.expert)
        return [card.name for card in cards for _ in range(card.count)]


def _respelled(table: Any, spellings: Mapping[str, str]) -> Any:
    if not isinstance(table, dict):
        return table
    fields = dict(table)
    for key, value in table.items():
        if key in _KIND_FIELDS and isinstance(value, str):
            fields[key] = spellings.get(tidy(value), value)
        elif key == "needs" and isinstance(value, dict):
            fields[key] = {spellings.get(tidy(kind), kind): n for kind, n in value.items()}
        elif key == "cards" and isinstance(value, list):
            fields[key] = [_respelled(card, spellings) for card in value]
        elif key in ("open", "close"):
            fields[key] = _respelled(value, spellings)
    return fields
