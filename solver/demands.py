"""What a card asks of a carpet, whatever words it is put in."""

from magicfold.card import Card
from magicfold.layout import Layout


def demands(card: Card, layout: Layout) -> list[list[bool]]:
    """For each entry, the cells that meet it. So `pizza` is `blue pizza` if there is no other."""
    return sorted([entry.is_met_by(icon) for icon in layout.icons] for entry in card.entries)
