"""Decks kept under a name in the laptop's log, for each cloth, so that every phone has them.

A cloth has the same decks under any of its names. An entry holds the list of cards, in the
names of the carpet that saved it. The pictures are stored files, and so is the list of them.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from magicfold.api.library.renamings import note_renamings, with_all_names
from magicfold.box.card_picture import CardPicture, from_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.layout import Layout
from magicfold.names import is_plain, quoted, single_spaced
from magicfold.renaming import carried_over
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.words import tr

MAX_NAME = 64
_VERSION = 2
_DECKS, _IN_USE = "decks", "deck-in-use"


@dataclass(frozen=True)
class _Saved:
    """One state of a saved deck.

    `uncounted` has the places of the cards whose clouds nobody counted. `pictures` is the hash of
    the list of its pictures. `named` is the layout with the names that it had then.
    """

    name: str
    cards: int
    text: str
    uncounted: tuple[int, ...]
    pictures: str | None
    named: Layout
    log: Log = field(compare=False)


def checked_name(name: str) -> str:
    name = single_spaced(name)
    if not 0 < len(name) <= MAX_NAME or not is_plain(name):
        message = tr(
            "A deck's name is plain text of 1 to {max_name} characters.", max_name=MAX_NAME
        )
        raise MagicfoldError(message, code="bad_name")
    return name


def refuse_existing(log: Log, layout: Layout, name: str, *, overwrite: bool) -> None:
    """Raise what `save_deck` would, before long work is spent on the deck."""
    if _key(checked_name(name)) in _current(log, layout) and not overwrite:
        raise ConflictError(
            tr(
                "A deck named {name} is already saved. Rename or replace it.",
                name=quoted(single_spaced(name)),
            ),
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
    body["uncounted"] = [place for place, spell in enumerate(deck) if not spell.counted]
    with log.transaction():
        refuse_existing(log, deck.layout, name, overwrite=overwrite)
        if pictures := PicturedDeck.of(deck).pictures:
            listed = [[str(p.card), log.put_blob(p.jpeg), p.standing()] for p in pictures]
            body["pictures"] = log.put_blob(json.dumps(listed).encode())
        note_renamings(log, deck.layout)
        log.append(_stream(_DECKS, deck.layout), "saved", body, author=author)
        if use:
            use_deck(log, deck.layout, name, author=author)
    return name


def adopt_deck(log: Log, deck: PicturedDeck, name: str) -> str:
    """Keep a deck from another laptop, and return the name under which it is here.

    If it and its namesake differ only by what one has gained, they are one deck. Any other namesake
    stays as it is, and this deck gets a number.
    """
    saved, numbers = _current(log, deck.layout), count(2)
    free = name
    while namesake := saved.get(_key(free)):
        here = _open(namesake, deck.layout)
        if here.holds(deck):
            return namesake.name
        if deck.holds(here):
            break
        free = f"{name[: MAX_NAME - 6]} ({next(numbers)})"
    return save_deck(log, deck, free, overwrite=True)


def saved_decks(log: Log, layout: Layout) -> dict[str, int]:
    """The number of cards in each saved deck, by name."""
    return {saved.name: saved.cards for _, saved in sorted(_current(log, layout).items())}


def open_deck(log: Log, layout: Layout, name: str) -> tuple[str, PicturedDeck]:
    """A saved deck and its name, which may be given in any letter case."""
    saved = _find(log, layout, name)
    return saved.name, _open(saved, layout)


def remove_deck(log: Log, layout: Layout, name: str, *, author: str = "") -> None:
    with log.transaction():
        name = _find(log, layout, name).name
        if name == name_in_use(log, layout):
            use_deck(log, layout, None, author=author)
        body = {"version": _VERSION, "name": name}
        log.append(_stream(_DECKS, layout), "removed", body, author=author)


def use_deck(
    log: Log, layout: Layout, name: str | None, *, event: str | None = None, author: str = ""
) -> None:
    """Choose the deck by which this carpet's cards are known in a photo, or none.

    A choice for one `event` holds there until the next choice for the whole laptop.
    """
    with log.transaction():
        body = {"version": _VERSION, "name": name and _find(log, layout, name).name}
        log.append(_stream(_choices(event), layout), "chosen", body, author=author)


def name_in_use(log: Log, layout: Layout, *, event: str | None = None) -> str | None:
    saved = _in_use(log, layout, event)
    return saved.name if saved else None


def pictured_deck(
    log: Log, layout: Layout, name: str | None = None, *, event: str | None = None
) -> PicturedDeck | None:
    """A saved deck, or with no name the deck in use. It is the same object until it changes."""
    saved = _find(log, layout, name) if name else _in_use(log, layout, event)
    return _open(saved, layout) if saved else None


def as_edited(
    log: Log, listed: PicturedDeck, name: str, pictures: Sequence[CardPicture] | None
) -> PicturedDeck:
    """A list that is to replace the deck of this name, with what a list cannot say of that deck.

    `pictures` take the place of its sure ones; with None, the cards that stay keep theirs.
    """
    saved = _current(log, listed.layout).get(_key(name))
    old = _open(saved, listed.layout) if saved else PicturedDeck.of(listed.layout)
    uncounted = {(spell.card.key, spell.clouds) for spell in old if not spell.counted}
    cards = (replace(s, counted=(s.card.key, s.clouds) not in uncounted) for s in listed)
    known = {(each.card, each.jpeg): each for each in old.sure_pictures}
    sure = (
        known.values() if pictures is None else [known.get((p.card, p.jpeg), p) for p in pictures]
    )
    waiting = (picture for picture in old.pictures if picture.provisional)
    return replace(listed, cards=tuple(cards), pictures=(*sure, *waiting))


def card_picture(log: Log, digest: str) -> bytes:
    """The stored picture of a card, by its hash. No other stored file is given out."""
    try:
        from_jpeg(jpeg := log.blob(digest))
    except StorageError:
        raise
    except MagicfoldError:
        message = tr("This laptop does not have that picture of a card. Scan the card again.")
        raise NotFoundError(message, code="picture_not_found") from None
    return jpeg


def _open(saved: _Saved, layout: Layout) -> PicturedDeck:
    return _opened(saved, layout, with_all_names(saved.log, layout).earlier)


@lru_cache(maxsize=8)
def _opened(saved: _Saved, layout: Layout, earlier: tuple[Layout, ...]) -> PicturedDeck:
    """Layouts are equal whatever names they once had, so those are a part of the cache's key."""
    layout = replace(layout, earlier=earlier)
    listed = json.loads(saved.log.blob(saved.pictures)) if saved.pictures else []
    pictures = tuple(
        CardPicture.restored(
            layout.carried(saved.named.card(card), saved.named), saved.log.blob(digest), dict(*rest)
        )
        for card, digest, *rest in listed
    )
    spells = carried_over(parse_deck(saved.text, saved.named), layout) if saved.cards else ()
    cards = (replace(s, counted=place not in saved.uncounted) for place, s in enumerate(spells))
    return replace(PicturedDeck.of(layout), cards=tuple(cards), pictures=pictures)


