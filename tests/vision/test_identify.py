import cv2
import numpy as np
import pytest

from magicfold.icon import Icon
from magicfold.models.pixels import turned
from magicfold.vision.identify.gallery import Gallery, embed_turns
from magicfold.vision.identify.identity import identify

OUTLINES = {
    "flag": [(14, 10), (37, 17), (18, 25), (18, 38), (14, 38)],
    "roof": [(24, 10), (38, 36), (10, 36)],
    "boot": [(14, 11), (23, 11), (23, 28), (36, 28), (36, 37), (14, 37)],
}
WARM_LIGHT = np.array([1.1, 1, 0.86])
GROUNDS = {
    "slate": (120, 120, 150),
    "stone": (120, 120, 150) * WARM_LIGHT,
    "green": (60, 140, 70),
    "red": (180, 60, 60),
    "blue": (70, 90, 190),
}
OTHERS = [Icon("green", "roof"), Icon("red", "boot"), Icon("blue", "roof")]
ICONS = [Icon("slate", "flag"), Icon("stone", "flag"), Icon("red", "roof"), *OTHERS]


def picture(icon, light=1):
    cell = np.full((48, 48, 3), GROUNDS[icon.color], np.float32)
    cv2.fillPoly(cell, [np.array(OUTLINES[icon.symbol])], (25, 25, 25))
    return (cv2.blur(cell, (2, 2)) * light).astype(np.uint8)


@pytest.fixture(scope="module")
def gallery():
    pictures = np.array([picture(icon) for icon in ICONS])
    return Gallery.of(ICONS, pictures, *embed_turns(pictures))


@pytest.mark.parametrize(("light", "color"), [(WARM_LIGHT, "slate"), (1, "stone")])
def test_the_sure_cells_tell_the_light_and_so_the_color_of_a_doubtful_one(gallery, light, color):
    cells = [picture(Icon("stone", "flag")), *(picture(icon, light) for icon in OTHERS)]
    assert identify(np.array(cells), gallery).likeliest[0] == Icon(color, "flag")


@pytest.mark.parametrize("turn", range(8))
def test_a_cell_is_named_in_any_turn_or_mirror(gallery, turn):
    cells = np.array([turned(picture(icon), turn) for icon in OTHERS])
    named = identify(cells, gallery)
    assert list(named.likeliest) == OTHERS
    assert np.exp(named.odds[named.best]).min() > 0.99


def test_two_icons_with_one_picture_are_a_tie_that_no_net_breaks():
    twins = [Icon("red", "roof"), Icon("crimson", "roof"), Icon("blue", "boot")]
    pictures = np.array([picture(twins[0]), picture(twins[0]), picture(twins[2])])
    gallery = Gallery.of(twins, pictures, *embed_turns(pictures))
    found = identify(pictures[1:], gallery)
    tied = (found.pairs.cell == 0) & (found.pairs.icon < 2)
    assert np.exp(found.odds[tied]) == pytest.approx([0.5, 0.5], abs=0.005)
