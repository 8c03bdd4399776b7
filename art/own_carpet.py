"""magicfold's own carpet, ready to be read with no enrollment.

Its pictures are rendered from the vector art ahead of time, so that judging starts quickly. After
a change to the art, `python -m magicfold.art.own_carpet` renders them again.
"""

import io
from functools import cache
from pathlib import Path

from magicfold.art.carpet import Carpet, CellPicture
from magicfold.own_layout import OWN_LAYOUT

OWN_NAME = "magicfold"
_FILE = Path(__file__).parent / "data" / "own.carpet"
_PICTURE_SIDE = 192  # as enrollment cuts them


@cache
def own_carpet() -> Carpet:
    """The default carpet: camel, lamp, moon and palace on blue, purple, red and yellow."""
    return Carpet.load(_FILE)


def render_own_carpet() -> Carpet:
    """The same carpet, drawn afresh."""
    import numpy as np
    from PIL import Image

    from magicfold.art.drawing import Drawing
    from magicfold.art.grounds import GROUNDS
    from magicfold.art.svg import to_png
    from magicfold.art.symbols import SYMBOLS

    pictures = []
    for cell, icon in enumerate(OWN_LAYOUT.icons):
        drawing = Drawing(100, 100, (GROUNDS[icon.color], SYMBOLS[icon.symbol]))
        image = Image.open(io.BytesIO(to_png(drawing, width=_PICTURE_SIDE)))
        pictures.append(CellPicture(cell, 0, np.asarray(image.convert("RGB"))))
    return Carpet(OWN_NAME, OWN_LAYOUT, tuple(pictures), is_own=True)


if __name__ == "__main__":
    render_own_carpet().save(_FILE, overwrite=True)
