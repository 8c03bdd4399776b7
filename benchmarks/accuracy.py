"""Scores the reader on a folder of labelled photos, from lax thresholds to strict ones.

    python benchmarks/accuracy.py runs/test [--fit]

Each carpet is enrolled from its own flat photo, as a user would. Photos of a carpet that could not
be enrolled count as retakes. `--fit` also finds the weights of `vision/identify.py`.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy.optimize import linear_sum_assignment, minimize
from scipy.special import logsumexp

import magicfold
from magicfold.layout import Layout
from magicfold.models.pixels import Array
from magicfold.vision.decode import decode
from magicfold.vision.evaluate import Evaluation, Trial, score
from magicfold.vision.evidence import Evidence, NoFace, gather
from magicfold.vision.identify import WEIGHTS
from magicfold.vision.labels import Label, parse_labels
from magicfold.vision.locate import locate
from magicfold.vision.pyramid import Pyramid
from magicfold.vision.verify import Thresholds, verify

Measured = tuple[Label, Layout, Evidence | NoFace]


def stricter(steps: int) -> Thresholds:
    """All thresholds moved together. 0 is the shipped reader."""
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
            measured += [(label, layout, NoFace(frozenset())) for label in own]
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


def fit(measured: list[Measured]) -> Array:
    """The weights under which the true icons are likeliest."""
    gaps = []
    for label, layout, evidence in measured:
        truth = label.truth(layout) if label.expect == "read" else None
        if (
            truth
            and isinstance(evidence, Evidence)
            and tuple(sorted(evidence.grid.shape)) == truth.shape
        ):
            cells = evidence.identities
            # A label does not say which icon lies where, so take the best pairing.
            ranks = np.array([[cell.icons.index(icon) for icon in truth.icons] for cell in cells])
            pairs = linear_sum_assignment([c.behind[r] for c, r in zip(cells, ranks, strict=True)])
            gaps += [c.cues - c.cues[rank] for c, rank in zip(cells, ranks[pairs], strict=True)]
    padded = np.full((len(gaps), max(map(len, gaps)), len(WEIGHTS)), -9.0)
    for row, gap in zip(padded, gaps, strict=True):
        row[: len(gap)] = gap
    best: Array = minimize(lambda weights: logsumexp(padded @ weights, 1).sum(), WEIGHTS).x
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true")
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
    if options.fit:
        print("Weights:", fit(measured).round(2))


if __name__ == "__main__":
    main()
