"""A photo as a file: its bytes, its kind told by content, and the limits on both."""

import os
from pathlib import Path
from typing import Literal

from magicfold.errors import LimitError, MagicfoldError, NotFoundError

Kind = Literal["JPEG", "PNG", "WebP", "AVIF", "HEIC", "TIFF", "BMP", "GIF"]

MAX_BYTES = 100_000_000
MAX_MEGAPIXELS = 50
# A baseline JPEG is reduced as it streams, so its full size is never in memory.
MAX_BASELINE_MEGAPIXELS = 200
# Makers round down: a "50-megapixel" sensor gives 8192×6144, a "200" gives 16384×12288.
_ROUNDING = 1.01
# Decoders keep whole rows and a pointer to each, so a thin ribbon costs more than its pixels.
MAX_SIDE = 65_535

_SIGNATURES: dict[bytes, Kind] = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG\r\n\x1a\n": "PNG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
}
_AVIF_BRANDS = {b"avif", b"avis"}
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
_USE_A_PHOTO = "Use a JPEG, PNG, WebP, AVIF or HEIC photo."


def photo_bytes(photo: str | os.PathLike[str] | bytes, label: str) -> bytes:
    """The file's content; `label` names it in a refusal."""
    data = photo if isinstance(photo, bytes) else _read(Path(photo), label)
    _check_length(len(data), label)
    if not data:
        raise MagicfoldError(
            f"{label} is empty (0 bytes). Copy or send it again.", code="empty_file"
        )
    return data


def kind_of(data: bytes, label: str) -> Kind:
    """The image format, whatever the file is named."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            return kind
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WebP"
    if data[:2] == b"BM" and data[6:10] == bytes(4):
        return "BMP"
    if data[4:8] == b"ftyp":
        end = min(int.from_bytes(data[:4]), 256)
        brands = {data[at : at + 4] for at in range(8, end, 4)}
        if brands & _AVIF_BRANDS:
            return "AVIF"
        if brands & _HEIC_BRANDS:
            return "HEIC"
    raise MagicfoldError(
        f"{label} is not an image{_what_it_holds(data)}. {_USE_A_PHOTO}", code="not_an_image"
    )


def check_size(size: tuple[int, int], label: str, *, baseline_jpeg: bool = False) -> None:
    """Refuse a picture past the pixel limit, given the size that its header states."""
    width, height = size
    limit = MAX_BASELINE_MEGAPIXELS if baseline_jpeg else MAX_MEGAPIXELS
    if width * height > limit * 1e6 * _ROUNDING or max(size) > MAX_SIDE:
        raise LimitError(
            f"{label} is too large: {width}×{height}, {width * height / 1e6:.0f} megapixels. The "
            f"limit is {MAX_BASELINE_MEGAPIXELS} megapixels for a baseline JPEG, {MAX_MEGAPIXELS} "
            f"for other kinds, and {MAX_SIDE:,} pixels a side. Use a smaller photo.",
            code="too_many_pixels",
        )


def cut_short(label: str) -> MagicfoldError:
    return MagicfoldError(
        f"{label} is cut short (truncated): part of the picture is missing. Copy or send it again.",
        code="truncated_image",
    )


def _read(path: Path, label: str) -> bytes:
    try:
        if path.is_dir():
            raise MagicfoldError(f"{label} is a folder. Name a photo in it.", code="not_a_file")
        size = path.stat().st_size
        _check_length(size, label)
        with path.open("rb") as file:
            # A pipe states no size, and may never end.
            return file.read(size or MAX_BYTES + 1)
    except FileNotFoundError:
        raise NotFoundError(f"{label} was not found: no such file.", code="not_found") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MagicfoldError(f"{label} cannot be opened: {cause}.", code="unreadable") from error


def _check_length(length: int, label: str) -> None:
    if length > MAX_BYTES:
        raise LimitError(
            f"{label} is too large: the limit for a photo is {MAX_BYTES // 10**6} MB.",
            code="file_too_large",
        )


def _what_it_holds(data: bytes) -> str:
    start = data[:512].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if start.startswith(b"%pdf"):
        return ": it is a PDF"
    if start.startswith(b"pk\x03\x04"):
        return ": it is a zip archive or a carpet file"
    if data[4:8] == b"ftyp" or data[8:12] == b"AVI " or data.startswith(b"\x1aE\xdf\xa3"):
        return ": it is a video, which `magicfold watch` reads"
    if b"<svg" in start:
        return " of pixels: it is an SVG drawing"
    if start.startswith(b"<"):
        return ": it holds the text of a web page, as a failed download leaves"
    if start and all(byte >= 32 or byte in b"\t\r\n" for byte in start):
        return ": it holds text"
    return ""
