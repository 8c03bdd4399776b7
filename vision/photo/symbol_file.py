"""Opens the picture of a symbol: a photo, a picture with clear parts, or an SVG."""

import io

import numpy as np
from PIL import Image

from magicfold.art.drawing import svg_file
from magicfold.errors import MagicfoldError
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.photo.photo_file import label_of, photo_bytes

_LONG_SIDE = 1100  # pixels; `decode` gives up to twice that
_LOOKS_CLEAR = (b"\x89PNG", b"RIFF", b"GIF8")


def open_symbol(picture: Photo, label: str) -> tuple[Image.Image, bool]:
    """The upright RGBA picture, and whether it is an SVG whose links were left out.

    `label` names the picture in a refusal.
    """
    try:
        data = b"" if isinstance(picture, Image.Image | np.ndarray) else photo_bytes(picture)
        if svg_file.is_svg(data):
            return svg_file.draw_svg(data, label)
        # Decoded first even if it has clear parts, since that refuses what is damaged or too large.
        opaque = Image.fromarray(decode(data or picture, long_side=_LONG_SIDE))
    except MagicfoldError as error:
        message = error.message.replace(label_of(b""), label, 1)
        if error.code == "not_an_image":
            message += " An SVG serves too."
        raise type(error)(message, code=error.code) from None
    original = Image.open(io.BytesIO(data)) if data.startswith(_LOOKS_CLEAR) else picture
    if isinstance(original, Image.Image) and original.has_transparency_data:
        clear = original.convert("RGBA")
        clear.thumbnail((2 * _LONG_SIDE, 2 * _LONG_SIDE))
        return clear, False
    return opaque.convert("RGBA"), False
