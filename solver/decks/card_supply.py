"""The cards that a deck may be dealt from, found lazily and in a seeded order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Literal, NamedTuple

from magicfold.abandoning import stop_if_abandoned
from magicfold.card import CARD_SHAPES, Card
from magicfold.deck import Level, SpellCard
from magicfold.layout import Layout
from magicfold.solver.decks.difficulty import is_advanced, spell_card
from magicfold.solver.face_index import FaceSet, Showing, face_table

# What one entry keeps of its cell. A card is filed under the loosest entry that it has.
Form = Literal["icon", "symbol", "color", "wild"]
FORMS: tuple[Form, ...] = ("icon", "symbol", "color", "wild")

# A card's size, and the faces that meet it. Two cards with one puzzle are one card.
Puzzle = tuple[int, FaceSet]

# A card that more than this share of the faces of its size meet is no puzzle.
MOST_FACES_MET = 0.5


@dataclass(frozen=True)
class Wishes:
    """What every card of a deck must satisfy."""

    level: Level | None = None
    max_folds: int | None = None
    max_layers: int | None = None
    tucks: bool = False
    min_folds: int | None = None

    def admit(self, face: Showing) -> bool:
        folds = face.via.folds
        if self.max_folds is not None and (folds is None or folds > self.max_folds):
            return False
        if self.min_folds is not None and folds is not None and folds < self.min_folds:
            return False
        return self.max_layers is None or face.via.layers <= self.max_layers


class Candidate(NamedTuple):
    """A card, the cells of the face that its solution shows, and all faces that meet it."""

    spell: SpellCard
    cells: bytes
    faces: FaceSet

    @property
    def puzzle(self) -> Puzzle:
        return len(self.cells), self.faces


class Supply:
    """The admissible cards of one size whose loosest entry has one form.

    Supplies that share a set of `puzzles` give no two cards that the same faces meet.
    """

    def __init__(
        self,
        layout: Layout,
        size: int,
        form: Form,
        wishes: Wishes,
        seed: int,
        puzzles: set[Puzzle] | None = None,
    ) -> None:
        self.size, self.form = size, form
        self.found: list[Candidate] = []
        self._wishes = wishes
        self._puzzles = puzzles
        self._table = face_table(layout, CARD_SHAPES[size], tucks=wishes.tucks)
        self._random = Random(f"{seed} {size} {form}")
        self._seen: set[object] = set()
        self._faces = [face for face in self._table.faces if wishes.admit(face)]
        self._loosenings = [
            forms
            for forms in product(_forms_of(layout), repeat=size)
            if max(forms, key=FORMS.index) == form
        ]
        self._cards = self._every_card()
        self.cards_left = len(self._faces) * len(self._loosenings)

    @property
    def is_advanced(self) -> bool:
        return self.form != "icon"

    def search(self, wanted: int, *, tries: int) -> int:
        """Look at up to `tries` more cards, until `wanted` are found. Returns the tries used."""
        stop_if_abandoned()
        for used in range(tries):
            if len(self.found) >= wanted or not self.cards_left:
                return used
            card = next(self._cards)
            self.cards_left -= 1
            if (key := card.key) not in self._seen:
                self._seen.add(key)
                self._consider(card)
        return tries

    def _consider(self, card: Card) -> None:
        table = self._table
        if self.is_advanced and not is_advanced(table.layout, card):
            return
        faces = table.meeting(card)
        if self._puzzles is not None and (self.size, faces) in self._puzzles:
            return
        best = table.best(faces)
        if faces.bit_count() <= MOST_FACES_MET * len(table.faces) and self._wishes.admit(best):
            spell = spell_card(table, card, faces)
            if self._wishes.level in (None, spell.level):
                self.found.append(Candidate(spell, best.cells, faces))
                if self._puzzles is not None:
                    self._puzzles.add((self.size, faces))

    def _every_card(self) -> Iterator[Card]:
        """Each face, loosened in each way. Cards that keep at least half their icons come first."""
        faces, loosenings = self._faces, self._loosenings
        self._random.shuffle(faces)
        # Faces that need a tuck are few, and whoever admits them wants to see some.
        faces.sort(key=lambda face: face.via.folds is not None)
        self._random.shuffle(loosenings)
        mild = [forms for forms in loosenings if 2 * forms.count("icon") >= self.size]
        for tier in (mild, [forms for forms in loosenings if forms not in mild]):
            for turn in range(len(tier)):
                for index, face in enumerate(faces):
                    yield self._loosened(face, tier[(turn + index) % len(tier)])

    def _loosened(self, face: Showing, forms: tuple[Form, ...]) -> Card:
        entries = [
            self._table.layout.entry(
                icon.color if form in ("icon", "color") else None,
                icon.symbol if form in ("icon", "symbol") else None,
            )
            for icon, form in zip(self._table.icons(face), forms, strict=True)
        ]
        # In the face's own order, the card would give away where each icon goes.
        self._random.shuffle(entries)
        return Card(tuple(sorted(entries, key=lambda entry: entry.is_wild)))


def _forms_of(layout: Layout) -> tuple[Form, ...]:
    """With one color or none, a lone color is a "?" and a lone symbol an icon; and the reverse."""
    return FORMS if min(len(layout.colors), len(layout.symbols)) > 1 else ("icon", "wild")
