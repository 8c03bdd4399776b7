"""Rounds, their tables, and the reports from which a table's result follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from magicfold.errors import NotFoundError
from magicfold.tournament.settings import RoundFormat

Places = tuple[int | None, ...]
Status = Literal["playing", "unconfirmed", "disputed", "confirmed"]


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


@dataclass(frozen=True)
class Table:
    """A group of players in one round.

    `number` is unique in the round. `stand` is the number on the table in the hall, which two
    groups share only where tables are too few and they play in separate sittings.
    """

    number: int
    stand: int
    sitting: int
    players: tuple[int, ...]
    reports: tuple[Report, ...] = ()
    match: str | None = None

    @property
    def label(self) -> str:
        return f"Table {self.stand}" + (f", sitting {self.sitting}" if self.sitting > 1 else "")

    @property
    def places(self) -> Places | None:
        """The result that counts: that of the firmest reports, if confirmed and agreed."""
        firmest = max((report.weight for report in self.reports), default=Weight.UNCONFIRMED)
        accounts = {report.places for report in self.reports if report.weight == firmest}
        return accounts.pop() if firmest and len(accounts) == 1 else None

    @property
    def status(self) -> Status:
        if not self.reports:
            return "playing"
        if len({report.places for report in self.reports}) > 1:
            return "disputed"
        return "unconfirmed" if self.places is None else "confirmed"

    def settled(self) -> "Table":
        """Once later play rests on a result, a late report may dispute it but not unseat it."""
        if self.status != "confirmed" or all(r.weight == Weight.SETTLED for r in self.reports):
            return self
        return replace(self, reports=tuple(replace(r, weight=Weight.SETTLED) for r in self.reports))


@dataclass(frozen=True)
class Round:
    """`entry` is the log entry that seated it. `clock_ends` is the time limit, in ISO 8601."""

    number: int
    entry: int
    tables: tuple[Table, ...]
    round_format: RoundFormat
    final: bool
    clock_ends: str | None = None

    @property
    def name(self) -> str:
        return "Final" if self.final else f"Round {self.number}"

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if table.status != "confirmed"]

    def table(self, number: int) -> Table:
        if not 1 <= number <= len(self.tables):
            raise NotFoundError(
                f"{self.name} has no table {number}; it has {len(self.tables)}.",
                code="table_not_found",
            )
        return self.tables[number - 1]

    def with_table(self, table: Table) -> "Round":
        before, after = self.tables[: table.number - 1], self.tables[table.number :]
        return replace(self, tables=(*before, table, *after))


def shared_places(places: Sequence[int | None]) -> Places:
    """Number places as a race does: two who share 1st are followed by 3rd (M24)."""
    given = [place for place in places if place is not None]
    return tuple(
        None if place is None else 1 + sum(other < place for other in given) for place in places
    )


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"
