"""What the rounds so far add up to. Each round builds on the last, and is added up once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from magicfold.tournament.rounds.tables import Round
from magicfold.tournament.settings import TABLE_SIZE, Settings


@dataclass(frozen=True, eq=False)
class Tally:
    """For each player who has a result. `rivals` names an opponent once for each meeting."""

    earned: dict[int, int] = field(default_factory=dict)
    wins: dict[int, int] = field(default_factory=dict)
    rivals: dict[int, tuple[int, ...]] = field(default_factory=dict)
    times_short: dict[int, int] = field(default_factory=dict)


_NOTHING = Tally()


def tally(rounds: Sequence[Round], settings: Settings) -> Tally:
    """Finals earn no points, and are left out. One who did not play met nobody."""
    total, scales = _NOTHING, tuple(map(settings.points_at, range(TABLE_SIZE + 1)))
    for played in rounds:
        if not played.final:
            basis, known = played.memo.get("tally", (None, None))
            if basis != (total, scales):
                known = _with_round(total, played, scales)
                played.memo["tally"] = (total, scales), known
            total = known
    return total


def _with_round(before: Tally, played: Round, scales: Sequence[Sequence[int]]) -> Tally:
    earned, wins = dict(before.earned), dict(before.wins)
    rivals, times_short = dict(before.rivals), dict(before.times_short)
    largest = dict(sorted({(table.division, len(table.players)) for table in played.tables}))
    for table in played.tables:
        scale, others = scales[len(table.finishers)], tuple(table.finishers)
        for seat, (player, place) in enumerate(table.finishers.items()):
            earned[player] = earned.get(player, 0) + scale[place - 1]
            rivals[player] = rivals.get(player, ()) + others[:seat] + others[seat + 1 :]
            if place == 1:
                wins[player] = wins.get(player, 0) + 1
        if len(table.players) < largest[table.division]:
            times_short |= {player: times_short.get(player, 0) + 1 for player in others}
    return Tally(earned, wins, rivals, times_short)
