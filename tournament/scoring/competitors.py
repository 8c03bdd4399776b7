"""Who is who across a season's events: by the organizer's word, or else by name and club."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

# So that a roster of ten thousand namesakes is no slower than any other.
_MOST_COMPARED = 50


@dataclass(frozen=True)
class Appearance:
    """One player in one event, which `event` numbers in the season's order.

    `key` is the same on every laptop. `id` is for people: `spring-cup/7`. `division` is None where
    the event has no divisions.
    """

    key: str
    id: str
    event: int
    name: str
    club: str
    division: str | None
    score: int


@dataclass(eq=False)
class Competitor:
    """One human. The first appearance gives the name; `pin` is set once the organizer has spoken.

    `label` is the name, with a club or a first event where another competitor has it too.
    """

    appearances: dict[int, Appearance] = field(default_factory=dict)
    pin: str | None = None
    label: str = ""

    @property
    def name(self) -> str:
        return next(iter(self.appearances.values())).name

    @property
    def in_order(self) -> list[Appearance]:
        return [self.appearances[event] for event in sorted(self.appearances)]

    @property
    def id(self) -> str:
        return self.appearances[min(self.appearances)].id

    @property
    def club(self) -> str:
        return next((each.club for each in reversed(self.in_order) if each.club), "")

    @property
    def spellings(self) -> list[str]:
        """The other names under which they have played."""
        names = {each.name.casefold(): each.name for each in reversed(self.in_order)}
        return [name for key, name in reversed(names.items()) if key != self.name.casefold()]

    def has_met(self, other: "Competitor") -> bool:
        return not self.appearances.keys().isdisjoint(other.appearances)


def competitors(appearances: Sequence[Appearance], pins: Mapping[str, str]) -> list[Competitor]:
    """In the order in which they first played. `pins` lead from an appearance to a competitor.

    An appearance that could be more than one competitor is given to none, and stands alone.
    """
    by_key = {each.key: each for each in appearances}
    whose: dict[Appearance, Competitor] = {}
    pinned: dict[str, Competitor] = {}

    def give(appearance: Appearance, competitor: Competitor) -> None:
        if appearance.event in competitor.appearances:
            competitor = Competitor()
        competitor.appearances[appearance.event] = appearance
        whose[appearance] = competitor

    for key, pin in pins.items():
        if key in by_key:
            give(by_key[key], pinned.setdefault(pin, Competitor(pin=pin)))
    for namesakes in _grouped(appearances, lambda each: each.name.casefold()).values():
        clubs = _grouped((each for each in namesakes if each.club), lambda e: e.club.casefold())
        # One who names no club may be of any, so those come last and are compared with all.
        for alike in (*clubs.values(), namesakes):
            known = {whose[each] for each in alike if each in whose}
            is_one = len(known) <= 1 and len({each.event for each in alike}) == len(alike)
            only = known.pop() if known else Competitor()
            for each in alike:
                if each not in whose:
                    give(each, only if is_one else Competitor())
    found = list(dict.fromkeys(whose[each] for each in appearances))
    _label(found)
    return found


def _label(found: Sequence[Competitor]) -> None:
    names = Counter(each.name.casefold() for each in found)
    clubs = Counter((each.name.casefold(), each.club.casefold()) for each in found)
    for each in found:
        name = each.name.casefold()
        mark = each.club if each.club and clubs[name, each.club.casefold()] == 1 else each.id
        each.label = each.name if names[name] == 1 else f"{each.name} ({mark})"


def doubts(
    found: Sequence[Competitor], apart: Set[frozenset[str | None]]
) -> dict[Competitor, list[Competitor]]:
    """For each competitor, the earlier ones who may be the same human.

    Their names differ at most in accents, punctuation or the order of words, they never met, and
    the organizer has not said that their pins are `apart`.
    """
    earlier: dict[tuple[str, ...], list[Competitor]] = {}
    asked = {}
    for each in found:
        names = dict.fromkeys(map(_bare, (each.name, *each.spellings)))
        alike = [earlier.setdefault(name, []) for name in names]
        others = [
            other
            for other in dict.fromkeys(other for group in alike for other in group[:_MOST_COMPARED])
            if not each.has_met(other) and frozenset((each.pin, other.pin)) not in apart
        ]
        if others:
            asked[each] = others
        for group in alike:
            group.append(each)
    return asked


def _bare(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return tuple(sorted(bare.split())) or (name.casefold(),)


def _grouped(
    appearances: Iterable[Appearance], key: Callable[[Appearance], str]
) -> dict[str, list[Appearance]]:
    groups: dict[str, list[Appearance]] = {}
    for each in appearances:
        groups.setdefault(key(each), []).append(each)
    return groups
