"""Judging live, from a camera or a video file."""

import os
from collections.abc import Iterator
from contextlib import closing

from magicfold.api.carpets import CarpetRef, open_carpet
from magicfold.card import Card, check_djinn
from magicfold.errors import MagicfoldError
from magicfold.vision.live.frames import frames
from magicfold.vision.live.watcher import HOLD_SECONDS, Sighting, Watcher

_HOLD_RANGE = (0.2, 10.0)


def watch(
    source: int | str | os.PathLike[str] = 0,
    card: Card | str | None = None,
    *,
    carpet: CarpetRef = None,
    djinn: int = 0,
    hold: float = HOLD_SECONDS,
    show: bool = False,
) -> Iterator[Sighting]:
    """Follow a camera, given by its number, or a video file: fifteen sightings a second.

    A sighting has a `verdict` when a new fold has lain still and untouched for `hold` seconds.
    With no `card`, it is the one whose QR code is in view. `show` opens a window with the view.
    """
    check_djinn(djinn)
    if not _HOLD_RANGE[0] <= hold <= _HOLD_RANGE[1]:
        raise MagicfoldError(
            f"A fold is held for {_HOLD_RANGE[0]:g} to {_HOLD_RANGE[1]:g} seconds, not {hold:g}.",
            code="bad_hold",
        )
    chosen = open_carpet(carpet)
    watcher = Watcher(
        chosen, None if card is None else chosen.layout.card(card), djinn=djinn, hold=hold
    )
    window = None
    if show:
        from magicfold.vision.live.viewfinder import Viewfinder

        window = Viewfinder()

    def sightings() -> Iterator[Sighting]:
        with closing(frames(source)) as stream:
            for seconds, image_rgb in stream:
                yield (sighting := watcher.see(image_rgb, seconds))
                if window and not window.show(image_rgb, sighting):
                    return

    return sightings()
