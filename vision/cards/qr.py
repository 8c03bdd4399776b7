"""Finding the QR code of a printed spell card in a photo."""

from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageFilter, ImageOps

from magicfold import card_code
from magicfold.models.pixels import Array
from magicfold.vision.cards.outlines import sides_of, to_box
from magicfold.vision.photo.pyramid import Pyramid

_CARD_SIZE = (420, 588)  # at which a printed card's code has nearly four pixels to a module
_LEAST_CARD_PIXELS = (
    95  # across a card, under which not even the larger code of older prints is read
)
_MARGIN = 8


def code_on_card(photo: Pyramid, corners_xy: Array, *, sharpened: bool = False) -> str | None:
    """The code on the card with these corners. `sharpened` is for a small, soft or dim one."""
    across, down = sides_of(corners_xy)
    if min(across, down) < _LEAST_CARD_PIXELS:
        return None
    matrix = to_box(np.roll(corners_xy, int(across > down), 0), _CARD_SIZE, _MARGIN)
    gray = Image.fromarray(photo.view(matrix, _CARD_SIZE, border=cv2.BORDER_REPLICATE)).convert("L")
    found = _codes(_sharpened(gray) if sharpened else gray)
    return found[0][0] if len(found) == 1 else None


def codes_in_view(image_rgb: Array) -> list[tuple[str, Array]]:
    """Each card code that one quick look at a whole picture finds, with its corners."""
    return _codes(Image.fromarray(image_rgb).convert("L"))


def _codes(gray: Image.Image) -> list[tuple[str, Array]]:
    import zxingcpp

    qr_only: Any = zxingcpp.BarcodeFormat.QRCode
    found = []
    for code in zxingcpp.read_barcodes(np.asarray(gray), formats=qr_only):
        at = code.position
        corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        if card_code.is_code(code.text):
            found.append((code.text, np.array([(corner.x, corner.y) for corner in corners], float)))
    return found


def _sharpened(gray: Image.Image) -> Image.Image:
    return ImageOps.autocontrast(gray).filter(ImageFilter.UnsharpMask(3, 150, 0))
