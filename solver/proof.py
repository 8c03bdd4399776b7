"""Backs a verdict with the solver: whether the cloth can show the face, and how."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from magicfold.card import Card
from magicfold.face import Face
from magicfold.fold import Lesson
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.face_index import Showing, showings
from magicfold.solver.folding.geometry import Shape, picked, shapes, turnings
from magicfold.solver.lessons.steps import lesson
from magicfold.solver.solution import easiest
from magicfold.verdict import Verdict
from magicfold.words import sentences, tr, trn


def can_show(layout: Layout, face: Face) -> bool:
    """Whether the cloth can show these icons in this arrangement, in some turn or mirror."""
    return _arranged(layout, face) is not None


def prove(verdict: Verdict, layout: Layout, *, djinn: int = 0) -> Verdict:
    """Add `reachable`, and a way to fold the face, or for a miss, a way to have matched.

    Like the match rule, `reachable` ignores the order of the icons, since people type them in any.
    """
    face, card = verdict.face, verdict.card
    reachable, shown = None, None
    if face is not None:
        shown = _arranged(layout, face) or _in_any_order(layout, face)
        reachable = shown is not None
    proof = None
    notes: list[str] = []
    if face is not None and shown is None:
        notes.append(tr("This carpet cannot show that face."))
    if verdict.is_match and shown:
        proof = lesson(layout, shown)
        notes.append(
            tr("One way to fold it, {length}:", length=_length(proof))
            if proof.steps
            else tr("It needs no fold.")
        )
    elif card is not None and verdict.verdict != "retake":
        proof, note = _other_way(layout, card, djinn)
        notes.append(note)
    if not notes:
        return verdict
    note = sentences(*notes)
    return replace(
        verdict, reachable=reachable, proof=proof, proof_note=note, notice=notice_for(layout)
    )


def _other_way(layout: Layout, card: Card, djinn: int) -> tuple[Lesson | None, str]:
    found = easiest(layout, card, djinn)
    if found is None:
        if not djinn:
            return None, tr("No fold of this carpet matches the card without Djinn.")
        return None, tr(
            "No fold of this carpet matches the card with {djinn}.", djinn=_djinn(djinn)
        )
    face, spent = found
    proof = lesson(layout, face)
    way = {"length": _length(proof), "face": proof.face}
    if spent:
        return proof, tr(
            "The card can be matched {length} and with {djinn}, by showing {face}:",
            djinn=_djinn(spent),
            **way,
        )
    return proof, tr("The card can be matched {length}, by showing {face}:", **way)


def _djinn(number: int) -> str:
    return trn("{count} Djinn", "{count} Djinn", number)


def _length(proof: Lesson) -> str:
    if proof.folds is None:
        return tr("with a tuck")
    return trn("in {count} fold", "in {count} folds", proof.folds)


@lru_cache(maxsize=1024)
def _arranged(layout: Layout, face: Face) -> Showing | None:
    """Kept, so that the reader's check, the judge's and the proof share one search."""
    if _lacks_icons(layout, face):
        return None
    table, icons = _numbered_icons(layout, face)
    wanted = {picked(icons, order) for order in turnings((len(face.rows), len(face.rows[0])))}
    return _easiest_of(layout, face, lambda cells: cells.translate(table) in wanted)


def _in_any_order(layout: Layout, face: Face) -> Showing | None:
    if _lacks_icons(layout, face):
        return None
    table, icons = _numbered_icons(layout, face)
    wanted = sorted(icons)
    return _easiest_of(layout, face, lambda cells: sorted(cells.translate(table)) == wanted)


def _easiest_of(layout: Layout, face: Face, fits: Callable[[bytes], bool]) -> Showing | None:
    for tucks in (False, True):
        found = [shown for shown in _showings(layout, face.shape, tucks) if fits(shown.cells)]
        if found:
            return min(found, key=lambda shown: shown.effort)
    return None


@lru_cache(maxsize=16)
def _showings(layout: Layout, shape: Shape, tucks: bool) -> tuple[Showing, ...]:
    """Kept, since a cell in doubt has many faces looked up."""
    return tuple(showings(layout, shape, tucks=tucks))


def _numbered_icons(layout: Layout, face: Face) -> tuple[bytes, bytes]:
    """Each icon as the number of its first cell: a table for all cells, and the face's own."""
    number = layout.icons.index
    return bytes(map(number, layout.icons)).ljust(256), bytes(map(number, face.icons))


def _lacks_icons(layout: Layout, face: Face) -> bool:
    """Whether the face is ruled out by counting alone."""
    too_large = face.shape not in shapes((layout.rows, layout.columns))
    return too_large or bool(Counter(face.icons) - Counter(layout.icons))
