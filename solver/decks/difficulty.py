"""How hard a card is, from 0 to 10, and the reward that follows (M10). See docs/cards.md."""

from bisect import bisect
from functools import lru_cache
from math import log2, tanh

from magicfold.card import Card, Entry
from magicfold.deck import CLOUDS_BY_LEVEL, HARD_FROM, MEDIUM_FROM, SpellCard, level_of
from magicfold.layout import Layout
from magicfold.solver.face_index import FaceIndex, FaceSet, face_table
from magicfold.solver.solution import solve

HARDEST = 10.0

# Players start with one Djinn but cannot spend it every round, so it gets the smaller weight.
_WEIGHT_WITH_DJINN = 1 / 3
_BITS_PER_FOLD = 0.5
# The usual four folds, so that a four-fold card that one face meets scores near the top.
_TYPICAL_FOLDS = 4
# Every carpet is scored on the scale of a 4×4, of which plain folds show this many faces of each
# size from each side.
_YARDSTICK_FACES = {1: 16, 2: 102, 3: 80, 4: 224}
YARDSTICK_CELLS = 16
_HARDEST_PLAIN = 9.9


def difficulty(table: FaceIndex, card: Card, faces: FaceSet) -> float:
    """The difficulty of a card that these faces of the table meet with no Djinn."""
    folds = table.best(faces).via.folds
    if folds is None:
        return HARDEST
    all_ways = table.ways(table.everything)
    rarity = log2(all_ways / table.ways(faces))
    rarity_with_djinn = log2(all_ways / table.ways(table.meeting(card, 1)))
    bits = (1 - _WEIGHT_WITH_DJINN) * rarity + _WEIGHT_WITH_DJINN * rarity_with_djinn
    layout = table.layout
    sides = 1 if layout.back is None else 2
    plain_faces = bisect(table.faces, False, key=lambda face: face.via.folds is None)
    bits *= log2(sides * _YARDSTICK_FACES[table.size]) / log2(max(plain_faces, 2))
    full_scale = log2(sides * sum(_YARDSTICK_FACES.values())) + _BITS_PER_FOLD * _TYPICAL_FOLDS
    score = HARDEST * (bits + _BITS_PER_FOLD * folds) / full_scale
    if folds > _TYPICAL_FOLDS:
        score = max(score, MEDIUM_FROM)
    if score > HARD_FROM and layout.rows * layout.columns > YARDSTICK_CELLS:
        # Its hard cards run off the scale. Drawn together, they keep their order.
        room = _HARDEST_PLAIN - HARD_FROM
        score = HARD_FROM + room * tanh((score - HARD_FROM) / room)
    return round(min(score, _HARDEST_PLAIN), 1)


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
