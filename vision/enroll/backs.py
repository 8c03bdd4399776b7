"""What lies behind each cell (M23), as a photo with one column folded over tells it."""

import numpy as np

from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.models.pixels import Array, turned
from magicfold.words import sentences, tr


def folded_shapes(shape: tuple[int, int]) -> list[tuple[int, int]]:
    return [(shape[0], shape[1] - 1), (shape[0] - 1, shape[1])]


def _can_fold(layout: Layout, shown: Array) -> bool:
    """Whether folding one edge line over, with either side up, shows this grid of icons."""
    front = np.array(layout.front, object)
    behind = np.array(layout.back, object)[:, ::-1] if layout.back else front
    for upper, lower in ((front, behind), (behind[:, ::-1], front[:, ::-1])):
        for turn in range(4):
            face = np.hstack([turned(upper, turn)[:, :-2], turned(lower, turn)[:, -1:]])
            if any(np.array_equal(face, turned(shown, way)) for way in range(4)):
                return True
    return False


def choose_back(
    layout: Layout, sides: list[tuple[Array, str]], folds: list[tuple[Array, str]], *, listed: bool
) -> Layout:
    """The layout, with another back if the photos prove one.

    `sides` are flat photos that show a new arrangement, and `folds` those with a column folded
    over, each as a grid of icons and its label. A layout that the user `listed` is only checked.
    """
    if not sides and all(_can_fold(layout, shown) for shown, _ in folds):
        return layout
    if listed:
        raise MagicfoldError(
            tr(
                "The column that is folded over in {label} does not show what the layout puts "
                'behind it. List the back after a line "back:", as it looks when turned left '
                "to right.",
                label=folds[0][1],
            ),
            code="back_differs",
        )
    # With no photo of it, the back may still be the front's own print, laid another way round.
    source, turns = (sides[0][0], range(4)) if sides else (np.array(layout.front, object), range(8))
    backs = {tuple(map(tuple, turned(source, turn))) for turn in turns}
    both = [
        Layout(layout.front, b)
        for b in backs
        if (len(b), len(b[0])) == (layout.rows, layout.columns)
    ]
    fitting = [each for each in both if all(_can_fold(each, shown) for shown, _ in folds)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        wanted = tr("Add a photo with one column folded over, which shows what lies behind a cell.")
    else:
        wanted = tr(
            "Add a clear photo of the flat back, and retake the one with a column folded over."
        )
    cause = tr("The back of this carpet differs from its front.")
    raise MagicfoldError(sentences(cause, wanted), code="back_differs")
