"""Rendered photos of a game with illustrated cards: the deck laid out, and folds beside cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from magicfold.art.carpet import Carpet
from magicfold.card import Card, Entry
from magicfold.datasets.card_scenes import Tabletop
from magicfold.datasets.card_styles import CardFace, CardStyle
from magicfold.datasets.designs import Design
from magicfold.face import Face
from magicfold.models.pixels import Array

CARDS_A_SHEET = 12
_SEATS_XY = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
_SEAT_CARDS = np.array([3.0, 2.25])  # from the table's middle, in short sides of a card
_CARDS_ACROSS = {"table": 13.5, "fold": 6.5, "sheet": 7.0}


@dataclass(frozen=True, eq=False)
class PrintedCard:
    card: Card
    face: CardFace


@dataclass(frozen=True)
class LaidClaim:
    """`center_xy` is the fold's, in shares of the photo. `card` is None where none lies by it."""

    center_xy: tuple[float, float]
    face: Face | None
    card: Card | None


def sheet(
    rng: Generator, design: Design, cards: Sequence[PrintedCard], *, split: str = "test"
) -> Array:
    """Up to a dozen cards in rows of four, to be scanned."""
    size = (1600, 1400)
    top = Tabletop(rng, design, size, size[0] / _CARDS_ACROSS["sheet"], tilt=5, split=split)
    top.rows([printed.face for printed in cards], min(4, len(cards)), 0.2)
    return top.photo("plain")


def claims(
    rng: Generator,
    design: Design,
    laid: Sequence[tuple[tuple[int, int], PrintedCard | None]],
    *,
    width: int,
    tilt: float = 10,
    light: str = "plain",
    split: str = "test",
) -> tuple[Array, list[LaidClaim]]:
    """Folds of these shapes with these cards: one close up, or up to four among tokens."""
    size, alone = (width, width * 3 // 4), len(laid) == 1
    card_pixels = width / _CARDS_ACROSS["fold" if alone else "table"]
    top = Tabletop(rng, design, size, card_pixels, tilt=tilt, split=split)
    places_xy = np.zeros((1, 2)) if alone else _SEATS_XY * _SEAT_CARDS
    for (shape, printed), place_xy in zip(laid, places_xy, strict=False):
        at_xy = place_xy + rng.uniform(-0.2, 0.2, 2)
        if printed:
            top.claim(printed.face, shape, at_xy, cover=0.05)
        else:
            top.fold(shape, at_xy, rng.uniform(0, 7))
    for x in () if alone else (-0.9, 0, 0.9):
        top.token(np.array([x, rng.uniform(-0.2, 0.2)]))
    shares = [(fold.center_xy / size).tolist() for fold in top.folds]
    return top.photo(light), [
        LaidClaim((x, y), fold.face, printed.card if printed else None)
        for (x, y), fold, (_, printed) in zip(shares, top.folds, laid, strict=True)
    ]


def played_round(
    carpet: Carpet, shapes: Sequence[tuple[int, int]], *, seed: int, style_seed: int = 0
) -> tuple[Array, list[LaidClaim], list[PrintedCard]]:
    """A photo in which every fold meets the card beside it, and those cards."""
    design, rng = Design.of(carpet), np.random.default_rng(style_seed)
    style = CardStyle(rng, design, 240, split="test")

    def render(cards: list[Card], width: int) -> tuple[Array, list[LaidClaim], list[PrintedCard]]:
        printed = [PrintedCard(card, style.face(rng, card, 2)) for card in cards]
        laid = list(zip(shapes, printed, strict=True))
        return *claims(np.random.default_rng(seed), design, laid, width=width), printed

    # The folds are drawn by lot, so a first rendering tells which cards they will meet.
    width = 1000 if len(shapes) == 1 else 1700
    faces = [claim.face for claim in render([Card((Entry(),))] * len(shapes), width)[1]]
    icons = [face.icons if face else carpet.layout.icons[:1] for face in faces]
    return render([carpet.layout.card(each) for each in icons], width)
