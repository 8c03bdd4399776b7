"""Reads the layout file: one line of icons for each row, and perhaps a back."""

import re
from collections.abc import Sequence
from functools import partial

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.spreadsheet import Choices, Row, Sheet, read_spreadsheet
from magicfold.files.text import log_note
from magicfold.icon import Icon, IconRows
from magicfold.names import checked_lone_symbol, checked_name, loose, quoted, tidy
from magicfold.words import tr, trc

MAX_SIDE = 6
MAX_LAYOUT_BYTES = 64_000
_MOST_TITLE_LINES = 5
_HEADING = re.compile(r"(front|back)(?: side)?\s*(?::|$)")
_BETWEEN_ICONS = re.compile(r"[,;\t|]")
_COMMENT = re.compile(r"#(?![0-9a-f]{6} )|//|```|sep=.$", re.IGNORECASE)
_LIST_MARK = re.compile(
    r"(?:[-*•–—>]|(?:row |line )?\(?(?:\d{1,2}|[a-f])(?:[.):]{1,2}| [-–]))(?: |$)"
)
_BARE_NUMBER = re.compile(r"(?:row |line )?\d{1,2} ")
_COUNTED = re.compile(r"(?P<stem>[^\d\s]*?) ?(?P<count>\d|\b[a-g])")
_COLUMN_WORD = re.compile(r"\b(col|column|spalte|colonne|columna|colonna|kolom|icon)(?![^\W\d])")


def parse_sides(
    text: str | bytes, *, encoding: str | None = None
) -> tuple[IconRows, IconRows | None]:
    """The front, and the back if one is listed. Errors name the line, and notes are logged."""
    choices = Choices(encoding=encoding) if encoding else None
    sides, sheet = read_spreadsheet(
        text, _sides, what=trc("file", "layout"), limit=MAX_LAYOUT_BYTES, choices=choices
    )
    for note in sheet.all_notes():
        log_note(tr("In the layout: {note}", note=note))
    return sides


def _sides(sheet: Sheet) -> tuple[IconRows, IconRows | None]:
    sides = _split_sides(sheet.lines)
    rows = [row for side in sides.values() for row in side]
    if not sides["front"]:
        raise MagicfoldError(
            tr(
                'The layout has no icons. Write a line for each row, such as "red camel, blue '
                'lamp".'
            ),
            code="bad_layout",
        )
    is_ours = _is_as_we_write(sheet.lines, rows)
    sides = {name: _without_marks(side, warily=is_ours) for name, side in sides.items()}
    if not is_ours:
        sides = {name: _without_labels(sheet, side) for name, side in sides.items()}
    rows = [row for side in sides.values() for row in side]
    cells = [text for row in rows if len(row.fields) == len(rows[-1].fields) for text in row.fields]
    alone = 2 * sum(" " not in text for text in cells) > len(cells)
    front, back = _without_title(sheet, sides["front"], alone=alone), sides.get("back")
    if back is not None and len(back) != len(front):
        raise MagicfoldError(
            tr(
                "The back has {back} rows and the front has {front}. They need the same number.",
                back=len(back),
                front=len(front),
            ),
            code="bad_layout",
        )
    # Words between slashes are far likelier a file's path than a carpet one cell wide.
    if alone and len(front[0].fields) == 1 and len({row.line for row in front}) < len(front):
        raise _on_line(front[0].line, tr("this is not a row of icons. Put commas between them."))
    icons = partial(_icons, like=front[0], alone=alone)
    return icons(front), icons(back) if back else None


def _split_sides(lines: list[str]) -> dict[str, list[Row]]:
    sides: dict[str, list[Row]] = {"front": []}
    side = "front"
    for number, line in enumerate(lines, start=1):
        line = re.sub('["“”]', "", line).strip()
        if _COMMENT.match(line):
            continue
        if heading := _HEADING.match(line.lower().rstrip(",;| \t")):
            side = heading[1]
            if side == "back" and side in sides:
                raise _on_line(number, tr("the layout already has a back."))
            sides.setdefault(side, [])
            line = line[heading.end() :]
        # A line with no list in it may be a title, in which "/" is part of a date.
        for part in line.split("/") if not re.search(r"\d/\d", line) else [line]:
            fields = tuple(filter(None, map(tidy, _BETWEEN_ICONS.split(part))))
            if fields:
                sides[side].append(Row(number, fields))
    return sides


def _without_marks(rows: list[Row], *, warily: bool) -> list[Row]:
    """Without the numbers or bullets that begin every row.

    A bare number may be a color, and so may any mark `warily`. Then it goes only if no other icon
    begins so, and a whole icon follows it.
    """
    full = [row for row in rows if len(row.fields) == len(rows[-1].fields)]
    firsts, others = [row.fields[0] for row in full], [t for row in full for t in row.fields[1:]]
    mark = next((m for m in (_LIST_MARK, _BARE_NUMBER) if all(map(m.match, firsts))), None)
    if mark is None:
        return rows
    if warily or mark is _BARE_NUMBER:
        forms = {" " in text for text in (*others, *(mark.sub("", t, count=1) for t in firsts))}
        if len(full) < 2 or not others or any(map(mark.match, others)) or len(forms) > 1:
            return rows

    def bare(row: Row) -> Row:
        texts = (
            text[found.end() :] if (found := mark.match(text)) else text for text in row.fields
        )
        return Row(row.line, tuple(filter(None, texts)))

    return [row for row in map(bare, rows) if row.fields]


