"""A course in folding: exercises that each bring one new idea."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from magicfold.card import Card
from magicfold.face import Face
from magicfold.fold import Lesson
from magicfold.layout import Layout


@dataclass(frozen=True)
class Exercise:
    """Something to fold, the `idea` that it teaches, and the shortest way as its `lesson`.

    One or two folds leave more icons than a card holds. Then `card` is None, and the task is to
    show the icons of `face`, in any order.
    """

    number: int
    idea: str
    title: str
    tip: str
    card: Card | None
    lesson: Lesson = field(repr=False)

    @property
    def face(self) -> Face:
        return self.lesson.face

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "idea": self.idea,
            "title": self.title,
            "tip": self.tip,
            "card": str(self.card) if self.card else None,
            **self.lesson.to_json(),
        }

    def __str__(self) -> str:
        return f"{self.number}. {self.title}: {self.card or self.face}"


@dataclass(frozen=True)
class Course:
    """Exercises for one layout, from one fold upward."""

    layout: Layout = field(repr=False)
    exercises: tuple[Exercise, ...]
    notice: str | None = None

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self.exercises)

    def __len__(self) -> int:
        return len(self.exercises)

    def __getitem__(self, index: int) -> Exercise:
        return self.exercises[index]

    def to_json(self) -> dict[str, Any]:
        return {"exercises": [exercise.to_json() for exercise in self], "notice": self.notice}

    def __str__(self) -> str:
        return "\n".join(map(str, self))
