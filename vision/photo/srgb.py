"""From the colors that a file states (an ICC profile, a color code or a gamma) to sRGB."""

import io
import struct
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Floats = NDArray[np.float32]

# Linear light to linear sRGB, by the primaries' number in ITU-T H.273.
_TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
_UNCHANGED = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_LINEAR, _SRGB, _PQ, _HLG = 8, 13, 16, 18  # transfer curves, numbered by the same standard
_PAPER_WHITE_NITS = 203  # ITU-R BT.2408, which also puts it at 75% of the HLG signal
_PAPER_WHITE_HLG = 0.265


def color_code(data: bytes) -> tuple[int, int] | None:
    """The primaries and transfer curve, which HEIC, AVIF and PNG may state in place of a profile.

    Pillow does not pass them on.
    """
    if (at := data.find(b"colrnclx", 0, 65_536)) >= 0 and data[4:8] == b"ftyp":
        return struct.unpack_from(">HH", data, at + 8)
    if (at := data.find(b"\0\0\0\x04cICP", 0, 65_536)) >= 0 and data[1:4] == b"PNG":
        return struct.unpack_from("BB", data, at + 8)
    return None


def to_srgb(image: Image.Image, code: tuple[int, int] | None = None) -> Image.Image:
    """An L, RGB or CMYK image in RGB. A damaged profile is ignored, as viewers do."""
    profile, gamma = image.info.get("icc_profile"), image.info.get("gamma")
    if isinstance(profile, bytes) and profile:
        convert = _profile_converter(profile, image.mode)
        return convert(image) if convert else _rgb(image)
    if code:
        primaries, transfer = code
        if primaries in _TO_SRGB or transfer in (_LINEAR, _PQ, _HLG):
            return _mixed(_rgb(image), _light_levels(transfer), _TO_SRGB.get(primaries, _UNCHANGED))
    elif gamma and "srgb" not in image.info and not 0.4 < gamma < 0.5:
        return _mixed(_rgb(image), _signal() ** (1 / gamma))
    return _rgb(image)


def _rgb(image: Image.Image) -> Image.Image:
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=8)
def _profile_converter(profile: bytes, mode: str) -> Callable[[Image.Image], Image.Image] | None:
    """None where there is nothing to do: most phones attach a profile that is sRGB itself."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        target = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
        transform = ImageCms.buildTransform(source, target, mode, "RGB")
    except (ImageCms.PyCMSError, OSError, ValueError):
        return None
    if mode == "RGB":
        lattice = (np.indices((6, 6, 6)).reshape(3, 1, -1).T * 48 + 8).astype(np.uint8)
        if np.abs(np.asarray(transform.apply(Image.fromarray(lattice)), int) - lattice).max() <= 1:
            return None
    return transform.apply


def _signal() -> Floats:
    return np.linspace(0, 1, 256, dtype=np.float32)


def _light_levels(transfer: int) -> Floats:
    """The light of each 8-bit signal level, with paper white at 1."""
    signal = _signal()
    light: ArrayLike
    if transfer == _LINEAR:
        light = signal
    elif transfer == _PQ:
        root = signal ** (1 / 78.84375)
        share = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593018)
        light = share * 10_000 / _PAPER_WHITE_NITS
    elif transfer == _HLG:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        light = np.where(signal <= 0.5, signal**2 / 3, upper) / _PAPER_WHITE_HLG
    else:
        light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    return np.asarray(light, np.float32)


def _mixed(image: Image.Image, levels: Floats, matrix: ArrayLike = _UNCHANGED) -> Image.Image:
    """Each channel's level to light, the light through the matrix, and then to sRGB levels."""
    import cv2

    light = cv2.LUT(np.asarray(image), np.round(levels.clip(0, 1) * 65_535).astype(np.uint16))
    mixed = np.asarray(cv2.transform(light, np.asarray(matrix, float)), np.uint16)
    return Image.fromarray(_srgb_levels().take(mixed))


@cache
def _srgb_levels() -> NDArray[np.uint8]:
    """The sRGB level nearest to each 16-bit amount of light."""
    light = _light_levels(_SRGB)
    return np.searchsorted((light[1:] + light[:-1]) / 2, np.linspace(0, 1, 65_536)).astype(np.uint8)
