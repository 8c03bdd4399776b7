"""Finding the QR code of a printed spell card in a photo."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from magicfold import card_code
from magicfold.card import Card
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.vision.photo.decode import Photo, decode

# A card's code is about a twentieth of the frame, and its 21 modules need 2 or 3 pixels each.
_LONG_SIDES = (2000, 4000)
_LARGEST_TO_ENLARGE = 2200
_QR_ONLY: Any = zxingcpp.BarcodeFormat.QRCode


def card_codes(image_rgb: NDArray[np.uint8]) -> list[str]:
    """The distinct card codes in the picture. Other QR codes are passed over."""
    gray = Image.fromarray(image_rgb).convert("L")
    return _codes(gray) or _codes_when_sharpened(gray)


def find_card(photo: Photo, image_rgb: NDArray[np.uint8], layout: Layout) -> Card | None:
    """The one printed card that lies in the photo, of which `image_rgb` is a reduced copy."""
    codes, seen = _codes(Image.fromarray(image_rgb).convert("L")), 0
    # Look closer even after a find: a second card, if missed, may be the one that was meant.
    for long_side in _LONG_SIDES:
        closer = decode(photo, long_side=long_side)
        if closer.size > seen:
            codes += card_codes(closer)
        seen = closer.size
        if codes or max(closer.shape) < 0.9 * long_side:
            break
    return only_card(codes, layout)


def only_card(codes: Iterable[str], layout: Layout) -> Card | None:
    """The card that the codes name, if any. Refuses to choose among several."""
    distinct = list(dict.fromkeys(codes))
    if len(distinct) > 1:
        raise MagicfoldError(
            f"{len(distinct)} different cards are in view. Keep only the claimed card beside the "
            "carpet, or name it.",
            code="several_cards",
        )
    return card_code.decode(distinct[0], layout) if distinct else None


def _codes(gray: Image.Image) -> list[str]:
    found = zxingcpp.read_barcodes(np.asarray(gray), formats=_QR_ONLY)
    return list(dict.fromkeys(code.text for code in found if card_code.is_code(code.text)))


def _codes_when_sharpened(gray: Image.Image) -> list[str]:
    """For a small, soft or dim code."""
    if max(gray.size) <= _LARGEST_TO_ENLARGE:
        gray = gray.resize((2 * gray.width, 2 * gray.height), Image.Resampling.BICUBIC)
    return _codes(ImageOps.autocontrast(gray).filter(ImageFilter.UnsharpMask(3, 150, 0)))
