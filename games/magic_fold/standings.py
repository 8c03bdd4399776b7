"""Who is placed where: in one race, and in a Championship (M20, M21, M24)."""

from collections.abc import Sequence

from magicfold.games.magic_fold.board import RIDER_NAME, Board
from magicfold.games.magic_fold.options import RaceOptions
from magicfold.games.state import Result
from magicfold.wording import listed

RACES = 3
POINTS = (5, 3, 2, 1)

Finish = Sequence[int]
"""The meeples that reached the palace in one race, in order."""


def outcome(
    board: Board, finishes: Sequence[Finish], options: RaceOptions, *, timed_out: bool
) -> tuple[tuple[int, ...], Result]:
    """The players' places among themselves, and the result. Scores are spaces, or points."""
    players = board.meeples[: options.players]
    scores = spaces = tuple(meeple.space for meeple in players)
    if options.championship:
        scores = tuple(points(meeple.number, finishes) for meeple in players)
        places = championship_places(len(players), finishes, spaces if timed_out else None)
    else:
        places = race_places(board.arrivals, spaces)
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    who = listed(players[seat].name for seat in winners)
    verb = "takes" if len(winners) == 1 else "share"
    if not board.arrivals and not timed_out:
        return places, Result((), scores, "Nobody reached the palace.", finished=False)
    if options.championship:
        summary = f"{who} {verb} the Championship with {scores[winners[0]]} points."
    elif not board.arrivals:
        summary = f"{who} {verb} first place on distance."
    elif board.meeples[board.arrivals[0]].rider:
        winners, summary = (), f"The {RIDER_NAME} wins the race."
    else:
        summary = f"{who} wins the race."
    return places, Result(winners, scores, summary)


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
