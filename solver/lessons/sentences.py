"""The sentence for each step of a lesson. Each is enough to go by, with no picture."""

from collections.abc import Sequence
from functools import reduce

from magicfold.fold import Stacks, View
from magicfold.icon import Icon
from magicfold.solver.folding.geometry import Move, Shape, folded_lines
from magicfold.words import in_words, joined, listed, sentences, tr, trc

TURN_OVER = tr("Turn the carpet over, left to right.")

_NUMBERS = {2: trc("so many", "two"), 3: trc("so many", "three"), 4: trc("so many", "four")}
_LINES = {
    "left": (tr("the left column"), tr("the left half")),
    "right": (tr("the right column"), tr("the right half")),
    "top": (tr("the top row"), tr("the top half")),
    "bottom": (tr("the bottom row"), tr("the bottom half")),
}
# By row and column: first, middle or last, or None where there is only one.
_PLACES: dict[tuple[int | None, int | None], str] = {
    (0, 0): trc("at", "the top left"),
    (0, 1): trc("at", "the top middle"),
    (0, 2): trc("at", "the top right"),
    (1, 0): trc("at", "the middle left"),
    (1, 2): trc("at", "the middle right"),
    (2, 0): trc("at", "the bottom left"),
    (2, 1): trc("at", "the bottom middle"),
    (2, 2): trc("at", "the bottom right"),
    (0, None): trc("at", "the top"),
    (2, None): trc("at", "the bottom"),
    (None, 0): trc("at", "the left"),
    (None, 2): trc("at", "the right"),
}
_Places = tuple[Sequence[int], Sequence[int]]


def fold(move: Move, shape: Shape) -> str:
    flap = _flap(move, shape)
    return (
        tr("Fold {flap} behind.", flap=flap) if move.behind else tr("Fold {flap} over.", flap=flap)
    )


def slide(move: Move, shape: Shape, layers: Stacks) -> str:
    """A flap goes in between layers."""
    landings = [stack for row in layers for stack in row if any(layer.moved for layer in stack)]
    covers = [_the(stack[0].icon) for stack in landings if not stack[0].moved]
    weave, *others = {tuple(layer.moved for layer in stack) for stack in landings}
    depth = weave.index(True)
    piles = None
    if others or not all(weave[depth : depth + sum(weave)]):
        where, piles = tr("between the layers"), _piles(layers)
    elif depth == 1:
        where = tr("under the top layer")
    else:
        where = tr("under the top {number} layers", number=_NUMBERS.get(depth, depth))
    flap = _flap(move, shape)
    tuck = (
        tr(
            "Tuck {flap} in {where}, keeping {icons} on top.",
            flap=flap,
            where=where,
            icons=listed(covers),
        )
        if covers
        else tr("Tuck {flap} in {where}.", flap=flap, where=where)
    )
    return sentences(tuck, piles)


def rework(before: View, layers: Stacks) -> str:
    """The flaps of a folded bundle trade places."""
    changes = [
        tr("the {new} shows in place of the {old}", new=stack[0].icon, old=old.icon)
        for old_row, row in zip(before, layers, strict=True)
        for old, stack in zip(old_row, row, strict=True)
        if old.cell != stack[0].cell
    ]
    places = listed(
        _place(y, x, (len(layers), len(row)))
        for y, row in enumerate(layers)
        for x, stack in enumerate(row)
        if any(layer.moved for layer in stack)
    )
    tuck = (
        tr(
            "Loosen the flaps at {places} and tuck the upper one under the other, as you would "
            "close a carton, so that {changes}.",
            places=places,
            changes=listed(changes),
        )
        if changes
        else tr(
            "Loosen the flaps at {places} and tuck the upper one under the other, as you would "
            "close a carton.",
            places=places,
        )
    )
    return sentences(tuck, _piles(layers))


def pleat(before: _Places, after: _Places, layers: Stacks) -> str:
    """Several creases close at once."""
    lines = [
        tr("columns {one} and {other}", one=line, other=line + 1)
        if sideways
        else tr("rows {one} and {other}", one=line, other=line + 1)
        for sideways, (old, new) in enumerate(zip(before, after, strict=True))
        for line, (was, now) in enumerate(
            zip(folded_lines(old), folded_lines(new), strict=True), start=1
        )
        if now and not was
    ]
    pleating = tr("Pleat the cloth between the flat carpet's {lines}.", lines=joined(lines, "; "))
    return sentences(pleating, _piles(layers, every=True))


def _piles(layers: Stacks, *, every: bool = False) -> str:
    """The order of the layers, in every pile or in those that the step changes."""

    def over(upper: str, lower: str) -> str:
        return tr("{upper} over {lower}", upper=upper, lower=lower)

    piles = [
        tr(
            "at {place}, {icons}",
            place=_place(y, x, (len(layers), len(row))),
            icons=reduce(over, (in_words(layer.icon) for layer in stack)),
        )
        for y, row in enumerate(layers)
        for x, stack in enumerate(row)
        if every or any(layer.moved for layer in stack)
    ]
    return tr("The layers then lie in this order: {piles}.", piles=joined(piles, "; "))


def _the(icon: Icon) -> str:
    return tr("the {icon}", icon=icon)


def _flap(move: Move, shape: Shape) -> str:
    line, half = _LINES[move.edge]
    if move.depth == 1:
        return line
    if 2 * move.depth == shape[move.sideways]:
        return half
    number = _NUMBERS[move.depth]
    match move.edge:
        case "left":
            return tr("the left {number} columns", number=number)
        case "right":
            return tr("the right {number} columns", number=number)
        case "top":
            return tr("the top {number} rows", number=number)
    return tr("the bottom {number} rows", number=number)


def _place(y: int, x: int, shape: Shape) -> str:
    if max(shape) > 3:
        return trc("at", "row {row} column {column}", row=y + 1, column=x + 1)
    down, across = (
        2 * index // (size - 1) if size > 1 else None
        for index, size in zip((y, x), shape, strict=True)
    )
    return _PLACES.get((down, across)) or trc("at", "the middle")
