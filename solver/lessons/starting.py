"""The sentence that opens every lesson: how to lay a cloth that has no mark for front or top."""

from functools import lru_cache
from itertools import product

from magicfold.icon import Icon
from magicfold.layout import Layout, listings
from magicfold.words import listed, tr, trn


@lru_cache(maxsize=16)
def start_sentence(layout: Layout) -> str:
    """Names the first two cells, and where icons repeat, as many more as leave only one way."""
    # Of the sixteen listings, a real cloth can lie in half: it cannot be mirrored in place.
    ways = [way for n, way in enumerate(listings(layout)) if n % 2 == n // 8 and way != layout]
    rivals = [way for way in ways if way.icons[0] == layout.icons[0]]
    clues = [tr("the {icon} top left", icon=layout.icons[0])]
    if layout.rows * layout.columns > 1:
        y, x = (0, 1) if layout.columns > 1 else (1, 0)
        second = layout.front[y][x]
        clues.append(
            tr("the {icon} to its right", icon=second)
            if x
            else tr("the {icon} below it", icon=second)
        )
        rivals = [way for way in rivals if _icon(way, y, x, False) == layout.front[y][x]]
    if any(way.columns != layout.columns for way in rivals):
        clues.append(trn("{count} cell across", "{count} cells across", layout.columns))
        rivals = [way for way in rivals if way.columns == layout.columns]
    for under, y, x in product((False, True), range(layout.rows), range(layout.columns)):
        icon = _icon(layout, y, x, under)
        alike = [way for way in rivals if _icon(way, y, x, under) == icon]
        if len(alike) < len(rivals):
            clues.append(
                tr("the {icon} under row {row} column {column}", icon=icon, row=y + 1, column=x + 1)
                if under
                else tr(
                    "the {icon} in row {row} column {column}", icon=icon, row=y + 1, column=x + 1
                )
            )
            rivals = alike
    return tr(
        "Lay the carpet flat with {clues}. You may have to turn it over.", clues=listed(clues)
    )


def _icon(layout: Layout, y: int, x: int, under: bool) -> Icon | None:
    if y >= layout.rows or x >= layout.columns:
        return None
    cell = y * layout.columns + x
    return layout.icons[layout.behind(cell) if under else cell]
