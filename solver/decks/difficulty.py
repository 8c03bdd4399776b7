"""How hard a card is, from 0 to 10, and the reward that follows (M10). See docs/cards.md."""

from functools import lru_cache
from math import log2

from magicfold.card import CARD_SHAPES, Card, Entry
from magicfold.deck import CLOUDS_BY_LEVEL, SpellCard, level_of
from magicfold.layout import Layout
from magicfold.solver.face_index import FaceIndex, FaceSet, face_table
from magicfold.solver.solution import solve

HARDEST = 10.0

# Players start with one Djinn but cannot spend it every round, so it gets the smaller weight.
_WEIGHT_WITH_DJINN = 1 / 3
_BITS_PER_FOLD = 0.5
# The usual four folds, so that a four-fold card that one face meets scores near the top.
_TYPICAL_FOLDS = 4


def difficulty(table: FaceIndex, card: Card, faces: FaceSet) -> float:
    """The difficulty of a card that these faces of the table meet with no Djinn."""
    folds = table.best(faces).via.folds
    if folds is None:
        return HARDEST
    all_ways = table.ways(table.everything)
    rarity = log2(all_ways / table.ways(faces))
    rarity_with_djinn = log2(all_ways / table.ways(table.meeting(card, 1)))
    bits = (1 - _WEIGHT_WITH_DJINN) * rarity + _WEIGHT_WITH_DJINN * rarity_with_djinn
    score = HARDEST * (bits + _BITS_PER_FOLD * folds) / _full_scale(table.layout)
    return round(min(score, HARDEST), 1)


def spell_card(table: FaceIndex, card: Card, faces: FaceSet) -> SpellCard:
    """A solvable card with its difficulty, and the reward that the difficulty earns."""
    score = difficulty(table, card, faces)
    clouds = CLOUDS_BY_LEVEL[level_of(score)]
    folds = table.best(faces).via.folds
    return SpellCard(card, clouds, score, folds, advanced=is_advanced(table.layout, card))


def is_advanced(layout: Layout, card: Card) -> bool:
    """Whether some entry leaves a choice. A lone symbol that only one icon has leaves none."""
    return any(_leaves_a_choice(layout, entry) for entry in card.entries)


def grade(layout: Layout, card: Card) -> SpellCard:
    """Grade any card. One that cannot be folded says why, and has the highest reward."""
    table = face_table(layout, card.shape, tucks=True)
    if faces := table.meeting(card):
        return spell_card(table, card, faces)
    return SpellCard(
        card,
        CLOUDS_BY_LEVEL["hard"],
        advanced=is_advanced(layout, card),
        solvable=False,
        reason=solve(layout, card).reason,
    )


@lru_cache(maxsize=1024)
def _leaves_a_choice(layout: Layout, entry: Entry) -> bool:
    return len(set(filter(entry.is_met_by, layout.icons))) > 1


@lru_cache(maxsize=16)
def _full_scale(layout: Layout) -> float:
    """The bits that score 10, which grow with the cloth so that every size uses the scale."""
    faces = sum(len(face_table(layout, shape, tucks=False).faces) for shape in CARD_SHAPES.values())
    return log2(faces) + _BITS_PER_FOLD * _TYPICAL_FOLDS
