"""A second witness that needs no training: could this card be a twin of the learned one?

A net's confidence holds only on pictures like those it was trained on. Each measure here is 0 where
the two pictures agree, and about 1 for a twin. A photo that has lost what tells them apart fails.
"""

import cv2
import numpy as np

from magicfold.models.pixels import Array, median

# Chosen on calibration boxes: how far an ink, a filling and a mark may be from their own.
_OTHER_INK, _OTHER_FILLING, _OTHER_MARK = 0.2, 0.4, 0.3
_FAINTEST, _COLOR_NOISE, _TONE_NOISE, _PLAIN = 0.025, 0.002, 0.05, 0.035  # of the paper's tone
_TINT, _FADING = 0.12, 1.6  # what light adds to a gray ink; a factor by which an ink may pale
_PAPER, _MARK, _AROUND, _LEAST_PATCH = (15, 15), (11, 11), (15, 15), 25  # pixels
_OPPONENTS = np.array([(1 / 3, 1 / 3, 1 / 3), (0.6, -0.6, 0), (0.35, 0.35, -0.7)])


def _marks(tones: Array) -> Array:
    """What stands out from the paper around it, at the resolution that a camera gives to color."""
    paper = cv2.blur(tones, _PAPER)
    marks = (tones - tones[..., :1] * paper / paper[..., :1]) / paper[..., :1]
    marks[..., 0] = tones[..., 0] / paper[..., 0] - 1
    soft: Array = cv2.GaussianBlur(marks, (0, 0), 1)
    return soft[3:-3, 3:-3]


def _same_marks(seen: Array, learned: Array) -> bool:
    """In the same inks, and none more or fewer. Light may not change a hue, as it may for a net."""
    # A shadow has a color too, but lies in only one of the pictures.
    shared = np.sqrt(cv2.blur((seen[..., 0] * learned[..., 0]).clip(0), (3, 3))[..., None] + 1e-9)
    shared /= shared.sum()
    own, other = ((shared * each**2).sum((0, 1)) + 1e-9 for each in (seen, learned))
    contrast = np.sqrt(own[0] / other[0])
    vivid = np.sqrt(own[1:].sum() / other[1:].sum()).clip(contrast / _FADING, contrast * _FADING)
    levelled = seen / (contrast, vivid, vivid)
    miss, both = np.square(levelled - learned), levelled**2 + learned**2
    gray = _COLOR_NOISE**2 + _TINT**2 * other[0]
    ink = (shared * miss)[..., 1:].sum() / ((shared * both)[..., 1:].sum() + gray)
    miss, both = (cv2.blur(each.sum(2), _MARK)[4:-4, 4:-4] for each in (miss, both))
    mark, strength = (miss / (both + both.max() / 4 + 1e-9)).max(), np.sqrt(both.max() / 2)
    shows = strength * min(contrast, 1) > _FAINTEST and 1 / _FADING < contrast < _FADING
    return bool(shows and ink < _OTHER_INK and mark < _OTHER_MARK)


def _same_fillings(seen: Array, learned: Array) -> bool:
    """Whether each plain patch that a mark encloses is as dark in both, beside what lies around."""
    plain = np.hypot(*np.gradient(cv2.GaussianBlur(learned, (0, 0), 0.6))) < _PLAIN
    _, patches, stats, _ = cv2.connectedComponentsWithStats(plain.astype(np.uint8), connectivity=4)
    start, size, area = stats[:, :2], stats[:, 2:4], stats[:, 4]
    enclosed = ((start > 2) & (start + size < np.subtract(plain.shape[::-1], 2))).all(1)
    for number in np.flatnonzero(enclosed & (area >= _LEAST_PATCH) & (area < plain.size / 4)):
        inside = patches == number
        around = (plain & ~inside).astype(np.float32)
        weights = cv2.blur(around, _AROUND)
        if (inside := inside & (weights > 0.05)).sum() >= _LEAST_PATCH:
            ours, theirs = (
                median(each[inside] - cv2.blur(each * around, _AROUND)[inside] / weights[inside])
                for each in (seen, learned)
            )
            slack = _TONE_NOISE + 0.4 * learned[plain].std()  # a tone curve moves unlike patches
            if abs(ours - theirs) > _OTHER_FILLING * (abs(ours) + abs(theirs) + slack):
                return False
    return True


def _light(seen: Array, learned: Array) -> Array:
    """The ratio of the two papers. It keeps the hard edge of a shadow, and nothing of a mark."""
    kernel = np.ones(_PAPER, np.uint8)
    padded = (np.pad(each, ((8, 8), (8, 8), (0, 0))) for each in (seen, learned))
    ours, theirs = (cv2.morphologyEx(x, cv2.MORPH_CLOSE, kernel)[8:-8, 8:-8] for x in padded)
    root = cv2.medianBlur(cv2.convertScaleAbs(np.sqrt(ours / theirs), alpha=128), _PAPER[0])
    ratio: Array = np.square(root / np.float32(128))
    return ratio


def _agree(seen_rgb: Array, learned_rgb: Array) -> bool:
    seen, learned = (cv2.transform(each, _OPPONENTS) for each in (seen_rgb, learned_rgb))
    tones = np.log(seen[..., 0]), np.log(learned[..., 0])
    return _same_marks(_marks(seen), _marks(learned)) and _same_fillings(*tones)


def is_no_twin(pair: Array) -> bool:
    """For `under_one_light`'s pair, whose two pictures are equally sharp and equally white."""
    half = (pair[::2, ::2] + pair[1::2, ::2] + pair[::2, 1::2] + pair[1::2, 1::2]) / 4
    inner = half[3:-3, 3:-3].clip(0) + 15  # the table may show in the rest
    seen, learned = inner[..., :3], inner[..., 3:6]
    return _agree(seen, learned) or _agree(seen / _light(seen, learned), learned)
