"""labels.jsonl: a line for each photo, saying what it truly shows."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.text import decode_text
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.words import tr, trc

FILE_NAME = "labels.jsonl"
MAX_BYTES = 10_000_000
MAX_PHOTOS = 20_000

Expectation = Literal["read", "read-or-retake", "retake"]
_Name = Annotated[str, Field(min_length=1, max_length=1000)]
_Side = Annotated[int, Field(ge=1, le=6)]


@dataclass(frozen=True)
class Truth:
    """A face in no particular turn: the short side first, and the icons sorted."""

    shape: tuple[int, int]
    icons: tuple[Icon, ...]

    def __str__(self) -> str:
        return f"{self.shape[0]}×{self.shape[1]}: {', '.join(map(str, self.icons))}"


class Label(BaseModel, frozen=True):
    """One line. `face` is notation, and may stand in for `shape` and `icons`."""

    line: int
    photo: _Name
    carpet: _Name | None = None
    kind: str | None = None
    expect: Expectation = "read"
    shape: tuple[_Side, _Side] | None = None
    icons: tuple[str, ...] | None = None
    face: str | None = None

    def truth(self, layout: Layout) -> Truth | None:
        """The face in this carpet's icons, or None where no legal face shows."""
        if self.expect == "retake":
            return None
        try:
            if self.face:
                face = layout.face(self.face)
                return Truth(face.shape, tuple(sorted(face.icons)))
            if self.shape and self.icons:
                if len(self.icons) != self.shape[0] * self.shape[1]:
                    raise MagicfoldError(
                        tr(
                            "{icons} icons do not fill the shape {shape}.",
                            icons=len(self.icons),
                            shape=list(self.shape),
                        )
                    )
                return Truth(
                    (min(self.shape), max(self.shape)), tuple(sorted(map(layout.icon, self.icons)))
                )
            raise MagicfoldError(tr('Give "shape" and "icons", or "face", or "expect": "retake".'))
        except MagicfoldError as error:
            raise _fault(self.line, error.message) from None


def parse_labels(data: bytes | str) -> list[Label]:
    """The labels in order. Empty lines, and comments after # or //, are passed over."""
    text = (
        decode_text(data, what=trc("file", "labels file"), limit=MAX_BYTES)
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )
    numbered = enumerate((line.strip() for line in text.split("\n")), start=1)
    lines = [
        (number, line) for number, line in numbered if line and not line.startswith(("#", "//"))
    ]
    if len(lines) > MAX_PHOTOS:
        raise LimitError(
            tr(
                "{file_name} lists {number:,} photos. The limit is {max_photos:,}.",
                file_name=FILE_NAME,
                number=len(lines),
                max_photos=MAX_PHOTOS,
            ),
            code="too_many_photos",
        )
    if not lines:
        raise MagicfoldError(
            tr("{file_name} lists no photos.", file_name=FILE_NAME), code="bad_labels"
        )
    return [_label(number, line) for number, line in lines]


def _label(number: int, line: str) -> Label:
    try:
        fields = json.loads(line.removesuffix(","))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        example = '{"photo": "1.jpg", "face": "red camel, blue lamp"}'
        raise _fault(number, tr("This is not one JSON object, such as {example}.", example=example))
    fields = {key.strip().lower(): value for key, value in fields.items()}
    if isinstance(fields.get("expect"), str):
        fields["expect"] = "-".join(fields["expect"].lower().replace("_", " ").split())
    try:
        return Label.model_validate(fields | {"line": number})
    except ValidationError as error:
        first = error.errors()[0]
        raise _fault(number, f'"{next(iter(first["loc"]), "a field")}": {first["msg"]}.') from None


def _fault(line: int, cause: str) -> MagicfoldError:
    return MagicfoldError(
        tr("{file_name}, line {line}: {cause}", file_name=FILE_NAME, line=line, cause=cause),
        code="bad_labels",
    )
