"""Every face that a carpet can show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from magicfold.face import Face
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.face_index import FaceIndex
from magicfold.solver.folding.geometry import in_rows, shapes


@dataclass(frozen=True, slots=True)
class ReachableFace:
    """A face, with the fewest plain folds that show it, or None if it needs a tuck.

    `layers` is the thickest stack of that bundle. `ways` counts the sequences of plain folds, of
    any length, that end with these cells on top.
    """

    face: Face
    cell_numbers: tuple[int, ...]
    folds: int | None
    layers: int
    ways: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.face.shape

    def to_json(self) -> dict[str, Any]:
        return {
            "shape": list(self.shape),
            "cell_numbers": list(self.cell_numbers),
            "folds": self.folds,
            "layers": self.layers,
            "ways": self.ways,
            "face": str(self.face),
        }


@dataclass(frozen=True)
class FaceList:
    """One face for each shape and set of cells, smallest first, then easiest first."""

    faces: tuple[ReachableFace, ...]
    notice: str | None = None

    def __iter__(self) -> Iterator[ReachableFace]:
        return iter(self.faces)

    def __len__(self) -> int:
        return len(self.faces)

    def to_json(self) -> dict[str, Any]:
        return {"faces": [face.to_json() for face in self.faces], "notice": self.notice}


def list_faces(layout: Layout) -> FaceList:
    faces = []
    for shape in shapes((layout.rows, layout.columns)):
        table = FaceIndex(layout, shape, tucks=True)
        for shown in table.faces:
            face = Face(in_rows(table.icons(shown), shape[1]))
            cells = tuple(sorted(shown.cells))
            faces.append(ReachableFace(face, cells, shown.via.folds, shown.via.layers, shown.ways))
    return FaceList(tuple(faces), notice_for(layout))
