"""A carpet: its layout, and what each of its cells looks like."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from magicfold.box import carpet_file
from magicfold.box.cell_picture import CellPicture
from magicfold.box.design import Design
from magicfold.card import Card
from magicfold.errors import LimitError, MagicfoldError
from magicfold.face import Face
from magicfold.files.storage import write_atomically
from magicfold.icon import Icon
from magicfold.layout import CardLike, Layout
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.solver.face_list import FaceList

__all__ = ["Carpet", "CellPicture"]

_PRINT_SHARES = (1, 0.8, 0.64, 0.5, 0.4)
_NOTEBOOK_CELL = 90  # pixels

_in_memory: "WeakValueDictionary[int, Carpet]" = WeakValueDictionary()


@dataclass(frozen=True)
class Carpet:
    """All that is needed to read a cloth in a photo, and to print its cards.

    `is_own` marks magicfold's own carpet, which is drawn rather than enrolled. The reader goes by
    `pictures` alone. For print, a designed carpet also has its `design`, and an enrolled one may
    have `prints`: a larger picture of each cell.
    """

    name: str
    layout: Layout
    pictures: tuple[CellPicture, ...] = field(repr=False)
    is_own: bool = field(default=False, kw_only=True)
    design: Design | None = field(default=None, kw_only=True, repr=False, hash=False)
    prints: tuple[CellPicture, ...] = field(default=(), kw_only=True, repr=False, hash=False)

    def __post_init__(self) -> None:
        pictures = tuple(self.pictures)
        if len(pictures) > carpet_file.MAX_PICTURES:
            raise LimitError(
                tr(
                    "A carpet holds at most {max_pictures} cell pictures, not {number}. Enroll "
                    "from fewer photos.",
                    max_pictures=carpet_file.MAX_PICTURES,
                    number=len(pictures),
                ),
                code="carpet_too_large",
            )
        icons = self.layout.icons
        if not all(0 <= picture.cell < len(icons) for picture in (*pictures, *self.prints)):
            raise MagicfoldError(tr("A picture is of a cell that the layout does not have."))
        if unseen := set(icons) - {icons[picture.cell] for picture in pictures}:
            raise MagicfoldError(
                tr("The carpet has no picture of {icon}.", icon=min(unseen, key=str))
            )
        if self.design and not self.design.fits(self.layout):
            raise MagicfoldError(tr("The design has other colors or symbols than the layout."))
        room = carpet_file.picture_room(self.layout, self.design)
        if _size(pictures) > room:
            pictures = tuple(picture.within(room // len(pictures)) for picture in pictures)
        object.__setattr__(self, "pictures", pictures)
        object.__setattr__(self, "prints", _fitted(tuple(self.prints), room - _size(pictures)))
        _in_memory[id(self)] = self

    @cached_property
    def fingerprint(self) -> str:
        """Tells this layout and these pictures from any others, whatever the carpet is named."""
        digest = hashlib.sha256(str(self.layout).encode())
        for picture in self.pictures:
            digest.update(f"\n{picture.cell} {picture.photo} {len(picture.jpeg)}\n".encode())
            digest.update(picture.jpeg)
        return digest.hexdigest()[:24]

    def card(self, text: CardLike) -> Card:
        """The card that `text` names, in this carpet's colors and symbols."""
        return self.layout.card(text)

    def face(self, text: str) -> Face:
        """The face that `text` names, in this carpet's icons."""
        return self.layout.face(text)

    def faces(self) -> "FaceList":
        """Every face that this carpet can show."""
        from magicfold.solver.face_list import list_faces

        return list_faces(self.layout)

    def picture(self, cell: int | Icon) -> CellPicture:
        """The first picture of a cell number, or of any cell that shows its icon."""
        icons = self.layout.icons
        icon = cell if isinstance(cell, Icon) else icons[cell]
        alike = [picture for picture in self.pictures if icons[picture.cell] == icon]
        if not alike:
            raise MagicfoldError(
                tr('"{icon}" is not on this carpet.', icon=icon), code="unknown_icon"
            )
        return min(alike, key=lambda picture: (picture.cell != cell, picture.photo))

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The carpet with new names for some colors or symbols, as in `{"palace": "castle"}`.

        Its decks, and the codes of the cards that were printed for it, keep working.
        """
        from magicfold.renaming import renamed

        if self.is_own:
            raise MagicfoldError(
                tr(
                    "magicfold's own carpet keeps its names. Design a carpet of your own, and "
                    "rename that."
                ),
                code="own_carpet",
            )
        return self.named_as(renamed(self.layout, names))

    def named_as(self, layout: Layout) -> Self:
        """The carpet with the names that `layout` has for the same cells."""
        design = self.design and self.design.renamed(self.layout, layout)
        return replace(self, layout=layout, design=design)

    def to_bytes(self) -> bytes:
        """The content of a `.carpet` file."""
        return carpet_file.pack(
            carpet_file.Contents(
                self.name, self.layout, self.pictures, self.is_own, self.design, self.prints
            )
        )

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a `.carpet` file, whole or not at all."""
        write_atomically(path, self.to_bytes(), overwrite=overwrite)

    @classmethod
    def from_bytes(cls, data: bytes, *, label: str = tr("The carpet file")) -> Self:
        """Open the content of a `.carpet` file; `label` names it in a refusal."""
        name, layout, pictures, is_own, design, prints = carpet_file.unpack(data, label)
        try:
            return cls(name, layout, pictures, is_own=is_own, design=design, prints=prints)
        except MagicfoldError as error:
            raise carpet_file.damaged(label, error.message) from error

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a `.carpet` file."""
        return cls.from_bytes(carpet_file.read(Path(path)), label=f'"{os.fspath(path)}"')

    def __str__(self) -> str:
        return str(self.layout)

    def _repr_svg_(self) -> str:
        from magicfold.art.drawing.shapes import Bitmap, Drawing, place
        from magicfold.art.drawing.svg import to_svg

        rows, columns, side = self.layout.rows, self.layout.columns, _NOTEBOOK_CELL
        cells = tuple(
            place(Bitmap(self.picture(n).jpeg, side), n % columns * side, n // columns * side)
            for n in range(rows * columns)
        )
        return to_svg(Drawing(columns * side, rows * side, cells, self.name))


def carpets_in_memory() -> list[Carpet]:
    """The carpets that the program still holds, oldest first."""
    return list(_in_memory.values())


def _size(pictures: tuple[CellPicture, ...]) -> int:
    return sum(len(picture.jpeg) for picture in pictures)


def _fitted(prints: tuple[CellPicture, ...], room: int) -> tuple[CellPicture, ...]:
    """As sharp as the file has room for; none if they would be no better than the reader's."""
    if _size(prints) <= room:
        return prints
    for share in _PRINT_SHARES:
        if _size(smaller := tuple(picture.reduced(share) for picture in prints)) <= room:
            return smaller
    return ()
