"""The faces of one shape on one layout, indexed so that a card is answered in microseconds.

A set of faces is an int with one bit for each face. Faces are sorted easiest first, so the lowest
bit of a set is its best face.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from magicfold.abandoning import stop_if_abandoned
from magicfold.card import Card, Entry
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.solver.folding import reach
from magicfold.solver.folding.geometry import Shape
from magicfold.solver.folding.plain_folds import Reached

FaceSet = int


class Showing(NamedTuple):
    """A face of a layout. `cells` are its cell numbers row by row; `via` is its geometry."""

    shape: Shape
    cells: bytes
    via: Reached
    ways: int

    @property
    def effort(self) -> tuple[bool, int, int, int, bytes]:
        return self.via.folds is None, self.via.folds or 0, self.via.layers, -self.ways, self.cells


def showings(layout: Layout, shape: Shape, *, tucks: bool) -> Iterator[Showing]:
    """Every arrangement of this shape. Those that need a tuck come last."""
    cloth = (layout.rows, layout.columns)
    for search in (reach.by_plain_folds, reach.by_tucks_only)[: 1 + tucks]:
        for reached in search(cloth, shape):
            stop_if_abandoned()
            if layout.back is None:
                yield Showing(shape, reached.cells, reached, reached.ways)
            else:
                for cells in _both_sides(layout, shape, reached.cells):
                    yield Showing(shape, cells, reached, reached.ways)


def _both_sides(layout: Layout, shape: Shape, cells: bytes) -> tuple[bytes, bytes]:
    """What an arrangement shows, if the cloth started front up or back up.

    Each fold turns its flap over and moves every cell of it by an odd distance. So two cells show
    the same side exactly if their distances, on the flat cloth and on the face, are both even or
    both odd.
    """
    one, other = bytearray(), bytearray()
    for place, cell in enumerate(cells):
        is_odd = (sum(divmod(cell, layout.columns)) + sum(divmod(place, shape[1]))) % 2
        one.append(layout.behind(cell) if is_odd else cell)
        other.append(cell if is_odd else layout.behind(cell))
    return bytes(one), bytes(other)


class FaceIndex:
    """The faces of one shape. Arrangements of the same cells count as one face, the easiest."""

    def __init__(self, layout: Layout, shape: Shape, *, tucks: bool) -> None:
        self.layout = layout
        self.shape = shape
        self.size = shape[0] * shape[1]
        by_cells: dict[bytes, Showing] = {}
        for face in showings(layout, shape, tucks=tucks):
            cells = bytes(sorted(face.cells))
            if twin := by_cells.get(cells):
                easier = face if face.effort < twin.effort else twin
                face = easier._replace(ways=face.ways + twin.ways)
            by_cells[cells] = face
        self.faces = sorted(by_cells.values(), key=lambda face: face.effort)
        self.everything: FaceSet = (1 << len(self.faces)) - 1
        self._columns: dict[Entry, list[FaceSet]] = {}

    def icons(self, face: Showing) -> list[Icon]:
        return [self.layout.icons[cell] for cell in face.cells]

    def best(self, faces: FaceSet) -> Showing:
        """The easiest face of a set that is not empty."""
        return self.faces[(faces & -faces).bit_length() - 1]

    def members(self, faces: FaceSet) -> Iterator[Showing]:
        """The faces of a set, easiest first."""
        while faces:
            yield self.best(faces)
            faces &= faces - 1

    def ways(self, faces: FaceSet) -> int:
        """How many sequences of plain folds end in one of these faces."""
        return sum((faces & plane).bit_count() << bit for bit, plane in enumerate(self._way_bits))

    def meeting(self, card: Card, djinn: int = 0) -> FaceSet:
        """The faces that match a card of this shape with at most `djinn` Djinn."""
        demands = [entry for entry in card.entries if not entry.is_wild]
        # M5: however many Djinn there are, one demand must be truly met.
        kept = max(len(demands) - djinn, min(len(demands), 1))
        faces = 0
        for entries in combinations(demands, kept):
            faces |= self.holding(entries)
        return faces

    def holding(self, entries: Sequence[Entry]) -> FaceSet:
        """The faces that have a different cell for each of these entries."""
        by_places_taken = {0: self.everything}
        for entry in entries:
            following: dict[int, FaceSet] = {}
            for place, meets in enumerate(self._meets(entry)):
                bit = 1 << place
                for taken, faces in by_places_taken.items():
                    if not taken & bit and (still := faces & meets):
                        following[taken | bit] = following.get(taken | bit, 0) | still
            by_places_taken = following
        union = 0
        for faces in by_places_taken.values():
            union |= faces
        return union

    def _meets(self, entry: Entry) -> list[FaceSet]:
        """For each place on the face, the faces whose cell there meets the entry."""
        if entry not in self._columns:
            digits = bytes(b"01"[entry.is_met_by(icon)] for icon in self.layout.icons).ljust(256)
            flags = self._cells_last_face_first.translate(digits)
            self._columns[entry] = [
                int(flags[place :: self.size] or b"0", 2) for place in range(self.size)
            ]
        return self._columns[entry]

    @cached_property
    def _cells_last_face_first(self) -> bytes:
        return b"".join(face.cells for face in reversed(self.faces))

    @cached_property
    def _way_bits(self) -> list[FaceSet]:
        """For each binary digit, the faces whose number of ways has it."""
        ways = [face.ways for face in reversed(self.faces)]
        return [
            int("".join("01"[count >> bit & 1] for count in ways), 2)
            for bit in range(max(ways, default=0).bit_length())
        ]


@lru_cache(maxsize=48)
def face_table(layout: Layout, shape: Shape, *, tucks: bool) -> FaceIndex:
    """The table of one shape, short side first, with or without the faces that need a tuck."""
    return FaceIndex(layout, shape, tucks=tucks)
