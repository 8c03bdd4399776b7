"""The standings of each division, worked out anew from the confirmed results and the penalties."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from magicfold.tournament.event import Event, Player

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
        self.finishes = [table.finishers for played in self.rounds for table in played.tables]
        self.earned = dict.fromkeys(event.players, 0)
        self.wins = dict.fromkeys(event.players, 0)
        scales = [event.settings.points_at(size) for size in range(5)]
        for places in self.finishes:
            scale = scales[len(places)]
            for player, place in places.items():
                self.earned[player] += scale[place - 1]
                if place == 1:
                    self.wins[player] += 1
        self.fines: Counter[int] = Counter()
        self.warnings: Counter[int] = Counter()
        for penalty in event.penalties:
            self.fines[penalty.given.player] += penalty.given.points
            self.warnings[penalty.given.player] += penalty.given.penalty == "warning"
        self.head_to_head: dict[int, int] = {}

    def points(self, player: int) -> int:
        return self.earned[player] - self.fines.get(player, 0)

    @cached_property
    def opponents_points(self) -> dict[int, int]:
        """A penalty is the player's own, and costs their opponents nothing."""
        earned, sums = self.earned, dict.fromkeys(self.earned, 0)
        for places in self.finishes:
            at_table = sum(map(earned.__getitem__, places))
            for player in places:
                sums[player] += at_table - earned[player]
        return sums

    def ranked(self, players: list[int]) -> list[Group]:
        groups: list[Group] = [(players, None)]
        for criterion, measure in self._criteria():
            finer: list[Group] = []
            for group, gap in groups:
                if len(group) == 1 or (criterion != "final" and self._shares_win(group)):
                    finer.append((group, gap))
                    continue
                if criterion == "head_to_head":
                    self._meet(group)
                order = sorted(group, key=measure, reverse=True)
                *ahead, last = (list(part) for _, part in groupby(order, key=measure))
                finer += [*((part, criterion) for part in ahead), (last, gap)]
            groups = finer
        return groups

    def _criteria(self) -> list[tuple[str, Callable[[int], float]]]:
        event, worst = self.event, float("inf")
        criteria: list[tuple[str, Callable[[int], float]]] = []
        if event.penalties:
            criteria.append(("disqualification", lambda n: not event.players[n].disqualified))
        if not event.rounds and event.trial and event.closed:
            totals = event.trial.totals
            return [*criteria, ("time_trial", lambda n: -totals.get(n, worst))]
        # Before the first result nothing has happened that a lot should settle.
        if not any(self.finishes) and not any(final.places for final in self.finals):
            return criteria

        def by_place(places: dict[int, int]) -> Callable[[int], float]:
            return lambda player: -places.get(player, worst)

        tie_breaks: dict[str, Callable[[int], float]] = {
            "wins": self.wins.__getitem__,
            "opponents_points": self.opponents_points.__getitem__,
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
            for played in self.rounds:
                if own := played.places.get(player):
                    for rival, place in played.seats[player].finishers.items():
                        if rival in rivals:
                            self.head_to_head[player] += (own < place) - (own > place)


def _by_division(event: Event) -> dict[str, list[int]]:
    divisions: dict[str, list[int]] = {}
    for player in event.players.values():
        divisions.setdefault(player.division, []).append(player.id)
    return divisions


def standings(event: Event) -> list[Standing]:
    """Division after division, each from its leader down."""
    record, lines = _Record(event), []
    for players in _by_division(event).values():
        rank = 1
        for group, gap in record.ranked(players):
            lines += [
                Standing(
                    rank=rank,
                    player=event.players[player],
                    points=record.points(player),
                    wins=record.wins[player],
                    opponents_points=record.opponents_points[player],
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
    record, orders = _Record(event), {}
    for division, players in _by_division(event).items():
        order = []
        for group, _ in record.ranked(players):
            order += sorted(group, key=lambda n: -lot(event.seed, n)) if len(group) > 1 else group
        if playing := [player for player in order if event.players[player].playing]:
            orders[division] = playing
    return orders


def leaders(event: Event, lines: Sequence[Standing]) -> list[Player]:
    """Who ranks 1st in a division that has played. Once the event is over, these have won."""
    trial = event.trial.totals if event.trial and not event.rounds else {}
    begun = {line.player.division for line in lines if any(line.places) or line.player.id in trial}
    return [
        line.player
        for line in lines
        if line.rank == 1
        and not line.player.disqualified
        and (line.player.division in begun or not begun)
    ]


def lot(seed: int, player: int) -> int:
    """A player's draw. It never changes during an event, whoever joins or leaves."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{player}".encode()).digest()[:6])
