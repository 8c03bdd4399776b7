"""An event's rulings, as the judges left them, as a folder of photos for `magicfold evaluate`."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from magicfold.api.events.opening import event_carpet
from magicfold.api.events.rulings import kept_reading
from magicfold.errors import ConflictError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.reading import Reading
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.amendments import OF_A_TABLE, camera_call
from magicfold.tournament.event import Ruling
from magicfold.vision.evaluate.labels import FILE_NAME
from magicfold.words import sentences, tr, trn

_MARGIN_CELLS = 1.5  # of table around a fold that is cut from a photo of several


@dataclass(frozen=True)
class LabelledExport:
    """`left_out` counts the photos whose face nobody settled: retakes, and calls by eye."""

    folder: Path
    photos: int
    left_out: int

    def to_json(self) -> dict[str, Any]:
        return {"folder": str(self.folder), "photos": self.photos, "left_out": self.left_out}

    def __str__(self) -> str:
        said = trn(
            'Wrote {count} labelled photo to "{folder}".',
            'Wrote {count} labelled photos to "{folder}".',
            self.photos,
            folder=self.folder,
        )
        rest = tr("Left out: {number} whose icons nobody settled.", number=self.left_out)
        return str(sentences(said, rest if self.left_out else None))


def export_labelled(
    actor: EventActor, folder: str | os.PathLike[str], *, overwrite: bool = False
) -> LabelledExport:
    """Write the photos, their carpets and labels.jsonl. No name of a player or judge goes in.

    A label's `kind` is `corrected` or `tapped-in` where a judge named icons, and `unchallenged`
    where it is only the reader's own word.
    """
    out = Path(folder)
    photographed = [ruling for ruling in actor.event.rulings.values() if ruling.photo]
    labelled = [(ruling, label) for ruling in photographed if (label := _label(actor, ruling))]
    if not labelled:
        message = tr("No ruling of this event has a photo whose icons were settled.")
        raise ConflictError(message, code="nothing_to_export")
    carpets = {f"{label['carpet']}.carpet": ruling.call.carpet or 0 for ruling, label in labelled}
    for name in (FILE_NAME, *carpets, *(label["photo"] for _, label in labelled)):
        refuse_existing(out / name, overwrite=overwrite)
    for name, number in carpets.items():
        event_carpet(actor, number).save(out / name, overwrite=overwrite)
    for ruling, label in labelled:
        write_atomically(out / label["photo"], _photo(actor, ruling), overwrite=overwrite)
    lines = "".join(json.dumps(label) + "\n" for _, label in labelled)
    write_atomically(out / FILE_NAME, lines.encode(), overwrite=overwrite)
    return LabelledExport(out, len(labelled), len(photographed) - len(labelled))


def _label(actor: EventActor, ruling: Ruling) -> dict[str, str] | None:
    call = ruling.call
    if call.tapped_face:
        face, kind = call.tapped_face, "tapped-in"
    elif call.by == "camera" and (reading := kept_reading(actor, call)) and reading.face:
        face, kind = str(reading.face), "corrected" if call.taps else "unchallenged"
    else:
        return None
    return {
        "photo": f"ruling-{ruling.id}.jpg",
        "carpet": f"carpet-{call.carpet}",
        "kind": kind,
        # A person had to help, so the photo may not show the face well enough to be read.
        "expect": "read" if kind == "unchallenged" else "read-or-retake",
        "face": face,
    }


def _photo(actor: EventActor, ruling: Ruling) -> bytes:
    photo, seen = actor.store.log.blob(ruling.photo or ""), camera_call(ruling)
    if seen and (seen.details or {}).get(OF_A_TABLE) and (reading := kept_reading(actor, seen)):
        return _fold_alone(photo, reading)
    return photo


def _fold_alone(photo: bytes, reading: Reading) -> bytes:
    import numpy as np

    from magicfold.vision.photo.decode import decode, strip
    from magicfold.vision.photo.pyramid import cell_width
    from magicfold.vision.reader import TABLE_LONG_SIDE

    image_rgb = decode(photo, long_side=TABLE_LONG_SIDE)
    shares_xy = [cell.corners_xy for row in reading.grid for cell in row]
    corners_xy = np.array(shares_xy) * image_rgb.shape[1::-1]
    margin = _MARGIN_CELLS * cell_width(corners_xy)
    left, top = np.maximum(corners_xy.min(axis=(0, 1)) - margin, 0).astype(int)
    right, bottom = (corners_xy.max(axis=(0, 1)) + margin).astype(int)
    return strip(image_rgb[top:bottom, left:right])
