"""Finds where the picture ends in a screenshot or a padded photo, between plain bars."""

import numpy as np

from magicfold.models.pixels import Array

_LINES = 48  # sampled along a bar
_PLAIN = 5  # levels of 255 that a JPEG may vary by within a bar
_RINGING = 16  # pixels: a JPEG block, in which the picture's edge disturbs the bar


def _depth(lines: Array) -> int:
    """How many of the lines, from the first on, are a bar."""
    along = np.linspace(0, lines.shape[1] - 1, _LINES).astype(int)
    if np.ptp(lines[0, along], axis=0).max() > _PLAIN:
        return 0
    lines = lines[:, along]
    differs = np.abs(lines.astype(np.int16) - lines[0, 0]).max(2) > _PLAIN
    depth = int((differs.mean(1) > 0.5).argmax())
    after = differs[min(depth + _RINGING, len(lines) - 1)]
    # A cloth on a plain table has table at both ends; a picture beside a bar has none.
    is_plain = not differs[: max(depth - _RINGING, 0)].any()
    is_bar = is_plain and (after[0] or after[-1])
    return depth if is_bar else 0


def picture_box(image_rgb: Array) -> Array:
    """The least and the greatest x and y of the picture, as 2 × 2."""
    ends = [
        (_depth(lines), len(lines) - _depth(lines[::-1]))
        for lines in (image_rgb.transpose(1, 0, 2), image_rgb)
    ]
    box_xy: Array = np.transpose(ends) - 0.5
    return box_xy
