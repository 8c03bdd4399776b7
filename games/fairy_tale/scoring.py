"""The value of a player's open cards, explained card by card (F17 to F21)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

from magicfold.games.fairy_tale.cards import Card, CardSet, kind_name
from magicfold.words import component, joined, listed, tr, trc


@dataclass(frozen=True)
class Line:
    """All open copies of one card, and their points together."""

    card: str
    count: int
    points: int
    why: str


@dataclass(frozen=True)
class Score:
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()
    """For a real table: the scored cards whose values are ours."""

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    def to_json(self) -> dict[str, Any]:
        lines = [dict(vars(line)) for line in self.lines]
        return {"total": self.total, "lines": lines, "notes": list(self.notes)}

    def __str__(self) -> str:
        rows = [
            f"{line.points:>4}  {line.count} × {component(line.card)}: {line.why}"
            for line in self.lines
        ]
        return "\n".join(
            [*rows, f"{self.total:>4}  {trc('score', 'total')}", *map(str, self.notes)]
        )


def count_kinds(names: Iterable[str], cards: CardSet) -> Counter[str]:
    return Counter(kind for name in names for kind in cards.by_name[name].kinds)


def most_among(rivals: Iterable[Iterable[str]], cards: CardSet) -> Counter[str]:
    """For each kind, the most that any one rival has open."""
    most: Counter[str] = Counter()
    for names in rivals:
        most |= count_kinds(names, cards)
    return most


def score_table(
    tableaux: Sequence[Sequence[str]], cards: CardSet, *, explained: bool = True
) -> list[Score]:
    """Score every player's open cards, each against the others'."""
    scores = []
    for seat, names in enumerate(tableaux):
        contested = any(cards.by_name[name].most for name in names)
        rivals = [*tableaux[:seat], *tableaux[seat + 1 :]] if contested else []
        most = most_among(rivals, cards)
        scores.append(score(names, cards, rivals_most=most, explained=explained))
    return scores


def score(
    names: Sequence[str], cards: CardSet, *, rivals_most: Mapping[str, int], explained: bool = True
) -> Score:
    """Score open cards. `rivals_most` gives, by kind, the count that "most" has to equal."""
    copies = [(cards.by_name[name], count) for name, count in Counter(names).items()]
    kinds = count_kinds(names, cards)
    named = _best_names(copies, kinds, cards, rivals_most)
    kinds.update(named)
    lines = []
    for card, count in copies:
        why = _why(card, count, kinds, rivals_most) if explained else ""
        if explained and card.almighty and named:
            why = tr(
                "{reason}, and counts as {cards}", reason=why, cards=listed(map(component, named))
            )
        lines.append(Line(card.name, count, count * _worth(card, kinds, rivals_most), why))
    return Score(tuple(lines))


def _best_names(
    copies: Sequence[tuple[Card, int]],
    kinds: Counter[str],
    cards: CardSet,
    rivals_most: Mapping[str, int],
) -> tuple[str, ...]:
    """The names that the almighty cards take. They take none where none would help."""
    almighty = sum(count for card, count in copies if card.almighty)
    if not almighty:
        return ()
    wanted = {kind for card, _ in copies for _, kind in card.kinds_named() if kind in cards.by_name}
    choices = [
        choice
        for size in range(almighty + 1)
        for choice in combinations_with_replacement(sorted(wanted), size)
    ]

    def total(choice: tuple[str, ...]) -> int:
        counted = kinds + Counter(choice)
        return sum(count * _worth(card, counted, rivals_most) for card, count in copies)

    return max(choices, key=total)


def _worth(card: Card, kinds: Counter[str], rivals_most: Mapping[str, int]) -> int:
    if card.needs and any(kinds[kind] < count for kind, count in card.needs.items()):
        return 0
    if card.most and kinds[card.most] < rivals_most.get(card.most, 0):
        return 0
    return card.points * kinds[card.per] if card.per else card.points


def _why(card: Card, count: int, kinds: Counter[str], rivals_most: Mapping[str, int]) -> str:
    reasons = [
        tr("needs {need} {kind}, has {held}", need=need, kind=kind_name(kind), held=kinds[kind])
        for kind, need in card.needs.items()
    ]
    if card.most:
        most, held, rival = kind_name(card.most), kinds[card.most], rivals_most.get(card.most)
        reasons.append(
            tr("needs the most {kind} cards, has {held}", kind=most, held=held)
            if rival is None
            else tr(
                "needs the most {kind} cards, has {held} against {rival}",
                kind=most,
                held=held,
                rival=rival,
            )
        )
    if card.per:
        points, held, per = card.points, kinds[card.per], kind_name(card.per)
        reasons.append(
            tr("{points} × {held} open {kind} each", points=points, held=held, kind=per)
            if count > 1
            else tr("{points} × {held} open {kind}", points=points, held=held, kind=per)
        )
    if reasons:
        return joined(reasons, "; ")
    return (
        tr("worth {points} each", points=card.points)
        if count > 1
        else tr("worth {points}", points=card.points)
    )
