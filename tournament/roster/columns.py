"""Which row of a roster holds the headings, and which columns the names.

A heading alone never decides: the values under it must agree. What stays open is asked.
"""

from collections.abc import Callable, Sequence

from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Row, Sheet, unclear
from magicfold.files.workbook import MAX_COLUMNS
from magicfold.tournament.roster import typed, words
from magicfold.words import sentences, technical, tr, trn

HEADER_WITHIN_ROWS = 12
_SAMPLE_ROWS = 200
_CHOOSE = technical(tr("Choose with --column NUMBER, given twice for a first and a last name."))

# Each way is columns to join. A row's name comes from the first way that it has filled in.
Ways = list[list[int]]


def find_header(sheet: Sheet, rows: Sequence[Row]) -> Row | None:
    """The row of headings in a sheet of several columns."""
    top = rows[:HEADER_WITHIN_ROWS]
    wide = [row for row in top if len(_filled(row)) > 1]
    chosen = {str(name).strip().casefold() for name in sheet.choices.column}
    chosen = {name for name in chosen if not name.isdecimal()}
    if named := [row for row in top if chosen & {text.casefold() for text in row.fields}]:
        return max(named, key=lambda row: len(row.fields))
    if not wide:
        return None
    best = max(wide, key=lambda row: (any(map(words.heads_names, _filled(row))), _known(row)))
    says_names = any(map(words.heads_names, _filled(best)))
    only_labels_above = all(
        len(row.fields) < len(best.fields) or words.looks_like_a_title(" ".join(_filled(row)))
        for row in wide[: wide.index(best)]
    )
    if says_names and (only_labels_above or _known(best) > 1):
        return best
    width = max(len(row.fields) for row in wide)
    first = next(row for row in wide if 2 * len(row.fields) > width)
    body = [row for row in rows[: _SAMPLE_ROWS + 1] if row.line > first.line]
    cells = [(text, _values(body, c)) for c, text in enumerate(first.fields[:MAX_COLUMNS]) if text]
    over_numbers = [
        text for text, below in cells if below and not any(map(words.may_be_a_name, below))
    ]
    if words.count_columns(first.fields) or any(map(words.meaning, over_numbers)):
        return first
    if not all(words.may_be_a_name(text) or words.meaning(text) for text, _ in cells):
        return None
    if over_numbers:
        return first
    # "Club" under "Club" is a value, and so is "Team A" above "Team B".
    known = [
        text
        for text, below in cells
        if words.meaning(text) and words.meaning(text) not in map(words.meaning, below)
    ]
    if len(known) > 1:
        return first
    lone_word = any(
        " " not in text and len(below) > 1 and all(" " in value for value in below)
        for text, below in cells[:1]
    )
    if body and (lone_word or any(words.meaning(text) == "other" for text in known)):
        sheet.header = first
        raise unclear(
            sentences(
                tr("Line {line} may hold headings or a player.", line=first.line),
                technical(
                    tr(
                        "Say which: --header {line} for headings, or --header 0 for none.",
                        line=first.line,
                    ),
                    plain=tr("Say which."),
                ),
            )
        )
    return None


def headed_names(sheet: Sheet, header: Row, body: Sequence[Row]) -> Ways:
    body = body[:_SAMPLE_ROWS]
    headings = header.fields[:MAX_COLUMNS]
    wordy = _wordy(body, len(headings))

    def column(meaning: words.Meaning) -> list[int]:
        meant = [c for c, text in enumerate(headings) if words.meaning(text) == meaning]
        return _one_of(sheet, [c for c in meant if c in wordy], body, headings)

    whole, first, last = column("whole"), column("first"), column("last")
    if first and last:
        if whole and not _repeats(body, whole[0], first + last):
            if words.is_of_the_player(headings[whole[0]]):
                raise _which(sheet, sorted(whole + first + last))
            whole = []
        return [first + last, *([whole] if whole else [])]
    if whole and (first or last) and not _repeats(body, whole[0], first + last):
        return [first + whole + last]  # "Vorname; Name" and "Name; Surname"
    if found := whole or first or last or column("nickname"):
        beside = found[0] + 1
        halved = not most(_values(body, found[0]), _is_spaced) and not header.field(beside)
        if halved and _are_people(_values(body, beside)):
            raise _which(sheet, [*found, beside])  # One heading may span two columns.
        sure = words.is_plain_heading(headings[found[0]]) or not whole
        if sure or _are_people(_values(body, found[0])) or wordy == found:
            return [found]
    plain = [c for c, text in enumerate(headings) if words.is_plain_heading(text)]
    unknown = [c for c in wordy if not words.meaning(headings[c])]
    people = [c for c in unknown if _are_people(_values(body, c))]
    spaced = [c for c in wordy if most(_values(body, c), _is_spaced)]
    if not found and len(people) == 1 and not plain and people in (wordy, spaced):
        sheet.notes.append(
            tr("The names were taken from column {named}.", named=sheet.named(people))
        )
        return [people]
    if len(plain) == 1 and not unknown and not found:
        return [plain]  # Players may go by numbers or codes.
    raise MagicfoldError(
        sentences(
            tr(
                "No heading in line {line} is clearly that of the names. Which column holds them: "
                "{columns}?",
                line=header.line,
                columns=sheet.named(wordy or range(len(headings)), "or"),
            ),
            _CHOOSE,
        ),
        code="no_name_column",
    )


