"""What a deck asks for, which of its cards overlap, and how long people take over them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import StatisticsError, correlation, median
from typing import Any, NamedTuple

from magicfold.abandoning import stop_if_abandoned
from magicfold.card import CARD_SHAPES, Card
from magicfold.deck import Deck, Level
from magicfold.errors import MagicfoldError
from magicfold.face import Face
from magicfold.solver.decks.order import LEVELS
from magicfold.solver.face_index import face_table
from magicfold.solver.folding.geometry import in_rows
from magicfold.words import tr

# A median of fewer times is one person's luck, and a ranking of fewer cards says little.
TIMES_A_CARD = 3
TIMED_CARDS = 8
MOST_OVERLAPS = 100


class FoldTime(NamedTuple):
    """How long somebody took with no hint. One who ran out of time counts as the limit."""

    card: Card
    seconds: float


class Overlap(NamedTuple):
    """Two cards by their numbers, how many faces meet both, and the easiest of those."""

    first: int
    second: int
    faces: int
    face: Face


class Timing(NamedTuple):
    """A card by its number, and the median of its times."""

    number: int
    difficulty: float
    times: int
    seconds: float


@dataclass(frozen=True)
class DeckReport:
    """Cards are numbered from 1. `overlaps` are the first hundred of `overlap_count` pairs.

    `colors` and `symbols` count entries, and the others cards: `sizes` by their entries, `folds` by
    their fewest (None is a tuck), and `scores` by the whole part of their difficulty.
    """

    deck: Deck = field(repr=False)
    colors: dict[str, int]
    symbols: dict[str, int]
    wild: int
    sizes: dict[int, int]
    folds: dict[int | None, int]
    levels: dict[Level, int]
    scores: dict[int, int]
    overlap_count: int
    overlaps: tuple[Overlap, ...]
    timings: tuple[Timing, ...]

    @property
    def impossible(self) -> int:
        return sum(not spell.solvable for spell in self.deck)

    @property
    def well_timed(self) -> list[Timing]:
        return [timing for timing in self.timings if timing.times >= TIMES_A_CARD]

    @property
    def has_enough_times(self) -> bool:
        return len(self.well_timed) >= TIMED_CARDS

    @property
    def agreement(self) -> float | None:
        """Spearman's correlation of score and time: 1 if they rank the cards alike."""
        timed = self.well_timed
        try:
            scores, seconds = [t.difficulty for t in timed], [t.seconds for t in timed]
            rho = correlation(_ranks(scores), _ranks(seconds))
        except StatisticsError:
            return None
        return round(rho, 2) if self.has_enough_times else None

    @property
    def remark(self) -> str:
        """What the times say of the score."""
        timed = len(self.well_timed)
        if not self.has_enough_times:
            return tr(
                "To check the score, {timed_cards} cards need {times_a_card} times each, from "
                "Practice or a time trial. Cards with that many so far: {timed}.",
                timed_cards=TIMED_CARDS,
                times_a_card=TIMES_A_CARD,
                timed=timed,
            )
        if self.agreement is None:
            return tr("The timed cards all have one score or one time, so they cannot be compared.")
        return tr(
            "Over {timed} cards, score and time agree by {agreement:.2f}, where 1 is the "
            "same order and 0 is no likeness.",
            timed=timed,
            agreement=self.agreement,
        )

    def rewarded_by_time(self) -> Deck:
        """The deck in which the well-timed cards trade rewards, so that the slowest give most."""
        if not self.has_enough_times:
            raise MagicfoldError(self.remark, code="not_enough_times")
        cards = list(self.deck)
        timed = sorted(self.well_timed, key=lambda t: (t.seconds, cards[t.number - 1].clouds))
        rewards = sorted(cards[timing.number - 1].clouds for timing in timed)
        for timing, clouds in zip(timed, rewards, strict=True):
            cards[timing.number - 1] = replace(cards[timing.number - 1], clouds=clouds)
        return Deck(self.deck.layout, tuple(cards), self.deck.notice)

    def to_json(self) -> dict[str, Any]:
        def card(number: int) -> dict[str, Any]:
            return {"number": number, "card": str(self.deck[number - 1])}

        return {
            "cards": len(self.deck),
            "impossible": self.impossible,
            "colors": self.colors,
            "symbols": self.symbols,
            "wild": self.wild,
            "sizes": {str(size): count for size, count in self.sizes.items()},
            "folds": {"tuck" if n is None else str(n): count for n, count in self.folds.items()},
            "levels": self.levels,
            "scores": {str(score): count for score, count in self.scores.items()},
            "overlap_count": self.overlap_count,
            "overlaps": [
                {"cards": [card(o.first), card(o.second)], "faces": o.faces, "face": str(o.face)}
                for o in self.overlaps
            ],
            "timings": [timing._asdict() | card(timing.number) for timing in self.timings],
            "agreement": self.agreement,
            "has_enough_times": self.has_enough_times,
            "remark": self.remark,
        }


def report_on(deck: Deck, times: Iterable[FoldTime] = ()) -> DeckReport:
    entries = [entry for spell in deck for entry in spell.card.entries]
    graded = [spell for spell in deck if spell.difficulty is not None]
    folds = Counter(spell.folds for spell in graded)
    scores = Counter(min(int(spell.difficulty or 0), 9) for spell in graded)
    pairs, overlaps = _overlaps(deck)
    return DeckReport(
        deck,
        colors=_tally(deck.layout.colors, (entry.color for entry in entries)),
        symbols=_tally(deck.layout.symbols, (entry.symbol for entry in entries)),
        wild=sum(entry.is_wild for entry in entries),
        sizes=_tally(CARD_SHAPES, (len(spell.card.entries) for spell in deck)),
        folds={n: folds[n] for n in sorted(folds, key=lambda n: (n is None, n))},
        levels=_tally(LEVELS, (spell.level for spell in graded)),
        scores={n: scores[n] for n in range(min(scores, default=10), 10)},
        overlap_count=pairs,
        overlaps=overlaps,
        timings=_timings(deck, times),
    )


def _tally(kinds: Iterable[Any], things: Iterable[Any]) -> dict[Any, int]:
    counts = Counter(things)
    return {kind: counts[kind] for kind in kinds}


def _overlaps(deck: Deck) -> tuple[int, tuple[Overlap, ...]]:
    count, overlaps = 0, list[Overlap]()
    for shape in sorted({spell.card.shape for spell in deck}):
        stop_if_abandoned()
        table = face_table(deck.layout, shape, tucks=True)
        met = [(n, table.meeting(s.card)) for n, s in enumerate(deck, 1) if s.card.shape == shape]
        for (first, these), (second, those) in combinations(met, 2):
            if both := these & those:
                count += 1
                if count <= MOST_OVERLAPS:
                    face = Face(in_rows(table.icons(table.best(both)), shape[1]))
                    overlaps.append(Overlap(first, second, both.bit_count(), face))
    return count, tuple(overlaps)


def _timings(deck: Deck, times: Iterable[FoldTime]) -> tuple[Timing, ...]:
    by_card = defaultdict(list)
    for card, seconds in times:
        by_card[card.key].append(seconds)
    timings = (
        Timing(number, spell.difficulty, len(own), round(median(own), 1))
        for number, spell in enumerate(deck, start=1)
        if spell.difficulty is not None and (own := by_card.get(spell.card.key))
    )
    return tuple(sorted(timings, key=lambda timing: timing.difficulty))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the middle of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]
