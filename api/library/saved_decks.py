"""Decks kept under a name in the laptop's log, for each cloth, so that every phone has them.

An entry holds the list of cards. The pictures are stored files, and so is the list of them.
"""

import heapq
import json
from dataclasses import dataclass, field, replace
from functools import lru_cache

from magicfold.box.card_picture import CardPicture, from_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card
from magicfold.deck import Deck
from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.layout import Layout, carried_card
from magicfold.names import is_plain, quoted, single_spaced
from magicfold.renaming import carried_over
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.tournament.store.log import Log, LogEntry

MAX_NAME = 64
LEARNED_IN_PLAY = "Cards met in play"
_VERSION = 1
_DECKS, _IN_USE = "decks", "deck-in-use"


@dataclass(frozen=True)
class _Saved:
    """One state of a saved deck.

    `pictures` is the hash of the list of its pictures. `named` is the layout with the names that
    it had then.
    """

    name: str
    cards: int
    text: str
    pictures: str | None
    named: Layout
    log: Log = field(compare=False)


def checked_name(name: str) -> str:
    name = single_spaced(name)
    if not 0 < len(name) <= MAX_NAME or not is_plain(name):
        message = f"A deck's name is plain text of 1 to {MAX_NAME} characters."
        raise MagicfoldError(message, code="bad_name")
    return name


def refuse_existing(log: Log, layout: Layout, name: str, *, overwrite: bool) -> None:
    """Raise what `save_deck` would, before long work is spent on the deck."""
    if _key(checked_name(name)) in _current(log, layout) and not overwrite:
        raise ConflictError(
            f"A deck named {quoted(single_spaced(name))} is already saved. Rename or replace it.",
            code="already_exists",
        )


def save_deck(
    log: Log,
    deck: Deck,
    name: str,
    *,
    overwrite: bool = False,
    use: bool = False,
    author: str = "",
) -> str:
    """Keep a deck, with `use` as the deck in use, and return its name as it was stored."""
    name = checked_name(name)
    body = {"version": _VERSION, "name": name, "cards": len(deck), "text": deck.to_text()}
    with log.transaction():
        refuse_existing(log, deck.layout, name, overwrite=overwrite)
        if pictures := PicturedDeck.of(deck).pictures:
            listed = [[str(picture.card), log.put_blob(picture.jpeg)] for picture in pictures]
            body["pictures"] = log.put_blob(json.dumps(listed).encode())
        log.append(_stream(_DECKS, deck.layout), "saved", body, author=author)
        if use:
            use_deck(log, deck.layout, name, author=author)
    return name


def saved_decks(log: Log, layout: Layout) -> dict[str, int]:
    """The number of cards in each saved deck, by name."""
    return {saved.name: saved.cards for _, saved in sorted(_current(log, layout).items())}


def open_deck(log: Log, layout: Layout, name: str) -> tuple[str, PicturedDeck]:
    """A saved deck and its name, which may be given in any letter case."""
    saved = _find(log, layout, name)
    return saved.name, _opened(saved, layout)


def remove_deck(log: Log, layout: Layout, name: str, *, author: str = "") -> None:
    with log.transaction():
        name = _find(log, layout, name).name
        if name == name_in_use(log, layout):
            use_deck(log, layout, None, author=author)
        body = {"version": _VERSION, "name": name}
        log.append(_stream(_DECKS, layout), "removed", body, author=author)


def use_deck(log: Log, layout: Layout, name: str | None, *, author: str = "") -> None:
    """Choose the deck by which this carpet's cards are known in a photo, or none."""
    with log.transaction():
        body = {"version": _VERSION, "name": name and _find(log, layout, name).name}
        log.append(_stream(_IN_USE, layout), "chosen", body, author=author)


def name_in_use(log: Log, layout: Layout) -> str | None:
    saved = _in_use(log, layout)
    return saved.name if saved else None


