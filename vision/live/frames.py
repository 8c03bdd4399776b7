"""The frames of a camera or a video file, at the pace at which they are judged."""

import os
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from magicfold.errors import LimitError, MagicfoldError, NotFoundError
from magicfold.vision.photo.decode import Photo, decode
from magicfold.words import tr

Source = int | str | os.PathLike[str] | Iterable[Photo | tuple[float, Photo]]
Frames = Generator[tuple[float, NDArray[np.uint8]], None, None]

FRAMES_A_SECOND = 15
MAX_SIDE = 8192
MAX_CAMERA = 63
_CAMERA_SIZE = (1280, 720)  # enough for a card's QR code; a camera gives the nearest that it has
_SILENT = 0
_USUAL_RATE = 30.0  # for a file that states none
_MOST_DROPPED = 30  # frames in a row, before a camera counts as unplugged


def frames(source: Source) -> Frames:
    """The seconds since the start, and the frame in RGB.

    A number is a camera's, from 0, and a path a video file's. Any other iterable gives pairs of
    seconds and a picture, or bare pictures, which count as fifteen a second.
    """
    if isinstance(source, int | str | os.PathLike):
        return _captured(source)
    is_one_picture = isinstance(source, bytes) or (
        isinstance(source, np.ndarray) and source.ndim < 4
    )
    if is_one_picture or not isinstance(source, Iterable):
        raise MagicfoldError(
            tr(
                "To watch, give a camera's number, a video file or an iterable of frames. For "
                "one photo, use judge."
            ),
            code="not_a_video",
        )
    return _given(source)


def _given(pictures: Iterable[Photo | tuple[float, Photo]]) -> Frames:
    for number, item in enumerate(pictures):
        seconds, picture = item if isinstance(item, tuple) else (number / FRAMES_A_SECOND, item)
        yield seconds, decode(picture)


def _captured(source: int | str | os.PathLike[str]) -> Frames:
    is_camera = isinstance(source, int)
    capture = _open_camera(source) if isinstance(source, int) else _open_file(Path(source))
    try:
        due = 0.0
        for seconds in _camera_clock(capture) if is_camera else _file_clock(capture, source):
            if seconds < due - 1e-3:
                continue
            due = max(due + 1 / FRAMES_A_SECOND, seconds)
            decoded, image_bgr = capture.retrieve()
            if decoded:
                yield seconds, np.asarray(cv2.cvtColor(image_bgr, cv2.COLOR_BGR2RGB), np.uint8)
    finally:
        capture.release()


def _capture(source: int | str, backend: int = cv2.CAP_ANY) -> cv2.VideoCapture:
    # Left alone, OpenCV and FFmpeg bury our one line of refusal under theirs.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # up to 4.12, `setLogLevel` is cv2's own
    level = logging.setLogLevel(_SILENT)
    try:
        return cv2.VideoCapture(source, backend)
    finally:
        logging.setLogLevel(level)


def _camera_backends() -> tuple[int, ...]:
    # Windows' default, Media Foundation, can take half a minute to open a webcam.
    return (cv2.CAP_DSHOW, cv2.CAP_ANY) if sys.platform == "win32" else (cv2.CAP_ANY,)


def _open_camera(number: int) -> cv2.VideoCapture:
    # OpenCV takes a negative or a large number for a choice of driver.
    backends = _camera_backends() if 0 <= number <= MAX_CAMERA else ()
    tried = (_capture(number, backend) for backend in backends)
    capture = next((each for each in tried if each.isOpened()), None)
    if capture is None:
        raise NotFoundError(
            tr(
                "Camera {number} does not open. Check that it is plugged in, that no other "
                "program holds it and that this terminal may use it; or name a video file.",
                number=number,
            ),
            code="no_camera",
        )
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw video is slow on USB
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_SIZE[1])
    capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
    return capture


def _open_file(path: Path) -> cv2.VideoCapture:
    if not path.is_file():
        raise NotFoundError(
            tr(
                '"{path}" was not found: no such file. Name a video file, or a camera by its '
                "number.",
                path=path,
            ),
            code="not_found",
        )
    capture = _capture(str(path.resolve()))  # absolute, so that no name is taken for an address
    if not capture.isOpened():
        raise _not_a_video(path)
    side = max(capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
    if side > MAX_SIDE:
        capture.release()
        raise LimitError(
            tr(
                '"{path}" is too large: a video has at most {max_side:,} pixels a side.',
                path=path,
                max_side=MAX_SIDE,
            ),
            code="too_many_pixels",
        )
    return capture


def _camera_clock(capture: cv2.VideoCapture) -> Iterator[float]:
    start, dropped = time.monotonic(), 0
    while dropped < _MOST_DROPPED:
        if capture.grab():
            dropped = 0
            yield time.monotonic() - start
        else:
            dropped += 1
            time.sleep(1 / _USUAL_RATE)
    raise MagicfoldError(
        tr("The camera stopped sending pictures. Is it plugged in?"), code="no_camera"
    )


def _file_clock(capture: cv2.VideoCapture, path: object) -> Iterator[float]:
    """By the frames' own times, since phones record at a rate that varies."""
    rate = capture.get(cv2.CAP_PROP_FPS)
    step = 1 / (rate if 0.1 <= rate <= 1000 else _USUAL_RATE)
    seconds, count = -step, 0
    while capture.grab():
        stated = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        seconds, count = stated if stated > seconds else seconds + step, count + 1
        yield seconds
    if count < 2:
        raise _not_a_video(path)


def _not_a_video(path: object) -> MagicfoldError:
    return MagicfoldError(
        tr('"{path}" is not a video, or is damaged. For a photo, use magicfold judge.', path=path),
        code="not_a_video",
    )
