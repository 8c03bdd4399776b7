"""A match: rules version, options, components, seed, moves and luck. Saving and undo live here."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Annotated, Any, Literal

from pydantic import Field

from magicfold.errors import (
    ConflictError,
    LimitError,
    MagicfoldError,
    StorageError,
)
from magicfold.files.storage import write_atomically
from magicfold.files.text import read_bytes
from magicfold.games.bots import Bot, bot_name
from magicfold.games.catalog import find_game
from magicfold.games.chance import Chance
from magicfold.games.data_file import Components, Data, validate
from magicfold.games.game import AnyGame, Options, default_names
from magicfold.games.moves import HostOnly, Move, WrongToken, parse_move
from magicfold.games.state import State
from magicfold.names import is_plain, quoted
from magicfold.words import tr, trc

FORMAT = "magicfold-match"
FORMAT_VERSION = 1
MAX_MOVES = 50_000
MAX_UNDOS = 5_000
MAX_FILE_BYTES = 8_000_000
MAX_NAME_LENGTH = 80
MAX_SEED = 2**53 - 1  # the largest whole number that JSON keeps in a browser


@dataclass(frozen=True)
class Step:
    """One move, and the chance outcomes that it drew."""

    seat: int
    move: Move
    chance: tuple[int, ...]
    disclosed: bool = field(default=False, compare=False)
    """Whether it showed anybody a secret, or some luck."""
    log_start: int = field(default=0, compare=False)

    def to_json(self) -> dict[str, Any]:
        luck = {"chance": list(self.chance)} if self.chance else {}
        return {"seat": self.seat, "move": self.move.to_json(), **luck}


class Undo(Data):
    """A move that was taken back. It stays in the log."""

    at: Annotated[int, Field(ge=0)]
    """How many of the steps that stand came before it."""
    seat: Annotated[int, Field(ge=0)]
    by_host: bool
    disclosed: bool

    def line(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        taken = (
            tr("{name}'s move is taken back", name=name)
            if self.by_host
            else tr("{name} takes back a move", name=name)
        )
        if self.disclosed:
            return tr("Undo: {what}, after something was revealed.", what=taken)
        return tr("Undo: {what}.", what=taken)


def with_undo(undos: Sequence[Undo], latest: Undo) -> list[Undo]:
    """The undos of a match after one more, which may reach back past earlier ones."""
    earlier = [u if u.at <= latest.at else u.model_copy(update={"at": latest.at}) for u in undos]
    return [*earlier, latest]


class _StoredStep(Data):
    seat: int
    move: dict[str, Any]
    chance: tuple[int, ...] = ()


class _StoredMatch(Data):
    format: Literal["magicfold-match"]
    version: Literal[1]
    game: str
    rules_version: Annotated[int, Field(ge=1)]
    options: dict[str, Any]
    components: dict[str, Any]
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    seed: int
    setup_chance: tuple[int, ...]
    steps: Annotated[tuple[_StoredStep, ...], Field(max_length=MAX_MOVES)]
    strict: bool = False
    undos: Annotated[tuple[Undo, ...], Field(max_length=MAX_UNDOS)] = ()


class Match:
    """A state with its history. `bots` holds a bot's name, or None for a person, for each seat.

    A `strict` match keeps some moves and undos for its host (M25).
    """

    def __init__(
        self,
        game: AnyGame,
        options: Options,
        *,
        seed: int | None = None,
        components: Components | None = None,
        names: Sequence[str] | None = None,
        bots: Sequence[str | Bot | None] | None = None,
        strict: bool = False,
        rules_version: int | None = None,
    ) -> None:
        self.game = game
        self.strict = strict
        self.rules_version = rules_version or game.rules_version
        self.components: Components = components or game.own_components
        self.seed = secrets.randbelow(MAX_SEED) if seed is None else seed
        self.names = tuple(name.strip() for name in names or default_names(options.players))
        bots = bots or [None] * options.players
        self.bots = tuple(None if bot is None else bot_name(bot) for bot in bots)
        self.own_bots = {seat: bot for seat, bot in enumerate(bots) if callable(bot)}
        """By seat, the functions behind people's own bots. A saved match keeps only their names."""
        _check_seats(options.players, self.names, self.bots)
        for bot in self.bots:
            if bot is not None:
                game.check_bot(bot)
        self.options = options.with_bots([seat for seat, bot in enumerate(self.bots) if bot])
        if not 0 <= self.seed <= MAX_SEED:
            raise MagicfoldError(
                tr("A seed is a number from 0 to {max_seed}.", max_seed=MAX_SEED), code="bad_seed"
            )
        self.steps: list[Step] = []
        self.undos: list[Undo] = []
        self.state = self._start(Chance(self.seed))
        self._setup_chance = tuple(self.state.chance.outcomes)

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def play(self, seat: int, move: Move | dict[str, Any]) -> None:
        """Make a move, given as a value or as its JSON. A refusal changes nothing."""
        if len(self.steps) >= MAX_MOVES:
            raise LimitError(
                tr("A match holds at most {max_moves:,} moves.", max_moves=MAX_MOVES),
                code="too_many_moves",
            )
        if not isinstance(move, Move):
            move = parse_move(move, self.game.moves)
        outcomes = self.state.chance.outcomes
        drawn, disclosures, log_start = len(outcomes), self.state.disclosures, len(self.state.log)
        self.state.apply(seat, move)
        luck = tuple(outcomes[drawn:])
        disclosed = bool(luck) or self.state.disclosures > disclosures
        self.steps.append(Step(seat, move, luck, disclosed, log_start))

    def refereed(self, move: Move | dict[str, Any], clock: float, *, by_host: bool) -> Move:
        """A person's move as this match takes it, when the referee's clock reads `clock`."""
        if not isinstance(move, Move):
            move = parse_move(move, self.game.moves)
        if not self.strict or (by_host and move.time_told is not None):
            return move
        if not by_host and (action := self.state.host_only(move, clock)):
            raise HostOnly(action)
        return self.state.on_the_clock(move, clock)

    def last_move_by_a_person(self) -> int:
        """The index in `steps` of the move that `undo` would take back."""
        for index, step in reversed(list(enumerate(self.steps))):
            if self.bots[step.seat] is None and step.move.is_decision:
                return index
        raise ConflictError(tr("There is no move to undo."), code="nothing_to_undo")

    def next_undo(self, *, by: int | None = None) -> Undo:
        """What `undo` would take back for that seat, or for the host. It raises what undo would."""
        keep = self.last_move_by_a_person()
        seat = self.steps[keep].seat
        if by not in (None, seat):
            raise WrongToken(tr("The last move is another player's. They or the host may undo it."))
        # What was seen stays seen, though the move that showed it has been taken back.
        disclosed = any(step.disclosed for step in self.steps[keep:]) or any(
            undo.disclosed and undo.at > keep for undo in self.undos
        )
        if self.strict and by is not None and disclosed:
            raise HostOnly(tr("undo a move after which something was revealed"))
        if len(self.undos) >= MAX_UNDOS:
            raise LimitError(
                tr("A match holds at most {max_undos:,} undos.", max_undos=MAX_UNDOS),
                code="too_many_moves",
            )
        return Undo(at=keep, seat=seat, by_host=by is None, disclosed=disclosed)

    def undo(self, *, by: int | None = None) -> None:
        """Take back the last move by a person, and the bots' moves that followed it.

        `by` is the seat that asks, and None is the host. Every seat reads of it in the log.
        """
        undo = self.next_undo(by=by)
        self._replay(self.steps[: undo.at])
        self.undos = with_undo(self.undos, undo)

    def log(self, seat: int | None = None) -> list[str]:
        """What has happened, as that seat saw it."""
        lines = [remark.read_by(seat) for remark in self.state.log]
        end = len(lines)
        for undo in reversed(self.undos):
            place = self.steps[undo.at].log_start if undo.at < len(self.steps) else end
            lines.insert(place, undo.line(self.names))
        return [line for line in lines if line]

    def to_json(self) -> dict[str, Any]:
        """The whole match, secrets included."""
        return {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "game": self.game.name,
            "rules_version": self.rules_version,
            "options": self.options.model_dump(mode="json", by_alias=True),
            "components": self.components.model_dump(
                mode="json", by_alias=True, exclude_unset=True
            ),
            "names": list(self.names),
            "bots": list(self.bots),
            "seed": self.seed,
            "setup_chance": list(self._setup_chance),
            "steps": [step.to_json() for step in self.steps],
            **({"strict": True} if self.strict else {}),
            **({"undos": [undo.model_dump() for undo in self.undos]} if self.undos else {}),
        }

    @classmethod
    def from_json(cls, data: object, *, source: str = tr("The match")) -> "Match":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise MagicfoldError(
                tr("{source} is not a saved match.", source=source), code="not_a_match"
            )
        if isinstance(data.get("version"), int) and data["version"] > FORMAT_VERSION:
            raise StorageError(
                tr("{source} is from a newer magicfold. Please upgrade.", source=source),
                code="newer_version",
            )
        stored = validate(data, _StoredMatch, source=source, code="damaged_match")
        game = find_game(stored.game)
        if stored.rules_version > game.rules_version:
            raise StorageError(
                tr(
                    "{source} follows version {rules_version} of the {title} rules, and this "
                    "magicfold has version {rules_version2}. Please upgrade.",
                    source=source,
                    rules_version=stored.rules_version,
                    title=game.title,
                    rules_version2=game.rules_version,
                ),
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
                strict=stored.strict,
                rules_version=stored.rules_version,
            )
            match._setup_chance = stored.setup_chance
            match._replay(
                [Step(s.seat, parse_move(s.move, game.moves), s.chance) for s in stored.steps]
            )
            if any(u.at > len(match.steps) or u.seat >= len(match.names) for u in stored.undos):
                raise StorageError(tr("Its undos do not fit its moves."))
            match.undos = sorted(stored.undos, key=lambda undo: undo.at)
        except MagicfoldError as error:
            raise StorageError(
                tr("{source} is damaged: {cause}", source=source, cause=error.message),
                code="damaged_match",
            ) from None
        return match

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        text = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":"))
        write_atomically(path, f"{text}\n", overwrite=overwrite)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Match":
        content = read_bytes(path, what=trc("file", "saved match"), limit=MAX_FILE_BYTES)
        return cls.from_json(match_json(content, source=str(path)), source=str(path))

    def _start(self, chance: Chance) -> State:
        return self.game.start(
            self.options,
            chance,
            components=self.components,
            names=self.names,
            rules_version=self.rules_version,
        )

    def _replay(self, steps: Sequence[Step]) -> None:
        recorded = [*self._setup_chance, *(outcome for step in steps for outcome in step.chance)]
        self.state = self._start(Chance(self.seed, recorded))
        self.steps = []
        for step in steps:
            self.play(step.seat, step.move)
        if self.state.chance.outcomes != recorded:
            raise StorageError(
                tr("Its chance outcomes do not fit its moves."), code="damaged_match"
            )


def match_json(content: bytes, *, source: str) -> object:
    """What a saved match's file holds, for `Match.from_json`."""
    if len(content) > MAX_FILE_BYTES:
        raise LimitError(
            tr(
                "{source} is too large: a saved match has at most {max_file_bytes:,} bytes.",
                source=source,
                max_file_bytes=MAX_FILE_BYTES,
            ),
            code="too_large",
        )
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise MagicfoldError(
            tr("{source} is not a saved match.", source=source), code="not_a_match"
        ) from None


def _check_seats(players: int, names: Sequence[str], bots: Sequence[str | None]) -> None:
    if len(names) != players or len(bots) != players:
        raise MagicfoldError(
            tr(
                "There are {players} players, but {number} names and {number2} seats.",
                players=players,
                number=len(names),
                number2=len(bots),
            ),
            code="bad_seats",
        )
    for name in names:
        if not 0 < len(name) <= MAX_NAME_LENGTH or not is_plain(name):
            raise MagicfoldError(
                tr(
                    "A name is one line of 1 to {max_name_length} characters, not {name}.",
                    max_name_length=MAX_NAME_LENGTH,
                    name=quoted(name),
                ),
                code="bad_name",
            )
