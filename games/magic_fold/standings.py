"""Who is placed where: in one race, and in a Championship (M20, M21, M24)."""

from collections.abc import Sequence
from typing import NamedTuple

from magicfold.games.magic_fold.board import RIDER_NAME
from magicfold.games.magic_fold.table import Table
from magicfold.games.state import Result
from magicfold.wording import counted, listed

POINTS = (5, 3, 2, 1)

Finish = Sequence[int]
"""The meeples that reached the palace in one race, in order."""


class Outcome(NamedTuple):
    places: tuple[int, ...]
    """The players' places among themselves."""
    ranking: tuple[int | None, ...]
    """Each meeple's place among all. The Shadow Rider has one only if it reached the palace."""
    result: Result


def outcome(race: Table) -> Outcome:
    """Scores are spaces, or in a Championship points."""
    meeples, finishes, championship = race.board.meeples, race.finishes, race.options.championship
    spaces = tuple(meeple.space for meeple in meeples)
    scores = tuple(points(m.number, finishes) for m in meeples) if championship else spaces

    def placed(count: int) -> tuple[int, ...]:
        if championship:
            return championship_places(count, finishes, spaces if race.last_round else None)
        return race_places(race.board.arrivals, spaces[:count])

    rider_counts = points(race.players, finishes) > 0 and (race.ranks_rider or not championship)
    places, ranking = placed(race.players), placed(race.players + rider_counts)
    firsts = [meeples[number] for number, place in enumerate(ranking) if place == 1]
    who = listed(f"the {RIDER_NAME}" if meeple.rider else meeple.name for meeple in firsts)
    who = f"The {RIDER_NAME}" if firsts[0].rider else who
    verb = "takes" if len(firsts) == 1 else "share"
    winners = tuple(meeple.number for meeple in firsts if not meeple.rider)
    finished = bool(race.board.arrivals) or race.last_round
    if not finished:
        winners, summary = (), "Nobody reached the palace."
    elif championship and any(finishes):
        best = scores[firsts[0].number]
        summary = f"{who} {verb} the Championship with {counted(best, 'point')}."
    elif race.board.arrivals:
        summary = f"{who} wins the race."
    else:
        summary = f"{who} {verb} first place on distance."
    unranked = [None] * (len(meeples) - len(ranking))
    result = Result(winners, scores[: race.players], summary, finished)
    return Outcome(places, (*ranking, *unranked), result)


def points(meeple: int, finishes: Sequence[Finish]) -> int:
    return sum(POINTS[finish.index(meeple)] for finish in finishes if meeple in finish)


def race_places(finish: Finish, spaces: Sequence[int]) -> tuple[int, ...]:
    """Each player's place from 1: by arrival, then by distance. Equals share a place."""
    return _places([(_arrival(seat, finish), -space) for seat, space in enumerate(spaces)])


def championship_places(
    players: int, finishes: Sequence[Finish], spaces: Sequence[int] | None = None
) -> tuple[int, ...]:
    """By points, then by arrival in the last race, then in the race before.

    `spaces` is given where a time limit cut the last race short, which is then ranked by distance.
    """
    keys = []
    for seat in range(players):
        last, *before = [_arrival(seat, finish) for finish in reversed(finishes[-2:])]
        keys.append((-points(seat, finishes), last, -spaces[seat] if spaces else 0, *before))
    return _places(keys)


def _arrival(seat: int, finish: Finish) -> int:
    return finish.index(seat) if seat in finish else len(POINTS)


def _places(keys: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(1 + sum(other < key for other in keys) for key in keys)
