"""Each entry of an event's log in plain words."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import assert_never

from magicfold.errors import MagicfoldError
from magicfold.own_layout import OWN_LAYOUT
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.settings import setting_name
from magicfold.words import in_words, joined, listed, place_name, tr, trc, trn

_MOST_LISTED = 4
VERDICTS = {
    "match": trc("call", "match"),
    "no_match": trc("call", "no match"),
    "retake": trc("call", "no verdict"),
}


OUTCOMES = {
    "open": trc("appeal", "open"),
    "upheld": trc("appeal", "upheld"),
    "rejected": trc("appeal", "rejected"),
}


def clock_time(milliseconds: int) -> str:
    """As on a stopwatch: `1:07.3`."""
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def local_time(time: str, zone: tzinfo | None = None) -> str:
    """An entry's time as the clock on the wall showed it; by default, this computer's."""
    return datetime.fromisoformat(time).astimezone(zone).strftime("%Y-%m-%d %H:%M %z")


def with_aside(text: str, aside: str) -> str:
    return text + " (" + aside + ")" if aside else text


def some(things: Sequence[str], separator: str = ", ") -> str:
    first, rest = joined(things[:_MOST_LISTED], separator), len(things) - _MOST_LISTED
    return tr("{first} and {rest:,} more", first=first, rest=rest) if rest > 0 else first


@lru_cache(maxsize=1024)
def _card(notation: str) -> str:
    """Our own colors and symbols have a name in each language, and an owner's stay as given."""
    with suppress(MagicfoldError):
        if str(card := OWN_LAYOUT.card(notation)) == notation:
            return in_words(card)
    return notation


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
        return self.names.get(player) or tr("player {number}", number=player)

    def tell(self, step: Step) -> str:
        match action := step.action:
            case actions.Created():
                return tr("Made the event {name}", name=action.name)
            case actions.SettingsChanged():
                changed = joined(map(setting_name, action.changed or ()))
                return with_aside(tr("Changed the settings"), changed)
            case actions.PlayersAdded():
                return tr("Added {names}", names=some(action.names))
            case actions.PlayerRenamed():
                return tr(
                    "Renamed player {player} to {name}", player=action.player, name=action.name
                )
            case actions.PlayersGrouped():
                groups = []
                if (name := action.division) is not None:
                    groups.append(
                        tr("the division {name}", name=name) if name else tr("no division")
                    )
                if (name := action.club) is not None:
                    groups.append(tr("the club {name}", name=name) if name else tr("no club"))
                return tr(
                    "Put {players} in {groups}",
                    players=some([self.name(n) for n in action.players]),
                    groups=listed(groups),
                )
            case actions.AttendanceChanged():
                names = some([self.name(player) for player in action.players])
                if action.playing:
                    return tr("Brought back {names}", names=names)
                return tr("Dropped {names}", names=names)
            case actions.RoundSeated():
                if not action.final:
                    return trn(
                        "Seated round {round} at {count} table",
                        "Seated round {round} at {count} tables",
                        len(action.tables),
                        round=action.round,
                    )
                follows_final = any(played.final for played in self.rounds[: action.round - 1])
                return tr("Seated a play-off") if follows_final else tr("Seated the final")
            case actions.PlayersSwapped():
                return tr(
                    "Swapped {players} in round {round}",
                    players=listed(map(self.name, action.players)),
                    round=action.round,
                )
            case actions.PlayerMoved():
                where = self._table(action.round, action.table)
                return tr("Moved {name} to {where}", name=self.name(action.player), where=where)
            case actions.DeckChosen():
                first = action.round or 1 + sum(each.entry < step.number for each in self.rounds)
                if not action.cards:
                    return tr("Stopped the shared deal from round {first} on", first=first)
                cards = len(action.cards)
                return tr(
                    "Shared the deal from round {first} on: {name}, {cards} cards",
                    first=first,
                    name=action.name,
                    cards=cards,
                )
            case actions.DealShown():
                if not action.hand:
                    return tr("Started the deal of round {round}", round=action.round)
                if action.race > 1:
                    return tr(
                        "Showed hand {hand} of round {round}, race {race}",
                        hand=action.hand,
                        round=action.round,
                        race=action.race,
                    )
                return tr(
                    "Showed hand {hand} of round {round}", hand=action.hand, round=action.round
                )
            case actions.ClockStarted():
                return trn(
                    "Gave round {round} {count} minute",
                    "Gave round {round} {count} minutes",
                    action.minutes,
                    round=action.round,
                )
            case actions.ResultSent():
                where, places = self._table(action.round, action.table), self.places(action)
                if action.replaces:
                    return tr("Corrected {table}: {places}", table=where, places=places)
                return tr("Result of {table}: {places}", table=where, places=places)
            case actions.ResultsConfirmed():
                tables = some([self._table(r, t) for r, t, _ in action.reports], "; ")
                return tr("Confirmed {tables}", tables=tables)
            case actions.RaceStarted():
                return tr(
                    "Started the race of {table} on a phone",
                    table=self._table(action.round, action.table),
                )
            case actions.Finished():
                return tr("Ended the event")
            case actions.CarpetAdded():
                return tr("Added the carpet {name}", name=action.name)
            case actions.CarpetRemoved():
                return tr("Removed a carpet")
            case actions.CardsAdded():
                return tr(
                    "Added to the deck: {cards}", cards=some(list(map(_card, action.cards)), "; ")
                )
            case actions.CardRemoved():
                return tr("Removed from the deck: {card}", card=_card(action.card))
            case actions.Ruled():
                return self._ruled(action)
            case actions.RulingAmended():
                number, verdict = action.ruling, VERDICTS[action.call.verdict]
                if action.call.by == "eye" and action.why:
                    told = tr(
                        "Overruled ruling {number}: {verdict}", number=number, verdict=verdict
                    )
                else:
                    told = tr("Amended ruling {number}: {verdict}", number=number, verdict=verdict)
                return with_aside(told, action.why)
            case actions.AppealFiled():
                name = self.name(action.player)
                if action.ruling:
                    told = tr(
                        "{name} appealed against ruling {number}", name=name, number=action.ruling
                    )
                else:
                    told = tr("{name} appealed against the result", name=name)
                return with_aside(told, action.why)
            case actions.AppealDecided():
                if action.upheld:
                    return with_aside(
                        tr("Upheld appeal {number}", number=action.appeal), action.why
                    )
                return with_aside(tr("Rejected appeal {number}", number=action.appeal), action.why)
            case actions.Penalized():
                name = self.name(action.player)
                told = {
                    "warning": tr("Warned {name}", name=name),
                    "points": trn(
                        "Took {count} point from {name}",
                        "Took {count} points from {name}",
                        action.points,
                        name=name,
                    ),
                    "disqualification": tr("Disqualified {name}", name=name),
                }[action.penalty]
                return with_aside(told, action.why)
            case actions.TrialOpened():
                return trn(
                    "Opened a time trial of {count} card",
                    "Opened a time trial of {count} cards",
                    len(action.cards),
                )
            case actions.TrialTimed():
                time = clock_time(action.milliseconds) if action.milliseconds else tr("not in time")
                return tr(
                    "Time trial, card {card} of {name}: {time}",
                    card=action.card,
                    name=self.name(action.player),
                    time=time,
                )
            case actions.TrialClosed():
                return tr("Closed the time trial")
            case actions.Undone():
                return self._undoing(action)
            case _:
                assert_never(action)

    def _ruled(self, action: actions.Ruled) -> str:
        verdict, table = VERDICTS[action.call.verdict], action.table
        name = action.player and self.name(action.player)
        if name and table:
            return tr(
                "Judged a fold of {name} at table {table}: {verdict}",
                name=name,
                table=table,
                verdict=verdict,
            )
        if name:
            return tr("Judged a fold of {name}: {verdict}", name=name, verdict=verdict)
        if table:
            return tr("Judged a fold at table {table}: {verdict}", table=table, verdict=verdict)
        return tr("Judged a fold: {verdict}", verdict=verdict)

    def _table(self, round_number: int, table: int) -> str:
        played = self.rounds[round_number - 1] if 0 < round_number <= len(self.rounds) else None
        if not (played and played.final):
            return tr("round {round}, table {table}", round=round_number, table=table)
        final = tr("the play-off") if played.play_off else tr("the final")
        return (
            joined([final, tr("table {stand}", stand=table)]) if len(played.tables) > 1 else final
        )

    def places(self, action: actions.ResultSent) -> str:
        placed = sorted((p, n) for n, p in zip(action.players, action.places, strict=False) if p)
        return joined(place_name(p) + " " + self.name(n) for p, n in placed) or tr("nobody played")

    def _undoing(self, action: actions.Undone) -> str:
        step, taken_back = self.steps[action.entries[0] - 1], True
        while isinstance(step.action, actions.Undone):
            step, taken_back = self.steps[step.action.entries[0] - 1], not taken_back
        told, more = tr("“{entry}”", entry=self.tell(step)), len(action.entries) - 1
        entries = tr("{first} and {rest:,} more", first=told, rest=more) if more else told
        if taken_back:
            return tr("Undid {entries}", entries=entries)
        return tr("Redid {entries}", entries=entries)
