"""From the log to the event: what each action does, and what an undo takes with it.

An action is refused here only if it refers to something that is not there. Rules of conduct, such
as waiting for every result, are the actor's, so that round 1 can be undone or corrected after
round 2 was seated.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import assert_never

from magicfold.errors import ConflictError, MagicfoldError, StorageError
from magicfold.tournament import actions
from magicfold.tournament.event import Event, Player, Ruling, SignedCall
from magicfold.tournament.store.log import LogEntry
from magicfold.tournament.tables import Report, Round, Table, Weight

_WEIGHTS = {None: Weight.UNCONFIRMED, "judge": Weight.CONFIRMED, "organizer": Weight.SETTLED}


@dataclass(frozen=True)
class Step:
    """A log entry, read."""

    number: int
    action: actions.Action
    author: str
    time: str

    @classmethod
    def of(cls, entry: LogEntry) -> "Step":
        return cls(entry.number, actions.read_action(entry), entry.author, entry.time)


def undone_entries(steps: Sequence[Step], also: Iterable[int] = ()) -> set[int]:
    """The entries that do not count. Read backward, so that an undone undo takes nothing back."""
    undone = set(also)
    for step in reversed(steps):
        if isinstance(step.action, actions.Undone) and step.number not in undone:
            undone.update(step.action.entries)
    return undone


def replay(event_id: str, steps: Sequence[Step]) -> Event:
    event, undone = Event(event_id), undone_entries(steps)
    if not steps or 1 in undone or not isinstance(steps[0].action, actions.Created):
        raise StorageError("This event's log has no beginning.", code="damaged_event")
    for step in steps:
        try:
            _require(all(0 < n < step.number for n in _refers_to(step)), "It points past itself.")
            if step.number not in undone:
                _apply(event, step)
        except MagicfoldError as error:
            message = f"Entry {step.number} of this event is damaged. {error.message}"
            raise StorageError(message, code="damaged_event") from None
        _count(event, step)
    return event


def advanced(event: Event, steps: Sequence[Step]) -> Event:
    """The event after more steps, of which none is an undo."""
    event = event.copy()
    for step in steps:
        _apply(event, step)
        _count(event, step)
    return event


def _count(event: Event, step: Step) -> None:
    event.version = step.number
    if not isinstance(step.action, actions.Ruled | actions.RulingAmended):
        event.revision = step.number


def resting_on(steps: Sequence[Step], number: int) -> list[Step]:
    """The steps that would make no sense if entry `number` were undone."""
    event, undone, fallen = Event(""), undone_entries(steps, also=[number]), []
    for step in steps:
        try:
            if step.number not in undone:
                _apply(event, step)
        except MagicfoldError:
            fallen.append(step)
    return fallen


def _refers_to(step: Step) -> tuple[int, ...]:
    if isinstance(step.action, actions.RulingAmended):
        return (step.action.ruling,)
    return step.action.entries if isinstance(step.action, actions.Undone) else ()


def _apply(event: Event, step: Step) -> None:
    """Change `event`, or raise and leave it as it was."""
    match action := step.action:
        case actions.Created():
            _require(step.number == 1, "The event has begun already.")
            event.name, event.seed, event.settings = action.name, action.seed, action.settings
            event.created = step.time
        case actions.SettingsChanged():
            event.name, event.settings = action.name, action.settings
        case actions.PlayersAdded():
            new = {n: Player(n, name) for n, name in enumerate(action.names, action.first_id)}
            _require(event.players.keys().isdisjoint(new), "A player's number is taken.")
            event.players |= new
        case actions.PlayerRenamed():
            event.players[action.player] = replace(event.player(action.player), name=action.name)
        case actions.AttendanceChanged():
            players = [event.player(number) for number in action.players]
            event.players |= {p.id: replace(p, playing=action.playing) for p in players}
        case actions.RoundSeated():
            _seat(event, step.number, action)
        case actions.ClockStarted():
            ends = datetime.fromisoformat(step.time) + timedelta(minutes=action.minutes)
            timed = replace(event.round(action.round), clock_ends=ends.isoformat())
            event.rounds[action.round - 1] = timed
        case actions.ResultSent():
            _report(event, step, action)
        case actions.ResultsConfirmed():
            _confirm(event, action)
        case actions.RaceStarted():
            table = event.round(action.round).table(action.table)
            _put_table(event, action.round, replace(table, match=action.match))
        case actions.Finished():
            _require(bool(event.rounds), "No round has been played.")
            _settle(event)
            event.closed = True
        case actions.CarpetAdded():
            event.carpets[step.number] = action
        case actions.CarpetRemoved():
            event.carpet(action.carpet)
            del event.carpets[action.carpet]
        case actions.CardsAdded():
            event.deck = tuple(dict.fromkeys(event.deck + action.cards))
        case actions.CardRemoved():
            event.deck = tuple(card for card in event.deck if card != action.card)
        case actions.Ruled():
            word = SignedCall(step.number, action.call, step.author, step.time, action.player)
            ruling = Ruling(step.number, action.round, action.table, action.photo, (word,))
            event.rulings[ruling.id] = ruling
        case actions.RulingAmended():
            word = SignedCall(
                step.number, action.call, step.author, step.time, action.player, action.why
            )
            ruling = event.ruling(action.ruling)
            event.rulings[ruling.id] = replace(ruling, words=(*ruling.words, word))
        case actions.Undone():
            pass
        case _:
            assert_never(action)


def _seat(event: Event, entry: int, action: actions.RoundSeated) -> None:
    _require(action.round == len(event.rounds) + 1, f"Round {action.round} is not the next round.")
    _require(event.final is None and not event.closed, "No round can follow the event's end.")
    _require(not action.final or len(action.tables) == 1, "A final has one table.")
    seated = [event.player(number) for seats in action.tables for number in seats]
    _require(len(set(seated)) == len(seated), "A player is seated twice.")
    tables = tuple(
        Table(index + 1, index % action.hall_tables + 1, index // action.hall_tables + 1, seats)
        for index, seats in enumerate(action.tables)
    )
    _settle(event)
    event.rounds.append(Round(action.round, entry, tables, action.round_format, action.final))


def _settle(event: Event) -> None:
    event.rounds = [
        replace(played, tables=tuple(table.settled() for table in played.tables))
        for played in event.rounds
    ]


def _report(event: Event, step: Step, action: actions.ResultSent) -> None:
    table = event.round(action.round).table(action.table)
    _require(
        action.players == table.players and len(action.places) == len(table.players),
        f"Other players sit at {table.label}.",
    )
    kept = [report for report in table.reports if report.id not in action.replaces]
    new = Report(step.number, action.places, _WEIGHTS[action.confirmed_by], step.author, step.time)
    _put_table(event, action.round, replace(table, reports=(*kept, new)))


def _confirm(event: Event, action: actions.ResultsConfirmed) -> None:
    """A report that was since undone is passed over, so that the others stay confirmed."""
    for round_number, number, chosen in action.reports:
        if 1 <= round_number <= len(event.rounds):
            for table in event.rounds[round_number - 1].tables[number - 1 : number]:
                kept = [replace(r, weight=Weight.SETTLED) for r in table.reports if r.id == chosen]
                _put_table(
                    event, round_number, replace(table, reports=tuple(kept) or table.reports)
                )


def _put_table(event: Event, round_number: int, table: Table) -> None:
    event.rounds[round_number - 1] = event.rounds[round_number - 1].with_table(table)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise ConflictError(message, code="does_not_fit")
