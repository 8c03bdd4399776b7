"""A verdict: whether a face meets a card, and why."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from magicfold.card import Card, Entry
from magicfold.face import Face
from magicfold.fold import Lesson
from magicfold.icon import Icon
from magicfold.reading import Point, Reading
from magicfold.words import tr, trc

CardSource = Literal["code", "learned", "reading"]
Teaching = Literal["learn", "offer", "relearn"]

RETAKES_BEFORE_A_MISS = 2
ASKS_FOR_DJINN = "djinn_not_said"
# These ask for a card, a carpet or the Djinn held. They are not held against the fold.
_ASKS_FOR_CARD = ("no_card", "several_cards", "other_layout")
_NO_FAULT_OF_THE_FOLD = (*_ASKS_FOR_CARD, "unknown_carpet", ASKS_FOR_DJINN)
HEADINGS = {
    "match": trc("verdict", "Match."),
    "no_match": trc("verdict", "No match."),
    "retake": trc("verdict", "Retake."),
}
_GREEN, _RED, _AMBER = "#17803d", "#c62a32", "#a85b00"
_TONES = {"match": _GREEN, "met": _GREEN, "wild": _GREEN, "no_match": _RED, "missing": _RED}


def counts_as_retake(verdict: str, reason_code: str) -> bool:
    return verdict == "retake" and reason_code not in _NO_FAULT_OF_THE_FOLD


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
        pair = {"entry": self.entry, "icon": self.icon}
        sentence = {
            "met": tr("{entry}: met by the {icon}", **pair),
            "wild": tr("{entry}: filled by the {icon}", **pair),
            "djinn": tr("{entry}: a Djinn replaces the {icon}", **pair),
            "missing": tr("{entry}: missing; the {icon} shows instead", **pair),
        }[self.how]
        return str(sentence)


@dataclass(frozen=True, repr=False)
class Verdict:
    """A match, a miss or a retake, with its reasons.

    `djinn_used` is 0 unless it is a match; with `djinn_open`, a doubtful cell leaves it an upper
    bound, or in a miss leaves open whether Djinn would help.
    `djinn_needed` is how many would make this face match, or None if no number would.
    `pairings` follow the card's entries, and are empty if the count or shape is wrong.
    `reachable` says whether the cloth can show the face; None if there is no face.
    `proof` folds this face for a match, and for a miss, a face that would have matched.
    `card_in_photo` is the card beside the fold, if that is sure. Where the verdict is on that card,
    `card_source` says how it was known.
    `card_corners_xy` outlines the card that lies beside the fold, named or not, and `card_jpeg` is
    its picture, for a deck to learn. `card_choices` are what a card in doubt may be. `clouds` is
    the card's reward, where the deck holds it. `other_carpet` names a saved carpet that fits.
    `earlier_retakes` counts the retakes that were asked of this fold before this photo.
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
    card_in_photo: Card | None = None
    card_source: CardSource | None = None
    card_corners_xy: tuple[Point, ...] | None = None
    card_jpeg: bytes | None = field(default=None, compare=False)
    card_choices: tuple[Card, ...] = ()
    clouds: int | None = None
    other_carpet: str | None = None
    earlier_retakes: int = 0

    @property
    def is_match(self) -> bool:
        return self.verdict == "match"

    @property
    def asks_for_card(self) -> bool:
        return self.reason_code in _ASKS_FOR_CARD

    @property
    def card_disputed(self) -> bool:
        """Whether the verdict is on another card than the one that is known in the photo."""
        return bool(self.card and self.card_in_photo and self.card.key != self.card_in_photo.key)

    def beside(
        self, card: Card | None, source: CardSource | None, corners_xy: tuple[Point, ...] | None
    ) -> "Verdict":
        """The verdict with what the photo showed of the card that lies beside the fold."""
        marked = replace(self, card_in_photo=card, card_corners_xy=corners_xy)
        is_used = card and self.card and not marked.card_disputed
        return replace(marked, card_source=source if is_used else None)

    def teaching(self, *, asked: bool) -> Teaching | None:
        """What a deck should do with the picture of the card in the photo.

        It learns a card that a person was `asked` to name. One that was claimed ahead of the photo,
        or against it, may not be the card that lies there, so learning it is only offered.
        """
        if self.card is None:
            return None
        if asked:
            return "learn"
        if self.card_in_photo is None:
            return "offer"
        return "relearn" if self.card_disputed else None

    @property
    def djinn_may_mend(self) -> bool:
        """Whether this miss would not be one, or might not be, for a player with more Djinn."""
        return self.verdict == "no_match" and bool(self.djinn_needed or self.djinn_open)

    def with_djinn_unsaid(self) -> "Verdict":
        """The question that such a miss is, while nobody has said how many the player holds."""
        if not self.djinn_may_mend:
            return self
        return replace(self, verdict="retake", reason_code=ASKS_FOR_DJINN)

    @property
    def retakes(self) -> int:
        """How many retakes were asked of this fold, this one included."""
        return self.earlier_retakes + counts_as_retake(self.verdict, self.reason_code)

    @property
    def may_rule_miss(self) -> bool:
        """A fold that is sent back for the second time may be ruled a miss instead."""
        return self.earlier_retakes < self.retakes >= RETAKES_BEFORE_A_MISS

    @property
    def center_xy(self) -> Point | None:
        """The middle of the fold, as shares of the upright photo's width and height."""
        rows = self.reading.grid if self.reading else ()
        corners = [corner for row in rows for cell in row for corner in cell.corners_xy]
        if not corners:
            return None
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        return x, y

    def to_json(self) -> dict[str, Any]:
        center, corners = self.center_xy, self.card_corners_xy
        reading = self.reading.to_json() if self.reading else None
        typed_cells = self.face.to_json() if self.face else []
        return {
            "verdict": self.verdict,
            "djinn_used": self.djinn_used,
            "reason": self.reason,
            "reason_code": self.reason_code,
            "cells": reading["cells"] if reading else typed_cells,
            "card": str(self.card) if self.card else None,
            "card_key": self.card.sorted_notation if self.card else None,
            "face": str(self.face) if self.face else None,
            "djinn_open": self.djinn_open,
            "djinn_needed": self.djinn_needed,
            "djinn_may_mend": self.djinn_may_mend,
            "pairings": [pairing.to_json() for pairing in self.pairings],
            "reachable": self.reachable,
            "proof": self.proof.to_json() if self.proof else None,
            "proof_note": self.proof_note,
            "notice": self.notice,
            "reading": reading,
            "center_xy": _rounded(center) if center else None,
            "card_in_photo": str(self.card_in_photo) if self.card_in_photo else None,
            "card_disputed": self.card_disputed,
            "card_in_photo_key": self.card_in_photo.sorted_notation if self.card_in_photo else None,
            "card_source": self.card_source,
            "card_corners_xy": list(map(_rounded, corners)) if corners else None,
            "card_choices": list(map(str, self.card_choices)),
            "clouds": self.clouds,
            "other_carpet": self.other_carpet,
            "retakes": self.retakes,
            "may_rule_miss": self.may_rule_miss,
        }

    def __str__(self) -> str:
        return f"{HEADINGS[self.verdict]} {self.reason}"

    def __repr__(self) -> str:
        named = {"card": self.card, "face": self.face}
        facts = "".join(f" {name}={str(value)!r}" for name, value in named.items() if value)
        return f"<Verdict {self.verdict} ({self.reason_code}) djinn_used={self.djinn_used}{facts}>"

    def _repr_html_(self) -> str:
        """For a notebook: the verdict over the face, each cell with the entry that it answers."""
        from html import escape

        if self.reading:
            rows = [[str(c.icon) if c.sure else "?" for c in row] for row in self.reading.grid]
        else:
            rows = [list(map(str, row)) for row in (self.face.rows if self.face else ())]
        pairings = {pairing.position: pairing for pairing in self.pairings}
        face = "".join(
            "<tr>"
            + "".join(
                _cell_html(name, pairings.get(y * len(row) + x)) for x, name in enumerate(row)
            )
            + "</tr>"
            for y, row in enumerate(rows)
        )
        card = f"<p>Card: {escape(str(self.card))}</p>" if self.card else ""
        tone = _TONES.get(self.verdict, _AMBER)
        return (
            f'<div><p><b style="color:{tone};font-size:1.4em">{HEADINGS[self.verdict]}</b> '
            f"{escape(str(self.reason))}</p>{card}<table>{face}</table></div>"
        )


def _rounded(point: Point) -> list[float]:
    return [round(share, 4) for share in point]


def _cell_html(name: str, pairing: Pairing | None) -> str:
    from html import escape  # late, since its table of entities slows every start

    tone = _TONES.get(pairing.how, _AMBER) if pairing else "gray"
    remark = f"<br><small>{pairing.how}: {escape(str(pairing.entry))}</small>" if pairing else ""
    style = f"border:3px solid {tone};width:7em;height:7em;text-align:center"
    return f'<td style="{style}">{escape(name)}{remark}</td>'
