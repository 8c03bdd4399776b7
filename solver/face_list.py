"""Every face that a carpet can show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from magicfold.abandoning import stop_if_abandoned
from magicfold.face import Face
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.face_index import FaceIndex, Showing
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
    faces: list[ReachableFace] = []
    for shape in shapes((layout.rows, layout.columns)):
        table = FaceIndex(layout, shape, tucks=True)
        faces += with_icons(table, table.faces)
    return FaceList(tuple(faces), notice_for(layout))


def with_icons(table: FaceIndex, faces: Iterable[Showing]) -> Iterator[ReachableFace]:
    for shown in faces:
        stop_if_abandoned()
        face, cells = Face(in_rows(table.icons(shown), table.shape[1])), tuple(sorted(shown.cells))
        yield ReachableFace(face, cells, shown.via.folds, shown.via.layers, shown.ways)
