"""Finding the QR code of a printed spell card in a photo."""

from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageFilter, ImageOps

from magicfold import card_code
from magicfold.models.pixels import Array
from magicfold.vision.cards.outlines import long_side_up, sides_of, straightened
from magicfold.vision.photo.pyramid import Pyramid

_CARD_SIZE = (420, 588)  # at which a printed card's code has nearly four pixels to a module
_LEAST_CARD_PIXELS = 95  # across a card, under which no code of ours is read
_MARGIN, _TO_GRAY = 8, cv2.COLOR_RGB2GRAY


def code_on_card(photo: Pyramid, corners_xy: Array, *, sharpened: bool = False) -> str | None:
    """The code on the card with these corners. `sharpened` is for a small, soft or dim one."""
    if sides_of(corners_xy).min() < _LEAST_CARD_PIXELS:
        return None
    card_rgb = straightened(photo, long_side_up(corners_xy), _CARD_SIZE, _MARGIN)
    gray = cv2.cvtColor(card_rgb, _TO_GRAY)
    found = _codes(_sharpened(gray) if sharpened else gray)
    return found[0][0] if len(found) == 1 else None


def codes_in_view(image_rgb: Array) -> list[tuple[str, Array]]:
    """Each card code that one quick look at a whole picture finds, with its corners."""
    return _codes(cv2.cvtColor(image_rgb, _TO_GRAY))


def _codes(gray: Array) -> list[tuple[str, Array]]:
    import zxingcpp

    qr_only: Any = zxingcpp.BarcodeFormat.QRCode
    found = []
    for code in zxingcpp.read_barcodes(gray, formats=qr_only):
        at = code.position
        corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        if card_code.is_code(code.text):
            found.append((code.text, np.array([(corner.x, corner.y) for corner in corners], float)))
    return found


def _sharpened(gray: Array) -> Array:
    stretched = ImageOps.autocontrast(Image.fromarray(gray))
    return np.asarray(stretched.filter(ImageFilter.UnsharpMask(3, 150, 0)))
