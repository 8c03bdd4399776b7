"""Groups a flat carpet's cells by color and by symbol, so that each needs naming only once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models.pixels import Array
from magicfold.names import loose, quoted
from magicfold.vision.enroll.color_names import color_names
from magicfold.vision.enroll.distances import cell_distances
from magicfold.vision.enroll.flat import FlatCells
from magicfold.vision.enroll.preview import namings_preview, png
from magicfold.words import tr
from magicfold.words.messages import named

# Distances under the first of each pair are always one group, and over the second never.
_COLOR_RANGE, _SYMBOL_RANGE = (0.15, 0.42), (0.15, 0.6)
_SAME_PICTURE = 0.22


@dataclass(frozen=True, eq=False)
class Survey:
    """A flat carpet whose symbols wait for names. Groups are numbered in reading order."""

    cells: FlatCells
    colors: tuple[str, ...]  # a guessed name for each color
    color_of: tuple[int, ...]  # for each cell, row by row
    symbol_of: tuple[int, ...]
    symbol_distances: Array | None = field(default=None, repr=False)  # between cells

    @property
    def symbol_count(self) -> int:
        return max(self.symbol_of) + 1

    def preview_png(self) -> bytes:
        """The carpet, with each cell's color name and its symbol's number, from 1."""
        pairs = zip(self.color_of, self.symbol_of, strict=True)
        labels = [f"{named(self.colors[color], None)} #{symbol + 1}" for color, symbol in pairs]
        return namings_preview(
            self.cells.pictures, {tr("Name symbols #1 to #{last}", last=self.symbol_count): labels}
        )

    def symbol_png(self, symbol: int) -> bytes:
        """The first cell that shows a symbol, counted from 0."""
        return png(self.cells.listed[self.symbol_of.index(symbol)])

    def layout(self, symbols: Sequence[str], colors: Sequence[str] | None = None) -> Layout:
        """The layout with these names. Giving two groups one name joins them.

        The one color "none" makes a carpet of symbols alone.
        """
        colors = colors or self.colors
        if [loose(color) for color in colors] == ["none"]:
            colors = [""] * len(self.colors)
        if len(symbols) != self.symbol_count:
            message = tr(
                "The photo shows {shown} different symbols, but {given} were named.",
                shown=self.symbol_count,
                given=len(symbols),
            )
            raise MagicfoldError(message, code="wrong_name_count")
        if len(colors) != len(self.colors):
            message = tr(
                "The photo shows {shown} different colors, but {given} were named.",
                shown=len(self.colors),
                given=len(colors),
            )
            raise MagicfoldError(message, code="wrong_name_count")
        icons = [
            Icon(colors[c], symbols[s]) for c, s in zip(self.color_of, self.symbol_of, strict=True)
        ]
        width = self.cells.shape[1]
        return Layout(tuple(tuple(icons[at : at + width]) for at in range(0, len(icons), width)))


def wrongly_joined(found: Survey, symbols: Sequence[str]) -> list[str]:
    """A warning for every two groups that were given one name, yet look unlike."""
    warnings: list[str] = []
    for (one, name), (other, second) in combinations(enumerate(symbols), 2):
        if found.symbol_distances is not None and loose(name) == loose(second):
            cells = np.ix_(np.equal(found.symbol_of, one), np.equal(found.symbol_of, other))
            if found.symbol_distances[cells].min() > _SYMBOL_RANGE[1] / 2:
                warnings.append(
                    tr(
                        "Symbols #{one} and #{other} look different, but both are named {name}. "
                        "Either will meet a card that asks for it.",
                        one=one + 1,
                        other=other + 1,
                        name=quoted(name),
                    )
                )
    return warnings


def _groups(distance: Array, bounds: tuple[float, float]) -> tuple[int, ...]:
    """Cluster, and cut the tree in its widest gap."""
    tree = linkage(squareform(distance, checks=False), "average")
    heights = np.concatenate([[bounds[0]], tree[:, 2].clip(*bounds), [bounds[1]]])
    widest = int(np.diff(np.log(heights)).argmax())
    labels = fcluster(tree, heights[widest : widest + 2].mean(), "distance").tolist()
    order = list(dict.fromkeys(labels))
    return tuple(order.index(label) for label in labels)


def survey(cells: FlatCells) -> Survey:
    if min(cells.shape) < 2:
        rows, columns = cells.shape
        message = tr(
            "Only {rows}×{columns} cells show. Unfold the carpet, and photograph all of it.",
            rows=rows,
            columns=columns,
        )
        raise MagicfoldError(message, code="wrong_grid")
    alike = cell_distances(cells)
    color_of = _groups(alike.color, _COLOR_RANGE)
    grounds = [
        np.median(alike.grounds_rgb[np.equal(color_of, n)], 0) for n in range(max(color_of) + 1)
    ]
    # Two cells of one color and one symbol are the same picture. If they are not, their symbols
    # differ, however alike they look on other colors.
    apart = np.equal.outer(color_of, color_of) & (alike.symbol > _SAME_PICTURE)
    symbol_of = _groups(alike.symbol + 2 * apart, _SYMBOL_RANGE)
    return Survey(cells, color_names(np.array(grounds)), color_of, symbol_of, alike.symbol)
