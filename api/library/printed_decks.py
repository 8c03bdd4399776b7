"""A deck that was printed here is saved with its fronts, so that its cards need no scan."""

import hashlib

from magicfold.api.library import saved_decks
from magicfold.api.library.renamings import with_all_names
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.tournament.store.log import Log

_STREAM = "printed-decks"


def keep_printed(
    log: Log, printed: PicturedDeck, title: str, *, author: str = ""
) -> tuple[str, bool]:
    """Returns the name under which it is saved, and whether it is now the deck in use.

    A saved list of the same cards gains the pictures. A deck that was photographed stays as it is,
    and stays in use.
    """
    layout = printed.layout
    with log.transaction():
        cloths = {named.cloth_fingerprint for named in with_all_names(log, layout).namings}
        notes = [entry.body for entry in log.entries(_STREAM) if entry.body["cloth"] in cloths]
        own = {(note["name"], digest) for note in notes for digest in note["pictures"]}

        def is_photographed(name: str) -> bool:
            pictures = saved_decks.open_deck(log, layout, name)[1].sure_pictures
            return any((name, _short(each.jpeg)) not in own for each in pictures)

        in_use = saved_decks.name_in_use(log, layout)
        is_taken = in_use is not None and is_photographed(in_use)
        for name, count in saved_decks.saved_decks(log, layout).items():
            if count != len(printed) or is_photographed(name):
                continue
            saved = saved_decks.open_deck(log, layout, name)[1]
            if _listing(saved) == _listing(printed):
                if not saved.holds(printed):
                    for picture in printed.pictures:
                        saved = saved.with_picture(picture.card, picture.jpeg)
                    saved_decks.save_deck(log, saved, name, overwrite=True, author=author)
                break
        else:
            name = saved_decks.adopt_deck(log, printed, title)
        digests = [_short(picture.jpeg) for picture in printed.pictures]
        if any((name, digest) not in own for digest in digests):
            note = {
                "version": 1,
                "cloth": layout.cloth_fingerprint,
                "name": name,
                "pictures": digests,
            }
            log.append(_STREAM, "printed", note, author=author)
        if not is_taken and name != in_use:
            saved_decks.use_deck(log, layout, name, author=author)
    return name, name == in_use or not is_taken


def _listing(deck: Deck) -> list[object]:
    return [*sorted((spell.card.key, spell.clouds, spell.advanced) for spell in deck)]


def _short(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:12]
