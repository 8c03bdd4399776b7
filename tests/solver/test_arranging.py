from collections import Counter
from itertools import pairwise

import pytest

from magicfold.solver.arranging import arrange
from magicfold.solver.decks.dealing import make_deck


def names(prefix, count):
    return [f"{prefix}{n}" for n in range(count)]


@pytest.mark.parametrize(
    ("shape", "colors", "symbols"),
    [((2, 2), 2, 2), ((4, 4), 4, 4), ((4, 4), 2, 8), ((3, 3), 2, 5), ((3, 5), 4, 6)],
)
def test_icons_differ_are_spread_evenly_and_no_color_touches_itself(shape, colors, symbols):
    layout = arrange(shape, names("c", colors), names("s", symbols), seed=3)
    assert (layout.rows, layout.columns) == shape
    assert len(set(layout.icons)) == len(layout.icons)
    for kind, count in (("color", colors), ("symbol", symbols)):
        uses = Counter(getattr(icon, kind) for icon in layout.icons).values()
        assert len(uses) == count
        assert max(uses) - min(uses) <= 1
    lines = [*layout.front, *zip(*layout.front, strict=True)]
    assert all(a.color != b.color for line in lines for a, b in pairwise(line))


def test_a_seed_gives_one_layout_and_another_seed_another():
    layouts = [arrange((3, 3), names("c", 3), names("s", 3), seed=seed) for seed in (0, 0, 1)]
    assert layouts[0] == layouts[1] != layouts[2]


@pytest.mark.slow
def test_a_design_has_a_whole_deck_at_every_level():
    found = arrange((4, 4), names("c", 4), names("s", 4), seed=0)
    for level in ("easy", "medium", "hard"):
        assert len(make_deck(found, difficulty=level)) == 44
