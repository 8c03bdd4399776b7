"""Judges rendered folds and tables with no card named, on carpets and card styles that are new.

    python benchmarks/tables.py [--boxes 50] [--icons runs/icons]

Each box is a generated carpet and a deck in a style of its own, a quarter of it one-entry twins.
The carpet is enrolled and the deck scanned from rendered photos, as its owner would.
A box gives 40 folds, of which one in ten has no card and one in ten a card that was never scanned.
"""

import argparse
from collections import Counter, defaultdict
from math import dist
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

import magicfold
from magicfold import Carpet, Deck, MagicfoldError, SpellCard, Verdict
from magicfold.datasets import icon_sets
from magicfold.datasets.cards.boxes import Printed, PrintedBox
from magicfold.datasets.cards.scenes import LIGHTS, any_tilt
from magicfold.datasets.designs.carpets import Fabric, design
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.datasets.render.textures import chance
from magicfold.datasets.scenes import rounds
from magicfold.datasets.scenes.folds import scene
from magicfold.datasets.scenes.rounds import LaidClaim
from magicfold.solver.demands import demands
from magicfold.solver.matching import match
from magicfold.vision.cards.scanning import named_deck, scan

SEED = 13  # training and the reader's own test use others
SCANNED = 24
TABLES, SINGLES = 7, 12
SAME_PLACE, SAME_CARD = 0.06, 0.03  # shares of a photo
OUTCOMES = ("right", "asks", "wrong", "missed")

ASKED: Counter[str] = Counter()

Tally = dict[str, Counter[str]]


def jpeg(image_rgb: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", image_rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def scanned(rng: Generator, box: PrintedBox, carpet: Carpet) -> Deck:
    """As on the page: the owner names the cards that are found, and leaves out what is no card."""
    seen, names = [], []
    for start in range(0, len(box.deck), 12):
        dozen = box.deck[start : start + 12]
        sheet = box.laid_out(rng, dozen)
        found = scan([jpeg(sheet.image_rgb)], carpet)
        for printed, center_xy in zip(dozen, sheet.centers_xy, strict=True):
            if near := [each for each in found if dist(each.center_xy, center_xy) < SAME_CARD]:
                seen.append(near[0])
                names.append(SpellCard(printed.card, printed.clouds))
    return named_deck(seen, Deck(carpet.layout, tuple(names)))


def set_up(rng: Generator, box: PrintedBox) -> tuple[Carpet, Deck]:
    flat = scene(rng, box.design, kind="flat", size=(900, 1140), split="test")
    carpet = magicfold.enroll(jpeg(flat.image_rgb), layout=box.design.layout).carpet
    return carpet, scanned(rng, box, carpet)


def outcome(claim: LaidClaim, verdict: Verdict | None, cloth: Fabric) -> str:
    if verdict is None:
        return "missed"
    if verdict.verdict == "retake":
        return "asks" if claim.card and claim.face else "right"
    if not (claim.card and claim.face and verdict.card):
        return "wrong"
    is_true = (
        demands(verdict.card, cloth.layout) == demands(claim.card, cloth.layout)
        and verdict.verdict == match(claim.face, claim.card).verdict
        and (verdict.face is None or sorted(verdict.face.icons) == sorted(claim.face.icons))
    )
    return "right" if is_true else "wrong"


def play(number: int, library: IconLibrary, tally: Tally) -> None:
    rng = np.random.default_rng([SEED, number])
    cloth = design(rng, library)
    box = PrintedBox.random(rng, cloth, SCANNED, library)
    try:
        carpet, deck = set_up(rng, box)
    except MagicfoldError as error:
        print(f"Box {number} was not set up: {error.code}")
        tally["boxes"]["missed"] += 1
        return
    tally["boxes"]["right"] += 1
    unscanned = [printed.card for printed in box.strangers]

    def deal() -> tuple[tuple[int, int], Printed | None]:
        luck = rng.random()
        among = box.strangers if luck < 0.1 else box.deck
        printed = among[rng.integers(len(among))]
        return printed.card.shape, None if luck > 0.9 else printed

    for count in [4] * TABLES + [1] * SINGLES:
        image_rgb, claims = rounds.claims(
            rng,
            cloth,
            [deal() for _ in range(count)],
            width=2000 if count > 1 else 1280,
            tilt=any_tilt(rng),
            light=chance(rng, LIGHTS),
        )
        if count == 1:
            group, found = (
                "single folds",
                [magicfold.judge(jpeg(image_rgb), carpet=carpet, deck=deck)],
            )
        else:
            group, found = (
                "table folds",
                [*magicfold.judge_table(jpeg(image_rgb), carpet=carpet, deck=deck)],
            )
        for claim in claims:
            near = (
                f
                for f in found
                if count == 1 or dist(f.center_xy or (), claim.center_xy) < SAME_PLACE
            )
            verdict = next(near, None)
            found = [fold for fold in found if fold is not verdict]
            result = outcome(claim, verdict, cloth)
            tally["unscanned cards" if claim.card in unscanned else group][result] += 1
            if result == "asks" and verdict:
                ASKED[verdict.reason_code] += 1
            if result == "wrong":
                print(f"Wrong in box {number}: {claim.face} beside {claim.card} gave {verdict!r}")
        tally[group]["wrong"] += sum(fold.verdict != "retake" for fold in found)


def main() -> None:
    parser = argparse.ArgumentParser(description="Judge rendered rounds with no card named.")
    parser.add_argument("--boxes", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the first box's number")
    parser.add_argument("--icons", type=Path, help="icon sets; left out, symbols are generated")
    options = parser.parse_args()
    library = icon_sets.load(options.icons, "test") if options.icons else ()
    tally: Tally = defaultdict(Counter)
    for number in track(range(options.first, options.first + options.boxes), "Playing"):
        play(number, library, tally)
    print(f"{'':18}" + "".join(f"{name:>8}" for name in OUTCOMES))
    for group, counts in sorted(tally.items()):
        row = "".join(f"{counts[name]:8}" for name in OUTCOMES)
        print(f"{group:18}{row}{counts['right'] / counts.total():9.1%}")
    print("Asked for:", ", ".join(f"{code} {count}" for code, count in ASKED.most_common()))


if __name__ == "__main__":
    main()
