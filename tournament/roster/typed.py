"""Lists as people type them: "Name - Club", section headings, names side by side."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Row, Sheet, unclear
from magicfold.names import quoted
from magicfold.tournament.roster import words
from magicfold.words import joined, sentences, technical, tr, trc

# The separator of a sheet whose lines were split at dashes, brackets or colons.
MARK = "-"

_LONGEST_LINE = 400
_MOST_SHOWN = 4
_DASH = re.compile(
    r"(?<=\w)\s*[–—]\s+|(?<=[\w.)])\s+(?:[–—]\s*|(?:--?|/|->|→)\s+|-(?=\w))|(?<=\w)- "
)
_COLON = re.compile(r"(?<=[^\W\d]):\s+")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]+)[)\]]$")
_MARKED = re.compile(r"(.+):|\[(.+)\]|(?:\*+|[-=_~–—]{2,})\s*(.+?)\s*(?:\*+|[-=_~–—]{2,})")
_AND = re.compile(r"(?<=\w) (?:[&+]|and|und|et) (?=\w)")


class SectionColumn(NamedTuple):
    """A further column, in which each row has the heading of its section."""

    column: int
    lines: list[int]
    headings: list[str]

    def extended(self, row: Row) -> Row:
        above = bisect(self.lines, row.line)
        heading = self.headings[above - 1] if above else ""
        return Row(row.line, (*map(row.field, range(self.column)), heading))


def split_at_marks(sheet: Sheet, rows: Sequence[Row]) -> list[Row] | None:
    """Lines such as "Ana - North" or "Ana (North)" as columns, if the list is written so."""
    texts = [", ".join(row.fields) for row in rows]
    has_columns = 2 * sum(len(row.fields) > 1 for row in rows) > len(rows)
    if sheet.separator != "," and has_columns:
        return None
    for mark in (_DASH, _BRACKETS, _COLON):
        parts = [
            tuple(filter(None, mark.split(text))) if len(text) < _LONGEST_LINE else (text,)
            for text in texts
        ]
        split = [fields for fields in parts if len(fields) > 1]
        headed = any(
            all(map(words.meaning, fields)) and any(map(words.heads_names, fields))
            for fields in split[:3]
            if "," not in "".join(fields)
        )
        common = len(split) > 1 and 3 * len(split) > len(rows) and not has_columns
        if common or (headed and len(split) > 1):
            sheet.separator = MARK
            return [Row(row.line, fields) for row, fields in zip(rows, parts, strict=True)]
    return None


def section_headings(rows: Sequence[Row]) -> dict[int, str]:
    """By line, the lone cells that head a part of the list, such as "Juniors:"."""
    margin = min((next(c for c, text in enumerate(row.fields) if text) for row in rows), default=0)
    lone = {row.line: row.fields[-1] for row in rows if len(row.fields) == margin + 1}
    found = {}
    for line, text in lone.items():
        marked = _MARKED.fullmatch(text[:_LONGEST_LINE])
        label = next(filter(None, marked.groups())) if marked else text
        label = label.strip("#*: ")
        is_said = words.names_a_division(label) or words.names_a_seating(label)
        if label and (is_said or (marked and not words.heads_names(label))):
            found[line] = label
    return found or _block_headings(rows, lone)


def _block_headings(rows: Sequence[Row], lone: dict[int, str]) -> dict[int, str]:
    """The first lines of blocks between empty lines, if they all stand out from all the rest."""
    firsts = [*rows[:1], *(row for above, row in pairwise(rows) if row.line > above.line + 1)]
    found = {row.line: lone[row.line] for row in firsts if row.line in lone}
    rest = [" ".join(row.fields) for row in rows if row.line not in found]
    if not 1 < len(found) == len(firsts) < len(rest):
        return {}
    for stands_out in (str.isupper, str.isalpha):
        if all(map(stands_out, found.values())) and not any(map(stands_out, rest)):
            return found
    return {}


def add_sections(
    sheet: Sheet, sections: dict[int, str], body: Sequence[Row]
) -> SectionColumn | None:
    """Show the sections as a column that can be chosen. Headings that part nobody are titles."""
    width = max(len(row.fields) for row in sheet.rows)
    added = SectionColumn(width, list(sections), list(sections.values()))
    parts = {bisect(added.lines, row.line) for row in body}
    if len(parts) < 2 or all(map(words.names_a_seating, added.headings)):
        for line, heading in sections.items():
            sheet.pass_over(Row(line, (heading,)), trc("line", "a title"))
        return None
    sheet.rows = [row if row.line < body[0].line else added.extended(row) for row in sheet.rows]
    return added


def settle_groups(sheet: Sheet, added: SectionColumn | None, rows: Sequence[Row]) -> None:
    """Take sections such as "Juniors" for divisions. Ask about others, and about "Ana - North"."""
    unheaded = range(max(len(row.fields) for row in rows) if not sheet.header else 0)
    columns = [*(unheaded if sheet.separator == MARK else ()), *([added.column] if added else ())]
    choices = sheet.choices
    is_answered = choices.column or choices.division_column or choices.club_column
    for column in dict.fromkeys(columns):
        values = list(dict.fromkeys(text for row in rows if (text := row.field(column))))
        if any(column in used for used in sheet.used.values()):
            continue
        is_free = not (choices.division_column or sheet.used["division_column"])
        are_divisions = bool(values) and all(map(words.names_a_division, values))
        if is_free and are_divisions:
            sheet.used["division_column"] = [column]
            sheet.notes.append(
                tr("These were taken for divisions: {values}.", values=_some(values))
            )
        elif any(map(words.may_be_a_name, values)) and not (is_answered or are_divisions):
            sheet.used["column"], number = [], column + 1
            raise unclear(
                sentences(
                    tr(
                        "The list sorts its players by {values}. Are those divisions, clubs or "
                        "neither?",
                        values=_some(values),
                    ),
                    technical(
                        tr(
                            "Choose with --division-column {number}, --club-column {number} or "
                            "--club-column none.",
                            number=number,
                        ),
                        plain=tr("Choose below: the names' column, and what this one holds."),
                    ),
                )
            )
        elif added and column == added.column:
            sheet.notes.append(tr("These headings were not used: {values}.", values=_some(values)))


def carried_down(sheet: Sheet, divisions: tuple[str, ...]) -> tuple[str, ...]:
    """Divisions that each stand once, beside their first player, as merged cells do in a CSV."""
    said = [text for text in divisions if text]
    if not (1 < len(set(said)) == len(said) <= len(divisions) / 2 and divisions[0]):
        return divisions
    sheet.notes.append(
        tr("Each of {said} was taken for the division of the players below it.", said=_some(said))
    )
    return tuple(accumulate(divisions, lambda above, own: own or above))


def _some(values: Sequence[str]) -> str:
    return joined(map(quoted, values[:_MOST_SHOWN])) + ", …" * (len(values) > _MOST_SHOWN)


def listed_names(fields: Sequence[str]) -> list[str]:
    """The names of a list on one line: "Ana, Bo and Cy"."""
    *names, last = filter(None, fields)
    return [*names, *_AND.split(last.removeprefix("and "))] if names else [last]


def refuse_crowded(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Ask about a line among single names that seems to hold more than one."""
    few_are_split = 2 * sum(len(row.fields) > 1 for row in rows) <= len(rows)
    for row in rows:
        people = [text for text in row.fields if words.looks_like_a_person(text)]
        full_names = sum(" " in text for text in people)
        joined = _AND.split(row.fields[0][:_LONGEST_LINE])
        is_pair = (
            not sheet.header and len(joined) > 1 and all(map(words.looks_like_a_person, joined))
        )
        if is_pair or len(people) > 2 or (full_names > 1 and few_are_split):
            raise crowded(sheet, row)


def crowded(sheet: Sheet, row: Row) -> MagicfoldError:
    sheet.used["column"] = []
    return unclear(
        sentences(
            tr(
                "Line {line}, {words}, seems to hold several names. Put one on each line. If it "
                "is one player, choose the name's columns.",
                line=row.line,
                words=quoted(", ".join(row.fields)),
            ),
            technical(tr("That is --column NUMBER, once for each.")),
        )
    )
