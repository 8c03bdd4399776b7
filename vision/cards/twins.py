"""A second witness that needs no training: could this card be a twin of the learned one?

A net's confidence holds only on pictures like those it was trained on. Each measure here is 0 where
the two pictures agree, and about 1 for a twin. A photo that has lost what tells them apart fails.
"""

import cv2
import numpy as np

from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.card_pairs import BLACK
from magicfold.models.pixels import Array, median

# Chosen on calibration boxes: how far an ink, a filling and a mark may be from their own.
_OTHER_INK, _OTHER_FILLING, _OTHER_MARK = 0.2, 0.11, 0.3
_FAINTEST, _COLOR_NOISE, _DETAIL_NOISE, _BLANK = 0.025, 0.002, 0.02, 0.006  # of the paper's tone
_EMPTY, _TONE_NOISE = 0.25, 3.3  # of an outline's contrast, and levels of 255
_TINT, _FADING = 0.12, 1.6  # what light adds to a gray ink; a factor by which an ink may pale
_INK_BLACK, _HUE_BLACK = 15, 40  # as `BLACK`, where inks and hues are compared
_WHITE, _BURNT_OUT = 243, 0.85  # of 255, and the share of an entry's middle
_PALING = 1.08  # each of two hues may be made so much paler or more vivid, to meet the other
_PAPER, _MARK, _LEAST_PATCH = (15, 15), (11, 11), 15  # pixels
_OPPONENTS = np.array([(1 / 3, 1 / 3, 1 / 3), (0.6, -0.6, 0), (0.35, 0.35, -0.7)])
_TO_GRAYS, _LAST_XY = np.eye(2, dtype=np.float32).repeat(3, 1) / 3, np.subtract(COMPARED_SIZE, 1)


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


def _light(seen: Array, learned: Array) -> Array:
    """The ratio of the two papers. It keeps the hard edge of a shadow, and nothing of a mark."""
    kernel = np.ones(_PAPER, np.uint8)
    padded = (np.pad(each, ((8, 8), (8, 8), (0, 0))) for each in (seen, learned))
    ours, theirs = (cv2.morphologyEx(x, cv2.MORPH_CLOSE, kernel)[8:-8, 8:-8] for x in padded)
    root = cv2.medianBlur(cv2.convertScaleAbs(np.sqrt(ours / theirs), alpha=128), _PAPER[0])
    ratio: Array = np.square(root / np.float32(128))
    return ratio


def _grays(pair: Array) -> Array:
    grays: Array = _TO_GRAYS @ pair.reshape(-1, pair.shape[2]).T[:6]
    return grays.clip(0).reshape(2, *pair.shape[:2])


def _detail(gray: Array) -> Array:
    return cv2.GaussianBlur(gray, (0, 0), 0.6) - cv2.GaussianBlur(gray, (0, 0), 1.5)


def _tint(gray: Array, other: Array, inside: Array, near: Array) -> float:
    """How much lighter a picture is `inside` than the other would be in any light and focus."""
    y, x = np.indices(gray.shape) / 100
    terms = [cv2.GaussianBlur(each, (0, 0), 0.8) for each in (inside.astype(np.float32), other)]
    terms += [other, cv2.GaussianBlur(other, (0, 0), 1.8), *np.gradient(other)]
    terms += [x, y, x * x, y * y, x * y, np.ones_like(x)]
    return float(np.linalg.lstsq(np.transpose([each[near] for each in terms]), gray[near])[0][0])


