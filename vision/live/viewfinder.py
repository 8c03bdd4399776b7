"""A window that shows the camera's view, so that it can be aimed."""

import os
import sys
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from magicfold.art.artwork import palette
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import Drawing, Shape, Text, rect
from magicfold.art.drawing.svg import to_png
from magicfold.errors import MagicfoldError
from magicfold.vision.live.watcher import Sighting
from magicfold.vision.photo.decode import decode
from magicfold.words import tr

_TITLE = "magicfold watch (Q or Esc to stop)"
_SIDE = 960
_QUIT_KEYS = (27, ord("q"), ord("Q"))
_COLORS = {"match": palette.DEEP_TEAL, "no_match": palette.RED, None: palette.NIGHT}


class Viewfinder:
    def __init__(self) -> None:
        has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        # With no screen, OpenCV's window code would end the whole process.
        if sys.platform == "linux" and not has_screen:
            raise MagicfoldError(
                tr("There is no screen for a window. Leave out --show."), code="no_screen"
            )
        self._last_verdict: str | None = None

    def show(self, image_rgb: NDArray[np.uint8], sighting: Sighting) -> bool:
        """False once the user asks to stop."""
        if sighting.verdict:
            self._last_verdict = sighting.verdict.verdict
        picture = annotated(
            image_rgb, sighting, self._last_verdict if sighting.status == "called" else None
        )
        try:
            cv2.imshow(_TITLE, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
            key = cv2.waitKey(1) & 0xFF
        except cv2.error:
            raise MagicfoldError(
                tr("This OpenCV cannot open a window. Leave out --show."), code="no_screen"
            ) from None
        try:
            return (
                key not in _QUIT_KEYS and cv2.getWindowProperty(_TITLE, cv2.WND_PROP_VISIBLE) != 0
            )
        except cv2.error:  # the window was closed
            return False


def annotated(
    image_rgb: NDArray[np.uint8], sighting: Sighting, verdict: str | None
) -> NDArray[np.uint8]:
    """The frame with its cells outlined, under a line of advice or the verdict."""
    scale = _SIDE / max(image_rgb.shape)
    view = cv2.resize(image_rgb, None, fx=scale, fy=scale)
    cells = [cell.corners_xy for row in sighting.reading.grid for cell in row]
    outlines = [np.rint(np.array(cell) * view.shape[1::-1]).astype(np.int32) for cell in cells]
    cv2.polylines(view, outlines, True, (255, 255, 255), 3, cv2.LINE_AA)
    return np.vstack([_banner(sighting.advice, _COLORS[verdict], view.shape[1]), view]).astype(
        np.uint8
    )


@lru_cache(maxsize=32)
def _banner(words: str, color: str, width: int) -> NDArray[np.uint8]:
    lines = paragraph(Text(words, 16, 32, 21, palette.WHITE, "bold", max_width=width - 32))
    drawing = Drawing(width, 78, (Shape(rect(0, 0, width, 78), color), *lines[:2]))
    return decode(to_png(drawing, width=width))
