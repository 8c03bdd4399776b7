import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.card import Card, Entry
from magicfold.errors import MagicfoldError
from magicfold.face import Face
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.matching import match
from tests.solver import reference

SQUARE = "red camel, blue moon / red lamp, blue lamp"
STRIP = "red camel, blue moon, red lamp, blue lamp"


def judged(face, card, djinn=0):
    return match(OWN_LAYOUT.face(face), OWN_LAYOUT.card(card), djinn=djinn)


@pytest.mark.parametrize(
    ("face", "card", "held", "code", "spent"),
    [
        ("red camel, red moon", "red, camel", 0, "matched", 0),
        ("red camel, blue moon", "red, camel", 0, "entries_missing", 0),
        ("red camel, blue moon", "red, camel", 3, "matched_with_djinn", 1),
        ("red camel, blue moon", "yellow lamp, ?", 1, "nothing_met", 0),
        ("red camel", "blue lamp", 3, "nothing_met", 0),
        ("red camel, blue moon, red lamp", "red camel, blue moon", 3, "wrong_count", 0),
        (STRIP, "red, red, blue, blue", 0, "not_square", 0),
        (SQUARE, "red camel, yellow, yellow, yellow", 3, "matched_with_djinn", 3),
        (SQUARE, "red camel, yellow, yellow, yellow", 2, "entries_missing", 0),
        (SQUARE, "?, ?, ?, ?", 0, "matched", 0),
        ("red camel / blue moon", "moon, red", 0, "matched", 0),
    ],
)
def test_the_rulings_cases(face, card, held, code, spent):
    verdict = judged(face, card, held)
    assert (verdict.reason_code, verdict.djinn_used) == (code, spent)
    assert verdict.verdict == ("match" if code.startswith("matched") else "no_match")


def test_a_match_says_which_cell_met_which_entry_and_what_the_djinn_replaced():
    verdict = judged(SQUARE, "yellow moon, lamp, red lamp, red", djinn=1)
    assert [(pair.position, pair.how) for pair in verdict.pairings] == [
        (1, "djinn"),
        (3, "met"),
        (2, "met"),
        (0, "met"),
    ]
    assert str(verdict) == "Match. 1 Djinn stands in for the yellow moon."


def test_a_miss_says_what_is_missing_and_how_many_djinn_would_mend_it():
    verdict = judged(SQUARE, "red camel, yellow, palace, ?", djinn=1)
    assert verdict.djinn_needed == 2
    assert verdict.reason == (
        "Missing: a yellow cell and a palace. 2 Djinn would have mended it, and the player holds 1."
    )


@pytest.mark.parametrize("djinn", [-1, 4, 1.5, "1", True, None])
def test_a_player_holds_zero_to_three_djinn(djinn):
    with pytest.raises(MagicfoldError, match="0 to 3 Djinn"):
        judged("red camel", "red", djinn)


entries = st.builds(
    Entry, st.sampled_from([None, "red", "blue"]), st.sampled_from([None, "camel", "lamp"])
)
icons = st.sampled_from([icon for icon in OWN_LAYOUT.icons if icon.color != "purple"])


@given(st.lists(st.tuples(icons, entries), min_size=1, max_size=4), st.integers(0, 3))
def test_the_rule_agrees_with_trying_every_pairing(pairs, held):
    shown, card = [icon for icon, _ in pairs], Card([entry for _, entry in pairs])
    verdict = match(Face(in_rows(shown, card.shape[1])), card, djinn=held)
    needed = reference.djinn_needed(shown, card.entries)
    assert verdict.djinn_needed == needed
    assert verdict.is_match == (needed is not None and needed <= held)
    assert sum(pair.how == "djinn" for pair in verdict.pairings) == verdict.djinn_used
    assert sorted(pair.position for pair in verdict.pairings) == list(range(len(shown)))
