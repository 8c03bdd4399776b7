"""A cloth is known as itself under any names that it has had on this laptop.

A carpet remembers its own renamings, but a copy of it does not learn of later ones: the one that an
event keeps, or a file that was downloaded. Those are found in the saved carpets, and in the log,
which notes the renamings of every carpet for which a deck is saved.
"""

from dataclasses import replace
from functools import lru_cache

from magicfold.api.library.carpets import saved_layouts
from magicfold.layout import Layout
from magicfold.renaming import knowing
from magicfold.tournament.store.log import Log

_STREAM = "renamings"


def with_all_names(log: Log, layout: Layout) -> Layout:
    """The layout, in its own names, with all others that its cloth has had among the `earlier`."""
    return knowing(layout, [*saved_layouts(data=log.path.parent), *_noted(log)])


def note_renamings(log: Log, layout: Layout) -> None:
    """Let other copies of this cloth find what is saved under these names."""
    if layout.earlier:
        noted = knowing(replace(layout, earlier=()), _noted(log))
        if not all(map(noted.as_named_in, layout.earlier)):
            log.append(_STREAM, "noted", {"version": 1, "layouts": list(map(str, layout.namings))})


def _noted(log: Log) -> list[Layout]:
    return [_parsed(*entry.body["layouts"]) for entry in log.entries(_STREAM)]


@lru_cache(maxsize=256)
def _parsed(latest: str, *others: str) -> Layout:
    return replace(Layout.parse(latest), earlier=tuple(map(Layout.parse, reversed(others))))
