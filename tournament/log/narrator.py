"""Each entry of an event's log in plain words."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import assert_never

from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.tables import ordinal
from magicfold.wording import counted, listed

_MOST_LISTED = 4
VERDICTS = {"match": "match", "no_match": "no match", "retake": "no verdict"}


def clock_time(milliseconds: int) -> str:
    """As on a stopwatch: `1:07.3`."""
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def local_time(time: str, zone: tzinfo | None = None) -> str:
    """An entry's time as the clock on the wall showed it; by default, this computer's."""
    return datetime.fromisoformat(time).astimezone(zone).strftime("%Y-%m-%d %H:%M %z")


def _because(why: str) -> str:
    return f" ({why})" if why else ""


def some(things: Sequence[str], separator: str = ", ") -> str:
    rest = len(things) - _MOST_LISTED
    return separator.join(things[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


class Narrator:
    """Knows the name of every player who ever was on the roster, undone or not."""

    def __init__(self, timeline: Timeline) -> None:
        self.steps = timeline.steps
        self.rounds = timeline.event.rounds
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
                changed = ", ".join(key.replace("_", " ") for key in action.changed or ())
                return f"Changed the settings{_because(changed)}"
            case actions.PlayersAdded():
                return f"Added {some(action.names)}"
            case actions.PlayerRenamed():
                return f"Renamed player {action.player} to {action.name}"
            case actions.PlayersGrouped():
                groups = [
                    f"the {what} {name}" if name else f"no {what}"
                    for what, name in (("division", action.division), ("club", action.club))
                    if name is not None
                ]
                return f"Put {some([self.name(n) for n in action.players])} in {listed(groups)}"
            case actions.AttendanceChanged():
                verb = "Brought back" if action.playing else "Dropped"
                return f"{verb} {some([self.name(player) for player in action.players])}"
            case actions.RoundSeated():
                if not action.final:
                    return f"Seated round {action.round} at {counted(len(action.tables), 'table')}"
                follows_final = any(played.final for played in self.rounds[: action.round - 1])
                return "Seated a play-off" if follows_final else "Seated the final"
            case actions.PlayersSwapped():
                return f"Swapped {listed(map(self.name, action.players))} in round {action.round}"
            case actions.PlayerMoved():
                where = self._table(action.round, action.table)
                return f"Moved {self.name(action.player)} to {where}"
            case actions.DeckChosen():
                first = action.round or 1 + sum(each.entry < step.number for each in self.rounds)
                if not action.cards:
                    return f"Stopped the shared deal from round {first} on"
                cards = len(action.cards)
                return f"Shared the deal from round {first} on: {action.name}, {cards} cards"
            case actions.DealShown():
                if not action.hand:
                    return f"Started the deal of round {action.round}"
                race = f", race {action.race}" * (action.race > 1)
                return f"Showed hand {action.hand} of round {action.round}{race}"
            case actions.ClockStarted():
                return f"Gave round {action.round} {counted(action.minutes, 'minute')}"
            case actions.ResultSent():
                verb = "Corrected" if action.replaces else "Result of"
                return f"{verb} {self._table(action.round, action.table)}: {self.places(action)}"
            case actions.ResultsConfirmed():
                tables = some([self._table(r, t) for r, t, _ in action.reports], "; ")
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
                return f"Added to the deck: {some(action.cards, '; ')}"
            case actions.CardRemoved():
                return f"Removed from the deck: {action.card}"
            case actions.Ruled():
                whose = f" of {self.name(action.player)}" if action.player else ""
                where = f" at table {action.table}" if action.table else ""
                return f"Judged a fold{whose}{where}: {VERDICTS[action.call.verdict]}"
            case actions.RulingAmended():
                verb = "Overruled" if action.call.by == "eye" and action.why else "Amended"
                verdict = VERDICTS[action.call.verdict]
                return f"{verb} ruling {action.ruling}: {verdict}{_because(action.why)}"
            case actions.AppealFiled():
                against = f"ruling {action.ruling}" if action.ruling else "the result"
                return (
                    f"{self.name(action.player)} appealed against {against}{_because(action.why)}"
                )
            case actions.AppealDecided():
                verb = "Upheld" if action.upheld else "Rejected"
                return f"{verb} appeal {action.appeal}{_because(action.why)}"
            case actions.Penalized():
                verb = {
                    "warning": "Warned",
                    "points": f"Took {counted(action.points, 'point')} from",
                    "disqualification": "Disqualified",
                }[action.penalty]
                return f"{verb} {self.name(action.player)}{_because(action.why)}"
            case actions.TrialOpened():
                return f"Opened a time trial of {counted(len(action.cards), 'card')}"
            case actions.TrialTimed():
                time = clock_time(action.milliseconds) if action.milliseconds else "not in time"
                return f"Time trial, card {action.card} of {self.name(action.player)}: {time}"
            case actions.TrialClosed():
                return "Closed the time trial"
            case actions.Undone():
                return self._undoing(action)
            case _:
                assert_never(action)

    def _table(self, round_number: int, table: int) -> str:
        played = self.rounds[round_number - 1] if 0 < round_number <= len(self.rounds) else None
        if played and played.final:
            return f"the {played.name.lower()}" + f", table {table}" * (len(played.tables) > 1)
        return f"round {round_number}, table {table}"

    def places(self, action: actions.ResultSent) -> str:
        placed = sorted((p, n) for n, p in zip(action.players, action.places, strict=False) if p)
        return ", ".join(f"{ordinal(p)} {self.name(n)}" for p, n in placed) or "nobody played"

    def _undoing(self, action: actions.Undone) -> str:
        step, taken_back = self.steps[action.entries[0] - 1], True
        while isinstance(step.action, actions.Undone):
            step, taken_back = self.steps[step.action.entries[0] - 1], not taken_back
        others = [f"{len(action.entries) - 1} more"] * (len(action.entries) > 1)
        return f"{'Undid' if taken_back else 'Redid'} {listed([f'“{self.tell(step)}”', *others])}"
