"""A photo as a file: its bytes, the limits on it, and what to say of a file that is no photo."""

import os
from pathlib import Path
from typing import BinaryIO

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.text import read_up_to
from magicfold.words import sentences, technical, tr, trc

PhotoFile = str | os.PathLike[str] | bytes | BinaryIO

MAX_BYTES = 100_000_000
MAX_MEGAPIXELS = 50
# A baseline JPEG is reduced as it streams, so its full size is never in memory.
MAX_BASELINE_MEGAPIXELS = 200
# Makers round down: a "50-megapixel" sensor gives 8192×6144, a "200" gives 16384×12288.
_ROUNDING = 1.01
# Decoders keep whole rows and a pointer to each, so a thin ribbon costs more than its pixels.
MAX_SIDE = 65_535


def label_of(photo: object) -> str:
    """How a refusal names the photo."""
    return f'"{os.fspath(photo)}"' if isinstance(photo, str | os.PathLike) else tr("The photo")


def photo_bytes(photo: PhotoFile) -> bytes:
    """The file's content. An open file is read from its start, as Pillow reads one."""
    label = label_of(photo)
    if isinstance(photo, str | os.PathLike):
        if os.path.isdir(photo):  # noqa: PTH112 (pathlib raises on a name that is too long)
            raise MagicfoldError(
                tr("{label} is a folder. Name a photo in it.", label=label), code="not_a_file"
            )
        data = read_up_to(
            Path(photo), MAX_BYTES, what=trc("file", "photo"), codes=("not_found", "unreadable")
        )
    elif isinstance(photo, bytes | bytearray | memoryview):
        data = bytes(photo)
    else:
        data = _from_open_file(photo)
    if len(data) > MAX_BYTES:
        message = tr(
            "{label} is too large: the limit for a photo is {max_bytes} MB.",
            label=label,
            max_bytes=MAX_BYTES // 10**6,
        )
        raise LimitError(message, code="file_too_large")
    if not data:
        message = tr("{label} is empty (0 bytes). Copy or send it again.", label=label)
        raise MagicfoldError(message, code="empty_file")
    return data


def _from_open_file(file: BinaryIO) -> bytes:
    if not hasattr(file, "read"):
        raise MagicfoldError(
            "A photo is a path, bytes, an open file, a PIL image or an RGB array, not "
            f"{type(file).__name__}.",
            code="not_an_image",
        )
    try:
        if file.read(0) == "":  # type: ignore[comparison-overlap]
            raise OSError('it is open as text, and needs the mode "rb"')
        if hasattr(file, "seekable") and file.seekable():
            file.seek(0)
        return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = str(error).rstrip(".")
        raise MagicfoldError(
            tr("Cannot read the photo: {cause}.", cause=cause), code="unreadable"
        ) from error


def check_size(size: tuple[int, int], label: str, *, baseline_jpeg: bool = False) -> None:
    """Refuse a picture past the pixel limit, given the size that its header states."""
    width, height = size
    limit = MAX_BASELINE_MEGAPIXELS if baseline_jpeg else MAX_MEGAPIXELS
    if width * height > limit * 1e6 * _ROUNDING or max(size) > MAX_SIDE:
        raise too_many_pixels(label + f" ({width}×{height})")


def too_many_pixels(label: str) -> LimitError:
    return LimitError(
        tr(
            "{label} is too large. The limit is {max_baseline_megapixels} megapixels for a "
            "baseline JPEG, {max_megapixels} for other kinds, and {max_side:,} pixels a "
            "side. Use a smaller photo.",
            label=label,
            max_baseline_megapixels=MAX_BASELINE_MEGAPIXELS,
            max_megapixels=MAX_MEGAPIXELS,
            max_side=MAX_SIDE,
        ),
        code="too_many_pixels",
    )


def cut_short(label: str) -> MagicfoldError:
    return MagicfoldError(
        tr(
            "{label} is cut short (truncated): part of the picture is missing. Copy or "
            "send it again.",
            label=label,
        ),
        code="truncated_image",
    )


def not_an_image(data: bytes, label: str) -> MagicfoldError:
    start = data[:512].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    said = tr("{label} is not an image.", label=label)
    advice = tr("Use a JPEG, PNG, WebP, AVIF or HEIC photo.")
    if start.startswith(b"%pdf"):
        said = tr("{label} is not an image: it is a PDF.", label=label)
        advice = tr(
            "Have the scanner save a JPEG, export the page as one, or take a screenshot of it."
        )
    elif start.startswith(b"pk\x03\x04"):
        said = tr(
            "{label} is not an image: it is a zip archive, a carpet file or a deck.", label=label
        )
    elif data[4:8] == b"ftyp" or data[8:12] == b"AVI " or data.startswith(b"\x1aE\xdf\xa3"):
        said = technical(
            tr(
                "{label} is not an image: it is a video, which `magicfold watch` reads.",
                label=label,
            ),
            plain=tr("{label} is not an image: it is a video.", label=label),
        )
    elif b"<svg" in start:
        said = tr("{label} is not an image of pixels: it is an SVG drawing.", label=label)
    elif start.startswith(b"<"):
        said = tr(
            "{label} is not an image: it holds the text of a web page, as a failed download "
            "leaves.",
            label=label,
        )
    elif start and all(byte >= 32 or byte in b"\t\r\n" for byte in start):
        said = tr("{label} is not an image: it holds text.", label=label)
    return MagicfoldError(sentences(said, advice), code="not_an_image")
