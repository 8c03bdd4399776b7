"""A made-up box of the game: a carpet, a deck in a style of its own, and photos of their use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from magicfold.card import Card, Entry
from magicfold.datasets.cards.scenes import Tabletop, any_tilt
from magicfold.datasets.cards.styles import CardFace, CardStyle, PipStyle, twin_of
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.models.pixels import Array
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.demands import demands

_CARD_PIXELS = 208
_SEATS: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0, 0)],
    4: [(-2.5, -1.9), (2.5, -1.9), (-2.5, 1.9), (2.5, 1.9)],
}


class Printed(NamedTuple):
    card: Card
    clouds: int
    face: CardFace


class CardPhoto(NamedTuple):
    """`centers_xy` are shares of the photo's sides, one for each card in it."""

    image_rgb: Array
    cards: list[Card]
    centers_xy: Array


@dataclass(frozen=True, eq=False)
class PrintedBox:
    """A quarter of the deck are one-entry twins of the rest, and so are all of `strangers`."""

    design: Fabric
    deck: list[Printed]
    strangers: list[Printed]
    split: str

    @classmethod
    def random(
        cls,
        rng: Generator,
        design: Fabric,
        count: int,
        library: IconLibrary = (),
        split: str = "test",
    ) -> "PrintedBox":
        style = CardStyle(rng, design, _CARD_PIXELS, library, split)
        seed, layout = int(rng.integers(1000)), design.layout
        dealt = make_deck(layout, count=count - count // 4, seed=seed).cards
        rewards = {spell.card: spell.clouds for spell in dealt}

        while len(rewards) < count + count // 3:
            spell = dealt[rng.integers(len(dealt))]
            twin = twin_of(rng, design, spell.card)
            if all(demands(twin, layout) != demands(card, layout) for card in rewards):
                rewards[twin] = spell.clouds
        printed = [Printed(card, n, style.face(rng, card, n)) for card, n in rewards.items()]
        return cls(design, printed[:count], printed[count:], split)

    @classmethod
    def of_pips(
        cls, rng: Generator, design: Fabric, count: int, library: IconLibrary, split: str
    ) -> "PrintedBox":
        """Another game's cards under made-up names. A stranger differs from one in one trait."""
        style, icons = PipStyle(rng, _CARD_PIXELS, library), sorted(set(design.layout.icons))
        traits = list(product(range(3), repeat=4))
        held = [traits[place] for place in rng.permutation(len(traits))[:count]]
        twins = [each for each in traits if np.not_equal(each, held).sum(1).min() == 1]
        names = combinations_with_replacement([Entry(i.color, i.symbol) for i in icons], 4)
        printed = [
            Printed(Card(name), 1, style.face(np.array(each)))
            for each, name in zip(held + twins, names, strict=False)
        ]
        return cls(design, printed[:count], printed[count:], split)

    def _photo(self, top: Tabletop, shown: Sequence[Printed], light: str) -> CardPhoto:
        centers_xy = np.array([card.corners_xy.mean(0) for card in top.cards]).reshape(-1, 2)
        image_rgb = top.photo(light)
        return CardPhoto(
            image_rgb, [each.card for each in shown], centers_xy / image_rgb.shape[1::-1]
        )

    def laid_out(
        self, rng: Generator, shown: Sequence[Printed], *, width: int = 1400, light: str = "flat"
    ) -> CardPhoto:
        """Up to twelve cards in rows of four, as an owner would photograph them."""
        height, gap = width * 3 // 4, rng.uniform(0.08, 0.3)
        size_xy = np.array(shown[0].face.alpha.shape[::-1]) / _CARD_PIXELS
        fitting = min((width, height) / ((size_xy + gap) * (4, 3))) * rng.uniform(0.8, 0.88)
        tilt, turn = abs(rng.normal(0, 7)), rng.normal(0, 0.03)
        top = Tabletop(
            rng, self.design, (width, height), fitting, tilt=tilt, turn=turn, split=self.split
        )
        top.rows([each.face for each in shown], 4, gap)
        return self._photo(top, shown, light)

    def claimed(
        self, rng: Generator, shown: Sequence[Printed], light: str, *, cover: float = 0.1
    ) -> CardPhoto:
        """One card or four, each beside a fold. A token lies on a card `cover` of the time."""
        width = 1000 if len(shown) == 1 else 1600
        pixels = width * (rng.uniform(0.1, 0.17) if len(shown) == 1 else rng.uniform(0.065, 0.08))
        tilt = any_tilt(rng) * (1 if len(shown) == 1 else 0.6)
        top = Tabletop(
            rng, self.design, (width, width * 3 // 4), pixels, tilt=tilt, split=self.split
        )
        for each, seat in zip(shown, _SEATS[len(shown)], strict=True):
            top.claim(each.face, each.card.shape, np.array(seat, float), cover)
        return self._photo(top, shown, light)
