"""An event's archive, with the scanned deck that the event plays with on each of its carpets."""

from collections.abc import Iterator
from typing import IO

from magicfold.api.events.opening import event_carpet
from magicfold.api.library import saved_decks
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ORGANIZER
from magicfold.tournament.store.archive import (
    ArchivedDeck,
    Imported,
    archive_chunks,
    import_archive,
)
from magicfold.tournament.store.events import EventStore
from magicfold.words import tr


def archive_event(store: EventStore, event_id: str) -> Iterator[bytes]:
    """The archive, a piece at a time."""
    actor = EventActor(store, event_id, ORGANIZER)
    decks = []
    for number in actor.event.carpets:
        layout = event_carpet(actor, number).layout
        if name := saved_decks.name_in_use(store.log, layout, event=event_id):
            _, deck = saved_decks.open_deck(store.log, layout, name)
            decks.append(ArchivedDeck(number, name, deck.to_bytes()))
    return archive_chunks(store, event_id, decks)


def import_event(store: EventStore, file: IO[bytes]) -> Imported:
    """Bring an archive's event here with its decks. No other event or deck loses anything."""
    imported = import_archive(store, file)
    actor = EventActor(store, imported.event.id, ORGANIZER)
    for archived in imported.decks:
        layout = event_carpet(actor, archived.carpet).layout
        try:
            deck = PicturedDeck.from_bytes(archived.file, layout, label=tr("The archive's deck"))
        except MagicfoldError as error:
            # The fault is the file's, and not of this laptop's disk.
            raise MagicfoldError(error.message, code="bad_archive") from None
        with store.log.transaction():
            name = saved_decks.adopt_deck(store.log, deck, archived.name)
            if not saved_decks.name_in_use(store.log, layout):
                saved_decks.use_deck(store.log, layout, name)
            if imported.outcome != "unchanged":
                saved_decks.use_deck(store.log, layout, name, event=actor.event_id)
    return imported
