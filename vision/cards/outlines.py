"""Where cards lie in a photo, roughly, and in what order a person would count them."""

from collections.abc import Sequence

import cv2
import numpy as np

from magicfold.models import card_nets
from magicfold.models.card_maps import FINDER_SIDES
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    from_corner,
    median,
    scaling,
    side_lengths,
    traced_back,
    translation,
)
from magicfold.vision.locate.peaks import outlines
from magicfold.vision.photo.pyramid import Pyramid

MOST_CARDS = 64  # in one look; it bounds the time of a confusing photo
_LEAST_HEAT = 0.4  # low, since the surveyor checks each find
_MOST_SHARED = 0.35  # of the smaller outline
_BEST_SIDES = (26, 54)  # the finder is trusted less, the further a card is from these
_OFF_SIZE = 0.4  # heat, for a factor of e
_AN_EDGE, _FAINTER = 0.2, 5  # the log of a step in tone, and a factor; from calibration photos


def sides_of(corners_xy: Array) -> Array:
    """The mean length of the first and third sides, and of the second and fourth."""
    lengths = side_lengths(corners_xy)
    means: Array = (lengths[:2] + lengths[2:]) / 2
    return means


def holds(corners_xy: Array, point_xy: Array) -> bool:
    """Whether a point lies within a clockwise outline."""
    along, out = from_corner(corners_xy, 1) - corners_xy, point_xy - corners_xy
    return bool((along[:, 0] * out[:, 1] > along[:, 1] * out[:, 0]).all())


def overlap(first_xy: Array, second_xy: Array) -> bool:
    """Whether two outlines share more than two cards that lie side by side would."""
    first, second = first_xy.astype(np.float32), second_xy.astype(np.float32)
    smaller = min(cv2.contourArea(first), cv2.contourArea(second))
    return cv2.intersectConvexConvex(first, second)[0] > _MOST_SHARED * smaller


def from_top_left(corners_xy: Array) -> Array:
    """The same outline, starting with the side that runs most nearly left to right."""
    along = from_corner(corners_xy, 1) - corners_xy
    return from_corner(corners_xy, int((along[:, 0] / np.hypot(*along.T)).argmax()))


def long_side_up(corners_xy: Array) -> Array:
    """The same outline, starting with a short side."""
    across, down = sides_of(corners_xy)
    return from_corner(corners_xy, -int(across > down))


def to_box(corners_xy: Array, size: tuple[int, int], margin: float = 0) -> Array:
    """The homography that makes an outline fill a picture, but for a margin of pixels."""
    box = UNIT_SQUARE * (np.array(size) - 2 * margin) + margin - 0.5
    return cv2.getPerspectiveTransform(corners_xy.astype(np.float32), box.astype(np.float32))


def straightened(
    photo: Pyramid, corners_xy: Array, size: tuple[int, int], margin: float = 0
) -> Array:
    return photo.view(to_box(corners_xy, size, margin), size)


def stops_short(photo: Pyramid, corners_xy: Array) -> bool:
    """Whether the card goes on beyond a side: no edge runs along that, and one does further out."""
    view = straightened(photo, corners_xy, (108, 108), 24)
    strips = np.array([np.rot90(view, turn)[:30, 32:-32] for turn in range(4)])
    tones = np.log(np.moveaxis(strips, 3, 0).copy() + np.float32(25))
    steps = median(np.abs(tones[:, :, 3:] - tones[:, :, :-3]).max(0).T).T
    return bool((steps[:, :17].max(1) > (_FAINTER * steps[:, 19:].max(1)).clip(_AN_EDGE)).any())


def rough_outlines(photo: Pyramid, long_side: int) -> list[tuple[float, Array]]:
    """What may be cards in a look of this size, each with its heat. Corners run clockwise."""
    scale = long_side / photo.size_xy.max()
    size_xy = np.maximum(np.ceil(photo.size_xy * scale / 32 - 0.1), 1).astype(int) * 32
    matrix = translation((size_xy - 1) / 2) @ scaling(scale) @ translation((1 - photo.size_xy) / 2)
    size = (int(size_xy[0]), int(size_xy[1]))
    maps = card_nets.find(photo.view(matrix, size, padded=True))
    found = []
    for heat, corners_xy in zip(*outlines(maps, _LEAST_HEAT, MOST_CARDS), strict=True):
        short = sides_of(corners_xy).min()
        if FINDER_SIDES[0] < short < FINDER_SIDES[1] and holds(corners_xy, corners_xy.mean(0)):
            heat -= _OFF_SIZE * abs(np.log(short / np.clip(short, *_BEST_SIDES)))
            found.append((heat, traced_back(matrix, corners_xy)))
    return [each for each in found if each[0] > _LEAST_HEAT]


def reading_order(outlines_xy: Sequence[Array]) -> list[int]:
    """The places of outlines in rows from the top left, even where the rows slant or bend."""
    if not outlines_xy:
        return []
    corners = np.array([from_top_left(each) for each in outlines_xy]) @ (1, 1j)
    tops = corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]
    slant = np.mean((tops / np.abs(tops)) ** 4)
    if abs(slant) > 0.7:  # they lie square to one another, so the rows follow their sides
        corners = corners * np.exp(-1j * np.angle(slant) / 4)
    centers, heights = corners.mean(1), np.ptp(corners.imag, axis=1)
    rows: list[list[int]] = []
    for place in np.argsort(centers.real).tolist():
        gaps = [abs(centers[row[-1]].imag - centers[place].imag) for row in rows]
        if gaps and min(gaps) < heights[place] / 2:
            rows[gaps.index(min(gaps))].append(place)
        else:
            rows.append([place])
    return [
        place for row in sorted(rows, key=lambda row: centers[row].imag.mean()) for place in row
    ]
