"""Cards as images: one for each side, and the small pictures by which the referee knows them."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from magicfold.art.artwork.deck_look import DeckLook
from magicfold.art.drawing.shapes import Group
from magicfold.art.drawing.stamps import painted
from magicfold.art.drawing.svg import DOTS_A_MM, PRINT_DPI
from magicfold.art.sheets.card_pages import back_page, card_page
from magicfold.box.card_picture import LONG_SIDE, to_jpeg


def card_images(
    fronts: Sequence[Group], look: DeckLook, bleed: float, *, grayscale: bool
) -> tuple[dict[str, bytes], list[bytes]]:
    """A PNG for each front and for the back, by its file's name; and each front's picture."""
    pages = [*(card_page(front, look, bleed) for front in fronts), back_page(look, bleed)]
    images = painted(pages, DOTS_A_MM, grayscale=grayscale)
    digits, edge = max(len(str(len(fronts))), 2), round(bleed * DOTS_A_MM)
    names = [f"front-{n:0{digits}}.png" for n in range(1, len(fronts) + 1)]
    files, pictures = {}, []
    for name, image in zip([*names, "back.png"], images, strict=True):
        image.save(png := io.BytesIO(), "PNG", dpi=(PRINT_DPI, PRINT_DPI), compress_level=1)
        files[name] = png.getvalue()
        pictures.append(_picture(image.crop((edge, edge, image.width - edge, image.height - edge))))
    return files, pictures[:-1]


def card_pictures(fronts: Sequence[Group], look: DeckLook, *, grayscale: bool) -> list[bytes]:
    """Each front's picture, as a scan of it would give."""
    pages = [card_page(front, look, 0) for front in fronts]
    return list(map(_picture, painted(pages, LONG_SIDE / max(look.size), grayscale=grayscale)))


def _picture(card: Image.Image) -> bytes:
    card = card.reduce(max(max(card.size) // LONG_SIDE, 1))
    return to_jpeg(np.rot90(np.asarray(card), -(card.width > card.height)))
