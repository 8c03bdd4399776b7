"""Decks by reference: a value, a file, a saved name, or the deck in use."""

import os
from pathlib import Path

from magicfold.api.decks import load_deck
from magicfold.api.library import saved_decks
from magicfold.api.library.carpets import DataDir
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck, DeckRef
from magicfold.errors import MagicfoldError, NotFoundError
from magicfold.files.storage import data_dir
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.tournament.store.database import FILE_NAME
from magicfold.tournament.store.log import Log
from magicfold.words import joined, sentences, tr


def open_pictured(ref: DeckRef, layout: Layout, *, data: DataDir = None) -> PicturedDeck | None:
    """The deck that is meant, where a file wins over a name. None is the deck in use, if any."""
    if isinstance(ref, Deck):
        return _for_layout(PicturedDeck.of(ref), layout)
    if not isinstance(ref, str | os.PathLike | None):
        message = tr(
            "A deck is a Deck, a path or a saved name, not {name}.", name=type(ref).__name__
        )
        raise MagicfoldError(message, code="not_a_deck")
    # os.path answers False where pathlib raises, as for a name too long to be a file's.
    if isinstance(ref, os.PathLike) or (ref is not None and os.path.isfile(ref)):  # noqa: PTH113
        return PicturedDeck.of(load_deck(ref, carpet=layout))
    names: list[str] = []
    if os.path.lexists(_folder(data) / FILE_NAME):  # Judging a photo makes no data folder.
        with open_log(data) as log:
            try:
                return saved_decks.pictured_deck(log, layout, ref)
            except NotFoundError:
                names += saved_decks.saved_decks(log, layout)
    if ref is None:
        return None
    missing = tr(
        "The deck {name} was not found: there is no such file, and no such deck is saved for this "
        "carpet.",
        name=quoted(ref),
    )
    saved = tr("Saved: {names}.", names=joined(names)) if names else None
    raise NotFoundError(sentences(missing, saved), code="deck_not_found")


def open_log(data: DataDir = None) -> Log:
    """The log that holds the saved decks."""
    return Log(_folder(data))


def _for_layout(deck: PicturedDeck, layout: Layout) -> PicturedDeck:
    if deck.layout.cloth_fingerprint == layout.cloth_fingerprint:
        return deck
    # The file's reader knows the carpet's earlier names, and refuses another carpet.
    return PicturedDeck.from_bytes(deck.to_bytes(), layout, label=tr("The deck"))


def _folder(data: DataDir) -> Path:
    return data_dir() if data is None else Path(data)
