"""The standings, worked out anew from the confirmed results (ruling M24)."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations

from magicfold.tournament.event import Event, Player


@dataclass(frozen=True)
class Standing:
    """One line of the standings.

    `places` has an item for each round, None where the player has no result. `head_to_head` is
    set where a tie came down to it. `decided_by` is what puts this player ahead of the next:
    `final`, `points`, a tie-break, or None where they share the rank or nobody follows.
    """

    rank: int
    player: Player
    points: int
    wins: int
    opponents_points: int
    head_to_head: int | None
    places: tuple[int | None, ...]
    decided_by: str | None


class _Record:
    """What the results say of each player. Those who left are in it like anybody else."""

    def __init__(self, event: Event) -> None:
        self.points: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()
        self.meetings: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self.places: dict[tuple[int, int], int] = {}
        self.final: dict[int, int] = {}
        for played in event.rounds:
            for table in played.tables:
                seats = zip(table.players, table.places or (), strict=False)
                places = {player: place for player, place in seats if place is not None}
                self.places |= {(player, played.number): place for player, place in places.items()}
                if played.final:
                    self.final = places
                else:
                    self._count(places, event.settings.points)

    def _count(self, places: dict[int, int], points: Sequence[int]) -> None:
        for player, place in places.items():
            self.points[player] += points[place - 1]
            self.wins[player] += place == 1
        for player, rival in permutations(places, 2):
            lead = (places[player] < places[rival]) - (places[player] > places[rival])
            self.meetings[player].append((rival, lead))

    def opponents_points(self, player: int) -> int:
        return sum(self.points[rival] for rival, _ in self.meetings[player])

    def head_to_head(self, player: int, tied: set[int]) -> int:
        """Times ahead of one of the tied players, less times behind one."""
        return sum(lead for rival, lead in self.meetings[player] if rival in tied)


def standings(event: Event) -> list[Standing]:
    record = _Record(event)
    measures: dict[str, Callable[[int, set[int]], float]] = {
        "final": lambda player, _: -record.final.get(player, float("inf")),
        "points": lambda player, _: record.points[player],
        "wins": lambda player, _: record.wins[player],
        "opponents_points": lambda player, _: record.opponents_points(player),
        "head_to_head": record.head_to_head,
        "lot": lambda player, _: lot(event.seed, player),
    }
    # Before the first result nothing has happened that a lot should settle.
    criteria = ("final", "points", *event.settings.tie_breaks) if record.places else ()
    # Each group is a run of players still tied, with what puts it ahead of the next group.
    groups: list[tuple[list[int], str | None]] = [(list(event.players), None)]
    head_to_head: dict[int, int] = {}
    for criterion in criteria:
        finer: list[tuple[list[int], str | None]] = []
        for group, gap in groups:
            tied = set(group)
            scores = {player: measures[criterion](player, tied) for player in group}
            if criterion == "head_to_head" and len(group) > 1:
                head_to_head |= {player: int(score) for player, score in scores.items()}
            order = sorted(group, key=scores.__getitem__, reverse=True)
            *ahead, last = (list(part) for _, part in groupby(order, key=scores.__getitem__))
            finer += [*((part, criterion) for part in ahead), (last, gap)]
        groups = finer

    lines: list[Standing] = []
    for group, gap in groups:
        rank = len(lines) + 1
        lines += [
            Standing(
                rank=rank,
                player=event.players[player],
                points=record.points[player],
                wins=record.wins[player],
                opponents_points=record.opponents_points(player),
                head_to_head=head_to_head.get(player),
                places=tuple(record.places.get((player, each.number)) for each in event.rounds),
                decided_by=gap if player == group[-1] else None,
            )
            for player in group
        ]
    return lines


def lot(seed: int, player: int) -> int:
    """A player's draw. It never changes during an event, whoever joins or leaves."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{player}".encode()).digest()[:6])
