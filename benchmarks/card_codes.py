"""How often a printed card's QR code is read in rendered photos, by the card's size in the frame.

Usage: python benchmarks/card_codes.py
"""

import io
import time
from collections import Counter

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from magicfold.api.library.carpets import open_carpet
from magicfold.art.artwork.cell_art import cell_art
from magicfold.art.drawing.shapes import Drawing, Shape, rect
from magicfold.art.drawing.svg import to_png
from magicfold.art.sheets.cards import HEIGHT, WIDTH, card_front
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.vision.cards.naming import find_cards
from magicfold.vision.photo.decode import decode
from magicfold.vision.reader import TABLE_LONG_SIDE

FRAME = (2016, 1512)  # a quarter of a 12-megapixel photo's pixels, as after an upload
CARD_SHARES = (0.08, 0.11, 0.15, 0.25)  # of the frame's width
CARDS = 20


def photographed(rng: Generator, card_rgb: NDArray[np.uint8], share: float) -> bytes:
    """At any turn, tilted up to 35°, a little soft, under dim or bright light."""
    width = share * FRAME[0]
    card = cv2.resize(
        card_rgb, (round(width), round(width * HEIGHT / WIDTH)), interpolation=cv2.INTER_AREA
    )
    tilt, distance = np.radians(rng.uniform(0, 35)), 1.2 * FRAME[0]
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), (0, 0, 1)])
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, np.sin(tilt) / distance, 1]])
    to_middle = np.array([[1, 0, -card.shape[1] / 2], [0, 1, -len(card) / 2], [0, 0, 1]])
    to_frame = np.array([[1, 0, 0.65 * FRAME[0]], [0, 1, FRAME[1] / 2], [0, 0, 1]])
    seen = cv2.warpPerspective(
        card, to_frame @ lean @ turn @ to_middle, FRAME, borderValue=(140, 105, 70)
    )
    lit = cv2.convertScaleAbs(
        cv2.GaussianBlur(seen, None, rng.uniform(0.5, 1.3)), alpha=rng.uniform(0.4, 1)
    )
    grainy = cv2.add(lit, rng.integers(0, 12, lit.shape, np.uint8))
    Image.fromarray(grainy).save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def main() -> None:
    cv2.setNumThreads(1)
    rng, spells = np.random.default_rng(0), own_deck().cards[::2][:CARDS]
    carpet = open_carpet("magicfold")
    paper = Shape(rect(0, 0, WIDTH, HEIGHT), "#ffffff")
    fronts = (card_front(spell, 1, cell_art(OWN_LAYOUT)) for spell in spells)
    cards = [decode(to_png(Drawing(WIDTH, HEIGHT, (paper, front)), width=600)) for front in fronts]
    for share in CARD_SHARES:
        right = wrong = 0
        seconds = 0.0
        for spell, card_rgb in zip(spells, cards, strict=True):
            image_rgb = decode(photographed(rng, card_rgb, share), long_side=TABLE_LONG_SIDE)
            start = time.process_time()
            seen = find_cards(image_rgb, carpet)
            seconds += time.process_time() - start
            right += any(each.source == "code" and each.card == spell.card for each in seen)
            named = (Counter(each.card.entries) for each in seen if each.sure and each.card)
            wrong += any(entries != Counter(spell.card.entries) for entries in named)
        print(
            f"card {share:.0%} of the frame's width: {right} of {CARDS} read, {wrong} wrong, "
            f"{seconds / CARDS * 1000:.0f} ms each"
        )


if __name__ == "__main__":
    main()
