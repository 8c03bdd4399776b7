"""What the `magicfold event` commands print."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from magicfold.api.cli.output import echo, note, print_json, print_table
from magicfold.api.events.deal_views import whole_deal_view
from magicfold.api.events.discipline_views import appeal_view
from magicfold.api.events.trial_views import trial_view
from magicfold.api.events.views import EventSummary, event_summary, event_view
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import signature
from magicfold.tournament.event import Event
from magicfold.tournament.log.actions import Deal
from magicfold.tournament.log.history import HistoryLine
from magicfold.tournament.log.history import history as history_lines
from magicfold.tournament.log.narrator import OUTCOMES, clock_time, local_time, with_aside
from magicfold.tournament.rounds.next_round import blockers, cautions, shared_wins
from magicfold.tournament.rounds.tables import Table
from magicfold.tournament.rounds.trials import leaderboard, trial_of
from magicfold.tournament.scoring.exports import ahead_by, remarks
from magicfold.tournament.scoring.standings import standings, winners
from magicfold.tournament.store.archive import Imported
from magicfold.tournament.store.events import Receipt
from magicfold.words import joined, listed, place_name, tr, trc, trn

_STAGES = {
    "registration": trc("stage", "registration"),
    "playing": trc("stage", "playing"),
    "between_rounds": trc("stage", "between rounds"),
    "pending": trc("stage", "pending"),
    "over": trc("stage", "over"),
}
_TROUBLES = {
    "unconfirmed": trc("result", "unconfirmed"),
    "disputed": trc("result", "disputed"),
    "appealed": trc("result", "appealed"),
}


def events(summaries: Sequence[EventSummary], as_json: bool) -> None:
    if as_json:
        print_json({"events": [summary.model_dump() for summary in summaries]})
    elif not summaries:
        echo(tr("There is no event yet. Make one with: magicfold event new NAME --players FILE"))
    else:
        rows = [
            (each.id, each.name, each.player_count, each.round_count, _STAGES[each.stage])
            for each in summaries
        ]
        print_table(
            (
                trc("column", "Id"),
                trc("column", "Name"),
                trc("column", "Players"),
                trc("column", "Rounds"),
                trc("column", "Stage"),
            ),
            rows,
        )


def seating(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    latest = event.rounds[-1]
    echo(latest.name, bold=True)
    for table in latest.tables:
        where = tr("at {table}", table=table.mention) if table.sitting > 1 else ""
        title = with_aside(tr("Table {stand}", stand=table.number), where)
        echo(f"{joined([title, table.division or None])}: {_seats(event, table)}")


def _seats(event: Event, table: Table) -> str:
    names = [event.labels[player] for player in table.players]
    if table.places:
        order = sorted(zip(table.places, names, strict=True), key=lambda seat: seat[0] or 99)
        names = [f"{place_name(place) if place else tr('absent')} {name}" for place, name in order]
    return with_aside(", ".join(names), _TROUBLES.get(table.status, ""))


def whole(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    if event.rounds:
        seating(event, as_json)
        echo()
    lines = standings(event)
    if event.trial and not event.rounds:
        _leaderboard(event)
    else:
        for division, own in groupby(lines, key=lambda line: line.player.division):
            _division(event, division)
            rows = [
                (
                    line.rank,
                    with_aside(event.labels[line.player.id], remarks(line)),
                    line.points,
                    line.wins,
                    line.opponents_points,
                    ahead_by(line),
                )
                for line in own
            ]
            print_table(
                (
                    trc("column", "Rank"),
                    trc("column", "Player"),
                    trc("column", "Points"),
                    trc("column", "Wins"),
                    trc("column", "Opponents"),
                    tr("Ahead by"),
                ),
                rows,
            )
    if event.over:
        echo()
        for division, won in groupby(winners(event, lines), key=lambda player: player.division):
            names = [event.labels[player.id] for player in won]
            prize = event.name + f", {division}" * bool(division)
            echo(
                trn(
                    "{names} wins {prize}.",
                    "{names} win {prize}.",
                    len(names),
                    names=listed(names),
                    prize=prize,
                )
            )
        for division in event.pending:
            prize = event.name + f", {division}" * bool(division)
            echo(tr("The result of {prize} is pending.", prize=prize))
        if event.decided and not event.closed and shared_wins(event):
            note(tr("The win is shared. `event seat --play-off` plays it off."))
    for caution in cautions(event, lines):
        note(caution)
    for blocker in blockers(event):
        if event.over or blocker.round < len(event.rounds):
            note(f"{blocker.text}.")


def _division(event: Event, division: str) -> None:
    if any(event.divisions):
        echo(division or tr("No division"), bold=True)


def deal(dealt: Deal, as_json: bool) -> None:
    view = whole_deal_view(dealt)
    if as_json:
        print_json(view.model_dump())
        return
    rows = [
        (race, number, token, card.card, card.clouds, card.difficulty)
        for race, hands in enumerate(view.races, start=1)
        for number, hand in enumerate(hands, start=1)
        for token, card in enumerate(hand, start=1)
    ]
    print_table(
        (
            trc("column", "Race"),
            trc("column", "Hand"),
            trc("column", "Token"),
            trc("column", "Card"),
            trc("column", "Clouds"),
            trc("column", "Difficulty"),
        ),
        rows,
    )


def appeals(event: Event, as_json: bool) -> None:
    views = [appeal_view(event, appeal) for appeal in event.appeals.values()]
    if as_json:
        print_json({"appeals": [view.model_dump() for view in views]})
    elif views:
        rows = [
            (a.id, a.round, event.labels[a.player], OUTCOMES[a.outcome], a.filed.why) for a in views
        ]
        print_table(
            (
                trc("column", "Appeal"),
                trc("column", "Round"),
                trc("column", "Player"),
                trc("column", "Outcome"),
                trc("column", "Why"),
            ),
            rows,
        )
    else:
        echo(tr("Nobody has appealed."))


def trial(event: Event, as_json: bool) -> None:
    cards = trial_of(event).terms.cards
    if as_json:
        print_json(trial_view(event).model_dump() | {"cards": cards})
        return
    for number, card in enumerate(cards, start=1):
        echo(tr("Card {number}: {card}", number=number, card=card))
    _leaderboard(event)


def _leaderboard(event: Event) -> None:
    attempts, cards = trial_of(event).attempts, len(trial_of(event).terms.cards)
    for division, lines in groupby(leaderboard(event), key=lambda line: line.player.division):
        _division(event, division)
        rows = [
            (
                line.rank,
                event.labels[line.player.id],
                clock_time(line.milliseconds),
                tr("{done} of {cards}", done=len(attempts[line.player.id]), cards=cards),
            )
            for line in lines
        ]
        print_table(
            (
                trc("column", "Rank"),
                trc("column", "Player"),
                trc("column", "Time"),
                trc("column", "Cards"),
            ),
            rows,
        )


def receipt(actor: EventActor, recorded: Receipt) -> None:
    timeline = actor.store.timeline(actor.event_id)
    (line,) = history_lines(timeline, actor.by, before=recorded.entry + 1, most=1)
    echo(tr("Entry {entry}: {text}", entry=line.entry, text=line.text))


def history(lines: Sequence[HistoryLine], as_json: bool) -> None:
    if as_json:
        print_json({"entries": [asdict(line) for line in lines]})
        return
    rows = [
        (
            e.entry,
            local_time(e.time),
            signature(e.author, e.role),
            tr("(undone) {text}", text=e.text) if e.undone else e.text,
        )
        for e in lines
    ]
    print_table(
        (trc("column", "Entry"), trc("column", "Time"), trc("column", "By"), trc("column", "What")),
        rows,
    )


def imported(done: Imported, as_json: bool) -> None:
    if as_json:
        print_json({"event": event_summary(done.event).model_dump(), "outcome": done.outcome})
    else:
        name, event_id = done.event.name, done.event.id
        said = {
            "new": tr("Opened {name}. Its id is {id}.", name=name, id=event_id),
            "updated": tr("Brought {name} ({id}) up to date.", name=name, id=event_id),
            "unchanged": tr("{name} ({id}) holds all of this already.", name=name, id=event_id),
            "copy": tr(
                "{name} has moved on here too, so the archive stands beside it as {id}.",
                name=name,
                id=event_id,
            ),
        }
        echo(said[done.outcome])
