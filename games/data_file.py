"""Data files of components. An error names the file, the entry and the field."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.files.text import decode_text, read_bytes
from magicfold.names import quoted, suggestion, tidy
from magicfold.words import joined, tr, trc

FORMAT_VERSION = 1
MAX_FILE_BYTES = 256_000  # the largest of our own sets is under a tenth of this
MAX_NESTING = 32
# tomllib needs memory by the square of a dotted key's parts, so such a key must not reach it.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_TOO_MANY_DOTS = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING}}}")

Location = Sequence[str | int]


class Data(BaseModel):
    """The base of all that is read from outside: frozen, and strict about unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        str_max_length=400,
        allow_inf_nan=False,
    )

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self  # Frozen, so copies of a state may share it.


class Components(Data):
    """The base of a game's whole data file."""

    version: Literal[1] = 1
    decks: ClassVar[tuple[str, ...]] = ()
    """The lists of cards that a spreadsheet may replace."""

    def with_decks(self, decks: Mapping[str, list[dict[str, Any]]]) -> dict[str, Any]:
        """The fields of this set with other cards, yet to be checked."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True) | dict(decks)

    def to_json(self) -> dict[str, Any]:
        """The set for a page to show."""
        return self.model_dump(mode="json", by_alias=True)


class DataFault(ValueError):
    """Raised by a validator that spans entries, to point at one: ("cards", 3, "friend")."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.location = tuple(location)


D = TypeVar("D", bound=Data)


def load_data_file(path: str | PathLike[str], model: type[D]) -> D:
    """Read and check a TOML or JSON file."""
    content = read_bytes(path, what=trc("file", "data file"), limit=MAX_FILE_BYTES)
    return parse_data_file(content, model, source=str(path))


def parse_data_file(content: bytes | str, model: type[D], *, source: str) -> D:
    text = decode_text(content, what=trc("file", "data file") + " " + source, limit=MAX_FILE_BYTES)
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Word processors put them in unseen.
    if _TOO_MANY_DOTS.search(text):
        raise _too_deep(source)
    try:
        data = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise MagicfoldError(f"{source}: {error}.", code="bad_data_file") from None
    if _nests_past(data, MAX_NESTING):
        raise _too_deep(source)
    version = data.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise StorageError(
            tr("{source} is from a newer magicfold. Please upgrade.", source=source),
            code="newer_version",
        )
    return validate(data, model, source=source)


def _nests_past(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_past(part, levels - 1) for part in parts)


def _too_deep(source: str) -> LimitError:
    return LimitError(
        tr(
            "{source}: it is nested more than {max_nesting} deep.",
            source=source,
            max_nesting=MAX_NESTING,
        ),
        code="too_deep",
    )


def validate(data: object, model: type[D], *, source: str, code: str = "bad_data_file") -> D:
    """Check plain values against a model, and report the first fault in words."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt field is also a missing one, and the misspelling is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    location, message = tuple(fault["loc"]), fault["msg"]
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, ValueError):
        location += cause.location if isinstance(cause, DataFault) else ()
        message = cause.args[0] if isinstance(cause, DataFault) else str(cause)
    elif fault["type"] == "extra_forbidden":
        message = tr("there is no such field")
    elif fault["type"] == "missing":
        message = tr("it is missing")
    elif fault["type"] in ("union_tag_invalid", "union_tag_not_found"):
        location += (fault["ctx"]["discriminator"].strip("'"),)
    elif isinstance(fault["input"], str):
        message = tr("{fault}, not {given}", fault=message, given=quoted(fault["input"]))
    place = joined([source, *_describe(data, location)])
    raise MagicfoldError(place + ": " + message + ("" if message[-1] in ".?" else "."), code=code)


def _describe(data: Any, location: Location) -> list[str]:
    """Turn ("cards", 3, "points") into ['cards entry 4 ("Castle")', 'field "points"']."""
    words: list[str] = []
    keys: list[str] = []
    for position, step in enumerate(location):
        if isinstance(step, int):
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            if not isinstance(data, Mapping):
                words.append(
                    tr('field "{field}", item {number}', field=".".join(keys), number=step + 1)
                )
            else:
                name = f' ("{data["name"]}")' if "name" in data else ""
                words.append(
                    tr("{section} entry {number}", section=".".join(keys), number=step + 1) + name
                )
            keys = []
        elif isinstance(data, Mapping) and (step in data or position == len(location) - 1):
            data = data.get(step)  # Any other step is pydantic's name for a union's branch.
            keys.append(step)
    return [*words, tr('field "{field}"', field=".".join(keys))] if keys else words


def unknown_name(name: str, known: Iterable[str], what: str) -> str:
    """The words for a name that is not among the known ones, with the nearest as a hint."""
    by_tidy_name = {tidy(other): other for other in known}
    meant = by_tidy_name.get(tidy(name), name)
    return tr("{name} is not {what}.", name=quoted(name), what=what) + suggestion(
        meant, by_tidy_name.values()
    )


def require_unique(names: Sequence[object], section: str, field: str = "name") -> None:
    """For validators: point at the second entry of a section that repeats a value."""
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            raise DataFault((section, index, field), tr('"{name}" is listed twice', name=name))
        seen.add(name)
