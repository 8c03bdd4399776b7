"""Moves: small typed values with readable JSON, such as {"type": "pick", "card": "Castle"}."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

from pydantic import TypeAdapter, ValidationError

from magicfold.errors import MagicfoldError
from magicfold.names import quoted
from magicfold.words import joined, tr


class IllegalMove(MagicfoldError):
    """A move that the rules refuse. `message` tells a player why.

    `rule` is "rulebook" or a ruling of the manual, and `str` adds it for a programmer.
    """

    def __init__(self, message: str, *, rule: str = "rulebook") -> None:
        super().__init__(message, code="illegal_move")
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})"


class WrongToken(MagicfoldError):
    """The token is not this match's, or not for that seat."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="wrong_token")


class HostOnly(MagicfoldError):
    """What a strict match allows its host, and no seat (M25)."""

    def __init__(self, action: str) -> None:
        super().__init__(
            tr("In a strict match only the host may {action}.", action=action), code="host_only"
        )


@dataclass(frozen=True, slots=True)
class Move:
    """The base of every move. Fields are numbers, text, booleans, None, or tuples of those."""

    type: ClassVar[str]
    is_decision: ClassVar[bool] = True
    """False for a move that only tells the time. Undo goes back past those."""
    starts_clock: ClassVar[bool] = False
    """True for a move from which a game counts its seconds."""

    @property
    def time_told(self) -> float | None:
        """The second at which the move says that it was made, in a game with a clock."""
        return None

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {"type": self.type} | {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if value is not None
        }


def parse_move(data: object, kinds: Iterable[type[Move]]) -> Move:
    """Read one of a game's kinds of move from its JSON."""
    by_type = {kind.type: kind for kind in kinds}
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(data, dict) or not isinstance(name, str) or name not in by_type:
        raise MagicfoldError(
            tr('A move is an object whose "type" is one of: {by_type}.', by_type=joined(by_type)),
            code="bad_move",
        )
    values = {key: value for key, value in data.items() if key != "type"}
    known = [field.name for field in fields(by_type[name])]
    if unknown := [key for key in values if key not in known]:
        raise MagicfoldError(
            tr(
                'A "{name}" move has no field {unknown}. It takes: {value}.',
                name=name,
                unknown=quoted(str(unknown[0])),
                value=joined(known) or tr("none"),
            ),
            code="bad_move",
        )
    kind: type = by_type[name]
    try:
        return _adapter(kind).validate_python(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise MagicfoldError(
            tr(
                'The "{name}" move, field "{loc}": {msg}.',
                name=name,
                loc=fault["loc"][0],
                msg=fault["msg"],
            ),
            code="bad_move",
        ) from None


@cache
def _adapter(kind: type[Move]) -> TypeAdapter[Move]:
    return TypeAdapter(kind)
