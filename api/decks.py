"""Make a deck of spell cards for any carpet, or read and grade the cards that someone owns."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from magicfold.api.library.carpets import CarpetRef, open_layout
from magicfold.box import deck_archive
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck, Kind, Level
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices, SheetPreview
from magicfold.files.text import read_up_to
from magicfold.layout import Layout
from magicfold.solver.decks import dealing, deck_file
from magicfold.solver.decks.order import read_mix
from magicfold.words import tr, trc


def make_deck(
    *,
    carpet: CarpetRef | Layout = None,
    count: int | None = None,
    seed: int = 0,
    kind: Kind | None = None,
    difficulty: Level | None = None,
    icons: int | None = None,
    min_folds: int | None = None,
    max_folds: int | None = None,
    max_layers: int | None = None,
    tucks: bool = False,
    mix: Sequence[int] | str | None = None,
    distinct: bool = False,
) -> Deck:
    """Deal different cards that can all be folded with no Djinn. A seed always gives one deck.

    With no `count` it is a boxed game's 24 basic and 20 advanced cards, or those of one `kind`.
    `icons` is the number of entries on each card. `min_folds`, `max_folds` and `max_layers` bound
    each card's shortest solution. `tucks` admits cards that need one. `mix` is how many are easy,
    medium and hard. With `distinct`, no face meets two cards. What cannot be met is refused.
    """
    return dealing.make_deck(
        open_layout(carpet),
        count=count,
        seed=seed,
        kind=kind,
        difficulty=difficulty,
        icons=icons,
        min_folds=min_folds,
        max_folds=max_folds,
        max_layers=max_layers,
        tucks=tucks,
        mix=None if mix is None else read_mix(mix),
        distinct=distinct,
    )


def load_deck(
    path: str | os.PathLike[str],
    *,
    carpet: CarpetRef | Layout = None,
    column: str | None = None,
    clouds_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Deck:
    """Read a `.deck` file or a list of cards, and grade each. Impossible cards are kept, flagged.

    The options settle a list that reads in two ways. A column is a heading or a number.
    """
    choices = Choices(
        column=[column] if column else (),
        clouds_column=clouds_column,
        sheet=sheet,
        encoding=encoding,
    )
    given = None if choices == Choices() else choices
    return DeckFile.at(path, given).read(open_layout(carpet))[0]


def parse_deck(text: str | bytes, *, carpet: CarpetRef | Layout = None) -> Deck:
    """As `load_deck`, for the file's contents."""
    return DeckFile(text).read(open_layout(carpet))[0]


@dataclass(frozen=True)
class DeckFile:
    """A `.deck` file or a list, with what a person said of its columns."""

    content: str | bytes
    choices: Choices | None = None
    name: str = ""

    @classmethod
    def at(cls, path: str | os.PathLike[str], choices: Choices | None = None) -> Self:
        return cls(
            read_up_to(path, deck_archive.MAX_BYTES, what=trc("file", "deck")),
            choices,
            os.fspath(path),
        )

    def read(self, layout: Layout, *, must_count: bool = False) -> tuple[Deck, SheetPreview | None]:
        """The deck and, of a list, how it was read. See `read_deck` for `must_count`."""
        content = self.content
        if isinstance(content, str) or not deck_archive.is_deck_archive(content):
            try:
                return deck_file.read_deck(
                    content, layout, choices=self.choices, must_count=must_count
                )
            except MagicfoldError as error:
                # A list may be named .deck too, but what is no text either is a damaged deck.
                no_list = error.code in ("not_text", "file_too_large") or not content
                if isinstance(content, str) or not (
                    no_list and self.name.lower().endswith(".deck")
                ):
                    raise
        label = f'"{self.name}"' if self.name else tr("The deck file")
        return PicturedDeck.from_bytes(content, layout, label=label), None