def unheaded_names(sheet: Sheet, rows: Sequence[Row]) -> Ways:
    """The one column that reads like names, or two that read like the halves of them."""
    rows = rows[:_SAMPLE_ROWS]
    width = min(MAX_COLUMNS, max(len(row.fields) for row in rows))
    wordy = _wordy(rows, width)
    if not wordy:
        message = sentences(
            tr(
                "No column seems to hold names. There are {columns}.",
                columns=sheet.named(range(width)),
            ),
            _CHOOSE,
        )
        raise MagicfoldError(message, code="no_name_column")
    values = {column: _values(rows, column) for column in wordy}
    varied = [column for column in wordy if _variety(values[column]) > 0.75]
    spaced = [column for column in wordy if most(values[column], _is_spaced)]
    first, second = wordy[0], wordy[0] + 1
    stands_out = spaced == [first] and (second not in varied or all(map(_is_spaced, values[first])))
    bare = {c: [text.rpartition(": ")[2] for text in values[c]] for c in wordy}  # "Kids: Ana"
    is_full = most(bare[first], _is_spaced)
    alike = [c for c in wordy if most(bare[c], _is_spaced) == is_full and _are_people(bare[c])]
    if len(alike) > 2 and alike == wordy:
        raise typed.crowded(sheet, max(rows, key=lambda row: len(row.fields)))
    if (
        second in varied
        and first not in spaced
        and second not in spaced
        and sheet.separator != typed.MARK
    ):
        columns = [first, second]
    elif len(wordy) == 1 or varied == [first] or stands_out:
        columns = [first]
    else:
        raise _which(sheet, wordy)
    sheet.notes.append(
        trn(
            "There are no headings, so the names were taken from column {columns}.",
            "There are no headings, so the names were taken from columns {columns}.",
            len(columns),
            columns=sheet.named(columns),
        )
    )
    return [columns]


def grouping(header: Row, meaning: words.Meaning, body: Sequence[Row]) -> list[int]:
    """The column of the divisions or of the clubs, if a short heading names one."""
    return [
        column
        for column, text in enumerate(header.fields[:MAX_COLUMNS])
        if words.meaning(text) == meaning and len(text.split()) <= 3 and _values(body, column)
    ][:1]


def most(things: Sequence[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, things)) > len(things)


def _one_of(
    sheet: Sheet, columns: list[int], body: Sequence[Row], headings: Sequence[str]
) -> list[int]:
    """Of several columns with one meaning, the players' own."""
    plain = [c for c in columns if words.is_plain_heading(headings[c])]
    theirs = [c for c in columns if words.is_of_the_player(headings[c])]
    children = [c for c in columns if words.is_of_a_child(headings[c])]
    likeliest = sorted({*plain, *children} or theirs or columns)
    if len({tuple(row.field(column) for row in body) for column in likeliest}) > 1:
        raise _which(sheet, likeliest)
    return likeliest[:1]


def _repeats(body: Sequence[Row], whole: int, parts: Sequence[int]) -> bool:
    """Whether the whole names hold what these columns hold."""
    pairs = [(row.field(whole), row.field(part)) for row in body for part in parts]
    pairs = [(name.casefold(), part.casefold()) for name, part in pairs if name and part]
    return 2 * sum(part in name for name, part in pairs) >= len(pairs)


def _wordy(rows: Sequence[Row], width: int) -> list[int]:
    return [c for c in range(width) if most(_values(rows, c), words.may_be_a_name)]


def _are_people(values: Sequence[str]) -> bool:
    return _variety(values) >= 0.75 and all(map(words.looks_like_a_person, values))


def _is_spaced(text: str) -> bool:
    return " " in text


def _variety(values: Sequence[str]) -> float:
    return len(set(values)) / max(1, len(values))


def _values(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if (text := row.field(column))]


def _filled(row: Row) -> list[str]:
    return [text for text in row.fields[:MAX_COLUMNS] if text]


def _known(row: Row) -> int:
    return sum(words.meaning(text) is not None for text in _filled(row))


def _which(sheet: Sheet, columns: Sequence[int]) -> MagicfoldError:
    return unclear(
        sentences(
            tr("Which column holds the names: {columns}?", columns=sheet.named(columns, "or")),
            _CHOOSE,
        )
    )
