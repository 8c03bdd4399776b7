"""Small pieces of English that messages share."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """`1 fold`, `3 folds`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
