"""Enrollment: from photos of a flat carpet to a `Carpet` that the reader can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, repeat
from math import prod

import numpy as np

from magicfold.box.carpet import Carpet, CellPicture
from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models.measures import SYMBOL
from magicfold.models.pixels import Array, turned
from magicfold.vision.enroll.backs import choose_back, folded_shapes
from magicfold.vision.enroll.flat import USUAL_SHAPE, FlatCells, flat_cells, sharp_cells
from magicfold.vision.enroll.orientation import Placement, orient, placements
from magicfold.vision.enroll.survey import survey, wrongly_joined
from magicfold.vision.enroll.upright import Upright, quarter_turns
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.identify.identity import identify
from magicfold.vision.identify.pairs import first_odds
from magicfold.words import tr

# Log odds between two pictures. Under it lies one calibration carpet in fifteen, and those few have
# a third of all unsure cells.
_CLOSE = 4.0
SAME_ART = 0.45  # the identifier's similarity of symbols; strangers' carpets have a cell under it
_LEAST_AGREEING = 0.8  # of a second photo's icons; a wrong turn of the carpet gets a few at most


@dataclass(frozen=True)
class Enrollment:
    carpet: Carpet
    warnings: tuple[str, ...]


def _pictures(cells: FlatCells, placement: Placement, photo: int) -> list[CellPicture]:
    return [CellPicture(n, photo, p) for n, p in zip(placement.cells, cells.listed, strict=True)]


def _recognize(cells: FlatCells, carpet: Carpet) -> tuple[Icon, ...] | None:
    """The icon in each cell, if this is the art that is already enrolled."""
    found = identify(cells.small, gallery_of(carpet))
    return found.likeliest if found.pairs.numbers[found.best, SYMBOL].min() > SAME_ART else None


def _nearest(icons: tuple[Icon, ...] | None, choices: list[Placement]) -> Placement | None:
    """The placement that these icons spell. Another light may shift a few of their colors."""
    if icons is None:
        return None

    def agreeing(choice: Placement) -> int:
        return sum(a == b for a, b in zip(icons, choice.icons, strict=True))

    best = max(choices, key=agreeing)
    same_symbols = all(a.symbol == b.symbol for a, b in zip(icons, best.icons, strict=True))
    return best if same_symbols and agreeing(best) >= _LEAST_AGREEING * len(icons) else None


def _self_check(carpet: Carpet) -> list[str]:
    """Name the icons whose pictures come close to each other.

    The weigher has no say here: a picture matches itself pixel for pixel, and so beats even a twin.
    """
    gallery = gallery_of(carpet)
    odds = first_odds(*gallery.similarity(gallery.symbol[:, 0], gallery.color[:, 0]))
    close = {frozenset(pair) for pair in gallery.icon_of[np.argwhere(odds > -_CLOSE)].tolist()}
    return [
        tr("The {a} and the {b} are hard to tell apart. Expect retakes where they show.", a=a, b=b)
        for (one, a), (other, b) in combinations(enumerate(gallery.icons), 2)
        if frozenset((one, other)) in close
    ]


def _perhaps_folded(cells: FlatCells, label: str) -> list[str]:
    """A fold looks like a small carpet, and with no layout nothing else says the size."""
    rows, columns = cells.shape
    if rows * columns >= prod(USUAL_SHAPE):
        return []
    return [
        tr(
            "Only {rows}×{columns} cells show in {label}, and the game's carpet has 4×4. "
            "If this is a fold, unfold it and enroll again.",
            rows=rows,
            columns=columns,
            label=label,
        )
    ]


def _front_only(name: str, cells: FlatCells, placement: Placement) -> Carpet:
    """A carpet of just the side in the first photo, to recognize the other photos by."""
    width = cells.shape[1]
    rows = tuple(placement.icons[at : at + width] for at in range(0, len(placement.icons), width))
    return Carpet(
        name, Layout(rows), tuple(CellPicture(n, 0, p) for n, p in enumerate(cells.listed))
    )


def enroll(
    images_rgb: Sequence[Array],
    labels: Sequence[str],
    *,
    name: str,
    layout: Layout | None = None,
    symbols: Sequence[str] = (),
    colors: Sequence[str] | None = None,
    orientation: str | None = None,
    upright: Upright | None = None,
    full_rgb: Array | None = None,
) -> Enrollment:
    """The first photo shows the flat carpet. The others show it flat again, on either side, or
    with one edge column folded over. `labels` name the photos in messages. `full_rgb` is the first
    photo at full size, for print.
    """
    listed = layout is not None
    first = flat_cells(images_rgb[0], [(layout.rows, layout.columns)] if layout else [], labels[0])
    warnings = list(first.warnings)
    if layout is None:
        groups = survey(first)
        layout = groups.layout(symbols, colors)
        warnings += _perhaps_folded(first, labels[0]) + wrongly_joined(groups, symbols)
        placement = placements(layout, first.shape)[0]
    else:
        placement, notes = orient(first, placements(layout, first.shape), orientation, labels[0])
        warnings += notes
    turns = quarter_turns(first, [icon.symbol for icon in placement.icons], upright)
    sharp = [] if full_rgb is None else sharp_cells(first, full_rgb)
    prints = tuple(map(CellPicture, placement.cells, repeat(0), map(turned, sharp, turns)))
    stood = np.array(list(map(turned, first.listed, turns)))
    first = FlatCells(stood.reshape(first.pictures.shape))
    known = _front_only(name, first, placement)
    photos, strange_sides, folds = [(first, placement)], [], []
    for image, label in zip(images_rgb[1:], labels[1:], strict=True):
        cells = flat_cells(image, [first.shape, *folded_shapes(first.shape)], label)
        warnings += cells.warnings
        icons = _recognize(cells, known)
        if sorted(cells.shape) != sorted(first.shape):
            folds.append((cells, label))
        elif same := _nearest(icons, choices := placements(layout, cells.shape)):
            photos.append((cells, same))
        elif icons and not listed:
            strange_sides.append((cells, np.array(icons, object).reshape(cells.shape), label))
        else:
            photos.append((cells, _other_art(cells, choices, placement, label)))

    def assembled() -> Carpet:
        assert layout is not None
        pictures = [p for number, photo in enumerate(photos) for p in _pictures(*photo, number)]
        if layout.back and set(layout.icons) - {layout.icons[p.cell] for p in pictures}:
            message = tr("The layout lists other icons on the back. Add a photo of each side.")
            raise MagicfoldError(message, code="back_needed")
        return Carpet(name, layout, tuple(pictures), prints=prints)

    shown = [(_grid(cells, assembled(), label), label) for cells, label in folds]
    found = choose_back(
        layout, [(icons, label) for _, icons, label in strange_sides], shown, listed=listed
    )
    if found != layout:
        layout = found
        warnings.append(
            tr("The back of this carpet differs from its front. Both sides are enrolled.")
        )
    for cells, grid, label in strange_sides:
        side = _nearest(tuple(grid.ravel()), placements(layout, cells.shape))
        if side is None:
            raise MagicfoldError(
                tr("{label} shows neither side of this carpet.", label=label), code="other_carpet"
            )
        photos.append((cells, side))
    carpet = assembled()
    return Enrollment(carpet, tuple(warnings + _self_check(carpet)))


def _grid(cells: FlatCells, carpet: Carpet, label: str) -> Array:
    if (icons := _recognize(cells, carpet)) is None:
        message = tr(
            "The icons in {label} are not all known from the flat photos. Add one of the back.",
            label=label,
        )
        raise MagicfoldError(message, code="other_carpet")
    return np.array(icons, object).reshape(cells.shape)


def _other_art(
    cells: FlatCells, choices: list[Placement], first: Placement, label: str
) -> Placement:
    """Place a photo that does not look like the first. Only a listed back may look different."""
    other_side = [choice for choice in choices if not set(choice.cells) & set(first.cells)]
    if not other_side:
        raise MagicfoldError(
            tr(
                "{label} does not show the same carpet as the first photo. If it shows a back "
                'that differs, list that in the layout, after a line "back:".',
                label=label,
            ),
            code="other_carpet",
        )
    return orient(cells, other_side, None, label)[0]
