"""Turns a flat carpet's cell pictures so that each symbol stands upright on cards and screens."""

from collections.abc import Mapping, Sequence

import numpy as np

from magicfold.errors import MagicfoldError
from magicfold.names import loose, quoted
from magicfold.vision.enroll.flat import FlatCells
from magicfold.vision.identify.gallery import embed_turns
from magicfold.words import tr

Upright = int | Mapping[str, int]


def quarter_turns(cells: FlatCells, symbols: Sequence[str], upright: Upright | None) -> list[int]:
    """Clockwise, for each cell; `symbols` names theirs.

    `upright` gives the degrees for the first cell of a symbol, or of every symbol. The symbol's
    other cells may be printed any way round, so each is turned to look like the first.
    """
    degrees = dict.fromkeys(symbols, upright) if isinstance(upright, int) else upright or {}
    named = {loose(symbol): symbol for symbol in symbols}
    turns = [0] * len(symbols)
    vectors = embed_turns(cells.small)[0][:, :4] if degrees else np.empty(0)
    for name, angle in degrees.items():
        if (symbol := named.get(loose(name))) is None:
            known = ", ".join(named.values())
            message = tr(
                "{name} cannot be set upright: the symbols are {known}.",
                name=quoted(name),
                known=known,
            )
            raise MagicfoldError(message, code="unknown_symbol")
        if angle % 90:
            message = tr(
                "A symbol is turned by 0, 90, 180 or 270 degrees, not {angle}.", angle=angle
            )
            raise MagicfoldError(message, code="bad_turn")
        wanted = vectors[symbols.index(symbol), angle // 90 % 4]
        for cell in np.flatnonzero(np.equal(symbols, symbol)):
            turns[cell] = int((vectors[cell] @ wanted).argmax())
    return turns
