"""What the routes that take a roster or a deck file share: a person's choices, and the preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import Depends, Form

from magicfold.api.http.errors import HttpError, senders_fault
from magicfold.files.spreadsheet import Choices, SpreadsheetError

# Python knows more, some of which are no encodings of text and take any time to decode.
Encoding = Literal[
    "utf-8", "utf-16", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp1257", "cp1258", "cp874", "mac-roman", "cp932", "cp949", "cp950", "gb18030",
]  # fmt: skip
_OtherColumn = Annotated[str | None, Form(description='A heading, a number from 1, or "none".')]


def _choices(
    column: Annotated[
        list[str] | None,
        Form(max_length=8, description="Of the names or cards: a heading, or a number from 1."),
    ] = None,
    clouds_column: _OtherColumn = None,
    division_column: _OtherColumn = None,
    club_column: _OtherColumn = None,
    header: Annotated[int | None, Form(ge=0, description="The headings' line; 0: none.")] = None,
    sheet: Annotated[str | None, Form(description="The workbook's sheet.")] = None,
    encoding: Annotated[Encoding | None, Form(description="Left out, the likeliest.")] = None,
) -> Choices:
    return Choices(
        column=column or (),
        clouds_column=clouds_column,
        division_column=division_column,
        club_column=club_column,
        header=header,
        sheet=sheet,
        encoding=encoding,
    )


ListChoices = Annotated[Choices, Depends(_choices)]


@contextmanager
def previewed() -> Iterator[None]:
    """Within this, a refusal of a list carries `details.preview`, from which to choose."""
    try:
        with senders_fault():
            yield
    except SpreadsheetError as error:
        details = {"preview": asdict(error.preview)}
        raise HttpError(400, error.message, code=error.code, details=details) from error
