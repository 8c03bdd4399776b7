"""An event's log in plain words, and the rules for taking an entry back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError
from magicfold.tournament import actions
from magicfold.tournament.event import Event
from magicfold.tournament.people import ForbiddenError, Person
from magicfold.tournament.replay import Step, resting_on, undone_entries
from magicfold.tournament.store.events import Timeline
from magicfold.tournament.tables import Table, Weight, ordinal
from magicfold.wording import counted, listed

_MOST_LISTED = 4
_VERDICTS = {"match": "match", "no_match": "no match", "retake": "no verdict"}


@dataclass(frozen=True)
class Line:
    """One entry, for people. `may_undo` is for the person who asked."""

    entry: int
    kind: str
    text: str
    author: str
    time: str
    undone: bool
    may_undo: bool


def history(
    timeline: Timeline, reader: Person, *, before: int | None = None, most: int
) -> list[Line]:
    """Up to `most` entries below number `before`, newest first."""
    undone, narrator = undone_entries(timeline.steps), _Narrator(timeline)
    return [
        Line(
            entry=step.number,
            kind=step.action.kind,
            text=narrator.tell(step),
            author=step.author,
            time=step.time,
            undone=step.number in undone,
            may_undo=step.number > 1 and step.number not in undone and _may(reader, timeline, step),
        )
        for step in timeline.steps[: before - 1 if before else None][::-1][:most]
    ]


def undoing(timeline: Timeline, number: int | None, *, by: Person, cascade: bool) -> actions.Undone:
    """The action that takes entry `number` back; by default, the latest that still counts."""
    undone, narrator = undone_entries(timeline.steps), _Narrator(timeline)
    if number is None:
        counting = (s for s in timeline.steps if not isinstance(s.action, actions.Undone))
        number = max(step.number for step in counting if step.number not in undone)
    if not 1 <= number <= len(timeline.steps):
        raise NotFoundError(f"This event has no entry {number}.", code="entry_not_found")
    if number == 1:
        raise MagicfoldError("The making of the event cannot be undone.", code="cannot_undo")
    if number in undone:
        raise ConflictError(f"Entry {number} is undone already.", code="already_undone")
    fallen = resting_on(timeline.steps, number)
    if not all(_may(by, timeline, step) for step in [timeline.steps[number - 1], *fallen]):
        raise ForbiddenError("Only the organizer can undo this.")
    if stranded := [step for step in fallen if step.number in undone]:
        message = f"This no longer fits the event: {narrator.tell(stranded[0])}."
        raise ConflictError(message, code="cannot_undo")
    if fallen and not cascade:
        message = (
            f"Later entries rest on this one: {_some([narrator.tell(s) for s in fallen], '; ')}."
        )
        raise ConflictError(message, code="later_entries")
    return actions.Undone(entries=(number, *(step.number for step in fallen)))


def _may(person: Person, timeline: Timeline, step: Step) -> bool:
    """A judge undoes what a judge can do, at their own tables."""
    if person.role != "judge":
        return person.role == "organizer"
    pending, seen = [step], {step.number}
    while pending:
        match action := (step := pending.pop()).action:
            case actions.Undone():
                pending += [timeline.steps[n - 1] for n in action.entries if n not in seen]
                seen.update(action.entries)
            case actions.RulingAmended():
                pending.append(timeline.steps[action.ruling - 1])
            case actions.Ruled() | actions.RaceStarted() | actions.ResultSent():
                table = _table(timeline.event, action.round, action.table)
                if person.tables and table and table.stand not in person.tables:
                    return False
                if isinstance(action, actions.ResultSent) and table and _is_settled(table, step):
                    return False
            case actions.CardsAdded():
                pass
            case _:
                return False
    return True


def _is_settled(table: Table, step: Step) -> bool:
    """A judge may still withdraw a late report that disputes the settled result."""
    weights = {report.id: report.weight for report in table.reports}
    return weights.get(step.number, max(weights.values(), default=None)) == Weight.SETTLED


def _table(event: Event, round_number: int | None, number: int | None) -> Table | None:
    try:
        return event.round(round_number or 0).table(number or 0)
    except NotFoundError:
        return None


def _some(things: Sequence[str], separator: str = ", ") -> str:
    rest = len(things) - _MOST_LISTED
    return separator.join(things[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


class _Narrator:
    """Knows the name of every player who ever was on the roster, undone or not."""

    def __init__(self, timeline: Timeline) -> None:
        self.steps = timeline.steps
        self.final = timeline.event.final
        self.names: dict[int, str] = {}
        for step in timeline.steps:
            if isinstance(step.action, actions.PlayersAdded):
                self.names |= dict(enumerate(step.action.names, step.action.first_id))
        self.names |= timeline.event.labels

    def name(self, player: int) -> str:
        return self.names.get(player, f"player {player}")

    def tell(self, step: Step) -> str:
        match action := step.action:
            case actions.Created():
                return f"Made the event {action.name}"
            case actions.SettingsChanged():
                return "Changed the settings"
            case actions.PlayersAdded():
                return f"Added {_some(action.names)}"
            case actions.PlayerRenamed():
                return f"Renamed player {action.player} to {action.name}"
            case actions.AttendanceChanged():
                verb = "Brought back" if action.playing else "Dropped"
                return f"{verb} {_some([self.name(player) for player in action.players])}"
            case actions.RoundSeated():
                tables = counted(len(action.tables), "table")
                return (
                    "Seated the final"
                    if action.final
                    else f"Seated round {action.round} at {tables}"
                )
            case actions.ClockStarted():
                return f"Gave round {action.round} {counted(action.minutes, 'minute')}"
            case actions.ResultSent():
                verb = "Corrected" if action.replaces else "Result of"
                return f"{verb} {self._table(action.round, action.table)}: {self._places(action)}"
            case actions.ResultsConfirmed():
                tables = _some([self._table(r, t) for r, t, _ in action.reports], "; ")
                return f"Confirmed {tables}"
            case actions.RaceStarted():
                return f"Started the race of {self._table(action.round, action.table)} on a phone"
            case actions.Finished():
                return "Ended the event"
            case actions.CarpetAdded():
                return f"Added the carpet {action.name}"
            case actions.CarpetRemoved():
                return "Removed a carpet"
            case actions.CardsAdded():
                return f"Added to the deck: {_some(action.cards, '; ')}"
            case actions.CardRemoved():
                return f"Removed from the deck: {action.card}"
            case actions.Ruled():
                whose = f" of {self.name(action.player)}" if action.player else ""
                where = f" at table {action.table}" if action.table else ""
                return f"Judged a fold{whose}{where}: {_VERDICTS[action.call.verdict]}"
            case actions.RulingAmended():
                verb = "Overruled" if action.call.by == "eye" and action.why else "Amended"
                why = f" ({action.why})" if action.why else ""
                return f"{verb} ruling {action.ruling}: {_VERDICTS[action.call.verdict]}{why}"
            case actions.Undone():
                return self._undoing(action)
            case _:
                assert_never(action)

    def _table(self, round_number: int, table: int) -> str:
        is_final = self.final and self.final.number == round_number
        return "the final" if is_final else f"round {round_number}, table {table}"

    def _places(self, action: actions.ResultSent) -> str:
        placed = sorted((p, n) for n, p in zip(action.players, action.places, strict=False) if p)
        return ", ".join(f"{ordinal(p)} {self.name(n)}" for p, n in placed) or "nobody played"

    def _undoing(self, action: actions.Undone) -> str:
        step, taken_back = self.steps[action.entries[0] - 1], True
        while isinstance(step.action, actions.Undone):
            step, taken_back = self.steps[step.action.entries[0] - 1], not taken_back
        others = [f"{len(action.entries) - 1} more"] * (len(action.entries) > 1)
        return f"{'Undid' if taken_back else 'Redid'} {listed([f'“{self.tell(step)}”', *others])}"
