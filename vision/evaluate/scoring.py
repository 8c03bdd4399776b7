"""Scoring the reader against labelled photos."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from magicfold.art.artwork import palette
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import Drawing, Shape, Text, rect
from magicfold.art.drawing.svg import to_png
from magicfold.reading import Reading
from magicfold.vision.enroll.preview import png
from magicfold.vision.evaluate.labels import Label, Truth
from magicfold.vision.overlay import draw_overlay
from magicfold.vision.photo.decode import decode
from magicfold.words import sentences, tr

Outcome = Literal["right", "retake", "wrong", "error"]
OUTCOMES: tuple[Outcome, ...] = ("right", "retake", "wrong", "error")


@dataclass(frozen=True)
class Trial:
    """How one photo fared. `detail` is what was read, or why nothing was."""

    label: Label
    outcome: Outcome
    detail: str
    picture: Path | None = None

    @property
    def is_failure(self) -> bool:
        """A retake is no failure where the label allows one."""
        fair = self.outcome == "retake" and self.label.expect == "read-or-retake"
        return self.outcome != "right" and not fair

    def to_json(self) -> dict[str, Any]:
        return {
            "photo": self.label.photo,
            "kind": self.label.kind,
            "outcome": self.outcome,
            "detail": self.detail,
            "picture": str(self.picture) if self.picture else None,
        }


@dataclass(frozen=True)
class Evaluation:
    """`right` counts among the `readable` photos, and `wrong` and `errors` among all."""

    trials: tuple[Trial, ...]

    @property
    def readable(self) -> int:
        return sum(trial.label.expect == "read" for trial in self.trials)

    @property
    def right(self) -> int:
        return sum(t.label.expect == "read" and t.outcome == "right" for t in self.trials)

    @property
    def wrong(self) -> int:
        return sum(trial.outcome == "wrong" for trial in self.trials)

    @property
    def errors(self) -> int:
        return sum(trial.outcome == "error" for trial in self.trials)

    @property
    def failures(self) -> tuple[Trial, ...]:
        return tuple(trial for trial in self.trials if trial.is_failure)

    def groups(self) -> dict[str, dict[Outcome, int]]:
        """The outcomes by carpet, by expectation and by kind, then in total."""
        table: dict[str, Counter[Outcome]] = defaultdict(Counter)
        for trial in self.trials:
            for field in ("carpet", "expect", "kind"):
                if value := getattr(trial.label, field):
                    table[f"{field} {value}"][trial.outcome] += 1
            table["total"][trial.outcome] += 1
        return {name: {o: table[name][o] for o in OUTCOMES} for name in sorted(table)}

    def to_json(self) -> dict[str, Any]:
        return {
            "photos": len(self.trials),
            "readable": self.readable,
            "right": self.right,
            "wrong": self.wrong,
            "errors": self.errors,
            "groups": self.groups(),
            "failures": [trial.to_json() for trial in self.failures],
        }

    def __str__(self) -> str:
        share = f" ({self.right / self.readable:.1%})" if self.readable else ""
        tally = tr(
            "Read right: {right} of {readable} readable photos{share}. Read wrong: {wrong} of all "
            "{photos}.",
            right=self.right,
            readable=self.readable,
            share=share,
            wrong=self.wrong,
            photos=len(self.trials),
        )
        unopened = tr("Files that did not open: {files}.", files=self.errors) if self.errors else ""
        return str(sentences(tally, unopened))


def score(label: Label, truth: Truth | None, reading: Reading) -> Trial:
    """Any confident reading that is not the truth is wrong, even of a photo with no face."""
    face = reading.face
    if face is None:
        return Trial(label, "retake" if truth else "right", reading.reason)
    seen = Truth(face.shape, tuple(sorted(face.icons)))
    if seen == truth:
        return Trial(label, "right", tr("Read {seen}.", seen=seen))
    return Trial(
        label,
        "wrong",
        tr("Read {seen}. Labelled {truth}.", seen=seen, truth=truth)
        if truth
        else tr("Read {seen}. Labelled as no legal face.", seen=seen),
    )


def failure_picture(
    image_rgb: NDArray[np.uint8], reading: Reading, label: Label, truth: Truth | None
) -> bytes:
    """A PNG of what the reader saw, above what the label says."""
    overlay = draw_overlay(image_rgb, reading)
    width, size = overlay.shape[1], max(overlay.shape[1] / 42, 11)
    words = (
        tr("{photo} is labelled {truth}", photo=label.photo, truth=truth)
        if truth
        else tr("{photo} is labelled as no legal face", photo=label.photo)
    )
    lines = paragraph(
        Text(words, size, 1.7 * size, size, palette.INK, "bold", max_width=width - 2 * size)
    )
    height = round(lines[-1].y + size)
    caption = Drawing(width, height, (Shape(rect(0, 0, width, height), palette.IVORY), *lines))
    return png(np.vstack([overlay, decode(to_png(caption, width=width), long_side=width + height)]))
