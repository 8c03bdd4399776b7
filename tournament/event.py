"""An event as its log leaves it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from magicfold.errors import MagicfoldError, NotFoundError
from magicfold.names import quoted, suggestion
from magicfold.tournament.conduct.people import Role, plain_text
from magicfold.tournament.log.actions import Call, CarpetAdded, DeckChosen, Penalized, TrialOpened
from magicfold.tournament.rounds.tables import Round, Table
from magicfold.tournament.settings import Settings
from magicfold.words import listed, tr


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    playing: bool = True
    division: str = ""
    club: str = ""
    disqualified: bool = False

    @property
    def status(self) -> Literal["playing", "left", "disqualified"]:
        return "playing" if self.playing else "disqualified" if self.disqualified else "left"


@dataclass(frozen=True)
class SignedCall:
    """A call, with who made it, when and why. `entry` is its number in the log."""

    entry: int
    call: Call
    judge: str
    time: str
    player: int | None
    why: str = ""
    role: Role = "judge"


@dataclass(frozen=True)
class Ruling:
    """One attempt at judging a fold, and every call on it. The last call stands."""

    id: int
    round: int | None
    table: int | None
    photo: str | None
    calls: tuple[SignedCall, ...]

    @property
    def call(self) -> Call:
        return self.calls[-1].call

    @property
    def player(self) -> int | None:
        return self.calls[-1].player


@dataclass(frozen=True)
class Statement:
    """A reason, with who gave it and when. `entry` is its number in the log."""

    entry: int
    why: str
    author: str
    role: Role
    time: str


@dataclass(frozen=True)
class Appeal:
    """A player's appeal against a ruling, or with none against their table's result."""

    round: int
    player: int
    ruling: int | None
    filed: Statement
    decided: Statement | None = None
    upheld: bool = False

    @property
    def id(self) -> int:
        return self.filed.entry

    @property
    def outcome(self) -> Literal["open", "upheld", "rejected"]:
        if self.decided is None:
            return "open"
        return "upheld" if self.upheld else "rejected"


@dataclass(frozen=True)
class Penalty:
    given: Penalized
    statement: Statement


@dataclass(frozen=True)
class Attempt:
    """One player's time on one card of the time trial. None was not folded within the limit."""

    milliseconds: int | None
    photo: str | None
    statement: Statement


@dataclass(frozen=True)
class Trial:
    """`attempts` are keyed by player, and then by the card's number."""

    entry: int
    terms: TrialOpened
    attempts: dict[int, dict[int, Attempt]] = field(default_factory=dict)
    closed: bool = False

    def card(self, number: int) -> str:
        if not 1 <= number <= len(self.terms.cards):
            message = tr(
                "The time trial has no card {number}; it has {number2}.",
                number=number,
                number2=len(self.terms.cards),
            )
            raise NotFoundError(message, code="card_not_found")
        return self.terms.cards[number - 1]

    @cached_property
    def totals(self) -> dict[int, int]:
        """Milliseconds for each player who has begun. A card that is not folded costs the limit."""
        limit, cards = 1000 * self.terms.limit_seconds, len(self.terms.cards)
        return {
            player: limit * (cards - len(own)) + sum(a.milliseconds or limit for a in own.values())
            for player, own in self.attempts.items()
        }


