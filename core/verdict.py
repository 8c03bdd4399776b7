"""A verdict: whether a face meets a card, and why."""

from dataclasses import dataclass
from typing import Any, Literal

from magicfold.card import Card, Entry
from magicfold.face import Face
from magicfold.fold import Lesson
from magicfold.icon import Icon
from magicfold.reading import Reading


@dataclass(frozen=True)
class Pairing:
    """One entry of the card, and the cell of the face that stands for it.

    `position` counts the face's cells row by row, from 0. `how` is `met`, `wild` for a "?",
    `djinn` where a Djinn replaced the cell, or `missing`.
    """

    entry: Entry
    position: int
    icon: Icon
    how: Literal["met", "wild", "djinn", "missing"]

    def to_json(self) -> dict[str, Any]:
        return {
            "entry": str(self.entry),
            "position": self.position,
            "icon": str(self.icon),
            "how": self.how,
        }

    def __str__(self) -> str:
        return {
            "met": f"{self.entry}: met by the {self.icon}",
            "wild": f"{self.entry}: filled by the {self.icon}",
            "djinn": f"{self.entry}: a Djinn replaces the {self.icon}",
            "missing": f"{self.entry}: missing; the {self.icon} shows instead",
        }[self.how]


@dataclass(frozen=True)
class Verdict:
    """A match, a miss or a retake, with its reasons.

    `djinn_used` is 0 unless it is a match; with `djinn_open`, a doubtful cell leaves it an upper
    bound. `djinn_needed` is how many would make this face match, or None if no number would.
    `pairings` follow the card's entries, and are empty if the count or shape is wrong.
    `reachable` says whether the cloth can show the face; None if that is not known.
    `proof` folds this face for a match, and for a miss, a face that would have matched.
    """

    verdict: Literal["match", "no_match", "retake"]
    djinn_used: int
    reason: str
    reason_code: str
    card: Card | None = None
    face: Face | None = None
    reading: Reading | None = None
    djinn_open: bool = False
    djinn_needed: int | None = None
    pairings: tuple[Pairing, ...] = ()
    reachable: bool | None = None
    proof: Lesson | None = None
    proof_note: str | None = None
    notice: str | None = None

    @property
    def is_match(self) -> bool:
        return self.verdict == "match"

    def to_json(self) -> dict[str, Any]:
        reading = self.reading.to_json() if self.reading else None
        typed_cells = self.face.to_json() if self.face else []
        return {
            "verdict": self.verdict,
            "djinn_used": self.djinn_used,
            "reason": self.reason,
            "reason_code": self.reason_code,
            "cells": reading["cells"] if reading else typed_cells,
            "card": str(self.card) if self.card else None,
            "face": str(self.face) if self.face else None,
            "djinn_open": self.djinn_open,
            "djinn_needed": self.djinn_needed,
            "pairings": [pairing.to_json() for pairing in self.pairings],
            "reachable": self.reachable,
            "proof": self.proof.to_json() if self.proof else None,
            "proof_note": self.proof_note,
            "notice": self.notice,
            "reading": reading,
        }

    def __str__(self) -> str:
        heading = {"match": "Match", "no_match": "No match", "retake": "Retake"}[self.verdict]
        return f"{heading}. {self.reason}"
