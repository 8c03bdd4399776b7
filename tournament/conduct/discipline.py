"""Appeals, which the organizer decides, and penalties."""

from magicfold.errors import ConflictError, MagicfoldError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ForbiddenError, clean_reason
from magicfold.tournament.event import Event, Ruling
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import MAX_PENALTY_POINTS, Call, PenaltyKind
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.store.events import Receipt
from magicfold.words import tr


def file_appeal(
    actor: EventActor,
    why: str,
    *,
    player: int | None = None,
    ruling: int | None = None,
    round_number: int | None = None,
) -> Receipt:
    """Hold a table's result. The player is by default the one whose fold the ruling is on."""
    why = _needed(why, tr("Give a reason for an appeal."))

    def decide(timeline: Timeline) -> list[actions.Action]:
        event, against = timeline.event, None if ruling is None else timeline.event.ruling(ruling)
        actor.need_judge()
        whose = against.player if against and player is None else player
        if whose is None:
            raise MagicfoldError(tr("Name the player who appeals."), code="no_player")
        number = (against and against.round) or round_number or event.latest.number
        played, name = event.round(number), event.labels[event.player(whose).id]
        table = played.seats.get(whose)
        if table is None or (against and against.table not in (None, table.number)):
            message = (
                tr("{name} does not sit at that table.", name=name)
                if table
                else tr("{name} does not sit in {round}.", name=name, round=played.mention)
            )
            raise ConflictError(message, code="wrong_players")
        actor.own_table(event, number, table.number)
        if actor.by.role != "organizer" and (event.over or played is not event.latest):
            raise ForbiddenError(
                tr("{name} is over. Take the appeal to the organizer.", name=played.name)
            )
        for earlier in event.appeals.values():
            same = (earlier.round, earlier.player, earlier.ruling) == (number, whose, ruling)
            if same and (earlier.outcome == "open" or (ruling and actor.by.role != "organizer")):
                raise ConflictError(
                    tr("{name} has appealed against this already.", name=name), code="appealed"
                )
        return [actions.AppealFiled(round=number, player=whose, ruling=ruling, why=why)]

    return actor.record(decide)


def decide_appeal(actor: EventActor, number: int, *, upheld: bool, why: str = "") -> Receipt:
    """Release the table's result. An upheld appeal reverses the ruling that it was against."""
    why = clean_reason(why)

    def decide(event: Event) -> actions.Action:
        appeal = event.appeal(number)
        if appeal.decided:
            message = (
                tr("This appeal was upheld already. Undo that first.")
                if appeal.upheld
                else tr("This appeal was rejected already. Undo that first.")
            )
            raise ConflictError(message, code="appeal_decided")
        call = None
        if upheld and appeal.ruling is not None:
            call = _reversed(event.ruling(appeal.ruling), before=appeal.id)
        return actions.AppealDecided(appeal=number, upheld=upheld, why=why, call=call)

    return actor.organize(decide)


def _reversed(ruling: Ruling, *, before: int) -> Call | None:
    """None where the organizer has changed the verdict since, or there was none to reverse."""
    appealed = [signed.call for signed in ruling.calls if signed.entry < before][-1]
    if appealed.verdict != ruling.call.verdict or appealed.verdict == "retake":
        return None
    return ruling.call.model_copy(
        update={
            "by": "eye",
            "verdict": "no_match" if appealed.verdict == "match" else "match",
            "djinn_used": 0,
            "reason": tr("Reversed on appeal."),
            "model": "",
            "details": None,
        }
    )


def penalize(
    actor: EventActor, player: int, penalty: PenaltyKind, why: str, *, points: int = 0
) -> Receipt:
    """A judge may warn a player. Only the organizer takes points or disqualifies."""
    actor.need_judge()
    if penalty != "warning":
        actor.need_organizer()
    why = _needed(why, tr("Give a reason for a penalty."))
    if not (1 <= points <= MAX_PENALTY_POINTS if penalty == "points" else points == 0):
        message = tr(
            "A point penalty takes 1 to {max_penalty_points:,} points, and the others none.",
            max_penalty_points=MAX_PENALTY_POINTS,
        )
        raise MagicfoldError(message, code="bad_penalty")

    def decide(timeline: Timeline) -> list[actions.Action]:
        event, number = timeline.event, len(timeline.event.rounds) or None
        if event.player(player).disqualified and penalty == "disqualification":
            message = tr("{labels} is disqualified already.", labels=event.labels[player])
            raise ConflictError(message, code="disqualified")
        table = event.seat_of(number, player)
        if actor.by.tables and not (table and table.stand in actor.by.tables):
            raise ForbiddenError(
                tr("{labels} does not sit at one of your tables.", labels=event.labels[player])
            )
        at_play = (player,) * (event.players[player].playing and event.is_at_play(player))
        given = actions.Penalized(
            player=player, penalty=penalty, points=points, round=number, why=why, at_play=at_play
        )
        return [given]

    return actor.record(decide)


def _needed(why: str, request: str) -> str:
    if reason := clean_reason(why):
        return reason
    raise MagicfoldError(request, code="reason_needed")
