"""Solves a card: the easiest way to match it, or the reason why there is none."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from magicfold.card import MAX_DJINN, Card, check_djinn
from magicfold.fold import Lesson, Step
from magicfold.layout import Layout
from magicfold.notebook import svg_of
from magicfold.own_layout import notice_for
from magicfold.solver.face_index import Showing, face_table
from magicfold.solver.face_list import ReachableFace, with_icons
from magicfold.solver.lessons.steps import lesson
from magicfold.solver.matching import describe, match
from magicfold.solver.obstacles import nearest_cards, obstacle
from magicfold.words import in_words, joined, listed, sentences, tr, trn


@dataclass(frozen=True)
class Solution:
    """The answer to a card, for a player who holds some number of Djinn.

    `djinn_needed` is the fewest that would do, held or not, and None if no number would.
    `face_count` is how many faces match with the Djinn used. `nearest` holds possible cards that
    are like an impossible one.
    """

    card: Card
    solvable: bool
    reason_code: str
    reason: str
    lesson: Lesson | None = None
    djinn_needed: int | None = None
    face_count: int = 0
    nearest: tuple[Card, ...] = ()
    notice: str | None = None
    _layout: Layout | None = field(default=None, repr=False, compare=False)

    @cached_property
    def faces(self) -> tuple[ReachableFace, ...]:
        """The faces that match with the Djinn used, easiest first."""
        if self._layout is None:
            return ()
        table = face_table(self._layout, self.card.shape, tucks=True)
        return tuple(with_icons(table, table.members(table.meeting(self.card, self.djinn_used))))

    @property
    def djinn_used(self) -> int:
        return (self.djinn_needed or 0) if self.solvable else 0

    @property
    def folds(self) -> int | None:
        """The number of plain folds; None if there is no solution, or it needs a tuck."""
        return self.lesson.folds if self.lesson else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.lesson.steps if self.lesson else ()

    def to_json(self) -> dict[str, Any]:
        no_lesson: dict[str, Any] = {
            "face": None,
            "folds": None,
            "cell_numbers": [],
            "start": None,
            "steps": [],
            "result": [],
        }
        return {
            "card": str(self.card),
            "solvable": self.solvable,
            "reason_code": self.reason_code,
            "reason": self.reason,
            "djinn_used": self.djinn_used,
            "djinn_needed": self.djinn_needed,
            "face_count": self.face_count,
            "faces": [face.to_json() for face in self.faces],
            **(self.lesson.to_json() if self.lesson else no_lesson),
            "nearest": [str(card) for card in self.nearest],
            "notice": self.notice,
        }

    def __str__(self) -> str:
        lines = [self.reason]
        if self.lesson:
            lines += [str(self.lesson), tr("The carpet now shows: {face}", face=self.lesson.face)]
        if self.nearest:
            lines += [
                tr("The nearest cards that can be folded:"),
                *("  " + in_words(c) for c in self.nearest),
            ]
        return str(joined(lines, "\n"))

    def _repr_svg_(self) -> str | None:
        return svg_of(self.lesson)


def solve(layout: Layout, card: Card, *, djinn: int = 0) -> Solution:
    """Match a card with the fewest Djinn, then the fewest folds, then the thinnest bundle."""
    check_djinn(djinn)
    table = face_table(layout, card.shape, tucks=True)
    face, needed = easiest(layout, card, MAX_DJINN) or (None, None)
    if face is not None and needed is not None and needed <= djinn:
        way, count = lesson(layout, face), table.meeting(card, needed).bit_count()
        return Solution(
            card,
            True,
            "needs_tuck" if way.folds is None else "solved",
            _success(card, way, needed, count),
            way,
            needed,
            count,
            notice=notice_for(layout),
            _layout=layout,
        )
    code, reason = obstacle(table, card, djinn)
    if needed is not None:
        reason += " " + trn(
            "It can be matched with {count} Djinn.", "It can be matched with {count} Djinn.", needed
        )
    return Solution(
        card,
        False,
        code,
        reason,
        djinn_needed=needed,
        nearest=nearest_cards(layout, card),
        notice=notice_for(layout),
    )


def easiest(layout: Layout, card: Card, djinn: int) -> tuple[Showing, int] | None:
    """The best face for a card and the Djinn that it spends. Plain folds come before tucks."""
    for spent in range(min(djinn, len(card.entries) - 1) + 1):
        for with_tucks in (False, True):
            table = face_table(layout, card.shape, tucks=with_tucks)
            if faces := table.meeting(card, spent):
                return table.best(faces), spent
    return None


def _success(card: Card, way: Lesson, djinn: int, count: int) -> str:
    how = (
        tr("with a tuck")
        if way.folds is None
        else trn("in {count} fold", "in {count} folds", way.folds)
    )
    done = tr("It can be done {how}.", how=how)
    if djinn:
        pairings = match(way.face, card, djinn=djinn).pairings
        replaced = listed(describe(pair.entry) for pair in pairings if pair.how == "djinn")
        done = trn(
            "It can be done {how}, with {count} Djinn for {entries}.",
            "It can be done {how}, with {count} Djinn for {entries}.",
            djinn,
            how=how,
            entries=replaced,
        )
    return sentences(done, trn("Only one face meets it.", "{count} faces meet it.", count))
