"""Scores the reader on labelled photos, at greater and smaller risks, and its calibration.

    python benchmarks/accuracy.py runs/test

Each carpet is enrolled from its own flat photo, as a user would. Photos of a carpet that could not
be enrolled count as retakes.
"""

import argparse
from bisect import bisect
from collections import Counter, defaultdict
from itertools import groupby
from math import prod
from pathlib import Path

from rich.progress import track

import magicfold
from magicfold.layout import Layout
from magicfold.models import loader
from magicfold.reading import Reading
from magicfold.vision.evaluate.labels import Label, parse_labels
from magicfold.vision.evaluate.scoring import Evaluation, Trial, score
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.locate.cloths import locate
from magicfold.vision.photo.decode import decode
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.decision import Risks, verify
from magicfold.vision.verify.evidence import Evidence, NoFace
from magicfold.vision.verify.looks import examine

Measured = tuple[Label, Layout, Evidence | NoFace]
_BANDS = (0.5, 0.9, 0.99, 0.999)
_FACE_RISKS, _CELL_RISKS = (0.2, 0.1, 0.08, 0.04, 0.02, 0.01, 0.005), (0.05, 0.02, 0.01, 0.005)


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
        gallery, longest = gallery_of(carpet), max(layout.rows, layout.columns)
        for label in own:
            photo = Pyramid(decode(folder / label.photo))
            measured.append((label, layout, examine(photo, locate(photo), gallery, longest)))
    return measured


def trials(measured: list[Measured], risks: Risks) -> list[tuple[Trial, Reading]]:
    readings = (verify(evidence, layout, risks) for _, layout, evidence in measured)
    return [
        (score(label, label.truth(layout), reading), reading)
        for (label, layout, _), reading in zip(measured, readings, strict=True)
    ]


def print_calibration(measured: list[Measured]) -> None:
    """Takes every likeliest reading, whatever its doubt, and counts how often it is false."""
    by_band: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for trial, reading in trials(measured, Risks(face=1, cell=1)):
        if reading.face:
            sure = reading.whole * prod(cell.confidence for row in reading.grid for cell in row)
            by_band[bisect(_BANDS, sure)].append((1 - sure, trial.outcome == "wrong"))
    for band, cases in sorted(by_band.items()):
        foretold, false = map(sum, zip(*cases, strict=True))
        print(
            f"Sure from {(0, *_BANDS)[band]}: {len(cases)} faces, "
            f"{foretold:.1f} foretold to be false, {false} false"
        )


def report(measured: list[Measured]) -> None:
    shipped = Risks()
    tried = [Risks(face, shipped.cell) for face in _FACE_RISKS]
    tried += [Risks(shipped.face, cell) for cell in _CELL_RISKS]
    for risks in dict.fromkeys([shipped, *tried]):
        scored = Evaluation(tuple(trial for trial, _ in trials(measured, risks)))
        print(
            f"{risks}: {scored.right} of {scored.readable} readable right "
            f"({scored.right / scored.readable:.1%}), {scored.wrong} of {len(measured)} wrong"
        )
    print_calibration(measured)
    failures = [each for each in trials(measured, shipped) if each[0].is_failure]
    codes = Counter(reading.reason_code for _, reading in failures if not reading.face)
    print("Retakes:", dict(codes.most_common()))
    print("By kind:", dict(Counter(trial.label.kind for trial, _ in failures).most_common()))
    for trial, _ in failures:
        if trial.outcome == "wrong":
            print(f"Wrong: {trial.label.photo} ({trial.label.kind}). {trial.detail}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Score the reader.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nets", type=Path, default=loader.SHIPPED, help="a folder of every net")
    options = parser.parse_args()
    loader.use(options.nets)
    report(measure(options.folder))