def pictured_deck(log: Log, layout: Layout, name: str | None = None) -> PicturedDeck | None:
    """A saved deck, or with no name the deck in use. It is the same object until it changes."""
    saved = _find(log, layout, name) if name else _in_use(log, layout)
    return _opened(saved, layout) if saved else None


def learn_card(
    log: Log,
    layout: Layout,
    card: Card,
    picture: bytes,
    *,
    name: str | None = None,
    clouds: int | None = None,
    author: str = "",
) -> str:
    """Teach a saved deck, or the deck in use, that a `SeenCard.jpeg` shows this card.

    With no deck in use, one is begun. Returns the deck's name.
    """
    from magicfold.vision.cards.learning import learn

    with log.transaction():
        saved = _find(log, layout, name) if name else _in_use(log, layout)
        begins = saved is None
        saved = saved or _current(log, layout).get(_key(LEARNED_IN_PLAY))
        before = _opened(saved, layout) if saved else PicturedDeck.of(layout)
        after = learn(before, picture, card, clouds=clouds)
        name = saved.name if saved else LEARNED_IN_PLAY
        if begins or after != before:
            save_deck(log, after, name, overwrite=True, use=begins, author=author)
    return name


def pictures_under(log: Log, layout: Layout, name: str) -> tuple[CardPicture, ...]:
    """The pictures of the deck that is saved under a name, if one is."""
    saved = _current(log, layout).get(_key(name))
    return _opened(saved, layout).pictures if saved and saved.pictures else ()


def card_picture(log: Log, digest: str) -> bytes:
    """The stored picture of a card, by its hash. No other stored file is given out."""
    try:
        from_jpeg(jpeg := log.blob(digest))
    except StorageError:
        raise
    except MagicfoldError:
        message = "This laptop does not have that picture of a card. Scan the card again."
        raise NotFoundError(message, code="picture_not_found") from None
    return jpeg


@lru_cache(maxsize=8)
def _opened(saved: _Saved, layout: Layout) -> PicturedDeck:
    listed = json.loads(saved.log.blob(saved.pictures)) if saved.pictures else []
    pictures = tuple(
        CardPicture(
            carried_card(saved.named.card(card), saved.named, layout), saved.log.blob(digest)
        )
        for card, digest in listed
    )
    deck = carried_over(parse_deck(saved.text, saved.named), layout)
    return replace(PicturedDeck.of(deck), pictures=pictures)


def _in_use(log: Log, layout: Layout) -> _Saved | None:
    choices = _entries(log, _IN_USE, layout)
    name = choices[-1][0].body["name"] if choices else None
    return _current(log, layout).get(_key(name)) if name else None


def _find(log: Log, layout: Layout, name: str) -> _Saved:
    saved = _current(log, layout).get(_key(name))
    if saved is None:
        message = f"No deck named {quoted(name)} is saved for this carpet."
        raise NotFoundError(message, code="deck_not_found")
    return saved


def _current(log: Log, layout: Layout) -> dict[str, _Saved]:
    decks = {}
    for entry, named in _entries(log, _DECKS, layout):
        body, key = entry.body, _key(entry.body["name"])
        if entry.kind == "saved":
            pictures = body.get("pictures")
            decks[key] = _Saved(body["name"], body["cards"], body["text"], pictures, named, log)
        else:
            decks.pop(key, None)
    return decks


def _entries(log: Log, topic: str, layout: Layout) -> list[tuple[LogEntry, Layout]]:
    """Those made under each of the names that the cloth has had, oldest first."""
    streams = {_stream(topic, named): named for named in (*layout.earlier, layout)}
    each = [[(entry, named) for entry in log.entries(name)] for name, named in streams.items()]
    entries = list(heapq.merge(*each, key=lambda pair: pair[0].time))
    if any(entry.body["version"] > _VERSION for entry, _ in entries):
        message = "These decks were saved by a newer magicfold. Upgrade to open them."
        raise StorageError(message, code="newer_version")
    return entries


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _stream(topic: str, layout: Layout) -> str:
    return f"{topic}/{layout.cloth_fingerprint}"
