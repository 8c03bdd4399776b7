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
from magicfold.tournament.rounds.tables import Round, Table
from magicfold.tournament.scoring.standings import Standing, leaders, seating_order, winners
from magicfold.tournament.scoring.tally import tally
from magicfold.tournament.settings import MAX_ROUNDS, TABLE_SIZE
from magicfold.words import capitalized, joined, sentences, tr, trn

_MOST_NAMED = 5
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
        message = (
            tr("The event is over. Undo its end to play on.")
            if event.closed
            else tr("The event has its final. Undo the final to play on.")
        )
        raise ConflictError(message, code="event_over")
    if final is not None and not 2 <= final <= TABLE_SIZE:
        raise MagicfoldError(
            tr("A final seats 2 to {table_size} players.", table_size=TABLE_SIZE), code="bad_final"
        )
    if len(event.rounds) >= MAX_ROUNDS and not final and not play_off:
        raise LimitError(
            tr("An event has at most {max_rounds} rounds.", max_rounds=MAX_ROUNDS),
            code="too_many_rounds",
        )
    if final and not event.rounds:
        raise ConflictError(tr("Play a round before the final."), code="no_rounds")
    check_nothing_blocks(event)
    number = len(event.rounds) + 1
    if play_off:
        seated = list(shared_wins(event).items())
        if not seated:
            raise ConflictError(
                tr("No win is shared, so there is no play-off."), code="no_shared_win"
            )
    elif final:
        orders = seating_order(event).items()
        seated = [(division, tuple(order[:final])) for division, order in orders if len(order) > 1]
    else:
        seated = _by_standing(event, number)
    if not seated:
        raise _too_few(None, len(event.playing))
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
            raise _too_few(division if len(orders) > 1 else None, len(order))
        if number == 1 and event.trial and event.trial.terms.seeds_round_1:
            totals = event.trial.totals
            order = sorted(order, key=lambda player: totals.get(player, float("inf")))
            tables = spread(order, clubs)
        else:
            seed, short = event.seed * MAX_ROUNDS + number, so_far.times_short
            tables = seat(order, so_far.rivals, seed=seed, times_short=short, clubs=clubs)
        seated += [(division, table) for table in tables]
    return seated


def _too_few(division: str | None, players: int) -> ConflictError:
    whose, advice = tr("the event"), tr("Add some, or bring some back.")
    if division is not None:
        whose = (
            tr("the division {name}", name=division)
            if division
            else tr("the group with no division")
        )
        advice = tr("Move or drop them.")
    message = trn(
        "A round needs 2 players, and {whose} has {count} player.",
        "A round needs 2 players, and {whose} has {count} players.",
        players,
        whose=whose,
    )
    return ConflictError(sentences(message, advice), code="too_few_players")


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
        Blocker(played.number, table.number, capitalized(_why_open(played, table)))
        for played in event.rounds
        for table in played.open_tables
    ]


def _why_open(played: Round, table: Table) -> str:
    where = joined([played.mention, table.mention])
    match table.status:
        case "playing":
            return tr("{table} has no result", table=where)
        case "unconfirmed":
            return tr("{table} is not confirmed", table=where)
        case "disputed":
            return tr("{table} has results that differ", table=where)
    return tr("{table} is under appeal", table=where)


def check_nothing_blocks(event: Event) -> None:
    if waiting := [(played, table) for played in event.rounds for table in played.open_tables]:
        named = [_why_open(*each) for each in waiting[:_MOST_NAMED]]
        if more := len(waiting) - len(named):
            named.append(tr("and {more} more", more=more))
        message = tr(
            "Every result must be confirmed first: {waiting}.", waiting=joined(named, "; ")
        )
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
    leading = winners(event, lines) if event.over else leaders(event, lines)
    names = [event.labels[player.id] for player in leading if not player.playing]
    if event.over:
        return [tr("{name} has left, but has won.", name=name) for name in names]
    return [tr("{name} has left, but would win if the event ended now.", name=n) for n in names]
