"""A face: what a folded carpet shows from above."""

from dataclasses import dataclass

from magicfold.errors import MagicfoldError
from magicfold.icon import Icon, IconRows
from magicfold.words import Message, joined, tr


@dataclass(frozen=True)
class Face:
    """A rectangle of whole cells, row by row."""

    rows: IconRows

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(tuple(row) for row in self.rows))
        if not self.rows or not self.rows[0]:
            raise MagicfoldError(tr("A face needs at least one icon."), code="bad_face")
        widths = [len(row) for row in self.rows]
        if len(set(widths)) > 1:
            counts = joined(widths)
            raise MagicfoldError(
                tr(
                    "The rows of this face have {counts} icons. A face is a rectangle, so every "
                    "row needs the same number.",
                    counts=counts,
                ),
                code="bad_face",
            )

    @property
    def icons(self) -> tuple[Icon, ...]:
        """The icons, row by row."""
        return tuple(icon for row in self.rows for icon in row)

    @property
    def shape(self) -> tuple[int, int]:
        """The short side and the long side, in cells."""
        short, long = sorted((len(self.rows), len(self.rows[0])))
        return short, long

    def to_json(self) -> list[list[dict[str, str]]]:
        return [[icon.to_json() for icon in row] for row in self.rows]

    def in_words(self) -> Message:
        return joined(map(joined, self.rows), " / ")

    def __str__(self) -> str:
        return " / ".join(", ".join(map(str, row)) for row in self.rows)
