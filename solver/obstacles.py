"""Why a card cannot be matched, and which cards like it can."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from magicfold.card import Card, Entry
from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.solver.face_index import FaceIndex, face_table
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.matching import describe, match
from magicfold.words import listed, tr, trn

NEAREST_COUNT = 3


class Obstacle(NamedTuple):
    code: str
    reason: str


def obstacle(table: FaceIndex, card: Card, djinn: int) -> Obstacle:
    """The plainest cause for a card that no face of the table matches with `djinn` Djinn."""
    layout, shape = table.layout, "{}×{}".format(*card.shape)
    if not table.faces:
        size = f"{layout.rows}×{layout.columns}"
        return Obstacle(
            "shape_impossible", tr("A {size} carpet has no {shape} face.", size=size, shape=shape)
        )
    demands = [entry for entry in card.entries if not entry.is_wild]
    shortage, reason = _shortage(layout, demands)
    if shortage > min(djinn, len(demands) - 1):
        return Obstacle("icons_lacking", reason)
    clash = next(group for group in _groups(demands) if not table.holding(group))
    names = listed(map(describe, clash))
    if len(clash) == 1:
        cause = tr("no {shape} face shows {names}", shape=shape, names=names)
    elif len(clash) == 2:
        cause = tr("no {shape} face shows {names} together", shape=shape, names=names)
    else:
        cause = tr("no {shape} face shows {names} all at once", shape=shape, names=names)
    reason = (
        trn(
            "No fold or tuck matches this card with {count} Djinn: {cause}.",
            "No fold or tuck matches this card with {count} Djinn: {cause}.",
            djinn,
            cause=cause,
        )
        if djinn
        else tr("No fold or tuck matches this card: {cause}.", cause=cause)
    )
    return Obstacle("never_together", reason)


def _shortage(layout: Layout, demands: Sequence[Entry]) -> tuple[int, str]:
    """How many entries must go unmet even with every cell to choose from (Hall's theorem)."""
    worst, reason = 0, ""
    cells_of = {
        entry: {cell for cell, icon in enumerate(layout.icons) if entry.is_met_by(icon)}
        for entry in demands
    }
    for group in _groups(demands):
        cells = len(set().union(*map(cells_of.__getitem__, group)))
        if len(group) - cells > worst:
            worst = len(group) - cells
            names = listed(dict.fromkeys(group), "or")
            reason = (
                tr(
                    "The card needs {count} cells with {names}, and the carpet has only {cells}.",
                    count=len(group),
                    names=names,
                    cells=cells,
                )
                if cells
                else trn(
                    "The card needs {count} cell with {names}, and the carpet has none.",
                    "The card needs {count} cells with {names}, and the carpet has none.",
                    len(group),
                    names=names,
                )
            )
    return worst, reason


def _groups(entries: Sequence[Entry]) -> Iterator[tuple[Entry, ...]]:
    """Every choice of entries, smallest first."""
    for size in range(1, len(entries) + 1):
        yield from combinations(entries, size)


def nearest_cards(layout: Layout, card: Card) -> tuple[Card, ...]:
    """A few cards that plain folds match with no Djinn, and that change the fewest entries."""
    table = face_table(layout, card.shape, tucks=False)
    if not table.faces:
        return nearest_cards(layout, Card(card.entries[:-1]))
    demands = [entry for entry in card.entries if not entry.is_wild]
    for kept in range(len(demands), -1, -1):
        found: dict[object, Card] = {}
        # One card for each choice of entries to keep offers more variety than the easiest three.
        choices = [table.members(table.holding(group)) for group in combinations(demands, kept)]
        for _ in range(NEAREST_COUNT):
            for faces in choices:
                if len(found) < NEAREST_COUNT and (face := next(faces, None)):
                    mended = _mended(layout, card, table.icons(face))
                    found.setdefault(mended.key, mended)
        if found:
            break
    return tuple(found.values())


def _mended(layout: Layout, card: Card, icons: Sequence[Icon]) -> Card:
    """The card with each entry that these icons leave unmet replaced by one of the same kind."""
    pairings = match(Face(in_rows(icons, card.shape[1])), card).pairings
    return Card(
        tuple(
            layout.entry(
                pair.entry.color and pair.icon.color, pair.entry.symbol and pair.icon.symbol
            )
            for pair in pairings
        )
    )