def _is_as_we_write(lines: list[str], rows: list[Row]) -> bool:
    """A layout that a program stored holds icons alone, whatever their names."""
    as_written = all(lines[row.line - 1] == ", ".join(row.fields) for row in rows)
    return as_written and not lines[-1] and not _COLUMN_WORD.match(rows[0].fields[0])


def _without_labels(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Without the names that a spreadsheet gave to the columns, and to the rows."""
    for index, row in enumerate(rows[: min(_MOST_TITLE_LINES, len(rows) - 1)]):
        below = [text for other in rows[index + 1 :] for text in other.fields]
        if _are_labels(row.fields, below) or _are_labels(row.fields[1:], below):
            for title in rows[:index]:
                sheet.pass_over(title, trc("line", "a title"))
            sheet.pass_over(row, trc("line", "headings"))
            rows = rows[index + 1 :]
            break
        if len(row.fields) == len(rows[-1].fields):
            break
    full = [row for row in rows if len(row.fields) == len(rows[-1].fields)]
    beside = [text for row in full for text in row.fields[1:]]
    if not _are_labels([row.fields[0] for row in full], beside):
        return rows
    sheet.notes.append(
        tr(
            "The first column, from {fields}, was taken for labels.",
            fields=quoted(full[0].fields[0]),
        )
    )
    return [Row(row.line, row.fields[1:]) if row in full else row for row in rows]


def _are_labels(texts: Sequence[str], others: Sequence[str]) -> bool:
    """Whether they count along, as "Column 1, Column 2" or "A, B" do, and the icons do not."""
    counted = [found for text in texts if (found := _COUNTED.fullmatch(text))]
    if len(texts) < 2 or not others or all(map(_COUNTED.fullmatch, others)):
        return len(texts) > 1 and bool(others) and all(map(_COLUMN_WORD.match, texts))
    stems = {found["stem"] for found in counted}
    counts = "".join(found["count"] for found in counted)
    in_order = any(run.startswith(counts) for run in ("0123456", "1234567", "abcdefg"))
    is_a_color = any(text.partition(" ")[0] in stems for text in others)
    if len(counted) == len(texts) and len(stems) == 1 and in_order and not is_a_color:
        return True
    return all(map(_COLUMN_WORD.search, texts)) and not any(map(_COLUMN_WORD.search, others))


def _without_title(sheet: Sheet, rows: list[Row], *, alone: bool) -> list[Row]:
    """Drop leading lines that are plainly not rows. A mistyped row must stay, to be reported."""
    for _ in range(_MOST_TITLE_LINES):
        if len(rows) < 2 or not (_is_lone_title if alone else _is_title)(rows[0], rows[1:]):
            break
        sheet.pass_over(rows[0], trc("line", "a title"))
        rows = rows[1:]
    return rows


def _is_lone_title(row: Row, below: list[Row]) -> bool:
    """Above symbols alone: one cell, which is not a row that lacks its commas."""
    width = len(below[-1].fields)
    return len(row.fields) == 1 < width and len(row.fields[0].split()) != width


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


def _icons(rows: list[Row], *, like: Row, alone: bool) -> IconRows:
    if len(rows) > MAX_SIDE or len(like.fields) > MAX_SIDE:
        raise LimitError(
            tr(
                "The layout has {rows} rows of {icons} icons. The limit is {most}×{most}.",
                rows=len(rows),
                icons=len(like.fields),
                most=MAX_SIDE,
            ),
            code="layout_too_large",
        )
    for row in rows:
        if len(row.fields) != len(like.fields):
            raise _on_line(
                row.line,
                tr(
                    "this row has {icons} icons, and line {line} has {usual}. Every row needs the "
                    "same number, with commas between.",
                    icons=len(row.fields),
                    line=like.line,
                    usual=len(like.fields),
                ),
            )
    return tuple(tuple(_icon(field, row.line, alone) for field in row.fields) for row in rows)


def _icon(field: str, line: int, alone: bool) -> Icon:
    color, _, symbol = field.partition(" ")
    if not symbol and not alone:
        raise _on_line(
            line,
            tr(
                '{field} needs a color and a symbol, as in "red camel". For a carpet of '
                'symbols alone, write each as one word, as in "hot-dog".',
                field=quoted(field),
            ),
        )
    try:
        if alone:
            return Icon("", checked_lone_symbol(field))
        return Icon(checked_name(color, "color"), checked_name(symbol, "symbol"))
    except MagicfoldError as error:
        raise type(error)(
            tr("Line {line} of the layout: {message}", line=line, message=error.message),
            code=error.code,
        ) from None


def _on_line(line: int, message: str) -> MagicfoldError:
    return MagicfoldError(
        tr("Line {line} of the layout: {message}", line=line, message=message), code="bad_layout"
    )
