"""What the `magicfold event` commands print."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

import typer

from magicfold.api.cli.output import note, print_json, print_table
from magicfold.api.events.deal_views import whole_deal_view
from magicfold.api.events.discipline_views import appeal_view
from magicfold.api.events.trial_views import trial_view
from magicfold.api.events.views import EventSummary, event_summary, event_view
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import signature
from magicfold.tournament.event import Event
from magicfold.tournament.log.actions import Deal
from magicfold.tournament.log.history import Line
from magicfold.tournament.log.history import history as history_lines
from magicfold.tournament.log.narrator import clock_time, local_time
from magicfold.tournament.rounds.next_round import blockers, cautions, shared_wins
from magicfold.tournament.rounds.tables import Table, ordinal
from magicfold.tournament.rounds.trials import leaderboard, trial_of
from magicfold.tournament.scoring.exports import ahead_by, remarks
from magicfold.tournament.scoring.standings import standings, winners
from magicfold.tournament.store.archive import Imported
from magicfold.tournament.store.events import Receipt
from magicfold.wording import listed

_OUTCOMES = {
    "new": "Opened {name}. Its id is {id}.",
    "updated": "Brought {name} ({id}) up to date.",
    "unchanged": "{name} ({id}) holds all of this already.",
    "copy": "{name} has moved on here too, so the archive stands beside it as {id}.",
}


def events(summaries: Sequence[EventSummary], as_json: bool) -> None:
    if as_json:
        print_json({"events": [summary.model_dump() for summary in summaries]})
    elif not summaries:
        typer.echo("There is no event yet. Make one with: magicfold event new NAME --players FILE")
    else:
        rows = [
            (each.id, each.name, each.player_count, each.round_count, each.stage.replace("_", " "))
            for each in summaries
        ]
        print_table(("Id", "Name", "Players", "Rounds", "Stage"), rows)


def seating(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    latest = event.rounds[-1]
    typer.secho(latest.name, bold=True)
    for table in latest.tables:
        where = f" (at {table.label.lower()})" if table.sitting > 1 else ""
        division = f", {table.division}" * bool(table.division)
        typer.echo(f"Table {table.number}{where}{division}: {_seats(event, table)}")


def _seats(event: Event, table: Table) -> str:
    names = [event.labels[player] for player in table.players]
    if table.places:
        order = sorted(zip(table.places, names, strict=True), key=lambda seat: seat[0] or 99)
        names = [f"{ordinal(place) if place else 'absent'} {name}" for place, name in order]
    return ", ".join(names) + (
        f" ({table.status})" * (table.status not in ("playing", "confirmed"))
    )


def whole(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    if event.rounds:
        seating(event, as_json)
        typer.echo()
    lines = standings(event)
    if event.trial and not event.rounds:
        _leaderboard(event)
    else:
        for division, own in groupby(lines, key=lambda line: line.player.division):
            _division(event, division)
            rows = [
                (
                    line.rank,
                    event.labels[line.player.id] + f" ({remarks(line)})" * bool(remarks(line)),
                    line.points,
                    line.wins,
                    line.opponents_points,
                    ahead_by(line),
                )
                for line in own
            ]
            print_table(("Rank", "Player", "Points", "Wins", "Opponents", "Ahead by"), rows)
    if event.over:
        typer.echo()
        for division, won in groupby(winners(event, lines), key=lambda player: player.division):
            names = [event.labels[player.id] for player in won]
            prize = event.name + f", {division}" * bool(division)
            typer.echo(f"{listed(names)} {'wins' if len(names) == 1 else 'win'} {prize}.")
        for division in event.pending:
            prize = event.name + f", {division}" * bool(division)
            typer.echo(f"The result of {prize} is pending.")
        if event.decided and not event.closed and shared_wins(event):
            note("The win is shared. `event seat --play-off` plays it off.")
    for caution in cautions(event, lines):
        note(caution)
    for blocker in blockers(event):
        if event.over or blocker.round < len(event.rounds):
            note(f"{blocker.text}.")


def _division(event: Event, division: str) -> None:
    if any(event.divisions):
        typer.secho(division or "No division", bold=True)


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
    print_table(("Race", "Hand", "Token", "Card", "Clouds", "Difficulty"), rows)


def appeals(event: Event, as_json: bool) -> None:
    views = [appeal_view(event, appeal) for appeal in event.appeals.values()]
    if as_json:
        print_json({"appeals": [view.model_dump() for view in views]})
    elif views:
        rows = [(a.id, a.round, event.labels[a.player], a.outcome, a.filed.why) for a in views]
        print_table(("Appeal", "Round", "Player", "Outcome", "Why"), rows)
    else:
        typer.echo("Nobody has appealed.")


def trial(event: Event, as_json: bool) -> None:
    cards = trial_of(event).terms.cards
    if as_json:
        print_json(trial_view(event).model_dump() | {"cards": cards})
        return
    for number, card in enumerate(cards, start=1):
        typer.echo(f"Card {number}: {card}")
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
                f"{len(attempts[line.player.id])} of {cards}",
            )
            for line in lines
        ]
        print_table(("Rank", "Player", "Time", "Cards"), rows)


def receipt(actor: EventActor, recorded: Receipt) -> None:
    timeline = actor.store.timeline(actor.event_id)
    (line,) = history_lines(timeline, actor.by, before=recorded.entry + 1, most=1)
    typer.echo(f"Entry {line.entry}: {line.text}")


def history(lines: Sequence[Line], as_json: bool) -> None:
    if as_json:
        print_json({"entries": [asdict(line) for line in lines]})
        return
    rows = [
        (e.entry, local_time(e.time), signature(e.author, e.role), "(undone) " * e.undone + e.text)
        for e in lines
    ]
    print_table(("Entry", "Time", "By", "What"), rows)


def imported(done: Imported, as_json: bool) -> None:
    if as_json:
        print_json({"event": event_summary(done.event).model_dump(), "outcome": done.outcome})
    else:
        typer.echo(_OUTCOMES[done.outcome].format(name=done.event.name, id=done.event.id))
