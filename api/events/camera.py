"""The camera in an event. Tables bring their own boxes, so a photo is tried on each carpet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from magicfold.api.carpets import open_carpet
from magicfold.api.events.opening import carpets_to_try, event_carpet
from magicfold.errors import MagicfoldError
from magicfold.reading import Reading
from magicfold.tournament.actor import EventActor
from magicfold.verdict import Verdict


def warm_up(data: Path) -> None:
    """Judge one made-up fold, so that the first judge in a hall does not wait for the models."""
    import numpy as np

    from magicfold.api.judging import judge

    # Whatever fails here fails again on a real photo, where somebody is told of it.
    with suppress(MagicfoldError):
        carpet = open_carpet(data=data)
        cell = carpet.pictures[0].image_rgb
        margin = (len(cell), len(cell))
        on_a_table = np.pad(cell, (margin, margin, (0, 0)), constant_values=128)
        judge(on_a_table, str(carpet.layout.icons[carpet.pictures[0].cell]), carpet=carpet)


def read_on_carpets(
    actor: EventActor, photo: bytes, carpets: Sequence[int] | None = None
) -> tuple[int, Reading]:
    """The first of the event's carpets that the reader knows in the photo, and what shows."""
    from magicfold.api.judging import read

    tried = []
    for number in carpets or carpets_to_try(actor):
        tried.append((number, read(photo, carpet=event_carpet(actor, number))))
        if tried[-1][1].status == "ok":
            return tried[-1]
    # Of two printings of one design, the wrong one tends to leave cells unsure.
    return min(tried, key=lambda each: _doubt(each[1]))


def _doubt(reading: Reading) -> tuple[bool, bool, int]:
    unsure = sum(not cell.sure for row in reading.grid for cell in row)
    return reading.reason_code == "unknown_carpet", not reading.shape_certain, unsure


def judge_on_carpets(
    actor: EventActor,
    carpets: Sequence[int],
    photo: bytes,
    card: str | None,
    *,
    djinn: int,
    taps: Mapping[int, str],
    original: bytes | None,
) -> tuple[int, Verdict]:
    """The carpet and the verdict. A card's QR code is sought in the larger `original` photo."""
    from magicfold.api.judging import judge
    from magicfold.vision.cards.qr import find_card
    from magicfold.vision.photo.decode import decode

    number = carpets[0]
    # Taps name cells of the reading that the judge saw, so they hold the ruling to its carpet.
    if card is None or (len(carpets) > 1 and not taps):
        number, reading = read_on_carpets(actor, photo, carpets)
    carpet = event_carpet(actor, number)
    if card is None:
        code, reason = reading.reason_code, reading.reason
        if reading.face:
            code, reason = "no_card", "The fold is read. Name the card."
        wanted = actor.event.settings.qr_cards
        if original and reading.shape_certain and (carpet.is_own if wanted is None else wanted):
            try:
                found = find_card(original, decode(photo), carpet.layout)
                card = str(found) if found else None
            except MagicfoldError as error:  # Several cards, or one of another carpet.
                code, reason = error.code, error.message
        if card is None:
            return number, Verdict("retake", 0, reason, code, reading=reading)
    return number, judge(photo, card, carpet=carpet, djinn=djinn, taps=taps)
