"""Rendered photos of folds beside illustrated cards, with the truth about both."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from magicfold.box.carpet import Carpet
from magicfold.card import Card, Entry
from magicfold.datasets.cards.boxes import Printed, PrintedBox
from magicfold.datasets.cards.scenes import Tabletop
from magicfold.datasets.cards.styles import CardStyle
from magicfold.datasets.designs.carpets import Fabric
from magicfold.face import Face
from magicfold.models.pixels import Array

_SEATS_XY = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
_SEAT_CARDS = np.array([3.0, 2.25])  # from the table's middle, in short sides of a card
_CARDS_ACROSS = {"table": 13.5, "fold": 7.5}


@dataclass(frozen=True)
class LaidClaim:
    """`center_xy` is the fold's, in shares of the photo. `card` is None where none lies by it."""

    center_xy: tuple[float, float]
    face: Face | None
    card: Card | None


def claims(
    rng: Generator,
    design: Fabric,
    laid: Sequence[tuple[tuple[int, int], Printed | None]],
    *,
    width: int,
    tilt: float = 10,
    light: str = "plain",
    cover: float = 0.05,
) -> tuple[Array, list[LaidClaim]]:
    """Folds of these shapes with these cards: one close up, or up to four among tokens.

    A token lies on a card `cover` of the time.
    """
    size, alone = (width, width * 3 // 4), len(laid) == 1
    card_pixels = width / _CARDS_ACROSS["fold" if alone else "table"]
    top = Tabletop(rng, design, size, card_pixels, tilt=tilt, split="test")
    places_xy = np.zeros((1, 2)) if alone else _SEATS_XY * _SEAT_CARDS
    for (shape, printed), place_xy in zip(laid, places_xy, strict=False):
        at_xy = place_xy + rng.uniform(-0.2, 0.2, 2)
        if printed:
            top.claim(printed.face, shape, at_xy, cover)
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
    carpet: Carpet, shapes: Sequence[tuple[int, int]], *, seed: int, style_seed: int
) -> tuple[Array, list[LaidClaim], PrintedBox]:
    """An easy photo in which every fold meets the card beside it, and a box of those cards."""
    design, rng = Fabric.of(carpet), np.random.default_rng(style_seed)
    style = CardStyle(rng, design, 208, split="test")

    def render(cards: list[Card]) -> tuple[Array, list[LaidClaim], PrintedBox]:
        printed = [Printed(card, 2, style.face(rng, card, 2)) for card in cards]
        laid = list(zip(shapes, printed, strict=True))
        width = 1000 if len(shapes) == 1 else 1700
        photo = claims(
            np.random.default_rng(seed), design, laid, width=width, light="flat", cover=0
        )
        return *photo, PrintedBox(design, printed, [], "test")

    # The folds are drawn by lot, so a first rendering tells which cards they will meet.
    faces = [claim.face for claim in render([Card((Entry(),))] * len(shapes))[1]]
    return render([carpet.layout.card(face.icons if face else "?") for face in faces])
