"""Rounds, their tables, and the reports from which a table's result follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal

from magicfold.errors import NotFoundError
from magicfold.tournament.conduct.people import Role
from magicfold.tournament.log.actions import Deal
from magicfold.tournament.settings import RoundFormat
from magicfold.words import tr, trc

Places = tuple[int | None, ...]
Status = Literal["playing", "unconfirmed", "disputed", "appealed", "confirmed"]


class Weight(IntEnum):
    """How firmly a report stands. Only the organizer can replace a settled one."""

    UNCONFIRMED = 0
    CONFIRMED = 1
    SETTLED = 2


@dataclass(frozen=True)
class Report:
    """One person's account of a table. `id` is its entry in the log; `places` follow the seats."""

    id: int
    places: Places
    weight: Weight
    author: str
    time: str
    role: Role = "judge"


@dataclass(frozen=True)
class Table:
    """A group of players in one round.

    `number` is unique in the round. `stand` is the number on the table in the hall, which two
    groups share only where tables are too few and they play in separate sittings. `left` holds
    those who were dropped before it had a result, and `held` says that an appeal is open.
    """

    number: int
    stand: int
    sitting: int
    players: tuple[int, ...]
    reports: tuple[Report, ...] = ()
    match: str | None = None
    division: str = ""
    left: frozenset[int] = frozenset()
    held: bool = False
    finishers: dict[int, int] = field(init=False, compare=False, repr=False)
    """The place of each player who has one in the result that counts."""

    def __post_init__(self) -> None:
        seats = zip(self.players, self.places or (), strict=False)
        object.__setattr__(self, "finishers", {n: place for n, place in seats if place is not None})

    @property
    def label(self) -> str:
        if self.sitting > 1:
            return tr("Table {stand}, sitting {sitting}", stand=self.stand, sitting=self.sitting)
        return tr("Table {stand}", stand=self.stand)

    @property
    def mention(self) -> str:
        """The label within a sentence."""
        if self.sitting > 1:
            return tr("table {stand}, sitting {sitting}", stand=self.stand, sitting=self.sitting)
        return tr("table {stand}", stand=self.stand)

    @property
    def places(self) -> Places | None:
        """The result that counts."""
        return None if self.held else self.agreed

    @property
    def agreed(self) -> Places | None:
        """The places of the firmest reports, if confirmed and alike. An appeal may hold them."""
        if not self.reports:
            return None
        if len(self.reports) == 1:
            return self.reports[0].places if self.reports[0].weight else None
        firmest = max(report.weight for report in self.reports)
        accounts = {report.places for report in self.reports if report.weight == firmest}
        return accounts.pop() if firmest and len(accounts) == 1 else None

    @property
    def status(self) -> Status:
        if self.held:
            return "appealed"
        if not self.reports:
            return "playing"
        if len(self.reports) > 1 and len({report.places for report in self.reports}) > 1:
            return "disputed"
        return "unconfirmed" if self.places is None else "confirmed"

    def settled(self) -> "Table":
        """Once later play rests on a result, a late report may dispute it but not unseat it."""
        if self.status != "confirmed":
            return self
        reports = (
            Report(r.id, r.places, Weight.SETTLED, r.author, r.time, r.role) for r in self.reports
        )
        return replace(self, reports=tuple(reports))


@dataclass(frozen=True)
class Round:
    """`entry` is the log entry that seated it. `clock_ends` is the time limit, in ISO 8601.

    `shown` is the race and the hand of the deal that the hall sees, once the deal has started.
    `is_sealed` settles all its results at once. A round never changes, so `memo` can keep what
    was worked out from it.
    """

    number: int
    entry: int
    tables: tuple[Table, ...]
    round_format: RoundFormat
    final: bool
    clock_ends: str | None = None
    shared_win: bool = False
    play_off: bool = False
    deal: Deal | None = None
    shown: tuple[int, int] | None = None
    is_sealed: bool = False
    memo: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def name(self) -> str:
        if self.final:
            return trc("round", "Play-off") if self.play_off else trc("round", "Final")
        return trc("event", "Round {number}", number=self.number)

    @property
    def mention(self) -> str:
        """The name within a sentence."""
        if self.final:
            return trc("round", "play-off") if self.play_off else trc("round", "final")
        return trc("event", "round {number}", number=self.number)

    @cached_property
    def open_tables(self) -> list[Table]:
        if self.is_sealed:
            return []
        return [table for table in self.tables if table.status != "confirmed"]

    @cached_property
    def seats(self) -> dict[int, Table]:
        return {player: table for table in self.tables for player in table.players}

    @cached_property
    def places(self) -> dict[int, int]:
        return {player: place for each in self.tables for player, place in each.finishers.items()}

    @property
    def has_begun(self) -> bool:
        return bool(self.shown) or any(table.reports or table.match for table in self.tables)

    def is_settled(self, report: Report) -> bool:
        """Whether only the organizer can replace it. So is any that has named a winner."""
        return self.is_sealed or report.weight >= (
            Weight.CONFIRMED if self.final else Weight.SETTLED
        )

    def sealed(self) -> "Round":
        """With every confirmed result settled. No place changes, so `memo` still holds."""
        if self.is_sealed:
            return self
        if self.open_tables:
            return replace(self, tables=tuple(table.settled() for table in self.tables))
        sealed = replace(self, is_sealed=True)
        sealed.memo.update(self.memo)
        return sealed

    def unsealed(self) -> "Round":
        """The same round with the seal written into each report, so that tables can change."""
        if not self.is_sealed:
            return self
        return replace(self, tables=tuple(t.settled() for t in self.tables), is_sealed=False)

    def table(self, number: int) -> Table:
        if not 1 <= number <= len(self.tables):
            raise NotFoundError(
                tr(
                    "{name} has no table {number}; it has {number2}.",
                    name=self.name,
                    number=number,
                    number2=len(self.tables),
                ),
                code="table_not_found",
            )
        return self.tables[number - 1]

    def with_table(self, table: Table) -> "Round":
        before, after = self.tables[: table.number - 1], self.tables[table.number :]
        return replace(self, tables=(*before, table, *after))


def shared_places(places: Sequence[int | None]) -> Places:
    """Number places as a race does: two who share 1st are followed by 3rd."""
    given = [place for place in places if place is not None]
    return tuple(
        None if place is None else 1 + sum(other < place for other in given) for place in places
    )
