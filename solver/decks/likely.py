"""A deck's cards in the order in which a person would look for the one beside a fold.

The order is only for the eye: no card is ever chosen by it.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from magicfold.card import Card
from magicfold.face import Face
from magicfold.solver.matching import match


def likeliest(
    cards: Iterable[Card], face: Face | None, taken_for: Card | None = None
) -> list[Card]:
    """Players claim a card near what they folded, and a misread card is near its reading."""

    def distance(card: Card) -> tuple[int, ...]:
        count, unmet, vague = _from_face(face, card) if face else (0, 0, 0)
        return count, unmet + (_apart(card, taken_for) if taken_for else 0), unmet, vague

    return sorted(cards, key=distance)


@lru_cache(maxsize=4096)
def _from_face(face: Face, card: Card) -> tuple[int, int, int]:
    """A wrong count, then unmet entries, then how little of the face the card asks for."""
    pairings = match(face, card).pairings
    met = [pairing.entry for pairing in pairings if pairing.how in ("met", "wild")]
    if not pairings:
        met = [entry for entry in card.entries if any(map(entry.is_met_by, face.icons))]
    asked = sum((entry.color is not None) + (entry.symbol is not None) for entry in met)
    return abs(len(card.entries) - len(face.icons)), len(card.entries) - len(met), -asked


def _apart(card: Card, other: Card) -> int:
    shared = (Counter(card.entries) & Counter(other.entries)).total()
    return max(len(card.entries), len(other.entries)) - shared
