"""JPEG at reduced size, telling a missing end marker from missing pixels."""

import io
import random

from PIL.JpegImagePlugin import JpegImageFile

from magicfold.errors import LimitError
from magicfold.vision.photo.photo_file import check_size, cut_short
from magicfold.words import tr

_END = b"\xff\xd9"
_SCAN = b"\xff\xda"
# Encoders write about ten scans, and each one costs a pass over the whole picture.
MAX_SCANS = 100
# A long side this much under the wish is near enough to save a doubling: 3968 / 4 serves 1000.
_NEAR_ENOUGH = 0.9
# What libjpeg paints where the data ran out, in gray and in RGB.
_NO_DATA = (128, (128, 128, 128))


def load_jpeg(data: bytes, long_side: int, label: str) -> JpegImageFile:
    """The loaded picture at 1, 1/2, 1/4 or 1/8 size, as stored: not turned, in its own colors."""
    header = JpegImageFile(stream := io.BytesIO(data))
    first_scan = stream.tell()
    # Only a picture that comes in a single scan of all its channels can be streamed.
    scan_header = data.rfind(_SCAN, 0, first_scan)
    one_scan = "progressive" not in header.info and data[scan_header + 4] == header.layers
    check_size(header.size, label, baseline_jpeg=one_scan)
    end = len(data) - 2 if data.endswith(_END) and one_scan else data.find(_END, first_scan)
    whole = data[: end + 2] if end >= 0 else data.rstrip(b"\xff") + _END
    if not one_scan and whole.count(_SCAN, first_scan) > MAX_SCANS:
        raise LimitError(
            tr(
                "{label} is a JPEG of more than {max_scans} scans. Save it again as a plain JPEG.",
                label=label,
                max_scans=MAX_SCANS,
            ),
            code="too_many_scans",
        )

    image = _load(whole, long_side)
    ends_blank = image.getpixel((image.width - 1, image.height - 1)) in _NO_DATA
    in_doubt = ends_blank or image.mode == "CMYK" or (not one_scan and end < 0)
    if in_doubt and _wants_more(whole, image, long_side):
        raise cut_short(label)
    return image


def _load(data: bytes, long_side: int) -> JpegImageFile:
    image = JpegImageFile(io.BytesIO(data))
    reduction = max(1, int(max(image.size) / (long_side * _NEAR_ENOUGH)))
    image.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
    image.decodermaxblock = len(data)
    image.load()
    return image


def _wants_more(data: bytes, image: JpegImageFile, long_side: int) -> bool:
    """Whether noise put before the end marker reaches the pixels, as it cannot in a whole file."""
    noise = random.Random(0).randbytes(2048).replace(b"\xff", b"\x7f")
    restarts = b"".join(noise + bytes([0xFF, 0xD0 + number]) for number in range(8))
    padded = _load(data.removesuffix(_END) + restarts + noise + _END, long_side)
    return padded.tobytes() != image.tobytes()
