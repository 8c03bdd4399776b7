"""Reads players' names from a pasted list, or from a CSV file as a spreadsheet saved it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from magicfold.errors import LimitError, MagicfoldError
from magicfold.names import quoted
from magicfold.text_files import Row, decode_text, table_rows
from magicfold.tournament.exports import unguarded
from magicfold.tournament.people import clean_name, plain_text
from magicfold.tournament.settings import MAX_PLAYERS

MAX_ROSTER_BYTES = 1_500_000
_HEADER_WITHIN_ROWS = 12
_MOST_COLUMNS = 200

# Headings, without accents, case, spaces or punctuation, in the languages of the game's editions.
_WHOLE = re.compile(
    r"(your|full|player|players|participant|attendee|display)?names?|players?|participants?"
    r"|attendees?|entrants?|competitors?|spieler(in|innen|name)?|teilnehmer(in|innen)?|joueurs?"
    r"|jugador(es)?|giocator[ei]|noms?|nomcomplet|nombres?|nombrecompleto|nome|naam|spelers?"
    r"|gracz|imieinazwisko|이름|성명|선수|참가자|名前|氏名|姓名"
)
_NICKNAME = re.compile(r"nick(name)?|username|handle|alias|pseudo|spitzname|닉네임")
_FIRST = re.compile(r"(first|given|fore)(name)?|vorname|prenom|voornaam|imie")
_LAST = re.compile(r"(last|family|sur)(name)?|nachname|apellidos?|cognome|achternaam|nazwisko")
_OTHER = re.compile(
    r"e?mail(address)?|id|no|nr|number|club|team|phone|country|city|age|paid|notes?"
)
_TITLE_WORDS = re.compile(
    r"\b(players|participants|roster|(player|start|entry|guest) list|list of|entrants|sign-?ups?"
    r"|registrations?|export(ed)?|report|tournament|championship|cup|league|magic fold|sheet ?\d"
    r"|teilnehmer\w*|turnier\w*|tournoi|(19|20)\d\d)\b|:$|명단",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"(grand )?(total|count|summe|gesamt)\b[\s:]*\d*( players)?", re.IGNORECASE)
# Comments, and the fences and rules that come along when a list is pasted from a chat.
_DECORATION = re.compile(r"(#+|//)\s+\D.*|```\w*|[-=_:]{3,}")
_LIST_MARK = re.compile(r"^(\d{1,5}[.):]|[-*•–])\s+(?=\S)")
_NOT_A_NAME = re.compile(r"[\d\s.,:/+()#-]*|\S+@\S+\.\S+|yes|no|true|false|x", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    """`notes` tell of each guess that was made, for the organizer to check."""

    names: tuple[str, ...]
    notes: tuple[str, ...]


def read_roster(data: bytes | str, *, title: str = "") -> Roster:
    """One player to a row. `title` is the event's name, which a list may begin with."""
    text = decode_text(data, what="list of players", limit=MAX_ROSTER_BYTES)
    rows = [row for row in table_rows(text) if not _DECORATION.fullmatch("".join(row.fields))]
    if len(rows) > MAX_PLAYERS + _HEADER_WITHIN_ROWS:
        raise _too_many()
    notes: list[str] = []
    named = _under_header(rows, notes) or _without_header(rows, text, title, notes)
    if len(named) > 1 and _FOOTER.fullmatch(named[-1][1]):
        notes.append(f"Line {named[-1][0]}, {quoted(named.pop()[1])}, was taken for a total.")
    if len(named) > MAX_PLAYERS:
        raise _too_many()
    if 2 * sum(bool(_LIST_MARK.match(name)) for _, name in named) > len(named):
        named = [(line, _LIST_MARK.sub("", name)) for line, name in named]
    names = tuple(_checked(line, name) for line, name in named)
    if not names:
        raise MagicfoldError("The list holds no names. Put one on each line.", code="no_players")
    counts = Counter(name.casefold() for name in names)
    repeated = {name.casefold(): name for name in names if counts[name.casefold()] > 1}
    notes += [
        f"{counts[key]} players are named {quoted(name)}. Each is shown with a number."
        for key, name in repeated.items()
    ]
    return Roster(names, tuple(notes))


def _under_header(rows: list[Row], notes: list[str]) -> list[tuple[int, str]]:
    """The names below a row of headings, or nothing if there is no such row."""
    found = [
        (len(row.fields), -index, columns)
        for index, row in enumerate(rows[:_HEADER_WITHIN_ROWS])
        if (columns := _name_columns(row.fields[:_MOST_COLUMNS]))
        and (len(row.fields) > 1 or _may_head_a_list(rows, index))
    ]
    if not found:
        return []
    # A title such as "Players" may stand above the real headings.
    width = max(found)[0]
    _, place, columns = max(found) if width > 1 else min(found)
    header, body = rows[-place], rows[1 - place :]
    notes += [_title_note(row) for row in rows[:-place]]
    if not body:
        raise MagicfoldError(
            f"No names follow the heading in line {header.line}.", code="no_players"
        )
    named = []
    for row in body:
        if row.fields == header.fields:
            continue
        parts = row.fields if width == 1 else [_field(row, column) for column in columns]
        if name := (", " if width == 1 else " ").join(part for part in parts if part):
            named.append((row.line, name))
        else:
            notes.append(f"Line {row.line} has no name, and was left out.")
    if not named:
        message = f"The column {quoted(header.fields[columns[0]])} holds no names."
        raise MagicfoldError(message, code="no_players")
    return named


