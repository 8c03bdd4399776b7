"""Runs the four nets that see spell cards. `models.card_maps` describes their pictures and maps."""

from typing import NamedTuple

import numpy as np

from magicfold.models.loader import _session
from magicfold.models.pixels import Array

_PICTURES_A_RUN = 16  # bounds the runtime's memory, which it never gives back


class EntryLooks(NamedTuple):
    """For each of N pictures: a unit vector, the odds of each `Shows` and `Carrier`, two masks."""

    symbol: Array
    shows: Array
    carrier: Array
    masks: Array


def _run(name: str, pictures: Array) -> list[Array]:
    runs = [
        _session(name).run(None, {"pictures": pictures[start : start + _PICTURES_A_RUN]})
        for start in range(0, len(pictures), _PICTURES_A_RUN)
    ]
    return [np.concatenate(parts) for parts in zip(*runs, strict=True)]


def find(image_rgb: Array) -> Array:
    """The finder's maps for a uint8 picture with sides in multiples of 32."""
    maps: Array = _run("card_finder", image_rgb[None])[0][0]
    return maps


def survey(image_rgb: Array) -> Array:
    """The surveyor's maps for one straightened card, in uint8."""
    maps: Array = _run("card_surveyor", image_rgb[None])[0][0]
    return maps


def compare(pair: Array) -> tuple[Array, Array]:
    """For `under_one_light`'s pair: log odds that each place differs, and that it is covered."""
    differs, covered = _run("card_comparer", pair[None])[0][0]
    return differs, covered


def look_at_entries(pictures_rgb: Array) -> EntryLooks:
    """For N × 48 × 48 × 3 uint8 pictures. The masks are of the symbol and of the color."""
    return EntryLooks(*_run("entry_reader", pictures_rgb))
