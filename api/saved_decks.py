"""Decks kept under a name in the laptop's log, for each cloth, so that every phone has them."""

from magicfold.api.decks import parse_deck
from magicfold.deck import Deck
from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.layout import Layout
from magicfold.names import is_plain, quoted, single_spaced
from magicfold.tournament.store.log import Log, LogEntry

MAX_NAME = 64
_VERSION = 1


def save_deck(log: Log, deck: Deck, name: str, *, overwrite: bool = False, author: str = "") -> str:
    """Keep a deck, and return its name as it was stored."""
    name = single_spaced(name)
    if not 0 < len(name) <= MAX_NAME or not is_plain(name):
        message = f"A deck's name is plain text of 1 to {MAX_NAME} characters."
        raise MagicfoldError(message, code="bad_name")
    body = {"version": _VERSION, "name": name, "cards": len(deck), "text": deck.to_text()}
    with log.transaction():
        if not overwrite and name.casefold() in _current(log, deck.layout):
            raise ConflictError(
                f"A deck named {quoted(name)} is already saved. Rename or replace it.",
                code="already_exists",
            )
        log.append(_stream(deck.layout), "saved", body, author=author)
    return name


def saved_decks(log: Log, layout: Layout) -> dict[str, int]:
    """The number of cards in each saved deck, by name."""
    entries = sorted(_current(log, layout).items())
    return {entry.body["name"]: entry.body["cards"] for _, entry in entries}


def open_deck(log: Log, layout: Layout, name: str) -> tuple[str, Deck]:
    """A saved deck and its name, which may be given in any letter case."""
    body = _find(log, layout, name).body
    return body["name"], parse_deck(body["text"], carpet=layout)


def remove_deck(log: Log, layout: Layout, name: str, *, author: str = "") -> None:
    with log.transaction():
        body = {"version": _VERSION, "name": _find(log, layout, name).body["name"]}
        log.append(_stream(layout), "removed", body, author=author)


def _find(log: Log, layout: Layout, name: str) -> LogEntry:
    entry = _current(log, layout).get(single_spaced(name).casefold())
    if entry is None:
        message = f"No deck named {quoted(name)} is saved for this carpet."
        raise NotFoundError(message, code="deck_not_found")
    return entry


def _current(log: Log, layout: Layout) -> dict[str, LogEntry]:
    latest = {}
    for entry in log.entries(_stream(layout)):
        if entry.body["version"] > _VERSION:
            message = "These decks were saved by a newer magicfold. Upgrade to open them."
            raise StorageError(message, code="newer_version")
        latest[entry.body["name"].casefold()] = entry
    return {key: entry for key, entry in latest.items() if entry.kind == "saved"}


def _stream(layout: Layout) -> str:
    return f"decks/{layout.cloth_fingerprint}"
