from dataclasses import replace

import pytest

from magicfold.box.own_carpet import own_carpet
from magicfold.errors import MagicfoldError
from magicfold.reading import CellReading
from magicfold.solver import proof
from magicfold.vision.judge import judge_reading, tapped
from magicfold.vision.verify.decision import checked, refused

CARPET = own_carpet()
LAYOUT = CARPET.layout
FIRST, SECOND, THIRD = LAYOUT.front[0][:3]
STRANGER = next(icon for icon in LAYOUT.icons if icon not in LAYOUT.front[0])
ANY = LAYOUT.icons


def reading(*cells):
    row = tuple(CellReading(tuple(icons), 0.9, ((0, 0),) * 4) for icons in cells)
    return checked((row,), LAYOUT, "covered")


def judge(seen, card, djinn=0):
    return judge_reading(seen, LAYOUT.card(card), CARPET, djinn=djinn)


def test_a_match_carries_its_proof_and_says_whose_carpet_it_is_for():
    verdict = judge(reading([FIRST], [SECOND]), f"{SECOND}, {FIRST.color}")
    assert (verdict.verdict, verdict.djinn_used, verdict.reachable) == ("match", 0, True)
    assert set(verdict.proof.face.icons) == {FIRST, SECOND}
    assert "own carpet" in verdict.notice


def test_a_covered_cell_asks_for_a_retake_when_it_matters():
    verdict = judge(reading([FIRST], ANY), f"{FIRST}, {SECOND}")
    assert (verdict.verdict, verdict.reason_code) == ("retake", "covered_cell")
    assert "row 1, column 2" in verdict.reason


def test_a_covered_cell_does_not_matter_under_a_question_mark():
    verdict = judge(reading([FIRST], ANY), f"{FIRST}, ?")
    assert (verdict.verdict, verdict.djinn_used, verdict.djinn_open) == ("match", 0, False)
    assert verdict.face is None


def test_an_open_djinn_count_is_given_as_an_upper_bound():
    verdict = judge(reading([FIRST], ANY), f"{FIRST}, {SECOND}", djinn=2)
    assert (verdict.verdict, verdict.djinn_used, verdict.djinn_open) == ("match", 1, True)
    assert "at most 1 Djinn" in verdict.reason


def test_a_miss_that_djinn_might_mend_is_a_question_until_they_are_said():
    seen, card = reading([FIRST, THIRD], [SECOND]), f"{FIRST}, {STRANGER}"
    verdict = judge(seen, card)
    assert (verdict.verdict, verdict.djinn_needed, verdict.djinn_may_mend) == (
        "no_match",
        None,
        True,
    )
    assert (verdict.with_djinn_unsaid().verdict, verdict.with_djinn_unsaid().retakes) == (
        "retake",
        0,
    )
    assert judge(seen, card, djinn=1).verdict == "retake"
    assert not judge(seen, f"{STRANGER}, {STRANGER}").djinn_may_mend


def test_a_wrong_count_is_a_miss_whatever_the_cells_are():
    assert judge(reading([FIRST], ANY, ANY), f"{FIRST}, {SECOND}", djinn=3).verdict == "no_match"


def test_a_doubtful_shape_is_never_judged():
    seen = refused("hand", reading([FIRST], [SECOND]).grid)
    assert judge(seen, f"{FIRST}, {SECOND}").verdict == "retake"
    assert judge(seen, f"{FIRST}").verdict == "retake"


def test_a_face_that_the_cloth_cannot_show_is_never_a_match():
    verdict = judge(reading([FIRST], [FIRST]), f"{FIRST}, ?")
    assert (verdict.verdict, verdict.reason_code) == ("retake", "impossible_face")


def test_a_doubtful_cell_is_not_snapped_to_the_only_legal_face():
    seen = reading([FIRST], [SECOND], [THIRD, FIRST])
    assert seen.status == "retake"
    assert judge(seen, f"{FIRST}, {SECOND}, {THIRD}").verdict == "retake"


def test_a_tap_settles_the_cell_and_is_recorded():
    seen = tapped(reading([FIRST], ANY), {1: SECOND}, LAYOUT)
    verdict = judge(seen, f"{FIRST}, {SECOND}")
    assert verdict.verdict == "match"
    assert [cell["tapped"] for cell in verdict.to_json()["cells"][0]] == [False, True]


def test_a_tap_cannot_make_an_impossible_face_or_mend_a_shape():
    assert tapped(reading([FIRST], ANY), {1: FIRST}, LAYOUT).reason_code == "impossible_face"
    with pytest.raises(MagicfoldError, match="no cell 2"):
        tapped(reading([FIRST], ANY), {2: STRANGER}, LAYOUT)
    with pytest.raises(MagicfoldError, match="cannot mend"):
        tapped(refused("partial_cell"), {0: FIRST}, LAYOUT)


def test_a_verdict_searches_the_solver_for_its_face_once(monkeypatch):
    searches, search = [], proof._easiest_of
    monkeypatch.setattr(proof, "_easiest_of", lambda *given: searches.append(1) or search(*given))
    proof._arranged.cache_clear()
    assert judge(reading([FIRST], [SECOND]), f"{FIRST}, {SECOND}").proof
    assert len(searches) == 1


def test_a_miss_may_be_ruled_once_the_fold_was_sent_back_twice():
    sent_back = judge(refused("hand"), "red")
    assert (sent_back.retakes, sent_back.may_rule_miss) == (1, False)
    assert replace(sent_back, earlier_retakes=1).may_rule_miss
    for blameless in (judge(refused("unknown_carpet"), "red"), judge(reading([FIRST]), "?")):
        again = replace(blameless, earlier_retakes=2)
        assert (again.retakes, again.may_rule_miss) == (2, False)


def test_a_verdict_is_a_line_at_the_prompt_and_a_drawing_in_a_notebook():
    verdict = judge(reading([FIRST], [SECOND]), f"{FIRST}, ?")
    assert repr(verdict) == (
        f"<Verdict match (matched) djinn_used=0 card='{FIRST}, ?' face='{FIRST}, {SECOND}'>"
    )
    drawn = replace(verdict, reason="<script>")._repr_html_()
    assert drawn.count("<td") == 2
    assert "<script>" not in drawn
