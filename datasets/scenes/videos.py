"""A rendered video of a player finishing a fold, to test and time live judging."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from magicfold.datasets.render import props
from magicfold.datasets.scenes.folds import RenderedScene
from magicfold.models.pixels import Array

RATE = 30
# The fingertips' place, in cells beyond the middle of the face's edge, at seconds into a take:
# they smooth the fold, rest on its edge, and leave.
_SCRIPT = ((0, -1.2), (0.25, -0.6), (0.5, -1.3), (0.7, -0.35), (1.7, -0.35), (2.0, 8.0))
HANDS_OFF = 1.7
TAKE_SECONDS = 3.2


def take(scene: RenderedScene, *, seed: int = 0) -> Iterator[Array]:
    """RGB frames of the scene under a hand that leaves at HANDS_OFF, from an unsteady camera."""
    rng = np.random.default_rng(seed)
    corners = np.array([cell.corners_xy for cell in scene.cells])
    cell = float(np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1).mean())
    centers = corners.mean(axis=1)
    edge_xy = centers[centers[:, 0].argmax()] + (cell / 2, 0)
    hand = props.hand(rng, round(cell), 2)
    size = scene.image_rgb.shape[1::-1]
    grain = rng.integers(0, 6, (4, *scene.image_rgb.shape), np.uint8)
    for number in range(round(TAKE_SECONDS * RATE)):
        seconds = number / RATE
        beyond = np.interp(seconds, *np.transpose(_SCRIPT)) - props.FINGERTIP_X
        left, top = edge_xy + np.array([beyond, -props.HAND_WIDTH / 2]) * cell
        frame = scene.image_rgb
        if left < size[0]:
            over = cv2.warpAffine(hand, np.array([[1, 0, left], [0, 1, top]]), size)
            clear = cv2.merge([1 - over[..., 3]] * 3)
            frame = cv2.convertScaleAbs(frame * clear + cv2.cvtColor(over, cv2.COLOR_RGBA2RGB))
        sway = 0.02 * cell * np.sin([5 * seconds, 7 * seconds])
        shaken = np.array([[1, 0, sway[0]], [0, 1, sway[1]]])
        frame = cv2.warpAffine(frame, shaken, size, borderMode=cv2.BORDER_REFLECT)
        yield cv2.add(frame, grain[number % len(grain)])


def write_video(path: Path, frames_rgb: Iterable[Array]) -> Path:
    """Motion JPEG in an .avi file, as webcams send it."""
    writer = None
    for frame in frames_rgb:
        codec = cv2.VideoWriter.fourcc(*"MJPG")
        writer = writer or cv2.VideoWriter(str(path), codec, RATE, frame.shape[1::-1])
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    if writer:
        writer.release()
    return path
