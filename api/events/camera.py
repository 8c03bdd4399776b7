"""The camera in an event. Tables bring their own boxes, so a photo is tried on each carpet."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING

from cachetools import LRUCache

from magicfold.api.events.opening import carpets_to_try, event_carpet
from magicfold.api.library.carpets import open_carpet
from magicfold.api.library.saved_decks import pictured_deck
from magicfold.errors import MagicfoldError
from magicfold.reading import Point, Reading
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.amendments import Claim
from magicfold.verdict import Verdict
from magicfold.words import tr

# The reader is imported late, so that an event with no camera never loads OpenCV.
if TYPE_CHECKING:
    from magicfold.vision.photo.decode import Photo
    from magicfold.vision.scene import Box, SeenFold

_SAME_FOLD = 0.03  # shares of the photo between two readings' middles; about a cell on a table
_held_folds: "LRUCache[tuple[str, bytes], tuple[int, SeenFold]]" = LRUCache(256)
_held_lock = threading.Lock()


def warm_up(data: Path) -> None:
    """Judge one made-up fold, so that the first judge in a hall does not wait for the models."""
    import numpy as np

    from magicfold.api.judging import judge_photo, open_box

    # Whatever fails here fails again on a real photo, where somebody is told of it.
    with suppress(MagicfoldError):
        carpet = open_carpet(data=data)
        cell = carpet.pictures[0].image_rgb
        margin = (len(cell), len(cell))
        on_a_table = np.pad(cell, (margin, margin, (0, 0)), constant_values=128)
        judge_photo(on_a_table, None, open_box(carpet, None, data=data), data=data)


def event_boxes(actor: EventActor, carpets: Sequence[int], *, reads_cards: bool) -> list["Box"]:
    """Each carpet with the deck in use for it."""
    from magicfold.vision.scene import Box

    reads_cards = reads_cards and actor.event.settings.qr_cards is not False
    deck = partial(pictured_deck, actor.store.log, event=actor.event_id)
    return [
        Box(each, deck(each.layout) if reads_cards else None, reads_cards)
        for each in (event_carpet(actor, number) for number in carpets)
    ]


def read_on_carpets(actor: EventActor, photo: bytes) -> Reading:
    """What shows in a photo, on whichever of the event's carpets it is."""
    from magicfold.vision.reader import observe

    boxes = event_boxes(actor, carpets_to_try(actor), reads_cards=False)
    return observe(photo, boxes).middle.reading


def keep_held_fold(actor: EventActor, frame: bytes, carpet: int, fold: "SeenFold") -> None:
    """Let a ruling on a live camera's frame rest on all the frames of its hold."""
    with _held_lock:
        _held_folds[_frame_key(actor, frame)] = carpet, fold


def judge_on_carpets(
    actor: EventActor, claim: Claim, photo: bytes, *, whole_table: bool = False
) -> tuple["Photo", list[tuple[int, Verdict]]]:
    """The photo as it was read, and for each of its folds the carpet and the verdict."""
    from magicfold.vision.judge import decide
    from magicfold.vision.reader import observe

    carpets = _carpets(actor, claim)
    key = _frame_key(actor, photo)
    with _held_lock:
        held = _held_folds.get(key)
    picture: Photo = photo
    if held and held[0] in carpets and not whole_table:
        folds = [held]
    else:
        boxes = event_boxes(actor, carpets, reads_cards=not claim.card)
        scene = observe(photo, boxes, whole_table=whole_table)
        picture, folds = scene.image_rgb, [(carpets[fold.place], fold) for fold in scene.folds]
    if whole_table:  # a claim is of one fold, which its ruling judges again
        return picture, [(carpet, decide(fold)) for carpet, fold in folds]
    ((carpet, fold),) = folds
    card = fold.box.carpet.layout.card(claim.card) if claim.card else None
    return picture, [(carpet, decide(fold, card, djinn=claim.djinn or 0, taps=claim.taps))]


def fold_at(folds: Sequence[tuple[int, Verdict]], center_xy: Point) -> tuple[int, Verdict]:
    """Of a table that was read again, the fold that lies at this place."""
    for carpet, fold in folds:
        if fold.center_xy and dist(fold.center_xy, center_xy) < _SAME_FOLD:
            return carpet, fold
    message = tr("That fold is no longer found in the photo of the table. Photograph it alone.")
    raise MagicfoldError(message, code="no_carpet")


def _carpets(actor: EventActor, claim: Claim) -> list[int]:
    # Taps name cells of the reading that the judge saw, so they hold the ruling to its carpet.
    return carpets_to_try(actor, claim.carpet)[: 1 if claim.taps else None]


def _frame_key(actor: EventActor, frame: bytes) -> tuple[str, bytes]:
    return actor.event_id, sha256(frame).digest()
