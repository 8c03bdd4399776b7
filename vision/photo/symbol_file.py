"""Opens the picture of a symbol: a photo, a picture with clear parts, or an SVG."""

import io
import re

import numpy as np
from PIL import Image

from magicfold.art.drawing import svg_file
from magicfold.errors import MagicfoldError
from magicfold.vision.photo.decode import Photo, decode, turn_upright
from magicfold.vision.photo.photo_file import photo_bytes
from magicfold.vision.photo.srgb import color_code, to_srgb
from magicfold.words import sentences, tr

_LONG_SIDE = 1100  # pixels; `decode` gives up to twice that
_LOOKS_CLEAR = re.compile(rb"(?s)\x89PNG|RIFF|GIF8|II\*\0|MM\0\*|.{4}ftyp")


def open_symbol(picture: Photo, label: str) -> tuple[Image.Image, list[str]]:
    """The upright RGBA picture, in sRGB, and warnings of what an SVG lost.

    `label` names the picture in a refusal.
    """
    data = b"" if isinstance(picture, Image.Image | np.ndarray) else photo_bytes(picture)
    if svg_file.is_svg(data):
        return svg_file.draw_svg(data, label)
    try:
        # Decoded first even if it has clear parts, since that refuses what is damaged or too large.
        opaque = Image.fromarray(decode(data or picture, long_side=_LONG_SIDE, label=label))
    except MagicfoldError as error:
        if error.code != "not_an_image":
            raise
        message = sentences(error.message, tr("An SVG serves too."))
        raise MagicfoldError(message, code=error.code) from None
    original = Image.open(io.BytesIO(data)) if _LOOKS_CLEAR.match(data) else picture
    if isinstance(original, Image.Image) and original.has_transparency_data:
        return _with_clear_parts(original, data), []
    return opaque.convert("RGBA"), []


def _with_clear_parts(original: Image.Image, data: bytes) -> Image.Image:
    clear = original.convert("RGBA")
    clear.thumbnail((2 * _LONG_SIDE, 2 * _LONG_SIDE))
    turn_upright(clear)
    colors = to_srgb(clear.convert("RGB"), color_code(data))
    return Image.merge("RGBA", (*colors.split(), clear.getchannel("A")))
