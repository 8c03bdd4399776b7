"""Make a deck of spell cards for any carpet, or read and grade the cards that someone owns."""

import os

from magicfold.api.carpets import CarpetRef, open_layout
from magicfold.deck import Deck, Kind, Level
from magicfold.layout import Layout
from magicfold.solver import dealing, deck_file
from magicfold.text_files import read_text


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
    """Read a text or CSV list of cards and grade each. Impossible cards are kept, and flagged.

    Tucks are always searched on a carpet of up to 16 cells, and with `tucks` on a larger one.
    """
    return parse_deck(read_text(path, what="deck"), carpet=carpet, tucks=tucks)


def parse_deck(
    text: str | bytes, *, carpet: CarpetRef | Layout = None, tucks: bool = False
) -> Deck:
    """As `load_deck`, for the file's contents."""
    return deck_file.parse_deck(text, open_layout(carpet), tucks=tucks)
