"""A game's cards as a spreadsheet: a row for each card, and a column for each field.

The decks that a sheet lists replace ours, and all else in the set stays as we ship it.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Sheet, read_spreadsheet
from magicfold.files.text import decodings, log_note, read_bytes
from magicfold.files.workbook import is_workbook
from magicfold.games.data_file import (
    MAX_FILE_BYTES,
    Components,
    Data,
    parse_data_file,
    unknown_name,
    validate,
)
from magicfold.games.game import Game
from magicfold.names import tidy
from magicfold.words import joined, sentences, technical, tr, trc

C = TypeVar("C", bound=Components)

_DECK = "deck"
_SYNONYMS = {"card": "name", "card name": "name", "section": _DECK}
_REMARKS = ("note", "notes", "comment", "comments")
_TOML_OR_JSON = re.compile(
    r"""^[ \t]*(?:[\[{]|(?!"?sep=)[\w."'-]+\s*=)""", re.MULTILINE | re.IGNORECASE
)
_COUNT = re.compile(r"(\d{1,3})\s*[x×]?\s+(.+)")
_TICKS = {"x", "✓", "✔", "yes", "true", "oui", "vrai", "wahr", "예"}
_CROSSES = {"-", "no", "false", "non", "faux", "falsch", "아니요"}

Shape = Literal["text", "word", "tick", "list", "counts", "marks"]


class Column(NamedTuple):
    path: tuple[str, ...]
    shape: Shape


def load_components(game: Game[Any, C], path: str | PathLike[str]) -> C:
    """A set from a data file or a spreadsheet. What was passed over is logged."""
    content = read_bytes(path, what=trc("file", "data file"), limit=MAX_FILE_BYTES)
    components, notes = read_components(game, content, source=str(path))
    for note in notes:
        log_note(note)
    return components


def read_components(
    game: Game[Any, C], content: bytes | str, *, source: str
) -> tuple[C, tuple[str, ...]]:
    """A set from the content of either kind of file, and notes on how it was read."""
    if not is_workbook(content):
        text = decodings(
            content, what=trc("file", "data file") + " " + source, limit=MAX_FILE_BYTES
        )[0].text
        if _TOML_OR_JSON.search(text) or not re.search(r"^[^#\n]*[\t;,|]", text, re.MULTILINE):
            return parse_data_file(content, game.components_model, source=source), ()
    components, sheet = read_spreadsheet(
        content,
        lambda sheet: _read(game, sheet, source),
        what=trc("file", "cards"),
        limit=MAX_FILE_BYTES,
    )
    return components, sheet.all_notes()


def our_sheet(game: Game[Any, Any]) -> bytes:
    """Our own cards as a CSV file, to be typed over."""
    decks, ours = _decks(game), game.own_components.model_dump(mode="json", exclude_unset=True)
    rows = [
        {_DECK: _spaced(deck)} | {head: _cell(card, column) for head, column in columns.items()}
        for deck, (_, columns) in decks.items()
        for card in ours[deck]
    ]
    headings = dict.fromkeys(heading for row in rows for heading in row)
    if len(decks) == 1:
        del headings[_DECK]
    writer = csv.DictWriter(text := io.StringIO(), list(headings), extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _decks(game: Game[Any, Any]) -> dict[str, tuple[type[Data], dict[str, Column]]]:
    model = game.components_model
    if not model.decks:
        raise MagicfoldError(
            sentences(
                tr("The cards of {title} come from a deck file.", title=game.title),
                technical(tr("Use --deck.")),
            ),
            code="bad_data_file",
        )
    cards = {deck: get_args(model.model_fields[deck].annotation)[0] for deck in model.decks}
    return {deck: (card, dict(_columns(card))) for deck, card in cards.items()}


def _columns(model: type[Data], within: tuple[str, ...] = ()) -> Iterator[tuple[str, Column]]:
    """By heading. An effect's kind stands under "effect", and its amount under "effect amount"."""
    for name, field in sorted(model.model_fields.items(), key=lambda item: item[0] == "stand_in"):
        kinds: tuple[Any, ...] = (field.annotation, *get_args(field.annotation))
        path = (*within, name)
        nested = [kind for kind in kinds if hasattr(kind, "model_fields")]
        if nested and "kind" in nested[0].model_fields:
            yield from _columns(nested[0], path)
            continue
        origin = get_origin(field.annotation)
        shape: Shape = "text"
        if nested or origin is dict:
            shape = "counts"
        elif origin is tuple:
            shape = "list"
        elif bool in kinds:
            shape = "tick" if field.annotation is bool else "marks"
        elif origin is Literal or (name == "kind" and hasattr(model, "wording")):
            shape = "word"
        yield _spaced(" ".join(within if name == "kind" else path)), Column(path, shape)


def _read(game: Game[Any, C], sheet: Sheet, source: str) -> C:
    decks, rows = _decks(game), sheet.split()
    header = next((row for row in rows if "name" in map(_heading, row.fields)), None)
    if header is None:
        raise _fault(tr('{source} needs a row of headings, with "name" among them.', source=source))
    sheet.header, headings = header, [_heading(text) for text in header.fields]
    known = {_DECK, *(heading for _, columns in decks.values() for heading in columns)}
    for heading in filter(None, headings):
        if heading not in known and heading not in _REMARKS:
            raise _fault(source + ": " + unknown_name(heading, known, tr("a column of such cards")))
        if headings.count(heading) > 1:
            raise _fault(
                tr('{source}: two columns are headed "{heading}".', source=source, heading=heading)
            )
    sheet.used["column"] = [place for place, heading in enumerate(headings) if heading in known]
    for row in rows[: rows.index(header)]:
        sheet.pass_over(row, trc("line", "a title"))
    body = rows[rows.index(header) + 1 :]
    sheet.note_unused(body)

    typed: dict[str, list[dict[str, Any]]] = {}
    for row in body:
        cells = {headings[at]: row.field(at) for at in sheet.used["column"] if row.field(at)}
        if cells and row.fields != header.fields:
            place = tr("{source}, line {line}", source=source, line=row.line)
            deck = _deck_of(cells.pop(_DECK, ""), set(headings) & known - {_DECK}, decks, place)
            model, columns = decks[deck]
            typed.setdefault(deck, []).append(card := _card(cells, columns, deck, place))
            validate(card, model, source=place)
    if not typed:
        raise _fault(tr("{source} lists no cards.", source=source))
    return validate(game.own_components.with_decks(typed), game.components_model, source=source)


def _deck_of(
    cell: str, headings: set[str], decks: Mapping[str, tuple[object, dict[str, Column]]], place: str
) -> str:
    """The deck that a row names, or else the only one that has all the sheet's columns."""
    names = {_spaced(deck): deck for deck in decks}
    if cell:
        if deck := names.get(_spaced(cell)) or names.get(f"{_spaced(cell)}s"):
            return deck
        raise _fault(place + ": " + unknown_name(cell, names, tr("a deck of this game")))
    fitting = [deck for deck, (_, columns) in decks.items() if headings <= columns.keys()]
    if len(fitting) != 1:
        raise _fault(
            tr(
                '{place}: say under "{deck}" which it is among: {names}.',
                place=place,
                deck=_DECK,
                names=joined(names),
            )
        )
    return fitting[0]


def _card(
    cells: Mapping[str, str], columns: Mapping[str, Column], deck: str, place: str
) -> dict[str, Any]:
    card: dict[str, Any] = {}
    for heading, text in cells.items():
        if text == "-":
            continue
        if heading not in columns:
            raise _fault(
                tr(
                    '{place}: {spaced} have no "{heading}". Leave it empty.',
                    place=place,
                    spaced=_spaced(deck),
                    heading=heading,
                )
            )
        (*within, name), shape = columns[heading]
        (card.setdefault(within[0], {}) if within else card)[name] = _value(text, shape)
    return card


def _value(text: str, shape: Shape) -> object:
    parts = [part.strip() for part in re.split("[,;+]", text) if part.strip()]
    match shape:
        case "tick" | "marks" if tidy(text) in _TICKS | _CROSSES:
            return tidy(text) in _TICKS
        case "word":
            return _spaced(text).replace(" ", "_")
        case "list" | "marks":
            return parts
        case "counts":
            counts: dict[str, int] = {}
            for part in parts:
                count, what = found.groups() if (found := _COUNT.fullmatch(part)) else ("1", part)
                counts[tidy(what)] = counts.get(tidy(what), 0) + int(count)
            return counts
    return re.sub(r"^[−–](?=\d+$)", "-", " ".join(text.split()))


def _cell(card: Mapping[str, Any], column: Column) -> str:
    value: Any = card
    for name in column.path:
        value = (value or {}).get(name)
    if isinstance(value, dict):
        return ", ".join(f"{count} {what}" for what, count in value.items() if count)
    if isinstance(value, bool):
        return "yes" if value else ""
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def _heading(text: str) -> str:
    heading = _spaced(text).removesuffix(" kind").removesuffix(":")
    return _SYNONYMS.get(heading, heading)


def _spaced(text: str) -> str:
    return tidy(re.sub(r"[_.\-]", " ", text))


def _fault(message: str) -> MagicfoldError:
    return MagicfoldError(message, code="bad_data_file")
