"""What a person asks of a deck, checked for what contradicts itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from magicfold.card import MAX_ENTRIES
from magicfold.deck import Kind, Level
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.names import quoted, tidy
from magicfold.solver.decks.card_supply import FORMS, Puzzle, Supply, Wishes
from magicfold.words import listed, technical, tr

BOXED_COUNTS: dict[Kind, int] = {"basic": 24, "advanced": 20}
LEVELS: tuple[Level, ...] = get_args(Level)

LEVEL_NAMES: dict[Level, str] = {"easy": tr("easy"), "medium": tr("medium"), "hard": tr("hard")}

# The options that make cards scarcer, as the page names them.
_CONSTRAINTS = {
    "kind": tr("the kind of card"),
    "difficulty": tr("the difficulty"),
    "icons": tr("the icons on a card"),
    "min_folds": tr("the fewest folds"),
    "max_folds": tr("the most folds"),
    "max_layers": tr("the most layers"),
    "mix": tr("the number of each level"),
    "distinct": tr("the rule that no face meets two cards"),
}


@dataclass(frozen=True)
class DeckOrder:
    """The options of `magicfold.make_deck`. `mix` counts the easy, medium and hard cards."""

    count: int | None = None
    seed: int = 0
    kind: Kind | None = None
    difficulty: Level | None = None
    icons: int | None = None
    min_folds: int | None = None
    max_folds: int | None = None
    max_layers: int | None = None
    tucks: bool = False
    mix: tuple[int, ...] | None = None
    distinct: bool = False

    def __post_init__(self) -> None:
        for name, choices in (
            ("kind", get_args(Kind)),
            ("difficulty", LEVELS),
            ("icons", range(1, MAX_ENTRIES + 1)),
        ):
            if (value := getattr(self, name)) is not None and value not in choices:
                raise _bad(
                    tr(
                        "The option {name} must be {choices}, not {value}.",
                        name=name,
                        choices=listed(choices, "or"),
                        value=repr(value),
                    )
                )
        for name in ("count", "min_folds", "max_folds", "max_layers"):
            if (number := getattr(self, name)) is not None and number < 1:
                raise _bad(
                    tr(
                        "{option} is too few. It must be at least 1.",
                        option=option_text(name, number),
                    )
                )
        if self.min_folds and self.max_folds and self.min_folds > self.max_folds:
            raise self._clash("min_folds", "max_folds")
        if self.mix and self.count not in (None, sum(self.mix)):
            raise self._clash("mix", "count")
        if self.mix and self.difficulty and self.quotas[self.difficulty] < sum(self.mix):
            raise self._clash("mix", "difficulty")

    @property
    def wanted(self) -> int:
        boxed = BOXED_COUNTS[self.kind] if self.kind else sum(BOXED_COUNTS.values())
        return sum(self.mix) if self.mix else self.count or boxed

    @property
    def quotas(self) -> dict[Level | None, int]:
        """How many cards of each level are wanted. None stands for any."""
        return dict(zip(LEVELS, self.mix, strict=True)) if self.mix else {None: self.wanted}

    @property
    def constraints(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _CONSTRAINTS if getattr(self, name)}

    def without(self, constraint: str) -> "DeckOrder":
        return replace(self, **{constraint: getattr(DeckOrder, constraint)})

    def supplies(self, layout: Layout, puzzles: set[Puzzle] | None = None) -> list[Supply]:
        wishes = Wishes(
            self.difficulty, self.max_folds, self.max_layers, self.tucks, self.min_folds
        )
        return [
            Supply(layout, size, form, wishes, self.seed, puzzles)
            for size in ([self.icons] if self.icons else range(1, MAX_ENTRIES + 1))
            for form in FORMS
            if self.kind is None or (form == "icon") == (self.kind == "basic")
        ]

    def _clash(self, *names: str) -> MagicfoldError:
        one, other = (option_text(name, getattr(self, name)) for name in names)
        return _bad(
            tr("{one} and {other} cannot both be met. Change one of them.", one=one, other=other)
        )


def read_mix(mix: Sequence[int] | str) -> tuple[int, ...]:
    """Three counts, or their text: `20,20,20`."""
    text = tidy(mix if isinstance(mix, str) else ",".join(map(str, mix)))
    parts = re.split(r" ?[,;:/] ?| ", text)
    is_counts = all(re.fullmatch("[0-9]{1,9}", part) for part in parts)
    if len(parts) != len(LEVELS) or not is_counts or not any(map(int, parts)):
        raise _bad(
            tr(
                "{text} is not a mix. Give the numbers of easy, medium and hard cards, as in "
                "20,20,20.",
                text=quoted(text),
            )
        )
    return tuple(map(int, parts))


def option_text(name: str, value: Any) -> str:
    """An option as it is typed on the command line, and on the page in words."""
    flag = f"--{value if name == 'kind' else name.replace('_', '-')}"
    if name != "kind" and value is not True:
        flag += f" {','.join(map(str, value)) if name == 'mix' else value}"
    return technical(flag, plain=_CONSTRAINTS.get(name) or tr("the number of cards"))


def _bad(message: str) -> MagicfoldError:
    return MagicfoldError(message, code="bad_option")
