"""An event as its log leaves it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from magicfold.errors import MagicfoldError, NotFoundError
from magicfold.names import quoted, suggestion
from magicfold.tournament.actions import Call, CarpetAdded
from magicfold.tournament.people import plain_text
from magicfold.tournament.settings import Settings
from magicfold.tournament.tables import Round
from magicfold.wording import listed


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    playing: bool = True


@dataclass(frozen=True)
class SignedCall:
    """A call, with who made it, when and why. `entry` is its number in the log."""

    entry: int
    call: Call
    judge: str
    time: str
    player: int | None
    why: str = ""


@dataclass(frozen=True)
class Ruling:
    """One attempt at judging a fold, and every word on it; the last word stands (M7)."""

    id: int
    round: int | None
    table: int | None
    photo: str | None
    words: tuple[SignedCall, ...]

    @property
    def call(self) -> Call:
        return self.words[-1].call

    @property
    def player(self) -> int | None:
        return self.words[-1].player


@dataclass
class Event:
    """Only a replay changes an event, and only its own copy: one that was handed out stays put.

    `version` is the number of the last log entry, and `revision` of the last that was no word on a
    fold. Carpets and rulings are keyed by their entries.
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

    def copy(self) -> "Event":
        return replace(
            self,
            players=dict(self.players),
            rounds=list(self.rounds),
            carpets=dict(self.carpets),
            rulings=dict(self.rulings),
        )

    @property
    def playing(self) -> list[int]:
        return [player.id for player in self.players.values() if player.playing]

    @property
    def final(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].final else None

    @property
    def over(self) -> bool:
        """The organizer has ended the event, or the final has a result."""
        return self.closed or (self.final is not None and self.final.tables[0].places is not None)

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
            raise NotFoundError(f"This event has no player {number}.", code="player_not_found")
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
                f"No player is named {quoted(text)}.{hint}", code="player_not_found"
            )
        if len(found) > 1:
            numbers = listed((f'"#{player}"' for player in found), "or")
            message = f"{len(found)} players are named {quoted(text)}. Write {numbers}."
            raise MagicfoldError(message, code="ambiguous_player")
        return found[0]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(f"Round {number} is not seated.", code="round_not_found")
        return self.rounds[number - 1]

    def carpet(self, number: int) -> CarpetAdded:
        if number not in self.carpets:
            raise NotFoundError(f"This event has no carpet {number}.", code="carpet_not_found")
        return self.carpets[number]

    def ruling(self, number: int) -> Ruling:
        if number not in self.rulings:
            raise NotFoundError(f"This event has no ruling {number}.", code="ruling_not_found")
        return self.rulings[number]
