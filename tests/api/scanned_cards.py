"""A stand-in for the card reader, for tests of what is done with its doubts."""

import numpy as np
import pytest

from magicfold.box.card_picture import to_jpeg
from magicfold.box.own_carpet import own_carpet
from magicfold.vision.cards import reading, scanning
from magicfold.vision.cards.seen_card import SeenCard

SURE, DOUBTFUL = "red camel, blue lamp", "yellow moon, ?"
DOUBT = "The second entry is hard to make out."
_CORNERS = ((0.1, 0.1), (0.3, 0.1), (0.3, 0.4), (0.1, 0.4))


def picture(seed):
    blocks = np.random.default_rng(seed).integers(0, 256, (8, 6, 3), np.uint8)
    return blocks.repeat(30, axis=0).repeat(30, axis=1)


@pytest.fixture
def three_cards(monkeypatch):
    """Any photo shows a sure card of 3 clouds, a doubtful one, and one that is not read at all."""
    card = own_carpet().layout.card
    cards = [
        SeenCard(_CORNERS, to_jpeg(picture(0)), card(SURE), True, "reading", 3),
        SeenCard(_CORNERS, to_jpeg(picture(1)), card(DOUBTFUL), False, "reading", 2, DOUBT, (1,)),
        SeenCard(_CORNERS, to_jpeg(picture(2)), doubt="Nothing on this card can be read."),
    ]
    monkeypatch.setattr(scanning, "scan", lambda *_: cards)
    monkeypatch.setattr(reading, "grouped", lambda _: None)
