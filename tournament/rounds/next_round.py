"""When the next round may be seated, and who sits where in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.errors import ConflictError, LimitError, MagicfoldError
from magicfold.tournament.event import Event
from magicfold.tournament.log.actions import RoundSeated
from magicfold.tournament.rounds.deals import deal_round
from magicfold.tournament.rounds.seating import seat, table_sizes
from magicfold.tournament.rounds.seeding import spread
from magicfold.tournament.scoring.standings import Standing, leaders, seating_order, winners
from magicfold.tournament.scoring.tally import tally
from magicfold.tournament.settings import MAX_ROUNDS, TABLE_SIZE
from magicfold.wording import counted

_MOST_NAMED = 5
_WHY_OPEN = {
    "playing": "has no result",
    "unconfirmed": "is not confirmed",
    "disputed": "has results that differ",
    "appealed": "is under appeal",
}
# In points for the average seat. The usual points differ by 0.58 between tables of 3 and of 4.
_UNEVEN = 0.25


@dataclass(frozen=True)
class Blocker:
    """A table that keeps the next round from being seated, and the event from ending."""

    round: int
    table: int
    text: str


def next_round(event: Event, *, final: int | None = None, play_off: bool = False) -> RoundSeated:
    """The next round, drawn from the event's seed. A final has one table in each division."""
    if event.closed or (event.final and not play_off):
        state = "is over. Undo its end" if event.closed else "has its final. Undo the final"
        raise ConflictError(f"The event {state} to play on.", code="event_over")
    if final is not None and not 2 <= final <= TABLE_SIZE:
        raise MagicfoldError(f"A final seats 2 to {TABLE_SIZE} players.", code="bad_final")
    if len(event.rounds) >= MAX_ROUNDS and not final and not play_off:
        raise LimitError(f"An event has at most {MAX_ROUNDS} rounds.", code="too_many_rounds")
    if final and not event.rounds:
        raise ConflictError("Play a round before the final.", code="no_rounds")
    check_nothing_blocks(event)
    number = len(event.rounds) + 1
    if play_off:
        seated = list(shared_wins(event).items())
        if not seated:
            raise ConflictError("No win is shared, so there is no play-off.", code="no_shared_win")
    elif final:
        orders = seating_order(event).items()
        seated = [(division, tuple(order[:final])) for division, order in orders if len(order) > 1]
    else:
        seated = _by_standing(event, number)
    if not seated:
        raise _too_few("the event", len(event.playing))
    divisions, tables = zip(*seated, strict=True)
    return RoundSeated(
        round=number,
        tables=tables,
        hall_tables=event.settings.tables or len(tables),
        round_format=event.settings.round_format,
        final=bool(final) or play_off,
        divisions=divisions if any(divisions) else (),
        shared_win=bool(final) or play_off,
        deal=deal_round(event.deal_deck, number, event.settings.round_format),
    )


def _by_standing(event: Event, number: int) -> list[tuple[str, tuple[int, ...]]]:
    orders, so_far = seating_order(event), tally(event.rounds, event.settings)
    apart = event.players.values() if event.settings.keep_apart else ()
    clubs = {player.id: player.club for player in apart if player.club}
    seated = []
    for division, order in orders.items():
        if len(order) < 2:
            whose = f"the division {division}" if division else "the group with no division"
            raise _too_few(whose if len(orders) > 1 else "the event", len(order))
        if number == 1 and event.trial and event.trial.terms.seeds_round_1:
            totals = event.trial.totals
            order = sorted(order, key=lambda player: totals.get(player, float("inf")))
            tables = spread(order, clubs)
        else:
            seed, short = event.seed * MAX_ROUNDS + number, so_far.times_short
            tables = seat(order, so_far.rivals, seed=seed, times_short=short, clubs=clubs)
        seated += [(division, table) for table in tables]
    return seated


def _too_few(whose: str, players: int) -> ConflictError:
    message = f"A round needs 2 players, and {whose} has {counted(players, 'player')}."
    advice = "Add some, or bring some back." if whose == "the event" else "Move or drop them."
    return ConflictError(f"{message} {advice}", code="too_few_players")


def shared_wins(event: Event) -> dict[str, tuple[int, ...]]:
    """For each division whose last final ended level, those of its winners who could play on."""
    last = {table.division: table for each in event.rounds if each.final for table in each.tables}
    level = {
        division: tuple(
            n for n, place in table.finishers.items() if place == 1 and event.players[n].playing
        )
        for division, table in last.items()
    }
    return {division: players for division, players in level.items() if len(players) > 1}


def blockers(event: Event) -> list[Blocker]:
    return [
        Blocker(
            played.number,
            table.number,
            f"{played.name}, {table.label.lower()} {_WHY_OPEN[table.status]}",
        )
        for played in event.rounds
        for table in played.open_tables
    ]


def check_nothing_blocks(event: Event) -> None:
    if waiting := [blocker.text.lower() for blocker in blockers(event)]:
        more = f"; and {len(waiting) - _MOST_NAMED} more" if len(waiting) > _MOST_NAMED else ""
        message = f"Every result must be confirmed first: {'; '.join(waiting[:_MOST_NAMED])}{more}."
        raise ConflictError(message, code="results_unconfirmed")


def is_outdated(event: Event) -> bool:
    """Whether the latest round, not yet begun, was seated from players or results since changed."""
    if not event.rounds or any(table.reports for table in event.rounds[-1].tables):
        return False
    *earlier, latest = event.rounds
    seated = {(player, table.division) for player, table in latest.seats.items()}
    playing = {(player, event.players[player].division) for player in event.playing}
    corrected = any(
        table.places is None
        or all(r.id > latest.entry for r in table.reports if r.places == table.places)
        for played in earlier
        for table in played.tables
    )
    return corrected or not (seated <= playing if latest.final else seated == playing)


def is_under_way(event: Event) -> bool:
    """Whether the hall has begun the latest round, so that a new seating deserves a question."""
    if not event.rounds:
        return False
    ruled = any(ruling.round == event.latest.number for ruling in event.rulings.values())
    return ruled or event.latest.has_begun or event.latest.clock_ends is not None


def points_are_uneven(event: Event) -> bool:
    """Whether a division has tables of two sizes, and the average seat earns more at one."""
    counts = Counter(event.players[player].division for player in event.playing)
    for players in counts.values():
        sizes = set(table_sizes(players))
        means = [sum(event.settings.points_at(size)[:size]) / size for size in sizes]
        if max(means) - min(means) > _UNEVEN:
            return True
    return False


def cautions(event: Event, lines: Sequence[Standing]) -> list[str]:
    """What the organizer should know before, and after, the standings name a winner."""
    if any(played.final for played in event.rounds):
        return []
    verb = "has won" if event.over else "would win if the event ended now"
    leading = winners(event, lines) if event.over else leaders(event, lines)
    return [f"{event.labels[p.id]} has left, but {verb}." for p in leading if not p.playing]
