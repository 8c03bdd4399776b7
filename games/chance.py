"""The one source of luck in a match. It keeps its outcomes, so that a match replays for good."""

import random
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any, TypeVar

from magicfold.errors import StorageError
from magicfold.words import tr

T = TypeVar("T")


class Chance:
    """Dice and shuffles from a seed. Outcomes that were recorded earlier come first."""

    def __init__(self, seed: int, recorded: Iterable[int] = ()) -> None:
        self.outcomes: list[int] = []
        self._recorded = list(recorded)
        self._random = random.Random(seed)

    def copy(self) -> "Chance":
        """One that has the same luck to come."""
        twin = Chance(0, self._recorded)
        twin.outcomes = self.outcomes.copy()
        twin._random.setstate(self._random.getstate())
        return twin

    def below(self, count: int) -> int:
        """One of 0 to count - 1, all equally likely."""
        # random() is the one method whose sequence Python promises to keep. It is drawn during a
        # replay too, so undoing a roll and rolling again gives the same dice.
        outcome = int(self._random.random() * count)
        if len(self.outcomes) < len(self._recorded):
            outcome = self._recorded[len(self.outcomes)]
            if not 0 <= outcome < count:
                raise StorageError(
                    tr(
                        "The match records the outcome {outcome} for a draw among {number}.",
                        outcome=outcome,
                        number=count,
                    ),
                    code="damaged_match",
                )
        self.outcomes.append(outcome)
        return outcome

    def roll(self, sides: int = 6) -> int:
        """A die, from 1 to sides."""
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
