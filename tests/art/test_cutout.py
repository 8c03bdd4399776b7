import io

import numpy as np
from PIL import Image, ImageDraw

from magicfold.art.artwork.cutout import gray_cutout


def shown_share(faint):
    """Of a cell with a disc on it, all but whose lower edge has this much contrast."""
    picture = Image.new("RGB", (192, 192), (60, 60, 60))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((40, 40, 152, 152), (240, 240, 240))
    draw.chord((40, 40, 152, 152), 160, 20, (60 + faint,) * 3)
    png = gray_cutout([np.array(picture)])
    return (np.array(Image.open(io.BytesIO(png)))[..., 1] > 128).mean()


def test_a_clear_symbol_is_cut_out_and_one_that_would_fall_apart_keeps_its_whole_cell():
    assert shown_share(180) < 0.35
    assert shown_share(40) > 0.75
