"""Offering another carpet, where a photo shows a fold of that one."""

from collections.abc import Sequence
from dataclasses import replace

from magicfold.box.carpet import Carpet
from magicfold.models.pixels import Array
from magicfold.names import quoted
from magicfold.reading import Reading
from magicfold.verdict import Verdict
from magicfold.vision import reader


def carpet_of_fold(image_rgb: Array, carpets: Sequence[Carpet]) -> Carpet | None:
    """The carpet whose fold the photo shows, if it is one of these."""
    if not carpets:
        return None
    index, reading = reader.read_on(image_rgb, carpets)
    return carpets[index] if _is_recognized(reading) else None


def carpet_of_table(image_rgb: Array, carpets: Sequence[Carpet]) -> Carpet | None:
    if not carpets:
        return None
    folds = reader.read_table_on(image_rgb, carpets)
    return next((carpets[index] for index, reading in folds if _is_recognized(reading)), None)


def offering(carpet: Carpet | None, verdict: Verdict) -> Verdict:
    """In place of the advice to enroll a strange carpet, name the saved one that it is."""
    if carpet is None or verdict.reason_code != "unknown_carpet":
        return verdict
    name = "magicfold's own carpet" if carpet.is_own else f"your carpet {quoted(carpet.name)}"
    reason = f"This is a fold of {name}, not of the chosen one. Judge it with that carpet."
    return replace(verdict, reason=reason, other_carpet=carpet.name)


def _is_recognized(reading: Reading) -> bool:
    return reading.shape_certain and any(cell.sure for row in reading.grid for cell in row)
