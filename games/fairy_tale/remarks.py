"""The commonest lines of the log. They are kept, since a searching bot plays thousands of games."""

from functools import lru_cache

from magicfold.words import component, tr

_kept = lru_cache(maxsize=1024)


@_kept
def picks(name: str, card: str) -> str:
    return tr("{name} picks {card}.", name=name, card=component(card))


@_kept
def is_left(name: str, card: str) -> str:
    return tr("{name} is left {card}.", name=name, card=component(card))


@_kept
def reveals(name: str, card: str) -> str:
    return tr("{name} reveals {card}.", name=name, card=component(card))


@_kept
def flips(name: str, card: str, phase: str) -> str:
    if phase == "open":
        return tr("{name} opens {card}.", name=name, card=component(card))
    return tr("{name} closes {card}.", name=name, card=component(card))
