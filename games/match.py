"""A match: rules version, options, components, seed, moves and luck. Saving and undo live here."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Annotated, Any, Literal

from pydantic import Field

from magicfold.errors import (
    ConflictError,
    LimitError,
    MagicfoldError,
    StorageError,
)
from magicfold.games.catalog import find_game
from magicfold.games.chance import Chance
from magicfold.games.data_file import Components, Data, validate
from magicfold.games.game import AnyGame, Options, default_names
from magicfold.games.moves import Move, parse_move
from magicfold.games.state import State
from magicfold.names import is_plain, quoted
from magicfold.storage import write_atomically
from magicfold.text_files import read_bytes

FORMAT = "magicfold-match"
FORMAT_VERSION = 1
MAX_MOVES = 50_000
MAX_FILE_BYTES = 8_000_000
MAX_NAME_LENGTH = 80
MAX_SEED = 2**53 - 1  # the largest whole number that JSON keeps in a browser
BOT_KINDS = ("random", "smart")


@dataclass(frozen=True)
class Step:
    """One move, and the chance outcomes that it drew."""

    seat: int
    move: Move
    chance: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        luck = {"chance": list(self.chance)} if self.chance else {}
        return {"seat": self.seat, "move": self.move.to_json(), **luck}


class _StoredStep(Data):
    seat: int
    move: dict[str, Any]
    chance: tuple[int, ...] = ()


class _StoredMatch(Data):
    format: Literal["magicfold-match"]
    version: Literal[1]
    game: str
    rules_version: int
    options: dict[str, Any]
    components: dict[str, Any]
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    seed: int
    setup_chance: tuple[int, ...]
    steps: Annotated[tuple[_StoredStep, ...], Field(max_length=MAX_MOVES)]


class Match:
    """A state with its history. `bots` holds "random", "smart" or None (a person) for each seat."""

    def __init__(
        self,
        game: AnyGame,
        options: Options,
        *,
        seed: int | None = None,
        components: Components | None = None,
        names: Sequence[str] | None = None,
        bots: Sequence[str | None] | None = None,
    ) -> None:
        self.game = game
        self.components: Components = components or game.own_components
        self.seed = secrets.randbelow(MAX_SEED) if seed is None else seed
        self.names = tuple(name.strip() for name in names or default_names(options.players))
        self.bots = tuple(bots or [None] * options.players)
        _check_seats(options.players, self.names, self.bots)
        self.options = options.with_bots([seat for seat, bot in enumerate(self.bots) if bot])
        if not 0 <= self.seed <= MAX_SEED:
            raise MagicfoldError(f"A seed is a number from 0 to {MAX_SEED}.", code="bad_seed")
        self.steps: list[Step] = []
        self.state = self._start(Chance(self.seed))
        self._setup_chance = tuple(self.state.chance.outcomes)

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def play(self, seat: int, move: Move | dict[str, Any]) -> None:
        """Make a move, given as a value or as its JSON. A refusal changes nothing."""
        if len(self.steps) >= MAX_MOVES:
            raise LimitError(f"A match holds at most {MAX_MOVES:,} moves.", code="too_many_moves")
        if not isinstance(move, Move):
            move = parse_move(move, self.game.moves)
        outcomes = self.state.chance.outcomes
        drawn = len(outcomes)
        self.state.apply(seat, move)
        self.steps.append(Step(seat, move, tuple(outcomes[drawn:])))

    def last_move_by_a_person(self) -> int:
        """The index in `steps` of the move that `undo` would take back."""
        for index, step in reversed(list(enumerate(self.steps))):
            if self.bots[step.seat] is None and step.move.is_decision:
                return index
        raise ConflictError("There is no move to undo.", code="nothing_to_undo")

    def undo(self) -> None:
        """Take back the last move by a person, and the bots' moves that followed it."""
        self._replay(self.steps[: self.last_move_by_a_person()])

    def log(self, seat: int | None = None) -> list[str]:
        """What has happened, as that seat saw it."""
        return [line for remark in self.state.log if (line := remark.read_by(seat))]

    def to_json(self) -> dict[str, Any]:
        """The whole match, secrets included."""
        return {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "options": self.options.model_dump(mode="json", by_alias=True),
            "components": self.components.model_dump(
                mode="json", by_alias=True, exclude_unset=True
            ),
            "names": list(self.names),
            "bots": list(self.bots),
            "seed": self.seed,
            "setup_chance": list(self._setup_chance),
            "steps": [step.to_json() for step in self.steps],
        }

    @classmethod
    def from_json(cls, data: object, *, source: str = "The match") -> "Match":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise MagicfoldError(f"{source} is not a saved match.", code="not_a_match")
        if isinstance(data.get("version"), int) and data["version"] > FORMAT_VERSION:
            raise StorageError(
                f"{source} is from a newer magicfold. Please upgrade.", code="newer_version"
            )
        stored = validate(data, _StoredMatch, source=source, code="damaged_match")
        game = find_game(stored.game)
        if stored.rules_version != game.rules_version:
            raise StorageError(
                f"{source} follows version {stored.rules_version} of the {game.title} rules, and "
                f"this magicfold has version {game.rules_version}. Please upgrade.",
                code="newer_version",
            )
        try:
            match = cls(
                game,
                validate(stored.options, game.options_model, source="options"),
                seed=stored.seed,
                components=validate(stored.components, game.components_model, source="components"),
                names=stored.names,
                bots=stored.bots,
            )
            match._setup_chance = stored.setup_chance
            match._replay(
                [Step(s.seat, parse_move(s.move, game.moves), s.chance) for s in stored.steps]
            )
        except MagicfoldError as error:
            raise StorageError(f"{source} is damaged: {error}", code="damaged_match") from None
        return match

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        text = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":"))
        write_atomically(path, f"{text}\n", overwrite=overwrite)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Match":
        content = read_bytes(path, what="saved match", limit=MAX_FILE_BYTES)
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            raise MagicfoldError(f"{path} is not a saved match.", code="not_a_match") from None
        return cls.from_json(data, source=str(path))

    def _start(self, chance: Chance) -> State:
        return self.game.start(self.options, chance, components=self.components, names=self.names)

    def _replay(self, steps: Sequence[Step]) -> None:
        recorded = [*self._setup_chance, *(outcome for step in steps for outcome in step.chance)]
        self.state = self._start(Chance(self.seed, recorded))
        self.steps = []
        for step in steps:
            self.play(step.seat, step.move)
        if self.state.chance.outcomes != recorded:
            raise StorageError("Its chance outcomes do not fit its moves.", code="damaged_match")


def _check_seats(players: int, names: Sequence[str], bots: Sequence[str | None]) -> None:
    if len(names) != players or len(bots) != players:
        raise MagicfoldError(
            f"There are {players} players, but {len(names)} names and {len(bots)} seats.",
            code="bad_seats",
        )
    for name in names:
        if not 0 < len(name) <= MAX_NAME_LENGTH or not is_plain(name):
            raise MagicfoldError(
                f"A name is one line of 1 to {MAX_NAME_LENGTH} characters, not {quoted(name)}.",
                code="bad_name",
            )
    for bot in bots:
        if bot is not None and bot not in BOT_KINDS:
            raise MagicfoldError(
                f"A bot is {' or '.join(BOT_KINDS)}, not {quoted(bot)}.", code="unknown_bot"
            )
