"""Practice: alone against the clock, where each card that is folded in time brings a harder one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Literal

from magicfold.card import Card
from magicfold.deck import Deck, SpellCard
from magicfold.errors import MagicfoldError
from magicfold.solver.decks.report import FoldTime
from magicfold.words import tr

LEVELS = 10
SECONDS = 60
HINT_SECONDS = 5
POINTS_A_LEVEL = 10
# Quicker than this, the button was tapped and nothing was folded.
_QUICKEST = 2.0

Ending = Literal["folded", "missed", "skipped", "time_up"]


@dataclass(frozen=True)
class Turn:
    """One card, the seconds on the real clock until it ended, and how many hints were seen."""

    card: Card
    ending: Ending
    seconds: float
    hints: int = 0

    @property
    def seconds_left(self) -> float:
        return SECONDS - self.seconds - HINT_SECONDS * self.hints

    @property
    def is_folded(self) -> bool:
        return self.ending == "folded" and self.seconds_left >= 0

    @property
    def fold_time(self) -> FoldTime | None:
        """What the turn tells of the card, if anything."""
        if self.hints or self.ending in ("missed", "skipped") or self.seconds < _QUICKEST:
            return None
        return FoldTime(self.card, self.seconds if self.is_folded else SECONDS)


@dataclass(frozen=True)
class Run:
    """Where a run stands. `level` counts from 1, `gains` are by turn, and `card` is the next."""

    length: int
    level: int
    gains: tuple[int, ...]
    card: SpellCard | None

    @property
    def points(self) -> int:
        return sum(self.gains)


def practise(deck: Deck, seed: int, turns: Sequence[Turn] = ()) -> Run:
    """The run after these turns. The deck is cut by difficulty into a pile for each level."""
    ranked = sorted((s for s in deck if s.solvable), key=lambda spell: spell.difficulty or 0)
    length = min(LEVELS, len(ranked))
    if not ranked:
        raise MagicfoldError(tr("This deck has no card that can be folded."), code="empty_deck")
    if len(turns) > length:
        raise MagicfoldError(tr("This run is over. Start another."), code="run_over")
    random = Random(seed)
    cuts = pairwise(level * len(ranked) // length for level in range(length + 1))
    piles = [random.sample(ranked[start:end], end - start) for start, end in cuts]
    level, misses, gains = 1, 0, []
    for turn in turns:
        gains.append((POINTS_A_LEVEL * level + int(turn.seconds_left)) * turn.is_folded)
        # A card that was missed is followed by another of its level.
        level, misses = (min(level + 1, length), 0) if turn.is_folded else (level, misses + 1)
    pile = piles[level - 1]
    return Run(
        length, level, tuple(gains), pile[misses % len(pile)] if len(turns) < length else None
    )