@dataclass
class Event:
    """Only a replay changes an event, and only its own copy: one that was handed out stays put.

    `version` is the number of the last log entry, and `revision` of the last that was no call on a
    fold. Carpets, rulings and appeals are keyed by their entries. `struck_cards` are those that
    the organizer took out of the deck. `deal_deck`, or the lack of one, holds from round
    `deal_from`. `memo` keeps what was worked out from the event; a copy has none.
    """

    id: str
    name: str = ""
    created: str = ""
    seed: int = 0
    settings: Settings = field(default_factory=Settings)
    version: int = 0
    revision: int = 0
    players: dict[int, Player] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    carpets: dict[int, CarpetAdded] = field(default_factory=dict)
    deck: tuple[str, ...] = ()
    rulings: dict[int, Ruling] = field(default_factory=dict)
    closed: bool = False
    origin: str = ""
    struck_cards: frozenset[str] = frozenset()
    deal_deck: DeckChosen | None = None
    deal_from: int = 1
    appeals: dict[int, Appeal] = field(default_factory=dict)
    penalties: tuple[Penalty, ...] = ()
    trial: Trial | None = None
    memo: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def copy(self) -> "Event":
        return replace(
            self,
            players=dict(self.players),
            rounds=list(self.rounds),
            carpets=dict(self.carpets),
            rulings=dict(self.rulings),
            appeals=dict(self.appeals),
        )

    @property
    def playing(self) -> list[int]:
        return [player.id for player in self.players.values() if player.playing]

    @property
    def divisions(self) -> list[str]:
        """In the order of the roster. Players in no division make up the one named ""."""
        return list(dict.fromkeys(player.division for player in self.players.values()))

    @property
    def latest(self) -> Round:
        return self.round(max(1, len(self.rounds)))

    @property
    def final(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].final else None

    @property
    def over(self) -> bool:
        """The organizer has ended the event, or each table of the final has a result."""
        final = self.final
        return self.closed or (final is not None and all(table.agreed for table in final.tables))

    @property
    def pending(self) -> list[str]:
        """The divisions of an ended event in which a result was since appealed or undone."""
        if not self.over:
            return []
        waiting = {
            self.players[player].division
            for played in self.rounds
            for table in played.open_tables
            if table.places is None
            for player in table.players
        }
        return [division for division in self.divisions if division in waiting]

    @property
    def decided(self) -> bool:
        return self.over and not self.pending

    @cached_property
    def labels(self) -> dict[int, str]:
        """Each player's name, with their number where two have the same: `Ana (#7)`."""
        counts = Counter(player.name.casefold() for player in self.players.values())
        return {
            player.id: player.name + f" (#{player.id})" * (counts[player.name.casefold()] > 1)
            for player in self.players.values()
        }

    def player(self, number: int) -> Player:
        if number not in self.players:
            raise NotFoundError(
                tr("This event has no player {number}.", number=number), code="player_not_found"
            )
        return self.players[number]

    def find(self, text: str, among: Sequence[int] = ()) -> int:
        """The player that a name, a label or `#7` means; of namesakes, the one `among` these."""
        typed = plain_text(text).casefold()
        found = [
            player.id
            for player in self.players.values()
            if typed in (player.name.casefold(), self.labels[player.id].casefold(), f"#{player.id}")
        ]
        found = [player for player in found if player in among] or found
        if not found:
            hint = suggestion(text, self.labels.values())
            raise NotFoundError(
                tr("No player is named {text}.{hint}", text=quoted(text), hint=hint),
                code="player_not_found",
            )
        if len(found) > 1:
            numbers = listed((f'"#{player}"' for player in found), "or")
            message = tr(
                "{number} players are named {text}. Write {numbers}.",
                number=len(found),
                text=quoted(text),
                numbers=numbers,
            )
            raise MagicfoldError(message, code="ambiguous_player")
        return found[0]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(
                tr("Round {number} is not seated.", number=number), code="round_not_found"
            )
        return self.rounds[number - 1]

    def seat_of(self, round_number: int | None, player: int | None) -> Table | None:
        """The player's table in that round, if both are there."""
        if round_number is None or player is None or not 1 <= round_number <= len(self.rounds):
            return None
        return self.rounds[round_number - 1].seats.get(player)

    def is_at_play(self, player: int) -> bool:
        """Whether the player sits at a table of the latest round that has no result yet."""
        table = self.seat_of(len(self.rounds), player)
        return table is not None and not table.reports

    def appeal(self, number: int) -> Appeal:
        if number not in self.appeals:
            raise NotFoundError(
                tr("This event has no appeal {number}.", number=number), code="appeal_not_found"
            )
        return self.appeals[number]

    def carpet(self, number: int) -> CarpetAdded:
        if number not in self.carpets:
            raise NotFoundError(
                tr("This event has no carpet {number}.", number=number), code="carpet_not_found"
            )
        return self.carpets[number]

    def ruling(self, number: int) -> Ruling:
        if number not in self.rulings:
            raise NotFoundError(
                tr("This event has no ruling {number}.", number=number), code="ruling_not_found"
            )
        return self.rulings[number]
