"""The verdicts on all the folds that one photo of a table shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from magicfold.verdict import Verdict
from magicfold.words import listed, sentences, tr, trc, trn


@dataclass(frozen=True)
class TableVerdict:
    """A verdict for each fold, in rows from the top left, as if nobody held a Djinn.

    A fold's `center_xy` says where it lies, and its `djinn_needed` how many would make it match.
    """

    folds: tuple[Verdict, ...]

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.folds)

    def __len__(self) -> int:
        return len(self.folds)

    @property
    def reason(self) -> str:
        """How many folds there are, and which of them still need a person."""
        if not self.folds:
            return tr("No folded carpet is in view. Photograph the whole table from above.")
        seen = trn("{count} fold in view.", "{count} folds in view.", len(self))
        numbers = [n for n, fold in enumerate(self, 1) if fold.verdict == "retake"]
        if not numbers:
            return seen
        which = trn(
            "Fold {numbers} needs a second look.",
            "Folds {numbers} need a second look.",
            len(numbers),
            numbers=listed(numbers),
        )
        return sentences(seen, which)

    def to_json(self) -> dict[str, Any]:
        return {"reason": self.reason, "folds": [fold.to_json() for fold in self]}

    def __str__(self) -> str:
        return "\n".join([str(self.reason), *(f"{n}. {fold}" for n, fold in enumerate(self, 1))])

    def _repr_html_(self) -> str:
        folds = "".join(f"<li>{fold._repr_html_()}</li>" for fold in self)
        return f"<p>{self.reason}</p><ol>{folds}</ol>"


def headline(fold: Verdict) -> str:
    """A fold's verdict in a few words, for a player whose Djinn are not known."""
    if fold.verdict == "retake":
        return tr("Which card?") if fold.asks_for_card else trc("verdict", "Retake")
    if not fold.djinn_may_mend:
        return trc("verdict", "Match") if fold.is_match else trc("verdict", "No match")
    if not fold.djinn_needed:
        return tr("May need Djinn")
    if fold.face:
        return trn("Needs {count} Djinn", "Needs {count} Djinn", fold.djinn_needed)
    return trn("Needs at most {count} Djinn", "Needs at most {count} Djinn", fold.djinn_needed)
