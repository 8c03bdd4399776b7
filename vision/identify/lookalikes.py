"""Which symbols of a carpet the reader would take for one another."""

from itertools import combinations

import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.vision.identify.gallery import embed_turns, shrunk

# The identifier's similarity of two symbols, at their closest turn or mirror. Unrelated
# pictures measured up to 0.55, and one outline in different inks from 0.75.
_ALIKE = 0.7


def symbol_similarities(carpet: Carpet) -> dict[tuple[str, str], float]:
    """For each two symbols, how alike their closest cells are: 1 for the same picture."""
    vectors, _ = embed_turns(np.array([shrunk(picture.image_rgb) for picture in carpet.pictures]))
    by_picture = np.einsum("av,btv->abt", vectors[:, 0], vectors).max(2)
    shown = np.array([carpet.layout.icons[picture.cell].symbol for picture in carpet.pictures])
    return {
        (a, b): float(by_picture[shown == a][:, shown == b].max())
        for a, b in combinations(carpet.layout.symbols, 2)
    }


def lookalikes(carpet: Carpet) -> list[tuple[str, str]]:
    """The pairs of symbols that would cause retakes."""
    return [pair for pair, alike in symbol_similarities(carpet).items() if alike > _ALIKE]
