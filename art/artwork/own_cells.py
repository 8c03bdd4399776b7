"""Renders the pictures of magicfold's own carpet ahead of time, so that judging starts quickly.

After a change to the art, run `python -m magicfold.art.artwork.own_cells`.
"""

import io

import numpy as np
from PIL import Image

from magicfold.art.artwork.grounds import GROUNDS
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import Drawing
from magicfold.art.drawing.svg import to_png
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import OWN_FILE, OWN_NAME
from magicfold.own_layout import OWN_LAYOUT

_PICTURE_SIDE = 192  # as enrollment cuts them


def render_own_carpet() -> Carpet:
    """Our carpet, drawn afresh from its vector art."""
    pictures = []
    for cell, icon in enumerate(OWN_LAYOUT.icons):
        drawing = Drawing(100, 100, (GROUNDS[icon.color], SYMBOLS[icon.symbol]))
        image = Image.open(io.BytesIO(to_png(drawing, width=_PICTURE_SIDE)))
        pictures.append(CellPicture(cell, 0, np.asarray(image.convert("RGB"))))
    return Carpet(OWN_NAME, OWN_LAYOUT, tuple(pictures), is_own=True)


if __name__ == "__main__":
    render_own_carpet().save(OWN_FILE, overwrite=True)
