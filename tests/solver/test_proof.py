from itertools import permutations

import pytest

from magicfold.face import Face
from magicfold.own_layout import OWN_CARPET_NOTICE, OWN_LAYOUT
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding import reach
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.matching import match
from magicfold.solver.proof import can_show, prove
from magicfold.verdict import Verdict
from tests.solver import reference

PINWHEEL = "blue lamp, blue camel / purple lamp, purple camel"
NEVER = "red camel, blue lamp / yellow moon, red moon"


def proven(face, card, djinn=0, layout=OWN_LAYOUT):
    return prove(match(layout.face(face), layout.card(card), djinn=djinn), layout, djinn=djinn)


@pytest.mark.parametrize("two_sided", [False, True])
def test_can_show_takes_exactly_the_arrangements_of_the_reference(numbered, two_sided):
    layout = numbered(2, 4, two_sided=two_sided)
    possible = set()
    for state in reference.flat_states(2, 4, wanted=lambda shape: shape == (2, 2)):
        for cloth in (state, reference.turned_over(state)):
            rows = [
                [layout.behind(cell) if back_up else cell for (cell, back_up), *_ in row]
                for row in cloth
            ]
            for turned in (rows, list(zip(*rows, strict=True))):
                possible |= {
                    (*turned[::y][0][::x], *turned[::y][1][::x]) for y in (1, -1) for x in (1, -1)
                }
    for cells in {order for shown in possible for order in permutations(shown)}:
        face = Face(in_rows([layout.icons[cell] for cell in cells], 2))
        assert can_show(layout, face) == (cells in possible)


def test_can_show_knows_tucks_and_upright_strips():
    assert can_show(OWN_LAYOUT, OWN_LAYOUT.face(PINWHEEL)) is True
    assert can_show(OWN_LAYOUT, OWN_LAYOUT.face("red camel / blue lamp / yellow moon")) is True
    assert can_show(OWN_LAYOUT, OWN_LAYOUT.face(NEVER)) is False


def test_a_plain_match_is_proven_without_searching_tucks(monkeypatch):
    monkeypatch.setattr(reach, "by_tucks_only", lambda *_: pytest.fail("searched tucks"))
    verdict = proven("red camel, blue lamp", "red, lamp")
    assert set(verdict.proof.face.icons) == set(verdict.face.icons)
    assert (verdict.reachable, verdict.notice) == (True, OWN_CARPET_NOTICE)
    assert can_show(OWN_LAYOUT, verdict.face)


def test_a_miss_shows_how_it_could_have_been_done_with_the_djinn_held():
    card = NEVER.replace(" /", ",")
    verdict = proven("red camel", card, djinn=1)
    assert match(verdict.proof.face, verdict.card, djinn=1).is_match
    assert "with 1 Djinn" in verdict.proof_note
    assert proven("red camel", card).proof is None


def test_a_face_that_cannot_show_changes_no_verdict():
    verdict = proven(NEVER, "red, red, ?, ?")
    assert (verdict.verdict, verdict.reachable) == ("match", False)
    assert verdict.proof_note.startswith("This carpet cannot show that face.")


def test_a_typed_face_is_reachable_in_any_order():
    scrambled = "blue lamp, purple camel / purple lamp, blue camel"
    assert can_show(OWN_LAYOUT, OWN_LAYOUT.face(scrambled)) is False
    assert proven(scrambled, "?, ?, ?, ?").reachable is True


def test_a_tucked_face_is_reachable_on_a_large_carpet(numbered):
    layout = numbered(3, 6)
    face = next(found.face for found in list_faces(layout) if found.folds is None)
    assert can_show(layout, face) is True
    assert proven(str(face), "?", layout=layout).reachable is True
    assert can_show(layout, layout.face("c0 s0, c0 s0")) is False


def test_a_retake_has_nothing_to_prove():
    retake = Verdict("retake", 0, "A hand is in the way.", "hand", card=OWN_LAYOUT.card("red"))
    assert prove(retake, OWN_LAYOUT) == retake


def test_a_verdict_with_a_doubtful_cell_still_shows_a_way_to_fold_the_card():
    card = OWN_LAYOUT.card("red, lamp")
    verdict = prove(Verdict("no_match", 0, "Whichever it is.", "x", card=card), OWN_LAYOUT)
    assert match(verdict.proof.face, card).is_match
    assert verdict.reachable is None
