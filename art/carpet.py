"""A carpet: its layout, and what each of its cells looks like."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from magicfold.art import carpet_file
from magicfold.art.cell_picture import CellPicture
from magicfold.card import Card
from magicfold.errors import LimitError, MagicfoldError
from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.storage import write_atomically

if TYPE_CHECKING:
    from magicfold.solver.face_list import FaceList

__all__ = ["Carpet", "CellPicture"]


@dataclass(frozen=True)
class Carpet:
    """All that is needed to read a cloth in a photo, and to print its cards.

    `is_own` marks magicfold's own carpet, which is drawn rather than enrolled.
    """

    name: str
    layout: Layout
    pictures: tuple[CellPicture, ...] = field(repr=False)
    is_own: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        pictures = tuple(self.pictures)
        if len(pictures) > carpet_file.MAX_PICTURES:
            raise LimitError(
                f"A carpet holds at most {carpet_file.MAX_PICTURES} cell pictures, not "
                f"{len(pictures)}. Enroll from fewer photos.",
                code="carpet_too_large",
            )
        icons = self.layout.icons
        if not all(0 <= picture.cell < len(icons) for picture in pictures):
            raise MagicfoldError("A picture is of a cell that the layout does not have.")
        if unseen := set(icons) - {icons[picture.cell] for picture in pictures}:
            raise MagicfoldError(f"The carpet has no picture of {min(map(str, unseen))}.")
        if sum(len(picture.jpeg) for picture in pictures) > carpet_file.PICTURE_BYTES:
            share = carpet_file.PICTURE_BYTES // len(pictures)
            pictures = tuple(picture.within(share) for picture in pictures)
        object.__setattr__(self, "pictures", pictures)

    @cached_property
    def fingerprint(self) -> str:
        """Tells this layout and these pictures from any others, whatever the carpet is named."""
        digest = hashlib.sha256(str(self.layout).encode())
        for picture in self.pictures:
            digest.update(f"\n{picture.cell} {picture.photo} {len(picture.jpeg)}\n".encode())
            digest.update(picture.jpeg)
        return digest.hexdigest()[:24]

    def card(self, text: str) -> Card:
        """The card that `text` names, in this carpet's colors and symbols."""
        return self.layout.card(text)

    def face(self, text: str) -> Face:
        """The face that `text` names, in this carpet's icons."""
        return self.layout.face(text)

    def faces(self, *, tucks: bool = False) -> "FaceList":
        """Every face that this carpet can show. `tucks` has them searched past 16 cells too."""
        from magicfold.solver.face_list import list_faces

        return list_faces(self.layout, tucks=tucks)

    def picture(self, cell: int | Icon) -> CellPicture:
        """The first picture of a cell number, or of any cell that shows its icon."""
        icons = self.layout.icons
        icon = cell if isinstance(cell, Icon) else icons[cell]
        alike = [picture for picture in self.pictures if icons[picture.cell] == icon]
        if not alike:
            raise MagicfoldError(f'"{icon}" is not on this carpet.', code="unknown_icon")
        return min(alike, key=lambda picture: (picture.cell != cell, picture.photo))

    def to_bytes(self) -> bytes:
        """The content of a `.carpet` file."""
        return carpet_file.pack(self.name, self.layout, self.pictures, is_own=self.is_own)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a `.carpet` file, whole or not at all."""
        write_atomically(path, self.to_bytes(), overwrite=overwrite)

    @classmethod
    def from_bytes(cls, data: bytes, *, label: str = "The carpet file") -> Self:
        """Open the content of a `.carpet` file; `label` names it in a refusal."""
        name, layout, pictures, is_own = carpet_file.unpack(data, label)
        try:
            return cls(name, layout, pictures, is_own=is_own)
        except MagicfoldError as error:
            raise carpet_file.damaged(label, error.message) from error

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a `.carpet` file."""
        return cls.from_bytes(carpet_file.read(Path(path)), label=f'"{os.fspath(path)}"')

    def __str__(self) -> str:
        return str(self.layout)
