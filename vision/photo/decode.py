"""From a photo as a phone saves it to upright sRGB pixels, at no more size than is needed."""

import io
import re
import struct
import warnings
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from magicfold.errors import MagicfoldError
from magicfold.vision.photo import photo_file
from magicfold.vision.photo.jpeg import load_jpeg
from magicfold.vision.photo.srgb import color_code, to_srgb
from magicfold.words import technical, tr

Photo = photo_file.PhotoFile | Image.Image | NDArray[np.uint8]

_STORED_QUALITY = 90
_BAND = 64  # rows copied at once. Taken whole, a picture is copied three times into fresh memory
# Pillow's names. Its other readers, such as PostScript's, are kept from strangers' files.
_KINDS = ("PNG", "BMP", "GIF", "WEBP", "TIFF", "AVIF")
# Pillow's readers raise all of these on a damaged file.
_DAMAGE = (
    OSError, SyntaxError, ValueError, EOFError, RuntimeError, LookupError, TypeError,
    ArithmeticError, struct.error,
)  # fmt: skip

# Pillow warns of damaged metadata that it then skips; the pixels are all that matter here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")


def decode(photo: Photo, *, long_side: int = 1000, label: str = "") -> NDArray[np.uint8]:
    """The photo as (height, width, 3) uint8, upright and in sRGB.

    It is reduced by the cheapest means to a long side of about `long_side` to twice that, and
    never enlarged. An array is taken as RGB, RGBA or gray. Clear parts lie on white, and of
    several frames the first counts. `label` names it in a refusal.
    """
    image = _upright_srgb(photo, long_side, label)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
        pixels[top : top + _BAND] = np.asarray(band)
    return pixels


def strip(photo: Photo, *, long_side: int = 1000) -> bytes:
    """The photo as a small upright JPEG with no metadata (no place, time or camera), to store."""
    image = _upright_srgb(photo, long_side)
    image.info = {}
    image.save(stored := io.BytesIO(), "JPEG", quality=_STORED_QUALITY, subsampling=0)
    return stored.getvalue()


def turn_upright(image: Image.Image) -> None:
    with suppress(*_DAMAGE):
        ImageOps.exif_transpose(image, in_place=True)


def _upright_srgb(photo: Photo, long_side: int, label: str = "") -> Image.Image:
    label, data = label or photo_file.label_of(photo), b""
    try:
        if isinstance(photo, np.ndarray):
            image = _from_array(photo)
        elif isinstance(photo, Image.Image):
            image = photo.copy()
        else:
            data = photo_file.photo_bytes(photo)
            image = _load(data, long_side, label)
        if not image.width * image.height:
            raise MagicfoldError(tr("{label} has no pixels.", label=label), code="not_an_image")
        image = _reduced(image, long_side)
        turn_upright(image)
        return to_srgb(image, color_code(data))
    except (MemoryError, Image.DecompressionBombError) as error:
        raise photo_file.too_many_pixels(label) from error
    except _DAMAGE as error:
        if re.search("truncated|end of file|not enough data|eof", str(error), re.IGNORECASE):
            raise photo_file.cut_short(label) from error
        message = tr(
            "{label} is a damaged or incomplete picture. Copy or send it again.", label=label
        )
        raise MagicfoldError(message, code="damaged_image") from error


def _from_array(pixels: NDArray[np.uint8]) -> Image.Image:
    shaped = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (3, 4))
    if pixels.dtype != np.uint8 or not shaped or not pixels.size:
        raise MagicfoldError(
            f"The photo is an array of {pixels.dtype} with the shape {pixels.shape}. "
            "It must be uint8, and (height, width, 3) in RGB order.",
            code="not_an_image",
        )
    return Image.fromarray(pixels)


def _load(data: bytes, long_side: int, label: str) -> Image.Image:
    if data.startswith(b"\xff\xd8\xff"):
        return load_jpeg(data, long_side, label)  # Image.open stops short of 200 megapixels
    _refuse_raw(data, label)
    kinds = _heic_kinds(label) if re.match(rb"(?s).{4}ftyp.{0,40}?he[iv][cxms]", data) else _KINDS
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=kinds)
    except UnidentifiedImageError:
        if any(begins and begins(data[:16]) for _, begins in map(Image.OPEN.__getitem__, kinds)):
            raise
        raise photo_file.not_an_image(data, label) from None
    photo_file.check_size(image.size, label)
    image.load()
    return image


def _heic_kinds(label: str) -> tuple[str, ...]:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise MagicfoldError(
            technical(
                tr(
                    "{label} is a HEIC photo, which needs the heic extra: install magicfold[heic] "
                    "(or run `pip install pillow-heif`), or set the phone's camera format to Most "
                    "Compatible.",
                    label=label,
                ),
                plain=tr(
                    "{label} is a HEIC photo, which this computer cannot read. Set the phone's "
                    "camera format to Most Compatible.",
                    label=label,
                ),
            ),
            code="heic_not_installed",
        ) from None
    register_heif_opener()
    return ("HEIF", *_KINDS)


def _refuse_raw(data: bytes, label: str) -> None:
    """A camera's raw file is a TIFF, of which Pillow would read the thumbnail."""
    tags = Image.Exif()
    if data.startswith((b"II*\0", b"MM\0*")):
        tags.load(data)
    is_dng = ExifTags.Base.DNGVersion in tags
    if is_dng or (tags.get(ExifTags.Base.NewSubfileType) == 1 and ExifTags.Base.SubIFDs in tags):
        raise MagicfoldError(
            tr(
                "{label} is a raw photo{kind}, which is not read. Export it as a JPEG, or "
                "turn RAW off in the camera.",
                label=label,
                kind=" (DNG)" * is_dng,
            ),
            code="raw_photo",
        )


def _reduced(image: Image.Image, long_side: int) -> Image.Image:
    """In 8-bit L, RGB or CMYK, shrunk by a whole factor."""
    info = image.info
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image).clip(0, 65_535) >> 8).astype(np.uint8))
    elif image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", clear.size, "white")
        image.paste(clear, mask=clear)
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    image.info = info
    factor = max(image.size) // long_side
    return image.reduce(factor) if factor > 1 else image