def _in_use(log: Log, layout: Layout, event: str | None) -> _Saved | None:
    choices = _entries(log, layout, _IN_USE, _choices(event))
    name = choices[-1][0].body["name"] if choices else None
    saved = _current(log, layout).get(_key(name)) if name else None
    # The deck that an event brought along may have been removed since.
    return _in_use(log, layout, None) if event and not saved else saved


def _choices(event: str | None) -> str:
    return f"{_IN_USE}/{event}" if event else _IN_USE


def _find(log: Log, layout: Layout, name: str) -> _Saved:
    saved = _current(log, layout).get(_key(name))
    if saved is None:
        message = tr("No deck named {name} is saved for this carpet.", name=quoted(name))
        raise NotFoundError(message, code="deck_not_found")
    return saved


def _current(log: Log, layout: Layout) -> dict[str, _Saved]:
    decks = {}
    for entry, named in _entries(log, layout, _DECKS):
        body, key = entry.body, _key(entry.body["name"])
        if entry.kind == "saved":
            listing = body["cards"], body["text"], tuple(body.get("uncounted", ()))
            decks[key] = _Saved(body["name"], *listing, body.get("pictures"), named, log)
        else:
            decks.pop(key, None)
    return decks


def _entries(log: Log, layout: Layout, *topics: str) -> list[tuple[LogEntry, Layout]]:
    """Those made under each of the names that the cloth has had, oldest first."""
    namings = reversed(with_all_names(log, layout).namings)
    streams = {_stream(topic, named): named for named in namings for topic in topics}
    entries = [(entry, streams[entry.stream]) for entry in log.entries_across(streams)]
    if any(entry.body["version"] > _VERSION for entry, _ in entries):
        message = tr("These decks were saved by a newer magicfold. Upgrade to open them.")
        raise StorageError(message, code="newer_version")
    return entries


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _stream(topic: str, layout: Layout) -> str:
    return f"{topic}/{layout.cloth_fingerprint}"
