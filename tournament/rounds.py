"""When the next round may be seated, and who sits where in it."""

from magicfold.errors import ConflictError, LimitError, MagicfoldError
from magicfold.tournament.actions import RoundSeated
from magicfold.tournament.event import Event
from magicfold.tournament.seating import seat
from magicfold.tournament.settings import MAX_ROUNDS, TABLE_SIZE
from magicfold.tournament.standings import lot, standings
from magicfold.wording import counted

_MOST_NAMED = 5
_WHY_OPEN = {
    "playing": "has no result",
    "unconfirmed": "is not confirmed",
    "disputed": "has results that differ",
}


def next_round(event: Event, *, final: int | None = None) -> RoundSeated:
    """The next round, drawn from the event's seed; with `final`, one table of that many."""
    if event.over or event.final:
        state = "is over. Undo its end" if event.closed else "has its final. Undo the final"
        raise ConflictError(f"The event {state} to play on.", code="event_over")
    if final is not None and not 2 <= final <= TABLE_SIZE:
        raise MagicfoldError(f"A final seats 2 to {TABLE_SIZE} players.", code="bad_final")
    if len(event.rounds) >= MAX_ROUNDS and not final:
        raise LimitError(f"An event has at most {MAX_ROUNDS} rounds.", code="too_many_rounds")
    if final and not event.rounds:
        raise ConflictError("Play a round before the final.", code="no_rounds")
    check_results_are_in(event)
    ranked = _ranked(event)
    if len(ranked) < 2:
        message = f"A round needs 2 players, and the event has {counted(len(ranked), 'player')}."
        raise ConflictError(f"{message} Add some, or bring some back.", code="too_few_players")
    number = len(event.rounds) + 1
    if final:
        tables = [tuple(ranked[:final])]
    else:
        tables = seat(ranked, earlier_tables(event, number), seed=event.seed * MAX_ROUNDS + number)
    return RoundSeated(
        round=number,
        tables=tuple(tables),
        hall_tables=event.settings.tables or len(tables),
        round_format=event.settings.round_format,
        final=bool(final),
    )


def check_results_are_in(event: Event) -> None:
    waiting = [
        f"{played.name.lower()}, {table.label.lower()} {_WHY_OPEN[table.status]}"
        for played in event.rounds
        for table in played.open_tables
    ]
    if waiting:
        more = f"; and {len(waiting) - _MOST_NAMED} more" if len(waiting) > _MOST_NAMED else ""
        message = f"Every result must be confirmed first: {'; '.join(waiting[:_MOST_NAMED])}{more}."
        raise ConflictError(message, code="results_unconfirmed")


def earlier_tables(event: Event, round_number: int) -> list[list[int]]:
    """Who has played with whom before that round. One who did not turn up met nobody."""
    return [
        [player for player, place in zip(table.players, table.places or (), strict=False) if place]
        for played in event.rounds[: round_number - 1]
        for table in played.tables
    ]


def is_outdated(event: Event) -> bool:
    """Whether the latest round, not yet begun, was seated from players or results since changed."""
    if not event.rounds or any(table.reports for table in event.rounds[-1].tables):
        return False
    *earlier, latest = event.rounds
    seated = {player for table in latest.tables for player in table.players}
    playing = set(event.playing)
    corrected = any(
        table.places is None
        or all(r.id > latest.entry for r in table.reports if r.places == table.places)
        for played in earlier
        for table in played.tables
    )
    return corrected or not (seated <= playing if latest.final else seated == playing)


def _ranked(event: Event) -> list[int]:
    """Those still playing, best first. A shared rank, as before round 1, goes by lot."""
    lines = sorted(standings(event), key=lambda line: (line.rank, -lot(event.seed, line.player.id)))
    return [line.player.id for line in lines if line.player.playing]
