"""Judging live, from a camera or a video file."""

from collections.abc import Iterator
from contextlib import closing

from magicfold.api.judging import open_box
from magicfold.api.library.carpets import CarpetRef
from magicfold.card import check_djinn
from magicfold.deck import DeckRef
from magicfold.errors import MagicfoldError
from magicfold.layout import CardLike
from magicfold.vision.live.frames import Source, frames
from magicfold.vision.live.watcher import HOLD_SECONDS, Sighting, Watcher
from magicfold.vision.scene import Box
from magicfold.words import tr

_HOLD_RANGE = (0.2, 10.0)


def watch(
    source: Source = 0,
    card: CardLike | None = None,
    *,
    carpet: CarpetRef = None,
    djinn: int = 0,
    hold: float = HOLD_SECONDS,
    show: bool = False,
    deck: DeckRef = None,
) -> Iterator[Sighting]:
    """Follow a camera, given by its number, a video file or an iterable of frames.

    A sighting has a `verdict` when a new fold has lain still and untouched for `hold` seconds.
    With no `card`, it is the one beside the fold. `show` opens a window with the view.
    """
    box = open_box(carpet, deck, needs_deck=card is None)
    return watch_box(source, card, box, djinn=djinn, hold=hold, show=show)


def watch_box(
    source: Source, card: CardLike | None, box: Box, *, djinn: int, hold: float, show: bool
) -> Iterator[Sighting]:
    check_djinn(djinn)
    if not _HOLD_RANGE[0] <= hold <= _HOLD_RANGE[1]:
        raise MagicfoldError(
            tr(
                "A fold is held for {least:g} to {most:g} seconds, not {hold:g}.",
                least=_HOLD_RANGE[0],
                most=_HOLD_RANGE[1],
                hold=hold,
            ),
            code="bad_hold",
        )
    spell = None if card is None else box.carpet.layout.card(card)
    watcher = Watcher([box], spell, djinn=djinn, hold=hold)
    stream = frames(source)
    window = None
    if show:
        from magicfold.vision.live.viewfinder import Viewfinder

        window = Viewfinder()

    def sightings() -> Iterator[Sighting]:
        with closing(stream):
            for seconds, image_rgb in stream:
                yield (sighting := watcher.see(image_rgb, seconds))
                if window and not window.show(image_rgb, sighting):
                    return

    return sightings()
