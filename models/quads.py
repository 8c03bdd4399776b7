"""How the locator describes a cell's outline.

Four corners have no first one, so a net that gives them in order must jump at some angle. The
locator gives seven numbers that are the same from whichever corner one starts: the log of the
size, four times the angle (as cosine and sine), the stretch, and the taper. With corners as
complex numbers, these are the terms of their Fourier series.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

STRIDE = 4  # input pixels to one output pixel
USUAL_RADIUS = 18.0  # pixels from a cell's center to a corner, where the log of the size is 0
# The locator's output channels. The offset to the center is in radii.
HEAT, OFFSET, OUTLINE, REGIONS = 0, slice(1, 3), slice(3, 10), slice(10, 17)
HIDDEN = 17  # the probability that cloth lies under what shows at a pixel

_TURNS = 1j ** np.arange(4)
_FOURIER = _TURNS[:, None] ** -np.arange(1, 4) / 4


def describe(corners_xy: NDArray[Any]) -> NDArray[Any]:
    """N × 7 numbers for N × 4 × 2 corners, which may run around a cell either way."""
    forward, taper, backward = ((corners_xy[..., 0] + 1j * corners_xy[..., 1]) @ _FOURIER).T
    main, stretch = np.where(abs(forward) > abs(backward), [forward, backward], [backward, forward])
    radius = abs(main)
    terms = [(main / radius) ** 4, stretch * main / radius**2, taper * radius / main**2]
    return np.column_stack([np.log(radius / USUAL_RADIUS), np.stack(terms, 1).view(np.float64)])


def corners_of(center_xy: NDArray[Any], outline: NDArray[Any]) -> NDArray[Any]:
    """The four corners, clockwise in a picture, that `describe` gave these numbers for."""
    terms = outline[..., 1::2] + 1j * outline[..., 2::2]
    angle, stretch, taper = terms[..., :1], terms[..., 1:2], terms[..., 2:]
    radius = USUAL_RADIUS * np.exp(outline[..., :1])
    arms = radius * np.exp(1j * np.angle(angle) / 4) * _TURNS
    corners = arms + stretch * arms.conj() + taper * arms**2 / radius
    result: NDArray[Any] = np.stack([corners.real, corners.imag], -1) + center_xy[..., None, :]
    return result


def mirrored_back(maps: NDArray[Any], axis: int) -> NDArray[Any]:
    """The maps of a picture mirrored in x (axis 0) or y (1), as they would be for the true one."""
    true = np.flip(maps, 2 - axis).copy()
    true[OFFSET][axis] *= -1
    true[OUTLINE][[2, 4, 5 + axis]] *= -1  # the sines of the angle and the stretch; the taper
    return true
