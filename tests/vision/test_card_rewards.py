"""Cards are turned alike before their clouds are compared, and a shaky count is asked."""

from types import SimpleNamespace

import numpy as np
import pytest

from magicfold.vision.cards.grouping import _in_one_light
from magicfold.vision.cards.reading import _clouds
from magicfold.vision.cards.seen_card import SeenCard


def card(rng):
    """Four loud entries in any colors, and a small cloud at the foot."""
    picture = np.full((96, 64, 3), 120, np.uint8)
    picture[18:78, 12:52] = rng.integers(256, size=(2, 2, 3)).repeat(30, 0).repeat(20, 1)
    picture[84:92, 8:24] = 240
    return picture


@pytest.mark.parametrize("seed", range(3))
def test_the_entries_have_no_say_in_which_way_up_a_card_lies(seed):
    rng, upside_down = np.random.default_rng(seed), [0, 0, 2, 0, 2, 0, 0, 0]
    images = [np.ascontiguousarray(np.rot90(card(rng), turn)) for turn in upside_down]
    assert _in_one_light(images)[2] == upside_down


@pytest.mark.parametrize(("miscounted", "sure"), [(0, 12), (1, 11), (3, 0)])
def test_no_count_is_sure_in_a_box_where_like_cards_are_often_counted_differently(miscounted, sure):
    true = np.tile([1, 2, 3], 4)
    seen = np.where(np.arange(12) < miscounted, true % 3 + 1, true)
    deck = SimpleNamespace(
        surveys=[SimpleNamespace(clouds_xy=np.zeros((count, 2))) for count in seen],
        reward_distances=5.0 + 40 * (true[:, None] != true),
    )
    counts = _clouds(deck, [SeenCard((), b"")] * 12)
    assert all(count in (None, own) for count, own in zip(counts, true, strict=True))
    assert sum(count is not None for count in counts) == sure
