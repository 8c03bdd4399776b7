"""An event's log for people, and the rules for taking an entry back."""

from dataclasses import dataclass

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.people import ForbiddenError, Person, Role
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.narrator import Narrator, some
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.tables import Round, Table
from magicfold.words import tr


@dataclass(frozen=True)
class HistoryLine:
    """One entry, for people. `may_undo` is for the person who asked."""

    entry: int
    kind: str
    text: str
    author: str
    role: Role
    time: str
    undone: bool
    may_undo: bool


def history(
    timeline: Timeline, reader: Person, *, before: int | None = None, most: int
) -> list[HistoryLine]:
    """Up to `most` entries below number `before`, newest first."""
    timeline = secrecy.told_to(timeline, reader)
    undone, narrator = timeline.undone, Narrator(timeline)
    return [
        HistoryLine(
            entry=step.number,
            kind=step.action.kind,
            text=narrator.tell(step),
            author=step.author,
            role=step.role,
            time=step.time,
            undone=step.number in undone,
            may_undo=step.number > 1 and step.number not in undone and _may(reader, timeline, step),
        )
        for step in timeline.steps[: before - 1 if before else None][::-1][:most]
    ]


def undoing(timeline: Timeline, number: int | None, *, by: Person, cascade: bool) -> actions.Undone:
    """The action that takes entry `number` back; by default, the latest that still counts."""
    undone = timeline.undone
    counting = (s for s in reversed(timeline.steps) if not isinstance(s.action, actions.Undone))
    latest = next(step.number for step in counting if step.number not in undone)
    number = latest if number is None else number
    if not 1 <= number <= len(timeline.steps):
        raise NotFoundError(
            tr("This event has no entry {number}.", number=number), code="entry_not_found"
        )
    if number == 1:
        raise MagicfoldError(tr("The making of the event cannot be undone."), code="cannot_undo")
    if number in undone:
        raise ConflictError(
            tr("Entry {number} is undone already.", number=number), code="already_undone"
        )
    event, fallen = timeline.without(number)
    if not all(_may(by, timeline, step) for step in [timeline.steps[number - 1], *fallen]):
        raise ForbiddenError(tr("Only the organizer can undo this."))
    if stranded := [step for step in fallen if step.number in undone]:
        message = tr(
            "This no longer fits the event: {tell}.", tell=Narrator(timeline).tell(stranded[0])
        )
        raise ConflictError(message, code="cannot_undo")
    if fallen and not cascade:
        told = some(list(map(Narrator(timeline).tell, fallen)), "; ")
        raise ConflictError(
            tr("Later entries rest on this one: {told}.", told=told), code="later_entries"
        )
    # The latest entry can always go, even an idle one, so that undoing never gets stuck at it.
    if event == timeline.event and number not in (latest, len(timeline.steps)):
        message = tr(
            "Undoing entry {number} would change nothing: a later entry has taken its place.",
            number=number,
        )
        raise ConflictError(message, code="cannot_undo")
    return actions.Undone(entries=(number, *(step.number for step in fallen)))


def _may(person: Person, timeline: Timeline, step: Step) -> bool:
    """A judge undoes what judges did at that judge's tables, and never what the organizer did."""
    if person.role != "judge":
        return person.role == "organizer"
    pending, seen = [step], {step.number}
    while pending:
        step = pending.pop()
        if step.role == "organizer":
            return False
        if isinstance(step.action, actions.Undone):
            pending += [timeline.steps[n - 1] for n in step.action.entries if n not in seen]
            seen.update(step.action.entries)
        elif not _is_within_reach(person, timeline, step):
            return False
    return True


def _is_within_reach(judge: Person, timeline: Timeline, step: Step) -> bool:
    event, table = timeline.event, None
    match action := step.action:
        case actions.ResultSent():
            table = _table(event, action.round, action.table)
            if table and _is_settled(event.round(action.round), table, step):
                return False
        case actions.RaceStarted():
            table = _table(event, action.round, action.table)
        case actions.Ruled() | actions.RulingAmended():
            number = action.ruling if isinstance(action, actions.RulingAmended) else step.number
            if _organizer_has_the_say(event, number, since=step.number):
                return False
            first = timeline.steps[number - 1].action
            origin = event.rulings.get(number) or (
                first if isinstance(first, actions.Ruled) else None
            )
            table = _table(event, origin.round, origin.table) if origin else None
        case actions.AppealFiled() | actions.Penalized():
            table = event.seat_of(action.round, action.player)
        case actions.CardsAdded():
            if event.struck_cards.intersection(action.cards):
                return False
        case actions.TrialTimed():
            return event.trial is not None and not event.trial.closed and not event.over
        case _:
            return False
    if (
        table is None
    ):  # What belongs to no table is not for a judge of certain tables, unless theirs.
        return not judge.tables or step.author == judge.name
    return not judge.tables or table.stand in judge.tables


def _organizer_has_the_say(event: Event, ruling: int, *, since: int) -> bool:
    calls = event.rulings[ruling].calls if ruling in event.rulings else ()
    later = any(signed.role == "organizer" and signed.entry > since for signed in calls)
    return later or any(appeal.ruling == ruling for appeal in event.appeals.values())


def _is_settled(played: Round, table: Table, step: Step) -> bool:
    """A judge may still withdraw a late report that disputes the settled result."""
    own = [report for report in table.reports if report.id == step.number]
    return any(played.is_settled(report) for report in own or table.reports)


def _table(event: Event, round_number: int | None, number: int | None) -> Table | None:
    try:
        return event.round(round_number or 0).table(number or 0)
    except NotFoundError:
        return None
