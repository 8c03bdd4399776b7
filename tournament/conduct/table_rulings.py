"""Keeping the rulings on all the folds of one photo of a table."""

from collections.abc import Sequence

from magicfold.tournament.conduct.actor import MAX_CARDS, EventActor
from magicfold.tournament.conduct.rulings import FoldOrigin, check_origin, saved_card
from magicfold.tournament.event import Ruling
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Call
from magicfold.tournament.log.timeline import Timeline


def keep_table_rulings(
    actor: EventActor, origin: FoldOrigin, calls: Sequence[Call], photo: bytes
) -> list[Ruling]:
    """Store a ruling for each call, all or none. Their players are named afterwards."""

    def decide(timeline: Timeline) -> list[actions.Action]:
        event = timeline.event
        at, digest = check_origin(actor, event, origin), actor.store.log.put_blob(photo)
        ruled = [
            actions.Ruled(round=at.round, table=at.table, player=None, photo=digest, call=call)
            for call in calls
        ]
        by_card = {call.card: call for call in calls}
        saved = [new for call in by_card.values() for new in saved_card(event, call, by=actor.by)]
        return [*ruled, *saved[: MAX_CARDS - len(event.deck)]]

    receipt = actor.record(decide)
    return [receipt.event.ruling(receipt.entry + offset) for offset in range(len(calls))]
