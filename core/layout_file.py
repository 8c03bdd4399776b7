"""Reads the layout file: one line of icons for each row, and perhaps a back."""

import re

from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon, IconRows
from magicfold.names import checked_name, loose, quoted, tidy
from magicfold.text_files import Row, decode_text

MAX_SIDE = 6
MAX_LAYOUT_BYTES = 64_000
_MOST_TITLE_LINES = 5
_HEADING = re.compile(r"(front|back)(?: side)?\s*(?::|$)")
_BETWEEN_ICONS = re.compile(r"[,;\t|]")
_COMMENT = re.compile(r"#(?![0-9a-f]{6} )|//|```|sep=.$", re.IGNORECASE)


def parse_sides(text: str | bytes) -> tuple[IconRows, IconRows | None]:
    """The front, and the back if one is listed. Errors name the line."""
    sides = _split_sides(decode_text(text, what="layout", limit=MAX_LAYOUT_BYTES))
    front = _without_title(sides["front"])
    if not front:
        raise MagicfoldError(
            'The layout has no icons. Write a line for each row, such as "red camel, blue lamp".',
            code="bad_layout",
        )
    if "back" in sides and len(sides["back"]) != len(front):
        raise MagicfoldError(
            f"The back has {len(sides['back'])} rows and the front has {len(front)}. "
            "They need the same number.",
            code="bad_layout",
        )
    back = sides.get("back")
    return _icons(front, like=front[0]), _icons(back, like=front[0]) if back else None


def _split_sides(text: str) -> dict[str, list[Row]]:
    sides: dict[str, list[Row]] = {"front": []}
    side = "front"
    for number, line in enumerate(text.split("\n"), start=1):
        line = re.sub('["“”]', "", line).strip()
        if _COMMENT.match(line):
            continue
        if heading := _HEADING.match(line.lower().rstrip(",;| \t")):
            side = heading[1]
            if side == "back" and side in sides:
                raise _on_line(number, "the layout already has a back.")
            sides.setdefault(side, [])
            line = line[heading.end() :]
        # A line with no list in it may be a title, in which "/" is part of a date.
        for part in line.split("/") if not re.search(r"\d/\d", line) else [line]:
            fields = tuple(filter(None, map(tidy, _BETWEEN_ICONS.split(part))))
            if fields:
                sides[side].append(Row(number, fields))
    return sides


def _without_title(rows: list[Row]) -> list[Row]:
    """Drop leading lines that are plainly not rows. A mistyped row must stay, to be reported."""
    for _ in range(_MOST_TITLE_LINES):
        if len(rows) > 1 and _is_title(rows[0], rows[1:]):
            rows = rows[1:]
    return rows


def _is_title(row: Row, below: list[Row]) -> bool:
    full_rows = [other for other in below[-MAX_SIDE:] if len(other.fields) == len(below[-1].fields)]
    icons = [field.partition(" ") for other in full_rows for field in other.fields]
    colors = {color for color, _, _ in icons}
    symbols = {loose(symbol) for _, _, symbol in icons if symbol}
    if len(row.fields) == len(below[-1].fields):
        is_header = not any(" " in field or field in colors for field in row.fields)
        return is_header and bool(symbols) and not symbols.intersection(map(loose, row.fields))
    words = " ".join(row.fields).split()
    named_colors = sum(word in colors for word in words)
    line = f" {loose(' '.join(words))} "
    named_symbols = sum(f" {symbol} " in line for symbol in symbols)
    looks_like_icons = len(row.fields) > 1 and all(" " in field for field in row.fields)
    return named_colors + named_symbols < 2 and not looks_like_icons


def _icons(rows: list[Row], *, like: Row) -> IconRows:
    if len(rows) > MAX_SIDE or len(like.fields) > MAX_SIDE:
        raise LimitError(
            f"The layout has {len(rows)} rows of {len(like.fields)} icons. "
            f"The limit is {MAX_SIDE}×{MAX_SIDE}.",
            code="layout_too_large",
        )
    for row in rows:
        if len(row.fields) != len(like.fields):
            raise _on_line(
                row.line,
                f"this row has {len(row.fields)} icons, and line {like.line} has "
                f"{len(like.fields)}. Every row needs the same number, with commas between.",
            )
    return tuple(tuple(_icon(field, row.line) for field in row.fields) for row in rows)


def _icon(field: str, line: int) -> Icon:
    color, _, symbol = field.partition(" ")
    if not symbol:
        raise _on_line(line, f'{quoted(field)} needs a color and a symbol, as in "red camel".')
    try:
        return Icon(checked_name(color, "color"), checked_name(symbol, "symbol"))
    except MagicfoldError as error:
        raise type(error)(f"Line {line} of the layout: {error}", code=error.code) from None


def _on_line(line: int, message: str) -> MagicfoldError:
    return MagicfoldError(f"Line {line} of the layout: {message}", code="bad_layout")
