"""Finding the QR code of a printed spell card in a photo."""

import numpy as np
import zxingcpp
from numpy.typing import NDArray


def card_codes(image_rgb: NDArray[np.uint8]) -> list[str]:
    """The text of each QR code in the picture."""
    found = zxingcpp.read_barcodes(image_rgb, formats=zxingcpp.BarcodeFormat.QRCode)
    return list(dict.fromkeys(code.text for code in found))
