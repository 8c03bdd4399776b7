"""The live cameras of a server's phones. Each sends frames in turn to a watcher of its own."""

import secrets
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from cachetools import LRUCache
from fastapi import Form

from magicfold.api.http.schemas.answers import ReadingAnswer, SightingAnswer, verdict_answer
from magicfold.card import Card, check_djinn
from magicfold.vision.photo.decode import decode

if TYPE_CHECKING:
    from magicfold.vision.live.watcher import Sighting, Watcher
    from magicfold.vision.scene import Box

WatchField = Annotated[
    str | None, Form(max_length=64, description="From the answer to the frame before.")
]

_MOST_CAMERAS = 256
_watchers: "LRUCache[object, Watcher]" = LRUCache(_MOST_CAMERAS)
_watchers_lock = threading.Lock()


def watch_frame(
    watch: str | None, frame: bytes, boxes: Sequence["Box"], card: Card | None, djinn: int
) -> tuple["Sighting", SightingAnswer]:
    """A watch that is not known, or whose claim or carpets have changed, starts anew."""
    from magicfold.vision.live.watcher import Watcher

    check_djinn(djinn)
    image_rgb = decode(frame)
    claim = (card, djinn, *(box.carpet.fingerprint for box in boxes))
    # Taken out while it works, so that two frames sent at once never share it.
    with _watchers_lock:
        watcher = _watchers.pop((watch, claim), None)
    if watch is None or watcher is None:
        watch, watcher = secrets.token_urlsafe(12), Watcher(boxes, card, djinn=djinn)
    seen = watcher.see(image_rgb, time.monotonic())
    with _watchers_lock:
        _watchers[watch, claim] = watcher
    return seen, SightingAnswer(
        watch=watch,
        status=seen.status,
        advice=seen.advice,
        reading=ReadingAnswer(**seen.reading.to_json()),
        held_seconds=None if seen.held_since is None else round(seen.seconds - seen.held_since, 3),
        verdict=verdict_answer(seen.verdict) if seen.verdict else None,
        question=verdict_answer(seen.question) if seen.question else None,
    )
