"""How long people took over each card: kept from Practice, and read from events' time trials."""

from collections.abc import Iterator

from magicfold.api.library.renamings import note_renamings, with_all_names
from magicfold.box.carpet import Carpet
from magicfold.errors import StorageError
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.report import FoldTime
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.log import Log
from magicfold.words import tr

_VERSION = 1


def keep_time(log: Log, layout: Layout, time: FoldTime, *, turn: str, author: str = "") -> None:
    """`turn` tells this attempt from all others, so that one that is sent again counts once."""
    body = {"version": _VERSION, "card": str(time.card), "seconds": round(time.seconds, 1)}
    with log.transaction():
        note_renamings(log, layout)
        log.append(_stream(layout), "timed", body, author=author, request_id=turn)


def fold_times(log: Log, layout: Layout) -> list[FoldTime]:
    """All that were taken on this cloth, under any of its names."""
    layout = with_all_names(log, layout)
    return [*_of_practice(log, layout), *_of_trials(log, layout)]


def _of_practice(log: Log, layout: Layout) -> Iterator[FoldTime]:
    for stream, named in {_stream(each): each for each in reversed(layout.namings)}.items():
        for entry in log.entries(stream):
            if entry.body["version"] > _VERSION:
                message = tr("These times were kept by a newer magicfold. Upgrade to read them.")
                raise StorageError(message, code="newer_version")
            yield FoldTime(
                layout.carried(named.card(entry.body["card"]), named), entry.body["seconds"]
            )


def _of_trials(log: Log, layout: Layout) -> Iterator[FoldTime]:
    """Read from the events themselves, so that a time that is undone or replaced is gone.

    An open trial is left out: its cards are still a secret.
    """
    store = EventStore(log)
    for timeline in map(store.timeline, store.ids()):
        event = timeline.event
        if not (trial := event.trial) or not (trial.closed or event.over):
            continue
        file = timeline.carpet(trial.terms.carpet).file
        theirs = OWN_LAYOUT if file is None else Carpet.from_bytes(log.blob(file)).layout
        if not (named := layout.as_named_in(theirs)):
            continue
        for player, attempts in trial.attempts.items():
            for number, attempt in () if event.players[player].disqualified else attempts.items():
                seconds = (attempt.milliseconds or 1000 * trial.terms.limit_seconds) / 1000
                yield FoldTime(layout.carried(named.card(trial.card(number)), named), seconds)


def _stream(layout: Layout) -> str:
    return f"fold-times/{layout.cloth_fingerprint}"
