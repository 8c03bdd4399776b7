"""From a photo as a phone saves it to upright sRGB pixels, at no more size than is needed."""

import io
import os
import struct
import warnings
from importlib import import_module

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageFile import ImageFile

from magicfold.errors import LimitError, MagicfoldError
from magicfold.vision.photo.jpeg import load_jpeg
from magicfold.vision.photo.photo_file import Kind, check_size, cut_short, kind_of, photo_bytes
from magicfold.vision.photo.srgb import to_srgb

Photo = str | os.PathLike[str] | bytes | NDArray[np.uint8]

_STORED_LONG_SIDE = 1000
_STORED_QUALITY = 90
_BAND_PIXELS = 4_000_000  # converted at a time, so that a large picture is never held twice
_LARGE_WEBP_PIXELS = 16_000_000

_ORIENTATION = 0x0112
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Pillow's readers raise all of these on a damaged file.
_DAMAGE = (
    OSError, SyntaxError, ValueError, EOFError, RuntimeError, LookupError, TypeError,
    ArithmeticError, struct.error,
)  # fmt: skip
_SIGNS_OF_A_CUT = ("truncated", "end of file", "not enough data", "eof")

# Pillow warns of damaged metadata that it then skips; the pixels are all that matter here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")


def decode(photo: Photo, *, long_side: int = 1000) -> NDArray[np.uint8]:
    """The photo as (height, width, 3) uint8, upright and in sRGB.

    It is reduced by the cheapest means to a long side of about `long_side` to twice that, and
    never enlarged. An array is taken as RGB, RGBA or gray. Clear parts lie on white, and of
    several frames the first counts.
    """
    return np.array(_upright_srgb(photo, long_side))


def strip(photo: Photo) -> bytes:
    """The photo as a small upright JPEG with no metadata (no place, time or camera), to store."""
    image = _upright_srgb(photo, _STORED_LONG_SIDE)
    image.info = {}
    image.save(stored := io.BytesIO(), "JPEG", quality=_STORED_QUALITY, subsampling=0)
    return stored.getvalue()


def _upright_srgb(photo: Photo, long_side: int) -> Image.Image:
    if isinstance(photo, np.ndarray):
        return to_srgb(_reduced(_from_array(photo), long_side))
    if isinstance(photo, bytearray | memoryview):
        photo = bytes(photo)
    if not isinstance(photo, str | os.PathLike | bytes):
        raise MagicfoldError(
            f"A photo is a path, bytes or an RGB array, not {type(photo).__name__}.",
            code="not_an_image",
        )
    label = "The photo" if isinstance(photo, bytes) else f'"{os.fspath(photo)}"'
    data = photo_bytes(photo, label)
    kind = kind_of(data, label)
    try:
        stored = load_jpeg(data, long_side, label) if kind == "JPEG" else _load(data, kind, label)
        image = to_srgb(_reduced(stored, long_side), color_code=_color_code(data, kind))
    except (MemoryError, Image.DecompressionBombError) as error:
        raise LimitError(
            f"{label} is too large to open here. Use a smaller photo.", code="too_many_pixels"
        ) from error
    except _DAMAGE as error:
        raise _damaged(data, kind, label, error) from error
    turn = _TO_UPRIGHT.get(_orientation(stored))
    return image if turn is None else image.transpose(turn)


def _from_array(pixels: NDArray[np.uint8]) -> Image.Image:
    shaped = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (3, 4))
    if pixels.dtype != np.uint8 or not shaped or not pixels.size:
        raise MagicfoldError(
            f"The photo is an array of {pixels.dtype} with the shape {pixels.shape}. "
            "It must be uint8, and (height, width, 3) in RGB order.",
            code="not_an_image",
        )
    return Image.fromarray(pixels)


def _load(data: bytes, kind: Kind, label: str) -> Image.Image:
    if kind == "WebP":
        check_size(_webp_size(data), label)  # its reader takes the memory as it opens the file
    # The readers are named directly: Image.open would apply a pixel limit that is not ours.
    reader = _heic_reader(label) if kind == "HEIC" else _pillow_reader(kind)
    image = reader(io.BytesIO(data))
    check_size(image.size, label)
    if kind == "WebP" and image.width * image.height > _LARGE_WEBP_PIXELS:
        return _large_webp(data, image)
    image.load()
    return image


def _large_webp(data: bytes, header: Image.Image) -> Image.Image:
    """By OpenCV, because Pillow holds four copies of a WebP's pixels."""
    import cv2

    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise OSError("the pixels do not decode")
    mode, order = ("RGBA", "BGRA") if pixels.shape[2] == 4 else ("RGB", "BGR")
    image = Image.frombytes(mode, header.size, pixels.data, "raw", order)
    image.info = header.info
    return image


def _pillow_reader(kind: Kind) -> type[ImageFile]:
    name = kind if kind == "WebP" else kind.capitalize()
    reader: type[ImageFile] = getattr(import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile")
    return reader


def _heic_reader(label: str) -> type[ImageFile]:
    try:
        from pillow_heif import HeifImageFile
    except ImportError:
        raise MagicfoldError(
            f"{label} is a HEIC photo, which needs the heic extra: install magicfold[heic] (or run "
            "`pip install pillow-heif`), or set the phone's camera format to Most Compatible.",
            code="heic_not_installed",
        ) from None
    return HeifImageFile


def _webp_size(data: bytes) -> tuple[int, int]:
    """From the first chunk, which is extended (X), lossless (L) or lossy."""
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _color_code(data: bytes, kind: Kind) -> tuple[int, int] | None:
    """The primaries and transfer curve, where the header gives them by number."""
    header = data[:65_536]
    if kind in ("HEIC", "AVIF") and (at := header.find(b"colrnclx")) >= 0:
        return struct.unpack_from(">HH", header, at + 8)
    if kind == "PNG" and (at := header.find(b"\0\0\0\x04cICP")) >= 0:
        return struct.unpack_from("BB", header, at + 8)
    return None


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(_ORIENTATION, 1))
    except _DAMAGE:
        return 1


def _reduced(image: Image.Image, long_side: int) -> Image.Image:
    """In 8-bit L, RGB or CMYK, shrunk by a whole factor."""
    factor = max(1, max(image.size) // long_side)
    if image.mode in ("L", "RGB", "CMYK") and not image.has_transparency_data:
        return image.reduce(factor) if factor > 1 else image
    rows = factor * max(1, _BAND_PIXELS // (image.width * factor))
    bands = [
        _opaque(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        for top in range(0, image.height, rows)
    ]
    reduced = Image.fromarray(np.vstack([np.asarray(band) for band in bands]))
    reduced.info = image.info
    return reduced


def _opaque(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):
        return Image.fromarray((np.asarray(band).clip(0, 65_535) >> 8).astype(np.uint8))
    if not band.has_transparency_data:
        return band.convert("RGB")
    white = Image.new("RGBA", band.size, "white")
    return Image.alpha_composite(white, band.convert("RGBA")).convert("RGB")


def _damaged(data: bytes, kind: Kind, label: str, error: Exception) -> MagicfoldError:
    riff_is_short = kind == "WebP" and int.from_bytes(data[4:8], "little") + 8 > len(data)
    if riff_is_short or any(sign in str(error).lower() for sign in _SIGNS_OF_A_CUT):
        return cut_short(label)
    return MagicfoldError(
        f"{label} is a damaged or incomplete {kind} file. Copy or send it again.",
        code="damaged_image",
    )
