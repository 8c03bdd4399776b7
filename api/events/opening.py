"""Tournaments: opening a data folder's events, making one, and the carpets that one holds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from magicfold.api.library.renamings import with_all_names
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import own_carpet
from magicfold.errors import ConflictError
from magicfold.files.storage import data_dir
from magicfold.layout import Layout
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ORGANIZER, Person
from magicfold.tournament.event import Event
from magicfold.tournament.settings import Settings
from magicfold.tournament.store.events import Entrants, EventStore, Receipt
from magicfold.tournament.store.log import Log
from magicfold.words import tr


@contextmanager
def open_events(data: Path | None = None) -> Iterator[EventStore]:
    with Log(data or data_dir()) as log:
        yield EventStore(log)


def new_event(
    store: EventStore,
    name: str,
    players: Sequence[str] | Entrants,
    *,
    carpet: Carpet,
    settings: Settings | None = None,
    seed: int | None = None,
    by: Person = ORGANIZER,
    request_id: str | None = None,
) -> Event:
    """The event keeps its own copy of the carpet, so that its archive is whole."""
    return store.create(
        name,
        players,
        settings=settings,
        seed=seed,
        carpet=_as_stored(carpet),
        by=by,
        request_id=request_id,
    )


def add_carpet(actor: EventActor, carpet: Carpet) -> Receipt:
    return actor.add_carpet(*_as_stored(carpet))


def carpets_to_try(actor: EventActor, first: int | None = None) -> list[int]:
    if carpets := [number for number in (first, *actor.event.carpets) if number is not None]:
        return list(dict.fromkeys(carpets))
    raise ConflictError(tr("This event holds no carpet. Add one first."), code="no_carpet")


def event_carpet(actor: EventActor, number: int) -> Carpet:
    """A carpet by its entry. One that was since removed still opens, for its old rulings.

    It keeps the names that it came with, in which the event's log is written, and reads later ones.
    """
    digest = actor.store.timeline(actor.event_id).carpet(number).file
    kept = own_carpet() if digest is None else _stored_carpet(actor.store.log, digest)
    earlier = with_all_names(actor.store.log, kept.layout).earlier
    return kept if earlier == kept.layout.earlier else _knowing(kept, earlier)


def _as_stored(carpet: Carpet) -> tuple[str, bytes | None]:
    is_built_in = carpet.is_own and carpet.fingerprint == own_carpet().fingerprint
    return carpet.name, None if is_built_in else carpet.to_bytes()


@lru_cache(maxsize=32)
def _knowing(carpet: Carpet, earlier: tuple[Layout, ...]) -> Carpet:
    return replace(carpet, layout=replace(carpet.layout, earlier=earlier))


@lru_cache(maxsize=32)
def _stored_carpet(log: Log, digest: str) -> Carpet:
    return Carpet.from_bytes(log.blob(digest))
