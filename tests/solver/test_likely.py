"""The order in which a deck's cards are offered."""

from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.likely import likeliest


def test_cards_near_both_the_fold_and_the_misreading_come_first():
    far, by_face, twin = ("red lamp", "red camel, purple"), "red camel, moon", "blue moon, red"
    cards = [OWN_LAYOUT.card(card) for card in (*far, by_face, twin)]
    face = OWN_LAYOUT.face("red camel, blue moon")
    ranked = likeliest(cards, face, OWN_LAYOUT.card("blue moon, yellow"))
    assert list(map(str, ranked)) == [twin, by_face, *reversed(far)]
