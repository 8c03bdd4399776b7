"""Measuring the reader on a folder of labelled photos."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from magicfold.api.enrolling import enroll
from magicfold.api.library.carpets import CarpetRef, DataDir, open_carpet, open_saved
from magicfold.box.carpet import Carpet
from magicfold.errors import MagicfoldError, NotFoundError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.files.text import read_bytes
from magicfold.names import quoted
from magicfold.vision.evaluate import labels
from magicfold.vision.evaluate.scoring import Evaluation, Trial, failure_picture, score
from magicfold.vision.reader import observe
from magicfold.vision.scene import Box
from magicfold.words import tr, trc

StrPath = str | os.PathLike[str]


def evaluate(
    folder: StrPath,
    *,
    carpet: CarpetRef = None,
    pictures: StrPath | None = None,
    overwrite: bool = False,
    data: DataDir = None,
) -> Evaluation:
    """Read each photo that the folder's labels.jsonl lists, and score the readings.

    `carpet` replaces the carpets that the labels name. A picture of each failure is written to
    the folder `pictures`, if one is given.
    """
    photos = LabelledPhotos(folder, carpet=carpet, data=data)
    return Evaluation(tuple(photos.trials(pictures, overwrite=overwrite)))


class LabelledPhotos:
    """A folder whose carpets are ready and whose labels are all checked, before the long work."""

    def __init__(self, folder: StrPath, *, carpet: CarpetRef = None, data: DataDir = None) -> None:
        given = Path(folder)
        listing = given if given.is_file() else given / labels.FILE_NAME
        self.folder = listing.parent
        self.labels = labels.parse_labels(
            read_bytes(listing, what=trc("file", "labels file"), limit=labels.MAX_BYTES)
        )
        names = dict.fromkeys(label.carpet for label in self.labels)
        self.carpets = {
            name: self._carpet(name, data)
            if name and carpet is None
            else open_carpet(carpet, data=data)
            for name in names
        }
        self.truths = [label.truth(self.carpets[label.carpet].layout) for label in self.labels]

    def trials(self, pictures: StrPath | None, *, overwrite: bool) -> Iterator[Trial]:
        if pictures is not None:
            for label in self.labels:
                refuse_existing(_picture_path(pictures, label), overwrite=overwrite)
        for label, truth in zip(self.labels, self.truths, strict=True):
            box = Box(self.carpets[label.carpet], reads_cards=False)
            try:
                scene = observe(self.folder / label.photo.replace("\\", "/"), [box])
            except MagicfoldError as error:
                yield Trial(label, "error", error.message)
                continue
            reading = scene.middle.reading
            trial = score(label, truth, reading)
            if trial.is_failure and pictures is not None:
                picture = failure_picture(scene.image_rgb, reading, label, truth)
                path = write_atomically(
                    _picture_path(pictures, label), picture, overwrite=overwrite
                )
                trial = replace(trial, picture=path)
            yield trial

    def _carpet(self, name: str, data: DataDir) -> Carpet:
        """A carpet file in the folder, a subfolder to enroll from, or a saved carpet."""
        try:
            for file in (self.folder / f"{name}.carpet", self.folder / name):
                if file.is_file():
                    return Carpet.load(file)
            if flats := sorted((self.folder / name).glob("flat*.*"), key=lambda path: path.stem):
                return enroll(flats, layout=self.folder / name / "layout.txt", name=name).carpet
        except MagicfoldError as error:
            raise MagicfoldError(
                tr("The carpet {name}: {message}", name=quoted(name), message=error.message),
                code=error.code,
            ) from error
        except (OSError, ValueError):
            pass  # no file can have this name
        try:
            return open_saved(name, data=data)
        except NotFoundError:
            raise NotFoundError(
                tr(
                    "The labels name the carpet {name}, which is not saved. Put its .carpet file "
                    "beside them, or a folder of that name with flat.jpg and layout.txt.",
                    name=quoted(name),
                ),
                code="carpet_not_found",
            ) from None


def _picture_path(folder: StrPath, label: labels.Label) -> Path:
    stem = re.sub(r"\W+", "-", label.photo.rsplit(".", 1)[0]).strip("-")[-50:]
    return Path(folder) / f"{label.line:04}-{stem}.png"
