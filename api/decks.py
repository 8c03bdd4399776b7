"""Make a deck of spell cards for any carpet, or read and grade the cards that someone owns."""

import os

from magicfold.api.carpets import CarpetRef, open_layout
from magicfold.art import deck_archive
from magicfold.art.pictured_deck import PicturedDeck
from magicfold.deck import Deck, Kind, Level
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.solver import dealing, deck_file
from magicfold.text_files import read_up_to


def make_deck(
    *,
    carpet: CarpetRef | Layout = None,
    count: int | None = None,
    seed: int = 0,
    kind: Kind | None = None,
    difficulty: Level | None = None,
    icons: int | None = None,
    max_folds: int | None = None,
    max_layers: int | None = None,
    tucks: bool = False,
) -> Deck:
    """Deal different cards that can all be folded with no Djinn. A seed always gives one deck.

    With no `count` it is a boxed game's 24 basic and 20 advanced cards, or those of one `kind`.
    `icons` is the number of entries on each card. `max_folds` and `max_layers` bound each card's
    shortest solution. `tucks` admits cards that need one.
    """
    return dealing.make_deck(
        open_layout(carpet),
        count=count,
        seed=seed,
        kind=kind,
        difficulty=difficulty,
        icons=icons,
        max_folds=max_folds,
        max_layers=max_layers,
        tucks=tucks,
    )


def load_deck(
    path: str | os.PathLike[str], *, carpet: CarpetRef | Layout = None, tucks: bool = False
) -> Deck:
    """Read a list of cards or a `.deck` file, and grade each. Impossible cards are kept, flagged.

    Tucks are always searched on a carpet of up to 16 cells, and with `tucks` on a larger one.
    """
    content = read_up_to(path, deck_archive.MAX_BYTES, what="deck")
    return _deck(content, open_layout(carpet), tucks, os.fspath(path))


def parse_deck(
    text: str | bytes, *, carpet: CarpetRef | Layout = None, tucks: bool = False
) -> Deck:
    """As `load_deck`, for the file's contents."""
    return _deck(text, open_layout(carpet), tucks)


def _deck(content: str | bytes, layout: Layout, tucks: bool, file_name: str = "") -> Deck:
    label = f'"{file_name}"' if file_name else "The deck file"
    if isinstance(content, bytes) and deck_archive.is_deck_archive(content):
        return PicturedDeck.from_bytes(content, layout, label=label, tucks=tucks)
    try:
        return deck_file.parse_deck(content, layout, tucks=tucks)
    except MagicfoldError as error:
        # A list may be named .deck too, but what is no text either is a damaged deck.
        no_list = error.code in ("not_text", "file_too_large") or not content
        if no_list and isinstance(content, bytes) and file_name.lower().endswith(".deck"):
            return PicturedDeck.from_bytes(content, layout, label=label, tucks=tucks)
        raise
