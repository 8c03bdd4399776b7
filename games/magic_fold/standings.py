"""Who is placed where: in one race, and in a Championship (M20, M21, M24)."""

from collections.abc import Sequence
from typing import NamedTuple

from magicfold.games.magic_fold.position import Position
from magicfold.games.state import Result
from magicfold.words import capitalized, listed, sentences, tr, trn

POINTS = (5, 3, 2, 1)
# In the order in which they are tried.
_TIE_BREAKS = (
    tr("The better place in the last race broke the tie."),
    tr("The distance flown in the last race broke the tie."),
    tr("The better place in the race before the last broke the tie."),
)

Finish = Sequence[int]
"""The meeples that reached the palace in one race, in order."""


class Outcome(NamedTuple):
    places: tuple[int, ...]
    """The players' places among themselves."""
    ranking: tuple[int | None, ...]
    """Each meeple's place among all. The Shadow Rider has one only if it reached the palace."""
    result: Result


def outcome(race: Position) -> Outcome:
    """Scores are spaces, or in a Championship points. With no track, an arrival scores 1."""
    meeples, finishes, championship = race.board.meeples, race.finishes, race.options.championship
    spaces = _spaces(race)
    scores = tuple(points(m.number, finishes) for m in meeples) if championship else spaces

    def placed(count: int) -> tuple[int, ...]:
        if championship:
            return championship_places(count, finishes, spaces if race.last_round else None)
        return race_places(race.board.arrivals, spaces[:count])

    rider_counts = points(race.players, finishes) > 0 and (race.ranks_rider or not championship)
    places, ranking = placed(race.players), placed(race.players + rider_counts)
    firsts = [meeples[number] for number, place in enumerate(ranking) if place == 1]
    who = listed(tr("the Shadow Rider") if meeple.rider else meeple.name for meeple in firsts)
    who = capitalized(who) if firsts[0].rider else who
    winners = tuple(meeple.number for meeple in firsts if not meeple.rider)
    finished = bool(race.board.arrivals) or race.last_round
    if not finished:
        winners, summary = (), tr("Nobody reached the palace.")
    elif championship and any(finishes):
        best = trn("{count} point", "{count} points", scores[firsts[0].number])
        summary = sentences(
            trn(
                "{who} takes the Championship with {points}.",
                "{who} share the Championship with {points}.",
                len(firsts),
                who=who,
                points=best,
            ),
            tie_breaks(race, ranking)[firsts[0].number],
        )
    elif race.board.arrivals:
        summary = tr("{who} wins the race.", who=who)
    else:
        summary = trn(
            "{who} takes first place on distance.",
            "{who} share first place on distance.",
            len(firsts),
            who=who,
        )
    unranked = [None] * (len(meeples) - len(ranking))
    result = Result(winners, scores[: race.players], summary, finished)
    return Outcome(places, (*ranking, *unranked), result)


def tie_breaks(race: Position, ranking: Sequence[int | None]) -> list[str | None]:
    """For each meeple, what put it ahead of the next one with as many points, if anything did."""
    ranked = [number for number, place in enumerate(ranking) if place and race.options.championship]
    spaces = _spaces(race) if race.last_round else None
    keys = {number: _championship_key(number, race.finishes, spaces) for number in ranked}
    rules: list[str | None] = [None] * len(race.board.meeples)
    for number, key in keys.items():
        if behind := [other for other in keys.values() if other[0] == key[0] and other > key]:
            steps = zip(_TIE_BREAKS, key[1:], min(behind)[1:], strict=False)
            rules[number] = next(rule for rule, own, other in steps if own != other)
    return rules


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
    return _places([_championship_key(seat, finishes, spaces) for seat in range(players)])


def _championship_key(
    seat: int, finishes: Sequence[Finish], spaces: Sequence[int] | None
) -> tuple[int, ...]:
    last, *before = [_arrival(seat, finish) for finish in reversed(finishes[-2:])]
    return (-points(seat, finishes), last, -spaces[seat] if spaces else 0, *before)


def _spaces(race: Position) -> tuple[int, ...]:
    board = race.board
    return tuple(
        meeple.space if race.keeps_places else int(meeple.number in board.arrivals)
        for meeple in board.meeples
    )


def _arrival(seat: int, finish: Finish) -> int:
    return finish.index(seat) if seat in finish else len(POINTS)


def _places(keys: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(1 + sum(other < key for other in keys) for key in keys)
