"""Taking an enrolled cell apart into its ground color and its symbol."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# Shares of the side, in from the edge: past a hem or a grid line, and short of most symbols.
_GROUND_RING = (0.06, 0.14)
_SMALLEST_PIECE = 0.002  # of the cell's area
_PLAUSIBLE_AREA = (0.04, 0.7)
# Shares of the way from the ground to the symbol, at which to cut. A clean cut keeps half of its
# area from the first to the last; a faint or patterned symbol falls to scraps.
_STRICTNESS, _STEADY = (0.1, 0.25, 0.5), 0.5
_RIM_GRAY = 50


def ground_color(pictures: Sequence[Pixels]) -> str:
    """The color behind the symbols in these cells, as "#rrggbb"."""
    ring = np.concatenate([picture[_ring(len(picture))] for picture in pictures])
    return "#" + bytes(np.median(ring, axis=0).astype(np.uint8)).hex()


def gray_cutout(pictures: Sequence[Pixels]) -> bytes:
    """A PNG of the symbol in gray on a clear ground, from the cell in which it stands out most.

    Where the cut is doubtful, the whole cell is shown in gray.
    """
    picture = max(pictures, key=_clearness)
    loose, mask, strict = (_symbol_mask(picture, share) for share in _STRICTNESS)
    is_clean = strict.sum() > _STEADY * loose.sum()
    if not (is_clean and _PLAUSIBLE_AREA[0] < mask.mean() < _PLAUSIBLE_AREA[1]):
        mask = _depth(len(picture)) > _GROUND_RING[0]
    shape = Image.fromarray(mask).convert("L").filter(ImageFilter.GaussianBlur(0.8))
    symbol = ImageOps.autocontrast(Image.fromarray(picture).convert("L"), cutoff=1)
    # A pale symbol would vanish on a pale card without a rim.
    cutout = Image.composite(symbol, Image.new("L", symbol.size, _RIM_GRAY), shape)
    cutout.putalpha(shape.filter(ImageFilter.MaxFilter(5)))
    cutout.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _depth(side: int) -> NDArray[np.float64]:
    """Each pixel's distance from the nearest edge, as a share of the side."""
    along = np.minimum(np.arange(side), np.arange(side)[::-1]) / side
    return np.asarray(np.minimum.outer(along, along))


def _ring(side: int) -> Mask:
    depth = _depth(side)
    ring = (depth >= _GROUND_RING[0]) & (depth <= _GROUND_RING[1])
    return ring if ring.any() else depth == 0


def _off_ground(picture: Pixels) -> NDArray[np.float64]:
    smooth = np.asarray(Image.fromarray(picture).filter(ImageFilter.GaussianBlur(1)), np.float64)
    ground = np.median(smooth[_ring(len(picture))], axis=0)
    return np.asarray(np.linalg.norm(smooth - ground, axis=2))


def _clearness(picture: Pixels) -> float:
    distance, side = _off_ground(picture), len(picture)
    middle = distance[side // 5 : side - side // 5, side // 5 : side - side // 5]
    return float(np.percentile(middle, 70) / (np.percentile(distance[_ring(side)], 75) + 10))


def _symbol_mask(picture: Pixels, strictness: float) -> Mask:
    from skimage.measure import label

    distance, depth = _off_ground(picture), _depth(len(picture))
    unrest = np.percentile(distance[_ring(len(picture))], 75)
    strength = np.percentile(distance[depth >= min(0.2, depth.max())], 85)
    unlike = (distance > unrest + strictness * (strength - unrest + 24)) & (depth > _GROUND_RING[0])
    pieces = label(unlike)
    sizes = np.bincount(pieces.ravel())
    # What never leaves the edge is a border or an ornament.
    inward = np.bincount(pieces.ravel(), weights=(depth > 0.17).ravel())
    kept = (sizes > _SMALLEST_PIECE * pieces.size) & (inward > 0.25 * sizes)
    kept[0] = False
    mask: Mask = kept[pieces]
    gaps = label(~mask, connectivity=1)
    pinholes = np.bincount(gaps.ravel()) < _SMALLEST_PIECE * gaps.size
    return np.asarray(mask | pinholes[gaps])
