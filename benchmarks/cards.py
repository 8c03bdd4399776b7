"""How well cards are found, read unaided and known again, on rendered boxes of held-out styles.

Usage: python benchmarks/cards.py runs/icons [--split test] [--boxes 50]

Each box has a new carpet and a new style of card. Its deck of 24 is scanned and read, and then
learned. Forty of its cards are then photographed beside folds, eight alone and the rest in fours;
one in five of those is a twin of a learned card that the deck does not hold. Beside each box is
another game's, of thin inks, fillings and counted marks, which is photographed among its twins.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card
from magicfold.datasets import icon_sets
from magicfold.datasets.cards.boxes import CardPhoto, PrintedBox
from magicfold.datasets.cards.scenes import LIGHTS
from magicfold.datasets.designs.carpets import Fabric, design
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.datasets.held_out import SEEDS
from magicfold.datasets.render.light import sun_stripes
from magicfold.datasets.render.textures import chance, to_bytes
from magicfold.datasets.scenes.folds import scene
from magicfold.solver.demands import demands
from magicfold.vision.cards.naming import find_cards
from magicfold.vision.cards.scanning import scan
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.pyramid import Pyramid

OUTCOMES = ("right", "asks", "wrong", "missed")
SAME_PLACE = 0.03  # of the photo's sides


class Trial(NamedTuple):
    carpet: Carpet
    rewards: dict[Card, int]
    sheets: list[CardPhoto]
    claims: list[CardPhoto]


def photographed_carpet(rng: Generator, cloth: Fabric, split: str) -> Carpet:
    flat = scene(rng, cloth, kind="flat", size=(600, 760), split=split)
    photo = Pyramid(flat.image_rgb)
    cells = {seen.cell: photo.straighten(seen.corners_xy, 96) for seen in flat.cells}
    pictures = (CellPicture(n, 0, cells.get(n, cloth.pictures[n])) for n in range(16))
    return Carpet("held out", cloth.layout, tuple(pictures))


def trial(library: IconLibrary, split: str, number: int) -> Trial:
    rng = np.random.default_rng([SEEDS[split], 12, number])
    cloth = design(rng, library)
    while (cloth.layout.rows, cloth.layout.columns) != (4, 4):
        cloth = design(rng, library)
    box = PrintedBox.random(rng, cloth, 24, library, split)
    sheets = [box.laid_out(rng, box.deck[start : start + 12]) for start in (0, 12)]
    shown = [*box.deck, *box.deck[:8], *box.strangers]
    shown = [shown[place] for place in rng.permutation(len(shown))]
    groups = [shown[n : n + 1] for n in range(8)] + [shown[n : n + 4] for n in range(8, 40, 4)]
    claims = [box.claimed(rng, group, chance(rng, LIGHTS)) for group in groups]
    rewards = {each.card: each.clouds for each in box.deck}
    return Trial(photographed_carpet(rng, cloth, split), rewards, sheets, claims)


def pip_trial(library: IconLibrary, split: str, number: int) -> Trial:
    """Twelve cards of thin inks, fills and counted marks, and photos of them among their twins."""
    rng, carpet = np.random.default_rng([SEEDS[split], 14, number]), own_carpet()
    box = PrintedBox.of_pips(rng, Fabric.of(carpet), 12, library, split)
    claims = []
    for width in (600, 800, 1100, 1400):
        among = ((box.deck, 5), (box.strangers, 7))
        shown = [cards[n] for cards, count in among for n in rng.permutation(len(cards))[:count]]
        claims.append(box.laid_out(rng, shown, width=width, light=chance(rng, LIGHTS)))
    for photo in claims[2:]:
        sun = sun_stripes(rng, *photo.image_rgb.shape[:2], photo.image_rgb.shape[1] / 3)
        claims.append(photo._replace(image_rgb=to_bytes(photo.image_rgb * sun)))
    return Trial(carpet, {each.card: 1 for each in box.deck}, [box.laid_out(rng, box.deck)], claims)


def paired(
    photo: CardPhoto, found: list[SeenCard]
) -> Iterator[tuple[Card | None, SeenCard | None]]:
    """Each true card with what was seen in its place, and then what was seen where none lies."""
    left = list(found)
    for card, center_xy in zip(photo.cards, photo.centers_xy, strict=True):
        near = [seen for seen in left if np.hypot(*(seen.center_xy - center_xy)) < SAME_PLACE]
        left = [seen for seen in left if seen not in near[:1]]
        yield card, near[0] if near else None
    yield from ((None, seen) for seen in left)


def is_right(card: Card | None, seen: SeenCard, carpet: Carpet) -> bool:
    if card is None or seen.card is None:
        return False
    return demands(card, carpet.layout) == demands(seen.card, carpet.layout)


def outcome(card: Card | None, seen: SeenCard | None, carpet: Carpet) -> str:
    if seen is None or not seen.sure:
        return "missed" if seen is None else "asks"
    return "right" if is_right(card, seen, carpet) else "wrong"


def score(made: Trial, rows: dict[str, Counter[str]], seconds: dict[str, list[float]]) -> None:
    carpet, deck = made.carpet, PicturedDeck.of(made.carpet.layout)
    scanned = scan([sheet.image_rgb for sheet in made.sheets], carpet)
    for number, sheet in enumerate(made.sheets):
        for card, seen in paired(sheet, [each for each in scanned if each.photo == number]):
            rows["scanned, sure" if card else "no card there"][outcome(card, seen, carpet)] += 1
            if card and seen:
                deck = deck.with_picture(card, seen.jpeg)
                proposed = (
                    "right" if is_right(card, seen, carpet) else "wrong" if seen.sure else "asks"
                )
                rows["scanned, proposed"][proposed] += 1
                counted = "right" if seen.clouds == made.rewards[card] else "wrong"
                rows["scanned, clouds"][counted if seen.clouds else "asks"] += 1
    for photo in made.claims:
        place = "alone" if len(photo.cards) == 1 else "on a table"
        started = time.process_time()
        found = find_cards(photo.image_rgb, carpet, deck, small=len(photo.cards) > 1)
        if all(seen.source == "learned" for seen in found):
            seconds[place].append(time.process_time() - started)
        for card, seen in paired(photo, found):
            row = f"learned, {place}" if card in made.rewards else "twin, not learned"
            rows[row if card else "no card there"][outcome(card, seen, carpet)] += 1


def report(rows: dict[str, Counter[str]], seconds: dict[str, list[float]]) -> None:
    print(f"{'':22}" + "".join(f"{name:>8}" for name in OUTCOMES))
    for row, counts in sorted(rows.items()):
        share = counts["right"] / counts.total()
        print(f"{row:22}" + "".join(f"{counts[name]:8}" for name in OUTCOMES) + f"{share:8.1%}")
    for place, spent in sorted(seconds.items()):
        print(f"Finding and naming learned cards {place}: {np.median(spent) * 1000:.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the finding and naming of cards.")
    parser.add_argument("icons", type=Path)
    parser.add_argument("--split", choices=("calibration", "test"), default="test")
    parser.add_argument("--boxes", type=int, default=50)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    library = icon_sets.load(options.icons, options.split)
    for title, make in (("Spell cards", trial), ("Another game's cards", pip_trial)):
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        seconds: dict[str, list[float]] = defaultdict(list)
        for number in range(options.boxes):
            score(make(library, options.split, number), rows, seconds)
        print(title)
        report(rows, seconds)


if __name__ == "__main__":
    main()
