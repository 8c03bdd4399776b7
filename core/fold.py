"""Folds, and lessons made of them: all that a picture or an animation of a step needs."""

from dataclasses import dataclass
from typing import Any, Literal

from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.notebook import svg_of
from magicfold.words import joined, listed, tr

Edge = Literal["left", "right", "top", "bottom"]

_MOST_CELLS_NAMED = 4  # of a larger face, a step names only the line at the fold


@dataclass(frozen=True)
class Layer:
    """One cell of the cloth as it lies now.

    `cell` and `icon` are those of the side that faces up. The picture is the flat cell's, mirrored
    left to right if `mirrored_x` and top to bottom if `mirrored_y`. `moved` marks the flap of the
    step that led here.
    """

    cell: int
    icon: Icon
    mirrored_x: bool = False
    mirrored_y: bool = False
    moved: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.cell,
            **self.icon.to_json(),
            "mirrored_x": self.mirrored_x,
            "mirrored_y": self.mirrored_y,
            "moved": self.moved,
        }


# Rows of the cells that show from above.
View = tuple[tuple[Layer, ...], ...]
# Rows of whole stacks, each with its top layer first.
Stacks = tuple[tuple[tuple[Layer, ...], ...], ...]


@dataclass(frozen=True)
class Step:
    """One thing to do with the carpet, which is never rotated on the table.

    `fold`: the `count` rows or columns at `edge` turn about their inner line, with all their
    layers, and land on top of the rest, or underneath if `behind`. The flap is at most half.
    `tuck`: the same, but the flap slides between layers, as `layers` shows. A tuck with no `edge`
    closes several creases at once.
    `turn_over`: the carpet is turned over left to right, which does not count as a fold.
    """

    kind: Literal["fold", "tuck", "turn_over"]
    sentence: str
    before: View
    layers: Stacks
    edge: Edge | None = None
    count: int = 0
    behind: bool = False

    @property
    def after(self) -> View:
        return tuple(tuple(stack[0] for stack in row) for row in self.layers)

    @property
    def shows(self) -> str:
        """The sentence that says what shows afterwards, by which a person checks the step."""
        rows = [[layer.icon for layer in row] for row in self.after]
        if len(rows) * len(rows[0]) <= _MOST_CELLS_NAMED:
            top, *lower = map(listed, rows)
            for row in lower:
                top = tr("{upper} above {lower}", upper=top, lower=row)
            return tr("Now it shows {icons}.", icons=top)
        edge = self.edge or "top"
        lines = list(zip(*rows, strict=True)) if self.axis == "vertical" else rows
        icons = listed(lines[0 if edge in ("left", "top") else -1])
        return {
            "left": tr("Now the left column shows {icons}.", icons=icons),
            "right": tr("Now the right column shows {icons}.", icons=icons),
            "top": tr("Now the top row shows {icons}.", icons=icons),
            "bottom": tr("Now the bottom row shows {icons}.", icons=icons),
        }[edge]

    @property
    def axis(self) -> Literal["vertical", "horizontal"] | None:
        """The direction in which the fold line runs."""
        if self.edge is None:
            return None
        return "vertical" if self.edge in ("left", "right") else "horizontal"

    @property
    def line(self) -> int | None:
        """How many cells of `before` lie to the left of the fold line, or above it."""
        if self.edge is None:
            return None
        size = len(self.before[0]) if self.axis == "vertical" else len(self.before)
        return self.count if self.edge in ("left", "top") else size - self.count

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "sentence": self.sentence,
            "shows": self.shows,
            "edge": self.edge,
            "count": self.count,
            "behind": self.behind,
            "axis": self.axis,
            "line": self.line,
            "before": _view_json(self.before),
            "after": _view_json(self.after),
            "layers": [_view_json(row) for row in self.layers] if self.kind == "tuck" else None,
        }

    def __str__(self) -> str:
        return f"{self.sentence} {self.shows}"


@dataclass(frozen=True)
class Lesson:
    """One way from the flat carpet, front up, to a face. `result` is what shows at the end.

    `start` is the sentence that says how to lay the carpet, which has no mark for front or top.
    """

    steps: tuple[Step, ...]
    result: View
    start: str = ""

    @property
    def face(self) -> Face:
        return Face(tuple(tuple(layer.icon for layer in row) for row in self.result))

    @property
    def cell_numbers(self) -> tuple[int, ...]:
        return tuple(sorted(layer.cell for row in self.result for layer in row))

    @property
    def folds(self) -> int | None:
        """The number of plain folds, or None if a tuck is needed."""
        kinds = [step.kind for step in self.steps]
        return None if "tuck" in kinds else kinds.count("fold")

    def to_json(self) -> dict[str, Any]:
        return {
            "face": str(self.face),
            "folds": self.folds,
            "cell_numbers": list(self.cell_numbers),
            "start": self.start,
            "steps": [step.to_json() for step in self.steps],
            "result": _view_json(self.result),
        }

    def __str__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self.steps, start=1)]
        return str(joined([self.start, *(lines or [tr("Leave the carpet flat.")])], "\n"))

    def _repr_svg_(self) -> str | None:
        return svg_of(self)


def _view_json(view: View) -> list[list[dict[str, Any]]]:
    return [[layer.to_json() for layer in row] for row in view]
