"""The standings of each division, worked out anew from the confirmed results and the penalties."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from magicfold.tournament.event import Event, Player
from magicfold.tournament.scoring.tally import tally

Criterion = tuple[str, Callable[[int], float]]
Group = tuple[list[int], str | None]
"""A run of players who are still tied, with what puts it ahead of the next group."""


@dataclass(frozen=True)
class Standing:
    """One line of the standings. `rank` counts within the player's division.

    `points` are what is left after `penalty_points`. `places` has an item for each round, None
    where the player has no result. `head_to_head` is set where a tie came down to it.
    `decided_by` is what puts this player ahead of the next: `disqualification`, `final`,
    `points`, a tie-break, `time_trial`, or None where they share the rank or nobody follows.
    """

    rank: int
    player: Player
    points: int
    wins: int
    opponents_points: int
    head_to_head: int | None
    places: tuple[int | None, ...]
    decided_by: str | None
    penalty_points: int = 0
    warnings: int = 0


class _Record:
    """What the results say of each player. Those who left are in it like anybody else."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.rounds = [played for played in event.rounds if not played.final]
        self.finals = [played for played in event.rounds if played.final]
        self.tally = tally(event.rounds, event.settings)
        self.earned = dict.fromkeys(event.players, 0) | self.tally.earned
        self.wins = dict.fromkeys(event.players, 0) | self.tally.wins
        self.fines: Counter[int] = Counter()
        self.warnings: Counter[int] = Counter()
        for penalty in event.penalties:
            self.fines[penalty.given.player] += penalty.given.points
            self.warnings[penalty.given.player] += penalty.given.penalty == "warning"
        self.head_to_head: dict[int, int] = {}
        divisions: dict[str, list[int]] = {}
        for player in event.players.values():
            divisions.setdefault(player.division, []).append(player.id)
        criteria = self._criteria()
        self.ranked = {
            name: list(self._parted(own, criteria, None)) for name, own in divisions.items()
        }

    def points(self, player: int) -> int:
        return self.earned[player] - self.fines.get(player, 0)

    def opponents_points(self, player: int) -> int:
        """A penalty is the player's own, and costs their opponents nothing."""
        return sum(map(self.earned.__getitem__, self.tally.rivals.get(player, ())))

    def _parted(
        self, tied: list[int], criteria: Sequence[Criterion], gap: str | None
    ) -> Iterator[Group]:
        """The first criterion parts the tied, and the rest part those that it leaves level."""
        if not criteria or (criteria[0][0] == "points" and self._shares_win(tied)):
            yield tied, gap
            return
        (criterion, measure), rest = criteria[0], criteria[1:]
        if criterion == "head_to_head":
            self._meet(tied)
        level: dict[float, list[int]] = {}
        for player in tied:
            level.setdefault(measure(player), []).append(player)
        lowest = min(level)
        for score in sorted(level, reverse=True):
            ahead_by = gap if score == lowest else criterion
            if len(level[score]) == 1:
                yield level[score], ahead_by
            else:
                yield from self._parted(level[score], rest, ahead_by)

    def _criteria(self) -> list[Criterion]:
        event, worst = self.event, float("inf")
        criteria: list[Criterion] = []
        if event.penalties:
            criteria.append(("disqualification", lambda n: not event.players[n].disqualified))
        if not event.rounds and event.trial and event.closed:
            totals = event.trial.totals
            return [*criteria, ("time_trial", lambda n: -totals.get(n, worst))]
        # Before the first result nothing has happened that a lot should settle.
        if not self.tally.earned and not any(final.places for final in self.finals):
            return criteria

        def by_place(places: dict[int, int]) -> Callable[[int], float]:
            return lambda player: -places.get(player, worst)

        tie_breaks: dict[str, Callable[[int], float]] = {
            "wins": self.wins.__getitem__,
            "opponents_points": self.opponents_points,
            "head_to_head": self.head_to_head.__getitem__,
            "lot": lambda player: lot(event.seed, player),
        }
        return [
            *criteria,
            *(("final", by_place(final.places)) for final in self.finals),
            ("points", self.points),
            *((name, tie_breaks[name]) for name in event.settings.tie_breaks),
        ]

    def _shares_win(self, tied: Sequence[int]) -> bool:
        """Those who are level after the final, in 1st place, are not parted by a tie-break."""
        for final in reversed(self.finals):
            if tied[0] in final.places:
                return final.shared_win and final.places[tied[0]] == 1
        return False

    def _meet(self, tied: Sequence[int]) -> None:
        """Times ahead of one of the tied players, less times behind one."""
        rivals = set(tied)
        for player in tied:
            self.head_to_head[player] = 0
            if rivals.isdisjoint(self.tally.rivals.get(player, ())):
                continue
            for played in self.rounds:
                if own := played.places.get(player):
                    for rival, place in played.seats[player].finishers.items():
                        if rival in rivals:
                            self.head_to_head[player] += (own < place) - (own > place)


def _record(event: Event) -> _Record:
    """Every phone asks for the same standings, and then the next seating does."""
    if "record" not in event.memo:
        event.memo["record"] = _Record(event)
    record: _Record = event.memo["record"]
    return record


def standings(event: Event) -> list[Standing]:
    """Division after division, each from its leader down."""
    record, lines = _record(event), []
    for groups in record.ranked.values():
        rank = 1
        for group, gap in groups:
            lines += [
                Standing(
                    rank=rank,
                    player=event.players[player],
                    points=record.points(player),
                    wins=record.wins[player],
                    opponents_points=record.opponents_points(player),
                    head_to_head=record.head_to_head.get(player),
                    places=tuple([played.places.get(player) for played in event.rounds]),
                    decided_by=gap if player == group[-1] else None,
                    penalty_points=record.fines[player],
                    warnings=record.warnings[player],
                )
                for player in group
            ]
            rank += len(group)
    return lines


def seating_order(event: Event) -> dict[str, list[int]]:
    """Those still playing in each division, best first. A shared rank goes by lot."""
    orders = {}
    for division, groups in _record(event).ranked.items():
        order = []
        for group, _ in groups:
            order += sorted(group, key=lambda n: -lot(event.seed, n)) if len(group) > 1 else group
        if playing := [player for player in order if event.players[player].playing]:
            orders[division] = playing
    return orders


def has_played(event: Event, line: Standing) -> bool:
    """A time trial counts as play only where it is the whole of an ended event."""
    timed = event.trial.totals if event.trial and not event.rounds and event.over else {}
    return any(line.places) or line.player.id in timed


def leaders(event: Event, lines: Sequence[Standing], *, ranks: int = 1) -> list[Player]:
    """Those in the first `ranks` of their division who have played and are not disqualified."""
    return [
        line.player
        for line in lines
        if line.rank <= ranks and not line.player.disqualified and has_played(event, line)
    ]


def winners(event: Event, lines: Sequence[Standing], *, ranks: int = 1) -> list[Player]:
    """The leaders once the event is over, but for a division whose result is pending."""
    pending = event.pending
    leading = leaders(event, lines, ranks=ranks) if event.over else []
    return [player for player in leading if player.division not in pending]


def lot(seed: int, player: int) -> int:
    """A player's draw. It never changes during an event, whoever joins or leaves."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{player}".encode()).digest()[:6])
