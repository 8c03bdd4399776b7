"""Scores the reader on a folder of labelled photos, from lax thresholds to strict ones.

    python benchmarks/accuracy.py runs/test

Each carpet is enrolled from its own flat photo, as a user would. Photos of a carpet that could not
be enrolled count as retakes.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from rich.progress import track

import magicfold
from magicfold.layout import Layout
from magicfold.vision.evaluate.labels import Label, parse_labels
from magicfold.vision.evaluate.scoring import Evaluation, Trial, score
from magicfold.vision.locate.cloths import locate
from magicfold.vision.photo.decode import decode
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.decision import Thresholds, verify
from magicfold.vision.verify.evidence import Evidence, NoFace, gather

Measured = tuple[Label, Layout, Evidence | NoFace]


def stricter(steps: int) -> Thresholds:
    """The main thresholds moved together. 0 is the shipped reader."""
    base = Thresholds()
    shares = (
        "covered",
        "broken",
        "covered_share",
        "partial_share",
        "slight_share",
        "stray",
        "hidden",
        "bulk",
    )
    return replace(
        base,
        margin=base.margin * 1.5**steps,
        similarity=base.similarity + 0.06 * steps,
        lineup=base.lineup + 0.06 * steps,
        likeness=base.likeness + 0.1 * steps,
        heat=base.heat + 0.05 * steps,
        **{name: getattr(base, name) * 0.75**steps for name in shares},
    )


def measure(folder: Path) -> list[Measured]:
    labels = parse_labels((folder / "labels.jsonl").read_bytes())
    carpets = [(name, list(own)) for name, own in groupby(labels, lambda label: label.carpet or "")]
    measured: list[Measured] = []
    for name, own in track(carpets, "Reading"):
        layout = Layout.load(folder / name / "layout.txt")
        try:
            carpet = magicfold.enroll(folder / name / "flat.jpg", layout=layout).carpet
        except magicfold.MagicfoldError as error:
            print(f"Carpet {name} was not enrolled: {error.code}")
            measured += [(label, layout, NoFace()) for label in own]
            continue
        for label in own:
            photo = Pyramid(decode(folder / label.photo))
            measured.append((label, layout, gather(photo, locate(photo), carpet)))
    return measured


def trials(measured: list[Measured], limits: Thresholds) -> list[tuple[Trial, str]]:
    """Each photo's outcome, and the reason code of its reading."""
    readings = (verify(evidence, layout, limits) for _, layout, evidence in measured)
    return [
        (score(label, label.truth(layout), reading), reading.reason_code)
        for (label, layout, _), reading in zip(measured, readings, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader.")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    measured = measure(options.folder)
    for steps in range(-3, 4):
        scored = Evaluation(tuple(trial for trial, _ in trials(measured, stricter(steps))))
        share = scored.right / scored.readable
        print(
            f"strictness {steps:+}: {scored.right} of {scored.readable} readable right "
            f"({share:.1%}), {scored.wrong} of {len(measured)} wrong"
        )
    failures = [(trial, code) for trial, code in trials(measured, Thresholds()) if trial.is_failure]
    print("Retakes:", dict(Counter(code for _, code in failures if code != "read").most_common()))
    for trial, _ in failures:
        if trial.outcome == "wrong":
            print(f"Wrong: {trial.label.photo} ({trial.label.kind}). {trial.detail}")


if __name__ == "__main__":
    main()
