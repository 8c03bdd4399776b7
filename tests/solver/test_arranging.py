from collections import Counter
from itertools import pairwise

import pytest

from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.arranging import arrange, card_variety
from magicfold.solver.geometry import in_rows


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


def test_a_design_has_more_cards_at_its_scarcest_level_than_colors_in_rows():
    in_stripes = Layout(in_rows(sorted(OWN_LAYOUT.icons), 4))
    found = arrange((4, 4), OWN_LAYOUT.colors, OWN_LAYOUT.symbols, seed=0)
    assert card_variety(found)[0] > card_variety(in_stripes)[0]