def _may_head_a_list(rows: list[Row], index: int) -> bool:
    """A lone "Player" far down a plain list is somebody's name, not a heading."""
    above = [row.fields[0] for row in rows[:index]]
    return index < 2 or any(_TITLE_WORDS.search(text) for text in above)


def _name_columns(fields: Sequence[str]) -> list[int]:
    headings = [_heading(field) for field in fields]

    def column(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, text in enumerate(headings) if pattern.fullmatch(text)][:1]

    whole, first, last = column(_WHOLE), column(_FIRST), column(_LAST)
    if first and last:
        return first + last
    # "Vorname; Name", "Prénom; Nom" and "Name; Surname" are a first and a last name too.
    return first + whole + last or column(_NICKNAME)


def _heading(field: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", field[:60]).casefold())
    return unicodedata.normalize("NFC", "".join(letter for letter in letters if letter.isalnum()))


def _without_header(
    rows: list[Row], text: str, title: str, notes: list[str]
) -> list[tuple[int, str]]:
    titles = _count_titles(rows, title)
    notes += [_title_note(row) for row in rows[:titles]]
    rows = rows[titles:]
    if len(rows) == 1:
        return [(rows[0].line, field) for field in rows[0].fields if field]
    top = rows[0].fields[:_MOST_COLUMNS] if rows else ()
    if len(top) > 1 and sum(bool(_OTHER.fullmatch(_heading(field))) for field in top):
        message = f'No heading in line {rows[0].line} is of the names. Call that column "Name".'
        raise MagicfoldError(message, code="no_name_column")
    if _most(rows, lambda row: len(row.fields) > 1):
        # A program writes "Ana,Silva", and a person "Silva, Ana".
        return _from_columns(rows, ", " if 2 * text.count(", ") > len(rows) else " ", notes)
    lines = text.split("\n")
    # In a plain list a comma belongs to the name: "Ana Silva, Jr."
    return [
        (row.line, lines[row.line - 1].strip() if len(row.fields) > 1 else row.fields[0])
        for row in rows
    ]


def _from_columns(rows: list[Row], joint: str, notes: list[str]) -> list[tuple[int, str]]:
    """The first column that reads like names, joined by a second one that may be a surname."""
    width = min(_MOST_COLUMNS, max(len(row.fields) for row in rows))
    wordy = [
        column
        for column in range(width)
        if 2 * sum(not _NOT_A_NAME.fullmatch(_field(row, column)[:100]) for row in rows) > len(rows)
    ]
    if not wordy:
        raise MagicfoldError('No column holds names. Head theirs "Name".', code="no_name_column")
    columns = wordy[:1]
    if wordy[0] + 1 in wordy and _most(rows, lambda row: " " not in _field(row, wordy[0])):
        surnames = {_field(row, wordy[1]) for row in rows}
        if 4 * len(surnames) > 3 * len(rows):
            columns = wordy[:2]
    which = " and ".join(str(column + 1) for column in columns)
    notes.append(
        f"There are no headings, so the names were taken from column{'s' * (len(columns) > 1)} "
        f'{which}. To choose, head a column "Name".'
    )
    return [(row.line, joint.join(filter(None, (_field(row, c) for c in columns)))) for row in rows]


def _count_titles(rows: list[Row], title: str) -> int:
    """How many rows at the top are no players: they say so, or stand apart from the rest."""
    count = 0
    while count < min(len(rows) - 1, _HEADER_WITHIN_ROWS):
        row, below = rows[count], rows[count + 1 :]
        words = " ".join(row.fields)
        says_so = bool(_TITLE_WORDS.search(words[:200])) and not _most(
            below, lambda other: bool(_TITLE_WORDS.search(" ".join(other.fields)[:200]))
        )
        lone_cell = (
            len(row.fields) == 1 and len(below) > 1 and all(len(r.fields) > 1 for r in below)
        )
        if not (says_so or lone_cell or plain_text(words).casefold() == title.strip().casefold()):
            break
        count += 1
    return count


def _most(rows: Sequence[Row], test: Callable[[Row], bool]) -> bool:
    return 2 * sum(map(test, rows)) > len(rows)


def _field(row: Row, column: int) -> str:
    return row.fields[column] if column < len(row.fields) else ""


def _title_note(row: Row) -> str:
    return f"Line {row.line}, {quoted(' '.join(row.fields))}, was taken for a title."


def _checked(line: int, name: str) -> str:
    if "\n" in name and len(name.splitlines()) > 2:
        message = f"Line {line} opens a quotation mark that is not closed on that line."
        raise MagicfoldError(message, code="bad_table")
    try:
        return clean_name(unguarded(name))
    except MagicfoldError as error:
        raise type(error)(f"Line {line}: {error.message}", code=error.code) from None


def _too_many() -> LimitError:
    return LimitError(f"An event has at most {MAX_PLAYERS:,} players.", code="too_many_players")
