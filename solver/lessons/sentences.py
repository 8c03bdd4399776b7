"""The sentence for each step of a lesson. Each is enough to go by, with no picture."""

from collections.abc import Sequence

from magicfold.fold import Stacks, View
from magicfold.solver.folding.geometry import Move, Shape, folded_lines
from magicfold.wording import listed

TURN_OVER = "Turn the carpet over, left to right."

_NUMBERS = {2: "two", 3: "three", 4: "four"}
_Places = tuple[Sequence[int], Sequence[int]]


def fold(move: Move, shape: Shape) -> str:
    return f"Fold {_flap(move, shape)} {'behind' if move.behind else 'over'}."


def slide(move: Move, shape: Shape, layers: Stacks) -> str:
    """A flap goes in between layers."""
    landings = [stack for row in layers for stack in row if any(layer.moved for layer in stack)]
    covers = [f"the {stack[0].icon}" for stack in landings if not stack[0].moved]
    staying = f", keeping {listed(covers)} on top" if covers else ""
    weave, *others = {tuple(layer.moved for layer in stack) for stack in landings}
    depth = weave.index(True)
    if not others and all(weave[depth : depth + sum(weave)]):
        cover = "the top layer" if depth == 1 else f"the top {_NUMBERS.get(depth, depth)} layers"
        return f"Tuck {_flap(move, shape)} in under {cover}{staying}."
    return f"Tuck {_flap(move, shape)} in between the layers{staying}. {_piles(layers)}"


def rework(before: View, layers: Stacks) -> str:
    """The flaps of a folded bundle trade places."""
    changes = [
        f"the {stack[0].icon} shows in place of the {old.icon}"
        for old_row, row in zip(before, layers, strict=True)
        for old, stack in zip(old_row, row, strict=True)
        if old.cell != stack[0].cell
    ]
    places = [
        _place(y, x, (len(layers), len(row)))
        for y, row in enumerate(layers)
        for x, stack in enumerate(row)
        if any(layer.moved for layer in stack)
    ]
    result = f", so that {listed(changes)}" if changes else ""
    return (
        f"Loosen the flaps at {listed(places)} and tuck the upper one under the other, "
        f"as you would close a carton{result}. {_piles(layers)}"
    )


def pleat(before: _Places, after: _Places, layers: Stacks) -> str:
    """Several creases close at once."""
    lines = [
        f"{noun} {line} and {line + 1}"
        for noun, old, new in zip(("rows", "columns"), before, after, strict=True)
        for line, (was, now) in enumerate(
            zip(folded_lines(old), folded_lines(new), strict=True), start=1
        )
        if now and not was
    ]
    return (
        f"Pleat the cloth between the flat carpet's {'; '.join(lines)}. "
        f"{_piles(layers, every=True)}"
    )


def _piles(layers: Stacks, *, every: bool = False) -> str:
    """The order of the layers, in every pile or in those that the step changes."""
    shape = len(layers), len(layers[0])
    piles = [
        f"at {_place(y, x, shape)}, {' over '.join(str(layer.icon) for layer in stack)}"
        for y, row in enumerate(layers)
        for x, stack in enumerate(row)
        if every or any(layer.moved for layer in stack)
    ]
    return f"The layers then lie in this order: {'; '.join(piles)}."


def _flap(move: Move, shape: Shape) -> str:
    size, noun = (shape[1], "column") if move.sideways else (shape[0], "row")
    if move.depth == 1:
        return f"the {move.edge} {noun}"
    if 2 * move.depth == size:
        return f"the {move.edge} half"
    return f"the {move.edge} {_NUMBERS[move.depth]} {noun}s"


def _place(y: int, x: int, shape: Shape) -> str:
    if max(shape) > 3:
        return f"row {y + 1} column {x + 1}"
    words = [
        first if index == 0 else last if index == size - 1 else "middle"
        for index, size, first, last in (
            (y, shape[0], "top", "bottom"),
            (x, shape[1], "left", "right"),
        )
        if size > 1
    ]
    return f"the {' '.join(dict.fromkeys(words)) or 'middle'}"
