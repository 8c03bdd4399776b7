"""The default deck for magicfold's own carpet, kept as a file so that games start at once."""

import csv
from functools import cache
from pathlib import Path

from magicfold.deck import Deck, SpellCard
from magicfold.own_layout import OWN_CARPET_NOTICE, OWN_LAYOUT

# Written by `magicfold cards --carpet magicfold --out FILE --overwrite`.
_FILE = Path(__file__).parent / "data" / "own_deck.csv"


@cache
def own_deck() -> Deck:
    """The 44 cards that `make_deck` deals for our own layout by default."""
    lines = _FILE.read_text(encoding="utf-8").splitlines()
    cards = tuple(
        SpellCard(
            OWN_LAYOUT.card(row["card"]),
            int(row["clouds"]),
            float(row["difficulty"]),
            int(row["folds"]),
            advanced=row["set"] == "advanced",
        )
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
    )
    return Deck(OWN_LAYOUT, cards, OWN_CARPET_NOTICE)
