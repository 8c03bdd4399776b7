"""What python-calamine does not tell of a workbook: what is hidden or broken, and how far it runs.

Rows and columns count from 0.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from zipfile import ZipFile

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Cell = tuple[int, int]

_REFERENCE = re.compile(r"([A-Z]{1,3})\d+")
_TRUE = ("1", "true")


@dataclass
class SheetMarks:
    """`unsaved` holds formulas with no result in the file. `merges` has first and last cells."""

    height: int = 0
    width: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    errors: dict[Cell, str] = field(default_factory=dict)
    unsaved: set[Cell] = field(default_factory=set)
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)

    def reach(self, height: int, width: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)


def xlsx_marks(archive: ZipFile) -> Iterator[tuple[str, SheetMarks]]:
    """Of each visible sheet, by name."""
    links = [
        link for _, link, _ in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    ]
    parts = {link["Id"]: posixpath.join("/xl", link["Target"]) for link in links}
    book = [
        (tag, said) for tag, said, _ in _elements(archive, "xl/workbook.xml", "sheet", "calcPr")
    ]
    # Programs that cannot calculate write 0 for each result, and ask Excel to work them all out.
    zero_is_unsaved = any(said.get("fullCalcOnLoad") in _TRUE for _, said in book)
    for tag, said in book:
        if tag == "sheet" and said.get("state", "visible") == "visible":
            part = posixpath.normpath(parts[said["id"]]).lstrip("/")
            yield said["name"], _xlsx_sheet(archive, part, zero_is_unsaved)


def _xlsx_sheet(archive: ZipFile, part: str, zero_is_unsaved: bool) -> SheetMarks:
    marks, row = SheetMarks(), -1
    for tag, said, element in _elements(archive, part, "col", "row"):
        is_hidden = said.get("hidden") in _TRUE
        if tag == "col":
            marks.hidden_columns += [range(int(said["min"]) - 1, int(said["max"]))] * is_hidden
            continue
        row, column = int(said.get("r", row + 2)) - 1, -1
        marks.hidden_rows += [range(row, row + 1)] * is_hidden
        for cell in element:
            at = _position(reference) if (reference := cell.get("r")) else (row, column + 1)
            column = at[1]
            if held := {_bare(child.tag): child.text for child in cell}:
                marks.reach(at[0] + 1, column + 1)
                value, kind = held.get("v"), cell.get("t")
                is_open = zero_is_unsaved if value == "0" else not value and kind != "str"
                if kind == "e":
                    marks.errors[at] = value or "#N/A"
                elif "f" in held and is_open:
                    marks.unsaved.add(at)
    return marks


def _position(reference: str) -> Cell:
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError("not a cell")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(found[1][::-1]))
    return int(reference[found.end(1) :]) - 1, column - 1


def ods_marks(archive: ZipFile) -> Iterator[tuple[str, SheetMarks]]:
    """Of every sheet, by name: python-calamine loads the hidden ones too."""
    marks, rows, columns = SheetMarks(), range(0), range(0)
    for tag, said, element in _elements(
        archive, "content.xml", "table", "table-column", "table-row"
    ):
        is_hidden = said.get("visibility", "visible") != "visible"
        if tag == "table":
            yield said["name"], marks
            marks, rows, columns = SheetMarks(), range(0), range(0)
        elif tag == "table-column":
            columns = _following(columns, said.get("number-columns-repeated"))
            marks.hidden_columns += [columns] * is_hidden
        else:
            rows = _following(rows, said.get("number-rows-repeated"))
            marks.hidden_rows += [rows] * is_hidden
            _mark_ods_cells(marks, element, rows)


def _mark_ods_cells(marks: SheetMarks, row: "Element", rows: range) -> None:
    columns = range(0)
    for cell in row:
        said = _attributes(cell)
        columns = _following(columns, said.get("number-columns-repeated"))
        at = rows.start, columns.start
        if len(cell) or said.keys() & {"value-type", "value", "formula"}:
            marks.reach(rows.stop, columns.stop)
        if said.get("value-type") == "error":
            marks.errors[at] = "".join(cell.itertext())
        elif "formula" in said and "value-type" not in said and not len(cell):
            marks.unsaved.add(at)
        if (span := int(said.get("number-rows-spanned", 1))) > 1:
            marks.merges.append((at, (rows.start + span - 1, columns.start)))


def _following(before: range, repeats: str | None) -> range:
    return range(before.stop, before.stop + max(1, int(repeats or 1)))


def _elements(
    archive: ZipFile, part: str, *tags: str
) -> Iterator[tuple[str, dict[str, str], "Element"]]:
    """Each element with one of these tags as it ends, whatever its namespace."""
    from xml.etree.ElementTree import iterparse  # late, so that no other start pays for it

    with archive.open(part) as file:
        for _, element in iterparse(file):
            if (tag := _bare(element.tag)) in tags:
                yield tag, _attributes(element), element
                element.clear()


def _attributes(element: "Element") -> dict[str, str]:
    return {_bare(name): value for name, value in element.items()}


def _bare(name: str) -> str:
    return name.rpartition("}")[2]