def _same_fillings(grays: Array) -> bool:
    """Whether outlines that are about empty in one picture are as empty in the other."""
    darker = -_detail(grays.sum(0))
    lines = darker >= np.sort(darker, None)[-darker.size // 200] / 4
    gaps = np.pad(~lines, 1, constant_values=True).view(np.uint8)
    patches = cv2.connectedComponents(gaps, connectivity=4)[1]
    paper = patches[1:-1, 1:-1] == patches[0, 0]
    near, inside = cv2.dilate((~paper).view(np.uint8), np.ones((9, 9))) > 0, ~paper & ~lines
    if min(inside.sum(), paper.sum()) < _LEAST_PATCH:
        return True
    grounds = median(grays[:, paper & near].T)
    contrasts = np.abs(grounds - median(grays[:, lines].T)) + _TONE_NOISE
    if (np.abs(grays[:, inside].T - grounds).mean(0) > _EMPTY * contrasts).all():
        return True
    ours, theirs = [_tint(grays[n], grays[1 - n], inside, near) for n in (0, 1)] / contrasts
    return bool(abs(ours - theirs) / 2 < _OTHER_FILLING)


def _agree(seen_rgb: Array, learned_rgb: Array, grays: Array) -> bool:
    marks = (_marks(cv2.transform(each, _OPPONENTS)) for each in (seen_rgb, learned_rgb))
    return _same_marks(*marks) and _same_fillings(grays)


def is_no_twin(pair: Array) -> bool:
    """For `under_one_light`'s pair, whose two pictures are equally sharp and equally white."""
    grays = _grays(pair)
    # Burnt-out cards keep their frames, and would all be alike.
    ours, theirs = (_detail(np.log(gray[28:-28, 16:-16] + BLACK)) for gray in grays)
    if cv2.blur(ours * theirs, (9, 9))[8:-8, 8:-8].max() < _BLANK**2:
        return False
    half = (pair[::2, ::2] + pair[1::2, ::2] + pair[::2, 1::2] + pair[1::2, 1::2]) / 4
    inner = half[3:-3, 3:-3].clip(0) + _INK_BLACK  # the table may show in the rest
    seen, learned = inner[..., :3], inner[..., 3:6]
    if _agree(seen, learned, grays := grays[:, 6:-6, 6:-6]):
        return True
    light = _light(seen, learned)
    grays[0] = (grays[0] + _INK_BLACK) / cv2.resize(light.mean(2), None, fx=2, fy=2) - _INK_BLACK
    return _agree(seen / light, learned, grays)


def _within(box_xy: Array, share: float) -> tuple[slice, slice]:
    """The rows and columns of so much of an entry, about its middle."""
    ends = box_xy.mean(0) + np.ptp(box_xy, axis=0) * [[-share / 2], [share / 2]]
    (left, top), (right, bottom) = np.rint(ends).astype(int).clip(0, _LAST_XY)
    return slice(top, bottom + 1), slice(left, right + 1)


def burnt_entries(card_rgb: Array, entries_xy: Array) -> int:
    """How many entries' middles are all but white, so that any pale symbol might be there."""
    middles = (card_rgb[_within(box_xy, 0.5)].mean(2) for box_xy in entries_xy)
    return sum(bool((middle > _WHITE).mean() > _BURNT_OUT) for middle in middles)


def symbol_strengths(card_rgb: Array, entries_xy: Array) -> list[float]:
    """How much detail the entries' middles have, the most first."""
    detail = _detail(np.log(card_rgb.mean(2, np.float32) + BLACK))
    return sorted((float(detail[_within(box, 0.3)].std()) for box in entries_xy), reverse=True)


def _hues(picture: Array) -> Array:
    tones = np.log(cv2.GaussianBlur(picture.clip(0), (0, 0), 1) + _HUE_BLACK)
    return cv2.transform(tones, _OPPONENTS[1:])


def other_color(pair: Array, entries_xy: Array) -> float:
    """The most that any spot of an entry has changed its hue, once the light is taken out.

    Among a card's many colors, one entry's counts for little in `is_no_twin`; and within the entry
    its color may be only a ring or a frame.
    """
    learned = pair[..., 3:6]
    ours, theirs = _hues(learned + pair[..., 6:]), _hues(learned)
    vivid = (np.vecdot(ours, ours) + 1e-12) / (np.vecdot(theirs, theirs) + 1e-12)
    gain = (vivid**0.25).clip(1 / _PALING, _PALING)[..., None]
    change = cv2.GaussianBlur(ours / gain - theirs * gain, (0, 0), 2)
    squares = np.vecdot(change, change)
    return float(np.sqrt(max(squares[_within(box_xy, 1)].max() for box_xy in entries_xy)))


def other_symbol(pair: Array, entries_xy: Array) -> float:
    """From 0 to about 1, for the entry whose middle differs most.

    Beside the bold frame of an entry, a thin symbol is a small part of all that could differ.
    """
    details, unlike = [_detail(np.log(gray + BLACK)) for gray in _grays(pair)], [0.0]
    for box_xy in entries_xy:
        middle = _within(box_xy, 0.5)
        both = np.array([each[middle].ravel() for each in details])
        (ours, shared), (_, theirs) = both @ both.T / both.shape[1] + 1e-9
        gain = np.sqrt(ours / theirs).clip(1 / _FADING, _FADING)
        total = ours / gain + theirs * gain
        unlike.append(float((total - 2 * shared) / (total + _DETAIL_NOISE**2)))
    return max(unlike)
