"""Times a designer's deck: 60 cards under every constraint on a 5×5 carpet, and their files.

Run it with `python benchmarks/decks.py`. Times are CPU seconds on one core.
"""

import tempfile
import time
from collections.abc import Callable
from typing import TypeVar

import magicfold
from magicfold.card import CARD_SHAPES
from magicfold.solver.face_index import face_table

T = TypeVar("T")


def timed(label: str, work: Callable[[], T]) -> T:
    start = time.process_time()
    result = work()
    print(f"{time.process_time() - start:6.2f} s  {label}")
    return result


def main() -> None:
    carpet = magicfold.design_carpet(size="5x5", name="Expansion").carpet
    timed(
        "the faces",
        lambda: [
            face_table(carpet.layout, shape, tucks=tucks)
            for shape in CARD_SHAPES.values()
            for tucks in (False, True)
        ],
    )
    deck = timed(
        "60 cards: mix 20,20,20, distinct, 4 or 5 folds, at most 16 layers (goal: 2 s)",
        lambda: magicfold.make_deck(
            carpet=carpet, mix=(20, 20, 20), distinct=True, min_folds=4, max_folds=5, max_layers=16
        ),
    )
    with tempfile.TemporaryDirectory() as folder:

        def export() -> None:
            images = magicfold.printout(
                "cards", carpet=carpet, deck=deck, format="images", size="63x88", bleed=3
            )
            images.save(f"{folder}/cards")
            images.learn(data=folder)

        timed("their images, written and learned (goal: 10 s)", export)
    solutions = timed(
        "solutions", lambda: magicfold.printout("solutions", carpet=carpet, deck=deck)
    )
    print(f"{solutions.pages:6}    pages of solutions")


if __name__ == "__main__":
    main()
